"""What the guide from cmake/Guide.cmake makes warpsim say. tests/harness/test_package.py covers the package's."""

import json
import shutil
import subprocess

import pytest
from simulator_under_test import OVERRUN, WARPSIM, warpsim

from book.sources.files import ROOT

GUIDE = WARPSIM.resolve().parents[1] / "share/warpsim/guide.json"


def test_chapter_10_has_a_section_for_each_kind_of_finding():
    kinds = warpsim("--kinds").stdout.split()
    assert "race" in kinds
    sections = json.loads(GUIDE.read_text("utf-8"))["sections"]
    missing = set(kinds) - {kind for kind, each in sections.items() if each["title"]["en"] != each["title"]["zh"]}
    assert not missing, "give each a heading in both editions of chapter 10, under the line (KIND)="


@pytest.mark.parametrize("copied", [False, True], ids=["its own snippets", "another copy of snippets"])
def test_a_finding_skips_the_helpers_and_leads_to_chapter_10(tmp_path, copied):
    (tmp_path / "overrun.cu").write_text(OVERRUN)
    if copied:
        shutil.copytree(ROOT / "snippets", tmp_path / "theirs")
    options = ["--report", "report.json", *(["--nvcc", "-Itheirs"] if copied else [])]
    errors = warpsim(*options, "overrun.cu", cwd=tmp_path, HELLO_BOOK_URL="file:///book").stderr
    path = "chapters/10-debugging/index.html#out-of-bounds"
    assert errors.endswith(f'See chapter 10, "Out of bounds".\n        file:///book/en/{path}\n')
    (finding,) = json.loads((tmp_path / "report.json").read_text("utf-8"))["findings"]
    assert finding["link"] == {"en": f"en/{path}", "zh": f"zh/{path}"}
    assert finding["text"]["zh"].endswith("参见第 10 章“越界访问”。\n")
    assert {place["file"] for place in finding["locations"]} == {"overrun.cu"}
    assert 4 in [place["line"] for place in finding["locations"]]


def test_a_reader_without_nvcc_is_sent_to_hello(tmp_path):
    (tmp_path / "overrun.cu").write_text(OVERRUN)
    assert "or use the book's `./hello run`." in warpsim(tmp_path / "overrun.cu", PATH=str(tmp_path)).stderr


def write_guide(root, english, chinese):
    chapter = root / "chapters/10-debugging"
    chapter.mkdir(parents=True)
    for language, text in (("en", english), ("zh", chinese)):
        (chapter / f"{language}.md").write_text(text, encoding="utf-8-sig", newline="\r\n")
    script = root / "write.cmake"
    script.write_text(f'include("{ROOT}/cmake/Guide.cmake")\nhello_write_guide(guide.json snippets html)\n')
    command = ["cmake", f"-DPROJECT_SOURCE_DIR={root}", "-P", script]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)


def test_a_heading_reaches_the_guide_as_it_was_typed(tmp_path):
    title = 'A "race"; [or] \\ @not@ ${one}'
    result = write_guide(tmp_path, f"# Debugging\n\n(race)=\n### {title}\n", "# 调试\n\n(race)=\n\n### 竞争 \n")
    assert result.returncode == 0, result.stderr
    sections = json.loads((tmp_path / "guide.json").read_text("utf-8"))["sections"]
    assert sections["race"]["title"] == {"en": title, "zh": "竞争"}


def test_a_label_that_one_language_lacks_stops_no_build(tmp_path):
    result = write_guide(tmp_path, "# Debugging\n\n(race)=\n### Races\n", "# 调试\n\n### 竞争\n")
    assert result.returncode == 0, result.stderr
    sections = json.loads((tmp_path / "guide.json").read_text("utf-8"))["sections"]
    assert sections["race"]["title"] == {"en": "Races", "zh": "Races"}
