"""A second build does what has changed, and nothing else, and forgets no error."""

import re
import signal
import subprocess
import sys
import urllib.request

import pytest
from small_book import CHINESE, ENGLISH, SOURCE, SmallBook, block, text_of

from book.sources.files import ROOT


@pytest.fixture
def book(tmp_path):
    book = SmallBook(tmp_path)
    book.chapter("01-first")
    return book


@pytest.mark.parametrize("variable", ["LANG", "LC_TIME", "LC_ALL"])
def test_a_locale_that_is_not_installed_does_no_harm(book, monkeypatch, variable):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv(variable, "zh_XX.UTF-8")
    assert book.build(), book.errors
    assert "几句话" in book.text("zh", "01-first")


def test_only_pages_whose_inputs_changed_are_written(book):
    book.chapter("02-second")
    assert book.build(), book.errors
    written = book.path("en", "02-second").stat().st_mtime_ns
    book.write("chapters/01-first/add.cu", SOURCE.replace("*sum =", "sum[0] ="))
    book.result("01-first", "add", runner="gpu")
    book.result("02-second", "add")  # as when a test runs again
    assert book.build(), book.errors
    assert "sum[0] = 1 + 2" in book.text("zh", "01-first")
    assert "Checked on a GPU" in book.text("en", "01-first")
    assert book.path("en", "02-second").stat().st_mtime_ns == written


def test_a_page_follows_the_snippets_that_it_shows_and_no_others(book):
    borrowing = {"en.md": ENGLISH + block("{output} 01-first.add"), "zh.md": None}
    book.chapter("02-borrows", borrowing)
    book.chapter("03-apart")
    book.write("chapters/01-first/CMakeLists.txt", "include(words.cmake)\nadd_snippet(add ARGS ${words})\n")
    book.write("chapters/01-first/words.cmake", "set(words old)\n")
    assert book.build(), book.errors
    written = book.path("en", "03-apart").stat().st_mtime_ns
    book.write("chapters/01-first/words.cmake", "set(words new)\n")
    assert book.build(), book.errors
    for chapter in ("01-first", "02-borrows"):
        assert "01-first/add.cu -- new" in book.text("en", chapter)
    assert book.path("en", "03-apart").stat().st_mtime_ns == written


def test_a_draft_of_one_chapter_still_knows_the_others(book):
    english = ENGLISH + block("{output} 01-first.add") + "\nSee {chapter}`01-first`.\n"
    book.chapter("02-second", {"en.md": english, "zh.md": None})
    assert book.build("--draft", "--only", "02"), book.errors
    assert "See chapter 1." in book.text("en", "02-second")
    assert not book.path("en", "01-first").exists()
    assert not book.build("--only", "third")
    assert "there is no chapter 'third'. The chapters are: 01-first, 02-second" in book.errors


def test_an_error_fails_every_build_until_it_is_mended(book):
    def glossary(term):
        book.write("book/glossary/en.md", "# Glossary\n\n" + block("{glossary}", term, "  Words."))

    glossary("kernel")
    book.write("chapters/01-first/en.md", ENGLISH + "\nA {term}`kernel`.\n")
    assert book.build(), book.errors
    glossary("grid")
    for _ in range(2):
        assert not book.build()
        assert "chapters/01-first/en.md" in book.errors
    glossary("kernel")
    assert book.build(), book.errors


def test_a_draft_needs_no_results_and_a_full_build_does(book):
    (book.root / "build/checked/01-first/add/result.json").unlink()
    assert book.build("--draft"), book.errors
    assert "Draft: not checked" in book.text("en", "01-first")
    assert not book.build()


def test_a_translation_is_stale_from_an_edit_until_it_is_marked(book):
    def translations(*arguments):
        return book.run("book.translations", *arguments).stdout

    book.chapter("02-english", {"zh.md": None})
    assert "missing   chapters/02-english/zh.md" in translations()
    translations("--mark", "all")
    book.write("chapters/01-first/en.md", "\ufeff" + ENGLISH.replace("\n", "\r\n"))
    book.write("chapters/01-first/zh.md", CHINESE + "\n译文的小改动。\n")
    assert "01-first" not in translations()

    book.write("chapters/01-first/en.md", ENGLISH + "\nA new thought.\n")
    assert "stale     chapters/01-first/zh.md: en.md has changed" in translations()
    assert book.build(), book.errors
    assert "译文可能已经过时" in book.text("zh", "01-first")
    assert "banner" not in book.html("en", "01-first")

    translations("--mark", "01-first")
    assert book.build(), book.errors
    assert "banner" not in book.html("zh", "01-first")
    for name in ("1", "01", "first", "chapters/01-first/"):
        assert translations("--mark", name) == "current   chapters/01-first\n"
    assert "no page '01-frist'" in book.run("book.translations", "--mark", "01-frist").stderr


def test_the_server_checks_and_rebuilds_after_an_edit(book):
    check = ["sh", "-c", '"$@" && echo checked', "sh", *book.cmake]
    command = [sys.executable, "-m", "book.serve", "--root", book.root, "--port", "0", "--", *check]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:

        def after_next_build(chapter="01-first"):
            said = ""
            for line in server.stdout:
                said += line
                if url := re.search(r"http://127\.0\.0\.1:\d+/", line):
                    with opener.open(f"{url[0]}en/chapters/{chapter}/") as reply:
                        return said, reply.read().decode()
            pytest.fail(f"the server stopped after: {said}")

        try:
            said, page = after_next_build()
            assert "checked" in said
            assert "Some words." in page
            book.write("chapters/01-first/en.md", ENGLISH.replace("Some words.", "Other words."))
            said, page = after_next_build()
            assert "checked" not in said  # prose cannot change a program
            assert "Other words." in page
            elsewhere = SmallBook(book.root.parent / "elsewhere")
            elsewhere.chapter("02-new", {"CMakeLists.txt": "add_snippet(add ARGS newly)\n"})
            book.result("02-new", "add")
            (elsewhere.root / "chapters/02-new").rename(book.root / "chapters/02-new")  # all at once, so one build
            assert "02-new/add.cu -- newly" in text_of(after_next_build("02-new")[1])
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
