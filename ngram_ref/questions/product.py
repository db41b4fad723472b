"""A question whose one answer is a product of probabilities, or the logarithm of that."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ..core.arithmetic import Magnitude, in_base, log10
from ..core.text.markers import Ngram
from ..explaining.causes import Cause
from ..explaining.logarithms import log_name
from ..explaining.slips import MOST_NGRAMS, logarithm_slips, product_slips
from ..explaining.steps import Line
from ..explaining.working import logarithm, sentence_working
from .about_models import ModelQuestion
from .question import AnyQuestion, Asked, Part


class Product(ModelQuestion[Asked]):
    """Its arguments have a `log_base`. A kind says which n-grams are multiplied."""

    def name(self) -> str:
        raise NotImplementedError

    def ngrams(self) -> Iterable[Ngram]:
        raise NotImplementedError

    def value(self) -> Magnitude:
        """Return the result, before any logarithm is taken."""
        raise NotImplementedError

    def steps(self) -> list[Line]:
        """Return the working of `value`."""
        return sentence_working(self.model, list(self.ngrams()))

    def value_slips(self) -> Iterator[Cause]:
        """Yield the slips, each with what it gives in place of `value`."""
        return product_slips(self.model, list(islice(self.ngrams(), MOST_NGRAMS + 1)))

    @property
    def base(self) -> str | None:
        """Return the base of the logarithm, if that is what is asked for."""
        base: str | None = getattr(self.asked, "log_base", None)
        return base

    def _as_asked(self, value: Magnitude) -> Magnitude:
        return in_base(log10(value), self.base) if self.base else value

    def working(self) -> list[Line]:
        lines = self.steps()
        return [*lines, logarithm(lines[-1], self.base)] if self.base else lines

    def as_one_number(self, sign: int) -> AnyQuestion:
        is_logarithm = sign < 0 or (sign == 0 and bool(self.base) and self.value() != 0)
        return self.changed({"log_base": (self.base or "10") if is_logarithm else None})

    def asks(self) -> str:
        return f"{log_name(self.base)} {self.name()}" if self.base else self.name()

    def parts(self) -> list[Part]:
        return [Part(self.asks(), self._as_asked(self.value()))]

    def values(self, parts: Sequence[Part]) -> list[Any]:
        return [self._as_asked(self.value())]

    def slips(self, parts: Sequence[Part]) -> Iterator[Cause]:
        for slip in self.value_slips():
            if slip.value >= 0:
                yield slip._replace(value=[self._as_asked(slip.value)])
        for slip in self.logarithm_slips():
            yield slip._replace(value=[slip.value])

    def logarithm_slips(self) -> Iterator[Cause]:
        return logarithm_slips(self.value(), self.base)

    def events(self, parts: Sequence[Part]) -> int:
        return sum(1 for _ in self.ngrams())
