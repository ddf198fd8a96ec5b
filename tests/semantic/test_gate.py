from concurrent.futures import ThreadPoolExecutor

import pytest

from assetmatch.api import models
from assetmatch.api.readiness import readiness
from assetmatch.api.upstream import upstream_impact
from assetmatch.semantic.access import Principal, local_user
from assetmatch.semantic.ontology.edits import record_edits
from assetmatch.semantic.ontology.loading import load_ontology
from assetmatch.workspace.errors import BadInput, Refused

METRICS = "\nmetrics:\n"


def metric(keys):
    return METRICS, f"{METRICS}  - {{code: new, state: published, {keys}}}\n"


def handwritten(sql):
    return metric(f'kind: sql, entity: orders, sql: "{sql}"')


REDS = [
    ("no_table", "table: shop.visits", "table: shop.visit"),
    ("no_column", "{code: units}", "{code: units}, {code: weight}"),
    ("dimension_without_field", "field: tier", "field: rank"),
    ("dimension_without_field", "field: tier", "field: phone"),
    ("bad_join_end", "from: visits, to: customers", "from: visits, to: clients"),
    ("bad_join_end", "code: regions\n    state: published", "code: regions\n    state: draft"),
    ("join_not_on_key", "on: region_id = regions.id", "on: tier = regions.name"),
    ("join_not_on_key", ", cardinality: one_to_many", ""),
    ("join_not_on_key", "on: region_id = regions.id", "on: region_id = regions.id OR tier = 'gold'"),
    ("ambiguous_join_path", "roles: [home], ", ""),
    ("unknown_role", "roles: [home]", "roles: [house]"),
    ("unpublished_knowledge", "code: currency, state: published", "code: currency"),
    ("unknown_node", "about: [entity:orders]", "about: [entity:order]"),
    ("unknown_entity", "related: [customers", "related: [clients, customers"),
    ("no_time_zone", "time_zone: America/New_York", ""),
    ("bad_time_zone", "America/New_York", "New York"),
    ("bad_time_field", "dt, format: yyyymmdd", "dt"),
    ("bad_time_field", "dt, format: yyyymmdd", "dt, format: yyyy-mm-dd"),
    ("bad_value", "{code: size}", "{code: size, values: [1, large]}"),
    ("key_not_unique", "key: [account, dt]", "key: account"),
    ("repeated_code", "code: largest", "code: buyers"),
    ("repeated_code", "code: largest", "code: colour"),
    ("bad_sql", "CASE WHEN amount >= 50", "CASE WHEN band >= 50"),
    ("undeclared_column", *metric("entity: orders, sql: SUM(total)")),
    ("hidden_field", *metric("entity: customers, sql: COUNT(phone)")),
    ("circular_metric", *metric("kind: derived, sql: new + sales")),
    ("unknown_metric", *metric("kind: ratio, numerator: sales, denominator: unit")),
    ("unknown_dimension", *metric("entity: orders, sql: COUNT(*), dimensions: [color]")),
    ("no_join_path", *metric("entity: visits, sql: COUNT(*), dimensions: [colour]")),
    ("no_join_path", *metric("entity: orders, sql: COUNT(*), filter: items.size = 1")),
    ("ambiguous_join_path", *metric("entity: orders, sql: COUNT(*), filter: regions.name = 'north'")),
    ("fanout_refused", *metric("entity: items, sql: SUM(orders.amount)")),
    ("bad_definition", *metric("entity: balances, sql: SUM(amount)")),
    ("bad_definition", *metric("kind: ratio, numerator: sales, denominator: units, filter: size = 1")),
    ("bad_definition", *metric("kind: cumulative, of: balance")),
    ("bad_definition", *metric("kind: semi_additive, entity: orders, sql: SUM(amount)")),
    ("not_decomposable", *metric("kind: derived, sql: repeat_buyers * 2")),
    ("bad_sql", *metric("entity: orders, sql: SUM(amount")),
    ("bad_sql", *metric("entity: orders, sql: SUM(amount) + id")),
    ("bad_sql", *metric("entity: orders, sql: SUM(amount) OVER ()")),
    ("bad_sql", *metric("entity: orders, sql: COUNT(*), filter: id IN (SELECT 1)")),
    ("sql_failed", *metric("entity: orders, sql: SUM(channel)")),
    ("unsafe_sql", *metric("entity: orders, sql: MAX(getenv('HOME'))")),
    ("unsafe_sql", *handwritten("SELECT 1; DROP TABLE orders")),
    ("no_time_window", *handwritten("SELECT MAX(n) AS m FROM (SELECT COUNT(*) AS n FROM orders)")),
    (
        "no_time_window",
        *handwritten("SELECT COUNT(*) AS n FROM orders WHERE placed BETWEEN :start AND :until"),
    ),
    ("bad_node", *metric("entity: orders, sql: COUNT(*), filtre: id = 1")),
    ("bad_node", *metric("kind: cumulative, of: sales, window: a week")),
    ("bad_yaml", "grants: [gus]", "grants: [gus"),
]


