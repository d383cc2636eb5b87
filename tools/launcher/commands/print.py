"""Check every program, then write the book as PDF and EPUB in build/print/."""

import subprocess
import sys

from launcher import cmake, toolchain
from launcher.project import ROOT, locked, parser_for, status_of


def _run_printer(*options: str) -> int:
    command = [sys.executable, "-m", "book.print", *options]
    return status_of("the printer", subprocess.run(command, cwd=ROOT, check=False).returncode)


def main(arguments: list[str]) -> int:
    parser_for("print", __doc__).parse_args(arguments)
    toolchain.require("book", "print")
    # Say what is missing now, and not after minutes of compiling.
    if status := _run_printer("--check-tools"):
        return status
    with locked("results"):
        cmake.build("check-snippets")
        return _run_printer()
