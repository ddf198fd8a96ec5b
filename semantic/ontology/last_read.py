"""Each node as it was last read without a fault.

A typing error must neither close a model's releases nor open its nodes. Nor must a move between files or a
deletion open them. This is derived state: without it, a model that cannot be read is closed to all.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from msgspec import Raw, Struct

from assetmatch.semantic.ontology.nodes import SHAPES, Named
from assetmatch.workspace.files import replacing
from assetmatch.workspace.untracked import make_untracked

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

_FILE = "last-read-models.json"


class LastRead(Struct, frozen=True):
    node: Named
    file: str
    kept_to: tuple[str, ...] | None
    """The models through which it could be seen. None if everyone could."""
    home: tuple[str, ...]
    """The restricted models for which it was written."""
    deleted: bool = False


class _Stored(Struct):
    node: Raw
    file: str
    kept_to: tuple[str, ...] | None
    home: tuple[str, ...]
    deleted: bool


def recall(workspace: "Workspace") -> dict[str, LastRead]:
    """By reference."""
    try:
        stored = msgspec.json.decode((workspace.state / _FILE).read_bytes(), type=dict[str, _Stored])
        return {key: _decoded(key, one) for key, one in stored.items()}
    except (OSError, KeyError, UnicodeError, msgspec.DecodeError):
        return {}


def remember(workspace: "Workspace", nodes: Mapping[str, LastRead]) -> None:
    with suppress(OSError):  # A read-only clone does without.
        make_untracked(workspace.state)
        with replacing(workspace.state / _FILE) as aside:
            aside.write_bytes(msgspec.json.encode(nodes))


def _decoded(key: str, stored: _Stored) -> LastRead:
    node: Named = msgspec.json.decode(stored.node, type=SHAPES[key.partition(":")[0]])
    return LastRead(node, stored.file, stored.kept_to, stored.home, stored.deleted)
