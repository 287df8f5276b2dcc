"""The role that a season's winner is given."""

from enum import StrEnum
from typing import NamedTuple


class Crown(NamedTuple):
    user_id: int
    role_id: int


class RoleTrouble(StrEnum):
    """Why a role was not given or taken. The values are stored."""

    UNREACHABLE = "unreachable"  # Discord did not answer, so it is worth trying again.
    ABSENT = "absent"  # They have left the server, and get it when they next play there.
    FORBIDDEN = "forbidden"
    TWO_FACTOR = "two-factor"
    GONE = "gone"
    UNSAFE = "unsafe"  # It has been given powers since it was chosen.


class RoleReport(NamedTuple):
    """What Discord has said to each change. None means that it was made."""

    taken: dict[Crown, RoleTrouble | None]
    given: dict[Crown, RoleTrouble | None]
