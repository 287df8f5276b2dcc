"""Whom a message is for. Every word outside a code block passes through here.

Sentences are whole, with named placeholders, and written out at the call so that Babel can list
them, which it cannot inside an f-string. No code joins the parts of a sentence or makes a plural:
languages differ in both.
"""

import gettext
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.model.languages import ENGLISH, LANGUAGES, locale_of
from bot.model.settings import Layout

# A phone wraps a longer line in a code block.
NARROW_COLUMNS = 28
CATALOGUES = Path(__file__).parent / "locales"
# Sets the name of an option's choice apart from the same word in a message.
CHOICE_CONTEXT = "choice"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation("messages", CATALOGUES, [locale_of(language)], fallback=True)


@dataclass(frozen=True, slots=True)
class Reader:
    language: str = ENGLISH  # one of `LANGUAGES`
    layout: Layout = Layout.EXACT

    @property
    def narrow(self) -> bool:
        """Whether lines must fit a phone."""
        return self.layout is not Layout.EXACT

    @property
    def in_columns(self) -> bool:
        """Whether a report is a table in a code block. Other scripts would not line up there."""
        return self.layout is Layout.EXACT and self.language == ENGLISH

    def say(self, sentence: str, /, **values: object) -> str:
        return self._fill(_catalogue(self.language).gettext(sentence), values)

    def count(self, one: str, several: str, n: int, /, **values: object) -> str:
        """The sentence that fits the number, which fills its `{n}`."""
        return self._fill(_catalogue(self.language).ngettext(one, several, n), values | {"n": n})

    def choice(self, value: str) -> str:
        """The name under which Discord offers that choice of an option."""
        return LANGUAGES.get(value) or _catalogue(self.language).pgettext(CHOICE_CONTEXT, value)

    def number(self, value: float, decimals: int = 0) -> str:
        if self.language == ENGLISH:
            return (
                f"{value:,}" if type(value) is int and not decimals else f"{value:z,.{decimals}f}"
            )
        from babel.numbers import format_decimal  # Its data take several megabytes.

        pattern = f"#,##0.{'0' * decimals}" if decimals else "#,##0"
        return format_decimal(round(value, decimals) or 0, pattern, locale_of(self.language))

    def signed(self, value: float, decimals: int = 0) -> str:
        return ("+" if round(value, decimals) > 0 else "") + self.number(value, decimals)

    def percent(self, share: float, decimals: int = 1) -> str:
        return self.say("{number}%", number=self.number(100 * share, decimals))

    def chips(self, n: int) -> str:
        return self.count("{n} chip", "{n} chips", n)

    def listed(self, items: Iterable[str]) -> str:
        # Translators: what stands between the items of a list.
        return self.say(", ").join(items)

    def either(self, options: Sequence[str]) -> str:
        *others, last = options
        if not others:
            return last
        return self.say("{others} or {last}", others=self.listed(others), last=last)

    def _fill(self, sentence: str, values: dict[str, object]) -> str:
        """An int is an amount, and gets separators. Pass an id as text."""
        for name, value in values.items():
            if type(value) is int:
                values[name] = self.number(value)
        return sentence.format_map(values)
