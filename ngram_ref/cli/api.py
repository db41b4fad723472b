"""Any command, as one call from Python."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..commands import COMMANDS
from ..core.conventions import Conventions
from ..core.errors import NgramError, quoted
from ..files.corpus import Corpus, corpus_in_memory
from ..files.disk import Path, bulk_work, path_text
from ..reports.report import Report
from ..requests.options import Option
from ..requests.request import Source
from .delivery import deliver


def run(
    command: str, *sources: Path | Iterable[Iterable[str]] | Callable[..., Any], **options: Any
) -> Report:
    """Options are the command line's, with _ for -. A source is a path, or lists of tokens.

    >>> run("lab")["next"]["word"]
    'ngram'
    >>> run("prob", [["a", "b"], ["a", "c"]], word="b", after="a")["probability"] == 1 / 2
    True
    """
    known = COMMANDS.options(command)
    if isinstance(conventions := options.get("conventions"), Conventions):
        own = conventions.differences(Conventions()).items()
        options = {name: value for name, value in own if name in known} | options
        del options["conventions"]
    given = {
        name: _as_typed(known[name], value) if name in known and value is not None else value
        for name, value in options.items()
    }
    named = [each for source in sources for each in _sources(source)]
    request = COMMANDS.request(command, named, given).expanded()
    with bulk_work(request.paths()):
        return deliver(request).report


def verify(function: Callable[..., Any] | Path, of: str, **options: Any) -> Report:
    """Check a function, or a .py file, against the reference. `assert report["correct"], report`"""
    return run("verify", function, of=of, **options)


def _sources(value: Any) -> list[Source]:
    """From a path, a list of paths, sentences, or a dictionary of sentences under their names."""
    if callable(value):
        return [value]
    if isinstance(value, Mapping):
        return [corpus_in_memory(each)._replace(name=str(name)) for name, each in value.items()]
    paths = value if isinstance(value, (list, tuple)) else [value]
    if paths and all(isinstance(each, (str, os.PathLike)) for each in paths):
        if paths is value and not any(map(os.path.exists, paths)) and " " in str(paths[0]):
            return [corpus_in_memory(value)]  # text where tokens belong, which it refuses
        return list(map(path_text, paths))
    return [corpus_in_memory(value)]


def _as_typed(option: Option, value: Any) -> Any:
    is_list = isinstance(value, (list, tuple))
    if option.is_switch:
        return bool(value)
    are_pairs = is_list and value and isinstance(value[0], (list, tuple))
    if option.name == "answers" and (are_pairs or isinstance(value, Mapping)):
        return [_answers(value)]
    if option.reads and option.many:
        return _sources(value)
    if option.reads:  # a file of words, or the words themselves
        is_path = isinstance(value, (str, os.PathLike))
        return path_text(value) if is_path else Corpus("", [list(value)])
    are_tokens = is_list and not (option.repeats and any(" " in str(each) for each in value))
    if are_tokens and option.metavar in ("TEXT", "WORD") and not option.many:
        raise NgramError(
            f"`{option.name}` is text, not a list of tokens: {quoted(value)}. Join it."
        )
    if option.many or option.repeats:
        return list(map(str, value if is_list else [value]))
    return ",".join(map(str, value)) if is_list else str(value)


def _answers(table: Any) -> Corpus:
    """As the rows of a sheet: an n-gram or a question's id, then the answer."""
    from ..teaching.code.calls import pairs_in

    try:
        rows = [[" ".join(key), "" if each is None else str(each)] for key, each in pairs_in(table)]
    except (TypeError, ValueError):
        raise NgramError(
            "`answers` needs files, a dictionary from n-grams to numbers, or a list of such pairs."
        ) from None
    return Corpus("`answers`", rows)
