"""The build's list of the measurements and transcripts that are due another run on a GPU."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from book.sources.files import BookError
from book.sources.measurements import measurement_files, read_measurement
from book.sources.provenance import transcript_sources


def _names(paths: list[Path]) -> str:
    return ", ".join(path.name for path in paths)


def _doubts(root: Path, chapter: Path) -> Iterator[tuple[Path, str]]:
    # A file that cannot be read is reported by the page that shows it.
    for path in measurement_files(chapter):
        with suppress(BookError):
            sources = read_measurement(path).sources
            if changed := sources.changed():
                yield path, f"older than {_names(changed)}"
            elif unhashed := sources.unhashed(root):
                yield path, f"no hash of {_names(unhashed)}"
    with suppress(BookError):
        recorded = transcript_sources(chapter / "recorded")
        for path in sorted(chapter.glob("recorded/*.txt")):
            if path.name not in recorded:
                yield path, "no hashes"
            elif changed := recorded[path.name].changed():
                yield path, f"older than {_names(changed)}"


def out_of_date(root: Path, chapters: list[Path]) -> list[str]:
    """A heading, and a line for each chapter's files that share a reason; nothing if all is current."""
    files: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for chapter in chapters:
        for path, reason in _doubts(root, chapter):
            files[chapter.name, reason].append(path.relative_to(chapter).as_posix())
    lines = [f"  {chapter}: {', '.join(names)}: {reason}" for (chapter, reason), names in files.items()]
    return (
        ["Due another run on a GPU, with ./hello bench or the chapter's recorded/record.sh:", *lines] if lines else []
    )
