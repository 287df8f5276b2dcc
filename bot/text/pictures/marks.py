"""The signs that stand in for words. No two differ by colour alone."""

from math import cos, pi, sin

from bot.text.pictures.palette import BLACK, BLUE, GOLD, RED, SKIN, WHITE
from bot.text.pictures.shapes import Pen


def pointer(pen: Pen) -> None:
    pen.shape("16 6, 92 50, 16 94")


def tick(pen: Pen) -> None:
    pen.line("11 54, 37 80, 89 20", 21)


def cross(pen: Pen) -> None:
    pen.line("18 18, 82 82", 21)
    pen.line("82 18, 18 82", 21)


def equals(pen: Pen) -> None:
    pen.line("14 31, 86 31", 19)
    pen.line("14 69, 86 69", 19)


def star(pen: Pen) -> None:
    pen.shape(", ".join(_around(i / 10, 23 if i % 2 else 53, y=54) for i in range(10)))


def burst(pen: Pen) -> None:
    reaches = (52, 24, 46, 22, 54, 25, 45, 22, 52, 24, 47, 22, 54, 25, 46, 22)
    pen.shape(", ".join(_around(i / 16 + 0.02, reach) for i, reach in enumerate(reaches)))


def flag(pen: Pen) -> None:
    pen.line("16 8, 16 93", 13)
    pen.shape("16 10, 44 -4 60 24 94 8, 94 56, 60 72 44 44 16 58")


def up(pen: Pen) -> None:
    pen.symmetric("50 12, 6 86, 50 86")


def down(pen: Pen) -> None:
    pen.symmetric("50 88, 6 14, 50 14")


def shield(pen: Pen) -> None:
    pen.symmetric("50 0, 38 10 22 14 8 14, 6 56 16 84 50 100", WHITE)
    pen.symmetric("50 12, 40 19 29 22 18 23, 18 54 26 76 50 89", BLUE)


def chip(pen: Pen) -> None:
    pen.disc(50, 50, 49, WHITE)
    pen.disc(50, 50, 45, RED)
    for notch in range(6):
        corners = [(-0.035, 46), (0, 48), (0.035, 46), (0.04, 32), (-0.04, 32)]
        pen.shape(", ".join(_around(notch / 6 + turn, reach) for turn, reach in corners), WHITE)
    pen.disc(50, 50, 25, WHITE)
    pen.disc(50, 50, 19, RED)


def dealer(pen: Pen) -> None:
    """A croupier in waistcoat and bow tie, on a medallion."""
    pen.disc(50, 50, 49.5, GOLD)
    pen.disc(50, 50, 46)
    pen.symmetric("50 56, 30 58 19 62 17 82, 26 91 37 96 50 96", WHITE)
    pen.symmetric("50 90, 36 59, 28 62, 30 72 29 82 26 89, 33 94 42 96 50 96", BLACK)
    pen.symmetric("50 48, 44 48, 44 58, 50 62", SKIN)
    pen.disc(50, 29, 17.5, BLACK)
    pen.symmetric("50 22, 42 22 36 24 35 34, 35 46 42 53 50 53", SKIN)
    pen.shape("33 32, 36 18, 60 16, 60 22, 54 28 44 29 33 32", BLACK)
    for x in (44, 56):
        pen.disc(x, 36, 1.8, BLACK)
    pen.line("46 44, 48 46.5 52 46.5 54 44", 1.6, BLACK)
    pen.symmetric("50 64, 38 58, 38 72, 50 66", RED)
    pen.disc(50, 65, 3.2, RED)


def _around(turns: float, reach: float, y: float = 50) -> str:
    """A step of a path, clockwise from the top."""
    return f"{50 + reach * sin(2 * pi * turns)} {y - reach * cos(2 * pi * turns)}"
