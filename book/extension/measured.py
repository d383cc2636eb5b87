"""{measured}: a table or a plot of a chapter's measured/, for each GPU recorded there."""

import re
from dataclasses import replace

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from book.drawing import Figure
from book.drawing.plot import Bar, draw_bars
from book.extension.directive import placeholder
from book.extension.figures import FigureDirective
from book.extension.incremental import depend_on
from book.sources.files import BookError
from book.sources.measurements import (
    Measurement,
    Rate,
    Row,
    format_number,
    labels_file,
    measurement_files,
    read_labels,
    read_measurement,
)


def _percent(share: float | None) -> str:
    if share is None:
        return "–"
    if share >= 2:
        return f"{share:.1f}×"
    return f"{share:.0%}" if share >= 0.1 else f"{100 * share:#.2g}%"


def _paragraph(text: str, *classes: str) -> nodes.paragraph:
    """Sets a size such as 2^28 with a raised exponent."""
    pieces = enumerate(re.split(r"(?<=\d)\^(\d+)", text))
    parts = [nodes.superscript(text=piece) if index % 2 else nodes.Text(piece) for index, piece in pieces]
    return nodes.paragraph("", "", *parts, classes=list(classes))


def _table(head: list[str], body: list[list[str]], text_columns: int) -> nodes.table:
    def row(texts: list[str]) -> nodes.row:
        cells = [
            nodes.entry("", _paragraph(text), classes=["text-right"] * (i >= text_columns))
            for i, text in enumerate(texts)
        ]
        return nodes.row("", *cells)

    group = nodes.tgroup(cols=len(head))
    group += [nodes.colspec(colwidth=2 + max(map(len, column))) for column in zip(head, *body, strict=True)]
    group += [nodes.thead("", row(head)), nodes.tbody("", *map(row, body))]
    return nodes.table("", group, classes=["colwidths-auto"])


class Measured(FigureDirective):
    option_spec = {"alt": directives.unchanged, "rows": directives.unchanged_required}  # noqa: RUF012

    def make(self) -> nodes.Element:
        if self.arguments[0] not in ("table", "plot"):
            raise BookError(f"{{measured}} takes 'table' or 'plot', not {self.arguments[0]!r}")
        self.locate("measured")
        for snippet in self.snippets_in(self.folder).values():
            if "BENCH" in snippet.settings:
                self.snippet(snippet.name)
        result = nodes.container(classes=["measured"])
        for path in measurement_files(self.folder):
            measurement = read_measurement(depend_on(self.env, path))
            for source in measurement.sources.hashes:
                depend_on(self.env, source)
            if rows := self._rows(measurement):
                make = self._plot if self.arguments[0] == "plot" else self._tabulate
                result += [make(measurement, rows), self._provenance(measurement, rows)]
        return result if result.children else placeholder(self.edition.word("not-measured"))

    def _rows(self, measurement: Measurement) -> list[Row]:
        """The rows that :rows: names, in its order and in the edition's language."""
        rows = measurement.rows
        if "rows" in self.options:
            names = [name.strip() for name in self.options["rows"].split(";") if name.strip()]
            known = dict.fromkeys(row.name for row in rows)
            missing = [name for name in names if name not in known]
            # A row newer than the measurement must not block a contributor who has no GPU.
            if missing and not measurement.sources.changed():
                raise BookError(f"no row is named {missing[0]!r}; the rows are: {'; '.join(known)}")
            rows = [row for name in names for row in rows if row.name == name]
        depend_on(self.env, labels_file(self.folder, self.edition.language))
        labels = read_labels(self.folder, self.edition.language)
        return [
            replace(
                row,
                name=labels.get(row.name, row.name),
                size=labels.get(row.size, row.size),
                baseline=labels.get(row.baseline, row.baseline),
            )
            for row in rows
        ]

    def _tabulate(self, measurement: Measurement, rows: list[Row]) -> nodes.Element:
        word, rate = self.edition.word, Rate.shared_by(rows)
        columns = {word("version"): [row.name for row in rows]}
        if len({row.size for row in rows}) > 1:
            columns[word("size")] = [row.size for row in rows]
        text_columns = len(columns)
        columns[word("time")] = [format_number(row.ms) for row in rows]
        if rate:
            columns[rate.unit] = [format_number(rate.of(row, row.ms)) for row in rows]
        if any(row.share for row in rows):
            columns[word("share")] = [_percent(row.share) for row in rows]
        body = [list(cells) for cells in zip(*columns.values(), strict=True)]
        caption = nodes.paragraph("", "", *self.caption("table"), classes=["table-caption"])
        self.set_source_info(caption)
        return nodes.container("", _table(list(columns), body, text_columns), caption)

    def _plot(self, measurement: Measurement, rows: list[Row]) -> nodes.Element:
        word, rate = self.edition.word, Rate.shared_by(rows)
        sizes_differ = len({row.size for row in rows}) > 1

        def bar(name: str, row: Row, ms: float, tone: str) -> Bar:
            value = rate.of(row, ms) if rate else ms
            name += word("separator") + row.size if sizes_differ else ""
            return Bar(name, value, format_number(value), tone)

        best = min(rows, key=lambda row: -rate.of(row, row.ms) if rate else row.ms)
        bars = [bar(row.name, row, row.ms, "device" if row is best else "host") for row in rows]
        baselines = [
            bar(word("baseline", row.baseline), row, row.baseline_ms, "idle")
            for row in {(row.baseline, row.size): row for row in rows if row.share}.values()
        ]
        reference = baselines[0].value if len(baselines) == 1 else None
        if {row.baseline for row in rows} <= {row.name for row in rows}:
            baselines = []  # each already has a bar
        heading = [rate.unit, word("longer-is-faster")] if rate else ["ms", word("shorter-is-faster")]
        figure = Figure(self.edition.language)
        draw_bars(
            figure,
            f"{word('separator').join(heading)} · {measurement.gpu}",
            bars + baselines,
            reference,
        )
        return self.figure(self.drawn_image(figure, "plot"))

    def _provenance(self, measurement: Measurement, rows: list[Row]) -> nodes.Element:
        word = self.edition.word
        facts = [rows[0].size] if len({row.size for row in rows}) == 1 else []
        if baselines := dict.fromkeys(row.baseline for row in rows if row.share):
            facts.append(word("baseline", word("separator").join(baselines)))
        facts.append(word("measured-on", measurement.gpu, measurement.toolkit))
        line = _paragraph(" · ".join(filter(None, facts)), "provenance")
        sources = measurement.sources
        doubt = self.about_files("measured-earlier", sources.changed()) or self.about_files(
            "unhashed", sources.unhashed(self.edition.root)
        )
        if doubt:
            line += nodes.Text(word("sentence-gap") + doubt)
        return line


def _merge_placeholders(app: Sphinx, doctree: nodes.document) -> None:
    """A plot and its table need say only once that there is nothing to show."""
    for box in list(doctree.findall(nodes.container)):
        before = box.previous_sibling()
        if "placeholder" in box["classes"] and before is not None and before.astext() == box.astext():
            box.parent.remove(box)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _merge_placeholders)
    app.add_directive("measured", Measured)
