"""Runs the warpsim under test."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WARPSIM = Path(os.environ["WARPSIM_TEST_COMMAND"])
COURSE, MOODS = HERE / "course", HERE / "programs/moods.cu"

# Whatever guide lies beside the command, these tests use their own.
os.environ["WARPSIM_GUIDE"] = str(COURSE / "guide.json")


def warpsim(*arguments, program=WARPSIM, cwd=None, stdin="", **environment):
    return subprocess.run(
        [program, *arguments],
        cwd=cwd,
        env=os.environ | {"LC_ALL": "C"} | environment,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
        timeout=600,
    )


def line_of(source, mark):
    """The number of the line that ends in the comment `mark`."""
    return next(n for n, line in enumerate(source.read_text().splitlines(), 1) if line.endswith(f"// {mark}"))
