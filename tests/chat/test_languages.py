"""Whose language each message is in, and that every command answers in every language."""

import re

import pytest

from bot.app.commands import COMMANDS
from bot.model.controls import BREAK_DAYS
from bot.model.languages import LANGUAGES
from bot.model.options import User
from bot.text import reader
from tests.databases import on_sqlite
from tests.standin.member import MANAGE_SERVER
from tests.text.test_catalogues import template
from tests.transcripts import TRANSCRIPTS

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]


@pytest.fixture
def manager(cat):
    return cat.but(permissions=MANAGE_SERVER)


async def test_a_table_speaks_the_servers_language_and_a_private_message_the_askers(
    ann, bob, deck, discord, let_pass
):
    ann, bob = ann.but(locale="ja", guild_locale="de"), bob.but(locale="fr", guild_locale="de")
    deck.stack("10H 10S KD 6S QS 9C")
    seen = await bob.press(await ann.command("table"), "Beitreten")
    assert "Beitreten" in seen.buttons
    seen = await bob.press(seen, next(k for k, v in seen.buttons.items() if v.endswith("start")))
    assert "Choisis" in (await bob.press(seen, f"bj:{seen.round_id}:0:insure")).content
    await let_pass(120)
    await let_pass(120)
    assert "Nochmal" in seen.live.components[0]["components"][0]["label"]  # So does its timeout.
    assert "Rester" in (await bob.command("review")).content


async def test_the_servers_language_overrules_in_public_only(ann, manager):
    ann = ann.but(locale="de")
    assert "Polski" in (await manager.command("settings", language="pl")).content
    assert "żetonów" in (await ann.command("balance")).content
    assert "Runde" in (await ann.command("hit")).content
    board = await ann.command("leaderboard")
    turned = await ann.press(board, "bj:0:1:by-chips")
    assert turned.content.splitlines()[0] == board.content.splitlines()[0]
    await manager.command("settings", language="auto")
    assert "1.000 Chips" in (await ann.command("balance")).content


async def test_a_tournaments_result_is_in_its_starters_language(manager, discord, let_pass):
    await manager.but(locale="ru").command("tournament start", minutes=1)
    await let_pass(60)
    assert re.search("🏁 [\u0400-\u04ff]", discord.shown[-1].content)


@pytest.mark.parametrize("locale", ["en-GB", "zh-TW", "ko"])
async def test_any_other_language_gets_english(ann, locale):
    assert "has 1,000 chips" in (await ann.but(locale=locale).command("balance")).content


async def test_the_exact_layouts_code_blocks_are_the_same_in_every_language(ann, deck):
    transcript = TRANSCRIPTS[0]
    for language in LANGUAGES:
        deck.stack(transcript.deck)
        seen = await ann.but(locale=language).command("deal")
        for place in (0, 1):  # Hit, Stand
            seen = await ann.press(seen, list(seen.buttons)[place])
        assert seen.blocks == [transcript.text.rstrip("\n")]


@pytest.mark.parametrize(
    "language", ["es-419", "pt-BR", "fr", "de", "pl", "ru", "tr", "ja", "zh-CN"]
)
async def test_every_command_and_help_page_is_answered_in_the_language(
    manager, bob, language, monkeypatch
):
    """The stand-in holds each message to Discord's limits."""

    def noting(self, sentence, /, **values):
        said.add((self.language, sentence))
        return say(self, sentence, **values)

    said, say, listed = set(), reader.Reader.say, template()
    monkeypatch.setattr(reader.Reader, "say", noting)
    manager, examples = manager.but(locale=language), {User: bob, int: 5, bool: True, BREAK_DAYS: 7}
    await manager.command("preferences", layout="compact")
    for command in COMMANDS:
        required = {each.name: examples[each.takes] for each in command.options if each.required}
        assert "{" not in (await manager.command(command.name, **required)).content
    first = await manager.command("help")
    for label in first.buttons:
        await manager.press(first, label)
    assert len(said) > 100
    assert [each for each in said if each[0] != language or each[1] not in listed] == []


@pytest.mark.parametrize("registers_translations", [True])
async def test_descriptions_and_choices_are_registered_in_each_language_but_no_name(discord):
    others = set(LANGUAGES) - {"en-US"}
    deal, manage = discord.commands[None]["deal"], discord.commands[None]["manage"]
    scope, give = deal["options"][0], manage["options"][0]
    for item in (deal, scope, manage, give, give["options"][0]):
        assert set(item["description_localizations"]) == others
        assert not item.get("name_localizations")
    assert scope["choices"][1]["value"] == "channel"
    assert scope["choices"][1]["name_localizations"]["es-419"] == "canal"


@pytest.mark.parametrize("registers_translations", [True])
async def test_a_changed_translation_registers_the_commands_again(discord, connect, monkeypatch):
    await connect()
    assert discord.registrations == 1
    monkeypatch.setitem(reader._catalogue("de")._catalog, "Take another card", "Noch eine")
    await connect()
    assert discord.commands[None]["hit"]["description_localizations"]["de"] == "Noch eine"
