"""Nodes as flat parts, so that two states of them can be compared key by key."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from assetmatch.semantic.ontology.nodes import Entity, Metric, Named, reference

Parts = dict[str, dict[str, Any]]
"""By name, such as `metric:revenue`, `metric:revenue@dws` or `field:orders.o_totalprice`: its keys."""


class Change(Struct, frozen=True):
    node: str
    """Such as `metric:revenue` or `field:orders.o_totalprice`."""
    change: Literal["added", "removed", "changed"]
    keys: dict[str, tuple[Any, Any]]
    """For a changed node, each key's value before and after. None is the default."""


def parts_of(nodes: Iterable[Named]) -> Parts:
    """An entity's fields and a metric's secondary definitions are parts of their own."""
    parts: Parts = {}
    for node in nodes:
        parts[reference(node)] = plain(node)
        if isinstance(node, Entity):
            for field in parts[reference(node)].pop("fields", ()):
                column = {} if "sql" in field else {"column": field["code"]}
                parts[f"field:{node.code}.{field['code']}"] = column | field
        elif isinstance(node, Metric):
            for one, keys in zip(node.secondary, parts[reference(node)].pop("secondary", ()), strict=True):
                parts[f"metric:{node.key(one)}"] = keys
    return parts


def node_of(part: str) -> str:
    """The reference of the node that a part is written in."""
    kind, _, code = part.partition(":")
    return f"entity:{code.partition('.')[0]}" if kind == "field" else part.partition("@")[0]


def plain(value: Struct) -> dict[str, Any]:
    """As JSON has it, without the keys that are at their defaults."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])


def compare(before: Parts, after: Parts) -> list[Change]:
    changes = [Change(name, "removed", {}) for name in before if name not in after]
    for name, now in after.items():
        if name not in before:
            changes.append(Change(name, "added", {}))
        elif keys := differing(before[name], now):
            changes.append(Change(name, "changed", keys))
    return changes


def differing(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {key: (was.get(key), now.get(key)) for key in {**was, **now} if was.get(key) != now.get(key)}
