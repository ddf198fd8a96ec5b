"""What differs between two releases of a model."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from assetmatch.semantic.ontology.nodes import reference
from assetmatch.semantic.release import Release


class Change(Struct, frozen=True):
    node: str
    """Such as `metric:revenue` or `field:orders.o_totalprice`."""
    change: Literal["added", "removed", "changed"]
    keys: dict[str, tuple[Any, Any]]
    """For a changed node, each key's value before and after. None is the default."""


def compare_releases(before: Release, after: Release) -> list[Change]:
    old, new = _flat(before), _flat(after)
    changes = [Change(node, "removed", {}) for node in old if node not in new]
    for node, now in new.items():
        if node not in old:
            changes.append(Change(node, "added", {}))
        elif now != (was := old[node]):
            keys = {key: (was.get(key), now.get(key)) for key in was | now if was.get(key) != now.get(key)}
            changes.append(Change(node, "changed", keys))
    return changes


def _flat(release: Release) -> dict[str, dict[str, Any]]:
    flat = {reference(node): msgspec.to_builtins(node) for node in release.nodes}
    for entity in release.entities:
        for field in flat[reference(entity)].pop("fields", ()):
            flat[f"field:{entity.code}.{field['code']}"] = field
    for code, approval in release.approvals.items():
        if f"metric:{code}" in flat:
            flat[f"metric:{code}"]["approved"] = f"{approval.by}, {approval.at}"
    return {f"model:{release.model.code}": msgspec.to_builtins(release.model) | {"version": ""}, **flat}
