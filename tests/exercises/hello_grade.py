"""Running hello-grade as it was built."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GRADER = Path(os.environ.get("HELLO_TEST_GRADER", ROOT / "build/bin/hello-grade"))
WARPSIM = Path(os.environ.get("HELLO_TEST_WARPSIM", ROOT / "build/bin/warpsim"))
TWICE = HERE / "twice"
SOLUTION = (TWICE / "solution.cu").read_text()


def command(*arguments):
    return [GRADER, f"--warpsim={WARPSIM}", *arguments]


def environment(**variables):
    return os.environ | {"LC_ALL": "C.UTF-8"} | {name: str(value) for name, value in variables.items()}


def hello_grade(status, *arguments, cwd=None, **variables):
    """Both streams, once the exit status is seen to be right."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    result = subprocess.run(command(*arguments), cwd=cwd, env=environment(**variables), timeout=600, **pipes)
    assert result.returncode == status, result.stdout
    return result.stdout
