"""Rounds and their seats."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from itertools import groupby
from operator import attrgetter, itemgetter

from bot.model.languages import ENGLISH
from bot.model.rounds import FORGOTTEN, Seat
from bot.store.base import Db, Row, column, marks


@dataclass(slots=True)
class RoundRow:
    id: int
    guild_id: int
    channel_id: int
    kind: str  # the name of its format
    rules: str
    hints: int
    bet: int
    seed: str = field(repr=False)
    invited_id: int | None = None
    status: str = ""
    salt: int | None = None
    moves: str = ""
    deadline: float | None = None
    counted_to: float = 0  # Outages before this are in the deadline already.
    token: str | None = field(default=None, repr=False)
    token_at: float = 0
    next_id: int | None = None  # the round that follows it, by Play again or Rematch
    replaced_in: int | None = None  # the message in which that one has taken its place
    is_first_classic: int = 0  # of its player's
    series_id: int | None = None
    message_id: int | None = None
    posted_after: int | None = None  # the last interaction to show it; any later message is its own
    ping_due_at: float | None = None
    ping_token: str | None = field(default=None, repr=False)
    ping_message_id: int | None = None
    ended_at: float | None = None
    language: str = ENGLISH
    seed_replaced_at: float | None = None
    hinted_step: int | None = None
    guest: int = 0  # Only its token reaches its channel.
    follow_ups: int = 0  # by that token
    seats: list[Seat] = field(default_factory=list)


_COLUMNS = [each.name for each in fields(RoundRow) if each.name != "seats"]
# What changes as a round goes on. Naming a column rewrites its index entries.
_PROGRESS = [
    *("status", "salt", "moves", "deadline", "counted_to"),
    *("token", "token_at", "message_id", "posted_after", "follow_ups"),
    *("ping_due_at", "ping_token", "ping_message_id"),
]
_all_values, _progress_values = attrgetter(*_COLUMNS), attrgetter(*_PROGRESS)

_INSERT = f"INSERT INTO rounds ({', '.join(_COLUMNS)}) VALUES ({marks(_COLUMNS)})"
_UPDATE = f"UPDATE rounds SET {', '.join(f'{name} = ?' for name in _PROGRESS)} WHERE id = ?"
# Behind a pooler PostgreSQL plans each statement anew, and joins take it longer than these do.
WITH_SEATS = f"""{", ".join(f"r.{name}" for name in _COLUMNS)}, s.number, s.user_id, s.bet,
    COALESCE(s.final_balance,
        (SELECT balance FROM wallets WHERE user_id = s.user_id AND guild_id = r.guild_id)),
    (SELECT name FROM players WHERE user_id = s.user_id AND guild_id = r.guild_id),
    COALESCE((SELECT achievements FROM players WHERE user_id = s.user_id AND guild_id = r.guild_id),
        0), s.earned, s.ahead, s.hinted"""
_SELECT = f"SELECT {WITH_SEATS} FROM rounds r LEFT JOIN seats s ON s.round_id = r.id"
_SEAT_COLUMNS = len(Seat._fields)
_BY_ID = f"{_SELECT} WHERE r.id = ?"
_OF_CHANNEL = f"""{_SELECT}
    WHERE r.guild_id = ? AND r.channel_id = ? AND r.kind = ? AND r.ended_at IS NULL"""


def from_rows(rows: list[Row]) -> RoundRow | None:
    if not rows or rows[0][0] is None:
        return None
    row = RoundRow(*rows[0][:-_SEAT_COLUMNS])
    row.seats = [Seat(*each[-_SEAT_COLUMNS:]) for each in rows if each[-_SEAT_COLUMNS] is not None]
    row.seats.sort()
    return row


def by_id(db: Db, round_id: int) -> RoundRow | None:
    return from_rows(db.query(_BY_ID, round_id))


def by_ids(db: Db, round_ids: Collection[int]) -> list[RoundRow]:
    if not round_ids:
        return []
    sql = f"{_SELECT} WHERE r.id IN ({marks(round_ids)}) ORDER BY r.ended_at DESC, r.id DESC"
    by_round = groupby(db.query(sql, *round_ids), itemgetter(0))
    return [row for _, rows in by_round if (row := from_rows(list(rows)))]


def of_channel(db: Db, guild_id: int, channel_id: int, kind: str) -> RoundRow | None:
    return from_rows(db.query(_OF_CHANNEL, guild_id, channel_id, kind))


def open_in(
    db: Db, guild_id: int, kinds: Collection[str], channel_id: int | None, last_id: int, limit: int
) -> list[int]:
    """A round of a series counts as being as old as the series."""
    return column(
        db,
        f"""SELECT id FROM rounds WHERE guild_id = ? AND ended_at IS NULL
            AND kind IN ({marks(kinds)}) AND channel_id = COALESCE(?, channel_id)
            AND COALESCE(series_id, id) <= ? ORDER BY id LIMIT ?""",
        *(guild_id, *kinds, channel_id, last_id, limit),
    )


def open_of(db: Db, user_id: int) -> list[int]:
    return column(db, "SELECT round_id FROM seats WHERE user_id = ? AND open = 1", user_id)


def lobbies_of(db: Db, user_id: int) -> list[tuple[int, int, int]]:
    """The id, server and channel of each round that the member waits to be dealt."""
    sql = """SELECT r.id, r.guild_id, r.channel_id FROM seats s JOIN rounds r ON r.id = s.round_id
             WHERE s.user_id = ? AND s.open = 1 AND r.salt IS NULL"""
    return db.query(sql, user_id)


def open_channels(db: Db, user_id: int) -> list[int | None]:
    """The channel of each round that the member is in, and None for each that occupies none."""
    return column(db, "SELECT channel_id FROM seats WHERE user_id = ? AND open = 1", user_id)


def channels_playing(db: Db, user_id: int, kinds: Collection[str]) -> list[int]:
    return column(
        db,
        f"""SELECT r.channel_id FROM seats s JOIN rounds r ON r.id = s.round_id
            WHERE s.user_id = ? AND s.open = 1 AND r.kind IN ({marks(kinds)})""",
        user_id,
        *kinds,
    )


def insert(db: Db, row: RoundRow) -> None:
    db.execute(_INSERT, *_all_values(row))


def save_progress(db: Db, row: RoundRow) -> None:
    db.execute(_UPDATE, *_progress_values(row), row.id)


def save_end(db: Db, row: RoundRow, *, keeps_token: bool) -> None:
    token = row.token if keeps_token else None
    db.execute(
        """UPDATE rounds SET status = ?, salt = ?, moves = ?, ended_at = ?, message_id = ?,
               posted_after = ?, deadline = NULL, token = ?, token_at = ?, ping_due_at = NULL,
               ping_token = NULL, ping_message_id = NULL WHERE id = ?""",
        *(row.status, row.salt, row.moves, row.ended_at, row.message_id, row.posted_after),
        *(token, row.token_at, row.id),
    )


def drop_token(db: Db, round_id: int) -> None:
    db.execute("UPDATE rounds SET token = NULL WHERE id = ?", round_id)


def link(db: Db, round_id: int, next_id: int, replaced_in: int | None = None) -> None:
    db.execute(
        "UPDATE rounds SET next_id = ?, replaced_in = ? WHERE id = ?",
        *(next_id, replaced_in, round_id),
    )


def replace_seed(db: Db, round_id: int, seed: str, now: float) -> None:
    db.execute("UPDATE rounds SET seed = ?, seed_replaced_at = ? WHERE id = ?", seed, now, round_id)


def save_bet(db: Db, row: RoundRow) -> None:
    db.execute("UPDATE rounds SET bet = ? WHERE id = ?", row.bet, row.id)


def save_follow_ups(db: Db, row: RoundRow) -> None:
    db.execute("UPDATE rounds SET follow_ups = ? WHERE id = ?", row.follow_ups, row.id)


def note_hint(db: Db, round_id: int, step: int) -> None:
    db.execute("UPDATE rounds SET hinted_step = ? WHERE id = ?", step, round_id)


def add_seat(
    db: Db, round_id: int, seat: Seat, channel_id: int | None, balance: int | None
) -> None:
    """With no balance of its own, an open seat shows its member's wallet."""
    db.execute(
        """INSERT INTO seats (round_id, number, user_id, bet, channel_id, final_balance, open)
           VALUES (?, ?, ?, ?, ?, ?, 1)""",
        *(round_id, seat.number, seat.user_id, seat.bet, channel_id, balance),
    )


