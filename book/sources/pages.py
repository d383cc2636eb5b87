"""The book's pages, in reading order. A page is a folder with a file for each language."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from book.sources.files import BookError
from manifest import Chapter, Manifest, ManifestError, read_manifest

LANGUAGES = ("en", "zh")
SUFFIXES = (".md", ".rst")
FRONT_PAGE = "book/front"
FRONT_MATTER = ("book/preface", "book/setup")
CLOSING_PAGE = "book/closing"
BACK_MATTER = ("book/glossary", "book/reference")

# The number of each part's first chapter. The last part takes every later one.
PART_STARTS = (1, 11, 19)


def other_language(language: str) -> str:
    return "zh" if language == "en" else "en"


@dataclass(frozen=True)
class Page:
    folder: str  # from the root, such as "chapters/05-threads"
    sources: dict[str, Path]  # by language; one of them may be missing
    # Out of the repr, a change to which builds every page again.
    chapter: Chapter | None = field(repr=False)

    @property
    def name(self) -> str:
        return self.folder.rpartition("/")[2]

    @property
    def docname(self) -> str:
        return "index" if self.folder == FRONT_PAGE else f"{self.folder}/index"

    @property
    def number(self) -> int | None:
        """A chapter's number; other pages have none."""
        return self.chapter.number if self.chapter else None

    @property
    def part(self) -> int | None:
        number = self.number
        return None if number is None else max(1, sum(number >= n for n in PART_STARTS))

    def is_called(self, name: str) -> bool:
        return self.chapter.is_called(name) if self.chapter else Path(name).name == self.name

    def language_shown(self, edition: str) -> str:
        return edition if edition in self.sources else other_language(edition)

    def source(self, edition: str) -> Path:
        return self.sources[self.language_shown(edition)]


@dataclass(frozen=True)
class Contents:
    manifest: Manifest
    chapters: list[Chapter]  # those that were asked for, with a page or without
    pages: list[Page]


def _sources_in(folder: Path) -> dict[str, Path]:
    sources = {}
    for language in LANGUAGES:
        found = [path for suffix in SUFFIXES if (path := folder / (language + suffix)).is_file()]
        if len(found) > 1:
            raise BookError(f"{found[1]}:1: {found[0].name} is the same page; keep one of the two")
        if found:
            sources[language] = found[0]
    return sources


def read_contents(root: Path, only: Sequence[str] = (), manifest_file: Path | None = None) -> Contents:
    """With every chapter, or those that `only` names."""
    try:
        manifest = read_manifest(root, manifest_file)
        asked = [manifest.chapter(name) for name in only]
    except ManifestError as error:
        raise BookError(str(error)) from error
    if manifest.misnamed and not only:
        raise BookError(manifest.misnamed.rstrip())
    chapters = [chapter for chapter in manifest.chapters if chapter in asked or not only]

    def page(folder: Path, chapter: Chapter | None = None) -> Page:
        return Page(folder.relative_to(root).as_posix(), _sources_in(folder), chapter)

    pages = [
        *(page(root / folder) for folder in (FRONT_PAGE, *FRONT_MATTER)),
        *(page(chapter.folder, chapter) for chapter in chapters),
        *(page(root / folder) for folder in (CLOSING_PAGE, *BACK_MATTER)),
    ]
    return Contents(manifest, chapters, [page for page in pages if page.sources])
