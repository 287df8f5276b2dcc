"""The kinds of chat that the bot is used in, and what each allows."""

from enum import Enum, auto
from typing import NamedTuple

# This is stored in place of a server's id for the members' personal wallets, which have none.
NO_SERVER = 0


class PlaceKind(Enum):
    SERVER = auto()  # a channel of a server that has the bot
    DIRECT = auto()  # the bot's own direct chat with a member
    GUEST = auto()  # any other chat, to which a member's own install has brought the bot


class Place(NamedTuple):
    kind: PlaceKind
    guild_id: int  # It says whose wallets and settings are used.
    channel_id: int

    @classmethod
    def of(cls, guild_id: int, channel_id: int, *, is_guest: bool = False) -> "Place":
        if is_guest:
            return cls(PlaceKind.GUEST, guild_id, channel_id)
        kind = PlaceKind.DIRECT if guild_id == NO_SERVER else PlaceKind.SERVER
        return cls(kind, guild_id, channel_id)

    @property
    def is_server(self) -> bool:
        """Only a server has managers, settings, leaderboards and contests."""
        return self.kind is PlaceKind.SERVER

    @property
    def has_other_players(self) -> bool:
        return self.kind is not PlaceKind.DIRECT

    @property
    def bot_can_post(self) -> bool:
        """Otherwise only an interaction's token reaches it, for a few minutes and follow-ups."""
        return self.kind is not PlaceKind.GUEST

    @property
    def everyone_has_commands(self) -> bool:
        """Otherwise a player's friends can only press buttons."""
        return self.kind is not PlaceKind.GUEST
