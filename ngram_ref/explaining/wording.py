"""A model's settings in plain sentences, so that a question can be solved from the page alone."""

from dataclasses import replace

from ..core.arithmetic import plain_number
from ..core.conventions import CHOICES, Conventions, affecting
from ..core.model import Model
from ..core.text.markers import END, START, UNKNOWN
from ..core.training import ignores_unseen_context
from ..listed import ListedModel


def model_name(order: int) -> str:
    return {1: "unigram", 2: "bigram", 3: "trigram"}.get(order, f"{order}-gram")


def padding_in_words(size: int, marker: str) -> str:
    return f"{['no', 'one', 'two', 'three'][size] if size < 4 else size} {marker}"


def in_a_list(items: list[str]) -> str:
    """
    >>> in_a_list(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def what_v_counts(model: Model, with_number: bool = True) -> str:
    number = f"{len(model.counts.words)} " if with_number else ""
    words = f"the {number}{'listed' if model.settings.vocabulary else 'distinct'} words"
    words = words.removesuffix("s") if number == "1 " else words
    return in_a_list([words, *model.markers]) if model.markers else f"{words}, and no marker"


def model_rules(model: Model) -> list[str]:
    settings, conventions = model.settings, model.settings.conventions
    starts, ends = map(padding_in_words, settings.padding, (START, END))
    rules = [] if isinstance(model, ListedModel) else _estimator_rules(model)
    rules.append(f"Each sentence starts with {starts} and ends with {ends}.")
    if conventions.min_count > 1:
        rules.append(f"A word seen fewer than {conventions.min_count} times becomes {UNKNOWN}.")
    if settings.uses_vocabulary_size:
        counted = f"V counts {what_v_counts(model, with_number=False)}."
        rules.append(f"V is {conventions.vocab_size}." if conventions.vocab_size else counted)
    if not isinstance(model, ListedModel):
        fate = f"is read as {UNKNOWN}" if UNKNOWN in model.markers else "has a count of 0"
        rules.append(f"A word outside the vocabulary {fate}.")
    estimator = settings.smoothing.estimator
    if settings.padding[0] and (estimator.backs_off or model.order == 1):
        is_word = START in model.markers and not estimator.adjusted
        fate = "counts as a word" if is_word else "is not counted"
        rules.append(f"Among the unigrams, {START} {fate}.")
    unusual = conventions.differences(Conventions())
    of_counts = [name for name in affecting("counts") if name in CHOICES and name in unusual]
    return rules + convention_rules(model, *estimator.conventions, *of_counts)


def convention_rules(model: Model, *names: str) -> list[str]:
    conventions = model.settings.conventions
    if ignores_unseen_context(model.settings.smoothing):
        conventions = replace(conventions, unseen_context="uniform")
    meanings = [CHOICES[n][getattr(conventions, n)] for n in names if _matters(model, n)]
    return [f"{meaning[0].upper()}{meaning[1:]}." for meaning in meanings]


def _matters(model: Model, convention: str) -> bool:
    starts, ends = model.settings.padding
    if convention == "unseen_context":
        return bool(model.settings.smoothing.weights) or model.settings.uses_vocabulary_size
    return {"denominator": not ends, "first_words": starts < model.order - 1}.get(convention, True)


def _estimator_rules(model: Model) -> list[str]:
    estimator, parameters, weights = model.settings.smoothing
    description = estimator.description or f"{estimator.name} smoothing"
    rules = [f"Use a {model_name(model.order)} model with {description}."]
    named = ["1/V", *(f"the {model_name(order)}s" for order in range(1, len(weights)))]
    if given := [f"{plain_number(w)} for {name}" for w, name in zip(weights, named) if w]:
        rules.append(f"The weights are {in_a_list(given[::-1])}.")
    for each in estimator.parameters:
        if each.name in parameters:
            value = plain_number(parameters[each.name])
            rules.append(f"{each.meaning} Take {each.symbol} = {value}.")
    if estimator.fallbacks:  # the same for every question, and not only those that one has met
        model.probabilities([(END,) * model.order])
    return rules + [f"At order {n}, {estimator.fallbacks[rule]}." for n, rule in model.fallbacks]


def step_rules(model: Model, *steps: str) -> list[str]:
    """State the conventions of the steps that only some questions have, such as perplexity."""
    return convention_rules(model, *(name for step in steps for name in affecting(step)))
