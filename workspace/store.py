"""Artifacts: immutable, numbered folders that describe themselves."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import replacing

T = TypeVar("T")
MANIFEST = "manifest.json"


def digest(*values: object) -> str:
    """A stable hash of plain data and dataclasses."""
    return hashlib.sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_lines(path: Path, records: Iterable[object]) -> None:
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)


@dataclass(frozen=True)
class Kind:
    name: str
    format: int
    command: str
    """The command that makes one."""


@dataclass(frozen=True)
class Manifest:
    kind: str
    format: int
    created: str
    checksum: str
    files: dict[str, str]
    inputs: dict[str, str]
    """Digests or ids of everything that the content depends on."""
    degraded: tuple[str, ...] = ()
    summary: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Artifact:
    id: str
    path: Path
    manifest: Manifest

    def read(self, name: str, shape: type[T]) -> T:
        return msgspec.json.decode((self.path / name).read_bytes(), type=shape)

    def read_lines(self, name: str, shape: type[T]) -> list[T]:
        return msgspec.json.Decoder(shape).decode_lines((self.path / name).read_bytes())


class Shelf:
    """The artifacts of one kind. `state` holds its lock and pointer, so `folder` can be kept in git."""

    def __init__(self, kind: Kind, folder: Path, state: Path) -> None:
        self.kind = kind
        self.folder = folder
        self._state = state

    def ids(self) -> list[str]:
        """Oldest first."""
        return sorted((path.name for path in self.folder.glob("*") if path.name.isdecimal()), key=int)

    def current_id(self) -> str | None:
        pointer, ids = self._state / "current", self.ids()
        pointed = pointer.read_text().strip() if pointer.exists() else None
        return pointed if pointed in ids else max(ids, key=int, default=None)

    def open(self, id: str | None = None) -> Artifact:
        """The artifact `id`, or the current one, with its format and every file checked."""
        artifact = self.peek(id)
        manifest = artifact.manifest
        if manifest.checksum != _checksum(manifest.files, manifest.degraded, manifest.summary):
            raise self._damaged(artifact.path / MANIFEST)
        for name, expected in manifest.files.items():
            path = artifact.path / name
            if not path.is_file() or file_digest(path) != expected:
                raise self._damaged(path)
        return artifact

    def peek(self, id: str | None = None) -> Artifact:
        """As `open`, but only the manifest is read."""
        name, command = self.kind.name, self.kind.command
        id = id or self.current_id()
        if id is None:
            raise BadInput(f"no_{name}", f"This workspace has no {name} yet. Run `assetmatch {command}`.")
        path = self.folder / id
        if not (id.isdecimal() and path.is_dir()):
            raise BadInput(f"unknown_{name}", f"This workspace has no {name} '{id}'.", self.ids()[-20:])
        try:
            manifest = msgspec.json.decode((path / MANIFEST).read_bytes(), type=Manifest)
        except (OSError, msgspec.DecodeError):
            raise self._damaged(path / MANIFEST) from None
        if manifest.format > self.kind.format:
            raise BadInput(
                "newer_format",
                f"{path} has format {manifest.format}, and this version reads up to {self.kind.format}. "
                "Upgrade assetmatch.",
            )
        return Artifact(id, path, manifest)

    def newest_first(self) -> Iterator[Artifact]:
        """Every artifact whose manifest can be read, unverified."""
        for id in reversed(self.ids()):
            try:
                yield self.peek(id)
            except BadInput:
                continue

    def reuse(self, inputs: Mapping[str, str]) -> Artifact | None:
        """A sound, undegraded artifact made from these inputs. It becomes the current one."""
        for found in self.newest_first():
            if found.manifest.inputs == inputs and not found.manifest.degraded:
                try:
                    artifact = self.open(found.id)
                except BadInput:
                    continue
                self._point_to(artifact.id)
                return artifact
        return None

    def add(
        self,
        write: Callable[[Path], object],
        inputs: Mapping[str, str],
        *,
        degraded: Sequence[str] = (),
        summary: Mapping[str, Any] | None = None,
    ) -> Artifact:
        """Calls `write` with an empty folder, which then becomes the next, and current, artifact."""
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        self._state.mkdir(parents=True, exist_ok=True)
        holder = Path(tempfile.mkdtemp(prefix=".writing-", dir=self.folder))
        try:
            # The temporary folder is private to its owner; one made inside it follows the umask.
            aside = holder / "artifact"
            aside.mkdir()
            write(aside)
            paths = sorted(path for path in aside.rglob("*") if path.is_file())
            files = {path.relative_to(aside).as_posix(): file_digest(path) for path in paths}
            facts = dict(summary or {})
            manifest = Manifest(
                kind=self.kind.name,
                format=self.kind.format,
                created=datetime.now(UTC).isoformat(timespec="seconds"),
                checksum=_checksum(files, degraded, facts),
                files=files,
                inputs=dict(inputs),
                degraded=tuple(degraded),
                summary=facts,
            )
            (aside / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
            with FileLock(self._state / "lock"):
                id = str(max(map(int, self.ids()), default=0) + 1)
                aside.rename(self.folder / id)
                self._point_to(id)
        finally:
            shutil.rmtree(holder, ignore_errors=True)
        return Artifact(id, self.folder / id, manifest)

    def _point_to(self, id: str) -> None:
        with replacing(self._state / "current") as aside:
            aside.write_text(id)

    def _damaged(self, path: Path) -> BadInput:
        return BadInput(
            "damaged_artifact",
            f"{path} is missing or was changed after it was written. Restore it, "
            f"or make a new {self.kind.name} with `assetmatch {self.kind.command}`.",
        )


def _checksum(files: Mapping[str, str], degraded: Sequence[str], summary: Mapping[str, Any]) -> str:
    return digest(files, degraded, msgspec.json.decode(msgspec.json.encode(summary)))