def set_balance(db: Db, round_id: int, balance: int) -> None:
    db.execute("UPDATE seats SET final_balance = ? WHERE round_id = ?", balance, round_id)


def close_seat(db: Db, round_id: int, seat: Seat, now: float) -> None:
    db.execute(
        """UPDATE seats SET open = 0, closed_at = ?, final_balance = ?, earned = ?
           WHERE round_id = ? AND number = ?""",
        *(now, seat.balance if seat.bet else None, seat.earned, round_id, seat.number),
    )


def save_ahead(db: Db, round_id: int, seat: Seat) -> None:
    sql = "UPDATE seats SET ahead = ?, hinted = ? WHERE round_id = ? AND number = ?"
    db.execute(sql, seat.ahead, seat.hinted, round_id, seat.number)


def note_hint_ahead(db: Db, round_id: int, seat: Seat) -> None:
    """It leaves their move alone, since /chart may come from outside the table's channel."""
    sql = "UPDATE seats SET hinted = 1 WHERE round_id = ? AND number = ?"
    db.execute(sql, round_id, seat.number)


def move_seat(db: Db, round_id: int, seat: Seat, number: int) -> None:
    sql = "UPDATE seats SET number = ? WHERE round_id = ? AND number = ?"
    db.execute(sql, number, round_id, seat.number)


