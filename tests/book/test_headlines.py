"""The READMEs' table of headline speeds."""

import json
import os
from pathlib import Path

import pytest
from small_book import SmallBook

from book.headlines import READMES, table, updated_readme
from book.sources.files import ROOT, BookError, read_text

MANIFEST = Path(os.environ.get("HELLO_TEST_BUILD", ROOT / "build"), "manifest.json")


@pytest.mark.parametrize("language", READMES)
def test_the_readme_agrees_with_the_measurements(language):
    assert read_text(ROOT / READMES[language]) == updated_readme(ROOT, language, MANIFEST), (
        "run ./hello exec python -m book.headlines"
    )


def write_chapter(book, name, gpu, rows):
    chapter = book.root / "chapters" / name
    (chapter / "measured").mkdir(parents=True, exist_ok=True)
    (chapter / "en.md").write_text("# Sums\n")
    (chapter / "zh.md").write_text("# 求和\n")
    (chapter / "measured/labels.zh.json").write_text(json.dumps({"many": "很多"}))
    rows = [{"name": "rung", "size": "many", "baseline": "CUB", **row} for row in rows]
    (chapter / f"measured/{gpu}.json").write_text(
        json.dumps({"gpu": gpu, "toolkit": "13.0", "sources": {}, "rows": rows})
    )
    book.configure()


def test_the_headline_is_the_last_row_on_the_reference_gpu(tmp_path):
    book = SmallBook(tmp_path)
    write_chapter(book, "16-reduction", "h100", [{"ms": 1, "baseline_ms": 3}, {"ms": 4, "baseline_ms": 3}])
    write_chapter(book, "16-reduction", "rtx4090", [{"ms": 1, "baseline_ms": 1}])
    assert table(book.root, "en").splitlines()[2:] == ["| 16. Sums | many | CUB | 0.750 |"]
    assert table(book.root, "zh").splitlines()[2:] == ["| 16. 求和 | 很多 | CUB | 0.750 |"]


def test_a_headline_with_no_baseline_is_refused(tmp_path):
    book = SmallBook(tmp_path)
    write_chapter(book, "16-reduction", "h100", [{"ms": 1}])
    with pytest.raises(BookError, match="no baseline"):
        table(book.root, "en")
