"""What an artifact says of itself. It is sealed, so an edit to any part of it is seen."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from assetmatch.workspace.errors import BadInput

MANIFEST = "manifest.json"


def digest(*values: object) -> str:
    """A stable hash of plain data and dataclasses."""
    return hashlib.sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Kind:
    name: str
    format: int
    command: str
    """The command that makes one."""
    shared: bool = False
    """It travels in git, so only the artifacts themselves can say what there is, and the newest counts."""
    personal: bool = False
    """A server's users make these too, so the newest may be someone else's."""

    def damaged(self, path: Path) -> BadInput:
        return BadInput(
            "damaged_artifact",
            f"{path} is missing or was changed after it was written. Restore it, "
            f"or make a new {self.name} with `assetmatch {self.command}`.",
        )


@dataclass(frozen=True)
class Manifest:
    kind: str
    format: int
    created: str
    checksum: str
    """Of the content alone, so it is the same wherever and whenever that is made."""
    files: dict[str, str]
    inputs: dict[str, str]
    """Digests or ids of everything that the content depends on."""
    degraded: tuple[str, ...] = ()
    summary: dict[str, Any] = field(default_factory=dict)


def write_manifest(
    folder: Path, kind: Kind, inputs: Mapping[str, str], degraded: Sequence[str], summary: Mapping[str, Any]
) -> None:
    """Of the files that `folder` holds."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): file_digest(path) for path in paths}
    facts = msgspec.json.decode(msgspec.json.encode(dict(summary)))
    checksum = digest(files, degraded, facts)
    manifest = Manifest(kind.name, kind.format, _now(), checksum, files, dict(inputs), tuple(degraded), facts)
    plain = msgspec.to_builtins(manifest)
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(plain | {"seal": digest(plain)})))


def read_manifest(folder: Path, kind: Kind) -> Manifest:
    path = folder / MANIFEST
    try:
        plain = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        # First, since a newer version may keep nothing else of this layout.
        if (format := msgspec.convert(plain.get("format"), int)) > kind.format:
            raise BadInput(
                "newer_format",
                f"{folder} has format {format}, and this version reads up to {kind.format}. "
                "Upgrade assetmatch.",
            )
        if plain.pop("seal", None) == digest(plain) and plain["kind"] == kind.name:
            return msgspec.convert(plain, Manifest)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError, UnicodeDecodeError):
        pass
    raise kind.damaged(path)


def _now() -> str:
    """SOURCE_DATE_EPOCH is the convention by which a build asks for the same bytes every time."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    moment = datetime.fromtimestamp(int(fixed), UTC) if fixed.isdecimal() else datetime.now(UTC)
    return moment.isoformat(timespec="seconds")
