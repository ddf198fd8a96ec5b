"""The columns of a view, or of a table made from a query. They inherit what their sources say."""

from dataclasses import replace

from sqlglot import exp

from assetmatch.catalogs.dialects import parse_any
from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.ddl.draft import Lookup, NotYet, Unreadable

Columns = dict[str, Field]


def query_columns(sql: str, lookup: Lookup) -> list[Field]:
    match parse_any(sql):
        case [exp.Query() as query]:
            return list(_outputs(query, {}, lookup).values())
    raise Unreadable("its query could not be parsed")


def _outputs(query: exp.Expr, named: dict[str, Columns | None], lookup: Lookup) -> Columns:
    for cte in query.ctes if isinstance(query, exp.Query) else ():
        named = {**named, cte.alias.lower(): _derived(cte, named, lookup)}
    if isinstance(query, exp.Subquery | exp.SetOperation):
        while isinstance(query.this, exp.SetOperation):
            query = query.this
        return _outputs(query.this, named, lookup)
    if not isinstance(query, exp.Select):
        return {}
    clauses = [part.this for part in query.iter_expressions() if isinstance(part, exp.From | exp.Join)]
    sources = {name: columns for clause in clauses for name, columns in _sources(clause, named, lookup)}
    outputs: Columns = {}
    for position, selected in enumerate(query.selects):
        inner = selected.unalias()
        owner = inner.table.lower() if isinstance(inner, exp.Column) else ""
        visible = [sources.get(owner)] if owner else list(sources.values())
        if isinstance(inner, exp.Star | exp.Column) and inner.is_star:
            if not visible or None in visible:
                raise NotYet("it selects * from a table that no source declares")
            left_out = {column.name.lower() for column in inner.find_all(exp.Column) if not column.is_star}
            for columns in filter(None, visible):
                outputs |= {
                    key: one for key, one in columns.items() if key not in outputs and key not in left_out
                }
            continue
        name = selected.output_name if selected.output_name not in ("", "*") else f"_c{position}"
        key = inner.name.lower() if isinstance(inner, exp.Column) else ""
        origin = next((columns[key] for columns in visible if columns and key in columns), Field(name))
        outputs[name.lower()] = replace(origin, name=name)
    return {key: replace(one, primary_key=False, partition=False) for key, one in outputs.items()}


def _sources(
    clause: exp.Expr, named: dict[str, Columns | None], lookup: Lookup
) -> list[tuple[str, Columns | None]]:
    joined = [join.this for join in clause.args.get("joins") or ()]
    rest = [source for other in joined for source in _sources(other, named, lookup)]
    name = clause.alias_or_name.lower()
    if isinstance(clause, exp.Table):
        if not clause.db and clause.name.lower() in named:
            return [(name, named[clause.name.lower()]), *rest]
        draft = lookup(tuple(part.name for part in clause.parts))
        return [(name, draft.fields if draft else None), *rest]
    # Dumps put brackets around each join.
    if isinstance(clause, exp.Subquery) and not clause.alias and not isinstance(clause.this, exp.Select):
        return [*_sources(clause.this, named, lookup), *rest]
    return [(name, _derived(clause, named, lookup)), *rest]


def _derived(clause: exp.Expr, named: dict[str, Columns | None], lookup: Lookup) -> Columns | None:
    if names := clause.alias_column_names:
        return {name.lower(): Field(name) for name in names}
    try:
        return _outputs(clause.this, named, lookup) if isinstance(clause.this, exp.Query) else None
    except NotYet:
        return None
