"""A whole SELECT, confined to the fields that a model shows."""

from collections.abc import Mapping

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.semantic.sql.columns import Columns, Used
from assetmatch.semantic.sql.parsing import SqlFault, slot


def confine(tree: exp.Expr, columns: Columns, tables: Mapping[str, exp.Expr], used: Used) -> exp.Query:
    """Each table becomes a subquery of its entity's visible fields, and each CTE gets a name of ours.

    So a star, a whole-row reference or a name that the parser misjudged can reach nothing else.
    """
    tree = tree.unnest().copy()
    if not isinstance(tree, exp.Select | exp.SetOperation):
        raise SqlFault("Give one SELECT.", "unsafe_sql")
    for name in tree.find_all(exp.Identifier):
        name.set("this", name.name.lower())
        name.set("quoted", True)
    for column in tree.find_all(exp.Column):
        column.set("db", None)
        column.set("catalog", None)
    try:
        real = _rename_ctes(tree)
        wanted = _named_columns(tree)
        for table in real:
            entity = entity_of(table, columns.entities)
            table.replace(_visible(table, entity, tables[entity.code], columns, wanted, used))
        qualify(tree.copy(), dialect=columns.dialect, validate_qualify_columns=True)
    except SqlglotError as error:
        raise SqlFault(f"{str(error).partition(' Line:')[0].rstrip('.')}.", "undeclared_column") from None
    return tree


def entity_of(table: exp.Table, entities: Mapping[str, Entity]) -> Entity:
    """By the entity's code, or by its table's name."""
    if not isinstance(table.this, exp.Identifier):
        raise SqlFault(f"{table.sql()[:60]} is not a table.", "unsafe_sql")
    name = ".".join(part.name for part in table.parts).lower()
    found = [one for one in entities.values() if one.code.lower() == name]
    found = found or [one for one in entities.values() if f".{one.table.lower()}".endswith(f".{name}")]
    if len({one.table for one in found}) != 1:
        raise SqlFault(f"'{name[:60]}' is not one table of this model.", "unknown_table")
    return found[0]


def _rename_ctes(tree: exp.Query) -> list[exp.Table]:
    """Returns the tables that are not CTEs."""
    names = {id(cte): f"cte_{n}_{cte.alias}"[:30] for n, cte in enumerate(tree.find_all(exp.CTE))}
    ctes = {}
    for scope in traverse_scope(tree):
        for table in scope.tables:
            source = scope.cte_sources.get(table.name) if not table.db else None
            if isinstance(source, Scope) and (cte := source.expression.find_ancestor(exp.CTE)):
                ctes[id(table)] = names[id(cte)]
    real = []
    for table in list(tree.find_all(exp.Table)):
        if id(table) in ctes:
            table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this.copy()))
            table.set("this", exp.to_identifier(ctes[id(table)], quoted=True))
        else:
            real.append(table)
    for cte in tree.find_all(exp.CTE):
        cte.args["alias"].set("this", exp.to_identifier(names[id(cte)], quoted=True))
    # Inner tables first, since one table can hold the joins to others.
    return real[::-1]


def _named_columns(tree: exp.Query) -> set[str] | None:
    """None if the query can read a column without naming it."""
    stars = any(not isinstance(star.parent, exp.Count) for star in tree.find_all(exp.Star))
    by_place = any(alias.columns for alias in tree.find_all(exp.TableAlias)) or tree.find(
        exp.PositionalColumn
    )
    if (
        stars
        or by_place
        or tree.find(exp.Columns, exp.Pivot)
        or any(j.method for j in tree.find_all(exp.Join))
    ):
        return None
    rows = {table.alias_or_name for table in tree.find_all(exp.Table)}
    if any(column.name in rows and not column.table for column in tree.find_all(exp.Column)):
        return None
    return {name.name for name in tree.find_all(exp.Identifier)}


def _visible(
    table: exp.Table, entity: Entity, stored: exp.Expr, columns: Columns, wanted: set[str] | None, used: Used
) -> exp.Subquery:
    fields = [one for one in entity.fields if not one.hidden]
    names = {one.code.lower(): one.code for one in fields}
    if wanted is not None:
        names = {one.column.lower(): one.code for one in fields if one.column} | names
        names = {name: code for name, code in names.items() if name in wanted}
    selected: list[exp.Expr] = [
        exp.alias_(columns.field(entity.code, code, used), name, quoted=True) for name, code in names.items()
    ]
    used.add((entity.code, ""))
    select = exp.Select(expressions=selected or [exp.alias_(exp.Literal.number(1), "one")]).from_(
        exp.alias_(stored, entity.code, table=True, quoted=True)
    )
    for column in select.find_all(exp.Column):
        if column.table == slot(entity.code).name:
            column.set("table", exp.to_identifier(entity.code, quoted=True))
    kept = {key: table.args.get(key) for key in ("joins", "laterals", "pivots", "sample")}
    if extra := [key for key, value in table.args.items() if value and key not in (*kept, *_NAME_PARTS)]:
        raise SqlFault(f"A table cannot take {extra[0].upper()} here.", "unsafe_sql")
    return exp.Subquery(this=select, alias=table.args.get("alias") or exp.TableAlias(this=table.this), **kept)


_NAME_PARTS = ("this", "db", "catalog", "alias")
