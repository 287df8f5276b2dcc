"""A member's next seed and running totals. No query here reads rounds, however many there are."""

from collections.abc import Collection

from bot.model.standings import Record, Rivalry
from bot.model.wallets import Member
from bot.store.base import Db, Value, column, marks
from bot.store.forgotten import mark_of
from bot.store.seasons import PRESENT

# A season begins at zero, or at what they had lost in it before /forget. This takes their mark.
_SEASON_NET = f"""CASE WHEN season = {PRESENT} THEN season_net ELSE COALESCE(
    (SELECT net FROM forgotten_losses f WHERE mark = ? AND f.season = {PRESENT}), 0) END"""
_SEASON_ROUNDS = f"CASE WHEN season = {PRESENT} THEN season_rounds ELSE 0 END"
_ADD_TO_SEASON = f"""season_net = ? + {_SEASON_NET}, season_rounds = ? + {_SEASON_ROUNDS},
    season = {PRESENT}"""


def last_round_id(db: Db, member: Member) -> int | None:
    rows = db.query("SELECT last_round_id FROM players WHERE user_id = ? AND guild_id = ?", *member)
    return rows[0][0] if rows else None


def set_promise(db: Db, member: Member, seed: str, replaced_at: float | None = None) -> None:
    db.execute(
        """INSERT INTO players (user_id, guild_id, next_seed, seed_replaced_at) VALUES (?, ?, ?, ?)
           ON CONFLICT (user_id, guild_id) DO UPDATE
           SET next_seed = excluded.next_seed, seed_replaced_at = excluded.seed_replaced_at""",
        *(*member, seed, replaced_at),
    )


def withdraw_promises(db: Db, after_user_id: int, limit: int, now: float) -> int | None:
    """Withdraw one batch. Returns the last member in it, or None when there are no more."""
    [(last,)] = db.query(
        """SELECT MAX(user_id) FROM
           (SELECT user_id FROM players WHERE user_id > ? ORDER BY user_id LIMIT ?) AS batch""",
        *(after_user_id, limit),
    )
    if last is None:
        return None
    db.execute(
        """UPDATE players SET next_seed = NULL, seed_replaced_at = ?
           WHERE user_id > ? AND user_id <= ?""",
        *(now, after_user_id, last),
    )
    return int(last)


def enrol(db: Db, member: Member, name: str | None) -> None:
    """Make the row that a player's name and results are kept in, if they have none."""
    sql = "INSERT INTO players (user_id, guild_id, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    db.execute(sql, *member, name)


def rename(db: Db, member: Member, name: str) -> None:
    db.execute("UPDATE players SET name = ? WHERE user_id = ? AND guild_id = ?", name, *member)


def names(db: Db, guild_id: int, user_ids: Collection[int]) -> dict[int, str | None]:
    sql = f"SELECT user_id, name FROM players WHERE guild_id = ? AND user_id IN ({marks(user_ids)})"
    return dict(db.query(sql, guild_id, *user_ids)) if user_ids else {}


def note_round(
    db: Db, member: Member, round_id: int, *, won: bool, week: int, net: int | None, earned: int
) -> None:
    """`net` is what a bet against the dealer came to, and None for any other round."""
    # Naming a column rewrites its index entry, so these are named only when they change.
    changes = ["last_round_id = ?"]
    values: list[Value] = [round_id]
    if won:
        changes.append("wins = wins + 1")
    if earned:
        changes.append("achievements = achievements | ?")
        values.append(earned)
    if net is not None and member.guild_id:  # Only a server has seasons.
        changes.append(_ADD_TO_SEASON)
        values += [net, mark_of(member), 1]
    if net:
        # A week begins at zero, or at what they had lost in it before /forget.
        changes.append(
            """week_net = ? + CASE WHEN week = ? THEN week_net ELSE COALESCE(
                   (SELECT f.week_net FROM forgotten f WHERE mark = ? AND f.week = ?), 0) END,
               week = ?"""
        )
        values += [net, week, mark_of(member), week, week]
    sql = f"UPDATE players SET {', '.join(changes)} WHERE user_id = ? AND guild_id = ?"
    db.execute(sql, *values, *member)


def note_prize(db: Db, member: Member, amount: int) -> None:
    """It counts in the season that is open now, but not as one of their rounds."""
    sql = f"UPDATE players SET {_ADD_TO_SEASON} WHERE user_id = ? AND guild_id = ?"
    db.execute(sql, amount, mark_of(member), 0, *member)


def season_so_far(db: Db, member: Member) -> tuple[int, int]:
    """Their rounds with a bet, and their score."""
    sql = f"""SELECT {_SEASON_ROUNDS}, {_SEASON_NET} FROM players
              WHERE user_id = ? AND guild_id = ?"""
    rows = db.query(sql, mark_of(member), *member)
    return rows[0] if rows else (0, 0)


