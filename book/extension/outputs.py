"""{output}, {diagnostic} and {transcript}: what a program or a tool printed."""

import re

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from book.extension.directive import BookDirective, NotRunError
from book.extension.incremental import depend_on
from book.extension.listings import card, code_block, tag
from book.sources.commands import command_for
from book.sources.files import BookError, read_text
from book.sources.measurements import measurement_files, read_measurement
from book.sources.provenance import TRANSCRIPT_HASHES, transcript_sources
from manifest import Snippet

_RANGE = re.compile(r"(\d+)(?:(-)(\d*))?")
_GAP = "…"


class _Terminal(BookDirective):
    required_arguments = 1
    option_spec = {"lines": directives.unchanged_required}  # noqa: RUF012

    def status(self, snippet: Snippet) -> nodes.Element:
        runner = self.runner(snippet)
        if runner in ("skipped", "unchecked"):
            return tag(self.edition.word(self._why_not_run(snippet, runner)), "status")
        return tag(self.edition.word(f"checked-{runner}"), "status", "checked")

    @staticmethod
    def _why_not_run(snippet: Snippet, runner: str) -> str:
        if runner == "unchecked":
            return "unchecked"
        # Where the toolkit lacks cuBLAS, such a program is not even compiled.
        return "not-run-here" if "cublas" in snippet.settings.get("NEEDS", []) else "compiled-only"

    def terminal(
        self, title: str, status: nodes.Element, text: str, command: str = "", note: str = ""
    ) -> nodes.Element:
        """A card with the lines of `text` that :lines: asks for. `title` and `note` are keys."""
        word = self.edition.word
        notes = [word(note)] if note else []
        lines = text.rstrip("\n").split("\n") if text.strip() else []
        if "lines" in self.options:
            chosen = self._chosen(len(lines))
            if len(chosen) < len(lines):
                notes.insert(0, word("some-lines", len(chosen), len(lines)))
            lines = [
                line if number in chosen else _GAP
                for number, line in enumerate(lines, 1)
                if number in chosen or number == 1 or number - 1 in chosen
            ]
        head: list[nodes.Element] = [nodes.strong(text=word(title), classes=["card-title"])]
        if notes:
            head.append(tag(word("separator").join(notes)))
        shown = "\n".join([f"$ {command}", *lines] if command else lines)
        return card("terminal", [*head, status], code_block(shown, "terminal"))

    def _chosen(self, count: int) -> set[int]:
        chosen: set[int] = set()
        for part in self.options["lines"].split(","):
            match = _RANGE.fullmatch(part.strip())
            if match is None:
                raise BookError(f":lines: takes ranges such as 1-8,12,20- and not {part!r}")
            first = int(match[1])
            last = int(match[3] or count) if match[2] else first
            if not 1 <= first <= last <= count:
                raise BookError(f":lines: asks for {part.strip()}, but there are {count} lines")
            chosen.update(range(first, last + 1))
        return chosen


class Output(_Terminal):
    def make(self) -> nodes.Element:
        snippet = self.snippet(self.arguments[0])
        if "FAILS_TO_COMPILE" in snippet.settings:
            raise BookError(f"{snippet.name} does not compile, so it has no output; use {{diagnostic}}")
        mode, status = snippet.settings["OUTPUT"][0], self.status(snippet)
        path = self.locate(str(snippet.folder.relative_to(self.folder, walk_up=True) / f"{snippet.name}.out"))
        has_run = "checked" in status["classes"]
        if not path.is_file() or (mode == "pattern" and has_run):
            path = self.result_file(snippet, "stdout.txt")
        text = read_text(path)
        if mode == "pattern" and not has_run:
            text = re.sub(r"\{\{.*?\}\}", _GAP, text)
        only_expected = "NEEDS" in snippet.settings and not has_run
        title = "expected-output" if only_expected else "output"
        command = command_for(snippet, self.edition.root)
        node = self.terminal(title, status, text, command, "" if mode == "exact" else mode)
        if only_expected:
            word = self.edition.word
            sentences = [word("expected-not-observed"), *(self._passes(snippet) or [word("no-gpu-run")])]
            node += nodes.paragraph(text=word("sentence-gap").join(sentences), classes=["card-note"])
        return node

    def _passes(self, snippet: Snippet) -> list[str]:
        """A sentence for each GPU that has measured it, since a benchmark checks its results first."""
        word = self.edition.word
        depend_on(self.env, snippet.folder / "measured")
        sentences = []
        for path in measurement_files(snippet.folder):
            measurement = read_measurement(depend_on(self.env, path))
            sources = measurement.sources
            recorded = {depend_on(self.env, source) for source in sources.hashes}
            if not recorded.issuperset(snippet.sources):
                continue
            sentences.append(word("last-passed", measurement.gpu, measurement.toolkit))
            # Any header may be one of its own; another program's .cu file is not.
            if changed := [path for path in sources.changed() if path.suffix != ".cu" or path in snippet.sources]:
                sentences.append(self.about_files("changed-since", changed))
            elif unhashed := sources.unhashed(self.edition.root):
                sentences.append(self.about_files("unhashed", unhashed))
        return sentences


class Diagnostic(_Terminal):
    def make(self) -> nodes.Element:
        snippet = self.snippet(self.arguments[0])
        path = self.result_file(snippet, f"stderr.{self.edition.language}.txt", "stderr.txt")
        text = read_text(path)
        if not text.strip():
            raise BookError(
                f"{snippet.name} drew no error or finding; use {{output}}, or give its "
                "add_snippet FAILS_TO_COMPILE or FINDS"
            )
        title = "warpsim-says" if "FINDS" in snippet.settings else "output"
        if "FAILS_TO_COMPILE" in snippet.settings:
            title = "compiler-says"
        node = self.terminal(title, self.status(snippet), text, command_for(snippet, self.edition.root))
        node["classes"].append("diagnostic")
        return node


class Transcript(_Terminal):
    def make(self) -> nodes.Element:
        name = self.arguments[0]
        if self.config.book_draft and not self.locate(name).is_file():
            raise NotRunError(name)
        status = tag(self.edition.word("recorded"), "status", "checked")
        path = self.file(name)
        node = self.terminal("transcript", status, read_text(path))
        depend_on(self.env, path.with_name(TRANSCRIPT_HASHES))
        if sources := transcript_sources(path.parent).get(path.name):
            for source in sources.hashes:
                depend_on(self.env, source)
            if note := self.about_files("recorded-earlier", sources.changed()):
                node += nodes.paragraph(text=note, classes=["card-note"])
        return node


def setup(app: Sphinx) -> None:
    app.add_directive("output", Output)
    app.add_directive("diagnostic", Diagnostic)
    app.add_directive("transcript", Transcript)
