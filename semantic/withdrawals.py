"""Releases that are no longer served. Each has a note beside the releases, which themselves never change."""

import msgspec
from msgspec import Struct

from assetmatch.workspace.files import replacing
from assetmatch.workspace.store import Shelf

_FOLDER = "withdrawn"


class Withdrawal(Struct, frozen=True):
    model: str
    version: str
    by: str
    at: str
    reason: str


def withdrawn_versions(shelf: Shelf) -> set[str]:
    """A note's name is what counts, so that a damaged one still withdraws."""
    return {path.stem for path in (shelf.folder / _FOLDER).glob("[0-9]*.json")}


def add_withdrawal(shelf: Shelf, withdrawal: Withdrawal) -> None:
    with replacing(shelf.folder / _FOLDER / f"{withdrawal.version}.json") as aside:
        aside.write_bytes(msgspec.json.format(msgspec.json.encode(withdrawal), indent=1) + b"\n")
