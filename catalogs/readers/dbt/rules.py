"""Constraints and tests, which are how a dbt project states keys, joins and value lists."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.readers.dbt.nodes import Config, Constraint, Node, Test, column_key

_KEY_TESTS = (
    *("unique", "unique_combination_of_columns", "primary_key", "unique_key"),
    *("expect_column_values_to_be_unique", "expect_compound_columns_to_be_unique"),
)
_COLUMN_LISTS = ("combination_of_columns", "column_list", "column_names", "fk_column_names")
_ROW_FILTERS = ("where", "row_condition")
_ANY_FAILURE = ("!=0", "<>0", ">0", ">=1")
_CALL = re.compile(r"\b(ref|source)\(([^()]*)\)")
_VERSION = re.compile(r"""\bv(?:ersion)?\s*=\s*['"]?([\w.]+)""")
_LAST_BRACKETS = re.compile(r"\(([^()']*)\)\s*$")


@dataclass
class _Stated:
    """Of one table, with its columns in lower case."""

    primary: list[str] = field(default_factory=list)
    unique: list[list[str]] = field(default_factory=list)
    references: dict[str, str] = field(default_factory=dict)
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def join(self, columns: Sequence[str], table: str, targets: Sequence[str]) -> None:
        for column, target in zip_longest(columns, targets[: len(columns)]):
            self.references[column] = f"{table}.{column_key(target)}" if target else table


def apply_rules(tables: dict[str, Table], nodes: dict[str, Node]) -> dict[str, Table]:
    """Both are by dbt's id of the node."""
    stated: dict[str, _Stated] = defaultdict(_Stated)
    targets = _Targets(tables, nodes)
    for key, node in nodes.items():
        parents = node.depends_on.nodes if node.depends_on else []
        if node.test_metadata and parents:
            owner = (
                node.attached_node
                or targets.key_of(str(node.test_metadata.kwargs.get("model")))
                or parents[-1]
            )
            other = tables.get(next((parent for parent in parents if parent != owner), owner))
            _read_test(node, node.test_metadata, other, stated[owner])
        for rule in node.constraints:
            _read_constraint(rule, rule.columns, targets, stated[key])
        for column in node.columns.values():
            for rule in column.constraints:
                _read_constraint(rule, [column.name], targets, stated[key])
    return {key: _applied(stated[key], table) if key in stated else table for key, table in tables.items()}


class _Targets:
    """Finds the table that `ref('users')`, `source('app', 'users')` or `"db"."app"."users"` names."""

    def __init__(self, tables: dict[str, Table], nodes: dict[str, Node]) -> None:
        self._tables = tables
        self._keys: dict[tuple[str, str], str] = {}
        for key, node in nodes.items():
            if key in tables:
                versions = [f"v{node.version}"] + [""] * (node.version == node.latest_version)
                for qualifier in [node.source_name] if node.source_name else versions:
                    self._keys[qualifier, node.name] = key
        self._ids = {table.id.lower() for table in tables.values()}

    def key_of(self, text: str) -> str | None:
        if not (call := _CALL.search(text)):
            return None
        version = _VERSION.search(call[2])
        names = re.findall(r"""['"]([^'"]+)['"]""", _VERSION.sub("", call[2])) or [""]
        qualifier = names[0] if call[1] == "source" else f"v{version[1]}" if version else ""
        return self._keys.get((qualifier, names[-1]))

    def id_of(self, text: str) -> str:
        """A name that is no table's id is left for the catalog to resolve."""
        if _CALL.search(text):
            return self._tables[key].id if (key := self.key_of(text)) else ""
        parts = [part.strip('"`[] ') for part in text.rpartition("}}")[2].split(".")]
        names = [".".join(filter(None, parts[start:])) for start in range(len(parts))]
        return next((name for name in names if name.lower() in self._ids), names[0])


def _read_constraint(rule: Constraint, names: Sequence[str], targets: _Targets, stated: _Stated) -> None:
    columns = [column_key(name) for name in names]
    if rule.type == "primary_key":
        stated.primary += columns
    elif rule.type == "unique":
        stated.unique.append(columns)
    elif rule.type == "foreign_key":
        # Before dbt 1.9, the target was an expression such as `shop.users (id)`.
        text = rule.to or rule.expression or ""
        listed = None if rule.to else _LAST_BRACKETS.search(text)
        if table := targets.id_of(text[: listed.start()] if listed else text):
            stated.join(columns, table, listed[1].split(",") if listed else rule.to_columns)


def _read_test(node: Node, test: Test, other: Table | None, stated: _Stated) -> None:
    """`other` is the second table that the test reads."""
    config, arguments = node.config or Config(), test.kwargs
    if not config.enabled:
        return
    columns = _names(arguments, *_COLUMN_LISTS) or [column_key(node.column_name or "")]
    columns = columns if any(columns) else _names(arguments, "column_name", "fk_column_name")
    # A test of some rows, or one that allows some failures, says nothing of the whole column.
    is_filtered = config.where or any(arguments.get(name) for name in _ROW_FILTERS)
    is_whole = not is_filtered and config.error_if.replace(" ", "") in _ANY_FAILURE
    if test.name in _KEY_TESTS and is_whole:
        stated.unique.append(columns)
    elif test.name == "accepted_values" and is_whole and isinstance(values := arguments.get("values"), list):
        stated.values |= dict.fromkeys(columns, tuple(map(str, values)))
    elif test.name in ("relationships", "relationships_where", "foreign_key") and other:
        stated.join(columns, other.id, _names(arguments, "field", "pk_column_name", "pk_column_names"))


def _names(arguments: dict[str, Any], *keys: str) -> list[str]:
    given: object = next((arguments[key] for key in keys if arguments.get(key)), [])
    return [column_key(str(name)) for name in (given if isinstance(given, list) else [given])]


def _applied(stated: _Stated, table: Table) -> Table:
    """Of several keys, the declared one is taken, or else the shortest. A part of a key is none."""
    places = {column_key(one.name): at for at, one in enumerate(table.fields)}

    def is_there(key: list[str]) -> bool:
        return bool(key) and all(name in places for name in key)

    unique = sorted(filter(is_there, stated.unique), key=lambda key: (len(key), places[key[0]]))
    key = next(filter(is_there, (stated.primary, *unique)), [])
    fields = (
        replace(
            one,
            primary_key=(name := column_key(one.name)) in key,
            references=stated.references.get(name),
            values=stated.values.get(name, ()),
        )
        for one in table.fields
    )
    return replace(table, fields=tuple(fields))
