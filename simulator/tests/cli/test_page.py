"""The page of --html, in Chromium."""

import functools
import shutil

import pytest
from command_line import HERE, warpsim
from playwright.sync_api import sync_playwright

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
    def page_of(source, *arguments, locale="C"):
        path = tmp_path_factory.mktemp("page") / "run.html"
        result = warpsim("--html", path, HERE / source, "--", *arguments, LC_ALL=locale)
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
    assert "参见第 4 课“越界访问”。" in page.inner_text("#remarks .error")
    assert "out-of-bounds" in page.locator(".line.error", has_text="the store").inner_text()
    page.click("#language")
    assert "See lesson 4, “Past the <end>”." in page.inner_text("#remarks .error")


def test_it_opens_in_the_language_that_it_was_made_in(browser, draw):
    page = browser.new_page()
    page.goto(draw("programs/drawn.cu", locale="zh_CN.UTF-8").as_uri())
    assert "值得注意" in page.inner_text("#remarks")


def test_it_follows_the_theme_and_fits_a_phone(visit):
    page = visit("programs/drawn.cu")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == light
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
