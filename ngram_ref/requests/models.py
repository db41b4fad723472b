"""A request's model: estimated from a corpus or from counts, or listed in a table or in ARPA."""

from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ..core.arithmetic import parse_number
from ..core.conventions import CHOICES, PRESETS, Conventions
from ..core.counts import Counts
from ..core.errors import NgramError, about, quoted
from ..core.estimators.smoothing import ESTIMATORS, Smoothing, parse_smoothing
from ..core.model import Model
from ..core.settings import Settings
from ..core.text.display import listed
from ..core.text.markers import UNKNOWN, as_marker
from ..core.text.tokens import Tokenization
from ..core.training import check_follows_unseen_context, with_vocabulary
from ..engine.training import build, count_text, tuned
from ..files.corpus import MODEL_KINDS
from ..files.disk import display_name, read_text
from ..files.vocabularies import parse_vocabulary
from ..progress import progress
from .options import ANY_INPUT, Option, order_option
from .request import Request
from .texts import RequestedText, signature

if TYPE_CHECKING:
    from ..engine.recounting import Recounter
    from ..files.tables import GivenTable
    from ..listed import ArpaEntries

CONVENTIONS = {
    each.name: Option(
        each.name,
        each.metadata["meaning"],
        metavar="" if each.name in CHOICES else "LIST" if each.name == "markers" else "N",
        choices=tuple(map(str, CHOICES.get(each.name, ()))),
    )
    for each in fields(Conventions)
    if each.name != "marker_names"  # an input option, since commands with no model take it too
}
_FOR_SOME_COMMANDS = {"per", "ties", "first_words"}
_ESTIMATION = {"smoothing", "tune", "vocabulary", *CONVENTIONS} - _FOR_SOME_COMMANDS
SETTLED = {
    "counts": ({"min_count", "vocabulary", "boundaries"}, "a table of counts is used as it stands"),
    "probs": (_ESTIMATION - {"start", "end"}, "a table of probabilities is used as it stands"),
    "arpa": (_ESTIMATION, "an ARPA model is used as it stands"),
}


def model_options(*also: str, smoothing: str = "mle") -> dict[str, list[Option]]:
    """`also` names the conventions that affect only some commands, and do affect this one."""
    estimators = f"the estimator: {', '.join(ESTIMATORS)}. A parameter follows, as in add-k:0.5"
    tune = "choose the estimator's parameters to suit this held-out text"
    vocabulary = "the words, listed in this file; any other is <unk>"
    return {
        "input": ANY_INPUT,
        "model": [
            order_option(2),
            Option("smoothing", estimators, "NAME", smoothing),
            Option("tune", tune, "FILE", many=True, reads=True),
        ],
        "conventions": [
            Option("conventions", "sets all those below at once", "", "standard", tuple(PRESETS)),
            *(o for n, o in CONVENTIONS.items() if n not in _FOR_SOME_COMMANDS or n in also),
            Option("vocabulary", vocabulary, "FILE", reads=True),
        ],
    }


