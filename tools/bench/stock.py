"""SQLite databases that already hold many rounds."""

import sqlite3
import time
from contextlib import closing

from bot.engine import Rules
from bot.model.times import DAY
from bot.service.play.replays import write_rules
from bot.store import open_store

MEMBERS_A_SERVER = 500
FIRST_OPEN_ID = 10**15

_FILL = """
CREATE TEMP TABLE n (i INTEGER PRIMARY KEY);
WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i < {total})
INSERT INTO n SELECT i FROM up;

INSERT INTO rounds (id, guild_id, channel_id, kind, rules, hints, bet, seed, status, salt, moves,
                    counted_to, token_at, ended_at)
SELECT i + 1, (1 + i % {members} / {size}) << 22, i % {members} + 1, 'solo', '{rules}', 1, 0,
       hex(randomblob(32)), 'finished', i + 1, 'stand', 0, 0, {now} - 86400 + i * 0.01
FROM n WHERE i < {finished};
INSERT INTO rounds (id, guild_id, channel_id, kind, rules, hints, bet, seed, status, salt, moves,
                    counted_to, token_at, deadline)
SELECT {first_open} + i, (1 + i / {size}) << 22, i + 1, 'solo', '{rules}', 1, 0,
       hex(randomblob(32)), 'playing', i + 1, '', {now}, {now}, {deadline} + i * 0.0001
FROM n WHERE i < {members};
INSERT INTO seats (round_id, number, user_id, bet, channel_id, open)
SELECT id, 0, channel_id, 0, channel_id, ended_at IS NULL FROM rounds;

INSERT INTO players (user_id, guild_id, next_seed, wins)
SELECT channel_id, guild_id, hex(randomblob(32)), id % 10 FROM rounds WHERE ended_at IS NULL;
INSERT INTO puzzle_answers (user_id, guild_id, day, answer, run_days, run_solved)
SELECT user_id, guild_id, {today} - user_id % 2, 'hit', 1, 0 FROM players;
INSERT INTO records SELECT user_id, guild_id, 'classic', wins, 10 - wins, 0, 1, 1, 0 FROM players;
INSERT INTO wallets (user_id, guild_id, balance, entries, daily_day)
SELECT user_id, guild_id, 1000, 10, 0 FROM players;
INSERT INTO ledger (user_id, guild_id, entry, reason, amount, balance, at)
SELECT user_id, guild_id, i + 1, 'daily', 100, 100 * (i + 1), {now} FROM wallets, n WHERE i < 10;
"""


def stock(path, *, open_rounds, finished, due_in):
    """Each open round has a member of its own, and the finished ones are spread over them."""
    open_store(f"sqlite:///{path}").close()
    now = time.time()
    with closing(sqlite3.connect(path)) as connection:
        script = _FILL.format(
            total=max(open_rounds, finished),
            members=open_rounds,
            finished=finished,
            size=MEMBERS_A_SERVER,
            first_open=FIRST_OPEN_ID,
            rules=write_rules(Rules.classic()),
            now=now,
            today=int(now // DAY),
            deadline=now + due_in,
        )
        connection.executescript(f"PRAGMA cache_size = -500000; BEGIN; {script} COMMIT;")
    return f"sqlite:///{path}"