@pytest.mark.parametrize(("rule", "old", "new"), REDS)
def test_red_blocks_and_says_where(my_shop, rule, old, new):
    my_shop.edit(old, new)
    with pytest.raises(Refused, match=r"shop\.yaml, line \d+") as refusal:
        models.publish_model(my_shop.workspace, "shop")
    assert any(one.rule == rule and str(one) in refusal.value.message for one in my_shop.lights())


def test_every_problem_comes_at_once_with_its_line(my_shop):
    faults = {"kind: summary": "kind: sumary", "MAX(amount)": "MAX(amout)", "field: tier": "field: teir"}
    for old, new in faults.items():
        my_shop.edit(old, new)
    lines = my_shop.path.read_text("utf-8").splitlines()
    expected = {
        f"{my_shop.path}, line {n}"
        for n, line in enumerate(lines, 1)
        if any(map(line.count, faults.values()))
    }
    assert {one.where for one in my_shop.lights() if one.rule != "not_approved"} == expected


def test_a_model_without_members_is_red(my_shop):
    my_shop.path.write_text("models: [{code: shop}]")
    assert [one.rule for one in my_shop.lights()] == ["no_members"]


def test_sql_must_fit_the_target_engine(my_shop):
    my_shop.edit(*metric("entity: orders, sql: 'SUM(ARRAY_LENGTH([id, 2]))'"))
    (my_shop.root / "assetmatch.yaml").write_text(
        "semantic: {warehouses: {default: {engine: mysql, url_env: UNSET}}}"
    )
    my_shop.workspace = type(my_shop.workspace).open(my_shop.root)
    assert "wrong_dialect" in {one.rule for one in my_shop.lights()}


def test_yellow_warns_and_a_draft_is_left_out_but_still_checked(my_shop):
    my_shop.edit(METRICS, f"{METRICS}  - {{code: idea, entity: orders, sql: SUM(nothing)}}\n")
    rules = {one.rule for one in my_shop.lights("yellow")}
    assert rules >= {"no_grain", "no_owner", "no_allowed_dimensions", "unpublished", "undeclared_column"}
    assert models.publish_model(my_shop.workspace, "shop").version == "2"
    assert my_shop.refusal("idea").rule == "unknown_metric"


@pytest.mark.parametrize(
    ("old", "new", "voided", "kept"),
    [
        ("sql: SUM(units)}", "sql: SUM(units * 2)}", {"units", "sales_per_unit"}, "sales"),
        ("column: total", "column: id", {"sales", "sales_ytd", "ytd_change"}, "visit_count"),
        ("region_id = regions.id", "customers.id = regions.id", {"visit_count", "sales"}, None),
        ("field: colour", "field: size", {"sales", "units"}, "balance"),
        ("America/New_York", "UTC", {"visit_count"}, None),
    ],
)
def test_an_edit_voids_the_approvals_that_depend_on_it(my_shop, old, new, voided, kept):
    my_shop.edit(old, new)
    red = {one.message.split(":")[1] for one in my_shop.lights() if one.rule == "not_approved"}
    assert voided <= red and kept not in red
    assert my_shop.release().version == "2"


def test_comments_owners_and_grants_void_nothing(my_shop):
    my_shop.edit("grants: [gus]", "grants: [gus, hal]  # and Hal")
    my_shop.edit("level: order", "level: order\n    owner: finance")
    assert my_shop.lights() == []


def test_an_unapproved_secondary_definition_is_not_released(my_shop):
    my_shop.edit("sql: SUM(total)}", "sql: SUM(total) * 2}")
    models.publish_model(my_shop.workspace, "shop")
    assert my_shop.refusal("sales", data_layer="dws").rule == "bad_data_layer"


def test_on_a_server_nobody_approves_their_own_edit(my_shop):
    olga, gus = Principal("olga"), Principal("gus")
    before = load_ontology(my_shop.workspace).nodes.values()
    my_shop.edit("column: total", "column: id")
    record_edits(my_shop.workspace, "olga", before, load_ontology(my_shop.workspace).nodes.values())
    with pytest.raises(Refused, match=r"field:orders\.amount"):
        models.approve(my_shop.workspace, "shop", olga, ["sales_ytd"])
    assert [one.by for one in models.approve(my_shop.workspace, "shop", gus, ["sales_ytd"]).approvals] == [
        "gus"
    ]


def test_drafts_are_published_in_place(my_shop):
    drafts = "  # Mine\n  - code: one\n    entity: orders\n    sql: COUNT(*)\n"
    drafts += "  - {code: two, entity: orders, sql: MIN(id)}\n"
    my_shop.edit(METRICS, f"{METRICS}{drafts}  - {{code: 三, state: draft, kind: derived, sql: one * 3}}\n")
    models.approve(my_shop.workspace, "shop", local_user(), drafts=True)
    models.publish_model(my_shop.workspace, "shop")
    assert my_shop.rows("one two 三") == [(6, 1, 18)]
    assert "# Mine" in my_shop.path.read_text("utf-8")


