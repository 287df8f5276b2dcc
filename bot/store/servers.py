"""A whole server: its settings, how much it plays, and deleting all of it."""

from bot.store.base import Db, column, marks

# What could otherwise open a round or pay a prize goes first.
_FIRST = ("server_use", "jobs", "entries", "tournaments", "champions")
# What the remaining wallets and rounds depend on goes last.
_LAST = (
    "settings",
    "bans",
    "audit_log",
    "forgotten",
    "forgotten_losses",
    "seasons",
    "season_tops",
    "chip_seasons",
)
_BY_MEMBER = (
    *("wallets", "ledger", "players", "records", "rivalries"),
    *("practice", "counting", "puzzle_answers"),
)


def settings(db: Db, guild_id: int) -> str:
    rows = db.query("SELECT body FROM settings WHERE guild_id = ?", guild_id)
    return str(rows[0][0]) if rows else "{}"


def lock_settings(db: Db, guild_id: int) -> str:
    """Returns them, and no other transaction changes them until this one ends."""
    rows = db.query(
        """INSERT INTO settings (guild_id, body) VALUES (?, '{}')
           ON CONFLICT (guild_id) DO UPDATE SET body = settings.body RETURNING body""",
        guild_id,
    )
    return str(rows[0][0])


def save_settings(db: Db, guild_id: int, body: str) -> None:
    db.execute("UPDATE settings SET body = ? WHERE guild_id = ?", body, guild_id)


def usage(db: Db, guild_id: int, start: float, end: float) -> tuple[int, int]:
    """The players and the rounds that finished in that time."""
    [(players, rounds)] = db.query(
        """SELECT COUNT(DISTINCT CASE WHEN s.user_id > 0 THEN s.user_id END), COUNT(DISTINCT r.id)
           FROM rounds r JOIN seats s ON s.round_id = r.id
           WHERE r.guild_id = ? AND r.ended_at >= ? AND r.ended_at < ? AND r.status = 'finished'""",
        *(guild_id, start, end),
    )
    return players, rounds


def note_use(db: Db, guild_id: int, application_id: int, now: float) -> None:
    db.execute(
        """INSERT INTO server_use (guild_id, application_id, used_at) VALUES (?, ?, ?)
           ON CONFLICT (guild_id) DO UPDATE
           SET application_id = excluded.application_id, used_at = excluded.used_at""",
        *(guild_id, application_id, now),
    )


def application_of(db: Db, guild_id: int) -> int:
    """The application that the server last used the bot through, or 0 if that is not known."""
    rows = db.query("SELECT application_id FROM server_use WHERE guild_id = ?", guild_id)
    return int(rows[0][0]) if rows else 0


def was_used_since(db: Db, guild_id: int, since: float) -> bool:
    sql = """SELECT 1 FROM server_use WHERE guild_id = ? AND used_at > ? UNION ALL
             SELECT 1 FROM rounds
             WHERE guild_id = ? AND COALESCE(ended_at, counted_to) > ? LIMIT 1"""
    return bool(db.query(sql, guild_id, since, guild_id, since))


def unused_since(db: Db, since: float) -> list[int]:
    return column(db, "SELECT guild_id FROM server_use WHERE used_at <= ?", since)


def any_other_used_since(db: Db, guild_id: int, application_id: int, since: float) -> bool:
    sql = """SELECT 1 FROM server_use
             WHERE guild_id <> ? AND application_id = ? AND used_at > ? LIMIT 1"""
    return bool(db.query(sql, guild_id, application_id, since))


def all_ids(db: Db) -> list[int]:
    """Of the servers about which anything is stored."""
    tables = (*_FIRST, *_LAST, "wallets", "players", "rounds")
    sql = " UNION ".join(f"SELECT guild_id FROM {table} WHERE guild_id > 0" for table in tables)
    return sorted(column(db, sql))


def erase_plans(db: Db, guild_id: int) -> None:
    for table in _FIRST:
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)


def erase_some(db: Db, guild_id: int, limit: int) -> bool:
    """Delete a batch of a server with no open round. Returns whether more is left."""
    with_wallets = column(
        db, "SELECT user_id FROM wallets WHERE guild_id = ? LIMIT ?", guild_id, limit
    )
    others = column(db, "SELECT user_id FROM players WHERE guild_id = ? LIMIT ?", guild_id, limit)
    if members := sorted({*with_wallets, *others}):
        for table in _BY_MEMBER:
            sql = f"DELETE FROM {table} WHERE guild_id = ? AND user_id IN ({marks(members)})"
            db.execute(sql, guild_id, *members)
    sql = "DELETE FROM rounds WHERE id IN (SELECT id FROM rounds WHERE guild_id = ? LIMIT ?)"
    ended = column(db, f"{sql} RETURNING id", guild_id, 10 * limit)
    if limit in (len(with_wallets), len(others)) or len(ended) == 10 * limit:
        return True
    for table in _LAST:
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    return False
