import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from assetmatch.api import models, replica
from assetmatch.api.catalog import ingest
from assetmatch.api.model_search import search_models
from assetmatch.api.readiness import readiness
from assetmatch.api.search import search_catalog
from assetmatch.api.status import status
from assetmatch.intake.model import Filter
from assetmatch.matcher.replica import copies
from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, local_user
from assetmatch.workspace.errors import BadInput, Refused, Unavailable
from assetmatch.workspace.folder import Workspace

WAREHOUSE = "semantic: {warehouses: {default: {path: tpch.duckdb}}}"


def with_replica(root, schema, more=""):
    settings = f"scale: {{replica_url_env: DATABASE_URL, postgres_schema: {schema}}}"
    (root / "assetmatch.yaml").write_text(f"{settings}\n{more}")
    return Workspace.open(root)


def cosines(space):
    """A search would find income among the synonyms, with no vectors."""
    scored = vectors.scored_entries(space, models.get_release(space, "tpch", local_user()), "income")
    return {f"{entry.kind}:{entry.code}": cosine for entry, cosine in scored}


@pytest.fixture
def shop(tmp_path, shop_catalog, schema):
    workspace = with_replica(tmp_path, schema)
    ingest(workspace, [str(shop_catalog)])
    return workspace


@pytest.fixture
def site(make_site, schema):
    site = make_site()
    site.workspace = with_replica(site.root, schema, WAREHOUSE)
    return site


def ids(workspace, query, *filters, **options):
    return [found.table for found in search_catalog(workspace, query, filters, **options).tables]


@pytest.mark.parametrize("exact_up_to", [1_000, 0], ids=["exact", "hnsw"])
def test_tables_are_found_by_name_words_and_meaning_within_the_filters(shop, monkeypatch, exact_up_to):
    monkeypatch.setattr(copies, "EXACT_UP_TO", exact_up_to)
    for name in ("ods_order_inc", "`DW`.`ODS_Order_Inc`", "訂單原始表"):
        assert ids(shop, name)[0] == "dw.ods_order_inc"
    first = search_catalog(shop, "代码").tables[0]
    assert (first.table, first.fields[0].title) == ("dw.dim_security", "证券代码")
    assert ids(shop, "門店ＩＤ") == ids(shop, "门店id")
    assert ids(shop, "workforce")[0] == "hr.employees"
    assert ids(shop, "订单号", Filter("layer", ("ods层",))) == ["dw.ods_order_inc"]
    assert "dw.ods_order_inc" not in ids(shop, "订单号", Filter("layer", ("ods",), exclude=True))
    assert "hr.employees" in ids(shop, "salary", Filter("layer", ("ods",), inferred=True))
    assert "hr.employees" not in ids(shop, "salary", Filter("table", ("hr.employees",), exclude=True))
    with pytest.raises(BadInput, match="Did you mean 'dwd'"):
        ids(shop, "订单号", Filter("layer", ("DWDD",)))


def test_a_new_catalog_is_never_searched_in_the_old_copy_and_text_stays_text(shop, postgres, schema):
    shop = with_replica(shop.root, schema, "models: {encoder: ''}")
    for name in ("penguins", "puffins", '100% it\'s {a}\\ "b":* & | \0 企鹅'):
        lines = [
            {"id": name, "name": name, "fields": [{"name": "island"}]},
            {"id": "old", "name": "island", "listed": False},
        ]
        (shop.root / "new.jsonl").write_text("\n".join(map(json.dumps, lines)))
        ingest(shop, [str(shop.root / "new.jsonl")])
        with ThreadPoolExecutor(2) as pool:
            [[one], [other]] = pool.map(lambda query: ids(shop, query), ("island", name))
        assert one == other and one[:4] == name[:4]
    assert ids(shop, "island", delisted=True)[0] == "old"
    assert ids(shop, "?!") == ids(shop, "\ud800") == []
    assert postgres(
        f"SELECT count(*) FROM pg_tables WHERE schemaname = '{schema}' AND tablename ~ '_terms'"
    ) == [(2,)]


def test_releases_are_searched_as_they_are_locally(site):
    (site.root / "assetmatch.yaml").write_text(WAREHOUSE)
    local = Workspace.open(site.root)
    for text in ("revenue", "上个月的退货率", "加急", "units shipped", "TRUCK", "income", "weather"):
        assert search_models(site.workspace, text, local_user()) == search_models(local, text, local_user())
    assert cosines(site.workspace) == pytest.approx(cosines(local), abs=1e-3)
    assert max(cosines(local).items(), key=lambda one: one[1])[0] == "metric:revenue"


def test_a_restricted_model_is_in_no_result_by_todays_grants(site):
    space, texts = site.workspace, ("skunk_margin", "secret margin", "秘密利润", "Tell nobody")
    assert replica.sync(space).releases == {"skunkworks": "1", "tpch": "1"}

    def seen(name):
        return ["skunk" in repr(search_models(space, text, Principal(name))) for text in texts]

    assert all(seen("gus")[:3]) and not any(seen("eve"))
    path = site.root / "models" / "skunkworks.yaml"
    path.write_text(path.read_text().replace("grants: [gus]", "grants: []"))
    assert not any(seen("gus"))
    with pytest.raises(Refused, match="no model 'skunkworks' that you may see"):
        search_models(space, "margin", Principal("gus"), "skunkworks")


def test_while_it_is_down_publishing_warns_and_search_says_unavailable(site, postgres, cli_in):
    space, cli, path = site.workspace, cli_in(site.root), site.root / "models" / "skunkworks.yaml"
    replica.sync(space)
    path.write_text(path.read_text().replace("secret margin", "hidden treasure"))
    models.approve(space, "skunkworks", local_user("olga"))
    with postgres.down(), site.serving():
        published = cli("publish", "--model", "skunkworks")
        assert "The release stands" in published.stderr and "unavailable" in published.stderr
        assert search_models(space, "revenue", local_user()).status == "unavailable"
        [failed] = cli.json("search", "orders", code=1)
        assert failed["error"]["rule"] == "unavailable"
        with pytest.raises(Unavailable):
            replica.sync(space)
        client = site("analyst")
        assert client.get("/api/catalog?q=orders").status_code == 503
        assert site.run()["results"][0]["plans"]
        told = [
            client.get(f"/api/{route}").text
            for route in ("health", "semantic/readiness", "semantic/search?q=x")
        ]
        for text in (*told, status(space).degraded[0], published.stderr):
            assert "search replica" in text and postgres.password not in text
        assert "skunk" not in "".join(told)
    assert [one.rule for one in readiness(space).blockers] == ["stale_index"]
    assert search_models(space, "hidden treasure", local_user()).hits[0].code == "skunk_margin"


def test_it_is_rebuilt_by_a_command_after_damage_and_after_loss(site, postgres, schema, cli_in):
    space = site.workspace

    def found():
        return ids(space, "supplier name"), cosines(space)

    before = found()
    [(name,)] = postgres(f"SELECT name FROM {schema}.catalog_copies")
    postgres(f"DELETE FROM {schema}.{name}; UPDATE {schema}.release_nodes SET vectors = '{{}}'")
    assert found()[0] != before[0] and found()[1] != before[1]
    assert cli_in(site.root).json("replica", "--rebuild")[0]["tables"] == 8
    assert found() == before
    postgres(f"DROP SCHEMA {schema} CASCADE")
    assert found() == before
