"""A command with its sources and options, from the command line, from Python or from a golden."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from ..core.errors import MAX_ORDER, NgramError, flag, not_one_of, whole_number
from ..core.text.marker_names import MarkerNames
from ..files.corpus import Corpus
from ..files.disk import matching
from ..reports.report import Report
from .options import Option

Source = str | Corpus  # for `verify`, a function too


class Commands(NamedTuple):
    """All the commands. A request carries them, so that one command can run another."""

    summaries: Mapping[str, str]
    load: Callable[[str], Any]
    may_run_code: bool = True

    def module(self, command: str) -> Any:
        if command not in self.summaries:
            raise not_one_of("The command", command, self.summaries)
        return self.load(command)

    def check_may_run_code(self) -> None:
        if not self.may_run_code:
            raise NgramError("its command runs someone's code, which check never does. Remove it.")

    def options(self, command: str) -> dict[str, Option]:
        groups = self.module(command).OPTIONS.values()
        return {option.name: option for group in groups for option in group}

    def request(self, command: str, sources: list[Source], given: dict[str, Any]) -> "Request":
        request = Request(command, sources, {}, self.options(command), self).changed(given)
        for name, value in request.given.items():
            if name not in request.options:
                raise NgramError(f"{command} has no option `{name}`. See ngram-ref {command} -h.")
            choices = request.options[name].choices
            if choices and value not in choices:
                raise not_one_of(f"`{name}`", value, choices)
        for name, option in request.options.items():
            if option.required and name not in request.given:
                raise NgramError(f"{command} needs `{name}`: {option.help}.")
        return request


class Request(NamedTuple):
    command: str
    sources: list[Source]
    given: dict[str, Any]  # as typed: a string, a list of them, or True
    options: dict[str, Option]
    commands: Commands

    @property
    def order(self) -> int:
        return whole_number("order", self.get("order"), 1, MAX_ORDER)

    def get(self, name: str) -> Any:
        """An option's value or its default; None where this command has no such option."""
        return self.given.get(name, self.options[name].default) if name in self.options else None

    def changed(self, changes: dict[str, Any]) -> "Request":
        merged = (self.given | changes).items()
        return self._replace(given={n: v for n, v in merged if v is not None and v is not False})

    def report(self) -> Report:
        if self.paths().count("-") > 1:
            raise NgramError("Standard input can be read only once. Put the rest in a file.")
        report: Report = self.commands.module(self.command).report(self)
        if names := MarkerNames.parse(self.get("marker_names")):
            from ..reports.respelling import respell

            respell(report, names.theirs)
        report.all_rows = bool(self.get("all"))
        return report

    def paths(self) -> list[str]:
        """Every file that it reads."""
        found: list[str] = []

        def note(path: str) -> str:
            found.append(path)
            return path

        self.moved(note)
        return found

    def moved(self, move: Callable[[str], str]) -> "Request":
        """The same, with each file that it reads under another name."""

        def each(source: Any) -> Any:
            if isinstance(source, list):
                return list(map(each, source))
            is_file = isinstance(source, str) and not source.startswith("nltk:")
            return move(source) if is_file else source

        files = {n: each(value) for n, value in self.given.items() if self.options[n].reads}
        return self._replace(sources=each(self.sources), given=self.given | files)

    def expanded(self) -> "Request":
        """The same, with the files that match in place of each pattern such as dev/*.txt."""

        def files(sources: list[Source]) -> list[Source]:
            return [f for s in sources for f in (matching(s) if isinstance(s, str) else [s])]

        many = [name for name in self.given if self.options[name].reads and self.options[name].many]
        lists = {name: files(self.given[name]) for name in many}
        return self._replace(sources=files(self.sources), given=self.given | lists)

    def arguments(self) -> list[str] | None:
        """A command line for it. There is none for sentences that were passed from Python."""
        lists = [value if isinstance(value, list) else [value] for value in self.given.values()]
        if any(isinstance(each, Corpus) or callable(each) for each in chain(self.sources, *lists)):
            return None
        return [self.command, *map(str, self.sources), *self.flags(self.given)]

    def flags(self, settings: dict[str, Any]) -> Iterator[str]:
        for name, option in self.options.items():
            if name not in settings:
                continue
            value = settings[name]
            values = list(map(str, value if option.many or option.repeats else [value]))
            if option.is_switch:
                yield flag(name if value else option.opposite)
            elif any(each.startswith("--") for each in values):  # these would read as options
                yield from (f"{flag(name)}={each}" for each in values)
            elif option.repeats:
                yield from (part for each in values for part in (flag(name), each))
            else:
                yield from (flag(name), *values)
