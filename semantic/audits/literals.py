"""Whether the text that a modeller's SQL compares a field with is in the data.

A query loads no parser. The SQL of a release was written out by one, so patterns are enough to read it.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from assetmatch.semantic.audits.data import ALIAS, Data, Fault
from assetmatch.semantic.audits.nearness import MISTAKEN, meant
from assetmatch.semantic.audits.values import Stored
from assetmatch.semantic.ontology.nodes import Entity, Field, Metric, Named
from assetmatch.semantic.release import Handwritten, Measure

_TEXT = r"'(?:[^']|'')*'"
_BACKSLASHED_TEXT = r"'(?:[^'\\]|''|\\.)*'"


def definition_faults(data: Data, metric: Metric, key: str) -> Iterator[Fault]:
    """`key` names one of the metric's definitions."""
    compiled = data.sql.definitions[key]
    if isinstance(compiled, Measure):
        for code in (compiled.entity, *compiled.entities):
            yield from _template_faults(data, data.entity(code), f"{compiled.sql} {compiled.where}", metric)
    elif isinstance(compiled, Handwritten):
        yield from _select_faults(data, compiled.sql, metric)


def expression_faults(data: Data, entity: Entity, field: Field) -> Iterator[Fault]:
    if field.sql:
        yield from _template_faults(data, entity, data.template(entity.code, field.code), entity)


def pin_faults(data: Data, entity: Entity) -> Iterator[Fault]:
    """Of the entity's `where`. The rows that it leaves out are no part of the release, so none is quoted."""
    alias, rows = data.dialect.identifier(entity.code), data.sql.tables[entity.code]
    if not (entity.where and (table := re.search(rf"FROM (.+?) AS {re.escape(alias)}", rows))):
        return
    for field in entity.fields:
        if field.type == "text":
            column = re.escape(data.template(entity.code, field.code).format_map({entity.code: alias}))
            sql = data.field(entity.code, field.code)
            stored = Stored(data, f"{table[1]} AS {ALIAS}", sql, field)
            for fault in _faults(data, rows, column, stored, entity, quotes_data=False):
                yield replace(fault, key="where")


def _template_faults(data: Data, entity: Entity, template: str, node: Named) -> Iterator[Fault]:
    for field in entity.fields if "'" in template else ():
        if field.type == "text" and (own := data.template(entity.code, field.code)) in template:
            stored = Stored.of(data, entity.code, field)
            yield from _faults(data, _unbraced(template), re.escape(_unbraced(own)), stored, node)


def _select_faults(data: Data, sql: str, metric: Metric) -> Iterator[Fault]:
    """Of the fields whose names tell whose they are. An entity's own `where` is checked apart."""
    quote, entities = data.dialect.quote, data.entities_in(sql)
    for entity in entities:
        sql = sql.replace(data.sql.tables[entity.code], "")
    fields = [(entity, field) for entity in entities for field in entity.fields]
    codes = [field.code.lower() for _, field in fields]
    for entity, field in fields:
        if field.type == "text" and codes.count(field.code.lower()) == 1:
            name = re.escape(data.dialect.identifier(field.code.lower()))
            column = rf"(?:{quote}\w+{quote}\.|(?<!\.)){name}"
            yield from _faults(data, _unbraced(sql), column, Stored.of(data, entity.code, field), metric)


def _unbraced(template: str) -> str:
    return template.replace("{{", "{").replace("}}", "}")


def _faults(
    data: Data, sql: str, column: str, stored: Stored, node: Named, *, quotes_data: bool = True
) -> Iterator[Fault]:
    """`column` is a pattern for the way that `sql` names the stored field."""
    for function in ("", "LOWER", "UPPER", "TRIM"):
        literals = _compared(data, sql, rf"{function}\({column}\)" if function else column)
        values = stored.through(function) if function and literals else stored
        for literal, text in literals.items():
            if text.strip() and not values.has(literal):
                yield _fault(values, text, {*literals.values()}, node, quotes_data)


def _compared(data: Data, sql: str, column: str) -> dict[str, str]:
    """Each literal that the column is tested to be, or not to be, with the text that it stands for."""
    backslashes = "\\" in data.dialect.literal("\\")[2:]
    text = _BACKSLASHED_TEXT if backslashes else _TEXT
    forms = (
        rf"{column} (?:=|<>|<=>|IS (?:NOT )?DISTINCT FROM) ({text})",
        rf"({text}) (?:=|<>) {column}",
        rf"{column} (?:NOT )?IN \(((?:{text}|, |NULL)+)\)",
    )
    found = [one for form in forms for some in re.findall(form, sql) for one in re.findall(text, some)]
    for branches in re.findall(rf"CASE {column}((?: WHEN {text} THEN (?:{text}|[^ ']+))+)", sql):
        found += re.findall(rf"WHEN ({text})", branches)
    return {one: one[1:-1].replace("''", "'") for one in found}


def _fault(stored: Stored, text: str, named: set[str], node: Named, quotes_data: bool) -> Fault:
    """No row has `text`. It blocks if another value was probably meant, which the SQL does not also name."""
    field, key = stored.field, ("filter" if node.filter else "sql") if isinstance(node, Metric) else "fields"
    said = f"it compares {field.code} with '{text}', which no row has"
    if text in field.enum:
        real = stored.slip_for(text)
    else:
        real = meant(text, set(stored.around(text)) - named, MISTAKEN)
    if real and real not in named:
        spelling = f"'{real}'" if quotes_data else "another spelling"
        advice = "Correct it" if text in field.enum else "Correct it, or list both in the field's `values`"
        return Fault("value_not_in_data", f"{said}, and some have {spelling}. {advice}.", node, key)
    if text in field.enum and stored.undeclared:
        message = f"{said}, and the field's `values` lack some that the data has. List them all."
        return Fault("value_not_in_data", message, node, key)
    return Fault("value_not_seen", f"{said} yet.", node, key, blocks=False)
