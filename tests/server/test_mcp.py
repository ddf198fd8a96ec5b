"""With the SDK's own client, which also checks each reply against the tool's output schema."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
import jsonschema
import msgspec
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from assetmatch.api.users import ROLES
from assetmatch.intake.spec.model import Spec
from assetmatch.server.agents import replies
from tests.matcher.reports.runs import likely, stored_unread

TOOLS = {
    *("parse_requirement", "revise_draft", "match_assets", "refine_results", "submit_feedback"),
    *("list_asset_facets", "get_task_status", "cancel_task"),
    *("list_models", "search_semantic", "get_model_context", "query_indicator"),
}
REVENUE = {"metrics": ["revenue"], "dimensions": ["ship_mode"], "start": "1995-01-01", "end": "1995-12-31"}


@asynccontextmanager
async def over_http(site, user, **options):
    headers = {"Authorization": f"Bearer {site.token(user)}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, verify=False, trust_env=False) as http,
        Client(streamable_http_client(f"{site.url}/mcp", http_client=http), **options) as client,
    ):
        yield client


def over_stdio(site):
    command = str(Path(sys.executable).with_name("assetmatch"))
    env = {**os.environ, "ASSETMATCH_TOKEN": ""}
    return Client(StdioServerParameters(command=command, args=["mcp", "-w", str(site.root)], env=env))


async def call(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == fails, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    for offered in (await client.list_tools()).tools if fails else ():  # The SDK checks only a success.
        jsonschema.validate(result.structured_content, offered.output_schema)
    return result.structured_content


async def use_every_tool(connection):
    """Returns the codes of the models that were listed."""
    async with connection as client:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == TOOLS
        assert all(tool.description and tool.output_schema["type"] == "object" for tool in tools)

        assert "layer" in (await call(client, "list_asset_facets"))["facets"]
        session = {
            "session_id": (await call(client, "parse_requirement", text="Orders: o_clerk, o_orderdate"))[
                "session_id"
            ]
        }
        change = {"wanted": [{"name": "o_orderdate"}, {"name": "o_totalprice"}]}
        assert "o_clerk" not in str(await call(client, "revise_draft", **session, requirements=[change]))
        matched = await call(client, "match_assets", **session)
        assert matched["results"][0]["plans"][0]["tables"] == ["main.orders"]
        for tool in ("get_task_status", "cancel_task"):
            assert await call(client, tool, task_id=matched["task_id"]) == matched
        assert "o_clerk" in str(await call(client, "refine_results", **session, feedback="add o_clerk"))
        assert (await call(client, "submit_feedback", **session, verdict="accept"))["state"] == "done"

        found = await call(client, "search_semantic", text="revenue in 1995")
        assert (found["hits"][0]["code"], found["start"]) == ("revenue", "1995-01-01")
        assert "REG AIR" in str((await call(client, "get_model_context", model="tpch"))["dimensions"])
        answer = await call(client, "query_indicator", model="tpch", intent=REVENUE)
        assert len(answer["rows"]) == 7 and answer["statement"]["metrics"][0]["approved_by"]
        assert (await call(client, "execute_sql", True, model="tpch", sql="SELECT 1"))[
            "rule"
        ] == "raw_sql_off"
        return {model["code"] for model in (await call(client, "list_models"))["models"]}


@pytest.mark.parametrize("role", ROLES)
def test_each_role_can_use_every_tool_over_http(site, role):
    options = {"mode": "legacy"} if role == "modeller" else {}
    listed = asyncio.run(use_every_tool(over_http(site, role, **options)))
    assert listed == ({"tpch", "skunkworks"} if role == "admin" else {"tpch"})


def test_every_tool_works_over_stdio_where_restricted_models_stay_hidden(site):
    assert asyncio.run(use_every_tool(over_stdio(site))) == {"tpch"}


def test_an_error_names_its_rule_and_what_is_allowed(site):
    async def mistakes():
        async with over_http(site, "analyst") as client:
            return [
                await call(
                    client, "query_indicator", True, model="tpch", intent=REVENUE | {"metrics": ["revenu"]}
                ),
                await call(client, "query_indicator", True, model="tpch", intent=REVENUE, filters=[]),
                await call(client, "query_indicator", True, model="tpch", intent=REVENUE | {"where": []}),
                await call(client, "get_model_context", True, model="skunkworks"),
                await call(client, "match_assets", True),
                await call(client, "no_such_tool", True),
            ]

    errors = asyncio.run(mistakes())
    assert all(list(error) == ["rule", "message", "allowed"] for error in errors)
    rules = ["unknown_metric", "bad_request", "bad_request", "model_forbidden", "no_input", "unknown_tool"]
    assert [error["rule"] for error in errors] == rules
    assert "revenue" in errors[0]["allowed"]


def test_an_agent_is_told_what_to_confirm_and_is_spared_the_typed_query():
    result = likely(spec=Spec(unplaced=("net of tax",)))
    new, old = msgspec.to_builtins(replies.matched("s", [result, stored_unread()], None))["results"]
    assert (new["status"], new["reading"], new["unplaced"]) == ("likely", result.reading, ("net of tax",))
    (plan,) = new["plans"]
    assert plan["assumptions"][0]["options"] == result.plans[0].assumptions[0].options
    assert [field["certainty"] for field in plan["fields"]] == ["proved"] * 3 + ["likely"]
    assert plan["fields"][-1]["alternatives"] == result.plans[0].fields[-1].alternatives
    assert "Query" not in msgspec.json.schema(replies.Matched)["$defs"]
    assert "certainty" not in str(old) and "reading" not in old


def test_raw_sql_is_offered_only_once_it_is_switched_on(my_site):
    async def explore():
        async with over_http(my_site, "analyst") as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == TOOLS | {"execute_sql"}
            return await call(client, "execute_sql", model="tpch", sql="SELECT COUNT(*) FROM region")

    my_site.configure("  raw_sql: true")
    assert asyncio.run(explore())["rows"] == [[5]]
