"""Reading an assignment's INI file. Each question is one of our commands."""

import configparser
import json
import os
import re
import shlex
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from ...core.arithmetic import parse_number
from ...core.errors import MAX_ORDER, NgramError, about, flag, not_one_of, quoted, whole_number
from ...core.estimators.smoothing import parse_smoothing
from ...core.training import ignores_unseen_context
from ...files.corpus import kind_of
from ...files.disk import is_device
from ...requests.models import SETTLED
from ...requests.options import Option
from ...requests.parser import parse_options
from ...requests.request import Commands, Request
from ..answers import Tolerance

ASKABLE = ("prob", "score", "perplexity", "predict", "table", "lab", "classify", "verify")
DRAWN = ("word", "context", "sentence")
_HEAD_KEYS = ("title", "text", "corpus", "options", "tolerance", "sentences", "seed")
_QUESTION_KEYS = ("ask", "points", "text", "tolerance")
_NOT_IN_A_QUESTION = ("output", "plot", "format", "blank", "answers", "got", "help")


class Question(NamedTuple):
    id: str
    points: Fraction
    text: str
    tolerance: Tolerance
    request: Request  # it may still hold {word}, {context} and {sentence}
    has_own_sources: bool
    settings: list[str]  # its options as they were typed, on which a draw depends


class Assignment(NamedTuple):
    name: str
    title: str
    text: str
    sentences: int | None  # how many of the corpus's each student gets
    seed: str
    questions: list[Question]

    @property
    def has_versions(self) -> bool:
        typed = " ".join(part for question in self.questions for part in question.settings)
        return bool(self.sentences) or any(f"{{{name}}}" in typed for name in DRAWN)

    @property
    def asks_for_code(self) -> bool:
        return any(question.request.command == "verify" for question in self.questions)

    @property
    def maximum(self) -> Fraction:
        return sum((question.points for question in self.questions), Fraction(0))

    def inputs(self) -> list[str]:
        return [path for question in self.questions for path in question.request.paths()]


def parse_assignment(text: str, name: str, commands: Commands) -> Assignment:
    """Paths in it are relative to the folder in `name`."""
    sections = _sections(text, name)
    title = next((each for each in sections if each.lower() == "assignment"), "")
    head = sections.pop(title, {})
    with about(f"{name}, [assignment]"):
        _check_keys(head, _HEAD_KEYS)
        sentences = head.get("sentences")
        if sentences is not None and not (sentences.isdecimal() and int(sentences[:9])):
            raise NgramError(f"sentences must be a whole number above 0, not {quoted(sentences)}.")
        known = {n: o for command in ASKABLE[::-1] for n, o in commands.options(command).items()}
        shared = parse_options(_arguments(head.get("options", ""), known), "prob", known.values())
        if stray := shared.get("sources"):
            raise NgramError(
                f"options has {quoted(stray[0])}, which is no option. A file goes in corpus."
            )
        corpus = _arguments(head.get("corpus", ""), {})
    if not sections:
        raise NgramError(f"{name} has no question. Add a section such as [Q1], with a line ask = …")
    questions = []
    for id_, keys in sections.items():
        with about(f"{name}, [{id_}]"):
            keys = {"tolerance": head["tolerance"], **keys} if "tolerance" in head else keys
            questions.append(_question(id_, keys, corpus, shared, os.path.dirname(name), commands))
    size = whole_number("sentences", sentences, 1) if sentences else None
    title, text, seed = head.get("title", "Assignment"), head.get("text", ""), head.get("seed", "0")
    return Assignment(name, title, text, size, seed, questions)


def _sections(text: str, name: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, default_section="\0")
    try:
        parser.read_string(text, name)
    except configparser.MissingSectionHeaderError as error:
        raise NgramError(
            f"{name}, line {error.lineno}, stands before any section. Start with [assignment]."
        ) from None
    except configparser.ParsingError as error:
        raise NgramError(
            f"{name}, line {error.errors[0][0]}, is neither a [section] nor key = value. "
            f"To go on from the line above, indent it."
        ) from None
    except (configparser.DuplicateSectionError, configparser.DuplicateOptionError) as error:
        what = getattr(error, "option", "that section")
        raise NgramError(
            f"{name}, line {error.lineno}, [{error.section}], repeats {what}. Keep one."
        ) from None
    _check_no_text_is_lost(text, name)
    return {section.strip(): dict(parser[section]) for section in parser.sections()}


