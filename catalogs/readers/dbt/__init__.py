"""dbt's artifacts: `catalog.json` has every column, and `manifest.json` has what people wrote."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.dbt.nodes import Node, Relation, column_key, read_nodes
from assetmatch.catalogs.readers.dbt.rules import apply_rules
from assetmatch.catalogs.readers.findings import Entry, Findings, table_id

Files = dict[str, tuple[Path, object]]
"""A project's manifest, its catalog, or both."""
_RELATIONS = ("model", "source", "seed", "snapshot")


@dataclass(frozen=True)
class _Project:
    path: Path
    written: dict[str, Node]
    built: dict[str, Node]
    relations: dict[str, Relation]
    """Of the nodes that have a table."""


def dbt_kind(data: object) -> str:
    """Such as `manifest` or `catalog`; empty for JSON that dbt did not write."""
    if not isinstance(data, dict) or not isinstance(metadata := data.get("metadata"), dict):
        return ""
    parts = str(metadata.get("dbt_schema_version", "")).split("/")
    return parts[-2] if len(parts) > 1 else ""


def collect_dbt(all_files: Sequence[Files], findings: Findings) -> None:
    projects = [_project(files, findings) for files in all_files]
    shared = _shared_schemas([one for project in projects for one in project.relations.values()])
    for project in projects:
        tables = {key: _table(project, key, shared) for key in project.relations}
        tables = apply_rules(tables, project.written)
        owners: dict[str, str] = {}
        # A source may point at a seed or a model. The better described of the two stands for the relation.
        for key in sorted(tables, key=lambda key: not tables[key].description):
            if owners.setdefault(tables[key].id, key) != key:
                tables[key] = replace(tables[key], id=key, copy_of=tables[key].id)
        findings.entries += [Entry(table, f"{project.path}, {key}", "dbt") for key, table in tables.items()]


def _project(files: Files, findings: Findings) -> _Project:
    written, built = (read_nodes(*files[kind]) if kind in files else {} for kind in ("manifest", "catalog"))
    path = (files.get("catalog") or files["manifest"])[0]
    if len(files) == 1:
        lacking = (
            "manifest.json, descriptions are"
            if "catalog" in files
            else "catalog.json, undocumented columns are"
        )
        findings.warnings.append(f"{path}: without its {lacking} missing. `dbt docs generate` writes both.")
    relations = {}
    for key in {**built, **written}:
        node = written.get(key, Node())
        if key not in built and node.resource_type not in _RELATIONS:
            continue
        if key not in built and node.config and node.config.materialized == "ephemeral":
            findings.skip(f"{path}, {key}", "The model is ephemeral, so the warehouse has no table for it.")
        elif key not in built and built:
            findings.skip(f"{path}, {key}", "It is in the manifest, but was not built in the warehouse.")
        else:
            planned = Relation(node.identifier or node.alias or node.name, node.schema, node.database)
            relations[key] = built.get(key, Node()).metadata or planned
    return _Project(path, written, built, relations)


def _shared_schemas(relations: Sequence[Relation]) -> set[str]:
    """The names, in lower case, of the schemas that several databases have."""
    places = {((one.schema or "").lower(), one.database.lower()) for one in relations if one.database}
    return {schema for schema, count in Counter(schema for schema, _ in places).items() if count > 1}


def _table(project: _Project, key: str, shared_schemas: Collection[str]) -> Table:
    node, built, relation = (
        project.written.get(key, Node()),
        project.built.get(key, Node()),
        project.relations[key],
    )
    documented = {column_key(column.name): column for column in node.columns.values()}
    fields = []
    for column in sorted(built.columns.values(), key=lambda column: column.index) or documented.values():
        said = documented.get(column_key(column.name), column)
        title, description = split_comment(said.description or column.comment or "")
        fields.append(Field(column.name.strip('"`'), title, description, column.type or said.data_type or ""))
    title, description = split_comment(node.description or relation.comment or "")
    database = relation.schema or ""
    if database.lower() in shared_schemas:
        database = ".".join(filter(None, (relation.database, database)))
    id = table_id(database, relation.name)
    return Table(id, relation.name, title, description, tuple(fields), database, system=node.loader or "")
