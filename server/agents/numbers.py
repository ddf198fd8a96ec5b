"""The tools that give numbers. Each docstring is what the agent reads."""

from msgspec import Struct

from assetmatch.api import model_search, models, queries
from assetmatch.api.desk.service import Desk
from assetmatch.api.users import User
from assetmatch.semantic.search import Found
from assetmatch.server.agents import replies
from assetmatch.server.inputs import Intent, Name, Names, Query, Text, Words


class Model(Struct):
    code: str
    name: str
    description: str
    owner: str
    release: str


class Models(Struct):
    models: list[Model]


async def list_models(desk: Desk, user: User) -> Models:
    """The released semantic models that you may query. Start here for any question about a number, then call
    search_semantic or get_model_context."""
    listed = await desk.with_warehouse(lambda space: models.list_models(space, user.principal))
    return Models(
        [Model(m.code, m.name, m.description, m.owner, m.versions[-1]) for m in listed if m.versions]
    )


async def search_semantic(desk: Desk, user: User, text: Words, model: Name | None = None) -> Found:
    """Find the codes of metrics and dimensions for the user's words; a time window in them comes back as
    `start` and `end`. `ambiguous`: ask the user which. `rejected`: no model covers it, and the suggestions
    are other things. `unavailable`: the search failed. Then call get_model_context and query_indicator."""
    return await desk.with_warehouse(
        lambda space: model_search.search_models(space, text, user.principal, model)
    )


async def get_model_context(
    desk: Desk, user: User, model: Name, notes: Names | None = None
) -> replies.ModelContext:
    """A model's metrics with their definitions and allowed dimensions, its dimensions with their values, and
    its notes. Read it before query_indicator. To read a note that comes without `text`, list its code in
    `notes`."""
    release = await desk.with_warehouse(lambda space: models.get_release(space, model, user.principal))
    return replies.context(release, notes or (), desk.workspace.config.semantic.raw_sql)


async def query_indicator(
    desk: Desk,
    user: User,
    model: Name,
    intent: Intent | None = None,
    question: Words | None = None,
    explain: bool = False,
) -> queries.Answer:
    """Get numbers by approved definitions. Give an `intent` in the codes from get_model_context, with `start`
    and `end` (none for a metric with no date), or else a simple `question`. Rows are period, dimensions,
    metrics. Tell the user the `statement`'s definition, window and caveats, and whether the rows are
    `truncated`."""
    asked = Query(model=model, intent=intent, question=question, explain=explain)
    return await desk.with_warehouse(lambda space: asked.answer(space, user.principal))


async def execute_sql(desk: Desk, user: User, model: Name, sql: Text) -> queries.Answer:
    """For exploring only: one SELECT over the entities and fields from get_model_context. Its rows have no
    approved definition, so use query_indicator wherever a metric exists."""
    return await desk.with_warehouse(lambda space: queries.execute_sql(space, model, sql, user.principal))


READING = (list_models, search_semantic, get_model_context, query_indicator, execute_sql)
LOGGED_AS = {
    search_semantic.__name__: "search",
    query_indicator.__name__: "intent",
    execute_sql.__name__: "sql",
}
"""The kind of call in the query log, for the tools whose malformed calls go there too."""
