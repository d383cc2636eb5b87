"""{run-view}, from the page and the trace of a real run."""

import json

import pytest
from simulator_under_test import warpsim

from tests.book.small_book import CHINESE, ENGLISH, SmallBook, block

GAP_AT_THE_END = """\
__global__ void fill(int* data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
int main() {
    int* data = nullptr;
    cudaMalloc(&data, 1000 * sizeof(int));
    fill<<<1000 / 256, 256>>>(data);
    cudaFree(data);
}
"""
TRACE = "warpsim-trace.json"


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "gap.cu").write_text(GAP_AT_THE_END)
    result = warpsim("--html", "run.html", "--trace", TRACE, "gap.cu", cwd=folder)
    assert result.returncode == 0, result.stderr
    return {name: (folder / name).read_text("utf-8") for name in ("run.html", TRACE)}


def book_with_view(folder, results, *options, settings="WARPSIM_OPTIONS --html run.html"):
    book, view = SmallBook(folder), block("{run-view} add", ":alt: A gap at the end", *options, "", "Caption")
    files = {"en.md": ENGLISH + view, "zh.md": CHINESE + view, "CMakeLists.txt": f"add_snippet(add {settings})\n"}
    book.chapter("01-add", files)
    book.result("01-add", "add", results)
    return book


def test_the_book_embeds_the_page_and_a_still_for_print_or_no_script(browser, drawn, tmp_path):
    book = book_with_view(tmp_path, drawn)
    assert book.build(), book.errors
    page = browser.new_page()
    page.goto(book.path("zh", "01-add").as_uri())
    page.locator(".run-view iframe").scroll_into_view_if_needed()
    assert "232 个这次启动从未写入" in page.frame_locator(".run-view iframe").locator("#remarks").inner_text()
    assert not page.is_visible(".run-view svg")
    page.emulate_media(media="print")
    assert (page.is_visible(".run-view svg"), page.is_visible(".run-view iframe")) == (True, False)

    page = browser.new_page(java_script_enabled=False)
    page.goto(book.path("en", "01-add").as_uri())
    assert (page.is_visible(".run-view svg"), page.is_visible(".run-view iframe")) == (True, False)
    assert "never written" in page.text_content(".run-view svg")


def test_the_still_takes_its_marks_from_the_trace_and_nothing_from_the_page(drawn, tmp_path):
    trace = json.loads(drawn[TRACE])
    marks = trace["cell_marks"]
    marks["written"], marks["atomic"] = marks["atomic"], marks["written"]
    book = book_with_view(tmp_path, {"run.html": "<p>any page</p>", TRACE: json.dumps(trace)})
    assert book.build(), book.errors
    assert "changed by atomics" in book.text("en", "01-add")


@pytest.mark.parametrize(
    ("settings", "trace", "message"),
    [
        ("", None, "add WARPSIM_OPTIONS --html"),
        ("WARPSIM_OPTIONS --html run.html", None, "(it draws: 1)"),
        ("WARPSIM_OPTIONS --html run.html", '{"version": 2}', "is not a trace of version 1"),
    ],
)
def test_a_slip_is_explained(drawn, tmp_path, settings, trace, message):
    book = book_with_view(tmp_path, drawn | {TRACE: trace or drawn[TRACE]}, ":launch: 2", settings=settings)
    assert not book.build()
    assert message in book.errors
