"""The achievements that the coach hands out. Those for a round's cards come with its end."""

from bot.model.achievements import Feats, earned_by
from bot.model.wallets import Member
from bot.service.context import Tx
from bot.store import players


def award(tx: Tx, member: Member, feats: Feats) -> int:
    """Returns the bits of those that are new. The member's lock must be held."""
    if not earned_by(feats):
        return 0
    earned = earned_by(feats, players.achievements(tx.db, member))
    players.add_achievements(tx.db, member.guild_id, [member.user_id], earned)
    return earned
