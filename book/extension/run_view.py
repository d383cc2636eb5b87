"""{run-view}: warpsim's picture of a snippet's run.

The figure is a still drawing of the arrays, which any builder can write. On the web site the
live page lies over it, except in print and where JavaScript is off.
"""

import hashlib
import html
import itertools
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from book.drawing import Figure
from book.drawing.geometry import Rect
from book.extension.directive import NotRunError
from book.extension.edition import edition_of
from book.extension.figures import FigureDirective
from book.sources.files import BookError, read_json

_FILE, _TRACE = "run.html", "warpsim-trace.json"
_TRACE_VERSION = 1  # of simulator/docs/trace.md
_MOST_ARRAYS, _WIDTH, _TALLEST_MAP, _STRIP = 3, 512, 200, 32

# A trace's marks, each with its tone and meaning. The first that a cell has counts.
_MARKS = {
    "some_unwritten": ("wrong", ("never written", "从未写入")),
    "written_again": ("active", ("written more than once", "写过不止一次")),
    "atomic": ("shared", ("changed by atomics", "被原子操作修改")),
    "written": ("device", ("written", "写过一次")),
    "read": ("host", ("read", "读过")),
}
_UNTOUCHED = ("idle", ("not touched", "未访问"))


def _patch(figure: Figure, rect: Rect, tone: str) -> Rect:
    # Solid colour tells a gap apart on a page printed in grey.
    return figure.rect(rect, tone, fill="line" if tone == "wrong" else "fill", weight=0.4)


def _draw_array(figure: Figure, y: float, array: dict[str, Any], bits: dict[str, int]) -> None:
    is_output = array["unwritten"]["count"] < array["elements"]
    shown = [(bits[mark], kind) for mark, kind in _MARKS.items() if is_output or mark != "some_unwritten"]
    marks = [ord(cell) - ord("0") for cell in array["cells"]]
    kinds = [next((kind for bit, kind in shown if cell & bit), _UNTOUCHED) for cell in marks]
    columns = min(len(kinds), -(-array["columns"] // array["tile"][0]))
    if len(set(kinds)) == 1:  # a map would show no more than a strip does
        kinds, columns = kinds[:1] * _STRIP, _STRIP
    rows = -(-len(kinds) // columns)
    size = min(16, _WIDTH / columns, _TALLEST_MAP / rows)

    count = array["elements"]
    if array["name"].startswith("cuda") and array["at"]:
        title = (f"allocated at line {array['at'][1]}", f"第 {array['at'][1]} 行分配的数组")
    else:
        title = (f"`{array['name']}`", f"`{array['name']}`")
    figure.text(0, y, (f"{title[0]}: {count} elements", f"{title[1]}：{count} 个元素"), anchor="start", size=14)
    # Neighbouring rows that are alike share their patches, which keeps the page light.
    top = y + 16
    for row, alike in itertools.groupby(kinds[first : first + columns] for first in range(0, len(kinds), columns)):
        x, height = 0.0, size * len(list(alike))
        for (tone, _), cells in itertools.groupby(row):
            x = _patch(figure, Rect(x, top, size * len(list(cells)), height), tone).x2
        top += height
    x, y = 0, y + 34 + rows * size
    for tone, meaning in dict.fromkeys(kinds):
        _patch(figure, Rect(x, y - 7, 14, 14), tone)
        x = figure.text(x + 20, y, meaning, anchor="start", size=14).x2 + 18


def still_of(launch: dict[str, Any], bits: dict[str, int], language: str) -> Figure:
    """What the launch did to each of its first arrays. `bits` are the trace's cell_marks."""
    figure = Figure(language)
    grid, block = (", ".join(map(str, launch[name])) for name in ("grid", "block"))
    figure.text(0, 0, f"{launch['kernel']}<<<({grid}), ({block})>>>", anchor="start", size=14, bold=True)
    for array in [*launch["arrays"], *launch["samples"][0]["shared"].values()][:_MOST_ARRAYS]:
        _draw_array(figure, figure.bounds.y2 + 20, array, bits)
    return figure


def _read_trace(path: Path) -> dict[str, Any]:
    trace = read_json(path)
    if trace.get("version") != _TRACE_VERSION:
        raise BookError(f"{path} is not a trace of version {_TRACE_VERSION}; run the test with this checkout's warpsim")
    return trace


class RunView(FigureDirective):
    option_spec = {"alt": directives.unchanged, "launch": directives.positive_int}  # noqa: RUF012

    def make(self) -> nodes.Element:
        snippet = self.snippet(self.arguments[0])
        if _FILE not in snippet.settings.get("WARPSIM_OPTIONS", []):
            raise BookError(f"{snippet.name} draws no picture; add WARPSIM_OPTIONS --html {_FILE} to {snippet.place}")
        if self.runner(snippet) == "gpu":
            raise NotRunError(snippet.name)
        path = self.result_file(snippet, _FILE)
        trace = _read_trace(self.result_file(snippet, _TRACE))
        launches = {launch["number"]: launch for launch in trace["launches"]}
        number = self.options.get("launch", 1)
        if number not in launches:
            drawn = ", ".join(map(str, launches)) or "none"
            raise BookError(f"{path} does not draw launch {number} (it draws: {drawn}); choose one with :launch:")

        still = still_of(launches[number], trace["cell_marks"], self.edition.language)
        figure = self.figure(self.drawn_image(still, snippet.name))
        name = f"{snippet.name}-{hashlib.sha256(path.read_bytes()).hexdigest()[:10]}.html"
        figure["run_view"] = {"path": str(path), "name": name, "launch": number, "alt": self.options.get("alt", "")}
        return figure


def _add_live_views(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    edition = edition_of(app)
    for figure in doctree.findall(nodes.figure):
        view = figure.get("run_view")
        if view is None:
            continue
        target = Path(app.outdir, "_static", "runs", view["name"])
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(view["path"], target)
        address = f"{'../' * docname.count('/')}_static/runs/{view['name']}"
        address = html.escape(f"{address}#lang={edition.language}&launch={view['launch']}")
        markup = (
            f'<div class="live"><iframe src="{address}" title="{html.escape(view["alt"])}" loading="lazy"></iframe>'
            f'<a href="{address}">{edition.word("whole-run")}</a></div>'
        )
        figure["classes"].append("run-view")
        figure.insert(0, nodes.raw("", markup, format="html"))


def _start(app: Sphinx) -> None:
    if app.builder.name == "html":
        app.add_css_file("run-view.css", priority=800)
        app.connect("doctree-resolved", _add_live_views)


def setup(app: Sphinx) -> None:
    app.add_directive("run-view", RunView)
    app.connect("builder-inited", _start)
