"""The reader's own folder: their copies of the starters, and which of those have passed."""

import contextlib
import hashlib
from pathlib import Path

from launcher.exercises.catalogue import file_of, title_and_task
from launcher.exercises.words import word
from launcher.project import ROOT
from manifest import Exercise, Manifest

FOLDER = ROOT / "my-exercises"


def copy_of(exercise: Exercise) -> Path:
    return FOLDER / f"{exercise.name}.cu"


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def start(exercise: Exercise) -> bool:
    """Copies the starter unless there is a copy already, and returns whether it did."""
    starter = file_of(exercise, "starter.cu").read_bytes()
    FOLDER.mkdir(exist_ok=True)
    with contextlib.suppress(FileExistsError), copy_of(exercise).open("xb") as copy:
        copy.write(starter)
        return True
    return False


def _pass_record(exercise: Exercise) -> Path:
    return FOLDER / ".passed" / exercise.name


def record_verdict(exercise: Exercise, graded: bytes, passed: bool) -> None:
    record = _pass_record(exercise)
    if passed:
        record.parent.mkdir(exist_ok=True)
        record.write_bytes(hashlib.sha256(graded).hexdigest().encode())
    else:
        record.unlink(missing_ok=True)


def state_of(exercise: Exercise) -> str:
    copy, record = copy_of(exercise), _pass_record(exercise)
    if not copy.is_file():
        return "new"
    if not record.is_file():
        return "started"
    return "done" if record.read_bytes() == hashlib.sha256(copy.read_bytes()).hexdigest().encode() else "edited"


def what_next(exercises: list[Exercise], after: Exercise | None = None) -> str:
    split = exercises.index(after) if after else 0
    waiting = [exercise for exercise in exercises[split:] + exercises[:split] if state_of(exercise) != "done"]
    return word("next", waiting[0].name) if waiting else word("all-done")


def progress(manifest: Manifest) -> str:
    exercises = manifest.exercises
    if not exercises:
        return word("none")
    width = max(len(exercise.name) for exercise in exercises)
    lines, done = [], 0
    for chapter in manifest.chapters:
        lines += [chapter.id] if chapter.exercises else []
        for exercise in chapter.exercises:
            state = state_of(exercise)
            done += state == "done"
            title, _ = title_and_task(exercise)
            mark = {"new": " ", "done": "✓"}.get(state, "…")
            note = word(state) if state in ("started", "edited") else ""
            lines.append(f"  {mark} {exercise.name:{width}}  {'★' * (exercise.level or 3):3}  {title}{note}")
    return "\n".join([*lines, "", word("progress", done, len(exercises)), what_next(exercises)])
