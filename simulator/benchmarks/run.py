"""Times warpsim beside a plain loop, PoCL and Oclgrind, and rewrites the tables in docs/speed.md."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "speed.md"
TEXTBOOK = ("add", "reduce", "matmul")
EXTRA = ("divergent", "atomics")
NO_CHECKS = ["--no-checks"]
REPEATS = 3
ROUNDS = 15
# The works of growth.cu, each with the smaller of its two sizes.
GROWTH = [
    ("vector_adds", 300, "Calls of a `vecAdd` that allocates, copies and frees"),
    ("pageable_copies", 20, "Queued copies of 16 MiB of pageable memory"),
    ("streams_at_once", 3000, "Streams with a launch each"),
    ("streams_in_turn", 3000, "Streams made, used and destroyed in turn"),
    ("wide_graph", 3000, "Independent nodes of a graph, launched twice"),
    ("managed_buffer", 25, "MiB of managed memory, of which 3,000 launches use one word"),
    ("bytewise_kernel", 20, "MiB that a kernel updates a byte at a time"),
]

Command = Sequence[str | Path]


def output_of(command: Command) -> str:
    print(" ", *(Path(word).name for word in command), file=sys.stderr)
    environment = {**os.environ, "POCL_MAX_PTHREAD_COUNT": "1"}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout


def compiled(name: str, folder: Path) -> list[str | Path]:
    """Compiles once, and gives warpsim's arguments for the result."""
    compiler = Path(shutil.which("warpsim") or "").resolve().parents[1] / "libexec" / "warpsim-compile"
    output_of([compiler, "--flag=-O3", f"--out={folder / name}", HERE / f"{name}.cu"])
    return ["--ptx", folder / f"{name}.modules" / f"0-{name}.ptx", folder / name]


def slowdown_row(label: str, command: Command, repeats: int) -> str:
    """A loop that was disturbed would flatter the ratio, so both sides take their best time over all repeats."""
    lines = [line.split() for _ in range(repeats) for line in output_of(command).splitlines()]
    ratios = {
        name: min(float(line[1]) for line in lines if line[0] == name)
        / min(float(line[2]) for line in lines if line[0] == name)
        for name, *_ in lines
    }
    mean = statistics.geometric_mean(ratios[name] for name in TEXTBOOK)
    cells = [f"{ratios[name]:,.0f}" if name in ratios else "" for name in TEXTBOOK + EXTRA]
    return f"| {label} | " + " | ".join([*cells[:3], f"**{mean:,.0f}**", *cells[3:]]) + " |"


def peer_rows(folder: Path) -> list[str]:
    if not shutil.which("oclgrind"):
        sys.exit("The comparison needs Debian's g++, oclgrind, pocl-opencl-icd and ocl-icd-opencl-dev.")
    peers = folder / "peers"
    output_of(["g++", "-O3", HERE / "peers.cpp", "-lOpenCL", "-o", peers])
    oclgrind = ["oclgrind", "--num-threads", "1"]
    checks = ["--data-races", "--uninitialized", "--check-api"]
    return [
        slowdown_row("PoCL (native code, no checks)", [peers], REPEATS),
        slowdown_row("Oclgrind", [*oclgrind, peers], 1),
        slowdown_row("Oclgrind with its checks", [*oclgrind, *checks, peers], 1),
    ]


def median_and_range(ratios: list[float], digits: int) -> str:
    return f"{statistics.median(ratios):.{digits}f} ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def scaling_rows(program: Command) -> list[str]:
    def measure(options: list[str], threads: int, kernel: str, size: int) -> tuple[float, float]:
        command = ["warpsim", *options, "--threads", str(threads), *program, "--", kernel, str(size)]
        ms, megabytes = map(float, output_of(command).split())
        return ms, megabytes

    large = 1 << 24
    columns = []
    for options in (NO_CHECKS, []):
        # A shared machine's speed drifts, so each ratio is of runs that are next to each other in time.
        speedups, growths = [], []
        for _ in range(ROUNDS):
            two_threads, _ = measure(options, 2, "add", large)
            one_thread, peak = measure(options, 1, "add", large)
            tenth, _ = measure(options, 1, "add", large // 10)
            speedups.append(one_thread / two_threads)
            growths.append(one_thread / tenth)
        columns.append(
            [
                median_and_range(speedups, 2),
                median_and_range(growths, 1),
                f"{peak:.0f} MB",
                f"{measure(options, 1, 'empty', 1_000)[1]:.0f} MB",
                f"{measure(options, 1, 'empty', 1_000_000)[1]:.0f} MB",
            ]
        )
    labels = [
        "Speed of two threads over one, adding 2^24 floats",
        "Time for 2^24 floats over the time for a tenth of them",
        f"Peak memory with three arrays of 2^24 floats ({3 * 4 * large / 1e6:.0f} MB)",
        "Peak memory with a grid of 1,000 blocks",
        "Peak memory with a grid of 1,000,000 blocks",
    ]
    return [f"| {' | '.join(row)} |" for row in zip(labels, *columns, strict=True)]


def growth_rows(program: Command) -> list[str]:
    rows = []
    for work, size, label in GROWTH:
        (ms, megabytes), (ms_tenfold, megabytes_tenfold) = (
            map(float, output_of(["warpsim", "--threads", "1", *program, "--", work, str(n)]).split())
            for n in (size, 10 * size)
        )
        cells = [f"{ms:,.0f} ms", f"{ms_tenfold:,.0f} ms", f"{megabytes:,.0f} MB", f"{megabytes_tenfold:,.0f} MB"]
        rows.append(f"| {label} | {size:,} | {' | '.join(cells)} |")
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workloads, scaling = compiled("workloads", folder), compiled("scaling", folder)
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        lines = [
            f"Measured on {len(processor)} cores of an {processor[0]}.",
            "",
            "| one thread, slowdown against the loop | add | reduce | matmul | mean | divergent | atomics |",
            "| --- | ---: | ---: | ---: | ---: | ---: | ---: |",
            slowdown_row("warpsim `--no-checks`", ["warpsim", "--threads", "1", *NO_CHECKS, *workloads], REPEATS),
            slowdown_row("warpsim with every check", ["warpsim", "--threads", "1", *workloads], REPEATS),
            *peer_rows(folder),
            "",
            "| scaling | `--no-checks` | every check |",
            "| --- | ---: | ---: |",
            *scaling_rows(scaling),
            "",
            "| growth, with every check | N | time for N | for 10 N | peak memory for N | for 10 N |",
            "| --- | ---: | ---: | ---: | ---: | ---: |",
            *growth_rows(compiled("growth", folder)),
        ]
    tables = "\n".join(lines)
    print(tables)
    before, _, after = re.split(r"<!-- (?:end of )?measured -->", PAGE.read_text())
    PAGE.write_text(f"{before}<!-- measured -->\n{tables}\n<!-- end of measured -->{after}")


if __name__ == "__main__":
    main()
