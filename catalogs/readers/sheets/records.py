"""Tables and fields from the text of their cells."""

import re
from dataclasses import replace

from assetmatch.catalogs.infer.values import find_values
from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.findings import table_id
from assetmatch.catalogs.readers.sheets.captions import IDENTIFIER, Facts
from assetmatch.catalogs.readers.sheets.cells import flag, split_names

_KEY = re.compile(r"\b(?:pk|pri|primary|x)\b|主键", re.IGNORECASE)


def identify(facts: Facts) -> tuple[str, str, str]:
    """A table's id, database and name."""
    name = _unquoted(facts.get("name") or facts.get("title") or facts.get("id", ""))
    database = facts.get("database", "")
    if "." in name and IDENTIFIER.fullmatch(name):
        qualifier, _, last = name.rpartition(".")
        if database.lower() in ("", qualifier.lower()):
            database, name = qualifier, last
    return facts.get("id") or table_id(database, name), database, name


def make_table(facts: Facts, fields: list[Field]) -> Table:
    id, database, name = identify(facts)
    title, description = _texts(name, facts.get("title", ""), facts.get("description", ""))
    category, subcategory = facts.get("category", ""), facts.get("subcategory", "")
    if not subcategory and len(levels := re.split(r"\s*(?:->|[/>＞])\s*", category, maxsplit=1)) == 2:
        category, subcategory = levels
    return Table(
        id,
        name,
        title,
        description,
        _with_keys(fields, facts),
        database=database,
        system=facts.get("system", ""),
        category=category,
        subcategory=subcategory,
        notes=facts.get("notes", ""),
        asset_type=facts.get("asset_type", ""),
        period=facts.get("period", ""),
        layer=facts.get("layer", ""),
        domain=facts.get("domain", ""),
        listed=flag(facts.get("listed", "")) is not False,
        ordered=flag(facts.get("ordered", "")) is True,
    )


def make_field(facts: Facts) -> Field:
    name = _unquoted(facts.get("field_name") or facts.get("field_title", ""))
    title, description = _texts(name, facts.get("field_title", ""), facts.get("field_description", ""))
    key, partition, values = facts.get("primary_key"), facts.get("partition"), facts.get("field_values")
    return Field(
        name,
        title,
        description,
        facts.get("field_type", ""),
        primary_key=bool(key and (flag(key) or _KEY.search(key))),
        references=_reference(facts) if "references" in facts else None,
        partition=bool(partition and flag(partition)),
        values=_values(values) if values else (),
    )


def _with_keys(fields: list[Field], facts: Facts) -> tuple[Field, ...]:
    """Marks the fields that the table's own cells name as its key or its partition."""
    keys = {name.lower() for name in split_names(facts.get("primary_key", ""))}
    partitions = {name.lower() for name in split_names(facts.get("partition", ""))}

    def marked(field: Field) -> Field:
        names = field.name.lower(), field.title.lower()
        field = field if keys.isdisjoint(names) else replace(field, primary_key=True)
        return field if partitions.isdisjoint(names) else replace(field, partition=True)

    return tuple(map(marked, fields) if keys or partitions else fields)


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] + name[-1] in ('""', "``", "[]") else name


def _texts(name: str, title: str, description: str) -> tuple[str, str]:
    """A description may hold the title of `pay_amt`. 支付金额 needs none."""
    if title or not description or not IDENTIFIER.fullmatch(name):
        return title, description
    return split_comment(description)


def _reference(facts: Facts) -> str | None:
    target = re.sub(r"\s*\((\w+)\)$", r".\1", facts["references"])
    if flag(target) is not None or target.upper() == "FK":
        return None
    return f"{target}.{facts['references_field']}" if "references_field" in facts else target


def _values(text: str) -> tuple[str, ...]:
    if found := find_values(text):
        return found.values
    items = split_names(text.replace("/", "|"))
    return tuple(items) if len(items) > 1 else ()
