"""What each student draws: some sentences of the corpus, and a word, a context or a sentence.

A draw must be the same on every machine and in every release, so all chance comes from SHA-256.
Changing anything here changes students' homework: golden files lock it.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, count, islice
from typing import Any

from ...core.errors import NgramError
from ...core.model import Model
from ...core.text.markers import END, UNKNOWN, Ngram
from ...core.text.sentences import split_sentences
from ...core.text.tokens import marked_sentences
from ...files.corpus import Corpus, parse_corpus
from ...requests.models import RequestedModel
from ...requests.request import Request
from .definition import DRAWN

_MOST_TRIED = 40
_SHORT = 8  # tokens in a sentence that is pleasant to score by hand


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def with_pieces(corpus: Corpus) -> tuple[Corpus, list[Any]]:
    """Its sentences as they are written, so that each question can tokenize them in its own way."""
    if not isinstance(corpus.content, str):
        return corpus, list(filter(None, corpus.content))
    text = corpus.content
    if corpus.kind == "prose":
        lines = split_sentences(text)
    else:
        lines = [sentence for line in text.split("\n") for sentence in marked_sentences(line)]
    return corpus, [line for line in lines if line.strip()]


def some_sentences(
    sources: list[list[tuple[Corpus, list[Any]]]], size: int, key: tuple[str, ...], from_each: bool
) -> list[list[Corpus]]:
    """Draw this many sentences from the files of all the sources, and keep them in order."""
    sizes = [sum(len(pieces) for _, pieces in files) for files in sources]
    if size > sum(sizes):
        raise NgramError(
            f"sentences is {size:,}, but the corpus has only {sum(sizes):,}. Ask for fewer."
        )
    chosen: set[int] = set()
    for attempt in count():
        if len(chosen) == size:
            break
        chosen.add(int(digest(*key, "sentences", attempt), 16) % sum(sizes))
    if from_each:
        chosen = _with_every_class(chosen, sizes, key)
    parts: list[list[Corpus]] = []
    start = 0
    for files in sources:
        parts.append([])
        for corpus, pieces in files:
            kept = [pieces[n - start] for n in sorted(chosen) if 0 <= n - start < len(pieces)]
            start += len(pieces)
            content = "\n\n".join(kept) if isinstance(corpus.content, str) else kept
            if kept:
                parts[-1].append(corpus._replace(content=content, is_drawn=True))
    return parts


def joined(name: str, files: list[Corpus]) -> Corpus:
    """Make one corpus of a class's drawn sentences."""
    if not files:
        raise NgramError(f"The class {name} has no sentence. Give it one.")
    texts = [file.content for file in files if isinstance(file.content, str)]
    if not texts:
        lists = [list(words) for file in files for words in file.content]
        return files[0]._replace(name=name, content=lists)
    if len(texts) < len(files):
        raise NgramError(f"The class {name} has both text and lists of tokens. Use one kind.")
    return files[0]._replace(name=name, content="\n\n".join(texts))


def _with_every_class(chosen: set[int], sizes: list[int], key: tuple[str, ...]) -> set[int]:
    """Give each class that got no sentence one, in place of one from the class that got most."""
    if len(chosen) < len(sizes):
        raise NgramError(f"sentences must be at least {len(sizes)}: one for each class.")
    ranges = [range(end - size, end) for size, end in zip(sizes, accumulate(sizes))]
    by_class = [sorted(n for n in chosen if n in places) for places in ranges]
    for places, own in zip(ranges, by_class):
        if places and not own:
            max(by_class, key=len).pop()
            own.append(places[int(digest(*key, "class", places.start), 16) % len(places)])
    return set().union(*by_class)


