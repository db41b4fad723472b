"""From command-line arguments to a request."""

import argparse
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from ..core.errors import NgramError, flag
from .options import Option
from .request import Commands, Request

PROGRAM = "ngram-ref"
_SHIELD = "\0"  # no real argument can hold it
_SOURCES = (
    "SOURCE",
    "a text file with one sentence on each line; or .json, .py, .arpa or .gz; - for standard "
    "input; nltk:brown, nltk:brown/news or nltk:brown-tagged",
)


class Help(Exception):
    """The arguments ask for this text, in place of a result."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NgramError(f"{message.replace(_SHIELD, '')}. See {self.prog} --help.")


def parse(arguments: Sequence[str], commands: Commands) -> Request:
    if not arguments:
        raise NgramError(f"Name a command: {', '.join(commands.summaries)}. See {PROGRAM} --help.")
    command, *rest = arguments
    if command in ("-h", "--help", "help"):
        raise Help(_overview(commands))
    module = commands.module(command)
    parser = _parser(f"{PROGRAM} {command}", module.OPTIONS, getattr(module, "SOURCES", _SOURCES))
    given = vars(parser.parse_intermixed_args(list(_shielded(rest))))
    if given.pop("help", False):
        parser.description = f"{commands.summaries[command]}\n\nexample: {PROGRAM} {module.EXAMPLE}"
        raise Help(parser.format_help())
    return commands.request(command, given.pop("sources", []), given)


def parse_options(arguments: list[str], name: str, options: Iterable[Option]) -> dict[str, Any]:
    """What these arguments give, with any that are no option's under `sources`."""
    parser = _parser(f"{PROGRAM} {name}", {name: options}, _SOURCES)
    return vars(parser.parse_intermixed_args(list(_shielded(arguments))))


def _overview(commands: Commands) -> str:
    lines = "".join(f"  {name:12}{summary}\n" for name, summary in commands.summaries.items())
    return (
        f"usage: {PROGRAM} COMMAND [SOURCE...] [options]\n\n"
        f"An exact answer key for n-gram language models.\n\n{lines}\n"
        f"Try: {PROGRAM} lab\nFor a command's options: {PROGRAM} COMMAND --help\n"
    )


def _parser(name: str, groups: Mapping[str, Iterable[Option]], sources: tuple[str, str]) -> _Parser:
    metavar, meaning = sources
    parser = _Parser(
        name,
        usage=f"%(prog)s [{metavar}...] [options]",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("sources", nargs="*", type=_unshielded, metavar=metavar, help=meaning)
    parser.add_argument("-h", "--help", action="store_true", help="show this text")
    for title, options in groups.items():
        group = parser.add_argument_group(title)
        for option in options:
            group.add_argument(flag(option.name), **_declaration(option))
            if option.opposite:
                undo = f"undo {flag(option.name)}"
                name = flag(option.opposite)
                group.add_argument(name, action="store_false", dest=option.name, help=undo)
    return parser


def _declaration(option: Option) -> dict[str, Any]:
    text = option.help.replace("%", "%%")
    if option.is_switch:
        return {"action": "store_true", "help": text}
    text += " (required)" * option.required
    text += "" if option.default is None else f" (default: {option.default})"
    metavar = option.metavar or "|".join(option.choices)
    repeats = {"action": "extend", "nargs": "+"} if option.many else {}
    repeats |= {"action": "append"} if option.repeats else {}
    return {"type": _unshielded, "metavar": metavar, "help": text, **repeats}


def _shielded(arguments: list[str]) -> Iterator[str]:
    """Tokens such as -LRB- and -- are values, which argparse would take for options."""
    for argument in arguments:
        if re.match(r"--[a-z]|-h\Z", argument):
            yield argument.replace("=", "=" + _SHIELD, 1)
        else:
            yield _SHIELD + argument


def _unshielded(argument: str) -> str:
    return argument.removeprefix(_SHIELD)
