"""Artifacts: immutable, numbered folders that describe themselves."""

import hashlib
import os
import shutil
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import flush, make_folder, replacing, watching_space
from assetmatch.workspace.holds import discard, hold, is_held
from assetmatch.workspace.manifest import (
    MANIFEST,
    Kind,
    Manifest,
    digest,
    file_digest,
    read_manifest,
    write_manifest,
)
from assetmatch.workspace.untracked import make_untracked

__all__ = ["Artifact", "Kind", "Manifest", "Shelf", "digest", "file_digest", "write_lines"]

T = TypeVar("T")
_WRITING, _WRITER, _DISCARDED = ".writing", "writer", ".discarded-"


def write_lines(path: Path, records: Iterable[object]) -> None:
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)


@dataclass(frozen=True)
class Artifact:
    """`prune` leaves the folder alone for as long as the object that a shelf gave out lives."""

    id: str
    path: Path
    manifest: Manifest
    kind: Kind
    checked: bool = False
    """Whether every file was compared with the manifest. If not, each is as it is read."""

    def read(self, name: str, shape: type[T]) -> T:
        return self._decode(name, msgspec.json.Decoder(shape).decode)

    def read_lines(self, name: str, shape: type[T]) -> list[T]:
        return self._decode(name, msgspec.json.Decoder(shape).decode_lines)

    def _decode(self, name: str, decode: Callable[[bytes], T]) -> T:
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            data = (self.path / name).read_bytes()
            if self.checked or hashlib.sha256(data).hexdigest() == self.manifest.files.get(name):
                return decode(data)
        raise self.kind.damaged(self.path / name)


