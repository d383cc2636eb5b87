"""Runs one conformance program, on warpsim or else on the GPU, and compares what it prints with its .out file."""

import argparse
import difflib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

REFUSED = 2
SKIPPED = 77


def run(command):
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    return subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=False)


def simulate(options):
    """Gives the run, or ends this script if its findings are not those that are due."""
    modules = [f"--ptx={ptx}" for ptx in sorted(Path(f"{options.program}.modules").glob("*.ptx"))]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        done = run([options.warpsim, f"--report={report}", *modules, options.program, "--", *options.arguments])
        kinds = {finding["kind"] for finding in json.loads(report.read_bytes())["findings"]}
    if options.finds not in kinds if options.finds else kinds:
        sys.exit(f"the findings are {sorted(kinds)}, and {options.finds or 'none'} is due")
    if done.returncode == REFUSED:
        sys.exit("it uses something that the simulator does not support")
    return done


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpsim")
    parser.add_argument("--finds", default="")
    parser.add_argument("expected", type=Path)
    parser.add_argument("program")
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()

    # A faulty program need not have an output that holds.
    has_output = options.expected.exists() or not options.finds
    if not options.warpsim and not has_output:
        return SKIPPED
    done = simulate(options) if options.warpsim else run([options.program, *options.arguments])
    if done.returncode != 0 and not options.finds:
        sys.exit(f"it exited with status {done.returncode}")
    if not options.warpsim and os.environ.get("WARPSIM_RECORD"):
        options.expected.write_bytes(done.stdout)
    if not has_output or done.stdout == options.expected.read_bytes():
        return 0
    lines = [text.decode(errors="replace").splitlines(True) for text in (options.expected.read_bytes(), done.stdout)]
    sys.stdout.writelines(difflib.unified_diff(*lines, str(options.expected), "printed"))
    return 1


if __name__ == "__main__":
    sys.exit(main())
