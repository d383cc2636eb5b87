"""What a reader sees: one grading of their file, or one for each save."""

import time
from collections.abc import Callable
from pathlib import Path

from launcher.exercises import workspace
from launcher.exercises.catalogue import title_and_task
from launcher.exercises.judge import Judge
from launcher.exercises.words import word
from launcher.project import LauncherError
from manifest import Exercise

POLL_SECONDS = 0.2


def introduce(exercise: Exercise) -> None:
    copied = word("copied", workspace.shown(workspace.copy_of(exercise)))
    print(*title_and_task(exercise), copied, sep="\n\n", end="\n\n", flush=True)


def require_file(answer: Path) -> None:
    if not answer.is_file():
        raise LauncherError(word("no-file", answer))


def grade_once(judge: Judge, exercise: Exercise, answer: Path, exercises: list[Exercise]) -> bool:
    require_file(answer)
    text = answer.read_bytes()
    passed = judge.grade(exercise, answer)
    if answer.resolve() == workspace.copy_of(exercise).resolve():
        workspace.record_verdict(exercise, text, passed)
        if passed:
            print(workspace.what_next(exercises, exercise), flush=True)
    return passed


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:  # some editors save by deleting and renaming
        return None


def watch(answer: Path, grade: Callable[[], bool]) -> bool:
    """Grades until interrupted, and returns the last verdict. Polls, because WSL's Windows drives send no events."""
    graded = _contents(answer)
    passed = False
    try:
        while True:
            passed = grade()
            print(f"\n{word('watching', workspace.shown(answer))}", flush=True)
            previous, current = graded, _contents(answer)
            # The same text twice running means that the save is over.
            while not current or current == graded or current != previous:
                time.sleep(POLL_SECONDS)
                previous, current = current, _contents(answer)
            graded = current
            print("─" * 60, flush=True)
    except KeyboardInterrupt:
        return passed