def drawn(request: Request, key: tuple[str, ...]) -> tuple[Request, dict[str, str]]:
    """The request with its {word}, {context} and {sentence} filled in; and what they are."""
    names = [name for name in DRAWN if f"{{{name}}}" in str(request.given)]
    if not names:
        return request, {}
    asked = RequestedModel(_with_a_model(request))
    model = asked.model()
    others = _other_models(asked, model)
    fallback = None
    for values in islice(_candidates(asked, model, names, key), _MOST_TRIED):
        filled = request.changed({n: _filled(n, each, values) for n, each in request.given.items()})
        try:
            ngrams = _asked_about(asked.changed(filled.given), model, values)
        except NgramError:
            continue
        answers = model.probabilities(ngrams)
        if 0 not in answers and set(answers) != {1}:
            if all(other.probabilities(ngrams) != answers for other in others):
                return filled, values
            fallback = fallback or (filled, values)
    if fallback is None:
        raise NgramError(
            "Every question that we can draw has the answer 0 or 1. Give each student "
            "more sentences."
        )
    return fallback


def _with_a_model(request: Request) -> Request:
    """The lab has none, so its draws are from the corpus's bigrams, without markers."""
    if "smoothing" in request.options:
        return request.changed({"test": None})
    bigrams = request.changed({"order": 2, "start": 0, "end": 0, "first_words": "skip"})
    return bigrams._replace(options=request.commands.options("score") | request.options)


def filled_in(text: str, values: dict[str, str]) -> str:
    """In one pass, since a drawn word may itself look like {word}."""
    return re.sub(r"\{(\w+)\}", lambda name: values.get(name[1], name[0]), text)


def _filled(name: str, value: Any, values: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_filled(name, each, values) for each in value]
    if name == "test" and value == "{sentence}":
        return parse_corpus(values["sentence"], "test", insist=True)._replace(is_drawn=True)
    return filled_in(value, values) if isinstance(value, str) else value


def _other_models(asked: RequestedModel, model: Model) -> list[Model]:
    """A question teaches if other smoothing changes its answer, and a wrong V does too."""
    if not asked.is_estimated:
        return []
    other = "mle" if model.settings.smoothing.estimator.smooths else "add-one"
    changes: list[dict[str, Any]] = [{"smoothing": other, "tune": None}]
    if model.settings.uses_vocabulary_size:
        changes.append({"vocab_size": model.vocabulary_size + 1})
    return [asked.changed(each).model() for each in changes]


def _candidates(
    asked: RequestedModel, model: Model, names: list[str], key: tuple[str, ...]
) -> Iterator[dict[str, str]]:
    """Each is an n-gram of the student's own corpus, with the sentence that it stands in."""
    if asked.kind != "corpus":
        raise NgramError("We draw words and sentences from a corpus, not from a table or a model.")
    joined = "".join if asked.tokenization.tokenizer == "characters" else " ".join
    sentences = _shuffled(dict.fromkeys(map(tuple, asked.sentences())), key)
    pairs = [
        (ngram, words)
        for words in sorted(sentences, key=lambda words: len(words) > _SHORT)[:_MOST_TRIED]
        for ngram in _shuffled(model.ngrams(words), key)
        if ngram[-1] not in (END, UNKNOWN)
    ]
    # Try each sentence once, or each n-gram once, whichever is to be drawn.
    firsts = {pair["sentence" in names]: pair for pair in reversed(pairs)}
    for ngram, words in dict.fromkeys(firsts[pair["sentence" in names]] for pair in pairs):
        yield {"word": ngram[-1], "context": joined(ngram[:-1]), "sentence": joined(words)}


def _shuffled(items: Iterable[Ngram], key: tuple[str, ...]) -> list[Ngram]:
    salt = digest(*key)
    return sorted(items, key=lambda item: hashlib.sha256(" ".join([salt, *item]).encode()).digest())


def _asked_about(asked: RequestedModel, model: Model, values: dict[str, str]) -> list[Ngram]:
    """The n-grams whose probabilities make up the answer."""
    request = asked.request
    if request.get("sentence"):
        words = asked.query("sentence", request.get("sentence")[0])
        return model.ngrams(words, bool(request.get("fragment")))
    if request.get("test"):
        return list(model.text_ngrams(asked.held_out("test")))
    has_own = request.get("after")
    context = asked.context() if has_own else asked.tokenization.context(values["context"])
    word = asked.word(model, request.get("word") or values["word"], "word")
    return [(*model.context(context), word)]