def test_a_release_holds_nothing_hidden(local_shop):
    text = "".join(path.read_text("utf-8") for path in (local_shop.root / "releases").rglob("*.json"))
    assert "dollars" in text and "Moved in 2022" in text
    assert not any(secret in text for secret in ("phone", "Not for agents", "gus"))


@pytest.mark.parametrize("name", ["release.json", "duckdb.json"])
def test_a_changed_release_fails_its_checksum(my_shop, name):
    path = my_shop.root / "releases/models/shop/1" / name
    path.write_text(path.read_text("utf-8").replace("SUM", "MAX"), "utf-8")
    assert my_shop.refusal("sales").rule == "damaged_artifact"
    assert [one.rule for one in readiness(my_shop.workspace).blockers] == ["damaged_artifact"]


def test_two_publishes_at_once_get_two_versions(my_shop):
    with ThreadPoolExecutor(2) as pool:
        done = list(pool.map(lambda _: models.publish_model(my_shop.workspace, "shop"), range(2)))
    assert sorted(one.version for one in done) == ["2", "3"]
    assert my_shop.query("sales").release == "3"


def test_an_old_release_answers_as_it_did_and_the_diff_says_why(my_shop):
    with pytest.raises(BadInput):
        models.diff_releases(my_shop.workspace, "shop", local_user())
    my_shop.edit("MAX(amount)", "MIN(amount)")
    my_shop.release()
    intent = {"metrics": ["largest"], "start": "2024-01-01", "end": "2024-12-31"}
    assert (my_shop.run(intent, release="1").rows, my_shop.run(intent).rows) == ([(100,)], [(0,)])
    [change] = models.diff_releases(my_shop.workspace, "shop", local_user())
    assert (change.node, change.keys["sql"]) == ("metric:largest", ("MAX(amount)", "MIN(amount)"))


def test_an_unreachable_warehouse_is_yellow_at_the_gate_and_unavailable_after(my_shop):
    my_shop.database.unlink()
    assert any(
        "keys were not checked" in one for one in models.publish_model(my_shop.workspace, "shop").warnings
    )
    assert (my_shop.refusal("sales").rule, my_shop.refusal("sales").exit_code) == ("unavailable", 1)
    assert [one.rule for one in readiness(my_shop.workspace).blockers] == ["warehouse_unreachable"]
    assert not my_shop.database.exists()


def test_upstream_changes_are_traced_to_metrics_and_releases(my_shop):
    assert readiness(my_shop.workspace).ready
    my_shop.load(
        "ALTER TABLE shop.items DROP units; DROP TABLE shop.visits; "
        "ALTER TABLE shop.orders ALTER total TYPE BIGINT; "
        "ALTER TABLE shop.customers ALTER joined TYPE VARCHAR"
    )
    found = {(one.table, one.column): one for one in upstream_impact(my_shop.workspace, local_user())}
    assert {key: one.level for key, one in found.items()} == {
        ("shop.items", "units"): "high",
        ("shop.visits", ""): "high",
        ("shop.customers", "joined"): "high",
        ("shop.orders", "total"): "low",
    }
    units = found["shop.items", "units"]
    assert set(units.metrics) == {"units", "ordered_units", "units_per_item", "sales_per_unit"}
    assert units.releases == ("shop 1",)
    assert [one.rule for one in readiness(my_shop.workspace).blockers] == ["upstream_change"] * 3
    assert "code: visits" in my_shop.path.read_text("utf-8")
    assert my_shop.refusal("visit_count").rule == "query_failed"


def test_one_day_in_another_format_is_red_and_a_mark_for_no_day_is_not(my_shop):
    my_shop.load("INSERT INTO shop.balances VALUES (3, 1, 1, 'N/A'), (3, 1, 1, '-1')")
    assert my_shop.lights() == []
    my_shop.load("INSERT INTO shop.balances VALUES (3, 1, 1, '2024/3/1')")
    assert ["'2024/3/1'" in one.message for one in my_shop.lights()] == [True]


def test_days_that_the_gate_could_not_see_are_checked_before_a_number_is_given(my_shop):
    my_shop.edit("dt, format: yyyymmdd", "dt, format: yyyy-mm-dd")
    away = my_shop.database.rename(my_shop.root / "away")
    my_shop.release()
    away.rename(my_shop.database)
    refusal = my_shop.refusal("balance", start="2023-07-01", end="2025-01-15")
    assert refusal.rule == "query_failed" and "`format: yyyymmdd`" in refusal.message


def test_a_damaged_catalog_is_a_blocker_and_does_not_stop_the_list(my_shop):
    for path in (my_shop.root / ".assetmatch" / "catalog").glob("*/tables.jsonl"):
        path.write_text("")
    assert [one.rule for one in readiness(my_shop.workspace).blockers] == ["damaged_artifact"]


def test_a_real_table_can_be_modelled_beside_its_dated_copies(my_shop):
    my_shop.load("".join(f"CREATE TABLE shop.orders_2024010{day} AS FROM shop.orders;" for day in (1, 2)))
    assert my_shop.lights() == []
