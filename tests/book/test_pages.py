"""What each directive puts on the page."""

import hashlib
import json
import re
import shutil

import pytest
from PIL import Image
from small_book import CHINESE, ENGLISH, SOURCE, SmallBook, block, text_of

from book.build import Job, run_sphinx
from book.sources.files import ROOT

RST = """\
Adding
======

Some words.

The kernel
----------

.. listing:: add.cu
   :region: kernel
   :emphasize: 1 + 2

.. output:: add

.. drawing:: thread
   :alt: A box

   Caption
"""
RESULTS = {
    "CMakeLists.txt": """\
add_snippet(add SOURCES add.cu PTX WRITES dot.ppm)
add_snippet(query OUTPUT pattern ARGS "two words")
add_snippet(hopper OUTPUT pattern NEEDS sm_90a)
add_snippet(racy FINDS race)
add_snippet(refused FAILS_TO_COMPILE "no (really)")
""",
    "racy.cu": SOURCE,
    "query.out": "memory: {{int}}\n",
    "hopper.out": "clusters: {{int}}\n",
    "en.md": "# Results\n\n"
    + block("{output} add", ":lines: 2")
    + block("{output} query")
    + block("{output} hopper")
    + block("{listing} racy.cu")
    + block("{diagnostic} racy")
    + block("{diagnostic} refused")
    + block("{generated} add/add.ptx", ":start-at: .entry add", ":end-at: }")
    + block("{picture} add/dot.ppm", ":alt: A red dot")
    + block("{transcript} recorded/gdb.txt")
    + block("{exercises}")
    + "\n{chapter}`01-plain` comes before {chapter}`24-attention`. A {term}`kernel` has `CUDA_CHECK`. $x^2$\n"
    + "\nAdd 2²⁸ floats, not `2³`.\n"
    + "\nIt is *k* that is *重要*.\n",
    "zh.md": None,
    "recorded/gdb.txt": "$ cuda-gdb a\n(cuda-gdb) run\n",
}


def measured(source):
    row = {"size": "2^28 floats", "baseline": "copy", "baseline_ms": 1, "bytes": 2e9}
    record = {
        "gpu": "Test GPU",
        "toolkit": "13.0",
        "sources": {
            "add.cu": hashlib.sha256(source.encode()).hexdigest(),
            "../../snippets/check.cuh": hashlib.sha256((ROOT / "snippets/check.cuh").read_bytes()).hexdigest(),
        },
        "rows": [{"name": "naive", "ms": 8, **row}, {"name": "tiled", "ms": 1.25, **row}],
    }
    figures = block("{measured} table") + block("{measured} plot", ":alt: Bars", ":rows: tiled")
    return {
        "en.md": ENGLISH + figures,
        "zh.md": CHINESE + figures,
        "measured/test.json": json.dumps(record),
        "measured/labels.zh.json": '{"tiled": "分块"}',
    }


def needing_hardware(need, files):
    return files | {"CMakeLists.txt": f"add_snippet(add NEEDS {need} BENCH)\n"}


