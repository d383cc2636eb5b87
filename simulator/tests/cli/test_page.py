"""The page of --html, in Chromium."""

import functools
import shutil

import pytest
from command_line import HERE, warpsim
from playwright.sync_api import sync_playwright

from tests.book.small_book import CHINESE, ENGLISH, SmallBook, block

MISTAKES = HERE.parent / "findings/mistakes"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    @functools.cache
    def page_of(source, *arguments):
        path = tmp_path_factory.mktemp("page") / "run.html"
        result = warpsim("--html", path, HERE / source, "--", *arguments)
        assert path.exists(), result.stderr
        return path

    return page_of


@pytest.fixture
def visit(browser, draw):
    """Opens a program's page. A script error or a request for anything else fails the test."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: "/run.html" in request.url or faults.append(request.url))

    def open_page(source, *arguments, wishes=""):
        page.goto(f"{draw(source, *arguments).as_uri()}#{wishes}")
        return page

    yield open_page
    page.close()
    assert faults == []


@pytest.mark.parametrize(
    ("name", "remark", "sign"),
    [
        ("grid_rounded_down", "never wrote 232 of the 1000 elements of dev: 768 to 999", "#memory .cells .missed"),
        ("grid_x_and_y_swapped", "16 threads in x and 64 in y; the array has 64 columns", "#memory .cells .missed"),
        ("global_index_plus_not_times", "256 threads get only 67 different numbers, from 64 to 130", ".index .twice"),
        ("memset_fills_bytes_not_ints", "starts as 16843009 (0x01010101), not 1", "#memory text:text('16843040')"),
    ],
)
def test_a_logic_mistake_is_on_the_first_screen(visit, name, remark, sign):
    page = visit(MISTAKES / f"{name}.cu")
    assert remark in page.inner_text("#remarks")
    assert page.locator(sign).first.bounding_box()["y"] < 800
    page.click("#language")
    assert "值得注意" in page.inner_text("#remarks")


def test_a_correct_launch_has_no_remark(visit):
    assert visit("programs/drawn.cu").locator("#remarks li").get_attribute("class") == "calm"


def test_the_keyboard_leads_from_an_element_to_its_warp_and_banks(visit):
    page = visit("programs/drawn.cu")
    page.locator("#memory .cells").first.focus()
    for key in ("Home", "ArrowRight", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert "out[65]" in page.inner_text(".detail")
    assert "thread (1,2) of block 0 wrote 34.5" in page.inner_text(".detail")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "4 × 32 bytes; 100%" in page.inner_text("#access")
    page.focus("#step")
    page.keyboard.press("ArrowLeft")
    assert "extra passes: 31" in page.inner_text("#access")
    assert "tile[x][y]" in page.inner_text(".line.current")


def test_an_element_written_twice_stands_out(visit):
    page = visit("programs/drawn.cu", wishes="launch=2")
    assert "of last were written more than once" in page.inner_text("#remarks")
    assert page.locator("#memory .cells .twice").count() == 1


def test_a_large_run_is_sampled_says_so_and_stays_exact(visit, draw):
    page = visit("programs/drawn.cu", wishes="launch=3")
    assert "5 of the 7 launches" in page.inner_text("#sampling")
    assert "8 of the 1024 blocks" in page.inner_text("#sampling")
    assert "262144 to 262153" in page.inner_text("#remarks")
    assert page.locator("#memory .cells .missed").count() == 1
    assert draw("programs/drawn.cu").stat().st_size < 1_000_000


def test_source_stays_text_and_no_folder_is_named(visit, draw):
    page = visit("programs/drawn.cu")
    assert "</script><img src=x" in page.inner_text("#source")
    assert (page.locator("img").count(), page.title()) == (0, "drawn.cu · warpsim")
    assert str(HERE) not in draw("programs/drawn.cu").read_text()


def test_a_finding_is_beside_its_line_in_either_language(visit):
    page = visit("programs/moods.cu", "overrun", wishes="lang=zh")
    assert "越界访问" in page.inner_text("#remarks .error")
    assert "out-of-bounds" in page.locator(".line.error", has_text="the store").inner_text()


def test_it_follows_the_theme_and_fits_a_phone(visit):
    page = visit("programs/drawn.cu")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == light
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def book_with_view(folder, page, settings, *options):
    book, view = SmallBook(folder), block("{run-view} add", ":alt: A gap at the end", *options, "", "Caption")
    files = {"en.md": ENGLISH + view, "zh.md": CHINESE + view, "CMakeLists.txt": f"add_snippet(add {settings})\n"}
    book.chapter("01-add", files)
    book.result("01-add", "add", {"run.html": page.read_text()})
    return book


def test_the_book_embeds_the_page_and_a_still_for_print_or_no_script(browser, draw, tmp_path):
    book = book_with_view(tmp_path, draw(MISTAKES / "grid_rounded_down.cu"), "WARPSIM_OPTIONS --html run.html")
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


@pytest.mark.parametrize(
    ("settings", "message"), [("", "add WARPSIM_OPTIONS --html"), ("WARPSIM_OPTIONS --html run.html", "(it draws: 1)")]
)
def test_a_slip_in_the_directive_is_explained(draw, tmp_path, settings, message):
    book = book_with_view(tmp_path, draw(MISTAKES / "grid_rounded_down.cu"), settings, ":launch: 2")
    assert not book.build()
    assert message in book.errors
