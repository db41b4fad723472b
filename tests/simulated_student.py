"""A student who plants one known mistake in a random question. It imports nothing of ours."""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

WORDS = "the a cat dog sat ran on mat we like tea jam you see old red big fish eat now".split()
ESTIMATORS = ["mle", "add-one", "add-one", "add-k:0.5", "interpolated:0.7,0.3", "witten-bell"]
KINDS = ["prob", "score", "perplexity", "table"]


@dataclass(frozen=True)
class Method:
    """How the student works. The defaults are right."""

    estimator: str
    order: int
    starts: bool = True
    ends: bool = True
    markers_in_v: int = 2
    size: int | None = None
    lower: bool = False
    rare_words_unknown: bool = False
    slip: str = ""


class Model:
    def __init__(self, corpus, method):
        self.method = method
        self.seen = Counter(self.folded(word) for words in corpus for word in words)
        sentences = [self.padded(words) for words in corpus]
        self.unigrams = Counter(word for words in sentences for word in words if word != "<s>")
        self.bigrams = Counter(pair for words in sentences for pair in pairwise(words))
        words = self.unigrams.keys() - {"</s>", "<unk>"}
        self.size = method.size or len(words) + method.markers_in_v

    def folded(self, word):
        return word.lower() if self.method.lower else word

    def known(self, word):
        word = self.folded(word)
        return "<unk>" if self.method.rare_words_unknown and self.seen[word] == 1 else word

    def padded(self, words):
        words = [self.known(word) for word in words]
        if self.method.starts:
            words.insert(0, "<s>")
        if self.method.ends:
            words.append("</s>")
        return words

    def prob(self, word, context):
        followers = self.unigrams
        if context and self.method.order == 2:
            followers = Counter({b: n for (a, b), n in self.bigrams.items() if a == context})
        is_unigram = followers is self.unigrams
        count, total = followers[word], followers.total()
        if self.method.estimator == "witten-bell":
            lower = Fraction(1, self.size) if is_unigram else self.prob(word, None)
            if not total:
                return lower
            return (count + len(followers) * lower) / (total + len(followers))
        if self.method.estimator.startswith("interpolated"):
            unigram = Fraction(self.unigrams[word], self.unigrams.total())
            if is_unigram or not total:
                return unigram
            weight = Fraction(3 if self.method.slip == "weights reversed" else 7, 10)
            return weight * Fraction(count, total) + (1 - weight) * unigram
        return self.additive(word, count, total)

    def additive(self, word, count, total):
        k = {"mle": 0, "add-one": 1, "add-k:0.5": Fraction(1, 2)}[self.method.estimator]
        above, below = count + k, total + k * self.size
        match self.method.slip:
            case "no V":
                below = total
            case "nothing added":
                above = count
            case "V not times k":
                below = total + self.size
            case "by the word":
                below = self.unigrams[word] + k * self.size
        return Fraction(above) / below if below else Fraction(0)

    def factors(self, words):
        pairs = pairwise([None, *self.padded(words)])
        factors = [self.prob(word, context) for context, word in pairs if word != "<s>"]
        if self.method.slip == "no last factor":
            return factors[:-1]
        if self.method.slip == "rounded factors":
            return [Fraction(f"{float(factor):.2g}") for factor in factors]
        return factors


class Question(NamedTuple):
    kind: str
    corpus: list
    words: list  # a context and a word, a sentence, or a grid's words
    method: Method

    def answers(self, method):
        model = Model(self.corpus, method)
        if self.kind in ("prob", "table"):
            return [model.prob(model.known(b), model.known(a)) for a, b in self.pairs()]
        factors = model.factors(self.words)
        probability = math.prod(factors)
        if self.kind == "score":
            return [sum(factors) if method.slip == "added" else probability]
        if not probability:
            return [math.inf]
        if method.slip == "cross-entropy":
            return [-math.log2(probability) / len(factors)]
        length = len(self.words) if method.slip == "N is words" else len(factors)
        return [float(probability) ** (-1 / length)]

    def pairs(self):
        return [self.words] if self.kind == "prob" else list(product(self.words, repeat=2))


def draw_question(rng):
    vocabulary = rng.sample(WORDS, rng.randint(5, len(WORDS)))
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    corpus = []
    for _ in range(rng.randint(3, 10)):
        words = rng.choices(vocabulary, weights, k=rng.randint(3, 7))
        if rng.random() < 0.3:
            words[0] = words[0].capitalize()
        corpus.append(words)
    kind, estimator = rng.choice(KINDS), rng.choice(ESTIMATORS)
    order = 2
    if kind != "table" and estimator.startswith(("mle", "add")) and rng.random() < 0.2:
        order = 1
    words = rng.choice(corpus)
    if kind == "prob":
        words = list(rng.choice(list(pairwise(words))))
    elif kind == "table":
        words = list(dict.fromkeys(words[:-1]))[:4]
    return Question(kind, corpus, words, Method(estimator, order))


