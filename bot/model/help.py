"""What /help needs to be true of the bot, and of the place where it is asked."""

from enum import IntEnum
from typing import NamedTuple

from bot.model.places import Place
from bot.model.settings import Settings


class Application(NamedTuple):
    id: int = 0
    owner_id: int | None = None
    owner_name: str | None = None
    privacy_url: str | None = None
    backup_days: int = 0  # how long the bot's own backups stay
    install_link: str | None = None  # for a member's own account, where that is allowed
    role_link: str | None = None  # an invitation that asks for Manage Roles too


class HelpTopic(IntEnum):
    """Posted buttons hold these numbers."""

    START = 0
    CLASSIC = 1
    CASINO = 2
    DUEL = 3
    CHIPS = 4
    MORE = 5
    MANAGING = 6
    LEARN = 7
    PRIVACY = 8


class Help(NamedTuple):
    topic: HelpTopic
    settings: Settings | None  # None while the database is away
    application: Application
    place: Place
    for_manager: bool = False
