"""Which chapter a name means, and what must hold of its files before its programs are worth compiling."""

from pathlib import Path

from launcher import cmake
from launcher.project import CHAPTERS, LauncherError

TEXT_FILES = {".md", ".rst", ".cu", ".cuh", ".out", ".txt"}


def find_chapter(name: str) -> str:
    """The name of its folder."""
    return cmake.manifest().chapter(name).id


def _first_bad_line(path: Path) -> int | None:
    data = path.read_bytes()
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return data.count(b"\n", 0, error.start) + 1
    return None


def require_utf8(chapter: str | None) -> None:
    """Of one chapter, or all. Sphinx would complain of every character in turn, and a diff would show rubbish."""
    paths = sorted(path for path in (CHAPTERS / (chapter or "")).rglob("[!.]*") if path.suffix in TEXT_FILES)
    faults = [f"{path}:{line}" for path in paths if path.is_file() and (line := _first_bad_line(path))]
    if faults:
        advice = ": this file is not UTF-8. Save it as UTF-8 in your editor."
        raise LauncherError("\n".join(fault + advice for fault in faults), 1)


def has_programs(chapter: str) -> bool:
    """Whether the chapter has an add_snippet line. Fails first on a file that is misencoded or unused."""
    require_utf8(chapter)
    targets = cmake.target_names()
    if f"unused-{chapter}" in targets:
        cmake.build(f"unused-{chapter}")
    return f"snippets-{chapter}" in targets
