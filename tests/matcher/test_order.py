"""The ordering rule."""

from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.catalogs.model import Table
from assetmatch.matcher.plans.order import Contender, Priorities, natural_bins, order_plans
from assetmatch.workspace.config.matching import RankingSettings

RANKING = RankingSettings()
seeded = settings(derandomize=True, deadline=None, max_examples=150)
scores = st.integers(0, 1000).map(lambda n: n / 1000)
plans = st.lists(
    st.builds(
        Contender,
        st.frozensets(st.integers(0, 7), min_size=1, max_size=3),
        scores,
        st.integers(1, 2),
        st.just(1),
    ),
    min_size=1,
    max_size=8,
    unique_by=lambda plan: plan.members,
)
priority = st.tuples(st.booleans(), st.integers(0, 3), st.integers(0, 5))
priorities = st.lists(priority, min_size=8, max_size=8).map(lambda ranks: dict(enumerate(ranks)))


def order(found, ranks):
    return order_plans(found, ranks, 0.5, RANKING)


def singles(*relevances):
    return [Contender(frozenset([at]), relevance, 1, 1) for at, relevance in enumerate(relevances)]


def test_a_bin_starts_only_at_a_gap_that_stands_out():
    assert list(natural_bins([0.9, 0.89, 0.87, 0.6, 0.59], RANKING).values()) == [0, 0, 0, 1, 1]
    assert set(natural_bins([0.9, 0.7, 0.5, 0.3], RANKING).values()) == {0}


def test_priority_decides_within_a_bin_and_not_across_one():
    found = singles(0.9, 0.89, 0.88, 0.6, 0.59)
    ranks = {0: (False, 1, 2), 1: (False, 1, 5), 2: (False, 1, 4), 3: (True, 4, 5), 4: (False, 1, 1)}
    assert [min(plan.members) for plan in order(found, ranks)] == [1, 2, 0, 3, 4]


def test_an_ordered_but_irrelevant_table_does_not_win_among_few_scores():
    assert order(singles(0.9, 0.1), {0: (False, 0, 0), 1: (True, 4, 5)})[0].relevance == 0.9


def test_a_plan_is_as_good_as_its_worst_member():
    mixed, even = Contender(frozenset([0, 1]), 0.5, 1, 1), Contender(frozenset([2, 3]), 0.49, 1, 1)
    ranks = {0: (True, 4, 5), 1: (False, 1, 2), 2: (False, 1, 4), 3: (False, 1, 4)}
    assert order([mixed, even], ranks) == [even, mixed]


def test_priority_is_ordered_then_type_then_layer_for_tables_alone():
    def of(**facts):
        return Priorities(RANKING).of(Table("t", "t", **facts))

    assert of(ordered=True, layer="STG") > of(asset_type="指标") > of(asset_type="模型", layer="dim")
    assert of(asset_type="模型", layer="DWD层") > of(asset_type="模型", layer="ODS")
    assert of(asset_type="标签", layer="ADS") == of(asset_type="标签", layer="ODS")


@seeded
@given(st.lists(scores))
def test_bins_never_go_against_relevance(values):
    bins = natural_bins(values, RANKING)
    assert all(bins[a] <= bins[b] for a in values for b in values if a >= b)
    assert all(bins[a] == bins[b] for a in values for b in values if abs(a - b) < 0.0399)


@seeded
@given(plans, priorities, st.randoms())
def test_the_order_keeps_every_plan_and_ignores_the_order_given(found, ranks, random):
    assert sorted(map(repr, order(found, ranks))) == sorted(map(repr, found))
    assert order(random.sample(found, len(found)), ranks) == order(found, ranks)


@seeded
@given(plans, priorities)
def test_priority_never_lifts_a_plan_that_fails_the_threshold_or_covers_otherwise(found, ranks):
    by_relevance, first = order(found, dict.fromkeys(ranks, (False, 0, 0)))[0], order(found, ranks)[0]
    assert by_relevance.relevance == max(plan.relevance for plan in found)
    assert first.relevance >= 0.5 * by_relevance.relevance
    assert first.required == by_relevance.required


@seeded
@given(st.lists(scores, min_size=1, max_size=8), priorities)
def test_priority_never_crosses_a_natural_break(values, ranks):
    bins = natural_bins(values, RANKING)
    assert bins[order(singles(*values), ranks)[0].relevance] == 0
