"""A chosen set of tables, written out as a plan."""

from collections.abc import Sequence

from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.plans.joins import Basis, Edge, Tree
from assetmatch.matcher.plans.sql import Output, can_aggregate, quoted, starter_sql
from assetmatch.matcher.results import Join, Plan, PlanField
from assetmatch.matcher.wording import listing, say
from assetmatch.vocab.normalise import Language


def assemble(
    index: Index,
    tree: Tree,
    outputs: Sequence[Output],
    missing: Sequence[str],
    score: float,
    coverage: float,
    language: Language,
    dialect: str,
) -> Plan:
    tables = [index.table(row) for row in tree.rows]
    return Plan(
        tables=tuple(table.id for table in tables),
        titles=tuple(table.label for table in tables),
        score=round(score, 4),
        coverage=round(coverage, 4),
        fields=tuple(field for output in outputs for field in _fields(index, output, language)),
        missing=tuple(missing),
        joins=tuple(_join(index, edge) for edge in tree.edges),
        sql=starter_sql(index, tree, outputs, dialect),
        warnings=tuple(_warnings(index, tree, outputs, language)),
    )


def _fields(index: Index, output: Output, language: Language) -> list[PlanField]:
    table, proof = index.table(output.row), output.proof
    fields = [table.fields[position] for position in proof.positions]
    return [
        PlanField(
            wanted=output.name,
            field=table.field_id(field),
            table=table.id,
            name=field.name,
            title=field.title,
            how="derived" if proof.expression else "direct",
            reason=say(language, proof.why, label=fields[0].label, table=table.label, words=output.name),
            expression=proof.expression.format(*(quoted(each.name) for each in fields)),
        )
        for field in dict.fromkeys(fields)
    ]


def _join(index: Index, edge: Edge) -> Join:
    left, right = index.table(edge.left), index.table(edge.right)
    on = tuple((left.fields[a].name, right.fields[b].name) for a, b in edge.on)
    return Join(left.id, right.id, on, inferred=edge.basis != Basis.DECLARED, multiplies=edge.multiplies)


def _warnings(index: Index, tree: Tree, outputs: Sequence[Output], language: Language) -> list[str]:
    reached = {edge.right for edge in tree.edges}
    found = [
        say(language, "no_join", table=index.table(row).id) for row in tree.rows[1:] if row not in reached
    ]
    for edge in tree.edges:
        left, right = index.table(edge.left), index.table(edge.right)
        if keys := [f"{left.fields[a].name} = {right.fields[b].name}" for a, b in edge.others[:3]]:
            found.append(say(language, "other_keys", table=right.id, keys=listing(language, keys)))
    for output in (output for output in outputs if output.proof.unsummable):
        table = index.table(output.row)
        shown = {at for other in outputs if other.row == output.row for at in other.proof.positions}
        shown |= {at for edge in tree.edges if edge.left == output.row for at, _ in edge.on}
        if finer := [f.label for at, f in enumerate(table.fields) if f.primary_key and at not in shown]:
            found.append(say(language, "unsummable", words=output.name, keys=listing(language, finer)))
    if any(output.proof.aggregates for output in outputs) and not can_aggregate(tree, outputs):
        found.append(say(language, "row_level"))
    return found
