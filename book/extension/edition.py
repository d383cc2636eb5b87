"""Tells Sphinx which files make up one language's edition: DIR/en.md becomes DIR/index."""

import functools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.project import Project
from sphinx.util._pathlib import _StrPath

from book.sources.pages import SUFFIXES, Page, read_contents
from book.words import word
from manifest import Chapter, Manifest


@dataclass(frozen=True)
class Edition:
    root: Path
    language: str  # "en" or "zh"
    pages: dict[str, Page]  # by docname, in reading order
    manifest: Manifest

    @functools.cached_property
    def chapters(self) -> dict[str, Chapter]:
        """By their folders' names, with those that a draft leaves out."""
        return {chapter.id: chapter for chapter in self.manifest.chapters}

    def word(self, key: str, *values: object) -> str:
        return word(self.language, key, *values)


@functools.cache
def _load(root: Path, locale: str, only: str, manifest: str) -> Edition:
    contents = read_contents(root, only.split(",") if only else (), Path(manifest) if manifest else None)
    pages = {page.docname: page for page in contents.pages}
    return Edition(root, "zh" if locale.startswith("zh") else "en", pages, contents.manifest)


def edition_of(owner: Sphinx | BuildEnvironment) -> Edition:
    return _load(Path(owner.srcdir), owner.config.language, owner.config.book_only, owner.config.book_manifest)


class EditionProject(Project):
    """Takes its documents from the list of pages, and so never walks build/ or the toolchain."""

    def __init__(self, edition: Edition) -> None:
        super().__init__(edition.root, SUFFIXES)
        self._edition = edition
        self.discover()

    def discover(self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)) -> set[str]:
        root, language, pages = self._edition.root, self._edition.language, self._edition.pages
        self.docnames = set(pages)
        self._docname_to_path = {docname: page.source(language).relative_to(root) for docname, page in pages.items()}
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        """A link to either language's file leads to this edition's page."""
        path = Path(os.path.normpath(self._edition.root / filename))
        for docname, page in self._edition.pages.items():
            if path in page.sources.values():
                return docname
        return super().path2doc(filename)

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        if os.path.isabs(docname):  # MyST's warnings give a file where a docname belongs
            return _StrPath(docname)
        return super().doc2path(docname, absolute)


def _name_project(app: Sphinx, config: Config) -> None:
    config.project = config.html_title = edition_of(app).word("title")
    config.book_checked = config.book_checked or str(app.srcdir / "build" / "checked")


def _use_pages(app: Sphinx) -> None:
    app.project = app.env.project = EditionProject(edition_of(app))


def setup(app: Sphinx) -> None:
    app.add_config_value("book_checked", "", "env")
    app.add_config_value("book_draft", False, "env")
    app.add_config_value("book_manifest", "", "")
    app.add_config_value("book_only", "", "env")
    app.connect("config-inited", _name_project, priority=100)
    app.connect("builder-inited", _use_pages, priority=100)
