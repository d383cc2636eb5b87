"""Reads manifest.json, where CMake lists the chapters with their snippets and exercises. See docs/manifest.md."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VERSION = 1


class ManifestError(Exception):
    """The message says what is wrong and what to do."""


@dataclass(frozen=True)
class Snippet:
    name: str
    test: str
    folder: Path
    place: str  # FILE:LINE, for a message
    nvcc_flags: list[str]
    settings: dict[str, list[str]]  # the words that follow each keyword of add_snippet

    @property
    def sources(self) -> list[Path]:
        return [(self.folder / name).resolve() for name in self.settings["SOURCES"]]

    @property
    def is_wrong(self) -> bool:
        return "FINDS" in self.settings or "FAILS_TO_COMPILE" in self.settings


@dataclass(frozen=True)
class Exercise:
    name: str
    folder: Path
    level: int | None  # from 1 to 3, or None where the author has left it out


@dataclass(frozen=True)
class Chapter:
    folder: Path
    number: int
    name: str  # such as "vector-add"
    snippets: list[Snippet]
    exercises: list[Exercise]  # the easiest first

    @property
    def id(self) -> str:
        """Such as "06-vector-add", which is also in the names of its targets and tests."""
        return self.folder.name

    def is_called(self, name: str) -> bool:
        """By its folder's name or path, its name or its number."""
        wanted = Path(name).name
        return wanted in (self.id, self.name) or (wanted.isdecimal() and int(wanted) == self.number)


@dataclass(frozen=True)
class Manifest:
    chapters: list[Chapter]  # in the book's order
    chapter_pattern: str  # a regular expression for a chapter's folder, which captures its number and its name
    misnamed: str  # a line for each folder that would be a chapter but for its name

    @property
    def snippets(self) -> list[Snippet]:
        return [snippet for chapter in self.chapters for snippet in chapter.snippets]

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for chapter in self.chapters for exercise in chapter.exercises]

    def chapter(self, name: str) -> Chapter:
        """The one that "06-vector-add", "vector-add", "6" or "chapters/06-vector-add/" means."""
        for chapter in self.chapters:
            if chapter.is_called(name):
                return chapter
        known = ", ".join(chapter.id for chapter in self.chapters)
        raise ManifestError(f"there is no chapter '{name}'. The chapters are: {known}\n{self.misnamed}".rstrip())


def _snippet(root: Path, entry: dict[str, Any]) -> Snippet:
    place = f"{root / entry['file']}:{entry['line']}"
    return Snippet(entry["name"], entry["test"], root / entry["folder"], place, entry["nvcc_flags"], entry["settings"])


def _chapter(root: Path, entry: dict[str, Any]) -> Chapter:
    snippets = [_snippet(root, each) for each in entry["snippets"]]
    exercises = [Exercise(each["name"], root / each["folder"], each["level"]) for each in entry["exercises"]]
    return Chapter(root / entry["folder"], entry["number"], entry["name"], snippets, exercises)


def read_manifest(root: Path, path: Path | None = None) -> Manifest:
    """Of the project in `root`, whose build folder is build/ unless `path` names another's file."""
    path = path or root / "build" / "manifest.json"
    remedy = "run this through ./hello, or have cmake -B build write it"
    try:
        content = json.loads(path.read_text(encoding="utf-8", errors="surrogateescape"))
        if content["version"] != VERSION:
            raise ManifestError(f"{path} is of version {content['version']}, not {VERSION}; {remedy}")
        chapters = [_chapter(root, entry) for entry in content["chapters"]]
        return Manifest(chapters, content["chapter_pattern"], content["misnamed"])
    except OSError as error:
        raise ManifestError(f"cannot read {path}: {error.strerror}; {remedy}") from error
    except (KeyError, TypeError, ValueError) as error:
        raise ManifestError(f"{path} is damaged ({type(error).__name__}: {error}); delete it, and {remedy}") from error
