"""The property: nothing that a user without a grant is told depends on what restricted models hold.

One script of calls runs against a workspace with no restricted model, and against some with random ones.
Their codes are near those that the script uses, so that a suggestion would give them away.
"""

import asyncio
import io
import random
import re
import shutil

import openpyxl
import pytest
import yaml

from assetmatch.api import models
from assetmatch.semantic.access import local_user
from assetmatch.server.app import ROUTES
from assetmatch.workspace.folder import Workspace
from tests.server.console import API, REVENUE, approve, ask, create, edit, rewrite, written
from tests.server.test_mcp import over_http

LIVE = {"state": "published"}
ENTITY = {"table": "main.partsupp", "key": ["ps_partkey", "ps_suppkey"]}
OPTIONAL = {
    "domains": [{"code": "wholesales"}],
    "joins": [
        {"code": "line_stock", "from": "lineitem", "to": "stocks"}
        | {"on": "l_partkey = ps_partkey AND l_suppkey = ps_suppkey"},
        {
            "code": "second_way",
            "from": "lineitem",
            "to": "orders",
            "on": "l_orderkey = o_orderkey",
            "role": "again",
        },
    ],
    "dimensions": [{"code": "stage", "aliases": ["ship mode"], "entity": "stocks", "field": "ps_suppkey"}],
    "metrics": [
        {"code": "profits", "aliases": ["profit", "sales"], "entity": "orders", "sql": "SUM(o_totalprice)"},
        {"code": "revenues", "kind": "derived", "sql": "order_count * 2"},
        {
            "code": "unfinished",
            "state": "draft",
            "entity": "orders",
            "sql": "SUM(nothing)",
            "models": ["tpch2"],
        },
    ],
    "knowledge": [
        {
            "code": "aside",
            "about": ["entity:orders", "metric:revenue"],
            "load": "always",
            "text": "Profit fell.",
        },
        {"code": "later", "about": ["model:tpch"], "description": "profit", "text": "Revenue too."},
    ],
}
# Times, ids, and digests of what holds either.
VARYING = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?|\b[0-9a-f]{12,64}\b|\"milliseconds\": ?\d+|\"waiting\": ?\d+"
)
NOT_OF_MODELS = re.compile(
    r"/api/(labelling|users|tokens|me|sign-|catalog|facets|parse|confirm|feedback|tasks)"
)


def restrict(site, seed):
    chance = random.Random(seed)
    document = {
        section: [LIVE | node for node in nodes if seed == 0 or chance.random() < 0.6]
        for section, nodes in OPTIONAL.items()
    }
    document["entities"] = [
        LIVE | ENTITY | {"code": "stocks", "fields": [{"code": one} for one in ENTITY["key"]]}
    ]
    model = {"code": "tpch2", "owner": "olga", "primary": ["orders"], "related": ["stocks"]}
    path = site.root / "models" / "tpch2.yaml"

    def write():
        path.write_text(yaml.safe_dump({"models": [model]} | document))

    write()
    workspace = Workspace.open(site.root)
    models.approve(workspace, "tpch2", local_user("olga"))
    models.publish_model(workspace, "tpch2")
    model["related"].append("lineitem")
    write()
    models.check_models(workspace)
    if seed % 3 == 1:
        path.write_text(path.read_text().replace(chance.choice(["owner:", "models:", "sql:"]), "- [", 1))
    elif seed % 3 == 2:
        path.unlink()


