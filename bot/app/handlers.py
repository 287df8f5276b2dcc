"""What a command or a button is declared as, and one request to it."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from bot.model.buttons import RoundPress
from bot.model.options import Option, User
from bot.model.refusals import Refusal
from bot.service.context import Caller, Tx
from bot.text.message import Message
from bot.text.reader import Reader


class Style(Enum):
    """Where the answer will go. Discord must be told before the answer is known."""

    PUBLIC = auto()
    PRIVATE = auto()
    EDIT = auto()  # the message whose button was pressed


@dataclass(frozen=True, slots=True)
class Handler:
    use_case: Callable[..., object]  # takes a `Tx`, a `Caller`, and the options by name
    words: Callable[[Reader, Any], Message] | None = None  # A `RoundView` needs none.
    style: Style = Style.PUBLIC
    # It then waits for no lock, and is called with no `Tx` while the database is away.
    reads_only: bool = False
    locks_server: bool = False  # for a use case that acts on all of a server's channels
    edits_a_public_message: bool = False  # It is then in the server's language.
    edits_if_hidden: bool = False  # Its new message is no use if only the presser would see it.
    private_about_oneself: bool = False  # unless its `member` option names somebody else

    def as_asked(self, user_id: int, arguments: Mapping[str, object]) -> "Handler":
        member = arguments.get("user")
        about_another = isinstance(member, User) and member.id != user_id
        if self.private_about_oneself and not about_another:
            return replace(self, style=Style.PRIVATE)
        return self

    @property
    def is_public(self) -> bool:
        return self.style is Style.PUBLIC or self.edits_a_public_message


class Command(NamedTuple):
    name: str  # with its group's and a space before it, if it is in one
    description: str
    handler: Handler
    options: tuple[Option, ...] = ()
    # These two only hide it in Discord. Its use case must refuse too.
    server_only: bool = False
    for_managers: bool = False


class Group(NamedTuple):
    """Offered in servers only."""

    name: str
    description: str
    for_managers: bool = False


def refusing(refusal: type[Refusal]) -> Handler:
    def refuse(tx: Tx, caller: Caller, **_: object) -> None:
        raise refusal

    return Handler(refuse, style=Style.PRIVATE)


class Reply(Protocol):
    """The way back to the member. Its calls return False when Discord did not take them."""

    answered_in_time: bool  # Discord has taken a first answer from this process
    was_made_private: bool  # Discord has shown an answer that was to be public to its member alone.

    @property
    def acknowledged(self) -> bool:
        """Discord has a first answer from any process, so there are 15 minutes for the rest."""

    def acknowledge(self) -> Awaitable[bool]:
        """Tell Discord that the answer is coming. Asking again makes no second call."""

    def acknowledge_in(self, seconds: float) -> None:
        """Unless the answer is on its way by then."""

    async def send(self, message: Message, *, has_receipt: bool) -> bool: ...

    async def edit(self, message: Message) -> bool:
        """Change what `send` has shown."""

    async def close(self) -> None:
        """Nothing more will be sent."""


@dataclass(slots=True)
class Request:
    caller: Caller
    handler: Handler
    arguments: Mapping[str, object]
    reply: Reply
    received_at: float = field(default_factory=time.monotonic)
    # Until then an answer can count on reaching Discord in time with no acknowledgement before it.
    in_time_until: float = 0

    @property
    def round_id(self) -> int | None:
        """The round whose button was pressed, if it was a round's."""
        pressed = self.arguments.get("pressed")
        return pressed.round_id if isinstance(pressed, RoundPress) else None