class Shelf:
    """The artifacts of one kind. `state` is the workspace's, and holds all that must stay out of git.

    What is added to a `served` shelf is one user's own: it is not reused, and does not become current.
    """

    def __init__(self, kind: Kind, folder: Path, state: Path, *, served: bool = False) -> None:
        self.kind = kind
        self.folder = folder
        self._state, self._served = state, served
        notes = state / kind.name
        self._pointer, self._last, self._made = notes / "current", notes / "last", notes / "made"

    def ids(self) -> list[str]:
        """Oldest first."""
        names = os.listdir(self.folder) if self.folder.is_dir() else []  # noqa: PTH208 (ten times faster)
        return sorted(filter(str.isdecimal, names), key=int)

    def current_id(self) -> str | None:
        """Raises `BadInput` for a damaged pointer, as a guess could put another catalog in use."""
        if self.kind.shared or not self._pointer.exists():
            return None if self.kind.personal else max(self.ids(), key=int, default=None)
        if (id := _read_id(self._pointer)) and (self.folder / id).is_dir():
            return id
        if not self.ids():
            return None
        raise BadInput(
            "damaged_artifact",
            f"{self._pointer} names no {self.kind.name} that is there. Run `assetmatch {self.kind.command}`, "
            "or write the right id in it, as one whole line.",
            self.ids()[-20:],
        )

    def open(self, id: str | None = None) -> Artifact:
        """The artifact `id`, or the current one, with its format and every file checked."""
        artifact = self._held(id, checked=True)
        for name, expected in artifact.manifest.files.items():
            path = artifact.path / name
            if not path.is_file() or file_digest(path) != expected:
                raise self.kind.damaged(path)
        return artifact

    def peek(self, id: str | None = None) -> Artifact:
        """As `open`, but only the manifest is read."""
        return self._held(id, checked=False)

    def newest_first(self) -> Iterator[Artifact]:
        """Every artifact whose manifest can be read. None is held."""
        for id in reversed(self.ids()):
            with suppress(BadInput):
                yield Artifact(id, self.folder / id, read_manifest(self.folder / id, self.kind), self.kind)

    def reuse(self, inputs: Mapping[str, str]) -> Artifact | None:
        """A sound, undegraded artifact made from these inputs. It becomes the current one."""
        if self._served:
            return None
        for id in reversed(self.ids()) if self.kind.shared else [_read_id(self._made / digest(inputs))]:
            with suppress(BadInput):
                found = id and self.peek(id).manifest
                if found and (found.inputs, found.format, found.degraded) == (inputs, self.kind.format, ()):
                    artifact = self.open(id)
                    if not self.kind.shared and _read_id(self._pointer) != artifact.id:
                        with self.locked():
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
        """Calls `write` with an empty folder, which then becomes the next, and current, artifact.

        It is on the disk when this returns.
        """
        with watching_space(self.folder), self._scratch() as aside:
            write(aside)
            write_manifest(aside, self.kind, inputs, degraded, summary or {})
            flush(*aside.rglob("*"), aside)
            with self.locked():
                id = self._next_id()
                aside.rename(self.folder / id)
                artifact = self._held(id, checked=True)
                flush(self.folder)
                if not (self._served or self.kind.shared):
                    if not degraded:
                        _write_id(self._made / digest(inputs), id, durable=False)
                    self._point_to(id)
        return artifact

    def locked(self) -> AbstractContextManager[object]:
        """Meanwhile no shelf of the workspace gains an artifact, and no pointer moves."""
        from filelock import FileLock

        make_untracked(self._state)
        return FileLock(self._state / "shelves.lock", poll_interval=0.005)

    def is_held(self, id: str) -> bool:
        return is_held(self.folder / id / MANIFEST)

    def leftovers(self) -> list[Path]:
        """What `sweep` would delete."""
        writing = (path for path in (self.folder / _WRITING).glob("*") if not is_held(path / _WRITER))
        return [*writing, *self.folder.glob(f"{_DISCARDED}*")]

    def discard(self, id: str) -> bool:
        """Takes an artifact off the shelf in one step, unless a process holds it. `sweep` then deletes it.

        A rename beside it needs no free space, and a half-deleted artifact is never seen.
        """
        return discard(self.folder / id / MANIFEST, self.folder / f"{_DISCARDED}{id}-{os.urandom(4).hex()}")

    def sweep(self) -> None:
        """Deletes what was discarded, what killed writers left, and the notes on what is gone."""
        with self.locked():
            abandoned = self._discard_abandoned()
        for path in [*abandoned, *self.folder.glob(f"{_DISCARDED}*")]:
            shutil.rmtree(path, ignore_errors=True)
        for note in self._made.glob("[!.]*"):
            if not (self.folder / (_read_id(note) or "none")).is_dir():
                note.unlink(missing_ok=True)

    def _held(self, id: str | None, *, checked: bool) -> Artifact:
        name, id = self.kind.name, id or self.current_id()
        if id is None:
            ids = self.ids()[-20:]
            lack = f"no current {name}. Give an id, or run" if ids else f"no {name} yet. Run"
            raise BadInput(f"no_{name}", f"This workspace has {lack} `assetmatch {self.kind.command}`.", ids)
        path = self.folder / id
        if id.isdecimal():
            with suppress(FileNotFoundError, NotADirectoryError):
                descriptor = hold(path / MANIFEST)
                try:
                    if path.is_dir():  # Else it was discarded just before the hold began.
                        artifact = Artifact(id, path, read_manifest(path, self.kind), self.kind, checked)
                        weakref.finalize(artifact, os.close, os.dup(descriptor))
                        return artifact
                finally:
                    os.close(descriptor)
            if path.is_dir():
                raise self.kind.damaged(path / MANIFEST)
        raise BadInput(f"unknown_{name}", f"This workspace has no {name} '{id}'.", self.ids()[-20:])

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """On the shelf's own disk, and held, so that others can tell it from a killed writer's."""
        holder = self.folder / _WRITING / os.urandom(8).hex()
        make_folder(self.folder)
        with self.locked():
            abandoned = self._discard_abandoned()
            (holder / "artifact").mkdir(parents=True)
            (holder / _WRITER).touch()
            descriptor = hold(holder / _WRITER)
        try:
            for path in abandoned:
                shutil.rmtree(path, ignore_errors=True)
            if self.kind.shared and not (rule := self.folder / ".gitattributes").exists():
                with replacing(rule) as aside:
                    aside.write_bytes(b"# Changed line ends would break the checksums.\n* -text\n")
            yield holder / "artifact"
        finally:
            os.close(descriptor)
            shutil.rmtree(holder, ignore_errors=True)

    def _discard_abandoned(self) -> list[Path]:
        discarded = []
        for holder in list((self.folder / _WRITING).glob("*")):
            if discard(holder / _WRITER, to := holder.with_name(os.urandom(8).hex())):
                discarded.append(to)
        return discarded

    def _next_id(self) -> str:
        """The note of the last one spares a listing, and keeps a deleted artifact's id out of use."""
        last = None if self.kind.shared else _read_id(self._last)
        if not (last and (self.folder / last).exists()) or (self.folder / str(int(last) + 1)).exists():
            last = max([*self.ids(), last or "0"], key=int)
        id = str(int(last) + 1)
        if not self.kind.shared:
            _write_id(self._last, id, durable=False)
        return id

    def _point_to(self, id: str) -> None:
        """A folder's time is when it was last in use, which is what `prune` goes by."""
        for used in filter(None, (_read_id(self._pointer), id)):
            with suppress(OSError):
                os.utime(self.folder / used)
        _write_id(self._pointer, id)


def _read_id(path: Path) -> str | None:
    """The line must have its end, or 12 cut short would pass for 1."""
    with suppress(FileNotFoundError):
        data = path.read_bytes()
        if data.endswith(b"\n") and data.strip().isdigit():
            return data.strip().decode()
    return None


def _write_id(path: Path, id: str, *, durable: bool = True) -> None:
    with replacing(path, durable=durable) as aside:
        aside.write_bytes(f"{id}\n".encode())
