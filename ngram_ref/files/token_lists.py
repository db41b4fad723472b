"""Read sentences that come as lists of tokens: in JSON, in a Python literal, or in CoNLL-U."""

import ast
import json
import re
import warnings
from sys import intern

from ..core.errors import NgramError
from .disk import extension

_SHAPE = 'Write each sentence as a list of strings: [["This", "is"], ["It", "is"]].'
# A Python string that is not empty and has no escapes
_PLAIN_STRING = r"""'[^'\\\n]+'|"[^"\\\n]+\""""
# A list of such strings, which may end in a comma
_PLAIN_LIST = rf"\[\s*(?:(?:{_PLAIN_STRING})\s*,\s*)*(?:{_PLAIN_STRING})(?:\s*,)?\s*\]"
# Any Python string, up to its closing quote or the end of the text
_ANY_STRING = r"""(?P<quote>'{3}|"{3}|'|")(?:\\[\s\S]|[^\\])*?(?:(?P=quote)|\\?\Z)"""
# Comments and strings are matched only to skip them, since they may hold what looks like a list.
_LIST_COMMENT_OR_STRING = rf"(?P<list>{_PLAIN_LIST})|#.*|{_ANY_STRING}"
# The ID and FORM columns of CoNLL-U. An ID may have a suffix, as in 2-3 and 5.1.
_CONLLU_WORD = r"\d+(?P<suffix>[-.]\d+)?\t(?P<form>[^\t]+)"


def read_json(text: str, name: str) -> list[list[str]]:
    """Read one JSON list of sentences, or JSON Lines with a sentence on each line."""
    try:
        values = _json_values(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno},"
        raise NgramError(f"{place} is not JSON: {error.msg}. {_SHAPE}") from None
    except (RecursionError, ValueError):  # ValueError is for a number of thousands of digits
        raise NgramError(f"{name} holds more than lists of tokens. {_SHAPE}") from None
    is_json_lines = len(values) != 1 or extension(name) == ".jsonl"
    return _checked(values if is_json_lines else values[0], name)


def _json_values(text: str) -> list[object]:
    """Decode all the JSON values that follow one another in the text."""
    decoder = json.JSONDecoder()
    whitespace = re.compile(r"\s+")
    values = []
    position = len(text) - len(text.lstrip())
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        values.append(value)
        if gap := whitespace.match(text, position):
            position = gap.end()
    return values


def read_conllu(text: str, name: str) -> list[list[str]]:
    """Read the FORM column of a Universal Dependencies file."""
    sentences: list[list[str]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            word = re.match(_CONLLU_WORD, line)
            if not word:
                raise NgramError(
                    f"{name}, line {number}, is not CoNLL-U: it needs a number, a tab and a word."
                )
            # Skip a range (2-3), which repeats its words, and an empty node (5.1).
            if not word["suffix"]:
                sentences[-1].append(word["form"])
    return sentences


def read_python(text: str, name: str) -> list[list[str]]:
    """Read the one list of sentences that a Python file holds or assigns. No code is run."""
    text, extracted = _extract_plain_sentences(text)
    module = _parse_python(text, name)
    statement, literal = _find_list(module, name)
    _check_unchanged(module, statement, name)
    try:
        values = ast.literal_eval(literal)
    except (ValueError, TypeError, RecursionError, OverflowError):
        place = f"{name}, line {literal.lineno},"
        raise NgramError(f"{place} has code in its list, and is never run. {_SHAPE}") from None
    sentences = [extracted.get(repr(value), value) for value in values]
    return _checked(sentences, name)


def _parse_python(text: str, name: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes such as '\d'
            return ast.parse(text.lstrip(" \t"))
    except SyntaxError as error:
        place = f"{name}, line {error.lineno or 1},"
        raise NgramError(f"{place} is not Python: {error.msg}. {_SHAPE}") from None
    except (RecursionError, MemoryError, ValueError):
        raise NgramError(f"{name} holds more than lists of tokens. {_SHAPE}") from None


def _find_list(module: ast.Module, name: str) -> tuple[ast.stmt, ast.expr]:
    """Return the only top-level statement that holds a non-empty list or tuple, and that value."""
    found = []
    for statement in module.body:
        if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr)):
            value = statement.value
            if isinstance(value, (ast.List, ast.Tuple)) and value.elts:
                found.append((statement, value))
    if len(found) != 1:
        raise NgramError(f"{name} must hold one list of sentences, not {len(found)}. {_SHAPE}")
    return found[0]


def _extract_plain_sentences(text: str) -> tuple[str, dict[str, list[str]]]:
    """Replace each plain list of strings with a short placeholder list.

    This saves memory: Python's parser takes a kilobyte for each token. Return the new text, and
    the tokens of each list under the `repr` of its placeholder.
    """
    extracted: dict[str, list[str]] = {}

    def replace(match: re.Match[str]) -> str:
        source = match["list"]
        if not source:
            return match[0]
        placeholder = repr([f"\0{len(extracted)}"])
        strings = re.findall(_PLAIN_STRING, source)
        extracted[placeholder] = [intern(string[1:-1]) for string in strings]
        newlines = "\n" * source.count("\n")  # so that errors still give the right line
        return placeholder.removesuffix("]") + newlines + "]"

    shortened = re.sub(_LIST_COMMENT_OR_STRING, replace, text)
    return shortened, extracted


def _check_unchanged(module: ast.Module, definition: ast.stmt, name: str) -> None:
    """Refuse later code that changes the list. It is not run, so its change would be lost."""
    variables = _assigned_variables(definition)
    later_statements = module.body[module.body.index(definition) + 1 :]
    for statement in later_statements:
        if any(_may_change(node, variables) for node in ast.walk(statement)):
            raise NgramError(
                f"{name}, line {statement.lineno}, changes the list, but the file is never "
                "run. Put every sentence in the list itself."
            )


def _assigned_variables(statement: ast.stmt) -> set[str]:
    targets: list[ast.expr] = []
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign):
        targets = [statement.target]
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _may_change(node: ast.AST, variables: set[str]) -> bool:
    """Tell whether the node writes to one of the variables, or uses a method of one."""
    is_write = isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
    if isinstance(node, ast.Attribute):  # corpus.append
        changed: ast.AST = node.value
    elif not is_write:
        return False
    elif isinstance(node, ast.Subscript):  # corpus[0] = ...
        changed = node.value
    else:  # corpus += ...
        changed = node
    return isinstance(changed, ast.Name) and changed.id in variables


def _checked(sentences: object, name: str) -> list[list[str]]:
    """Return the sentences as lists. Refuse anything but lists of non-empty strings."""
    if not isinstance(sentences, (list, tuple)):
        raise NgramError(f"{name} is not a list of sentences. {_SHAPE}")
    for number, sentence in enumerate(sentences, 1):
        if not isinstance(sentence, (list, tuple)):
            raise NgramError(f"{name}, sentence {number}, is not a list of tokens. {_SHAPE}")
        try:
            "".join(sentence).encode()  # fails on all but strings of real characters
        except (TypeError, UnicodeEncodeError):
            fault = "a token that is not text, or lists nested too deep"
            raise NgramError(f"{name}, sentence {number}, has {fault}. {_SHAPE}") from None
        if "" in sentence:
            raise NgramError(f"{name}, sentence {number}, has an empty token. Remove it.")
    return list(map(list, sentences))