class RequestedModel(RequestedText):
    @cached_property
    def kind(self) -> str:
        """`corpus`, or the kind of model that the source holds."""
        kind = next((kind for kind in MODEL_KINDS if kind in self.kinds), "corpus")
        if kind == "corpus":
            return kind
        if len(self.request.sources) > 1 or not isinstance(self.request.sources[0], str):
            raise NgramError(
                f"A model ({kind}) must be the only source. Only score takes several, as a "
                "mixture of tables with `input=probs`."
            )
        settled, reason = SETTLED[kind]
        for name in sorted(settled & self.request.given.keys()):
            raise NgramError(f"`{name}` does not apply: {reason}. Leave it out.")
        return kind

    @cached_property
    def tokenization(self) -> Tokenization:
        plain = super().tokenization
        if self.kind != "arpa" or plain.tokenizer != "whitespace":
            return plain
        return plain._replace(known=lambda: self._arpa.words)

    def _source_text(self) -> tuple[str, str]:
        path, progress.stage = str(self.request.sources[0]), "Reading"
        return read_text(path, self.request.get("encoding")), display_name(path)

    @cached_property
    def table(self) -> "GivenTable":
        from ..files.tables import parse_table

        order = self.request.order if "order" in self.request.given else None
        text, name = self.once("table", self._source_text)
        parse = partial(parse_table, text, name, self.tokenization, self.kind == "counts", order)
        return self.once(("table", self.tokenization.key, order), parse)

    @property
    def _arpa(self) -> "ArpaEntries":
        from ..files.arpa_reader import parse_arpa

        return self.once("arpa", lambda: parse_arpa(*self._source_text()))

    @cached_property
    def untuned(self) -> Settings:
        given, order = self.request.given, self.request.order
        conventions = PRESETS[self.request.get("conventions")]
        if self.kind in ("counts", "probs"):
            from ..files.table_models import table_conventions

            conventions = table_conventions(self.table, conventions)
            order = order if "order" in given else self.table.order
        if changes := {name: given[name] for name in CONVENTIONS if name in given}:
            conventions = replace(conventions, **changes)
        smoothing = parse_smoothing(self.request.get("smoothing"), order, "tune" in given)
        if "unseen_context" in given:
            check_follows_unseen_context(smoothing, given["unseen_context"])
        settings = Settings(order, smoothing, conventions, self.tokenization)
        return with_vocabulary(settings, self._vocabulary()) if "vocabulary" in given else settings

    def _vocabulary(self) -> list[str]:
        source, encoding = self.request.get("vocabulary"), self.request.get("encoding")
        if isinstance(source, str):
            text = self.once("vocabulary", lambda: read_text(source, encoding))
            words = parse_vocabulary(text, display_name(source))
        else:
            words = source.content[0]
        return [self.tokenization.word(word.replace("␣", " ")) for word in words]

    @cached_property
    def settings(self) -> Settings:
        if "tune" not in self.request.given:
            return self.untuned
        if self.kind == "counts" and self.table.totals is not None:
            raise NgramError(f"`tune` needs all the counts, and {self.table.name} is an excerpt.")
        return replace(self.untuned, smoothing=self.once(self.tuning, self._tune))

    @property
    def tuning(self) -> tuple[object, ...]:
        """All that tuning depends on."""
        settings, ours = self.untuned, vars(self.untuned.conventions)
        rest = [ours[name] for name in ours if name not in ("start", "end", "per", "ties")]
        return settings.counting, str(settings.smoothing), *rest

    def _tune(self) -> Smoothing:
        held_out, counts, progress.stage = self.held_out("tune"), self.counts, "Tuning"
        return tuned(counts, self.untuned, held_out).smoothing

    @property
    def counts(self) -> Counts:
        return self.once(self.untuned.counting, self._count)

    def _count(self) -> Counts:
        if self.kind == "counts":
            from ..files.table_models import table_counts

            return table_counts(self.table, self.untuned)
        progress.stage = "Counting"
        if self.memory.get("is large") and (
            recounter := self.once(self.whole.untuned.reading, self.whole._recounter)
        ):
            return recounter.counts(self.untuned)
        counts = count_text(self.sentences(), self.untuned)
        self.memory["is large"] = type(counts) is not Counts
        return counts

    @cached_property
    def whole(self) -> "RequestedModel":
        """The same, with nothing of the text lost that a diagnosis can as well drop afterwards."""
        changes: dict[str, object] = {"boundaries": "cut", "min_count": 1, "vocabulary": None}
        if self.tokenization.tokenizer in ("words", "whitespace"):  # they take each word alone
            changes |= {"lower": False, "no_punctuation": False}
        return self.changed(changes)

    def _recounter(self) -> "Recounter | None":
        from ..engine.recounting import recounter

        settings, sentences = self.untuned, self.sentences()
        return recounter(self.once(settings.counting, lambda: count_text(sentences, settings)))

    def model(self, exact: bool = True) -> Model:
        settings = self.settings  # refused, if they must be, before any counting
        if self.kind == "corpus":
            model = build(self.counts, settings, exact)
        elif self.kind == "arpa":
            from ..files.arpa_reader import arpa_model

            model = arpa_model(self._arpa, settings.conventions)
        else:
            from ..files.table_models import count_model, probability_model

            if self.kind == "probs":
                model = probability_model(self.table, settings.conventions)
            else:
                model = count_model(self.table, self.counts, settings, exact)
        if "order" in self.request.given and self.request.order != model.order:
            source = self.request.sources[0]
            raise NgramError(f"{source} is a model of order {model.order}. Leave out `order`.")
        progress.stage = "Computing"
        return model

    @property
    def is_estimated(self) -> bool:
        return self.kind in ("corpus", "counts")

    def context(self) -> list[str]:
        crosses = self.request.get("boundaries") == "cross"
        return self.tokenization.context(self.request.get("after") or "", crosses)

    def word(self, model: Model, text: str, option: str) -> str:
        """One token, taken whole."""
        for spelling in filter(None, (text, text.strip(), text.replace("␣", " "))):
            word = self.tokenization.word(spelling)
            word = word if word in model.counts.words else as_marker(word)
            if word == UNKNOWN or not model.unknown_words([word]):
                return word
        pieces = self.tokenization.tokens(text)
        if len(pieces) == 1:
            return pieces[0]
        outcome = (
            f"splits {quoted(text)} into {listed(pieces)}" if pieces else f"drops {quoted(text)}"
        )
        raise NgramError(
            f"`{option}` takes single tokens, and the tokenizer {outcome}. Give one token, or "
            "choose another tokenizer, as in `tokenizer=whitespace`."
        )

    def signature(self, model: Model, **own: object) -> str:
        preset, settings = self.request.get("conventions"), model.settings
        named: dict[str, object] = {"order": model.order != 2 and model.order}
        if self.is_estimated and settings.smoothing.estimator.smooths:
            named["smoothing"] = str(settings.smoothing)
        named |= self.text_settings()
        if self.kind != "corpus":
            named["input"] = self.kind
        named |= settings.conventions.differences(PRESETS[preset])
        named["vocabulary"] = settings.vocabulary and "given"
        named |= {name: self.request.get(name) for name in ("fragment", "prefix", "log_base")} | own
        named["V"] = settings.uses_vocabulary_size and model.vocabulary_size
        return signature(preset, named)


def priors_of(request: Request) -> list[Fraction]:
    """One for each source. They are equal unless they are given."""
    size = len(request.sources)
    if "prior" not in request.given:
        return [Fraction(1, size)] * size
    with about("`prior`"):
        priors = [parse_number(each) for each in request.get("prior").split(",")]
    if len(priors) != size or min(priors) < 0 or sum(priors) != 1:
        raise NgramError(
            f"`prior` needs {size} numbers, one for each source, that are not negative and sum "
            "to 1. Fractions such as 1/3 are allowed."
        )
    return priors
