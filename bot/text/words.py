"""Small pieces of wording that many messages share."""

from collections.abc import Iterable, Sequence

from bot.engine import Move

PLAY_MONEY = "Chips are play money: they are never bought, sold or redeemed."

MOVE_NAMES = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insure",
    Move.NO_INSURANCE: "No insurance",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def chips(number: int) -> str:
    return counted(number, "chip")


def signed(number: int, *, grouped: bool = True) -> str:
    return format(number, "+," if grouped else "+") if number else "0"


def either(options: Sequence[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def mention(user_id: int) -> str:
    """Id 0 is a member who has asked to be forgotten."""
    return f"<@{user_id}>" if user_id else "a former player"


def countdown(moment: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current with no edit."""
    return f"<t:{int(moment)}:R>"


def block(lines: Iterable[str]) -> str:
    return "```\n" + "\n".join(lines) + "\n```"


def small(text: str) -> str:
    return f"-# {text}"
