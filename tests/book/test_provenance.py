"""What the pages and the build say of measurements and transcripts whose sources have changed."""

import hashlib
import json

import pytest
from small_book import CHINESE, ENGLISH, SOURCE, SmallBook, block

HEADER = "// checks\n"
SHOWN = "".join(block(f"{{transcript}} recorded/{name}.txt") for name in ("add", "other")) + block("{measured} table")


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def chapter(measured, transcripts):
    measurement = {"gpu": "Test GPU", "toolkit": "13.0", "sources": measured, "rows": [{"name": "add", "ms": 1}]}
    return {
        "en.md": ENGLISH + SHOWN,
        "zh.md": CHINESE + SHOWN,
        "other.cu": "",
        "measured/test.json": json.dumps(measurement),
        "recorded/add.txt": "$ ./add\n",
        "recorded/other.txt": "$ ./other\n",
        "recorded/sources.json": transcripts and json.dumps(transcripts),
    }


def build(book):
    result = book.run("book.build")
    assert result.returncode == 0, result.stderr
    return [line.strip() for line in result.stdout.splitlines() if line.startswith("  ")]


@pytest.fixture
def book(tmp_path):
    book = SmallBook(tmp_path)
    book.write("snippets/check.cuh", HEADER)
    return book


def test_an_edit_to_a_shared_header_marks_what_came_from_it(book):
    hashes = {"add.cu": sha(SOURCE), "../../snippets/check.cuh": sha(HEADER)}
    recorded = {"version": 1, "transcripts": {"add.txt": hashes, "other.txt": {"other.cu": sha("")}}}
    book.chapter("01-hashed", chapter(hashes, recorded))
    book.chapter("02-unhashed", chapter({"add.cu": sha(SOURCE)}, None))
    unhashed = [
        "02-unhashed: measured/test.json: no hash of check.cuh",
        "02-unhashed: recorded/add.txt, recorded/other.txt: no hashes",
    ]
    assert build(book) == unhashed
    assert "version of" not in book.text("en", "01-hashed")
    assert "$ ./add" in book.text("en", "02-unhashed")
    assert "earlier version" not in book.text("en", "02-unhashed")
    assert "CUDA 13.0. That run did not note which version of check.cuh it used." in book.text("en", "02-unhashed")
    assert "那次运行没有记下 check.cuh 的版本。" in book.text("zh", "02-unhashed")

    book.write("snippets/check.cuh", "// edited\n")
    assert build(book) == ["01-hashed: measured/test.json, recorded/add.txt: older than check.cuh", *unhashed]
    english, chinese = (book.text(language, "01-hashed") for language in ("en", "zh"))
    assert english.count("Recorded with") == 1
    assert english.index("Recorded with an earlier version of check.cuh.") < english.index("$ ./other")
    assert "These figures are for an earlier version of check.cuh." in english
    assert "录制时用的是 check.cuh 的较早版本。" in chinese
    assert "这些数据测自 check.cuh 的较早版本。" in chinese


def test_hashes_that_cannot_be_read_fail_the_build(book):
    book.chapter("01-newer", chapter({}, {"version": 2, "transcripts": {}}))
    book.chapter("02-broken", chapter({}, {"version": 1, "transcripts": {"add.txt": 3}}))
    assert not book.build()
    assert (
        "01-newer/recorded/sources.json:1 does not hold transcripts' hashes (ValueError: its version is 2"
        in book.errors
    )
    assert "02-broken/recorded/sources.json:1 does not hold transcripts' hashes" in book.errors