def over_rest(site):
    modeller, reviewer, analyst = site("modeller"), site("reviewer"), site("analyst")
    for text in "Report: profit, o_orderdate", "Report: revenue, sales":
        yield analyst.post("/api/match", data={"text": text})
        yield (ran := analyst.post("/api/agent/run", data={"text": text}))
        session = ran.json()["session_id"]
        yield analyst.post("/api/agent/resume", data={"session_id": session, "feedback": "add profits"})
        yield from (analyst.get(f"/api/sessions{path}") for path in ("", f"/{session}", f"/{session}/report"))
    for model in "tpch", "tpch2", "tpch3":
        yield from (ask(analyst, code, model) for code in ("order_count", "revenue", "profits", "profit"))
        for question in "profits by stage in 1995", "order count by ship mode in 1995":
            yield analyst.post(f"{API}/query", json={"model": model, "question": question})
        yield analyst.post(f"{API}/export", json={"model": model, "intent": REVENUE})
        yield analyst.post(f"{API}/sql", json={"model": model, "sql": "SELECT COUNT(*) FROM stock"})
        yield approve(reviewer, model, drafts=True)
        yield reviewer.post(f"{API}/models/{model}/publish")
        yield reviewer.post(f"{API}/models/{model}/withdraw", json={"version": "1"})
        yield from (reviewer.get(f"{API}/models/{model}{path}") for path in ("", "/gate", "/diff"))
    tpch = written(modeller, "model", "tpch")
    yield edit(modeller, tpch, related=[*tpch["node"]["related"], "stocks"])
    yield edit(modeller, tpch, domain="wholesales")
    yield edit(modeller, written(modeller, "metric", "quantity"), dimensions=["stage"])
    yield create(modeller, "metric", code="mine", kind="derived", sql="profits + 1")
    yield create(modeller, "metric", "tpch2", code="mine", entity="orders", sql="COUNT(*)")
    yield create(modeller, "note", code="mine", about=["metric:profits"], text="?")
    yield modeller.delete(f"{API}/nodes/metric/profits", params={"version": "1"})
    yield modeller.post(f"{API}/drafts", json={"code": "supply", "tables": ["partsupp", "orders"]})
    rewrite(site, "tpch", "related: [", "related: [stock, ")
    rewrite(site, "tpch", "dimensions: [ship_mode,", "dimensions: [stages, ship_mode,")
    rewrite(site, "tpch", "about: [", "about: [metric:profit, ")
    yield reviewer.post(f"{API}/models/tpch/publish")
    paths = "models/tpch/gate", "nodes", "models", "schema", "upstream", "readiness", "search?q=profit"
    yield from (modeller.get(f"{API}/{path}") for path in paths)
    yield from (analyst.get(path) for path in (f"{API}/log", f"{API}/log/summary", "/api/health"))


async def over_mcp(site):
    calls = [("list_models", {}), ("search_semantic", {"text": "profit"})]
    calls.append(("match_assets", {"text": "Report: profit, o_orderdate"}))
    for model in "tpch", "tpch2":
        calls.append(("get_model_context", {"model": model, "notes": ["later"]}))
        calls.append(("query_indicator", {"model": model, "intent": REVENUE | {"metrics": ["profits"]}}))
        calls.append(("execute_sql", {"model": model, "sql": "SELECT * FROM stocks"}))
    async with over_http(site, "analyst") as client:
        return [(tool, (await client.call_tool(tool, given)).content[0].text) for tool, given in calls]


def told(reply):
    if "spreadsheet" not in reply.headers["Content-Type"]:
        return f"{reply.status_code} {reply.text}"
    return str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(reply.content))])


def transcript(make_site, seed):
    site = make_site()
    site.configure("  raw_sql: true\n")
    (site.root / "models" / "skunkworks.yaml").unlink()
    (site.root / ".assetmatch" / "last-read-models.json").unlink()
    shutil.rmtree(site.root / "releases" / "models" / "skunkworks")
    if seed is not None:
        restrict(site, seed)
    with site.serving():
        said = asyncio.run(over_mcp(site))
        said += [(f"{reply.request.method} {reply.url.path}", told(reply)) for reply in over_rest(site)]
    return [(VARYING.sub("0", call), VARYING.sub("0", text)) for call, text in said]


@pytest.fixture(scope="module")
def without_any(make_site):
    return transcript(make_site, None)


@pytest.mark.parametrize("seed", range(3))
def test_no_reply_depends_on_a_restricted_model(make_site, without_any, seed):
    for got, expected in zip(transcript(make_site, seed), without_any, strict=True):
        assert got == expected


def test_the_script_calls_every_route_that_reads_models(without_any):
    for route in (one for one in ROUTES if not NOT_OF_MODELS.match(one.path)):
        pattern = re.sub(r"{\w+}", "[^/]+", f"{route.method} {route.path}")
        assert any(re.fullmatch(pattern, call) for call, _ in without_any), pattern
