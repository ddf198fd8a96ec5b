"""Released models, and numbers from them."""

from datetime import date
from typing import Annotated

from fastapi import Query as InUrl
from msgspec.structs import replace
from pydantic import Field

from assetmatch.api import model_search, models, queries
from assetmatch.api.desk import downloads
from assetmatch.api.problems import relative
from assetmatch.api.query_log import log_summary
from assetmatch.api.query_log import query_log as read_log
from assetmatch.api.readiness import Readiness
from assetmatch.api.readiness import readiness as find_blockers
from assetmatch.semantic.changes import Change
from assetmatch.semantic.log import Entry, Selection, Summary
from assetmatch.semantic.release import Release
from assetmatch.semantic.search import Found
from assetmatch.server.inputs import Input, Name, Query, Text, Version, Words
from assetmatch.server.rest.routing import Caller, Routes, TheDesk

route = Routes("Numbers", "/api/semantic")


class RawQuery(Input):
    model: Name
    sql: Text


class Calls(Input):
    user: Name | None = None
    model: Name | None = None
    call: Name | None = Field(None, description="intent, question, sql or search")
    outcome: Name | None = Field(None, description="ok, explained, or the rule that refused it")
    text: Words | None = Field(None, description="A part of the request.")
    since: date | None = Field(None, description="The first day, in UTC.")
    until: date | None = Field(None, description="The last day, in UTC.")
    zero_hits: bool = Field(False, description="Only the words that no model has.")

    def plain(self) -> Selection:
        return Selection(**{key: getattr(self, key) for key in Calls.model_fields})


class PageOfCalls(Calls):
    limit: int = Field(100, ge=1, le=1_000)
    offset: int = Field(0, ge=0, le=10**9, description="How many of the newest to pass over.")


@route("GET", "/readiness", "use")
async def readiness(desk: TheDesk, user: Caller) -> Readiness:
    """What stands between an agent and a number."""
    found = await desk.with_warehouse(lambda space: find_blockers(space, user.principal, mcp_mounted=True))
    blockers = (replace(one, message=relative(desk.workspace, one.message)) for one in found.blockers)
    return replace(found, blockers=tuple(blockers))


@route("GET", "/models", "use")
def list_models(desk: TheDesk, user: Caller) -> list[models.Listed]:
    """The models that you may see. An analyst sees only released ones."""
    listed = models.list_models(desk.workspace, user.principal)
    return [one for one in listed if one.versions or user.may("inspect")]


@route("GET", "/models/{code}", "use")
def get_release(code: Name, desk: TheDesk, user: Caller, version: Version | None = None) -> Release:
    """A model's latest release, or `version`."""
    return models.get_release(desk.workspace, code, user.principal, version)


@route("GET", "/models/{code}/diff", "use")
def diff_releases(
    code: Name, desk: TheDesk, user: Caller, before: Version | None = None, after: Version | None = None
) -> list[Change]:
    """What differs between two releases: by default, the last two."""
    return models.diff_releases(desk.workspace, code, user.principal, before, after)


@route("GET", "/search", "use", logged_as="search")
async def search_models(q: Words, desk: TheDesk, user: Caller, model: Name | None = None) -> Found:
    """Metrics, dimensions, entities and notes, by name or meaning."""
    return await desk.with_warehouse(
        lambda space: model_search.search_models(space, q, user.principal, model)
    )


@route("POST", "/query", "use", logged_as="intent")
async def query(body: Query, desk: TheDesk, user: Caller) -> queries.Answer:
    """Rows with their statement, from an intent or a question."""
    return await desk.with_warehouse(lambda space: body.answer(space, user.principal))


@route("POST", "/export", "use", logged_as="intent")
async def export_query(body: Query, desk: TheDesk, user: Caller) -> downloads.Download:
    """All the rows of a query and their statement, as a workbook."""
    return await desk.with_warehouse(
        lambda space: downloads.workbook(body.answer(space, user.principal, True))
    )


@route("POST", "/sql", "use", logged_as="sql")
async def execute_sql(body: RawQuery, desk: TheDesk, user: Caller) -> queries.Answer:
    """One SELECT over a model's entities, where `semantic.raw_sql` is on."""
    return await desk.with_warehouse(
        lambda space: queries.execute_sql(space, body.model, body.sql, user.principal)
    )


@route("GET", "/log", "use")
def query_log(page: Annotated[PageOfCalls, InUrl()], desk: TheDesk, caller: Caller) -> list[Entry]:
    """Your queries and searches, newest first. An admin reads everyone's."""
    return read_log(desk.workspace, caller.principal, page.limit, only=page.plain(), offset=page.offset)


@route("GET", "/log/summary", "use")
def summarise_log(calls: Annotated[Calls, InUrl()], desk: TheDesk, caller: Caller) -> Summary:
    """How many calls the log has for you, how many are selected, and what they can be selected by."""
    return log_summary(desk.workspace, caller.principal, calls.plain())