def as_saved_on_windows(text):
    return "\ufeff" + text.rstrip("\n").replace("\n", "\r\n")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("pages"))
    for folder in ("snippets", "book/reference"):
        shutil.copytree(ROOT / folder, book.root / folder, dirs_exist_ok=True)
    book.write("book/glossary/en.md", "# Glossary\n\n" + block("{glossary}", "kernel", "  Runs on the device."))
    book.write("book/closing/en.md", "# Onwards\n\nGoodbye.\n")
    book.chapter("01-plain")
    book.chapter("02-rst", {"en.md": None, "en.rst": RST})
    book.chapter("03-windows")
    for path in (book.root / "chapters/03-windows").rglob("*.*"):
        path.write_bytes(as_saved_on_windows(path.read_text("utf-8")).encode())
    book.chapter("04-results", RESULTS)
    ptx = ".version 9.0\n.entry\tadd()\n{\n\tret;\n}\n.entry other()\n"
    book.result("04-results", "add", {"add.ptx": ptx, "dot.ppm": b"P6 1 1 255\n\xff\x00\x00"})
    book.result("04-results", "query", {"stdout.txt": "memory: 4096\n"}, runner="gpu")
    book.result("04-results", "hopper", status="skipped")
    book.result("04-results", "racy", {"stderr.txt": "error[race]: two\n", "stderr.zh.txt": "error[race]: 两个\n"})
    book.result("04-results", "refused", {"stderr.txt": "refused.cu(1): error: no (really)\n"}, runner="compiler")
    book.chapter("11-measured", measured(SOURCE))
    book.chapter("12-changed", measured(SOURCE + "// edited\n"))
    book.chapter("19-unmeasured", measured(SOURCE) | {"measured/test.json": None})
    for name, files in {
        "20-passed": needing_hardware("sm_90a", measured(SOURCE)),
        "21-edited": needing_hardware("sm_90a", measured(SOURCE + "// edited\n")),
        "22-library": needing_hardware("cublas", {}),
        "23-other": measured(SOURCE) | {"CMakeLists.txt": "add_snippet(add SOURCES add.cu new.cu NEEDS sm_90a)\n"},
    }.items():
        book.chapter(name, files)
        book.result(name, "add", status="skipped")
    for name in ("05-threads", "24-attention"):  # which the reference and 04-results mention
        book.write(f"chapters/{name}/CMakeLists.txt", "# It has no page yet.\n")
    book.chapter("18-ran", needing_hardware("sm_90a", {}))
    book.result("18-ran", "add", runner="gpu")
    assert book.build(), book.errors
    return book


def test_a_listing_shows_its_region_with_real_line_numbers(book):
    html = book.html("en", "01-plain")
    lines = re.findall(r'<span class="line( marked)?" data-line="(\d+)">(.*)\n', html)
    assert [(bool(marked), int(number), text_of(code)) for marked, number, code in lines] == [
        (False, 4, "__global__ void add(int* sum) {"),
        (True, 6, "    *sum = 1 + 2;"),
        (False, 8, "}"),
    ]
    download = re.search(r'class="reference download[^>]*href="([^"]*)"', html)[1]
    assert (book.path("en", "01-plain").parent / download).read_text() == SOURCE


def test_output_is_text_under_its_command_and_its_check(book):
    assert "$ ./hello run chapters/01-plain/add.cu\n1 + 2 = 3\n<b>done</b>\n" in book.text("en", "01-plain")
    assert "Checked on the simulator" in book.text("en", "01-plain")
    assert "已在模拟器上验证" in book.text("zh", "01-plain")


def test_a_drawing_is_labelled_in_the_pages_language(book):
    assert re.search(r"one thread\s+Figure 1.1 Caption", book.text("en", "01-plain"))
    assert re.search(r"一个线程\s+图 1.1 Caption", book.text("zh", "01-plain"))
    assert 'role="img" aria-label="A box"' in book.html("en", "01-plain")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("chapter", ["02-rst", "03-windows"])
def test_rst_and_windows_files_give_the_same_page(book, language, chapter):
    def page(name):
        html = book.html(language, name).replace(name, "NAME")
        return re.sub(r' class="tex2jax[^"]*"|_downloads/\w+|(chapter |第 |Figure |图 |"chapter-number">)\d', "", html)

    assert page(chapter) == page("01-plain")


@pytest.mark.parametrize(
    "words",
    [
        "1 of 2 lines",
        "add.cu\n…\n<b>done</b>",
        "Checked on a GPU",
        "query.cu -- 'two words'\nmemory: 4096",
        "Compiled only, not run",
        "$ nvcc -Isnippets -gencode=arch=compute_90a,code=sm_90a chapters/04-results/hopper.cu && ./a.out",
        "clusters: …",
        "racy.cu Wrong on purpose",
        "racy.cu --sim\nerror[race]: two",
        "The compiler says",
        "error: no (really)",
        "\n.entry  add()\n{\n    ret;\n}\n\n",
        "$ cuda-gdb a\n(cuda-gdb) run",
        "Chapter 1 comes before chapter 24.",
    ],
)
def test_results_reach_the_page(book, words):
    assert words in book.text("en", "04-results")


def test_a_finding_is_in_the_editions_language(book):
    assert "error[race]: 两个" in book.text("zh", "04-results")


