"""The record of what managers have done."""

import json

from bot.model.managing import AuditEntry, ManagerAction, Person, SettingChange
from bot.model.rounds import FORGOTTEN
from bot.store.base import Db


def add(db: Db, guild_id: int, interaction_id: int, entry: AuditEntry, line: int = 0) -> None:
    db.execute(
        """INSERT INTO audit_log
               (guild_id, id, line, at, manager_id, deed, member_id, chips, setting)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(guild_id, interaction_id, line, entry.at, entry.manager.user_id, entry.action.value),
        *(entry.member.user_id if entry.member else None, entry.chips),
        json.dumps(entry.setting) if entry.setting else None,
    )


def latest(db: Db, guild_id: int, limit: int, offset: int = 0) -> list[AuditEntry]:
    rows = db.query(
        """SELECT a.at, a.manager_id, b.name, a.deed, a.member_id, p.name, a.chips, a.setting
           FROM audit_log a
           LEFT JOIN players b ON b.user_id = a.manager_id AND b.guild_id = a.guild_id
           LEFT JOIN players p ON p.user_id = a.member_id AND p.guild_id = a.guild_id
           WHERE a.guild_id = ? ORDER BY a.id DESC, a.line DESC LIMIT ? OFFSET ?""",
        *(guild_id, limit, offset),
    )
    return [
        AuditEntry(
            at,
            Person(by, by_name),
            ManagerAction(action),
            None if to is None else Person(to, name),
            chips,
            SettingChange(*json.loads(setting)) if setting else None,
        )
        for at, by, by_name, action, to, name, chips, setting in rows
    ]


def forget(db: Db, user_id: int) -> None:
    """A manager's own id stays until it is pruned, or anyone could clear their record."""
    # A taking that emptied the wallet would tell its balance.
    db.execute(
        """UPDATE audit_log SET member_id = ?, chips = CASE WHEN deed <> ? THEN chips END
           WHERE member_id = ?""",
        *(FORGOTTEN, ManagerAction.TAKE.value, user_id),
    )