class Mistake(NamedTuple):
    name: str
    is_common: bool
    changes: dict
    told_by: str  # a pattern that a true explanation starts with


def mistakes(question, rng):
    """List what could go wrong in this question."""
    kind, method = question.kind, question.method
    size = Model(question.corpus, method).size
    tokens = sum(map(len, question.corpus))
    is_additive = method.estimator.startswith("add")
    is_product = kind in ("score", "perplexity")

    def slip(name, told_by, is_common=True):
        return Mistake(name, is_common, {"slip": name}, told_by)

    def other_v(name, is_common, wrong):
        return Mistake(name, is_common, {"size": wrong}, f"You used (V = )?{wrong}[.,]")

    ignored = "You ignored the markers"
    if not is_product:  # where the padding has no effect, only V shows
        ignored += f"|You used V = {size - 2}[.]"
    ignored += "|You gave each sentence no </s>|You left out the factor for </s>"
    no_markers = {"starts": False, "ends": False, "markers_in_v": 0}
    found = [
        Mistake("markers ignored", True, no_markers, ignored),
        Mistake("lower case", True, {"lower": True}, "You put the text in lower case"),
        Mistake("rare words", False, {"rare_words_unknown": True}, "You made words seen once"),
    ]
    if method.estimator != "mle":
        found.append(Mistake("no smoothing", True, {"estimator": "mle"}, "You used no smoothing"))
    if is_additive or method.estimator == "witten-bell":
        both = {"lower": True, "markers_in_v": 0}
        found += [
            other_v("V without markers", True, size - 2),
            other_v("V without <unk>", True, size - 1),
            other_v("V is the tokens", True, tokens),
            other_v("V squared", False, size**2),
            other_v("any V", False, rng.randint(3, 200)),
            Mistake("two at once", False, both, "You put the text in lower case.*You used V"),
        ]
        if kind == "table":
            found.append(other_v("V is the columns", False, len(question.words)))
    if is_additive:
        found += [slip("no V", "You left V out"), slip("nothing added", "You added nothing")]
    if method.estimator == "add-k:0.5":
        found.append(slip("V not times k", "You did not multiply V"))
    if method.order == 2 and (is_additive or method.estimator == "mle"):
        found.append(slip("by the word", "You divided by the word's count", is_common=False))
    if method.estimator.startswith("interpolated"):
        found.append(slip("weights reversed", "You took the weights in reverse"))
    if is_product:
        last = "You left out the factor for </s>|You gave each sentence no </s>"
        found += [slip("no last factor", last), slip("rounded factors", "You rounded each factor")]
    if kind == "score":
        found.append(slip("added", "You added the factors", is_common=False))
    if kind == "perplexity":
        found.append(slip("cross-entropy", "You stopped at the cross-entropy"))
        found.append(slip("N is words", "You worked as if N counts the words, and no"))
    return found


def written(value, digits):
    """Write a number to so many significant digits, or as a fraction if `digits` is None."""
    if digits is None and isinstance(value, Fraction):
        return str(value)
    return f"{float(value):.{digits or 6}g}"


class Attempt(NamedTuple):
    question: Question
    mistake: Mistake
    answers: list


def attempt(seed):
    """Draw a question and answer it wrongly: 70% common mistakes, 15% rare and 15% arbitrary."""
    rng = random.Random(seed)
    sort = rng.choices(["common", "rare", "arbitrary"], [70, 15, 15])[0]
    while True:
        question = draw_question(rng)
        right = question.answers(question.method)
        if sort == "arbitrary":
            mistake = Mistake("arbitrary", False, {}, "(?!)")
            values = [value * math.exp(rng.uniform(-1, 1)) for value in right]
        else:
            wanted = sort == "common"
            mistake = rng.choice([m for m in mistakes(question, rng) if m.is_common == wanted])
            values = question.answers(replace(question.method, **mistake.changes))
        if mistake.name == "two at once":
            only_v = question.answers(replace(question.method, markers_in_v=0))
            if values == only_v:  # lower case changed nothing, so this is one mistake
                continue
        digits = rng.choice([2, 3, 3, 4, 4, 6, None, None])
        answers = [written(value, digits) for value in values]
        if answers != [written(value, digits) for value in right]:
            return Attempt(question, mistake, answers)
