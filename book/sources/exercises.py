"""An exercise's folder, the rules that it must keep, and the three parts of its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from book.sources.files import BookError, read_text
from book.sources.pages import LANGUAGES
from book.words import word
from manifest import Exercise, Manifest

_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_FILES = {
    "en.md": "the task, hint and solution in English",
    "zh.md": "the task, hint and solution in Chinese",
    "starter.cu": "the file that the reader starts from",
    "solution.cu": "an answer that passes",
    "check.cu": "the code that calls an answer and judges it",
}


@dataclass(frozen=True)
class Passage:
    line: int  # of the heading above it
    text: str


@dataclass(frozen=True)
class Wording:
    title: str
    task: Passage
    hint: Passage
    solution: Passage


def read_wording(folder: Path, language: str) -> Wording:
    path = folder / f"{language}.md"
    lines = read_text(path).split("\n")
    if not re.fullmatch(r"# +\S.*", lines[0]):
        raise BookError(f"{path}:1: an exercise opens with its title; start this line with '# '")
    wanted = [f"## {word(language, key)}" for key in ("hint", "solution")]
    starts = [index for index, line in enumerate(lines) if re.match(r"#+ ", line)]
    for index, heading in zip(starts[1:], [*wanted, None], strict=False):
        if lines[index].strip() != heading:
            raise BookError(
                f"{path}:{index + 1}: the only headings after the title are {wanted[0]!r}, then {wanted[1]!r}"
            )
    if len(starts) <= len(wanted):
        raise BookError(f"{path}:{len(lines) - 1}: add the heading {wanted[len(starts) - 1]!r}, and its text")
    passages = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        passages.append(Passage(start + 1, "\n".join(lines[start + 1 : end])))
        if not passages[-1].text.strip():
            raise BookError(f"{path}:{start + 1}: there is nothing under this heading; write it")
    return Wording(lines[0][1:].strip(), *passages)


def slips_in(exercise: Exercise, manifest: Manifest) -> Iterator[str]:
    """Each names the file and the remedy. That the answers pass and fail as they should is for CTest to prove."""
    folder = exercise.folder
    if not _NAME.fullmatch(exercise.name):
        yield f"{folder}: readers type an exercise's name; rename it with small letters, digits and hyphens"
    for other in manifest.exercises:
        if other.name == exercise.name and other != exercise:
            yield f"{folder}: {other.folder} has the same name; rename one of them"
    for name, contents in _FILES.items():
        if not (folder / name).is_file():
            yield f"{folder / name}:1: this file is missing; write it, with {contents}"
    if not any(folder.glob("wrong/*.cu")):
        yield f"{folder / 'wrong'}: there is no near miss; add a .cu file with a likely mistake that the check catches"
    if (folder / "check.cu").is_file() and exercise.level is None:
        yield f"{folder / 'check.cu'}:1: add a line '// level: N', from 1 for a line to mend to 3 for the hardest"
    for language in LANGUAGES:
        try:
            if (folder / f"{language}.md").is_file():
                read_wording(folder, language)
        except BookError as error:
            yield str(error)
