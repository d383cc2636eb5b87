"""{run-view}: warpsim's picture of a snippet's run.

The figure is a still drawing of the arrays, which any builder can write. On the web site the
live page lies over it, except in print and where JavaScript is off.
"""

import hashlib
import html
import itertools
import json
import re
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
from book.sources.files import BookError

_FILE = "run.html"
_DATA = re.compile(r'<script id="run" type="application/json">(.*?)</script>', re.DOTALL)
_MOST_ARRAYS, _WIDTH, _TALLEST_MAP, _STRIP = 3, 512, 200, 32

# The marks of simulator/checks/trace_footprint.h, each with its tone and meaning. The first that a cell has counts.
_SOME_UNWRITTEN = 16
_MARKS = {
    _SOME_UNWRITTEN: ("wrong", ("never written", "从未写入")),
    4: ("active", ("written more than once", "写过不止一次")),
    8: ("shared", ("changed by atomics", "被原子操作修改")),
    2: ("device", ("written", "写过一次")),
    1: ("host", ("read", "读过")),
}
_UNTOUCHED = ("idle", ("not touched", "未访问"))


def _patch(figure: Figure, rect: Rect, tone: str) -> Rect:
    # Solid colour tells a gap apart on a page printed in grey.
    return figure.rect(rect, tone, fill="line" if tone == "wrong" else "fill", weight=0.4)


def _draw_array(figure: Figure, y: float, array: dict[str, Any]) -> None:
    is_output = array["unwritten"]["count"] < array["elements"]
    marks = [(ord(cell) - ord("0")) & ~(0 if is_output else _SOME_UNWRITTEN) for cell in array["cells"]]
    kinds = [next((kind for mark, kind in _MARKS.items() if cell & mark), _UNTOUCHED) for cell in marks]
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


def still_of(launch: dict[str, Any], language: str) -> Figure:
    """What the launch did to each of its first arrays."""
    figure = Figure(language)
    grid, block = (", ".join(map(str, launch[name])) for name in ("grid", "block"))
    figure.text(0, 0, f"{launch['kernel']}<<<({grid}), ({block})>>>", anchor="start", size=14, bold=True)
    for array in [*launch["arrays"], *launch["samples"][0]["shared"].values()][:_MOST_ARRAYS]:
        _draw_array(figure, figure.bounds.y2 + 20, array)
    return figure


class RunView(FigureDirective):
    option_spec = {"alt": directives.unchanged, "launch": directives.positive_int}  # noqa: RUF012

    def make(self) -> nodes.Element:
        snippet = self.snippet(self.arguments[0])
        if _FILE not in snippet.settings.get("WARPSIM_OPTIONS", []):
            raise BookError(f"{snippet.name} draws no picture; add WARPSIM_OPTIONS --html {_FILE} to {snippet.place}")
        if self.runner(snippet) == "gpu":
            raise NotRunError(snippet.name)
        path = self.result_file(snippet, _FILE)
        data = _DATA.search(path.read_text("utf-8"))
        launches = {launch["number"]: launch for launch in json.loads(data[1])["launches"]} if data else {}
        number = self.options.get("launch", 1)
        if number not in launches:
            drawn = ", ".join(map(str, launches)) or "none"
            raise BookError(f"{path} does not draw launch {number} (it draws: {drawn}); choose one with :launch:")

        figure = self.figure(self.drawn_image(still_of(launches[number], self.edition.language), snippet.name))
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
