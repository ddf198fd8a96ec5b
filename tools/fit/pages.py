"""Pages for the cross-encoder to learn from."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from assetmatch.calibrate.question import Question
from assetmatch.matcher.evidence.tables import Evidence
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.reading.page import FIELD, MOST_TABLES, TABLE, Page, Tokens, lay_out
from assetmatch.matcher.reading.passages import passages
from assetmatch.matcher.scorer import score_tables

GAPS = (None, "field", "domain")
_PAGES = 2
_SIZES = (2, 3, 3, 4, 4, 5, 6, 6, 8, 10)


@dataclass(frozen=True)
class Lesson:
    page: Page
    needed: Array
    """For each piece 1, 0, or -1 where either is right."""
    gap: int
    """Its place in `GAPS`, or -1 if the page does not show enough to tell."""


def lessons(index: Index, evidence: Evidence, question: Question, tokens: Tokens) -> list[Lesson]:
    """The scorer's likeliest tables, in any order, with the right ones mostly among them."""
    rng = Random(f"{question.id} {index.size}")
    right = np.isin([index.layout.table_ids[row] for row in evidence.rows], question.tables)
    chances = np.log(score_tables(evidence.grid).tables + 1e-6)
    pool = np.argsort(-chances - 9 * right)[:MOST_TABLES].tolist()
    known = passages(index, evidence, pool)
    found = []
    for _ in range(_PAGES):
        size, help = rng.choice(_SIZES), rng.choice((0, 3, 9))
        drawn = sorted(known, key=lambda p: rng.gauss(0, 1) - chances[p.member] - help * right[p.member])[
            :size
        ]
        rng.shuffle(drawn)
        page = lay_out(evidence.request, drawn, round((size + 2) * rng.uniform(10, 20)), tokens)
        found.append(lesson(index, evidence, question, page))
    return found


def lesson(index: Index, evidence: Evidence, question: Question, page: Page) -> Lesson:
    needed = np.full(len(page.places), -1, np.int8)
    for at, (kind, member, position) in enumerate(page.places.tolist()):
        table = index.table(int(evidence.rows[member]))
        if kind == TABLE:
            needed[at] = table.id in question.tables
        elif kind == FIELD and question.fields and table.id in question.tables:
            id = table.field_id(table.fields[position])
            needed[at] = -1 if id in question.join_fields else id in question.fields
    is_whole = question.gap or needed[page.places[:, 0] == TABLE].sum() == len(question.tables)
    small = replace(page, marks=page.marks.astype(np.float16))
    return Lesson(small, needed, GAPS.index(question.gap) if is_whole else -1)
