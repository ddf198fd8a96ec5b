"""Numbers from a released model: by intent, by question or, where it is switched on, by raw SQL."""

from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from assetmatch.api.query_log import Call, logged
from assetmatch.semantic.access import Principal, local_user
from assetmatch.semantic.answer import Answer, Row, compile_intent, inspect_rows
from assetmatch.semantic.audits.data import Data
from assetmatch.semantic.audits.queries import check_plan, check_select
from assetmatch.semantic.compiler.calendar import calendar_of
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.engines import connect, engine_of, limited
from assetmatch.semantic.intent import GRAINS, Filter, Intent, OrderBy, parse_intent
from assetmatch.semantic.ontology.nodes import ENGINES
from assetmatch.semantic.release import Released
from assetmatch.semantic.statement import Statement
from assetmatch.workspace.errors import BadInput, Refused

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

__all__ = [
    "GRAINS",
    "Answer",
    "Filter",
    "Intent",
    "Options",
    "OrderBy",
    "Principal",
    "ask",
    "execute_sql",
    "local_user",
    "parse_intent",
    "query",
]

_RAW_CAVEAT = "These rows come from raw SQL, and have no approved definition."


class Options(msgspec.Struct, frozen=True):
    release: str | None = None
    """A version. None is the latest."""
    explain: bool = False
    """Give the SQL and the statement, and run nothing."""
    dialect: str | None = None
    """With `explain`, write the SQL for this engine, and not the model's."""
    complete: bool = False
    """For an export: all the rows or an error, never a truncated answer."""


_DEFAULTS = Options()


def query(
    workspace: "Workspace", model: str, intent: Intent, principal: Principal, options: Options = _DEFAULTS
) -> Answer:
    """Raises `Refused` with the rule that said no, or `Unavailable` if the warehouse failed."""
    with logged(workspace, principal, "intent", model, msgspec.json.encode(intent).decode()) as call:
        return _answer(call, call.open(options.release), intent, options)


def ask(
    workspace: "Workspace",
    model: str,
    question: str,
    principal: Principal,
    options: Options = _DEFAULTS,
    *,
    allow_overlap: bool = False,
    data_layer: str | None = None,
) -> Answer:
    """The answer's `intent` is how the question was read. A word that has no place in it is refused."""
    from assetmatch.semantic.questions.reader import read_question

    with logged(workspace, principal, "question", model, question) as call:
        released = call.open(options.release)
        fragments = released.fragments(_engine(workspace, released, options))
        intent = read_question(released.release, fragments, question)
        return _answer(
            call, released, replace(intent, allow_overlap=allow_overlap, data_layer=data_layer), options
        )


def execute_sql(
    workspace: "Workspace", model: str, sql: str, principal: Principal, options: Options = _DEFAULTS
) -> Answer:
    """One SELECT over the model's released entities and fields."""
    from assetmatch.semantic.sql.raw import check_raw

    settings = workspace.config.semantic
    with logged(workspace, principal, "sql", model, sql) as call:
        if not settings.raw_sql:
            raise Refused("raw_sql_off", "Raw SQL is off. Ask for a metric, or set semantic.raw_sql: true.")
        released = call.open(options.release)
        release, engine = released.release, _engine(workspace, released, options)
        most = _most_rows(workspace, options)
        fragments = released.fragments(engine)
        call.entry.sql = check_raw(sql, release, fragments, engine, settings.functions, most + 1)
        statement = Statement(model, release.model.version, release.checksum, caveats=(_RAW_CAVEAT,))
        answer = Answer((), None, call.entry.sql, statement, (_RAW_CAVEAT,), False, release.model.version)
        if options.explain:
            return call.done(answer)
        with connect(workspace, release.model.warehouse) as warehouse:
            check_select(Data(release, fragments, DIALECTS[engine], warehouse), answer.sql)
            table = warehouse.select(answer.sql)
        return call.done(_cut(replace(answer, columns=table.columns), table.rows, most, options))


def _answer(call: Call, released: Released, intent: Intent, options: Options) -> Answer:
    workspace, model = call.workspace, released.release.model
    most, engine = _most_rows(workspace, options), _engine(workspace, released, options)
    fragments = released.fragments(engine)
    compiled = compile_intent(
        released.release, fragments, intent, engine, most, calendar_of(workspace, released)
    )
    request, call.entry.sql = compiled.plan.request, limited(compiled.sql, intent.top_n)
    answer = Answer(
        request.columns, None, call.entry.sql, compiled.statement, (), False, model.version, request.intent
    )
    if options.explain:
        return call.done(answer)
    with connect(workspace, model.warehouse) as warehouse:
        warnings = check_plan(Data(released.release, fragments, DIALECTS[engine], warehouse), compiled.plan)
        # One row more than is wanted tells whether any were cut, and whether they tie.
        rows = warehouse.select(compiled.sql, (intent.top_n or most) + 1).rows
    answer = replace(answer, warnings=(*warnings, *inspect_rows(compiled, rows)))
    return call.done(_cut(answer, rows[: intent.top_n], most, options))


def _cut(answer: Answer, rows: list[Row], most: int, options: Options) -> Answer:
    if len(rows) <= most:
        return replace(answer, rows=rows)
    if options.complete:
        message = f"The answer has more than {most:,} rows. Narrow it, or raise semantic.max_export_rows."
        raise Refused("too_many_rows", message)
    warning = f"Only the first {most:,} rows are given. Narrow the request, or export it to a file."
    return replace(answer, rows=rows[:most], truncated=True, warnings=(*answer.warnings, warning))


def _most_rows(workspace: "Workspace", options: Options) -> int:
    settings = workspace.config.semantic
    return settings.max_export_rows if options.complete else settings.max_rows


def _engine(workspace: "Workspace", released: Released, options: Options) -> str:
    if options.dialect is None:
        return engine_of(workspace, released.release.model.warehouse)
    if options.dialect not in ENGINES or not options.explain:
        raise BadInput(
            "bad_dialect", f"A dialect is one of {', '.join(ENGINES)}, and goes with explain.", ENGINES
        )
    return options.dialect
