"""Finding a stage by name. Built-in stages register through entry points like any other."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

from assetmatch.workspace.errors import BadInput, Unavailable, did_you_mean


@cache
def _installed() -> EntryPoints:
    found = entry_points()
    groups = [group for group in found.groups if group.startswith("assetmatch.")]
    return EntryPoints(point for group in groups for point in found.select(group=group))


def load_plugin(stage: str, name: str) -> Any:
    """The class registered as `name` in the entry-point group `assetmatch.<stage>`."""
    points = _installed().select(group=f"assetmatch.{stage}")
    label = stage.replace("_", " ")
    if name not in points.names:
        raise BadInput(
            "unknown_plugin",
            f"assetmatch.yaml names the {label} '{name}', which is not installed."
            + did_you_mean(name, points.names),
            sorted(points.names),
        )
    try:
        return points[name].load()
    except ImportError as error:
        raise Unavailable("broken_plugin", f"The {label} '{name}' would not load: {error}.") from error