def note_tournament_wins(db: Db, guild_id: int, user_ids: Collection[int]) -> None:
    if user_ids:
        sql = f"""UPDATE players SET tournament_wins = tournament_wins + 1
                  WHERE guild_id = ? AND user_id IN ({marks(user_ids)})"""
        db.execute(sql, guild_id, *user_ids)


def tournament_wins(db: Db, member: Member) -> int:
    sql = "SELECT tournament_wins FROM players WHERE user_id = ? AND guild_id = ?"
    return int(sum(column(db, sql, *member)))


def achievements(db: Db, member: Member) -> int:
    rows = db.query("SELECT achievements FROM players WHERE user_id = ? AND guild_id = ?", *member)
    return int(rows[0][0]) if rows else 0


def add_achievements(db: Db, guild_id: int, user_ids: Collection[int], bits: int) -> list[int]:
    """Returns the members who lacked any of them."""
    if not (user_ids and bits):
        return []
    sql = f"""UPDATE players SET achievements = achievements | ? WHERE (achievements & ?) <> ?
              AND guild_id = ? AND user_id IN ({marks(user_ids)}) RETURNING user_id"""
    return column(db, sql, bits, bits, bits, guild_id, *user_ids)


def earlier_run(db: Db, member: Member) -> int:
    sql = "SELECT right_run FROM players WHERE user_id = ? AND guild_id = ?"
    return int(sum(column(db, sql, *member)))


def save_run(db: Db, member: Member, run: int, earned: int) -> None:
    sql = """UPDATE players SET right_run = ?, achievements = achievements | ?
             WHERE user_id = ? AND guild_id = ?"""
    db.execute(sql, run, earned, *member)


def add_result(db: Db, member: Member, game: str, sign: int, net: int) -> None:
    """Count a win (sign 1), a loss (-1) or a draw (0). A draw leaves a streak as it is."""
    won, lost, drew = int(sign > 0), int(sign < 0), int(sign == 0)
    db.execute(
        """INSERT INTO records AS r
               (user_id, guild_id, game, wins, losses, draws, streak, best_streak, net)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (user_id, guild_id, game) DO UPDATE SET
               wins = r.wins + excluded.wins,
               losses = r.losses + excluded.losses,
               draws = r.draws + excluded.draws,
               net = r.net + excluded.net,
               streak = excluded.streak
                   + CASE WHEN r.streak * excluded.streak < 0 THEN 0 ELSE r.streak END,
               best_streak = r.best_streak
                   + CASE WHEN r.best_streak IN (0, r.streak) THEN excluded.wins ELSE 0 END""",
        *(*member, game, won, lost, drew, sign, won, net),
    )


def add_net(db: Db, member: Member, game: str, net: int) -> None:
    sql = "UPDATE records SET net = net + ? WHERE user_id = ? AND guild_id = ? AND game = ?"
    db.execute(sql, net, *member, game)


def records(db: Db, member: Member) -> list[Record]:
    rows = db.query(
        """SELECT game, wins, losses, draws, streak, best_streak, net FROM records
           WHERE user_id = ? AND guild_id = ? ORDER BY game""",
        *member,
    )
    return [Record(*row) for row in rows]


def forget(db: Db, user_id: int) -> dict[Member, tuple[int, int]]:
    """Returns the last week that they bet in, and its net, for each server."""
    rows = db.query(
        "DELETE FROM players WHERE user_id = ? RETURNING guild_id, week, week_net", user_id
    )
    db.execute("DELETE FROM records WHERE user_id = ?", user_id)
    db.execute("DELETE FROM rivalries WHERE user_id = ? OR rival_id = ?", user_id, user_id)
    return {Member(user_id, guild_id): (week, net) for guild_id, week, net in rows}


def add_rivalry(db: Db, member: Member, rival_id: int, more: Rivalry) -> None:
    db.execute(
        """INSERT INTO rivalries AS r (user_id, guild_id, rival_id, wins, losses, draws, net)
           VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, guild_id, rival_id) DO UPDATE SET
               wins = r.wins + excluded.wins, losses = r.losses + excluded.losses,
               draws = r.draws + excluded.draws, net = r.net + excluded.net""",
        *(*member, rival_id, *more),
    )


def rivalry(db: Db, member: Member, rival_id: int) -> Rivalry | None:
    rows = db.query(
        """SELECT wins, losses, draws, net FROM rivalries
           WHERE user_id = ? AND guild_id = ? AND rival_id = ?""",
        *(*member, rival_id),
    )
    return Rivalry(*rows[0]) if rows else None
