"""Discord's markup."""

from collections.abc import Iterable


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def countdown(moment: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current with no edit."""
    return f"<t:{int(moment)}:R>"


def block(lines: Iterable[str]) -> str:
    return "```\n" + "\n".join(lines) + "\n```"


def bold(text: str) -> str:
    return f"**{text}**"


def small(text: str) -> str:
    return f"-# {text}"
