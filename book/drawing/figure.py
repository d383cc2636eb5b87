"""A figure: the shapes, and the diagrams that are made of them."""

from collections.abc import Sequence

from book.drawing.canvas import SMALL_SIZE
from book.drawing.geometry import Rect
from book.drawing.palette import Tone
from book.drawing.shapes import Shapes
from book.drawing.text import Label
from book.drawing.timeline import Timeline


class Figure(Shapes):
    """What a script's `draw(f)` receives, once for each language. Later shapes lie on top."""

    def timeline(
        self,
        x: float,
        y: float,
        w: float,
        lanes: Sequence[tuple[Label, Tone]],
        end: float = 100,
        *,
        h: float = 40,
        gap: float = 26,
        axis: bool = True,
    ) -> Timeline:
        """Lanes that start at x, each a (name, tone). The names stand to the left of x."""
        tracks = [Rect(x, y + index * (h + gap), w, h) for index in range(len(lanes))]
        for track, (name, tone) in zip(tracks, lanes, strict=True):
            self.line(track.left, track.right, tone="idle", weight=1)
            self.label(track, name, "left", tone, gap=10, size=15, bold=True)
        if axis:
            level = tracks[-1].y2 + 18
            self.arrow((x, level), (x + w, level), tone="idle")
            self.text(
                x + w,
                level + 16,
                ("time", "时间"),
                "idle",
                anchor="end",
                size=SMALL_SIZE,
            )
        return Timeline(self, tracks, [tone for _, tone in lanes], end)
