"""Turning cases into grids with their right answers, through the product's own evidence code."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.infer import infer
from assetmatch.matcher.evidence.fields import field_grid
from assetmatch.matcher.evidence.grid import Grid
from assetmatch.matcher.evidence.recall import Channels
from assetmatch.matcher.evidence.request import Request, read_request, with_conditions
from assetmatch.matcher.evidence.tables import Evidence, Gatherer
from assetmatch.matcher.index.build import build_index
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.meaning import Meaning
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.reading.page import Tokens
from assetmatch.search.models import load_encoder
from assetmatch.search.onnx import OnnxReader
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config
from tools.fit.pages import Lesson, lessons
from tools.fit.sets import Case

_MOST_TERMS = 36
_QUESTIONS_A_JOB = 900
T = TypeVar("T")


@dataclass(frozen=True)
class Example:
    case: str
    question: Question
    ids: list[str]
    grid: Grid
    needed: Array
    """For each item 1, 0, or -1 where either is right."""
    missing: Array
    """For each term, whether it names what the catalog lacks; -1 where that is not known."""
    lessons: Sequence[Lesson] = ()


@cache
def _segmenter(vocabulary: Path | None) -> Segmenter:
    return Segmenter(load_vocabulary(vocabulary))


@cache
def _meaning() -> Meaning:
    return Meaning(load_encoder(Config()))


@cache
def _tokens() -> Tokens:
    return OnnxReader(Config().models.reranker).tokens


def _tools(case: Case) -> tuple[Segmenter, Meaning]:
    return _segmenter(case.vocabulary), _meaning()


@contextmanager
def indexed(case: Case) -> Iterator[Index]:
    segmenter, meaning = _tools(case)
    with tempfile.TemporaryDirectory() as folder:
        used = meaning if case.vectors else None
        build_index(Path(folder), infer(case.tables, set(), Config()), case.past, segmenter, used, Config())
        yield Index(Path(folder), Config(), segmenter, used)


def requests_of(case: Case) -> list[tuple[Question, Request]]:
    segmenter, meaning = _tools(case)
    found = [(q, read_request(with_conditions(q.requirement), segmenter)) for q in case.questions]
    meaning([text for _, request in found for text in request.texts])
    return [(question, request) for question, request in found if 0 < len(request.terms) <= _MOST_TERMS]


def in_parallel(work: Callable[[str, Case], T], cases: Iterable[tuple[str, Case]]) -> list[T]:
    jobs = [
        (name, replace(case, questions=case.questions[at : at + _QUESTIONS_A_JOB]))
        for name, case in cases
        for at in range(0, len(case.questions), _QUESTIONS_A_JOB)
    ]
    with multiprocessing.Pool(os.cpu_count()) as pool:
        return pool.starmap(work, jobs, chunksize=1)


def examples(name: str, case: Case) -> tuple[list[Example], list[Example]]:
    """For the table scorer, and for the field scorer."""
    of_tables, of_fields = [], []
    with indexed(case) as index:
        gatherer, allowed = Gatherer(index), index.allowed([])
        for question, request in requests_of(case):
            evidence = gatherer.gather(request, allowed, Channels(), Config().retrieval.recall_depth)
            ids = [index.layout.table_ids[row] for row in evidence.rows]
            needed = np.isin(ids, question.tables)
            missing = _missing(case, question, request)
            pages = lessons(index, evidence, question, _tokens()) if case.vectors and not case.past else ()
            of_tables.append(Example(name, question, ids, _small(evidence.grid), needed, missing, pages))
            if (
                question.fields
                and not question.gap
                and needed.sum() == len(question.tables)
                and not case.past
            ):
                of_fields.append(_of_fields(name, question, index, evidence, np.flatnonzero(needed).tolist()))
    return of_tables, of_fields


def _small(grid: Grid) -> Grid:
    return Grid(*(part.astype(np.float16) for part in grid))


def _of_fields(
    name: str, question: Question, index: Index, evidence: Evidence, members: list[int]
) -> Example:
    places, grid = field_grid(index, evidence, members)
    tables = {member: index.table(int(evidence.rows[member])) for member in members}
    ids = [tables[member].field_id(tables[member].fields[at]) for member, at in places]
    needed = np.where(np.isin(ids, question.join_fields), -1, np.isin(ids, question.fields))
    return Example(name, question, ids, _small(grid), needed, np.full(len(grid.terms), -1))


def _missing(case: Case, question: Question, request: Request) -> Array:
    """The terms that are closer to what was taken out than to what the question still has."""
    if not question.gap:
        return np.zeros(len(request.terms))
    segmenter, meaning = _tools(case)
    asked = meaning([term.word.text for term in request.terms])
    closeness = []
    for tables in (case.removed, case.tables):
        used = [table for table in tables if table.id in question.tables]
        labels = [t.label for t in used] + [
            f.label for t in used for f in t.fields if t.field_id(f) in question.fields
        ]
        words = [word.text for label in labels for word in segmenter.words(label)]
        closeness.append((asked @ meaning(words).T).max(axis=1, initial=0))
    lost = (closeness[0] > 0.55) & (closeness[0] > closeness[1] + 0.05)
    return lost.astype(float) if lost.any() else np.full(len(lost), -1)
