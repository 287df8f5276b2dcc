"""Shapes with smooth edges. Pillow's own are jagged, so these are drawn large and reduced."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from bot.text.pictures.palette import Colour

OVERSAMPLING = 4
_CURVE_STEPS = 16

Point = tuple[float, float]


class Pen:
    """Draws on a sheet 100 units wide, in its own ink unless it is given another colour.

    A path is written "x y, x y, ...". A step of six numbers is a Bezier curve: two controls and
    then its end.
    """

    def __init__(self, width: int, height: int, ink: Colour) -> None:
        self.ink = ink
        self._sheet = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._sheet)
        self._unit = self._sheet.width / 100

    def shape(self, path: str, colour: Colour | None = None) -> None:
        self._draw.polygon(self._scaled(_trace(path)), colour or self.ink)

    def symmetric(self, half_path: str, colour: Colour | None = None) -> None:
        half = _trace(half_path)
        whole = half + [(100 - x, y) for x, y in reversed(half)]
        self._draw.polygon(self._scaled(whole), colour or self.ink)

    def disc(self, x: float, y: float, radius: float, colour: Colour | None = None) -> None:
        left, top = round((x - radius) * self._unit), round((y - radius) * self._unit)
        across = max(0, round(2 * radius * self._unit) - 1)  # Pillow includes the far edge.
        self._draw.ellipse((left, top, left + across, top + across), colour or self.ink)

    def line(self, path: str, width: float, colour: Colour | None = None) -> None:
        points = _trace(path)
        self._draw.line(self._scaled(points), colour or self.ink, round(width * self._unit))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def finish(self) -> Image.Image:
        return self._sheet.reduce(OVERSAMPLING)

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]


Drawing = Callable[[Pen], None]


def sketch(drawing: Drawing, size: int, ink: Colour) -> Image.Image:
    """A square drawing on a clear ground."""
    pen = Pen(size, size, ink)
    drawing(pen)
    return pen.finish()


def _trace(path: str) -> list[Point]:
    points: list[Point] = []
    for step in path.split(","):
        numbers = [float(number) for number in step.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += given if len(given) == 1 else _curve([points[-1], *given])
    return points


def _curve(controls: list[Point]) -> list[Point]:
    def at(t: float) -> Point:
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
        weighted = [(w * x, w * y) for w, (x, y) in zip(weights, controls, strict=True)]
        return sum(x for x, _ in weighted), sum(y for _, y in weighted)

    return [at(step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
