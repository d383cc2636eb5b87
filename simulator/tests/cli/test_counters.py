"""--counters against Nsight Compute's recorded figures, and against counts made by hand."""

import csv
import json

import pytest
from command_line import HERE, line_of, warpsim

SOURCE = HERE / "programs/drawn.cu"
COMPARED = [
    "global_load_requests",
    "global_load_sectors",
    "global_store_requests",
    "global_store_sectors",
    "shared_load_conflicts",
    "shared_store_conflicts",
]


def count(folder, *arguments):
    result = warpsim("--counters", "--report", folder / "report.json", *arguments)
    assert result.returncode == 0, result.stderr
    return result, json.loads((folder / "report.json").read_text())["launches"]


def test_memory_counters_equal_nsight_computes(tmp_path):
    # Lanes that store to one address race, on purpose.
    result, launches = count(tmp_path, "--no-checks", HERE / "nsight/patterns.cu")
    simulated = {
        name: [launch["counters"][counter] for counter in COMPARED]
        for name, launch in zip(result.stdout.splitlines(), launches, strict=True)
    }
    rows = [row for path in HERE.glob("nsight/*.csv") for row in csv.DictReader(path.read_text().splitlines())]
    assert {row["pattern"] for row in rows} == set(simulated)
    assert [row["pattern"] for row in rows if simulated[row["pattern"]] != [int(row[name]) for name in COMPARED]] == []


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    return count(tmp_path_factory.mktemp("drawn"), "--threads", "3", SOURCE)


def test_each_line_has_its_own_counts(drawn):
    lines = {entry["line"]: entry["counters"] for entry in drawn[1][0]["lines"]}
    row, column = lines[line_of(SOURCE, "the row")], lines[line_of(SOURCE, "the column")]
    assert (row["global_load_requests"], row["global_load_sectors"], row["shared_store_conflicts"]) == (32, 128, 0)
    assert (column["shared_load_requests"], column["shared_load_conflicts"]) == (32, 32 * 31)


def test_what_exercises_are_graded_by(drawn):
    transpose, count_odd, number = (launch["counters"] for launch in drawn[1][:3])
    assert (transpose["barriers"], transpose["loading_threads"], transpose["divergent_branches"]) == (1, 1024, 0)
    assert (count_odd["global_atomics"], count_odd["storing_threads"]) == (16 * 1 + 16 * 3, 33)
    assert count_odd["divergent_branches"] >= 2
    assert (number["storing_threads"], number["global_store_sectors"]) == (1 << 18, 1 << 15)


def test_the_table_shows_lines_and_folds_equal_launches(drawn):
    errors = drawn[0].stderr
    column = next(line for line in errors.splitlines() if "tile[x][y]" in line)
    assert column.split("|")[0].split() == [str(line_of(SOURCE, "the column")), "32", "128", "32", "992"]
    assert "counters: number, grid (1024,1,1), block (256,1,1), each of 5 launches\n" in errors
    assert column.index("|") < 80
    assert drawn[0].stdout == ""
