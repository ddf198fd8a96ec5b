"""The matching tools. Each docstring is what the agent reads."""

from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from assetmatch.api import search
from assetmatch.api.desk import matching
from assetmatch.api.desk.asks import Ask
from assetmatch.api.desk.service import Desk
from assetmatch.api.users import User
from assetmatch.server.agents import replies
from assetmatch.server.agents.replies import Draft, Matched
from assetmatch.server.inputs import Name, Names, Revision, Seconds, TableFilter, Text, Words
from assetmatch.workspace.errors import BadInput


class Facets(Struct):
    facets: dict[str, list[str]]


async def parse_requirement(desk: Desk, user: User, text: Text) -> Draft:
    """Read a requirement (a sentence, a list or a pasted table, in Chinese or English) into a draft of wanted
    fields and filters. Check the draft with the user, correct it with revise_draft, then call match_assets
    with its session_id. A plain question has no `wanted` yet: its fields are found while matching."""
    return replies.draft(await desk.parse(user, Ask(text)))


async def revise_draft(desk: Desk, user: User, session_id: Name, requirements: list[Revision]) -> Draft:
    """Correct a draft from parse_requirement. `wanted` and `filters` each replace the whole list. Then call
    match_assets with the session_id."""
    changes = [one.plain() for one in requirements]
    return replies.draft(
        await desk.with_index(lambda space, ready: matching.revise(space, user, session_id, changes, ready))
    )


async def match_assets(
    desk: Desk,
    user: User,
    text: Text = "",
    session_id: Name | None = None,
    filters: list[TableFilter] | None = None,
    wait_seconds: Seconds = 30,
) -> Matched:
    """Find the tables, fields and SQL that give a requirement's report. Give `text` (with `filters` from
    list_asset_facets, if the user stated any), or the session_id of a draft. Show the user `reading`, which
    is how it was understood, and any `unplaced` words, which the SQL leaves out. `supported`: run the SQL.
    `likely`: the plan is whole, but first have the user confirm its `assumptions` or pick from their
    `options`; a field whose `certainty` is `likely` may be one of its `alternatives`. `partial`: say what
    is missing. `unsupported`: the catalog cannot serve it; say so, and offer no candidate as the answer.
    `provisional` results need a person's check. If `state` is `queued` or `running`, call get_task_status.
    Then refine_results or submit_feedback."""
    if bool(text.strip()) == bool(session_id) or (session_id and filters):
        raise BadInput("no_input", "Give `text` with any `filters`, or else `session_id` alone.")
    ask = Ask(text.strip(), filters=tuple(one.plain() for one in filters or ()))
    task = await desk.start(user, ask, session=session_id)
    task = await desk.task(user, task.task_id, wait_seconds)
    if task.error:
        raise BadInput(task.error.rule, task.error.message, task.error.allowed)
    return replies.of_task(task)


async def refine_results(
    desk: Desk, user: User, session_id: Name, feedback: Words, id: Name | None = None
) -> Matched:
    """After match_assets, go on from feedback in words: "not the ODS layer", "add delivery time", "drop store
    name", "not that table", "use TABLE", or the same in Chinese. `id` picks a requirement if there are
    several."""
    done = await desk.with_index(
        lambda space, ready: matching.resume(space, user, session_id, feedback, id, ready)
    )
    return replies.matched(session_id, done.results, id)


async def submit_feedback(
    desk: Desk,
    user: User,
    session_id: Name,
    verdict: Literal["accept", "reject"],
    tables: Names | None = None,
    id: Name | None = None,
) -> Matched:
    """Record the user's own decision on the results of match_assets: on `tables`, or else on the best plan.
    It improves later matching, so never guess it. A rejection gives the next best answer."""
    given = user, session_id, verdict == "accept", tables or (), id
    done = await desk.with_index(lambda space, ready: matching.decide(space, *given, ready))
    return replies.matched(session_id, done.results, id)


async def list_asset_facets(desk: Desk, user: User) -> Facets:
    """The layers, periods, domains and asset types of the catalog. Call it before giving `filters` to
    match_assets or revise_draft."""
    return Facets(await desk.with_index(lambda _, ready: search.facets(ready.opened)))


async def get_task_status(
    desk: Desk, user: User, task_id: Name, wait_seconds: Seconds = 10, offset: Annotated[int, Field(ge=0)] = 0
) -> Matched:
    """The progress or the results of a task from match_assets. Results come ten at a time: while there are
    `more_results`, raise `offset` by ten."""
    return replies.of_task(await desk.task(user, task_id, wait_seconds), offset)


async def cancel_task(desk: Desk, user: User, task_id: Name) -> Matched:
    """Stop a task from match_assets, and get the results that it has so far."""
    return replies.of_task(await desk.cancel(user, task_id))


READING = (list_asset_facets, get_task_status)
WRITING = (parse_requirement, revise_draft, match_assets, refine_results, submit_feedback, cancel_task)
