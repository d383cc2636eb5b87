"""The shapes that figures are made of."""

import math
from collections.abc import Callable, Iterable, Sequence

from book.drawing.canvas import SMALL_SIZE, TEXT_SIZE, Canvas
from book.drawing.geometry import Cells, Grid, Point, Rect
from book.drawing.palette import Tone
from book.drawing.text import Label

Tones = Tone | int | Sequence[Tone | int] | Callable[[int], Tone | int]

_SIDES = {"above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _direction(side: str) -> tuple[int, int]:
    if side not in _SIDES:
        raise ValueError(f"side is above, below, left or right, not {side!r}")
    return _SIDES[side]


def _tone_at(tones: Tones, index: int) -> Tone | int:
    if isinstance(tones, str | int):
        return tones
    return tones(index) if callable(tones) else tones[index]


def _towards(point: Point, target: Point, distance: float) -> Point:
    share = distance / (math.dist(point, target) or 1)
    return (
        point[0] + (target[0] - point[0]) * share,
        point[1] + (target[1] - point[1]) * share,
    )


class Shapes(Canvas):
    """A canvas that draws boxes, cells, arrows and labels."""

    def box(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        label: Label = "",
        tone: Tone | int = "plain",
        *,
        size: float = TEXT_SIZE,
        bold: bool = False,
        dashed: bool = False,
    ) -> Rect:
        rect = self.rect(Rect(x, y, w, h), tone, radius=min(6, w / 4, h / 4), dashed=dashed)
        if label != "":
            self._text_inside(rect, label, tone, size, bold)
        return rect

    def panel(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        title: Label = "",
        tone: Tone | int = "idle",
        *,
        dashed: bool = False,
    ) -> Rect:
        """A pale area that holds other shapes. Its title takes the top 34 units."""
        rect = self.rect(Rect(x, y, w, h), tone, fill="wash", radius=10, weight=1, dashed=dashed)
        if title != "":
            extent = self.text(x + 12, y + 19, title, tone, anchor="start", size=15, bold=True)
            self._check_fit(title, extent, Rect(x, y, w - 12, h))
        return rect

    def code(
        self,
        x: float,
        y: float,
        lines: Sequence[Label],
        tones: Tones = "plain",
        w: float = 0,
    ) -> Cells:
        """Lines of code on a card, 26 units each. Returns a rectangle for each line."""
        w = w or max(self.measure(line, 15)[0] for line in lines) + 24
        self.panel(x, y, w, 26 * len(lines) + 12)
        rects = Cells(Rect(x, y + 6 + 26 * index, w, 26) for index in range(len(lines)))
        for index, (line, rect) in enumerate(zip(lines, rects, strict=True)):
            tone = _tone_at(tones, index)
            if tone not in ("plain", "idle"):
                self.rect(rect.grow(-1), tone, weight=0)
            self.text(x + 12, rect.cy, line, tone, anchor="start", size=15)
        return rects

    def cells(
        self,
        x: float,
        y: float,
        labels: int | Iterable[Label],
        tones: Tones = "plain",
        *,
        w: float = 32,
        h: float = 32,
        gap: float = 2,
        vertical: bool = False,
        size: float = SMALL_SIZE,
    ) -> Cells:
        """A row of cells: so many empty ones, or one for each label."""
        cells = Cells()
        for index, label in enumerate([""] * labels if isinstance(labels, int) else labels):
            dx, dy = (0, index * (h + gap)) if vertical else (index * (w + gap), 0)
            tone = _tone_at(tones, index)
            cell = self.rect(Rect(x + dx, y + dy, w, h), tone, radius=min(3, w / 5), weight=1)
            if label != "":
                self._text_inside(cell, label, tone, size)
            cells.append(cell)
        return cells

    def grid(
        self,
        x: float,
        y: float,
        rows: int,
        columns: int,
        labels: Callable[[int, int], Label] | None = None,
        tones: Tone | int | Callable[[int, int], Tone | int] = "plain",
        *,
        w: float = 32,
        h: float = 32,
        gap: float = 2,
        size: float = SMALL_SIZE,
    ) -> Grid:
        """Rows of cells. `labels` and `tones` are called with (row, column)."""
        return Grid(
            self.cells(
                x,
                y + row * (h + gap),
                [labels(row, column) if labels else "" for column in range(columns)],
                [tones(row, column) if callable(tones) else tones for column in range(columns)],
                w=w,
                h=h,
                gap=gap,
                size=size,
            )
            for row in range(rows)
        )

    def label(
        self,
        of: Rect | Cells | Grid,
        label: Label,
        side: str = "above",
        tone: Tone | int = "plain",
        *,
        gap: float = 6,
        size: float = SMALL_SIZE,
        bold: bool = False,
    ) -> Rect:
        """A label "above", "below", "left" or "right" of a shape."""
        rect = of if isinstance(of, Rect) else of.rect
        dx, dy = _direction(side)
        x = rect.cx + dx * (rect.w / 2 + gap)
        y = rect.cy + dy * (rect.h / 2 + gap + self.measure(label, size)[1] / 2)
        anchor = ("end", "middle", "start")[dx + 1]
        return self.text(x, y, label, tone, anchor=anchor, size=size, bold=bold)

    def indices(self, cells: Cells, labels: Iterable[Label] | None = None, side: str = "above") -> None:
        """A quiet label beside each cell: 0, 1, 2… unless others are given."""
        for cell, label in zip(cells, labels or range(len(cells)), strict=True):
            self.label(cell, label, side, "idle", gap=4)

    def outline(
        self,
        of: Rect | Cells | Grid,
        tone: Tone | int = "active",
        *,
        dashed: bool = False,
    ) -> Rect:
        """A ring that draws the eye to a shape."""
        rect = (of if isinstance(of, Rect) else of.rect).grow(3)
        return self.rect(rect, tone, fill=None, radius=6, weight=2.2, dashed=dashed)

    def cross(self, at: Point, tone: Tone | int = "wrong", *, radius: float = 7) -> None:
        square = Rect(*at, 0, 0).grow(radius)
        self.line(square.at(0, 0), square.at(1, 1), tone=tone, weight=2.6)
        self.line(square.at(1, 0), square.at(0, 1), tone=tone, weight=2.6)

    def tick(self, at: Point, tone: Tone | int = "device", *, radius: float = 7) -> None:
        square = Rect(*at, 0, 0).grow(radius)
        self.line(
            square.at(0, 0.55),
            square.at(0.35, 0.95),
            square.at(1, 0),
            tone=tone,
            weight=2.6,
        )

    def arrow(
        self,
        start: Point | Rect,
        end: Point | Rect,
        label: Label = "",
        tone: Tone | int = "plain",
        *,
        side: str | None = None,
        bend: float = 0,
        via: Sequence[Point] = (),
        dashed: bool = False,
        both: bool = False,
    ) -> None:
        """An arrow between points or shapes.

        `bend` bows it that far to its own left (negative: right); `via` gives it corners instead.
        """
        stops = [s if isinstance(s, Rect) else Rect(*s, 0, 0) for s in (start, *via, end)]
        tail, tip = stops[0].edge_facing(stops[1]), stops[-1].edge_facing(stops[-2])
        inner = list(via)
        halfway = [tail, *via, tip][len(via) // 2 :]
        (x1, y1), (x2, y2) = halfway[0], halfway[1]
        middle = ((x1 + x2) / 2, (y1 + y2) / 2)
        curved = bend != 0 and not via
        if curved:
            share = bend / (math.dist(tail, tip) or 1)
            dx, dy = (y2 - y1) * share, (x1 - x2) * share
            inner = [(middle[0] + 2 * dx, middle[1] + 2 * dy)]
            middle = (middle[0] + dx, middle[1] + dy)
        after_tail, before_tip = (inner[0], inner[-1]) if inner else (tip, tail)
        tail, tip = _towards(tail, after_tail, 2), _towards(tip, before_tip, 2.5)
        if curved:
            self._curve([tail, *inner, tip], tone, dashed)
        else:
            self.line(tail, *inner, tip, tone=tone, dashed=dashed)
        self._arrowhead(tip, before_tip, tone)
        if both:
            self._arrowhead(tail, after_tail, tone)
        if label != "":
            side = side or ("above" if abs(x2 - x1) >= abs(y2 - y1) else "right")
            self.label(Rect(*middle, 0, 0), label, side, tone)

    def brace(
        self,
        of: Rect | Cells | Grid,
        label: Label = "",
        side: str = "below",
        tone: Tone | int = "plain",
        *,
        gap: float = 5,
    ) -> None:
        """A curly brace along one side of a shape. With its label it takes about 36 units."""
        rect = of if isinstance(of, Rect) else of.rect
        dx, dy = _direction(side)
        half, depth = (rect.w / 2 - 1, rect.h / 2) if dy else (rect.h / 2 - 1, rect.w / 2)
        curl = min(6, half / 2)

        def point(along: float, out: float) -> Point:
            out += depth + gap
            return (rect.cx + along, rect.cy + dy * out) if dy else (rect.cx + dx * out, rect.cy + along)

        for sign in (-1, 1):
            steps = [(half, 0), (half, 5), (half - curl, 5), (curl, 5), (0, 5), (0, 10)]
            points = [point(sign * along, out) for along, out in steps]
            data = "M{} Q{} {} L{} Q{} {}".format(*(f"{x:.1f},{y:.1f}" for x, y in points))
            self.path(data, points, tone, weight=1.2)
        self.label(Rect(*point(0, 10), 0, 0), label, side, tone, gap=5)

    def legend(self, x: float, y: float, entries: Sequence[tuple[Tone | int, Label]]) -> None:
        """A row of swatches with their meanings, starting at x and centred on y."""
        for tone, label in entries:
            self.rect(Rect(x, y - 7, 14, 14), tone, radius=3, weight=1)
            x = self.text(x + 20, y, label, anchor="start", size=SMALL_SIZE).x2 + 18