def test_a_picture_keeps_its_pixels(book):
    source = re.search(r'alt="A red dot"[^>]*src="([^"]*)"', book.html("en", "04-results"))[1]
    with Image.open(book.path("en", "04-results").parent / source) as picture:
        assert picture.getcolors() == [(640 * 640, (255, 0, 0))]


def test_links_lead_to_chapters_the_glossary_and_the_reference(book):
    html = book.html("en", "04-results")
    assert 'href="../01-plain/index.html"' in html
    assert "24-attention" not in html
    assert 'glossary/index.html#term-kernel" title="Runs on the device."' in html
    assert html.count('reference/index.html#c.CUDA_CHECK"') == 2  # in the listing and in the prose


def test_mathjax_loads_only_with_mathematics(book):
    assert "_static/mathjax/tex-chtml-full.js" in book.path("en", "04-results").read_text("utf-8")
    assert (book.root / "build/html/en/_static/mathjax/tex-chtml-full.js").is_file()
    assert "mathjax/" not in book.path("en", "01-plain").read_text("utf-8")


def test_a_page_in_one_language_shows_under_a_banner(book):
    assert "本页还没有中文版" in book.text("zh", "04-results")
    assert "banner" not in book.html("en", "04-results") + book.html("zh", "01-plain")


def test_measurements_become_a_table_and_a_plot(book):
    text = " ".join(book.text("en", "11-measured").split())
    assert "GB/s Speed vs. baseline naive 8.00 250 12% tiled 1.25 1,600 80%" in text
    assert "Test GPU tiled 1,600 Baseline: copy 2,000" in text
    assert "earlier version" not in text
    assert "tiled" not in book.text("zh", "11-measured")


def test_old_or_absent_measurements_say_so(book):
    assert "These figures are for an earlier version of add.cu." in book.text("en", "12-changed")
    assert book.text("en", "19-unmeasured").count("Not measured yet") == 1  # for a table and its plot


@pytest.mark.parametrize(
    ("chapter", "english", "chinese"),
    [
        ("20-passed", "last passed on Test GPU with CUDA 13.0.\n", "Test GPU（CUDA 13.0）上。\n"),
        ("21-edited", "with CUDA 13.0. Changed since then: add.cu.", "上。此后有改动的文件：add.cu。"),
        ("22-library", "No run on a GPU has been recorded.", "尚无在 GPU 上运行过的记录。"),
        ("23-other", "No run on a GPU has been recorded.", "尚无在 GPU 上运行过的记录。"),
    ],
)
def test_a_skipped_program_says_where_it_last_passed(book, chapter, english, chinese):
    for language, title, history in (("en", "Expected output", english), ("zh", "预期输出", chinese)):
        assert title in book.text(language, chapter)
        assert history in book.text(language, chapter)


def test_a_caption_claims_only_what_the_build_did(book):
    assert "Compiled only" not in book.text("en", "22-library")
    assert "Checked on a GPU" in book.text("en", "18-ran")
    assert "Expected output" not in book.text("en", "18-ran")


def test_chapters_are_grouped_in_parts(book):
    front = text_of((book.root / "build/html/en/index.html").read_text("utf-8"))
    assert re.search(r"Part I ·.*4\. Results.*Part II ·.*12\. Adding.*Part III ·.*19\. Adding", front, re.S)
    assert re.search(r"19\. Adding.*Before you go\s*Onwards.*To look up\s*Glossary", front, re.S)


def test_a_builder_that_is_not_html_writes_the_same_content(book):
    job = Job(book.root, book.root / "build/checked", book.root / "build/text")
    assert run_sphinx(job, "en", "text") == []
    text = (job.out / "en/chapters/11-measured/index.txt").read_text("utf-8")
    for words in ("*sum = 1 + 2;", "1 + 2 = 3", "A box", "1,600"):
        assert words in text


def test_an_exponent_is_raised_in_prose_alone(book):
    html = book.html("en", "04-results")
    assert "Add 2<sup>28</sup> floats" in html
    assert "2³" in html


def test_latin_text_keeps_its_italics_in_the_chinese_edition(book):
    assert 'It is <em class="latin">k</em> that is <em>重要</em>' in book.html("zh", "04-results")
    assert "It is <em>k</em>" in book.html("en", "04-results")
