"""All wording goes through the reader, in sentences that a catalogue can list."""

import re
from gettext import NullTranslations
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

from bot.app.commands import COMMANDS
from bot.text.reader import Reader
from tests.standin.process import ROOT

KEYWORDS = {"say": None, "marked": None, "count": (1, 2)}


@pytest.fixture(scope="module")
def sentences():
    return [each[2] for each in extract_from_dir(ROOT / "bot", keywords=KEYWORDS)]


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def test_placeholders_have_names_and_both_forms_have_the_same(sentences):
    for sentence in sentences:
        one, several = sentence if isinstance(sentence, tuple) else (sentence, sentence)
        assert placeholders(one) == placeholders(several)
        assert all(re.fullmatch("[a-z_]+", name) for name in placeholders(one))


def test_every_description_of_a_command_or_option_is_listed(sentences):
    described = [each for command in COMMANDS for each in (command, *command.options)]
    assert [each.name for each in described if each.description not in sentences] == []


def test_a_catalogue_changes_the_words_and_their_order(monkeypatch):
    class Backwards(NullTranslations):
        def ngettext(self, one, several, n):
            return " ".join(reversed(super().ngettext(one, several, n).split()))

    assert [Reader("xx").chips(n) for n in (1, 1500)] == ["1 chip", "1,500 chips"]
    monkeypatch.setattr("bot.text.reader._catalogue", lambda language: Backwards())
    assert Reader("xx").chips(1500) == "chips 1,500"
