"""What a transaction keeps others out of: first a server, then a channel, then a member."""

from bot.model.places import NO_SERVER, Place
from bot.store.base import PRUNING_LOCK, REGISTRATION_LOCK, Shared

Locks = tuple[int, ...]

PRUNING: Locks = (PRUNING_LOCK,)
REGISTRATION: Locks = (REGISTRATION_LOCK,)


def _server(guild_id: int) -> int:
    # A server's first channel may have its id, and the keys just below zero are taken.
    return -guild_id - 100


def channel(guild_id: int, channel_id: int) -> Locks:
    """Chats outside servers share nothing, so they do not wait for each other."""
    return (channel_id,) if guild_id == NO_SERVER else (Shared(_server(guild_id)), channel_id)


def of_place(place: Place) -> Locks:
    return channel(place.guild_id, place.channel_id)


def whole_server(guild_id: int) -> Locks:
    """For what ends rounds in all of its channels."""
    return (_server(guild_id),)
