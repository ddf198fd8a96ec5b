"""What the shell offers after Tab, from the workspace's releases. Whatever goes wrong, it offers nothing."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from assetmatch.workspace.errors import AssetMatchError

if TYPE_CHECKING:
    from assetmatch.semantic.release import Release
    from assetmatch.workspace.folder import Workspace


def models(context: typer.Context) -> list[str]:
    from assetmatch.semantic.ontology.loading import load_ontology
    from assetmatch.semantic.ontology.nodes import Model

    with suppress(AssetMatchError, OSError):
        return list(load_ontology(_workspace(context)).all(Model))
    return []


def metrics(context: typer.Context) -> list[str]:
    return [one.code for one in release.indicators] if (release := _release(context)) else []


def groups(context: typer.Context) -> list[str]:
    return [one.code for one in release.dimensions] + grains() if (release := _release(context)) else []


def grains() -> list[str]:
    from assetmatch.semantic.intent import GRAINS

    return list(GRAINS)


def examples() -> list[str]:
    from assetmatch.api.setup import EXAMPLES

    return list(EXAMPLES)


def _release(context: typer.Context) -> "Release | None":
    from assetmatch.api.models import get_release
    from assetmatch.semantic.access import local_user

    # While an option still lacks its value, the parser leaves the arguments unassigned.
    model = context.params.get("model") or next(iter(context.args), "")
    with suppress(AssetMatchError, OSError):
        return get_release(_workspace(context), model, local_user())
    return None


def _workspace(context: typer.Context) -> "Workspace":
    from assetmatch.workspace.folder import Workspace

    folder = context.params.get("workspace")
    return Workspace.open(Path(folder).expanduser() if folder else None)
