"""Imports point one way, and the engine keeps its tricks to itself."""

import ast
import re
from graphlib import TopologicalSorter

import ngram_ref as ng
from ngram_ref.core.estimators.smoothing import ESTIMATORS

from support import PETS, ROOT, read

PACKAGE = ROOT / "ngram_ref"
LAYERS = (
    "lab core progress listed engine files reports requests teaching web commands cli "
    "__init__ __main__"
).split()
SOURCES = {path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")}


def imports(module):
    """Every one, those inside functions too."""
    for node in ast.walk(ast.parse(read(SOURCES[module]))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (*module[: -node.level], *filter(None, (node.module or "").split(".")))
            for name in node.names:
                places = [(*base, name.name), base, (*base, "__init__")]
                if name.name != "__version__":
                    yield next(place for place in places if place in SOURCES)


def test_imports_point_down_and_form_no_cycle():
    graph = {module: set(imports(module)) for module in SOURCES}
    TopologicalSorter(graph).prepare()
    upward = [(a, b) for a in graph for b in graph[a] if LAYERS.index(b[0]) > LAYERS.index(a[0])]
    assert not upward


def test_no_import_is_absolute_and_none_by_name_leaves_its_folder():
    for path in SOURCES.values():
        assert not re.search(r"(?m)^\s*(from|import) ngram_ref|import_module\(f?.\.\.", read(path))


def test_the_lab_stands_alone():
    assert not set(imports(("lab",)))
    users = {module for module in SOURCES if ("lab",) in imports(module)}
    assert all("lab" in module[-1] for module in users)


def test_nothing_packed_leaves_the_engine():
    doors = {("engine", name) for name in ("training", "arpa", "process", "recounting")}
    for module, path in SOURCES.items():
        if module[0] != "engine":
            assert {each for each in imports(module) if each[0] == "engine"} <= doors
            assert not re.search(r"\b(Packing|packing|shards?|lexicon|gc)\b", read(path)), module


def test_no_file_knows_an_estimator_by_name():
    names = "|".join(ESTIMATORS)
    assert not [m for m, p in SOURCES.items() if re.search(f'(==|!=| in) \\(?"({names})"', read(p))]


def test_only_documented_names_are_public():
    model, reference = ng.train(PETS), read(ROOT / "docs/reference.md")
    names = [name for each in (ng, model, model.counts) for name in dir(each) if name[0] != "_"]
    undocumented = {name for name in names if not re.search(rf"[`.]{name}\b", reference)}
    assert undocumented <= {"keys", "values", "items", "get"}  # as on any mapping
