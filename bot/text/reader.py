"""Whom a message is for. Every word outside a code block passes through here.

Sentences are whole, with named placeholders, and written out at the call so that Babel can list
them. No code joins the parts of a sentence or makes a plural: languages differ in both.
"""

import gettext
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bot.model.layouts import Layout

# A phone wraps a longer line in a code block.
NARROW_COLUMNS = 28
_CATALOGUES = Path(__file__).parent / "locales"


@lru_cache(maxsize=64)
def _catalogue(language: str) -> gettext.NullTranslations:
    """A language that has no catalogue gets English."""
    names = [language.replace("-", "_")]
    return gettext.translation("messages", _CATALOGUES, names, fallback=True)


@dataclass(frozen=True, slots=True)
class Reader:
    language: str = "en"  # as Discord names it
    layout: Layout = Layout.EXACT

    @property
    def narrow(self) -> bool:
        """Whether lines must fit a phone."""
        return self.layout is not Layout.EXACT

    def say(self, sentence: str, /, **values: object) -> str:
        return self._fill(_catalogue(self.language).gettext(sentence), values)

    def count(self, one: str, several: str, n: int, /, **values: object) -> str:
        """The sentence that fits the number, which fills its `{n}`."""
        return self._fill(_catalogue(self.language).ngettext(one, several, n), values | {"n": n})

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}" if decimals else f"{value:,}"

    def signed(self, value: int) -> str:
        return f"+{self.number(value)}" if value > 0 else self.number(value)

    def chips(self, n: int) -> str:
        return self.count("{n} chip", "{n} chips", n)

    def either(self, options: Sequence[str]) -> str:
        *others, last = options
        if not others:
            return last
        return self.say("{others} or {last}", others=", ".join(others), last=last)

    def _fill(self, sentence: str, values: dict[str, object]) -> str:
        """An int is an amount, and gets separators. Pass an id as text."""
        for name, value in values.items():
            if type(value) is int:
                values[name] = self.number(value)
        return sentence.format_map(values)
