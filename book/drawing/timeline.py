"""Lanes along a time axis: who does what, and when."""

from collections.abc import Sequence

from book.drawing.canvas import SMALL_SIZE
from book.drawing.geometry import Point, Rect
from book.drawing.palette import Tone
from book.drawing.shapes import Shapes
from book.drawing.text import Label


class Timeline:
    """Made by `Figure.timeline`. Lanes are numbered from 0; time runs from 0 to `end`."""

    def __init__(
        self,
        figure: Shapes,
        tracks: Sequence[Rect],
        tones: Sequence[Tone],
        end: float,
    ) -> None:
        self._figure = figure
        self._tones = tones
        self._end = end
        self.tracks = list(tracks)
        self.rect = Rect.around(tracks)

    def at(self, lane: int, time: float, down: float = 0.5) -> Point:
        """A moment in a lane; `down` is 0 at the lane's top edge and 1 at its bottom."""
        return self.tracks[lane].at(time / self._end, down)

    def span(
        self,
        lane: int,
        start: float,
        stop: float,
        label: Label = "",
        tone: Tone | int | None = None,
        *,
        dashed: bool = False,
    ) -> Rect:
        """Work in a lane, in the lane's tone unless another is given."""
        x, y = self.at(lane, start, 0)
        width, height = self.at(lane, stop)[0] - x, self.tracks[lane].h
        tone = self._tones[lane] if tone is None else tone
        return self._figure.box(x, y, width, height, label, tone, size=SMALL_SIZE, dashed=dashed)

    def wait(self, lane: int, start: float, stop: float, label: Label = ("waits", "等待")) -> Rect:
        return self.span(lane, start, stop, label, "idle", dashed=True)

    def mark(self, time: float, label: Label = "", tone: Tone | int = "plain") -> None:
        """A dashed line across all lanes, labelled above."""
        x = self.at(0, time)[0]
        self._figure.line((x, self.rect.y - 8), (x, self.rect.y2 + 6), tone=tone, dashed=True)
        self._figure.label(Rect(x, self.rect.y - 8, 0, 0), label, "above", tone)
