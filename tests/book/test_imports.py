"""No module of book/ or tools/ imports itself by way of others, even inside a function or for its types alone."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

from book.sources.files import ROOT


def modules_in(folder, import_root):
    names = {path: path.relative_to(import_root).with_suffix("").parts for path in folder.rglob("*.py")}
    return {".".join(parts).removesuffix(".__init__"): path for path, parts in names.items()}


def imports_of(name, modules):
    package = name if modules[name].stem == "__init__" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(modules[name].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (inner if (inner := f"{source}.{alias.name}") in modules else source for alias in node.names)


def circle_among(modules):
    try:
        TopologicalSorter({name: list(imports_of(name, modules)) for name in modules}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_the_project_has_no_circle():
    modules = modules_in(ROOT / "book", ROOT) | modules_in(ROOT / "tools", ROOT / "tools")
    assert {"book.drawing.figure", "launcher.cmake", "manifest"} <= modules.keys()
    assert circle_among(modules) == []


def test_a_hidden_circle_is_found(tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/a.py").write_text("if TYPE_CHECKING:\n    from p.b import B\n")
    (tmp_path / "p/b.py").write_text("def late():\n    import p.c\n")
    (tmp_path / "p/c.py").write_text("from . import a\n")
    assert set(circle_among(modules_in(tmp_path, tmp_path))) == {"p.a", "p.b", "p.c"}
