import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from assetmatch.calibrate.kappa import LABELS, Pair, binary, confusion, interval, kappa, pairs_of
from assetmatch.calibrate.question import Question
from assetmatch.matcher.results import Candidate, Result

labels = st.sampled_from(LABELS)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(labels, labels), min_size=2, max_size=60))
def test_kappa_agrees_with_scikit_learn(pairs):
    assume(len({label == "irrelevant" for pair in pairs for label in pair}) == 2)
    counts = confusion([Pair("t", gold, judge, 0) for gold, judge in pairs])
    gold, judge = np.array(pairs).T
    assert kappa(counts) == pytest.approx(cohen_kappa_score(gold, judge))
    assert kappa(binary(counts)) == pytest.approx(
        cohen_kappa_score(gold == "irrelevant", judge == "irrelevant")
    )


def test_a_judge_that_always_says_one_thing_scores_zero():
    assert kappa(confusion([Pair("t", "irrelevant", "irrelevant", 0)] * 9)) == 0


def test_a_right_table_outside_the_first_ten_counts_as_judged_irrelevant():
    candidates = tuple(Candidate(f"t{n}", "", 0.5, 0, verdict="partial") for n in range(12))
    result = Result("r", "", "", "en", "", "supported", (), candidates, ())
    pairs = {pair.table: pair[1:3] for pair in pairs_of(Question("r", "", ("t0", "t11")), result)}
    assert (len(pairs), pairs["t0"], pairs["t11"]) == (11, ("partial", "partial"), ("partial", "irrelevant"))


def test_the_interval_draws_whole_requirements():
    right, wrong = np.diag([20, 0, 20]), np.array([[0, 0, 20], [0, 0, 0], [20, 0, 0]])
    low, high = interval(np.array([right] * 8 + [wrong] * 2))
    assert low < 0.3 < 0.9 < high
