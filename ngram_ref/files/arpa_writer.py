"""Writing a model as an ARPA file, where ARPA can express it exactly."""

import math
import re
from collections.abc import Iterator
from typing import Any

from ..core.arithmetic import Number
from ..core.errors import NgramError, quoted
from ..core.model import Model
from ..core.renamed import with_our_names
from ..core.text.markers import END, UNKNOWN
from ..listed import SPACE, ZERO, ListedModel
from .disk import Path, path_text, write_files

_DIGITS = "%.10f"  # with no exponent
_NEARLY_ONE = 1 - 1e-9


def save_arpa(model: Model, path: Path) -> None:
    """Replace the file whole or not at all. A name that ends in .gz, .bz2 or .xz is compressed."""
    write_files({path_text(path): arpa_lines(model)})


def arpa_lines(model: Model) -> Iterator[str]:
    model = with_our_names(model)  # which are ARPA's too
    if obstacle := _obstacle(model):
        raise NgramError(f"An ARPA file cannot express this model: {obstacle}.")
    return _lines(model)


def _obstacle(model: Model) -> str | None:
    estimator, (starts, ends) = model.settings.smoothing.estimator, model.settings.padding
    if model.order > 1 and not estimator.backs_off:
        return (
            f"ARPA backs off to shorter contexts, and this model ({estimator.name}) does not. "
            "Use one that does, such as `smoothing=kneser-ney`"
        )
    if ends != 1 or (model.order > 1 and starts != 1):
        return "ARPA's readers pad with one <s> and one </s>. Use `start=1` `end=1`"
    if not estimator.gives_probabilities:
        return f"ARPA holds probabilities, and {estimator.name} gives scores. Use katz"
    if model.settings.conventions.boundaries == "cross":
        return "ARPA's readers score each sentence alone. Use `boundaries=cut`"
    unseen = model.steps((END,) * model.order)[1:] if not isinstance(model, ListedModel) else []
    if any(step.formula and step.formula(0, 0) for _, step in unseen):
        return (
            "in ARPA an unseen word gets only a share of its shorter context's probability. Leave "
            "out the k of interpolation, and `unseen_context=uniform`"
        )
    if model.order > 2 and model.backoffs([(END, END)]) != [1]:  # a context that is never seen
        return "in ARPA an unseen context passes everything on. Use `unseen_context=pass`"
    if _room_for_unknown(model) < (1 if (UNKNOWN,) in model.counts else 0):
        return (
            f"V = {model.vocabulary_size} is too small for its words and {END}, so their "
            "probabilities would sum to over one. Use `markers=end,unk` and `vocab_size=auto`"
        )
    for word in model.counts.words:
        if not {*" \t\n\r\0"}.isdisjoint(word) and (word != " " or SPACE in model.counts.words):
            return f"ARPA parts words with spaces, and {quoted(word)} holds one. Join it with _"
    return None


def _room_for_unknown(model: Model) -> int:
    """Return how much of V is left when the words, </s> and any <s> have their places."""
    if isinstance(model, ListedModel) or not model.settings.uses_vocabulary_size:
        return 1
    return model.vocabulary_size - len(model.counts.words) - len({END, *model.markers} - {UNKNOWN})


def _lines(model: Model) -> Iterator[str]:
    sizes, sections = [], []
    for order, (texts, probabilities, backoffs) in enumerate(model.listing(), 1):
        if order == 1 and not (UNKNOWN in model.markers and _room_for_unknown(model)):
            probabilities[texts.index(UNKNOWN)] = 0  # V leaves it out, so the rest sum to one
        if " " in model.counts.words:
            texts = [re.sub(r"([^ ]+| )( |$)", _with_space_named, text) for text in texts]
        sizes.append(f"ngram {order}={len(texts)}\n")
        sections += [f"\n\\{order}-grams:", _section(texts, probabilities, backoffs)]
    yield from ["\\data\\\n", *sizes, *sections, "\n\\end\\\n"]


def _with_space_named(token: re.Match[str]) -> str:
    return token[1].replace(" ", SPACE) + token[2]


def _section(texts: list[str], probabilities: list[Number], backoffs: list[Number]) -> str:
    """Sorted, as IRSTLM needs; and all in one format, which is quickest."""
    line, columns = "\n%s\t%s", list[Any]([probabilities, texts])
    if all(probabilities) and max(probabilities, default=0) < _NEARLY_ONE:  # none is 0 or -99
        line, columns[0] = f"\n{_DIGITS}\t%s", list(map(math.log10, probabilities))
    else:
        columns[0] = _logarithms(probabilities)
    if backoffs:
        line, columns = line + "\t%s", [*columns, _logarithms(backoffs)]
    in_order = sorted(range(len(texts)), key=texts.__getitem__)
    cells: list[Any] = [None] * len(texts) * len(columns)
    for place, column in enumerate(columns):
        cells[place :: len(columns)] = map(column.__getitem__, in_order)
    return line * len(texts) % tuple(cells) + "\n"


def _logarithms(values: list[Number]) -> list[str]:
    """Each distinct one is written once."""
    written = {value: _DIGITS % math.log10(value) if value else str(ZERO) for value in set(values)}
    written |= {value: "0" for value, text in written.items() if not float(text)}
    return list(map(written.__getitem__, values))
