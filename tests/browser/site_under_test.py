"""Where the rendered book is, and which pages it should have."""

import os
from pathlib import Path

from book.sources.files import ROOT
from book.sources.pages import LANGUAGES, find_pages

SITE = Path(os.environ.get("HELLO_SITE", ROOT / "build" / "html")).resolve()
EDITION_PAGES = [f"{language}/{page.docname}.html" for language in LANGUAGES for page in find_pages(ROOT)]
PAGES = ["index.html", "licenses.html", *EDITION_PAGES, *(f"{language}/search.html" for language in LANGUAGES)]
PHONE = {"width": 375, "height": 700}
