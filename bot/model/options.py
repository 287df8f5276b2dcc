"""What a slash command can be given."""

from typing import NamedTuple


class User(NamedTuple):
    """The value of an option that names somebody."""

    id: int
    is_bot: bool = False


class RoleFacts(NamedTuple):
    is_automatic: bool  # It is @everyone, or an integration manages it.
    can_moderate: bool
    chooser_could_grant: bool = False


class Role(NamedTuple):
    """The value of an option that names a role."""

    id: int
    facts: RoleFacts | None = None  # None if Discord would not say


class Option(NamedTuple):
    name: str
    description: str
    takes: type[int | str | User | Role] | tuple[str, ...] | tuple[int, ...]  # or the choices
    required: bool = False
    parameter: str | None = None  # the use case's name for it, where that differs
    is_bet: bool = False  # Amounts are suggested as it is typed.
    may_be_this_bot: bool = False  # Its id then comes as `BOT`.
