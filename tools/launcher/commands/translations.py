"""List the translations that are missing or older than their original."""

import os
import sys

from launcher import cmake
from launcher.project import ROOT, hand_over


def main(arguments: list[str]) -> int:
    if not {"-h", "--help"} & set(arguments):
        cmake.manifest()
    os.chdir(ROOT)
    hand_over([sys.executable, "-m", "book.translations", *arguments])