def remove_seat(db: Db, round_id: int, seat: Seat) -> None:
    db.execute("DELETE FROM seats WHERE round_id = ? AND number = ?", round_id, seat.number)


def by_deadline(
    db: Db, shard_ids: Collection[int], shard_count: int, limit: int
) -> list[tuple[int, int, int, float]]:
    """The id, server, channel and deadline of those shards' open rounds, earliest first."""
    return db.query(
        f"""SELECT id, guild_id, channel_id, deadline FROM rounds
            WHERE deadline IS NOT NULL AND (guild_id >> 22) % ? IN ({marks(shard_ids)})
            ORDER BY deadline LIMIT ?""",
        *(shard_count, *shard_ids, limit),
    )


def pings_due(
    db: Db, now: float, shard_ids: Collection[int], shard_count: int, limit: int
) -> list[tuple[int, int, int]]:
    """The id, server and channel of each."""
    sql = f"""SELECT id, guild_id, channel_id FROM rounds
              WHERE ping_due_at <= ? AND (guild_id >> 22) % ? IN ({marks(shard_ids)}) LIMIT ?"""
    return db.query(sql, now, shard_count, *shard_ids, limit)


def drop_ping(db: Db, round_id: int) -> None:
    db.execute("UPDATE rounds SET ping_due_at = NULL WHERE id = ?", round_id)


def count_failure(db: Db, round_id: int) -> int:
    """How often acting on its deadline has failed, this time included."""
    sql = "UPDATE rounds SET failed_tries = failed_tries + 1 WHERE id = ? RETURNING failed_tries"
    return sum(failures for (failures,) in db.query(sql, round_id))


def postpone(db: Db, round_id: int, now: float, until: float) -> None:
    """Move a deadline that has passed. One that a move has renewed meanwhile stays."""
    sql = "UPDATE rounds SET deadline = ? WHERE id = ? AND deadline <= ?"
    db.execute(sql, until, round_id, now)


def count_open(db: Db) -> int:
    return int(db.query("SELECT COUNT(*) FROM rounds WHERE deadline IS NOT NULL")[0][0])


def count_open_in(db: Db, guild_id: int) -> int:
    sql = "SELECT COUNT(*) FROM rounds WHERE guild_id = ? AND ended_at IS NULL"
    return int(db.query(sql, guild_id)[0][0])


def open_with_bets(db: Db) -> list[int]:
    return column(
        db,
        """SELECT DISTINCT r.id FROM seats s JOIN rounds r ON r.id = s.round_id
           WHERE s.open = 1 AND (s.bet > 0 OR r.bet > 0)""",
    )


def waiting_or_staked(db: Db) -> list[tuple[int, int, int]]:
    """The id, server and channel of each open round that is not dealt yet or may have a stake."""
    return db.query(
        """SELECT id, guild_id, channel_id FROM rounds r WHERE deadline IS NOT NULL AND (
               salt IS NULL OR bet > 0
               OR EXISTS (SELECT 1 FROM seats WHERE round_id = r.id AND bet > 0))"""
    )


def delete(db: Db, round_ids: Collection[int]) -> None:
    db.execute(f"DELETE FROM rounds WHERE id IN ({marks(round_ids)})", *round_ids)


def forget(db: Db, user_id: int, own_kinds: Collection[str]) -> None:
    """Delete the member's own rounds, and take their id off those that others played in."""
    db.execute(
        f"""DELETE FROM rounds WHERE kind IN ({marks(own_kinds)})
            AND id IN (SELECT round_id FROM seats WHERE user_id = ? AND open = 0)""",
        *own_kinds,
        user_id,
    )
    # Each has an index of its own. In this order, a seat that closes meanwhile is not missed.
    for state in ("open = 1", "open = 0"):
        db.execute(
            f"""UPDATE seats SET user_id = ?, final_balance = NULL, grading = NULL, earned = 0
                WHERE user_id = ? AND {state}""",
            *(FORGOTTEN, user_id),
        )
    db.execute("UPDATE rounds SET invited_id = ? WHERE invited_id = ?", FORGOTTEN, user_id)


def add_unseen(db: Db, round_id: int) -> None:
    db.execute("INSERT INTO unseen_deals (round_id) VALUES (?) ON CONFLICT DO NOTHING", round_id)


def is_unseen(db: Db, round_id: int) -> bool:
    return bool(db.query("SELECT 1 FROM unseen_deals WHERE round_id = ?", round_id))


def note_seen(db: Db, round_ids: Collection[int]) -> None:
    # Each length is one more statement to cache, so it is made a power of two. No round has id 0.
    padded = [*round_ids, *[0] * (2 ** (len(round_ids) - 1).bit_length() - len(round_ids))]
    db.execute(f"DELETE FROM unseen_deals WHERE round_id IN ({marks(padded)})", *padded)
