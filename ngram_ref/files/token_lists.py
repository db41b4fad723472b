"""Sentences that come as lists of tokens: in JSON, as a Python literal, or in CoNLL-U."""

import ast
import json
import re
import warnings
from sys import intern

from ..core.errors import NgramError
from .disk import extension

_SHAPE = 'Write each sentence as a list of strings: [["This", "is"], ["It", "is"]].'
_PLAIN = r"""'[^'\\\n]+'|"[^"\\\n]+\""""
_LIST_OR_SKIPPED = (  # a comment or a string may hold what looks like a list
    rf"(\[\s*(?:(?:{_PLAIN})\s*,\s*)*(?:{_PLAIN})(?:\s*,)?\s*\])|#.*"
    r"""|('{3}|"{3}|'|")(?:\\[\s\S]|[^\\])*?(?:\2|\\?\Z)"""
)


def read_json(text: str, name: str) -> list[list[str]]:
    """One list of sentences, or JSON Lines with a sentence on each line."""
    values, decoder, spaces = [], json.JSONDecoder(), re.compile(r"\s*")
    position = len(text) - len(text.lstrip())
    try:
        while position < len(text):
            value, end = decoder.raw_decode(text, position)
            values.append(value)
            position = gap.end() if (gap := spaces.match(text, end)) else end
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno},"
        raise NgramError(f"{place} is not JSON: {error.msg}. {_SHAPE}") from None
    except (RecursionError, ValueError):  # ValueError is for a number of thousands of digits
        raise NgramError(f"{name} holds more than lists of tokens. {_SHAPE}") from None
    one_a_line = len(values) != 1 or extension(name) == ".jsonl"
    return _checked(values if one_a_line else values[0], name)


def read_conllu(text: str, name: str) -> list[list[str]]:
    """The FORM column of a Universal Dependencies file."""
    sentences: list[list[str]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            word = re.match(r"(\d+)([-.]\d+)?\t([^\t]+)", line)
            if not word:
                raise NgramError(
                    f"{name}, line {number}, is not CoNLL-U: it needs a number, a tab and a word."
                )
            if not word[2]:  # a range (2-3) repeats its words, and an empty node (5.1) is none
                sentences[-1].append(word[3])
    return sentences


def read_python(text: str, name: str) -> list[list[str]]:
    """The one list that the file holds or assigns. Nothing in it is run."""
    text, plain = _without_plain_sentences(text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes such as '\d'
            module = ast.parse(text.lstrip(" \t"))
    except SyntaxError as error:
        place = f"{name}, line {error.lineno or 1},"
        raise NgramError(f"{place} is not Python: {error.msg}. {_SHAPE}") from None
    except (RecursionError, MemoryError, ValueError):
        raise NgramError(f"{name} holds more than lists of tokens. {_SHAPE}") from None
    lists = [
        (statement, statement.value)
        for statement in module.body
        if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr))
        and isinstance(statement.value, (ast.List, ast.Tuple))
        and statement.value.elts
    ]
    if len(lists) != 1:
        raise NgramError(f"{name} must hold one list of sentences, not {len(lists)}. {_SHAPE}")
    statement, literal = lists[0]
    _check_unchanged(module, statement, name)
    try:
        values = ast.literal_eval(literal)
    except (ValueError, TypeError, RecursionError, OverflowError):
        place = f"{name}, line {literal.lineno},"
        raise NgramError(f"{place} has code in its list, and is never run. {_SHAPE}") from None
    return _checked([plain.get(repr(each), each) for each in values], name)


def _without_plain_sentences(text: str) -> tuple[str, dict[str, list[str]]]:
    """Python's parser takes a kilobyte for each token. So plain lists of strings are read here,
    and it gets a short stand-in for each.
    """
    plain: dict[str, list[str]] = {}

    def stand_in(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        name = repr([f"\0{len(plain)}"])
        plain[name] = [intern(each[1:-1]) for each in re.findall(_PLAIN, found[1])]
        return name[:-1] + "\n" * found[1].count("\n") + "]"

    return re.sub(_LIST_OR_SKIPPED, stand_in, text), plain


def _check_unchanged(module: ast.Module, definition: ast.stmt, name: str) -> None:
    """Code that would add to the list is not run, so the literal alone would be a misreading."""
    targets = [*getattr(definition, "targets", []), getattr(definition, "target", None)]
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    for statement in module.body[module.body.index(definition) + 1 :]:
        for node in ast.walk(statement):
            writes = isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
            owner = node.value if isinstance(node, (ast.Attribute, ast.Subscript)) else node
            if (writes or isinstance(node, ast.Attribute)) and getattr(owner, "id", "") in names:
                raise NgramError(
                    f"{name}, line {statement.lineno}, changes the list, but the file is never "
                    "run. Put every sentence in the list itself."
                )


def _checked(sentences: object, name: str) -> list[list[str]]:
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
