"""The reference to snippets/: Doxygen reads the headers, Breathe renders them, names link there."""

import re
import shutil
import subprocess
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from book.extension.directive import BookDirective
from book.extension.incremental import depend_on
from book.sources.files import ROOT, BookError, digest, read_json

_NAME = re.compile(r"(?:hello::)?(\w+)(?:[<(].*)?")
_CHINESE_RUBRICS = {
    "Defines": "宏",
    "Functions": "函数",
    "Typedefs": "类型别名",
    "Variables": "变量",
    "Enums": "枚举",
    "Public Functions": "成员函数",
    "Public Members": "数据成员",
    "Public Types": "成员类型",
}


def _xml_folder(owner: Sphinx | BuildEnvironment) -> Path:
    return Path(owner.doctreedir) / "doxygen"


def _run_doxygen(headers: list[Path], xml: Path) -> str:
    """Brings the XML up to date, and returns Doxygen's complaints."""
    settings = ROOT / "book" / "reference" / "Doxyfile"
    state, stamp = " ".join(map(digest, [settings, *headers])), xml / "stamp"
    if stamp.is_file() and stamp.read_text("utf-8") == state:
        return ""
    if shutil.which("doxygen") is None:
        raise BookError("the reference needs doxygen on the PATH; ./hello book installs it")
    shutil.rmtree(xml, ignore_errors=True)
    xml.mkdir(parents=True)
    script = f'{settings.read_text("utf-8")}\nINPUT = "{headers[0].parent}"\n'
    result = subprocess.run(["doxygen", "-"], input=script, cwd=xml, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        return result.stderr.strip() or "doxygen failed"
    stamp.write_text(state, "utf-8")
    return ""


class Headers(BookDirective):
    """{headers}: a section for each header. LANGUAGE.json beside the page introduces them."""

    def make(self) -> nodes.Element:
        folder = self.locate("/snippets")
        headers = sorted(path for path in folder.glob("*") if path.suffix in (".h", ".cuh"))
        for header in headers:
            depend_on(self.env, header)
        if complaints := _run_doxygen(headers, _xml_folder(self.env)):
            raise BookError(complaints)
        path = self.locate(f"{self.edition.language}.json")
        introductions = read_json(path) if path.is_file() else {}
        sections = nodes.container()
        for header in headers:
            sections += self._section(header.name, introductions.get(header.name, ""))
        return sections

    def run(self) -> list[nodes.Node]:
        (result,) = super().run()
        return list(result.children)  # a section cannot lie in a container

    def _section(self, name: str, introduction: str) -> nodes.section:
        section = nodes.section("", nodes.title(text=name), ids=[nodes.make_id(name)])
        self.set_source_info(section)
        section += self.parse_text_to_nodes(f"{introduction}\n\n```{{doxygenfile}} {name}\n```")
        if self.edition.language == "zh":
            for rubric in section.findall(nodes.rubric):
                rubric[:] = [nodes.Text(_CHINESE_RUBRICS.get(rubric.astext(), rubric.astext()))]
        return section


def reference_targets(env: BuildEnvironment) -> dict[str, tuple[str, str]]:
    """The page and anchor of each macro, class and free function."""
    targets: dict[str, tuple[str, str]] = {}
    for domain in ("c", "cpp"):
        for name, _, kind, docname, anchor, _ in env.get_domain(domain).get_objects():
            if name.isidentifier() and "Param" not in kind:
                targets.setdefault(name, (docname, anchor))
    return targets


def _link_names_in_prose(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    targets = reference_targets(app.env)
    for literal in list(doctree.findall(nodes.literal)):
        match = _NAME.fullmatch(literal.astext())
        parent = literal.parent
        is_linked = literal.next_node(nodes.reference) is not None  # by Doxygen
        if match and match[1] in targets and not is_linked and isinstance(parent, nodes.paragraph | nodes.caption):
            page, anchor = targets[match[1]]
            link = make_refnode(app.builder, docname, page, anchor, literal.deepcopy())
            parent.replace(literal, link)


def _point_breathe_at_xml(app: Sphinx, config: Config) -> None:
    config.breathe_projects = {"snippets": str(_xml_folder(app))}


def setup(app: Sphinx) -> None:
    app.add_directive("headers", Headers)
    app.connect("config-inited", _point_breathe_at_xml)
    app.connect("doctree-resolved", _link_names_in_prose)
