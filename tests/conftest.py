import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    # Here, so that the suites with no browser do not wait for it.
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