def _check_no_text_is_lost(text: str, name: str) -> None:
    """An INI file's reader drops each line that starts with # or ;, even within a value."""
    key, key_indent = "", 0
    comment = 0  # the number of the last one since the key
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip()
        indent = len(line) - len(line.lstrip())
        if not bare:
            continue
        if bare.startswith(("#", ";")):
            comment = number
        elif not key or indent <= key_indent:
            key = "" if bare.startswith("[") else re.split("[=:]", bare)[0].strip().lower()
            key_indent, comment = indent, 0
        if comment and key in ("text", "title") and indent > key_indent:
            raise NgramError(
                f"{name}, line {comment}, could be a comment or a part of the {key}. Put a "
                f"comment below the {key}, with no indent. Join a line of {key} to the one above."
            )


def _check_keys(keys: Mapping[str, str], allowed: tuple[str, ...]) -> None:
    for key in keys:
        if key not in allowed:
            raise not_one_of("A key", key, allowed)
        if key in ("points", "tolerance", "sentences") and re.search("[#;]", keys[key]):
            raise NgramError(f"{key} has a comment after it. Put that on a line of its own.")


def _arguments(line: str, options: Mapping[str, Option]) -> list[str]:
    """Split the line as a shell would. A backslash stays, since Windows's paths have them."""
    line = line.translate(str.maketrans("“”", '""'))
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    takes_value = {flag(name) for name, option in options.items() if not option.is_switch}
    unquoted = ["", *re.sub(r""""[^"]*"|'[^']*'""", "_", line).split()]
    for before, word in pairwise(unquoted):
        if word.startswith(("#", ";")) and before not in takes_value:
            raise NgramError(
                f"{quoted(line)} has a {word[0]}, which could start a comment or be a word. Put a "
                "comment on a line of its own, or put double quotes round a word."
            )
    try:
        return list(lexer)
    except ValueError:
        raise NgramError(
            f"{quoted(line)} has a quote that is not closed. Put double quotes round a "
            f"word like don't."
        ) from None


def _ignores_unseen_context(given: dict[str, Any]) -> bool:
    order = whole_number("order", given.get("order", 2), 1, MAX_ORDER)
    return ignores_unseen_context(parse_smoothing(given.get("smoothing", "mle"), order, True))


def _question(
    id_: str,
    keys: Mapping[str, str],
    corpus: list[str],
    shared: dict[str, Any],
    folder: str,
    commands: Commands,
) -> Question:
    _check_keys(keys, _QUESTION_KEYS)
    command, *rest = keys.get("ask", "").removeprefix("ngram-ref ").split(maxsplit=1) or [""]
    if command not in ASKABLE:
        raise NgramError(
            f"It needs a line ask = COMMAND …, where the command is one of {', '.join(ASKABLE)}."
        )
    options = commands.options(command)
    own = parse_options(_arguments("".join(rest), options), command, options.values())
    sources = own.pop("sources", [])
    corpus = [] if command == "verify" else corpus  # it makes up its own
    for name in _NOT_IN_A_QUESTION:
        if name in own or name in shared:
            raise NgramError(f"A question only asks, and cannot use `{name}`. Take it out.")
    # A shared option is left out where this command, or this kind of source, has no use for it.
    named = sources or corpus
    kind = kind_of(named[0], own.get("input", shared.get("input"))) if named else ""
    unused = SETTLED[kind][0] if kind in SETTLED else ()
    given = {n: v for n, v in shared.items() if n in options and n not in unused} | own
    if "unseen_context" in given.keys() - own.keys() and _ignores_unseen_context(given):
        typed_only = {"unseen_context": None}
    else:
        typed_only = {}
    near = given.pop("tolerance", None)
    tolerance = Tolerance.parse(own.get("tolerance") or keys.get("tolerance") or near)
    typed = commands.request(command, [*named], given)
    request = typed.moved(lambda path: path if path == "{sentence}" else os.path.join(folder, path))
    request = request.changed(typed_only).expanded()
    for path in request.paths():
        if is_device(path) or "-" in typed.paths():
            raise NgramError("A question cannot read standard input or a device. Name a file.")
    if not request.sources and command not in ("lab", "verify"):
        raise NgramError("It has no corpus. Add a line such as corpus = train.txt to [assignment].")
    with about("points"):
        points = parse_number(keys.get("points", "1"))
    if not 0 <= points <= 10**6:
        raise NgramError(f"points must be from 0 to a million, not {quoted(keys['points'])}.")
    settings = [command, *sorted(f"{n}={json.dumps(value)}" for n, value in typed.given.items())]
    return Question(id_, points, keys.get("text", ""), tolerance, request, bool(sources), settings)
