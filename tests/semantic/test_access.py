"""Intent rules, visibility, search and the log."""

import pytest

from assetmatch.api import models, queries
from assetmatch.api.model_files import export_model
from assetmatch.api.model_search import search_models
from assetmatch.api.query_log import query_log
from assetmatch.api.readiness import readiness
from assetmatch.semantic import metrics_for
from assetmatch.semantic.access import Principal, local_user
from assetmatch.workspace.errors import AssetMatchError, Refused, Unavailable
from assetmatch.workspace.folder import Workspace

SALES = {"metrics": ["sales"], "start": "2024-01-01", "end": "2024-01-31"}


def where(dimension, op, *values):
    return {"filters": [{"dimension": dimension, "op": op, "values": values}]}


@pytest.mark.parametrize(
    ("change", "rule", "allowed"),
    [
        ({"metrics": []}, "no_metric", "sales"),
        ({"metrics": ["sale"]}, "unknown_metric", "sales"),
        ({"metrics": ["sales", "销售额"]}, "repeated_metric", "sales"),
        ({"dimensions": ["phone"]}, "unknown_dimension", "tier"),
        (where("channel", "=", "WEB"), "value_not_in_enum", "web"),
        (where("channel", "not_in", "web", "fax"), "value_not_in_enum", "web"),
        (where("channel", "like", "web"), "bad_operator", "in"),
        (where("channel", "=", "web", "app"), "bad_filter", "in"),
        (where("channel", "in"), "bad_filter", None),
        (where("size", "=", "large"), "bad_value", None),
        (where("size", "=", "NaN"), "bad_value", None),
        (where("tier", "=", "a\0"), "bad_value", None),
        ({"end": None}, "no_time_window", "end"),
        ({"end": "2023-12-31"}, "start_after_end", None),
        ({"end": "2024-02-30"}, "bad_date", None),
        ({"end": "2024-W05"}, "bad_date", None),
        ({"end": "2024-01-31T12:00"}, "bad_date", None),
        ({"grain": "hour"}, "bad_grain", "day"),
        ({"order_by": {"field": "units", "direction": "desc"}}, "bad_order_by", "sales"),
        ({"order_by": {"field": "period", "direction": "asc"}}, "bad_order_by", "sales"),
        ({"order_by": {"field": "sales", "direction": "up"}}, "bad_order_by", "asc"),
        ({"top_n": 3}, "bad_top_n", None),
        ({"top_n": 0, "order_by": {"field": "sales"}}, "bad_top_n", None),
        ({"top_n": 501, "order_by": {"field": "sales"}}, "bad_top_n", None),
        ({"data_layer": "ads"}, "bad_data_layer", "dws"),
        ({"metrics": ["sales_ytd"], "start": "2000-01-01", "grain": "day"}, "too_many_periods", None),
        ({"filter": []}, "bad_intent", "filters"),
        ({"metrics": "sales"}, "bad_intent", None),
    ],
)
def test_a_broken_rule_is_named_with_what_would_pass(local_shop, change, rule, allowed):
    with pytest.raises(AssetMatchError) as refusal:
        local_shop.run(SALES | change)
    assert refusal.value.rule == rule
    assert allowed is None or allowed in refusal.value.allowed


def test_a_day_is_taken_with_any_separator_if_its_year_comes_first(local_shop):
    answer = local_shop.query("sales", start="2024/1/1", end="2024.01.31")
    assert (answer.rows, answer.statement.window.start) == ([(150,)], "2024-01-01")
    assert local_shop.refusal("sales", start="01/02/2024").rule == "bad_date"


def test_a_dimension_that_is_not_allowed_cannot_filter_either(tpch):
    refusal = tpch.refusal("avg_discount", where=[("order_status", "=", ["F"])])
    assert (refusal.rule, refusal.allowed) == (
        "dimension_not_allowed",
        ["ship_mode", "return_flag", "part_brand"],
    )


def test_the_statement_says_what_the_rows_are(local_shop):
    statement = local_shop.query("online_sales", where=[("tier", "=", ["gold"])]).statement
    [metric], [base] = statement.metrics, statement.inputs
    assert (metric.owner, metric.approved_by, metric.time_field) == ("olga", "reviewer", "orders.placed")
    assert (metric.definition, base.code) == ("sales where channel = 'web' OR channel = 'app'", "sales")
    assert statement.checksum == models.get_release(local_shop.workspace, "shop", local_user()).checksum
    assert (str(statement.filters[0]), statement.notes) == ("tier = gold", ("Amounts are in dollars.",))


def test_a_restricted_model_is_like_one_that_does_not_exist(my_shop):
    space, eve, intent = my_shop.workspace, Principal("eve"), queries.parse_intent(SALES)
    calls = (
        lambda code: queries.query(space, code, intent, eve),
        lambda code: queries.ask(space, code, "sales in 2024", eve),
        lambda code: search_models(space, "sales", eve, code),
        lambda code: models.show_model(space, code, eve, working=True),
        lambda code: models.diff_releases(space, code, eve),
        lambda code: models.check_model(space, code, eve),
        lambda code: models.approve(space, code, eve),
        lambda code: models.publish_model(space, code, eve),
        lambda code: export_model(space, code, eve),
    )
    for call in calls:
        seen = set()
        for code in ("shop", "shoq", "../models/shop"):
            with pytest.raises(Refused) as refusal:
                call(code)
            seen.add((refusal.value.rule, refusal.value.message.replace(code, ""), *refusal.value.allowed))
        assert [one[0] for one in seen] == ["model_forbidden"]
    assert models.list_models(space, eve) == [] and metrics_for(space, ["sales"], eve) == {}
    assert "shop" not in str(readiness(space, eve))


