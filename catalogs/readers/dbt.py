"""dbt's artifacts: `catalog.json` has every column, and `manifest.json` has what people wrote."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.findings import Entry, Findings, table_id
from assetmatch.workspace.errors import BadInput

_RELATIONS = ("model", "source", "seed", "snapshot")


class _Constraint(Struct):
    type: str = ""
    columns: list[str] = []


class _Column(Struct):
    name: str
    description: str | None = None
    comment: str | None = None
    type: str | None = None
    data_type: str | None = None
    index: int = 0
    constraints: list[_Constraint] = []


class _Relation(Struct):
    name: str = ""
    schema: str | None = None
    comment: str | None = None


class _Test(Struct):
    name: str = ""
    kwargs: dict[str, Any] = {}


class _Links(Struct):
    nodes: list[str] = []


class _Config(Struct):
    materialized: str | None = None


class _Node(Struct):
    """A node of either file."""

    resource_type: str = ""
    name: str = ""
    alias: str | None = None
    identifier: str | None = None
    schema: str | None = None
    description: str | None = None
    loader: str | None = None
    metadata: _Relation | None = None
    columns: dict[str, _Column] = {}
    constraints: list[_Constraint] = []
    config: _Config | None = None
    test_metadata: _Test | None = None
    column_name: str | None = None
    attached_node: str | None = None
    depends_on: _Links | None = None


class _File(Struct):
    nodes: dict[str, _Node] = {}
    sources: dict[str, _Node] = {}


def dbt_kind(data: object) -> str:
    """Such as `manifest` or `catalog`; empty for JSON that dbt did not write."""
    if not isinstance(data, dict) or not isinstance(metadata := data.get("metadata"), dict):
        return ""
    parts = str(metadata.get("dbt_schema_version", "")).split("/")
    return parts[-2] if len(parts) > 1 else ""


def collect_dbt(files: dict[str, tuple[Path, object]], findings: Findings) -> None:
    """`files` holds a project's manifest, its catalog, or both."""
    written, built = (_nodes(*files[kind]) if kind in files else {} for kind in ("manifest", "catalog"))
    path = (files.get("catalog") or files["manifest"])[0]
    if len(files) == 1:
        lacking = (
            "manifest.json, descriptions are"
            if "catalog" in files
            else "catalog.json, undocumented columns are"
        )
        findings.warnings.append(f"{path}: without its {lacking} missing. `dbt docs generate` writes both.")
    tables: dict[str, Table] = {}
    for key in {**built, **written}:
        node = written.get(key, _Node())
        if key not in built and node.resource_type not in _RELATIONS:
            continue
        if key not in built and node.config and node.config.materialized == "ephemeral":
            findings.skip(f"{path}, {key}", "The model is ephemeral, so the warehouse has no table for it.")
        elif key not in built and built:
            findings.skip(f"{path}, {key}", "It is in the manifest, but was not built in the warehouse.")
        else:
            tables[key] = _table(node, built.get(key, _Node()))
    _apply_tests(tables, written)
    owners: dict[str, str] = {}
    # A source may point at a seed or a model. The better described of the two stands for the relation.
    for key in sorted(tables, key=lambda key: not tables[key].description):
        if owners.setdefault(tables[key].id, key) != key:
            tables[key] = replace(tables[key], id=key, copy_of=tables[key].id)
    findings.entries += [Entry(table, f"{path}, {key}", "dbt") for key, table in tables.items()]


def _nodes(path: Path, data: object) -> dict[str, _Node]:
    try:
        file = msgspec.convert(data, _File, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput("bad_catalog", f"{path}: {error}. Write it again with `dbt docs generate`.") from None
    return file.nodes | file.sources


def _table(node: _Node, built: _Node) -> Table:
    relation = built.metadata or _Relation(node.identifier or node.alias or node.name, node.schema)
    documented = {column.name.strip('"`').lower(): column for column in node.columns.values()}
    keys = {name.lower() for rule in node.constraints if rule.type == "primary_key" for name in rule.columns}
    fields = []
    for column in sorted(built.columns.values(), key=lambda column: column.index) or documented.values():
        name = column.name.strip('"`')
        said = documented.get(name.lower(), column)
        key = name.lower() in keys or any(rule.type == "primary_key" for rule in said.constraints)
        title, description = split_comment(said.description or column.comment or "")
        fields.append(Field(name, title, description, column.type or said.data_type or "", key))
    title, description = split_comment(node.description or relation.comment or "")
    database = relation.schema or ""
    id = table_id(database, relation.name)
    return Table(id, relation.name, title, description, tuple(fields), database, system=node.loader or "")


def _apply_tests(tables: dict[str, Table], nodes: dict[str, _Node]) -> None:
    """Tests are how a dbt project states keys, joins and value lists."""
    changes: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for node in nodes.values():
        test, parents = node.test_metadata, node.depends_on.nodes if node.depends_on else []
        if not (test and node.column_name and parents):
            continue
        owner = node.attached_node or parents[-1]
        change = changes[owner][node.column_name.strip('"`').lower()]
        target = tables.get(next((parent for parent in parents if parent != owner), owner))
        if test.name == "unique":
            change["primary_key"] = True
        elif test.name == "accepted_values" and isinstance(values := test.kwargs.get("values"), list):
            change["values"] = tuple(map(str, values))
        elif test.name == "relationships" and target:
            change["references"] = f"{target.id}.{test.kwargs.get('field')}"
    for key in changes.keys() & tables.keys():
        keyed = any(field.primary_key for field in tables[key].fields)
        fields = []
        for field in tables[key].fields:
            change = changes[key].get(field.name.lower(), {})
            # Several unique columns are each a key, and not one key together: the first is taken.
            if keyed:
                change.pop("primary_key", None)
            keyed = keyed or "primary_key" in change
            fields.append(replace(field, **change))
        tables[key] = replace(tables[key], fields=tuple(fields))
