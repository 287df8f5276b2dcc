"""All that the bot needs of discord.py beyond its documented names. A test holds each of them."""

from collections.abc import Callable, Collection
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.model.champions import Crown


def event_parsers(client: discord.Client) -> dict[str, Callable[[Any], None]]:
    return client._connection.parsers


def kinds_of_install(interaction: discord.Interaction) -> Collection[int]:
    """Its public test asks whether this member is the installer, which a friend is not."""
    return interaction._integration_owners.keys()


def role_ids(user: discord.User | discord.Member) -> Collection[int]:
    """With no intents, a member's public list of roles is empty."""
    return user._roles if isinstance(user, discord.Member) else ()


def response_to(interaction: discord.Interaction) -> discord.InteractionResponse:
    """Its own `response` makes a cycle, which keeps the whole event until the collector runs."""
    return discord.InteractionResponse(interaction)


async def edit_pressed_message(interaction: discord.Interaction, **edit: Any) -> None:
    """`edit_message` asks Discord for a copy of the result, and to read that slows every move."""
    client = interaction.client
    body = interaction_message_response_params(
        type=discord.InteractionResponseType.message_update.value,
        previous_allowed_mentions=client.allowed_mentions,
        **edit,
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        proxy=client.http.proxy,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
    )


def url_of(path: str) -> str:
    return Route("GET", path).url


def webhook_of(client: discord.Client, token: str) -> discord.Webhook:
    """The one that an interaction's token opens, for use after the interaction is gone."""
    webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    webhook.type = discord.WebhookType.application  # No other kind may send a private message.
    webhook.proxy = client.http.proxy  # It takes the client's session, but not this.
    return webhook


async def change_role(
    client: discord.Client, guild_id: int, crown: Crown, reason: str, *, give: bool
) -> None:
    """The public way needs the member, which would be one more call."""
    change = client.http.add_role if give else client.http.remove_role
    await change(guild_id, *crown, reason=reason)


async def granted_in_channels(client: discord.Client, role: discord.Role) -> discord.Permissions:
    """`fetch_channels` fails on a type of channel that discord.py does not know."""
    granted = discord.Permissions.none()
    for channel in await client.http.get_all_guild_channels(role.guild.id):
        for overwrite in channel.get("permission_overwrites", ()):
            if int(overwrite["id"]) == role.id:
                granted |= discord.Permissions(int(overwrite["allow"]))
    return granted


class ReadyMadeView(discord.ui.View):
    """A `ui.Button` for each button would be garbage that only the collector can free."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._ready_rows = rows
        self.stop()  # discord.py keeps every live view for ever. Presses are routed by their id.

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready_rows
