"""What a server's role can do, and giving it or taking it. With no intents, nothing is cached."""

import asyncio
import logging

import discord

from bot.chat import internals
from bot.chat.sending import CALL_SECONDS, SEND_ERRORS, describe
from bot.model.champions import Crown, RoleTrouble
from bot.model.options import Role, RoleFacts

log = logging.getLogger(__name__)

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
_MEMBER_GONE, _ROLE_GONE, _TWO_FACTOR_NEEDED = 10007, 10011, 60003
_REASON = "Blackjack: the season's champion"


async def as_chosen(interaction: discord.Interaction, role_id: int) -> Role:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            role = await _fetch(interaction.client, interaction.guild_id or 0, role_id)
            if role is None:
                return Role(role_id)
            is_automatic = role.is_default() or role.managed
            facts = RoleFacts(is_automatic, await _can_moderate(interaction.client, role))
    except SEND_ERRORS as error:
        log.warning("Could not look at a role in %d (%s)", interaction.guild_id, describe(error))
        return Role(role_id)
    return Role(role_id, facts._replace(chooser_could_grant=_could_grant(interaction.user, role)))


async def change(
    client: discord.Client, guild_id: int, crown: Crown, *, give: bool
) -> RoleTrouble | None:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            if give:
                role = await _fetch(client, guild_id, crown.role_id)
                if role is None:
                    return RoleTrouble.GONE
                if await _can_moderate(client, role):
                    return RoleTrouble.UNSAFE
            await internals.change_role(client, guild_id, crown, _REASON, give=give)
    except SEND_ERRORS as error:
        log.warning("Could not change a role in %d (%s)", guild_id, describe(error))
        return _trouble(error, give=give)
    return None


def _trouble(error: Exception, *, give: bool) -> RoleTrouble | None:
    if not isinstance(error, discord.Forbidden | discord.NotFound):
        return RoleTrouble.UNREACHABLE
    if error.code == _MEMBER_GONE:
        return RoleTrouble.ABSENT if give else None
    if error.code == _ROLE_GONE:
        return RoleTrouble.GONE if give else None
    return RoleTrouble.TWO_FACTOR if error.code == _TWO_FACTOR_NEEDED else RoleTrouble.FORBIDDEN


async def _fetch(client: discord.Client, guild_id: int, role_id: int) -> discord.Role | None:
    return (await client.fetch_guild(guild_id, with_counts=False)).get_role(role_id)


async def _can_moderate(client: discord.Client, role: discord.Role) -> bool:
    """A channel can grant a role powers. Discord lists only the channels that the bot can see."""
    granted = role.permissions | await internals.granted_in_channels(client, role)
    everyones = role.guild.default_role.permissions
    may_ping_all = granted.mention_everyone and not everyones.mention_everyone
    return may_ping_all or bool(granted.value & _MODERATING.value)


def _could_grant(chooser: discord.User | discord.Member, role: discord.Role) -> bool:
    """The interaction's own permissions are the channel's, where Manage Roles means less."""
    guild = role.guild
    own_ids = [guild.id, *internals.role_ids(chooser)]
    own = [each for each in map(guild.get_role, own_ids) if each]
    may = any(each.permissions.manage_roles or each.permissions.administrator for each in own)
    return chooser.id == guild.owner_id or (may and max(own) > role)
