"""What runs inside a measured process. Each worker returns its seconds, and its answer."""

import csv
import gc
import json
import math
import random
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice, starmap
from pathlib import Path
from time import perf_counter
from typing import Any

Result = tuple[float, Any]
Ngram = tuple[str, ...]
NLTK_MODELS = {
    "add-one": "Laplace",
    "witten-bell": "WittenBellInterpolated",
    "kneser-ney": "KneserNeyInterpolated",
}
SAMPLE = {"add-one": None, "witten-bell": 20_000, "kneser-ney": 20}  # events that NLTK is timed on
QUERIES = 300


def prepare(source: str) -> Result:
    """Lower-case the corpus, and hold out every tenth sentence."""
    import ngram_ref as ng

    sentences = [[word.replace(" ", "_") for word in each] for each in ng.read(source, lower=True)]
    training = [words for number, words in enumerate(sentences, 1) if number % 10]
    shuffled = random.Random(0).sample  # so that each copy brings new n-grams
    texts = {
        "train": training,
        "test": sentences[9::10] or sentences,
        "five": [words[:8] for words in training[:5]],
        "two": [words[:8] for words in training[4:6]],
        "class": [[*chain(*training[:50])][:550]],
        "once": (shuffled(words, len(words)) for words in training),
        "tenfold": (shuffled(words, len(words)) for _ in range(10) for words in training),
    }
    for name, text in texts.items():
        with open(f"{name}.txt", "w", encoding="utf-8") as file:
            file.writelines(" ".join(words) + "\n" for words in text)
    Path("train.json").write_text(json.dumps(training))
    Path("train.py").write_text(f"corpus = {training!r}", encoding="utf-8")
    _write_sheets(ng.run("table", "class.txt", smoothing="kneser-ney")["rows"])
    return 0, sum(map(len, sentences))


def _write_sheets(rows: list[dict[str, Any]]) -> None:
    """No common mistake explains the wrong ones, so the diagnosis tries all that it knows."""
    for number in range(30):
        for kind, factor in [("right", 1.0), ("wrong", 0.5 + number / 97)]:
            answers = [
                (" ".join(row["ngram"]), f"{row['probability'] * factor:.6g}") for row in rows
            ]
            with open(f"{kind}{number}.csv", "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("ngram", "probability"), *answers])


def _lines(name: str) -> list[str]:
    return Path(f"{name}.txt").read_text(encoding="utf-8").split("\n")[:-1]


def _sentences(name: str) -> list[list[str]]:
    return [line.split() for line in _lines(name)]


def _timed(work: Callable[[], Any], per: int = 1) -> Result:
    began = perf_counter()
    answer = work()
    return (perf_counter() - began) / per, answer


def _trigrams(sentences: list[list[str]]) -> Iterator[Ngram]:
    for words in sentences:
        padded = ["<s>", "<s>", *words, "</s>", "</s>"]
        yield from zip(padded, padded[1:], padded[2:])


def _fitted(smoothing: str, order: int, sentences: list[list[str]]) -> Any:
    from nltk import lm

    model = getattr(lm, NLTK_MODELS[smoothing])(order=order)
    model.fit(*lm.preprocessing.padded_everygram_pipeline(order, sentences))
    return model


def our_training(order: int) -> Result:
    from ngram_ref import train

    sentences = _sentences("train")
    word, context = sentences[0][0], ["<s>"] * (order - 1)
    return _timed(lambda: train(sentences, order, "add-one", "nltk").prob(word, context))


def nltk_training(order: int) -> Result:
    import nltk.lm.preprocessing  # noqa: F401  (importing is not part of the job)

    sentences = _sentences("train")
    word, context = sentences[0][0], ["<s>"] * (order - 1)
    return _timed(lambda: _fitted("add-one", order, sentences).score(word, context))


def our_scoring(smoothing: str) -> Result:
    """Seconds for each event. `train` has built the lower orders, so they are not in it."""
    from ngram_ref import train

    model, test = train(_sentences("train"), 3, smoothing, "nltk"), _sentences("test")
    seconds, _ = _timed(lambda: model.perplexity(test), per=sum(len(each) + 2 for each in test))
    sample = islice(_trigrams(test), SAMPLE[smoothing])
    return seconds, math.fsum(model.prob(ngram[-1], ngram[:-1]) for ngram in sample)


def nltk_scoring(smoothing: str) -> Result:
    import nltk.lm.preprocessing  # noqa: F401

    model, test = _fitted(smoothing, 3, _sentences("train")), _sentences("test")
    sample = list(islice(_trigrams(test), SAMPLE[smoothing]))
    events = islice(_trigrams(test), len(sample))
    seconds, _ = _timed(lambda: model.perplexity(events), per=len(sample))
    return seconds, math.fsum(model.score(ngram[-1], ngram[:-1]) for ngram in sample)


def _calls(score: Callable[[str, Ngram], Any]) -> Result:
    queries = [(ngram[-1], ngram[:-1]) for ngram in _trigrams(_sentences("test"))]
    return _timed(lambda: math.fsum(starmap(score, queries)), per=len(queries))


def our_calls() -> Result:
    from ngram_ref import train

    return _calls(train(_sentences("train"), 3, "add-one", "nltk").prob)


def nltk_calls() -> Result:
    import nltk.lm.preprocessing  # noqa: F401

    return _calls(_fitted("add-one", 3, _sentences("train")).score)


def our_tokenizing(tokenizer: str) -> Result:
    from ngram_ref import tokenize

    lines = _lines("train")
    return _timed(lambda: sum(len(tokenize(line, tokenizer)) for line in lines))


def nltk_tokenizing() -> Result:
    from nltk import word_tokenize

    lines = _lines("train")
    return _timed(lambda: sum(len(word_tokenize(line, preserve_line=True)) for line in lines))


def our_queries(kind: str) -> Result:
    """Seconds for each query, on a model warmed by as many others."""
    from ngram_ref import train

    model = train(_sentences("train"), 3, "kneser-ney")
    contexts = [ngram[1:] for ngram in _trigrams(_sentences("test")) if "</s>" not in ngram]

    def ask(seed: int) -> None:
        for context in random.Random(seed).choices(contexts, k=QUERIES):
            if kind == "predict":
                model.predict(context, top=5)
            else:
                model.generate(context, seed, max_words=1)

    ask(0)
    gc.collect()  # else the full collection that training made due may fall among the timed queries
    return _timed(lambda: ask(1), per=QUERIES)


if __name__ == "__main__":
    name, *arguments = json.loads(sys.argv[1])
    print(json.dumps(globals()[name](*arguments)))
