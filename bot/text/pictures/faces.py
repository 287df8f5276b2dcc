"""What is printed on cards: the four suits, and the jack, queen and king."""

from bot.text.pictures.palette import BLACK, GOLD, GREY, NAVY, RED, SKIN, WHITE
from bot.text.pictures.shapes import Drawing, Pen


def _club(pen: Pen) -> None:
    for x, y in ((50, 24), (24, 58), (76, 58)):
        pen.disc(x, y, 22.5)
    pen.symmetric("50 30, 42 42, 38 50, 45 62, 46 80 41 91 31 99, 50 99")


def _diamond(pen: Pen) -> None:
    pen.symmetric("50 0, 39 19 25 36 9 50, 25 64 39 81 50 100")


def _heart(pen: Pen) -> None:
    pen.symmetric("50 25, 46 11 37 4 26 4, 12 4 2 15 2 31, 2 56 33 71 50 98")


def _spade(pen: Pen) -> None:
    pen.symmetric(
        "50 0, 36 23 5 37 5 60, 5 73 14 81 25 81, 34 81 42 76 46 69, 45 83 41 92 32 99, 50 99"
    )


def _robe_and_face(pen: Pen) -> None:
    pen.symmetric("50 68, 24 68 8 78 6 99, 50 99")
    pen.line("33 73, 50 94, 67 73", 6, GOLD)
    pen.symmetric("50 68, 35 70, 50 90", WHITE)
    pen.symmetric("50 28, 31 28, 31 50, 31 64 41 72 50 72", SKIN)
    for x in (42, 58):
        pen.disc(x, 46, 2.4, BLACK)


def _jack(pen: Pen) -> None:
    pen.symmetric("50 26, 27 28, 24 42 26 52 20 60, 26 67 36 66 50 62", GOLD)
    _robe_and_face(pen)
    pen.line("45 60, 48 62 52 62 55 60", 2.4, BLACK)
    pen.shape("58 22, 60 6 76 0 92 2, 88 16 76 24 58 22", GOLD)
    pen.shape("27 34, 10 28 22 11 48 11, 70 11 82 24 73 34")
    pen.line("29 33, 71 33", 6, BLACK if pen.ink == RED else RED)


def _queen(pen: Pen) -> None:
    pen.symmetric("50 22, 28 22 23 36 23 50, 23 60 17 66 16 72, 22 82 40 80 50 78", BLACK)
    _robe_and_face(pen)
    pen.symmetric("50 26, 29 26, 29 47, 38 43 46 39 50 32", BLACK)
    pen.symmetric("50 59, 47 57, 44 60, 46 63 48 64 50 64", RED)
    pen.symmetric("50 7, 41 20, 27 12, 32 30, 40 27 45 27 50 27", GOLD)
    for x, y in ((26, 11), (50, 5), (74, 11)):
        pen.disc(x, y, 4.2)


def _king(pen: Pen) -> None:
    pen.symmetric("50 28, 27 28, 24 42 25 54 21 62, 28 68 40 66 50 66", GREY)
    _robe_and_face(pen)
    pen.symmetric("50 54, 42 52 38 60 30 52, 30 70 42 80 50 86", GREY)
    pen.line("46 63, 54 63", 2.4, BLACK)
    pen.symmetric("50 0, 38 18, 21 5, 28 35, 50 35", GOLD)
    pen.line("29 33, 71 33", 5)
    pen.disc(50, 21, 3.8)


SUITS: dict[str, Drawing] = {"C": _club, "D": _diamond, "H": _heart, "S": _spade}
COURTS: dict[str, Drawing] = {"J": _jack, "Q": _queen, "K": _king}
INKS = {"C": BLACK, "D": RED, "H": RED, "S": BLACK}
ROBES = {"C": NAVY, "D": RED, "H": RED, "S": NAVY}
