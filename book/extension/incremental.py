"""Decides which pages to build again.

Inputs are compared by content, since a test rewrites its results each time it runs. A page that
drew a warning is built again until it is mended, or a second build would pass.
"""

import hashlib
import logging
from dataclasses import dataclass, field
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import WarningStreamHandler

from book.editions import Outline
from book.extension.edition import edition_of
from book.sources.files import ROOT, digest
from manifest import Chapter


@dataclass
class Record:
    """What reading one page left behind. Sphinx saves it with its environment."""

    inputs: dict[Path, str] = field(default_factory=dict)
    chapters: dict[str, str] = field(default_factory=dict)  # as the manifest had them
    outline: Outline = field(default_factory=lambda: Outline([], []))
    passages: list[tuple[str, str, str, str]] = field(default_factory=list)  # for search
    definitions: dict[str, str] = field(default_factory=dict)  # the glossary's, by anchor


def records(env: BuildEnvironment) -> dict[str, Record]:
    found: dict[str, Record] = vars(env).setdefault("book_records", {})
    return found


def current_record(env: BuildEnvironment) -> Record:
    return records(env).setdefault(env.docname, Record())


def depend_on(env: BuildEnvironment, path: Path) -> Path:
    """Has the page read again when `path` changes, appears or goes."""
    current_record(env).inputs[path] = digest(path)
    return path


def depend_on_chapter(env: BuildEnvironment, chapter: Chapter) -> Chapter:
    """Has the page read again when the chapter's snippets or exercises change in the manifest."""
    current_record(env).chapters[chapter.id] = repr(chapter)
    return chapter


class _Unfinished(logging.Filter):
    """Keeps a file of the pages that have not been written without a warning."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__()
        self._file = app.doctreedir / "unfinished.txt"
        self._pages = edition_of(app).pages
        self._warned: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        place = str(getattr(record, "location", ""))
        named = [name for name, page in self._pages.items() if f"{page.folder}/" in place]
        self._warned.update(named or self._pages)
        return True

    def load(self) -> list[str]:
        return self._file.read_text("utf-8").splitlines() if self._file.is_file() else []

    def _save(self, docnames: list[str]) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text("\n".join(docnames), "utf-8")

    def start(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        self._save(docnames)  # in case the build is interrupted

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error is None:
            self._save(sorted(self._warned))


def _fingerprint_tools(app: Sphinx, config: Config) -> None:
    """A change to the book's own code or to its list of pages or chapters builds everything again."""
    tools = [*ROOT.glob("book/*.py"), *ROOT.glob("book/theme/*.html"), ROOT / "tools/manifest.py"]
    for package in ("drawing", "extension", "sources"):
        tools += ROOT.glob(f"book/{package}/**/*.py")
    state = [digest(path) for path in sorted(tools)], edition_of(app).pages, list(edition_of(app).chapters)
    config.book_fingerprint = hashlib.sha256(repr(state).encode()).hexdigest()


def _track(app: Sphinx) -> None:
    unfinished = _Unfinished(app)
    for handler in logging.getLogger("sphinx").handlers:
        if isinstance(handler, WarningStreamHandler):
            handler.addFilter(unfinished)

    def outdated(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
        return unfinished.load() + [
            docname
            for docname, record in records(env).items()
            if any(digest(path) != known for path, known in record.inputs.items())
            or any(repr(edition_of(app).chapters.get(name)) != known for name, known in record.chapters.items())
        ]

    app.connect("env-get-outdated", outdated)
    app.connect("env-before-read-docs", unfinished.start)
    app.connect("build-finished", unfinished.finish, priority=900)


def _purge(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    records(env).pop(docname, None)


def _rewrite_if_targets_moved(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Every page shows the titles, and links to the glossary and the reference."""
    targets = (
        sorted((docname, title.astext()) for docname, title in env.titles.items()),
        sorted(entry[:5] for domain in env.domains.sorted() for entry in domain.get_objects()),
        sorted(item for record in records(env).values() for item in record.definitions.items()),
    )
    before = vars(env).get("book_targets")
    vars(env)["book_targets"] = targets
    return [] if targets == before else sorted(env.found_docs)


def setup(app: Sphinx) -> None:
    app.add_config_value("book_fingerprint", "", "env")
    app.connect("config-inited", _fingerprint_tools)
    app.connect("builder-inited", _track)
    app.connect("env-purge-doc", _purge)
    app.connect("env-updated", _rewrite_if_targets_moved)
