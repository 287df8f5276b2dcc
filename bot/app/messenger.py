"""What a front end lends the runtime, so that it can speak unasked."""

from typing import Protocol

from bot.model.champions import Crown, RoleTrouble
from bot.text.message import Message


class Messenger(Protocol):
    """A call that fails says so by its result."""

    async def edit(self, token: str, message: Message) -> int | None:
        """Change the answer to that token's interaction, and return the message's id."""

    async def reword(self, token: str, message: Message) -> int | None:
        """The same, for a message whose picture is there already, and so has not been drawn."""

    async def find(self, token: str) -> int | None:
        """Return the id of that answer."""

    async def follow_up(self, token: str, message: Message) -> int | None:
        """Send a message after that answer, and return its id."""

    async def delete(self, token: str, message_id: int) -> None:
        """Delete what `follow_up` has sent."""

    async def post(self, channel_id: int, message: Message, key: str | None = None) -> int | None:
        """Returns its id. Two posts with the same key, soon after each other, make one message."""

    async def edit_post(self, channel_id: int, message_id: int, message: Message) -> None:
        """Change a message of the bot's whose token has died."""

    async def change_role(self, guild_id: int, crown: Crown, *, give: bool) -> RoleTrouble | None:
        """Give the role or take it. One that has come to moderate is not given."""

    async def list_servers(self) -> set[int] | None:
        """Return the servers that the bot is in."""
