"""All chance in a student's version comes from SHA-256.

So a draw is the same on every machine and in every release. Golden files lock the draws: changing
one would change homework that has been handed out.
"""

import hashlib
import json
from collections.abc import Iterable

from ..core.text.markers import Ngram

Key = tuple[str, ...]
"""All that a draw depends on: the seed, the student, and perhaps a question's options."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def below(size: int, *parts: object) -> int:
    return int(digest(*parts), 16) % size


def shuffled(items: Iterable[Ngram], key: Key) -> list[Ngram]:
    salt = digest(*key)
    return sorted(items, key=lambda item: hashlib.sha256(" ".join([salt, *item]).encode()).digest())
