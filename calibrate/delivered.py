"""The tables, fields and joins that a delivered query reads."""

import re
from dataclasses import dataclass, field

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from assetmatch.calibrate.names import TableNames
from assetmatch.catalogs.dialects import parse_any
from assetmatch.catalogs.model import Table
from assetmatch.workspace.errors import BadInput

_VARIABLE = re.compile(r"\$\{[^}]*\}|\{\{[^}]*\}\}")


@dataclass
class Reads:
    tables: dict[str, None] = field(default_factory=dict)
    fields: dict[str, None] = field(default_factory=dict)
    joins: dict[tuple[str, str], None] = field(default_factory=dict)


def read_sql(sql: str, names: TableNames) -> Reads:
    """What a script writes, and the temporary tables that it then reads, are not among its sources."""
    if not (statements := parse_any(_VARIABLE.sub("1", sql))):
        raise BadInput("bad_sql", "no query could be parsed in its SQL. Give its tables instead.")
    made = {
        target.name.lower()
        for statement in statements
        if isinstance(statement, exp.Create | exp.Insert) and (target := statement.this.find(exp.Table))
    }
    queries = [query for statement in statements if (query := _query_of(statement))]
    scopes = [scope for query in queries for scope in traverse_scope(query)]
    sources = [s for scope in scopes for s in scope.sources.values() if isinstance(s, exp.Table) and s.name]
    sources = [source for source in sources if source.name.lower() not in made]
    written = [f"{s.db}.{s.name}" if s.db and names.find(f"{s.db}.{s.name}") else s.name for s in sources]
    tables = dict(zip(map(id, sources), names.resolve(written), strict=True))
    if not tables:
        raise BadInput("bad_sql", "its SQL reads no table.")
    reads = Reads(dict.fromkeys(table.id for table in tables.values()))
    for scope in scopes:
        for column in scope.columns:
            if not (own := _field_id(column, scope, tables)):
                continue
            sides = [column.parent.left, column.parent.right] if isinstance(column.parent, exp.EQ) else []
            ends = [_field_id(side, scope, tables) for side in sides if isinstance(side, exp.Column)]
            if len(ends) < 2:
                reads.fields[own] = None
            elif ends[0] and ends[1] and ends[0] != ends[1]:
                reads.joins[ends[0], ends[1]] = None
    return reads


def _query_of(statement: exp.Expr) -> exp.Expr | None:
    query = statement.expression if isinstance(statement, exp.Create | exp.Insert) else statement
    if not isinstance(query, exp.Query):
        return None
    if query is not statement and (ctes := statement.args.get("with_")):
        query.set("with_", ctes)
    return query


def _field_id(column: exp.Column, scope: Scope, tables: dict[int, Table]) -> str | None:
    """Follows a column through subqueries that pass it on under its own name."""
    for alias, source in scope.sources.items():
        if column.table and alias.lower() != column.table.lower():
            continue
        if isinstance(source, Scope):
            if found := _field_id(exp.column(column.name), source, tables):
                return found
        elif table := tables.get(id(source)):
            for each in table.fields:
                if each.name.lower() == column.name.lower():
                    return table.field_id(each)
    return None
