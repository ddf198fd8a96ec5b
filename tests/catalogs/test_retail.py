from collections import Counter
from pathlib import Path

import pytest

from assetmatch.catalogs.examples import retail
from assetmatch.catalogs.examples.layered import windows
from assetmatch.catalogs.examples.layered.asks import Ask, Dimension
from assetmatch.catalogs.examples.layered.blueprint import load_blueprint
from assetmatch.catalogs.examples.layered.build import build
from assetmatch.catalogs.examples.layered.gold import Resolver

BLUEPRINT = load_blueprint(sorted((Path(retail.__file__).parent / "data" / "retail").glob("*.yaml")))


@pytest.fixture(scope="module")
def assets():
    return build(BLUEPRINT, retail.DEFAULT_SEED)


@pytest.mark.parametrize("seed", [retail.DEFAULT_SEED, 1, 2])
def test_the_catalog_has_3000_distinct_tables_in_ten_domains(seed):
    tables = retail.tables(seed)
    assert len(tables) == len({t.id for t in tables}) == len({t.title for t in tables}) == 3000
    assert len({table.domain for table in tables}) == 10
    assert {table.layer for table in tables} == {"STG", "ODS", "DWD", "DIM", "DWS", "ADS"}
    assert {table.asset_type for table in tables} == {"模型", "指标", "标签", "API"}
    assert {table.period for table in tables} == {"实时", "日", "周", "月"}
    assert {(t.listed, t.ordered) for t in tables} == {(True, True), (True, False), (False, False)}
    for table in tables:
        assert (
            len({f.name for f in table.fields}) == len({f.title for f in table.fields}) == len(table.fields)
        )


def test_a_seed_decides_everything():
    assert retail.tables(3) == retail.tables(3) != retail.tables(4)
    assert retail.questions(3, 20) == retail.questions(3, 40)[:20]


def test_no_metric_shares_a_name_with_another():
    names = Counter(name for metric in BLUEPRINT.metrics.values() for name in metric.term.names)
    assert [name for name, count in names.items() if count > 1] == []


def test_what_gap_questions_ask_for_is_really_absent(assets):
    titles = {field.title for asset in assets for field in asset.table.fields}
    absent = [name for process in BLUEPRINT.processes.values() for name in process.absent]
    absent += [name for subject in BLUEPRINT.foreign for name in subject.values]
    assert [name for name in absent if any(name in title for title in titles)] == []


def assert_sound(tables, questions):
    by_id = {table.id: table for table in tables}
    assert len(by_id) == len(tables)
    assert len({q.id for q in questions}) == len({q.text for q in questions}) == len(questions)
    assert {question.gap for question in questions} == {None, "field", "domain"}
    for question in questions:
        gold = [by_id[table] for table in question.tables]
        assert all(table.listed for table in gold)
        assert len(gold) <= 3 and bool(gold) == (question.gap != "domain")
        fields = {table.field_id(field): (table.id, field.name) for table in gold for field in table.fields}
        assert not set(question.fields) & set(question.join_fields)
        assert {fields[field][0] for field in question.fields + question.join_fields} == set(question.tables)
        joins = [fields[field] for field in question.join_fields]
        assert all(count > 1 for count in Counter(name for _, name in joins).values())


@pytest.mark.parametrize("seed", [retail.DEFAULT_SEED, 1])
def test_gold_names_listed_tables_their_fields_and_shared_keys(seed):
    assert_sound(retail.tables(seed), retail.questions(seed, 600))


def test_the_warehouses_for_fitting_have_sound_gold_too(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from tools.fit.warehouses import warehouses

    made = warehouses(0)
    assert len(made) == 6
    for _, tables, questions in made:
        assert_sound(tables, questions)


def orders_by_store(assets, names, metric, window):
    """The gold for one order metric by store name, in a warehouse that has only the named tables."""
    store = BLUEPRINT.entities["store"]
    by_store = Dimension(store.term, store.key.meaning, (store.name,))
    metrics = (BLUEPRINT.metrics[f"order.{metric}"],)
    ask = Ask((BLUEPRINT.processes["order"],), BLUEPRINT.lines[0], (window,), (by_store,), metrics)
    kept = [asset for asset in assets if asset.table.name in (*names, "dim_store_df")]
    assert len(kept) == len(names) + 1
    gold = Resolver(BLUEPRINT, kept).resolve(ask)
    return [field.split(".", 1)[1] for field in gold.fields if "store_name" not in field]


ODS, DWD, DAILY, ROLLING = "ods_order_inc", "dwd_order_di", "dws_store_order_1d", "dws_store_order_nd"


@pytest.mark.parametrize(
    ("names", "metric", "window", "expected"),
    [
        ([ODS], "order_amount", windows.DAY, [f"{ODS}.order_amt"]),
        ([ODS, DWD], "order_amount", windows.DAY, [f"{DWD}.order_amt"]),
        ([ODS, DWD, DAILY, ROLLING], "order_amount", windows.DAY, [f"{DAILY}.order_amt_1d"]),
        ([ODS, DWD, DAILY, ROLLING], "order_amount", windows.DAYS_7, [f"{ROLLING}.order_amt_7d"]),
        ([DWD, DAILY, ROLLING], "order_amount", windows.MONTH, [f"{DAILY}.order_amt_1d"]),
        ([DWD, DAILY], "user", windows.DAY, [f"{DAILY}.order_user_cnt_1d"]),
        # People cannot be added up across days.
        ([DWD, DAILY], "user", windows.MONTH, [f"{DWD}.user_id"]),
        ([DWD, DAILY], "amount_per_order", windows.DAY, [f"{DAILY}.order_amt_1d", f"{DAILY}.order_cnt_1d"]),
    ],
)
def test_gold_is_the_most_summarised_table_that_gives_a_true_number(assets, names, metric, window, expected):
    assert orders_by_store(assets, names, metric, window) == expected
