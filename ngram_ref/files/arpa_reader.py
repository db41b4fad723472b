"""Reading ARPA files, in the dialects that KenLM, SRILM and IRSTLM write."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from operator import lt
from typing import NamedTuple, TypeVar

from ..core.conventions import Conventions
from ..core.errors import MAX_ORDER, NgramError, quoted
from ..core.model import Model
from ..core.renamed import with_course_names
from ..core.text.markers import MARKERS, Ngram
from ..engine.training import CLASSROOM_SIZE
from ..listed import ZERO, ArpaEntries, ArpaLines, ArpaModel
from .disk import DEFAULT_ENCODING, Path, bulk_work, display_name, path_text, read_text

T = TypeVar("T")
_NO_SEPARATORS = bytes(set(range(256)) - set(b" \t\n\v\f\r"))
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_BATCH, _LONG = 50_000, 4_000_000  # characters
_ROUNDING = 1e-4  # how far above zero other tools leave the logarithm of one


class _Section(NamedTuple):
    text: str  # the whole file
    start: int  # where its heading ends
    end: int

    def batches(self, size: int = _BATCH) -> Iterator["_Section"]:
        """Some whole lines at a time."""
        start = self.start
        while start < self.end:
            end = self.text.find("\n", start + size, self.end) + 1 or self.end
            yield _Section(self.text, start, end)
            start = end

    def __bytes__(self) -> bytes:
        """Bytes are quicker to split than text, and never part at a no-break space."""
        return self.text[self.start : self.end].encode(errors="replace")


class _Fault(Exception):
    """What is wrong, and where in the text if that is known."""

    def __init__(self, what: str, place: int = 0) -> None:
        self.what, self.place = what, place


def load_arpa(
    path: Path, encoding: str = DEFAULT_ENCODING, conventions: str | Conventions = "standard"
) -> Model:
    """A model from an ARPA file. Text is padded as KenLM pads it, whatever the conventions."""
    path, conventions = path_text(path), Conventions.preset(conventions)
    with bulk_work([path]):
        entries = parse_arpa(read_text(path, encoding), display_name(path))
    return with_course_names(arpa_model(entries, conventions), conventions.marker_names)


def arpa_model(entries: ArpaEntries, conventions: Conventions) -> ArpaModel:
    if sum(map(_size, entries.sections)) <= CLASSROOM_SIZE:
        return ArpaModel.of(entries, conventions)
    from ..engine.arpa import LargeArpaModel

    return LargeArpaModel.of(entries, conventions)


def parse_arpa(text: str, name: str) -> ArpaEntries:
    try:
        return _entries(text)
    except _Fault as fault:
        line = text.count("\n", 0, fault.place) + 1
        raise NgramError(f"{name}, line {line}, {fault.what}.") from None


def _entries(text: str) -> ArpaEntries:
    sections = _sections(text)
    declared = _declared_counts(sections.pop("data\\"))
    missing = _Section(text, 0, 0)
    reader = _Reader(sections.get("1-grams:", missing), len(declared))
    orders = []
    for order, (place, count) in enumerate(declared, 1):
        orders.append(reader.read(sections.pop(f"{order}-grams:", missing), order))
        if _size(orders[-1]) != count:
            raise _Fault(
                f"declares {count} {order}-grams, but the file has {_size(orders[-1])}. It is "
                "damaged or was edited: correct the count",
                place,
            )
    for _, place, _ in sections.values():
        raise _Fault("starts a section that \\data\\ does not declare. Add its count", place)
    return ArpaEntries(orders)


def _size(section: list[ArpaLines]) -> int:
    return sum(len(lines.words[0]) for lines in section)


def _sections(text: str) -> dict[str, _Section]:
    """Each under its heading, from the \\data\\ line up to \\end\\."""
    start = re.search(r"(?im)^[ \t]*\\data\\[ \t]*$", text)
    if not start:
        raise _Fault("does not start an ARPA model: no line says \\data\\")
    if found := re.search(r"(?m)^[ \t]*[iq]ARPA\b", text[: start.start()]):
        raise _Fault(
            f"says {found[0].strip()}, IRSTLM's own format, whose numbers differ from ARPA's. "
            "Convert it with: compile-lm --text=yes",
            found.start(),
        )
    # Few lines have a backslash, so that is quicker to look for than the start of a line.
    # It must open a word, or a run of backslashes would be read again from each one.
    heading_pattern = re.compile(r"\\(?<!\S\\)(\S+)[ \t]*(?=\n|\Z)")
    marks = [
        found
        for found in heading_pattern.finditer(text, start.start())
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip(" \t")
    ]
    sections: dict[str, _Section] = {}
    for found, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)]):
        heading = found[1].lower()
        if heading == "end\\":
            return sections
        if heading in sections:
            raise _Fault("repeats a section. Join the two", found.start())
        sections[heading] = _Section(text, found.end(), end)
    raise _Fault("ends the file with no \\end\\, so it may be cut short. Get it again", len(text))


def _declared_counts(header: _Section) -> list[tuple[int, int]]:
    """For each order: where its count stands, and the count."""
    declared: list[tuple[int, int]] = []
    for line in header.batches(size=0):
        if text := bytes(line).decode().replace("\t", " ").strip():
            order = len(declared) + 1
            match = re.fullmatch(f"(?i)ngram +{order} *= *([0-9]{{1,18}})", text)
            if not match:
                raise _Fault(f'should read "ngram {order}=COUNT", not {quoted(text)}', line.start)
            if order > MAX_ORDER:
                raise _Fault(f"passes the highest order, which is {MAX_ORDER}", line.start)
            declared.append((line.start, int(match[1])))
    if not declared or not declared[0][1]:
        raise _Fault('needs "ngram 1=COUNT" below it, with a count above zero', header.start)
    return declared


def _columns(text: bytes, order: int) -> list[list[bytes]]:
    """The logarithms, each word, and any back-offs. Only spaces and tabs part them."""
    layout = text.strip(b"\n").translate(None, _NO_SEPARATORS).replace(b"\t", b" ") + b"\n"
    cells, width = text.split(), layout.index(b"\n") + 1
    is_even = layout == (b" " * (width - 1) + b"\n") * (len(cells) // width)
    if is_even and width - order in (1, 2):  # as in most files, and far quicker
        return [cells[place::width] for place in range(width)]
    lines = text.replace(b"\t", b" ").split(b"\n")
    rows = [row for line in lines if (row := list(filter(None, line.split(b" "))))]
    if not set(map(len, rows)) <= {order + 1, order + 2}:
        raise _Fault(f"should have a logarithm, {order} word(s) and perhaps a back-off")
    backoffs = [row[-1] if len(row) > order + 1 else b"0" for row in rows]
    return [*([row[place] for row in rows] for place in range(order + 1)), backoffs]


def _in_batches(section: _Section, read: Callable[[bytes], T]) -> Iterator[T]:
    """Lines are read many at a time for speed, and one by one only to find a fault's place."""
    for batch in section.batches():
        try:
            yield read(bytes(batch))
        except _Fault:
            for line in batch.batches(size=0):
                try:
                    read(bytes(line))
                except _Fault as fault:
                    raise _Fault(fault.what, line.start) from None


