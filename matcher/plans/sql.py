"""Starter SQL. Names from the catalog are quoted, and no text from a requirement is anything but an alias."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assetmatch.catalogs.model import Table
from assetmatch.matcher.fields.rules import Proof
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.traits import value_type
from assetmatch.matcher.plans.joins import Tree, is_snapshot, partition_of

# No dialect reserves a word with an underscore in it, but for a few such as current_date.
_NEEDS_NO_QUOTES = re.compile(r"(?!(?:current|session|system|utc)_)[a-z][a-z0-9]*(?:_[a-z0-9]+)+")


@dataclass(frozen=True, slots=True)
class Output:
    name: str
    row: int
    proof: Proof


def quoted(name: str) -> str:
    return name if _NEEDS_NO_QUOTES.fullmatch(name) else '"' + name.replace('"', '""') + '"'


def can_aggregate(tree: Tree, outputs: Sequence[Output]) -> bool:
    """Only the first table's rows are sure to appear once, and only if no join multiplies them."""
    measures = [output for output in outputs if output.proof.aggregates or output.proof.additive]
    return not any(edge.multiplies for edge in tree.edges) and all(m.row == tree.rows[0] for m in measures)


def starter_sql(index: Index, tree: Tree, outputs: Sequence[Output], dialect: str) -> str:
    alias = {row: f"t{number}" for number, row in enumerate(tree.rows, start=1)}

    def column(row: int, position: int) -> str:
        return f"{alias[row]}.{quoted(index.table(row).fields[position].name)}"

    def latest(row: int) -> list[str]:
        """Each partition of a snapshot holds every row again, so one is picked unless dates are wanted."""
        table = index.table(row)
        at = partition_of(table)
        if at is None or not is_snapshot(table):
            return []
        dated = any(output.row == row and at in output.proof.positions for output in outputs)
        if dated or any(edge.right == row and at in (b for _, b in edge.on) for edge in tree.edges):
            return []
        source = _source(table) + " AS every_shard" * (table.is_virtual and not _is_read_in_part(table))
        return [f"{column(row, at)} = (SELECT MAX({quoted(table.fields[at].name)}) FROM {source})"]

    # Dated shards may each add rows, or each repeat them all, so no total is sure to be right.
    in_part = _is_read_in_part(index.table(tree.rows[0]))
    grouping = any(o.proof.aggregates for o in outputs) and can_aggregate(tree, outputs) and not in_part
    selected, groups = [], []
    for output in outputs:
        proof = output.proof
        columns = [column(output.row, position) for position in proof.positions]
        if proof.aggregates and not grouping:
            selected += columns
            continue
        value = (proof.expression or "{0}").format(*columns)
        if grouping and proof.additive:
            value = f"SUM({value})"
        elif grouping and not proof.aggregates:
            groups.append(value)
        selected.append(f"{value} AS {quoted(output.name)}" if output.name else value)

    lines = ["SELECT", "  " + ",\n  ".join(dict.fromkeys(selected or ["t1.*"]))]
    lines.append(f"FROM {_source(index.table(tree.rows[0]))} AS t1")
    edges = {edge.right: edge for edge in tree.edges}
    for row in tree.rows[1:]:
        conditions = ["1 = 0"]
        if edge := edges.get(row):
            conditions = []
            for left, right in edge.on:
                sides = [column(edge.left, left), column(row, right)]
                kinds = {value_type(index.table(r).fields[at]) for r, at in ((edge.left, left), (row, right))}
                if len(kinds - {"unknown"}) > 1:
                    sides = [f"CAST({side} AS VARCHAR)" for side in sides]
                conditions.append(" = ".join(sides))
        lines.append(f"LEFT JOIN {_source(index.table(row))} AS {alias[row]}")
        lines.append(f"  ON {' AND '.join([*conditions, *latest(row)])}")
    lines += [f"WHERE {condition}" for condition in latest(tree.rows[0])]
    if groups:
        lines.append(f"GROUP BY {', '.join(dict.fromkeys(groups))}")
    notes = [
        f"-- {alias[row]} is only the latest of {len(index.table(row).shards)} dated tables.\n"
        for row in tree.rows
        if _is_read_in_part(index.table(row))
    ]
    return "".join(notes) + _in_dialect("\n".join(lines), dialect)


def _is_read_in_part(table: Table) -> bool:
    if not table.is_virtual:
        return False
    from assetmatch.catalogs.infer.shards import is_dated

    return is_dated(table.shards[-1])


def _source(table: Table) -> str:
    """Numbered shards each hold a share of the rows, so all are read."""

    def named(name: str) -> str:
        return ".".join(quoted(part) for part in (table.database, name) if part)

    if not table.is_virtual or _is_read_in_part(table):
        return named(table.shards[-1] if table.shards else table.name)
    # By name, since their columns may stand in different orders.
    columns = ", ".join(quoted(field.name) for field in table.fields) or "*"
    selects = (f"SELECT {columns} FROM {named(shard)}" for shard in table.shards)
    return "(\n  " + "\n  UNION ALL ".join(selects) + "\n)"


def _in_dialect(sql: str, dialect: str) -> str:
    if dialect == "duckdb":
        return sql
    import sqlglot

    return sqlglot.transpile(sql, read="duckdb", write=dialect, pretty=True)[0]
