"""An assignment as one student gets it: each question's task, and each part's id."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ...core.errors import NgramError, about
from ...files.corpus import Corpus
from ...requests.classes import RequestedClasses
from ...requests.request import Request
from ...requests.texts import RequestedText
from ..tasks import Part, Task
from .definition import Assignment, Question
from .draws import digest, drawn, filled_in, joined, some_sentences, with_pieces


class SetQuestion(NamedTuple):
    question: Question
    task: Task
    instruction: str

    def parts(self) -> Iterator[tuple[str, Part]]:
        """Each with its id."""
        for number, part in enumerate(self.task.parts, 1):
            yield f"{self.question.id}-{number}" if self.task.parts[1:] else self.question.id, part

    def content(self) -> list[object]:
        """All that tells one student's question from another's."""
        cells = (cell for given in self.task.givens for row in given.rows for cell in row)
        texts = [cell for cell in cells if isinstance(cell, tuple)]
        return [*self.question.settings, *texts, *(part.asks for part in self.task.parts)]

    @property
    def points_each(self) -> Fraction:
        return self.question.points / len(self.task.parts)


class Version(NamedTuple):
    student: str
    questions: list[SetQuestion]
    fingerprint: str  # empty where everyone has the same


class Versions:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._corpora: dict[Any, list[list[tuple[Corpus, list[Any]]]]] = {}
        self._names: list[str] = []

    @cached_property
    def _common(self) -> Version:
        return self._made("")

    def of(self, student: str) -> Version:
        if not self.assignment.has_versions:
            return self._common._replace(student=student)
        if not student:
            raise NgramError(
                f"{self.assignment.name} has a version for each student. Name one in `student`, "
                "or everyone in `roster`."
            )
        return self._made(student)

    def _made(self, student: str) -> Version:
        name, questions = self.assignment.name, []
        for question in self.assignment.questions:
            with about(f"{name}, [{question.id}]" + (f", for {student}" if student else "")):
                questions.append(self._set(question, (self.assignment.seed, student)))
        ids = [id_.lower() for each in questions for id_, _ in each.parts()]
        if len(set(ids)) < len(ids):
            twice = next(id_ for id_ in ids if ids.count(id_) > 1)
            raise NgramError(f"{name} has two parts with the id {twice}. Rename a section.")
        fingerprint = "v" + digest(student, ids, [each.content() for each in questions])[:7]
        return Version(student, questions, fingerprint if student else "")

    def _set(self, question: Question, key: tuple[str, str]) -> SetQuestion:
        request, size = question.request, self.assignment.sentences
        if size and request.sources and not question.has_own_sources:
            request = request._replace(sources=self._drawn_sources(request, size, key))
        request, values = drawn(request, (*key, *question.settings))
        task: Task = request.commands.module(request.command).task(request)
        return SetQuestion(question, task, filled_in(question.text, values) or task.instruction)

    def _drawn_sources(self, request: Request, size: int, key: tuple[str, str]) -> list[Any]:
        has_classes = request.command == "classify"
        way = request.get("input"), request.get("encoding"), has_classes
        if way not in self._corpora:
            if has_classes:
                classes = RequestedClasses(request)
                self._names, sources = classes.names, classes.classes
            else:
                sources = [RequestedText(request).corpora]
            self._corpora[way] = [list(map(with_pieces, files)) for files in sources]
        parts = some_sentences(self._corpora[way], size, key, from_each=has_classes)
        return list(map(joined, self._names, parts)) if has_classes else parts[0]
