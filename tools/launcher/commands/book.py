"""Check every program, then render the book in build/html/."""

import subprocess
import sys

from launcher import chapters, cmake, toolchain
from launcher.chapters import find_chapter
from launcher.commands import check
from launcher.project import BUILD, ROOT, locked, parser_for, say, status_of


def preview(chapter: str) -> int:
    if chapters.has_programs(chapter) and check.check_programs(chapter) != 0:
        return 1
    with locked("results"):
        command = [sys.executable, "-m", "book.build", "--draft", "--only", chapter]
        status = status_of("the renderer", subprocess.run(command, cwd=ROOT, check=False).returncode)
    if status == 0:
        say(f"a draft with only {chapter} is at {BUILD}/html/index.html")
    return status


def main(arguments: list[str]) -> int:
    parser = parser_for("book", __doc__)
    parser.add_argument("chapter", nargs="?", help="for a quick draft: check and render this chapter only")
    name = parser.parse_args(arguments).chapter
    chapter = find_chapter(name) if name else None
    toolchain.require("book")
    if chapter:
        return preview(chapter)
    chapters.require_utf8(None)
    with locked("results"):
        cmake.build("book")
    say(f"the book is at {BUILD}/html/en/index.html and {BUILD}/html/zh/index.html")
    return 0
