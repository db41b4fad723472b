"""Any command, as one call from Python."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..core.conventions import Conventions
from ..core.errors import NgramError, quoted
from ..files.corpus import Corpus, corpus_in_memory
from ..files.disk import Path, bulk_work, path_text
from ..options.arguments import Arguments
from ..options.option import Option
from ..reports.report import Report
from .commands import command_named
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
    chosen = command_named(command)
    known = chosen.usage.options
    if "with_" in options:  # `with` is one of Python's own words
        options["with"] = options.pop("with_")
    if isinstance(options.get("conventions"), Conventions):
        differences = options.pop("conventions").differences(Conventions())
        options = {name: value for name, value in differences.items() if name in known} | options
    given = dict(options)
    for name, value in options.items():
        if name in known and value is not None:
            given[name] = _as_typed(known[name], value)
    named = [each for source in sources for each in _sources(source)]
    arguments = Arguments.checked(chosen.usage, named, given).expanded()
    with bulk_work(arguments.paths()):
        report = deliver(chosen, arguments).report
    report.spell = str  # a remedy names an argument, and not a flag
    return report


def verify(function: Callable[..., Any] | Path, of: str, **options: Any) -> Report:
    """Check a function, or a .py file, against the reference. `assert report["correct"], report`"""
    return run("verify", function, of=of, **options)


def _sources(value: Any) -> list[Any]:
    """Take a path, a list of paths, sentences, or a dictionary of sentences under their names."""
    if callable(value):
        return [value]
    if isinstance(value, (str, os.PathLike)):
        return [path_text(value)]
    if isinstance(value, Mapping):
        return [corpus_in_memory(each)._replace(name=str(name)) for name, each in value.items()]
    if isinstance(value, (list, tuple)) and _are_paths(value):
        return list(map(path_text, value))
    return [corpus_in_memory(value)]


def _are_paths(items: list[Any] | tuple[Any, ...]) -> bool:
    """Strings with spaces that name no file are sentences, which someone forgot to split."""
    if not items or not all(isinstance(each, (str, os.PathLike)) for each in items):
        return False
    return any(map(os.path.exists, items)) or " " not in str(items[0])


def _as_typed(option: Option, value: Any) -> Any:
    """Turn a Python value into what the command line would have given."""
    is_list = isinstance(value, (list, tuple))
    if option.is_switch:
        return bool(value)
    if option.name == "answers":
        are_pairs = is_list and value and isinstance(value[0], (list, tuple))
        if are_pairs or isinstance(value, Mapping):
            return [_answers(value)]
    if option.reads and option.many:
        return _sources(value)
    if option.reads:  # a file of words, or the words themselves
        is_path = isinstance(value, (str, os.PathLike))
        return path_text(value) if is_path else Corpus("", [list(value)])
    if is_list and option.metavar in ("TEXT", "WORD") and not option.many:
        are_sentences = option.repeats and any(" " in str(each) for each in value)
        if not are_sentences:
            raise NgramError(
                f"`{option.name}` is text, not a list of tokens: {quoted(value)}. Join it."
            )
    if option.many or option.repeats:
        return list(map(str, value if is_list else [value]))
    return ",".join(map(str, value)) if is_list else str(value)


def _answers(table: Any) -> object:
    from ..marking.answer_sheets import Pairs
    from ..marking.code.calls import pairs_in

    try:
        rows = [(" ".join(key), "" if each is None else str(each)) for key, each in pairs_in(table)]
    except (TypeError, ValueError):
        raise NgramError(
            "`answers` needs files, a dictionary from n-grams to numbers, or a list of such pairs."
        ) from None
    return Pairs(rows)
