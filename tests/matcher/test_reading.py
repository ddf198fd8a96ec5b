import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.intake.model import Requirement
from assetmatch.matcher.evidence.request import read_request
from assetmatch.matcher.reading.opinion import Opinion, corrected, corrected_fields, opinion_of
from assetmatch.matcher.reading.page import FIELD, MARKS, MOST_TABLES, TABLE, lay_out
from assetmatch.matcher.reading.passages import FACTS, Passage, Piece
from assetmatch.matcher.scorer import TableScores
from assetmatch.search.models import load_reranker
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.config import Config, config_with

SEGMENTER = Segmenter(load_vocabulary(None))
NO_FACTS = (0.0,) * FACTS


def asked(text):
    return read_request(Requirement("r", text), SEGMENTER)


def shown(*tables):
    """Each table is its name, then its fields'. Nothing is said to have matched."""
    return [
        Passage(
            member,
            "dw",
            Piece(name, NO_FACTS),
            [Piece(field, NO_FACTS, at) for at, field in enumerate(fields)],
            np.zeros(len(tables)),
        )
        for member, (name, *fields) in enumerate(tables)
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.lists(st.text("ab订", max_size=30), min_size=1, max_size=30), min_size=1, max_size=MOST_TABLES
    ),
    st.integers(0, 250),
    st.integers(1, 2000),
)
def test_a_page_shows_every_table_and_fits_the_model(tables, length, words):
    page = lay_out(asked("order " * words), shown(*tables), length, lambda text: [*map(ord, text)])
    assert sorted(page.places[page.places[:, 0] == TABLE, 1]) == list(range(len(tables)))
    assert all(tables[member][at + 1] for kind, member, at in page.places if kind == FIELD)
    assert len(page.ids) < 512 and page.token_marks.shape == (len(page.ids), MARKS)
    assert set(page.pieces) == set(range(len(page.places)))


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Which dentist is the oldest?", ["dentist", "age", "postcode"], ["invoice", "total", "due date"]),
        ("哪家面包店最老", ["bakery", "founded year", "phone"], ["truck", "plate", "payload"]),
        ("哪座灯塔最高", ["灯塔", "高度", "邮编"], ["菜谱", "口味", "做法"]),
    ],
)
def test_the_tuned_model_tells_tables_and_fields_by_their_words_alone(text, right, wrong):
    model = load_reranker(Config())
    for tables in ([right, wrong], [wrong, right]):
        opinion, best = opinion_of(model, asked(text), shown(*tables)), tables.index(right)
        assert opinion.tables[best] > opinion.tables[1 - best] + 1
        assert opinion.fields[best, 0] > opinion.fields[best, 1]


def test_any_other_reranker_scores_each_table_by_itself():
    model = load_reranker(config_with(models={"reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"}))
    opinion = opinion_of(model, asked("Which city is largest?"), shown(["actor", "age"], ["city", "area"]))
    assert opinion.tables[1] > 0 > opinion.tables[0] and not opinion.fields


def test_an_opinion_settles_a_close_call_but_not_a_clear_one():
    def best(first):
        scores = TableScores({(0,): first, (1,): 1 - first}, np.array([first, 1 - first]), 0, 0, np.zeros(1))
        return next(iter(corrected(scores, Opinion({0: -1, 1: 1}), 0.5).plans))

    assert (best(0.6), best(0.95)) == ((1,), (0,))


def test_a_field_that_was_not_read_keeps_its_chance():
    chances = corrected_fields(np.array([0.3, 0.3]), [(0, 0), (0, 1)], Opinion({}, {(0, 1): 3}))
    assert chances[0] == pytest.approx(0.3) and chances[1] > 0.5