class _Reader:
    def __init__(self, unigrams: _Section, order: int) -> None:
        columns = _in_batches(unigrams, lambda text: _columns(text, 1)[1])
        self.order, self.words = order, {m.encode(): m for m in MARKERS}
        listed = {word: word.decode() for column in columns for word in column}
        for word, text in listed.items():  # <UNK> is the marker, unless <unk> is there as well
            is_marker = word.lower() in self.words and word.lower() not in listed
            listed[word] = text.lower() if is_marker else text
        self.words |= listed

    def read(self, section: _Section, order: int) -> list[ArpaLines]:
        def read_part(part: _Section) -> list[ArpaLines]:
            return list(_in_batches(part, partial(self._lines, order=order)))

        if (size := section.end - section.start) < _LONG:
            batches = read_part(section)
        else:
            from ..engine.process import on_two_cores

            batches = list(chain(*on_two_cores(read_part, list(section.batches(size // 2)), True)))
        _check_no_duplicate(section, batches)
        return batches

    def _lines(self, text: bytes, order: int) -> ArpaLines:
        logarithms, *columns = _columns(text, order)
        try:
            words = [list(map(self.words.__getitem__, column)) for column in columns[:order]]
        except KeyError as error:
            word = quoted(error.args[0].decode())
            raise _Fault(f"has {word}, which the 1-grams lack. Add it") from None
        numbers = _numbers(logarithms, highest=_ROUNDING)
        backoffs = _numbers(columns[-1], highest=300) if columns[order:] else b""
        return ArpaLines(words, numbers, backoffs if order < self.order else b"")


def _check_no_duplicate(section: _Section, batches: list[ArpaLines]) -> None:
    is_sorted = all(map(lt, _ngrams(batches), islice(_ngrams(batches), 1, None)))
    # Hashes take less room than n-grams, and if they all differ then so do the n-grams.
    if is_sorted or len(set(map(hash, _ngrams(batches)))) == _size(batches):
        return
    seen = set()
    lines = (line for line in section.batches(size=0) if bytes(line).strip(b" \t\n"))
    for ngram, line in zip(_ngrams(batches), lines):
        if ngram in seen:
            raise _Fault("has a duplicate n-gram. Keep one of the two", line.start)
        seen.add(ngram)


def _ngrams(section: list[ArpaLines]) -> Iterator[Ngram]:
    return chain.from_iterable(lines.ngrams() for lines in section)


def _numbers(texts: list[bytes], highest: float) -> bytes:
    """Checked, and joined by spaces. If all look like -1.2345, none need be converted."""
    joined = b" " + b" ".join(texts)
    shape, size = joined.translate(_DIGITS_AS_ZERO), len(texts)
    if shape.count(b" -0.") == size and len(shape) - shape.count(b"0") == 3 * size:
        return joined
    zeros = {text: b"-inf" for text in set(texts) if _number(text, highest) <= ZERO}
    return b" ".join(map(zeros.get, texts, texts)) if zeros else joined


def _number(text: bytes, highest: float) -> float:
    try:
        if (number := float(text)) <= highest:
            return number
        fault = ", which is NaN or too large a logarithm"
    except ValueError:
        fault = " where a number should be"
    raise _Fault(f"has {quoted(text.decode())}{fault}. Correct it")