def test_a_metric_on_a_shared_entity_can_be_kept_to_one_model(my_shop):
    my_shop.path.with_name("board.yaml").write_text(
        """
        models: [{code: board, primary: [orders]}]
        metrics:
          - {code: margin, state: published, entity: orders, sql: SUM(amount) / 5, models: [board]}
          - {code: margin_share, state: published, kind: derived, sql: margin / sales}
        """
    )
    my_shop.edit("grants: [gus]", "visibility: public")
    my_shop.release()
    release = str(models.get_release(my_shop.workspace, "shop", local_user()))
    assert "margin" not in release and "board" not in release
    shown = models.show_model(my_shop.workspace, "board", local_user())
    assert {"margin", "margin_share", "sales"} <= {one.node.code for one in shown.nodes}


def test_todays_grants_decide(my_shop):
    def rows(principal):
        return queries.query(my_shop.workspace, "shop", queries.parse_intent(SALES), principal).rows

    assert (
        rows(Principal("olga")) == rows(Principal("gus")) == rows(Principal("root", admin=True)) == [(150,)]
    )
    my_shop.edit("grants: [gus]", "grants: [hal]")
    with pytest.raises(Refused):
        rows(Principal("gus"))
    my_shop.edit("grants: [hal]", "visibility: public")
    assert rows(Principal("anyone")) == [(150,)]


def test_a_model_with_no_release_says_so(my_shop):
    (my_shop.root / "releases").rename(my_shop.root / "elsewhere")
    assert my_shop.refusal("sales").rule == "model_not_released"
    blockers = readiness(my_shop.workspace, mcp_mounted=False).blockers
    assert [one.rule for one in blockers] == ["nothing_published", "mcp_not_mounted"]


def test_a_wanted_name_finds_its_metric_exactly(tpch):
    found = metrics_for(tpch.workspace, ["折扣率", "Gross Sales", "净收入", "ship mode"])
    assert {name: one.code for name, one in found.items()} == {
        "折扣率": "discount_rate",
        "Gross Sales": "gross_sales",
    }
    assert (found["折扣率"].owner, found["折扣率"].release) == ("sales-analytics", "1")
    assert found["折扣率"].fields == tuple(
        f"main.lineitem.l_{one}" for one in ("discount", "extendedprice", "shipdate")
    )


@pytest.mark.parametrize(
    ("text", "code", "lowest", "highest"),
    [
        ("revenue", "revenue", 1, 1),
        ("return rate last quarter", "return_rate", 0.97, 0.97),
        ("上个月的退货率", "return_rate", 0.93, 0.93),
        ("加急", "rush_order_count", 0.7, 0.89),
        ("units shipped", "quantity", 0.5, 0.69),
        ("TRUCK", "ship_mode", 0.5, 0.69),
        ("falls to zero", "returns_end", 0.5, 0.69),
    ],
)
def test_search_scores_in_tiers(tpch, text, code, lowest, highest):
    found = search_models(tpch.workspace, text, local_user())
    assert (found.status, found.hits[0].code) == ("found", code)
    assert lowest <= found.hits[0].score <= highest


def test_the_three_empty_results_differ(my_shop, monkeypatch):
    assert search_models(my_shop.workspace, "region", local_user()).status == "ambiguous"
    rejected = search_models(my_shop.workspace, "2025Q3 weather", local_user())
    assert (rejected.status, rejected.start, rejected.suggestions[0]) == ("rejected", "2025-07-01", "sales")

    def offline(config):
        raise Unavailable("model_unavailable", "The model could not be downloaded.")

    monkeypatch.setattr("assetmatch.search.models.load_encoder", offline)
    (my_shop.root / "assetmatch.yaml").unlink()
    assert search_models(Workspace.open(my_shop.root), "weather", local_user()).status == "unavailable"


def test_the_vector_tier_finds_other_words_and_follows_releases(tpch, tmp_path):
    site = tpch.copy(tmp_path)
    (site.root / "assetmatch.yaml").write_bytes(b"semantic: {warehouses: {default: {path: tpch.duckdb}}}")
    space = site.workspace = Workspace.open(site.root)
    [best, *_] = search_models(space, "income", local_user()).hits
    assert (best.code, best.tier) == ("revenue", "vector") and 0.3 <= best.score <= 0.49
    site.edit("Units shipped.", "Pieces delivered.")
    site.release()
    assert readiness(space).ready
    [index] = space.state.rglob("*.npy")
    index.rename(index.with_name("older.npy"))
    assert [one.rule for one in readiness(space).blockers] == ["stale_index"]


def test_every_call_is_logged_and_zero_hits_can_be_listed(my_shop):
    space, gus = my_shop.workspace, Principal("gus")
    queries.query(space, "shop", queries.parse_intent(SALES), gus)
    with pytest.raises(Refused):
        queries.ask(space, "shop", "profit in 2024", gus)
    search_models(space, "weather", gus)
    my_shop.refusal("sales", "colour")
    assert [(one.call, one.outcome, one.rows) for one in query_log(space, gus)] == [
        ("search", "rejected", 0),
        ("question", "unplaced_words", None),
        ("intent", "ok", 1),
    ]
    assert query_log(space, local_user(), 1)[0].outcome == "fanout_refused"
    assert [one.request for one in query_log(space, gus, zero_hits=True)] == [
        "weather",
        "profit in 2024",
    ]
