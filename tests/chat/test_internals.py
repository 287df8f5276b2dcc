"""The private names of discord.py that the bot needs. An upgrade that drops one fails here."""

import re
from pathlib import Path

import discord
import pytest

import bot

PRIVATE = re.compile(r"\b(client|interaction|user)\.(_\w+|http\b)|discord\.(http|webhook)")


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (discord.Interaction, "_integration_owners"),
        (discord.Interaction, "_session"),
        (discord.Member, "_roles"),
        (discord.Webhook, "type"),
        (discord.Webhook, "proxy"),
        (discord.ui.View, "to_components"),
        (discord.http.HTTPClient, "add_role"),
        (discord.http.HTTPClient, "remove_role"),
        (discord.http.HTTPClient, "get_all_guild_channels"),
        (discord.webhook.async_, "async_context"),
        (discord.webhook.async_, "interaction_message_response_params"),
        (discord.webhook.async_.AsyncWebhookAdapter, "request"),
    ],
)
def test_the_name_is_still_there(owner, name):
    assert hasattr(owner, name)


def test_the_parsers_are_still_a_table_by_event():
    parsers = discord.Client(intents=discord.Intents.none())._connection.parsers
    assert {"INTERACTION_CREATE", "GUILD_CREATE", "READY"} <= parsers.keys()


def test_no_other_module_uses_one():
    users = [
        each.name
        for each in Path(bot.__file__).parent.rglob("*.py")
        if PRIVATE.search(each.read_text())
    ]
    assert users == ["internals.py"]
