"""Raw SQL, for exploring: one SELECT over a release's entities."""

from sqlglot import exp, parse_one

from assetmatch.semantic.release import Fragments, Release
from assetmatch.semantic.sql.columns import Columns
from assetmatch.semantic.sql.parsing import SqlFault, render
from assetmatch.semantic.sql.selects import confine
from assetmatch.workspace.errors import Refused


def check_raw(
    sql: str, release: Release, fragments: Fragments, engine: str, functions: tuple[str, ...], limit: int
) -> str:
    """The SQL to run, written anew from the parsed tree. `sql` is in the model's dialect."""
    entities = {one.code: one for one in release.entities}
    columns = Columns(entities, release.model.dialect, functions)
    tables = {code: _stored(sql, engine) for code, sql in fragments.tables.items()}
    try:
        query = confine(columns.parse(sql), columns, tables, set())
        if query.find(exp.Placeholder):
            raise SqlFault("Raw SQL takes no parameters.")
        return render(_limited(query, limit), engine)
    except SqlFault as fault:
        raise Refused(fault.rule, str(fault), entities if fault.rule == "unknown_table" else ()) from None


def _stored(sql: str, engine: str) -> exp.Expr:
    """A table or, for an entity that has only some of its rows, a subquery."""
    return parse_one(sql, dialect=engine) if sql.startswith("(") else exp.to_table(sql, dialect=engine)


def _limited(query: exp.Query, limit: int) -> exp.Query:
    """On the query itself: an engine may drop the ORDER BY of a subquery."""
    own = query.args.get("limit")
    if own is None:
        return query.limit(limit)
    count, options = own.args.get("expression") or own.args.get("count"), own.args.get("limit_options")
    if not (count and count.is_int) or (
        options and (options.args.get("percent") or options.args.get("with_ties"))
    ):
        raise SqlFault("LIMIT takes a whole number.")
    count.replace(exp.Literal.number(min(int(count.name), limit)))
    return query
