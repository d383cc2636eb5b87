"""How pages relate: the contents, chapter numbers, {chapter} links and translation banners."""

import itertools
import re

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.directives.other import TocTree
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole

from book.extension.edition import edition_of
from book.extension.incremental import depend_on
from book.sources.files import BookError
from book.sources.pages import CLOSING_PAGE, FRONT_MATTER, FRONT_PAGE, Page
from book.translations import record_path, stale_language
from book.words import LANGUAGE_TAGS

logger = logging.getLogger(__name__)


def _group_of(page: Page) -> str:
    if page.part:
        return f"part-{page.part}"
    if page.folder == CLOSING_PAGE:
        return "closing"
    return "front-matter" if page.folder in FRONT_MATTER else "back-matter"


class Contents(TocTree):
    """{book-contents}: one toctree for each part, from the folders that exist."""

    def run(self) -> list[nodes.Node]:
        edition = edition_of(self.env)
        pages = [page for page in edition.pages.values() if page.folder != FRONT_PAGE]
        contents = nodes.container(classes=["book-contents"])
        for group, members in itertools.groupby(pages, _group_of):
            self.options = {"caption": edition.word(group), "maxdepth": 1}
            self.content = StringList([page.docname for page in members])
            contents += super().run()
        return [contents]


class ChapterRole(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        edition = edition_of(self.env)
        chapter = edition.chapters.get(self.target)
        if chapter is None:
            logger.error(
                "there is no chapter %r; give its folder's name, such as 05-threads",
                self.target,
                location=self.get_location(),
            )
            return [nodes.inline(text=self.title)], []
        text = self.title if self.has_explicit_title else edition.word("chapter", chapter.number)
        label = nodes.inline(text=text, classes=[] if self.has_explicit_title else ["chapter-name"])
        page = next((page for page in edition.pages.values() if page.chapter is chapter), None)
        if page is None:  # a draft leaves it out
            return [label], []
        link = addnodes.pending_xref("", label, refdomain="std", reftype="doc", refexplicit=True, refwarn=True)
        link.attributes.update(reftarget=f"/{page.docname}", refdoc=self.env.docname)
        self.set_source_info(link)
        return [link], []


def _capitalise_chapter_names(app: Sphinx, doctree: nodes.document) -> None:
    """At the start of a sentence, the link reads Chapter 5 and not chapter 5."""
    for label in doctree.findall(nodes.inline):
        if "chapter-name" not in label["classes"]:
            continue
        block = label.parent
        while isinstance(block, nodes.Inline):
            block = block.parent
        texts = list(block.findall(nodes.Text))
        position = next(i for i, text in enumerate(texts) if text is label[0])
        before = "".join(texts[:position])
        if re.search(r"(^|[.?!][\"”’)]?\s+)\(?$", before):
            label[0] = nodes.Text(label.astext().capitalize())


def _banner(app: Sphinx, kind: str) -> nodes.admonition:
    edition = edition_of(app)
    return nodes.admonition(
        "",
        nodes.title(text=edition.word(f"{kind}-title")),
        nodes.paragraph(text=edition.word(kind)),
        classes=["banner", kind, f"language-{LANGUAGE_TAGS[edition.language]}"],
    )


def _head_page(app: Sphinx, doctree: nodes.document) -> None:
    """Puts the chapter's number in its title, and under it any banner."""
    edition = edition_of(app)
    page = edition.pages[app.env.docname]
    place = f"{page.source(edition.language)}:1"
    section = doctree.next_node(nodes.section)
    if section is None:
        logger.error("this page has no title; start it with a line '# Title'", location=place)
        return
    if page.number is not None:
        title = section.next_node(nodes.title)
        title.insert(0, nodes.inline(text=f"{page.number}. ", classes=["chapter-number"]))

    for path in (*page.sources.values(), record_path(page)):
        depend_on(app.env, path)
    shown = page.language_shown(edition.language)
    try:
        if shown != edition.language:
            section["classes"].append(f"language-{LANGUAGE_TAGS[shown]}")
            section.insert(1, _banner(app, "untranslated"))
        elif stale_language(page) == shown:
            section.insert(1, _banner(app, "stale"))
    except BookError as error:
        logger.error("%s", error, location=place)


def setup(app: Sphinx) -> None:
    app.add_directive("book-contents", Contents)
    app.add_role("chapter", ChapterRole())
    app.connect("doctree-read", _capitalise_chapter_names, priority=300)
    app.connect("doctree-read", _head_page, priority=300)  # before Sphinx collects the titles
