"""Makes a module of a notebook: the definitions that are wanted, and all that they need.

Nothing is run here. The demonstrations, and lines such as %time or !pip, are left out.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator

from .calls import FROM_A_NOTEBOOK

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|writefile \S+\.py)")
# A line for the notebook itself. "% 2" and "!= 0" may continue a line of Python.
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+ *= *)?(?:%%?[a-z]|!(?!=)|\?|pip install ).*")


def module_of(notebook: bytes, wanted: Iterable[str]) -> bytes:
    """Return the source of a module in which those of the wanted names that it has are defined."""
    try:
        statements = [each for cell in _cells(notebook) for each in _statements(cell)]
    except (ValueError, LookupError, TypeError, RecursionError):
        return b"raise ValueError('this is not a whole notebook. Save it again')"
    lines = [FROM_A_NOTEBOOK]
    for statement in _needed(statements, set(wanted)):
        text = ast.unparse(statement)
        if text.startswith("from __future__"):
            lines.insert(1, text)
        else:
            # What fails here matters only if it is used, and then its name is missing.
            guard = ast.parse("try: pass\nexcept Exception: pass")
            guard.body[0].body = [statement]  # type: ignore[attr-defined]
            lines.append(ast.unparse(guard))
    return "\n".join(lines).encode(errors="replace")


def _cells(notebook: bytes) -> Iterator[str]:
    for cell in json.loads(notebook)["cells"]:
        source = "".join(cell.get("source", ""))
        if cell["cell_type"] == "code" and not _OTHER_LANGUAGE.match(source):
            yield source


def _statements(cell: str) -> list[ast.stmt]:
    for source in (cell, _MAGIC.sub(r"\1pass", cell)):
        try:
            return ast.parse(source).body
        except SyntaxError as error:
            fault = f"{error.msg}, in the line {(error.text or '').strip()}"
    # The other cells may work. Whatever this one should have defined reports its fault.
    names = re.findall(r"(?m)^(?:def|class) +([A-Za-z_]\w*)", cell)
    stubs = [f"def {name}(*_, **__): raise SyntaxError({fault!r})" for name in names]
    return ast.parse("\n".join(stubs)).body


def _needed(statements: list[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
    """Keep each statement that sets a wanted name, or a name that a kept one uses."""
    names_set = [_names_set_by(each) for each in statements]
    wanted = wanted | {"*", "annotations"}  # as in "from math import *" and "from __future__"
    kept: set[int] = set()
    while more := {n for n, names in enumerate(names_set) if names & wanted} - kept:
        kept |= more
        for place in more:
            wanted |= _names_used_by(statements[place])
    return [statements[place] for place in sorted(kept)]


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if isinstance(statement, _IMPORTS):
        return {(each.asname or each.name).partition(".")[0] for each in statement.names}
    if isinstance(statement, _ASSIGNMENTS):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return {name for target in targets for name in _names_assigned(target)}
    if isinstance(statement, ast.Try) and all(isinstance(s, _IMPORTS) for s in statement.body):
        return {name for each in statement.body for name in _names_set_by(each)}
    return set()


def _names_assigned(target: ast.expr) -> list[str]:
    if isinstance(target, (ast.Tuple, ast.List)):
        return [name for each in target.elts for name in _names_assigned(each)]
    if isinstance(target, (ast.Attribute, ast.Subscript, ast.Starred)):  # as in Model.p = p
        return _names_assigned(target.value)
    return [target.id] if isinstance(target, ast.Name) else []


def _names_used_by(node: ast.AST) -> set[str]:
    """Return the names that it takes from the module. A function's own variables are not those."""
    if isinstance(node, ast.Name):
        return {node.id}
    used = {name for child in ast.iter_child_nodes(node) for name in _names_used_by(child)}
    if not isinstance(node, (ast.FunctionDef, ast.Lambda)):
        return used
    inner = list(ast.walk(node))
    own = {each.arg for each in inner if isinstance(each, ast.arg)}
    own |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    shared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    return (used - own) | shared | _names_used_by(node.args)  # a default may be k=k
