"""The parts of dbt's two files that are read."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from assetmatch.workspace.errors import BadInput


class Constraint(Struct):
    type: str = ""
    columns: list[str] = []
    to: str | None = None
    to_columns: list[str] = []
    expression: str | None = None


class Column(Struct):
    name: str
    description: str | None = None
    comment: str | None = None
    type: str | None = None
    data_type: str | None = None
    index: int = 0
    constraints: list[Constraint] = []


class Relation(Struct):
    name: str = ""
    schema: str | None = None
    database: str | None = None
    comment: str | None = None


class Test(Struct):
    name: str = ""
    kwargs: dict[str, Any] = {}


class Links(Struct):
    nodes: list[str] = []


class Config(Struct, frozen=True):
    materialized: str | None = None
    enabled: bool = True
    where: str | None = None
    error_if: str = "!= 0"


class Node(Struct):
    """A node of either file."""

    resource_type: str = ""
    name: str = ""
    source_name: str = ""
    version: str | int | float | None = None
    latest_version: str | int | float | None = None
    alias: str | None = None
    identifier: str | None = None
    schema: str | None = None
    database: str | None = None
    description: str | None = None
    loader: str | None = None
    metadata: Relation | None = None
    columns: dict[str, Column] = {}
    constraints: list[Constraint] = []
    config: Config | None = None
    test_metadata: Test | None = None
    column_name: str | None = None
    attached_node: str | None = None
    depends_on: Links | None = None


class _File(Struct):
    nodes: dict[str, Node] = {}
    sources: dict[str, Node] = {}


def read_nodes(path: Path, data: object) -> dict[str, Node]:
    try:
        file = msgspec.convert(data, _File, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput("bad_catalog", f"{path}: {error}. Write it again with `dbt docs generate`.") from None
    return file.nodes | file.sources


def column_key(name: str) -> str:
    return name.strip('"`[] ').lower()
