"""The file of --trace, read as docs/trace.md says."""

import json
import re

import pytest
from command_line import HERE, ROOT, warpsim


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")
    result = warpsim("--trace", "trace.json", HERE / "programs/drawn.cu", cwd=folder)
    assert result.returncode == 0, result.stderr
    assert [path.name for path in folder.iterdir()] == ["trace.json"]
    return json.loads((folder / "trace.json").read_text())


def marks(trace, array, cell):
    return {name for name, bit in trace["cell_marks"].items() if (ord(array["cells"][cell]) - ord("0")) & bit}


def test_it_names_its_own_marks(trace):
    transpose, count_odd, number = trace["launches"][:3]
    assert trace["version"] == 1
    assert [marks(trace, array, 0) for array in transpose["arrays"]] == [{"read", "some_unwritten"}, {"written"}]
    assert [marks(trace, array, 0) for array in count_odd["arrays"]] == [{"atomic"}, {"written", "written_again"}]
    assert marks(trace, number["arrays"][0], -1) == {"some_unwritten"}
    assert transpose["block_states"] == chr(ord("0") + trace["block_marks"]["active"])


def field_names(node):
    if isinstance(node, list):
        return {name for item in node for name in field_names(item)}
    if not isinstance(node, dict):
        return set()
    return {name for name in node if not re.fullmatch(r"s\d+", name)} | field_names(list(node.values()))


def test_every_field_is_documented(trace, moods, tmp_path):
    warpsim("--trace", tmp_path / "trace.json", *moods, "overrun")
    with_finding = json.loads((tmp_path / "trace.json").read_text())
    assert with_finding["findings"][0]["section"]["part"] == {"en": "lesson 4", "zh": "第 4 课"}
    documented = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", (ROOT / "docs/trace.md").read_text()))))
    assert field_names([trace, with_finding]) - documented == set()


def test_the_page_alone_writes_no_other_file(moods, tmp_path):
    assert warpsim("--html", "run.html", *moods, cwd=tmp_path).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["run.html"]
