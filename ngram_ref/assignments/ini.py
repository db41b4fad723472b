"""Reads the INI format, and a line of options within it."""

import configparser
import re
import shlex
from collections.abc import Mapping
from itertools import pairwise

from ..core.errors import NgramError, flag, quoted
from ..options.option import Option


def sections_of(text: str, name: str) -> dict[str, dict[str, str]]:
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


def words_of(line: str, options: Mapping[str, Option]) -> list[str]:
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
