"""Finding an exercise by its name, and reading what it says about itself."""

import difflib
import re
import sys
from pathlib import Path

from launcher.exercises.words import language, word
from launcher.project import ROOT, LauncherError
from manifest import Exercise


def find_exercise(name: str, exercises: list[Exercise]) -> Exercise:
    """NAME may also be the path of the exercise's folder, or of the reader's copy."""
    wanted = Path(name).name.removesuffix(".cu")
    found = [exercise for exercise in exercises if exercise.name == wanted]
    if len(found) > 1:
        raise LauncherError(f"{found[1].folder}: {found[0].folder} has the same name; rename one of them")
    if not found:
        close = difflib.get_close_matches(wanted, [exercise.name for exercise in exercises], n=1)
        raise LauncherError(word("did-you-mean", name, close[0]) if close else word("unknown", name))
    return found[0]


def file_of(exercise: Exercise, name: str) -> Path:
    path = exercise.folder / name
    if not path.is_file():
        raise LauncherError(f"{path}:1: this file is missing; docs/exercises.md lists what an exercise needs")
    return path


def title_and_task(exercise: Exercise) -> tuple[str, str]:
    """For a terminal: without the markup of cross-references."""
    # The book's own reader, which needs no Sphinx. Only tools/ is on the launcher's path.
    if str(ROOT) not in sys.path:
        sys.path.append(str(ROOT))
    from book.sources.exercises import read_wording
    from book.sources.files import BookError

    file_of(exercise, f"{language()}.md")
    try:
        wording = read_wording(exercise.folder, language())
    except BookError as error:
        raise LauncherError(str(error)) from error
    role = re.compile(r"\{\w+\}`([^`<]*?) ?(?:<[^`]*>)?`")
    return role.sub(r"\1", wording.title), role.sub(r"\1", wording.task.text).strip()
