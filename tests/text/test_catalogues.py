"""Each catalogue is complete, safe to fill in, and compiled."""

import ast
import re
from functools import cache

import pytest

from bot.app.commands import COMMANDS, GROUPS
from bot.model.bets import Share, Suggestion, read_bet
from bot.model.languages import LANGUAGES
from bot.text.messages.buttons import suggestion_label
from bot.text.reader import Reader
from tests.standin.process import ROOT
from tools import translations
from tools.translations import forms, placeholders

each_catalogue = pytest.mark.parametrize(
    "path", translations.catalogue_paths(), ids=lambda path: path.parent.parent.name
)
DESCRIPTIONS = [
    each.description
    for each in (*GROUPS, *COMMANDS, *(option for each in COMMANDS for option in each.options))
]


template = cache(translations.template)


def entries(catalogue):
    return {(each.context, *forms(each.id)): each for each in catalogue if each.id}


def names_in(sentence):
    """Of commands, such as `/manage give`, and of options that are given a value."""
    quoted = " ".join(re.findall(r"`([^`]*)`", sentence))
    commands = [each.name for each in COMMANDS if re.search(rf"/{each.name}\b", sentence)]
    return sorted({*commands, *re.findall(r"\b([a-z_]+):", quoted)})


def test_every_sentence_of_the_source_is_listed():
    written = {
        call.args[0].value
        for file in (ROOT / "bot").rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and re.search(r"(\.say|reader\.count|translatable)$", ast.unparse(call.func))
        and isinstance(call.args[0], ast.Constant)
    }
    assert len(written) > 400
    assert [each for each in (*written, *DESCRIPTIONS) if each not in template()] == []


@each_catalogue
def test_a_catalogue_is_complete_and_compiled(path):
    """If this fails, see "Languages" in docs/development.md."""
    catalogue = translations.read(path)
    found = entries(catalogue)
    assert found.keys() == entries(template()).keys()
    assert [key for key, each in found.items() if not translations.is_translated(each)] == []
    assert path.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


@each_catalogue
def test_a_translation_keeps_the_placeholders_names_and_markup(path):
    def skeleton(text):
        marks = [text.count(mark) for mark in ("**", "\n")]
        return placeholders(text), names_in(text), marks, text.count("`") % 2

    catalogue = translations.read(path)
    for message in entries(catalogue).values():
        english, translated = forms(message.id), forms(message.string)
        assert len(translated) == (catalogue.num_plurals if message.pluralizable else 1), english
        for each in (*english, *translated):
            assert skeleton(each) == skeleton(english[-1]), each
            assert not re.search(r"@|```|\{[^}]*[.!:\[]", each), each


@pytest.mark.parametrize("language", LANGUAGES)
def test_descriptions_fit_and_an_options_choices_differ(language):
    reader = Reader(language)
    assert [text for text in map(reader.say, DESCRIPTIONS) if len(text) > 100] == []
    for option in (option for command in COMMANDS for option in command.options):
        if isinstance(option.takes, tuple):
            assert len({reader.choice(str(each)) for each in option.takes}) == len(option.takes)


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en-US", "1,234.5"),
        ("es-ES", "1.234,5"),
        ("es-419", "1,234.5"),
        ("de", "1.234,5"),
        ("fr", "1\u202f234,5"),
        ("ru", "1\u00a0234,5"),
    ],
)
def test_numbers_are_written_as_the_language_does(language, written):
    assert Reader(language).number(1234.5, 1) == written


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en-US", ["chip", "chips", "chips", "chips"]),
        ("ru", ["фишка", "фишки", "фишек", "фишка"]),
        ("pl", ["żeton", "żetony", "żetonów", "żetonów"]),
    ],
)
def test_plurals_follow_the_language(language, words):
    assert [Reader(language).chips(n).split()[1] for n in (1, 2, 5, 21)] == words


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bet_can_be_typed_as_the_bot_writes_it(language):
    for amount in (50, 1_000, 12_500, 1_000_000):
        label = suggestion_label(Reader(language), Suggestion(amount, Share.ALL))
        assert read_bet(label, language) == amount
