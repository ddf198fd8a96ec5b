"""The first rows of each answer's best plan, read from a warehouse. They are never stored."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from msgspec import Struct, structs

from assetmatch.api.problems import Problem
from assetmatch.matcher.results import Result, Run
from assetmatch.semantic.audits.plans import check_joins
from assetmatch.semantic.compiler.query import Query
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.engines import Warehouse, connect, engine_of
from assetmatch.semantic.intent import Value
from assetmatch.workspace.errors import BadInput, Refused, Unavailable, did_you_mean
from assetmatch.workspace.folder import CONFIG_FILE, Workspace

ROWS = 20


class Preview(Struct, frozen=True, omit_defaults=True):
    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]
    truncated: bool
    """The query gives more rows than these."""
    error: Problem | None = None
    """Why the query was not run to its end. There are then no columns."""


@dataclass(frozen=True)
class Previewer:
    workspace: Workspace
    warehouse: str
    rows: int

    def previews(self, run: Run) -> Iterator[tuple[Result, Preview | None]]:
        """Each answer as its rows arrive, with None if it has no plan. A failure stops no other answer."""
        with ExitStack() as stack:

            @cache
            def connection() -> Warehouse | Unavailable:
                offset = datetime.now().astimezone().utcoffset() or timedelta()
                try:
                    return stack.enter_context(connect(self.workspace, self.warehouse, offset))
                except Unavailable as error:
                    return error

            for result in run.results:
                yield result, self._preview(result, connection) if result.plans else None

    def _preview(self, result: Result, connection: Callable[[], Warehouse | Unavailable]) -> Preview:
        if (query := result.plans[0].query) is None:
            return _failed("no_query", "This answer was stored without its query. Run it again.")
        if isinstance(warehouse := connection(), Unavailable):
            return _failed(warehouse.rule, warehouse.message)
        children = {join.right_table for join in result.plans[0].joins if join.multiplies}
        try:
            check_joins(warehouse, query, engine_of(self.workspace, self.warehouse), children)
            return self._first_rows(warehouse, query)
        except (Refused, Unavailable) as error:
            return _failed(error.rule, error.message)

    def _first_rows(self, warehouse: Warehouse, query: Query) -> Preview:
        """One more is read than is shown, to learn whether there are more."""
        engine, most = engine_of(self.workspace, self.warehouse), self.rows + 1
        if query.limit is None or query.limit_within:
            table = warehouse.select(compile_query(query, engine), most)
        else:  # The SQL ends in a LIMIT of its own, and cannot take a second.
            table = warehouse.select(
                compile_query(structs.replace(query, limit=min(query.limit, most)), engine)
            )
        return Preview(table.columns, table.rows[: self.rows], len(table.rows) > self.rows)


def previewer(workspace: Workspace, warehouse: str | None = None, rows: int | None = None) -> Previewer:
    """Checks the request against the config, and connects to nothing.

    With no name, the warehouse is the one called `default`, or else the only one.
    """
    config = workspace.config.semantic
    names = list(config.warehouses)
    if not names:
        raise BadInput("no_warehouse", f"A preview needs a warehouse. {_how_to_configure(workspace)}")
    if warehouse is None and len(names) > 1 and "default" not in names:
        raise BadInput("which_warehouse", f"Pick a warehouse with --warehouse: {', '.join(names)}.", names)
    if warehouse is not None and warehouse not in names:
        hint = did_you_mean(warehouse, names) or f" Choose from: {', '.join(names)}."
        raise BadInput("unknown_warehouse", f"{CONFIG_FILE} has no warehouse '{warehouse}'.{hint}", names)
    if rows is not None and not 1 <= rows <= config.max_rows:
        raise BadInput("bad_rows", f"A preview has from 1 to {config.max_rows:,} rows (semantic.max_rows).")
    name = warehouse or ("default" if "default" in names else names[0])
    return Previewer(workspace, name, rows or min(ROWS, config.max_rows))


def _how_to_configure(workspace: Workspace) -> str:
    file = min((path.name for path in workspace.root.glob("*.duckdb")), default="FILE.duckdb")
    return (
        f"Add this to {CONFIG_FILE}:\n"
        f"  semantic: {{warehouses: {{default: {{path: {json.dumps(file, ensure_ascii=False)}}}}}}}\n"
        "For a server, give `engine` (postgres, mysql or spark) in place of `path`, "
        "and put its URL in ASSETMATCH_WAREHOUSE_URL."
    )


def _failed(rule: str, message: str) -> Preview:
    return Preview((), [], False, Problem(rule, message))
