"""A command's sources and options as they were typed, before a question is built from them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..core.errors import MAX_ORDER, NgramError, not_one_of, whole_number
from ..core.text.marker_names import MarkerNames
from ..experiments.sources import Files, Source, TextFile, name_of
from ..experiments.text import TextExperiment
from ..files.disk import DEFAULT_ENCODING, matching
from ..files.texts import Splitting
from .option import Usage


class Arguments(NamedTuple):
    usage: Usage
    sources: list[Any]  # paths or files in memory; for `verify`, a function too
    given: dict[str, Any]  # a string, a list of them, or True

    @classmethod
    def checked(cls, usage: Usage, sources: list[Any], given: Mapping[str, Any]) -> "Arguments":
        arguments = cls(usage, sources, {}).changed(given)
        options, command = usage.options, usage.name
        for name, value in arguments.given.items():
            if name not in options:
                raise NgramError(f"{command} has no option `{name}`. See ngram-ref {command} -h.")
            if options[name].choices and value not in options[name].choices:
                raise not_one_of(f"`{name}`", value, options[name].choices)
        for name, option in options.items():
            if option.required and name not in arguments.given:
                raise NgramError(f"{command} needs `{name}`: {option.help}.")
        return arguments

    def get(self, name: str) -> Any:
        """Return an option's value or its default; None if this command has no such option."""
        if name in self.given:
            return self.given[name]
        option = self.usage.options.get(name)
        return option.default if option else None

    @property
    def order(self) -> int:
        return whole_number("order", self.get("order"), 1, MAX_ORDER)

    def changed(self, changes: Mapping[str, Any]) -> "Arguments":
        """Return a copy with other options. None or False takes one away."""
        merged = {**self.given, **changes}
        given = {
            n: value for n, value in merged.items() if value is not None and value is not False
        }
        return self._replace(given=given)

    # ---- The files that it names

    def paths(self) -> list[str]:
        """Return every file that it reads."""
        found: list[str] = []

        def note(path: str) -> str:
            found.append(path)
            return path

        self.moved(note)
        return found

    def moved(self, move: Callable[[str], Any]) -> "Arguments":
        """Return a copy in which each file that it reads has another name."""

        def each(source: Any) -> Any:
            if isinstance(source, list):
                return list(map(each, source))
            is_file = isinstance(source, str) and not source.startswith("nltk:")
            return move(source) if is_file else source

        options = self.usage.options
        files = {name: each(value) for name, value in self.given.items() if options[name].reads}
        return self._replace(sources=each(self.sources), given=self.given | files)

    def expanded(self) -> "Arguments":
        """Return a copy with the files that match in place of each pattern such as dev/*.txt."""

        def files(sources: list[Any]) -> list[Any]:
            found: list[Any] = []
            for source in sources:
                found += matching(source) if isinstance(source, str) else [source]
            return found

        given = dict(self.given)
        for name, option in self.usage.options.items():
            if name in given and option.reads and option.many:
                given[name] = files(given[name])
        return self._replace(sources=files(self.sources), given=given)

    def line(self) -> list[str] | None:
        """Return its command line. There is none for sentences that were passed from Python."""

        def typed(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(typed, value))
            if isinstance(value, TextFile):
                return value.name
            if not isinstance(value, (str, int)):
                raise LookupError
            return value

        try:
            given = {name: typed(value) for name, value in self.given.items()}
            return [self.usage.name, *typed(self.sources), *self.usage.flags(given)]
        except LookupError:
            return None

    # ---- What they mean

    def files(self, takes_folders: bool = False) -> Files:
        """Return the sources."""
        if not self.sources:
            message = (
                f"{self.usage.name} needs a source: a file, - for standard input, or nltk:brown."
            )
            lists = [name for name in self.given if self.usage.options[name].many]
            if lists:
                message += f" Put it first: every name after `{lists[0]}` belongs to that."
            raise NgramError(message)
        return Files(self.sources, self.get("input"), self._encoding, None, takes_folders)

    def named_files(self, option: str, takes_folders: bool = False) -> Files | None:
        """Return the files that an option names, such as held-out text."""
        if option not in self.given:
            return None
        value = self.given[option]
        items = value if isinstance(value, list) else [value]
        like = name_of(self.sources[0]) if self.sources else ""
        return Files(items, self.get("input"), self._encoding, like, takes_folders)

    @property
    def _encoding(self) -> str:
        return str(self.get("encoding") or DEFAULT_ENCODING)

    def splitting(self) -> Splitting:
        return Splitting(
            self.get("tokenizer"),
            lower=bool(self.get("lower")),
            no_punctuation=bool(self.get("no_punctuation")),
            names=MarkerNames.parse(self.get("marker_names")),
        )

    def text_experiment(self) -> TextExperiment:
        return TextExperiment(Source(self.files()), self.splitting())
