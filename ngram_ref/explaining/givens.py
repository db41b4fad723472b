"""What a worksheet must print for a question to be solved: the corpus, a table, a test text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.text.display import conditional, label
from ..core.text.tokens import Tokenization
from ..experiments.sources import Files
from ..experiments.text import TextExperiment
from ..reports.blocks import Table

if TYPE_CHECKING:
    from ..experiments.model import Experiment
    from ..files.tables import GivenTable

_MOST_PRINTED = 800  # tokens or cells; anything longer is only named


class Given(NamedTuple):
    caption: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Any, ...], ...] = ()

    def table(self) -> Table:
        return Table(self.columns, self.rows, matrix=True)


def given_text(
    caption: str,
    experiment: TextExperiment,
    sentences: Iterable[list[str]],
    name: str,
    is_drawn: bool = False,  # then no file has it, so it is printed however long it is
) -> Given:
    """Print the text as the model sees it, so that the student needs no rule for tokens."""
    rows = []
    size = 0
    for words in sentences:
        rows.append((tuple(words),))
        size += len(words)
        if size > _MOST_PRINTED and not is_drawn:
            how = _how_to_split(experiment.tokenization)
            return Given(f"{caption} is {name}. Split each sentence {how}.")
    return Given(f"{caption}, with a space between its tokens:", (), tuple(rows))


def given_files(
    caption: str, experiment: TextExperiment, files: Files, as_fragments: bool = False
) -> Given:
    sentences = experiment.source.sentences(files, experiment.splitting, as_fragments)
    return given_text(caption, experiment, sentences, files.names, files.is_drawn)


def _how_to_split(way: Tokenization) -> str:
    if way.matches_corpus or way.tokenizer == "whitespace":
        text = "at the spaces"
    elif way.tokenizer == "characters":
        text = "into characters"
    else:
        text = "into words and punctuation marks"
    if way.lower:
        text += ", in lower case"
    if way.no_punctuation:
        text += ", and drop the punctuation"
    return text


def given_source(experiment: "Experiment") -> list[Given]:
    source = experiment.source
    if experiment.table:
        what = "counts" if source.is_estimated else "probabilities"
        if experiment.table.listed is not None:
            return _given_list(experiment.table, what, source.files.names)
        return [_given_table(experiment.table, what, source.files.names)]
    if source.kind == "arpa":
        return [Given(f"The model is the ARPA file {source.files.names}.")]
    givens = [given_files("The corpus", experiment, source.files)]
    if words := experiment.settings.vocabulary:
        givens.append(given_text("The vocabulary", experiment, [list(words)], "the given list"))
    return givens


def _given_list(table: "GivenTable", what: str, name: str) -> list[Given]:
    """Print an excerpt that came as a list, with every number that it gives and no other."""
    listed = table.listed or {}
    if len(listed) > _MOST_PRINTED:
        return [Given(f"The {what} are in {name}.")]
    if what == "probabilities":
        rows = tuple((conditional(ngram), value) for ngram, value in listed.items())
        return [Given(f"The probabilities of {name}:", (), rows)]

    in_grid = {(*context, word) for context, cells in table.rows.items() for word in cells}
    in_grid.update(table.rows)
    others = []
    for ngram, count in listed.items():
        if ngram not in in_grid:
            others.append((f"c({label(ngram)})" if ngram else "N, the number of tokens", count))
    grid = _grid(table, what, name, empty=None)
    givens = [grid._replace(caption=f"An empty cell is not given. {grid.caption}")]
    if others:
        givens.append(Given("These counts are given too:", (), tuple(others)))
    return givens


def _given_table(table: "GivenTable", what: str, name: str) -> Given:
    if len(table.rows) * len(table.words) > _MOST_PRINTED:
        return Given(f"The {what} are in {name}.")
    empty = None if table.totals and what == "probabilities" else 0
    return _grid(table, what, name, empty)


def _grid(table: "GivenTable", what: str, name: str, empty: int | None) -> Given:
    columns = ["", *table.words]
    if table.totals:
        columns.append("(all words)")
    rows = []
    for context, values in table.rows.items():
        row = [context, *(values.get(word, empty) for word in table.words)]
        if table.totals:
            row.append(table.totals.get(context))
        rows.append(tuple(row))
    caption = f"The {what} of {name}. Each row is a context, and each column the next word:"
    return Given(caption, tuple(columns), tuple(rows))
