"""Compile and check one chapter's programs, or every chapter's, without rendering."""

import re

from launcher import chapters, cmake
from launcher.chapters import find_chapter
from launcher.ctest import run_tests
from launcher.project import LauncherError, locked, parser_for


def check_programs(chapter: str) -> int:
    with locked("results"):
        cmake.build(f"snippets-{chapter}")
        return run_tests(["-R", f"^{re.escape(chapter)}\\."])


def main(arguments: list[str]) -> int:
    parser = parser_for("check", __doc__)
    parser.add_argument("chapter", nargs="?", help="its folder, name or number; without it, whatever has changed")
    name = parser.parse_args(arguments).chapter
    if not name:
        chapters.require_utf8(None)
        with locked("results"):
            cmake.build("check-snippets")
        return 0
    chapter = find_chapter(name)
    if not chapters.has_programs(chapter):
        raise LauncherError(f"chapters/{chapter}/CMakeLists.txt has no add_snippet line, so there is nothing to check")
    return check_programs(chapter)
