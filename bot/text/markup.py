"""Discord's markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

# What could begin markup, a mention, an emoji or a link.
_MEANINGFUL = re.compile(r"[\\*_~|`<>\[\]:/]|^[#-]|(?<=^\d)\.")


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    return _MEANINGFUL.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel_link(channel_id: int) -> str:
    return f"<#{channel_id}>"


def relative_time(moment: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current with no edit."""
    return f"<t:{int(moment)}:R>"


def block(lines: Iterable[str]) -> str:
    return "```\n" + "\n".join(lines) + "\n```"


def bold(text: str) -> str:
    return f"**{text}**"


def small(text: str) -> str:
    return f"-# {text}"


def plain(text: str) -> str:
    """For the terminal: without marks, bold, code or emoji."""
    return re.sub(r"[*`]|[^ -~]+ ?", "", text.replace("\u00a0", " ").replace("·", "|"))
