"""Reading users' files, and writing files whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

import msgspec
from charset_normalizer import from_bytes

from assetmatch.workspace.errors import AssetMatchError, BadInput, DiskFull

if TYPE_CHECKING:
    from assetmatch.workspace.config.inputs import InputSettings

UNFINISHED = ".unfinished-"
"""In the hidden name of a file that `replacing` has not yet put in place."""
_NO_ROOM_BYTES = 1 << 16
_OFFICE_ENCRYPTION = "EncryptedPackage".encode("utf-16-le")
_folders_on_disk: set[Path] = set()


def read_bytes(path: Path, settings: "InputSettings") -> bytes:
    try:
        check_limit(path, path.stat().st_size, "bytes", "inputs.max_bytes", settings.max_bytes)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            data = file.read(-1 if path.is_file() else settings.max_bytes + 1)
    except OSError as error:
        raise BadInput("unreadable_file", f"{path}: {error.strerror}. Check the path.") from None
    check_limit(path, len(data), "bytes", "inputs.max_bytes", settings.max_bytes)
    return data


def check_limit(path: Path, found: int, unit: str, setting: str, limit: int) -> None:
    if found > limit:
        raise BadInput(
            "too_large",
            f"{path}: the file has more than {limit:,} {unit}. "
            f"Split it, or raise {setting} in assetmatch.yaml.",
        )


@contextmanager
def reading(path: Path, data: bytes, kind: str) -> Iterator[None]:
    """Around a library that reads `data`, whose errors for a damaged file have no common class."""
    if not data:
        raise empty_file(path)
    try:
        yield
    except (AssetMatchError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a Rust library is no `Exception`.
        if "password" in repr(error).lower() or _OFFICE_ENCRYPTION in data:
            raise BadInput(
                "encrypted_file", f"{path}: the file is encrypted. Save a copy without the password."
            ) from None
        raise BadInput(
            "unreadable_file", f"{path}: this is not {kind}, or it is damaged. Open it and save it again."
        ) from error


def empty_file(path: Path) -> BadInput:
    return BadInput("empty_file", f"{path}: the file is empty. Check that it was saved.")


def open_archive(path: Path, data: bytes, settings: "InputSettings") -> ZipFile:
    """`ZipFile` unpacks no more than an entry declares, so the declared sizes can be trusted."""
    archive = ZipFile(BytesIO(data))
    unpacked = sum(entry.file_size for entry in archive.infolist())
    check_limit(path, unpacked, "bytes unpacked", "inputs.max_unpacked_bytes", settings.max_unpacked_bytes)
    return archive


def read_text(path: Path, settings: "InputSettings") -> str:
    return decode(path, read_bytes(path, settings), settings)


def decode(path: Path, data: bytes, settings: "InputSettings") -> str:
    # Left to itself, the library passes over valid UTF-8 that looks odd, such as a name full of accents.
    matches = from_bytes(data, cp_isolation=list(settings.encodings), threshold=1.0)
    utf8 = (one for one in matches if "utf_8" in one.could_be_from_charset and b"\0" not in data[:64])
    match = next(utf8, matches.best())
    if match is None or "\0\0" in str(match)[:4096]:
        raise BadInput(
            "unknown_encoding",
            f"{path}: this is not text in a known encoding. Save it as UTF-8, or add to inputs.encodings.",
            settings.encodings,
        )
    return str(match)


def read_json_lines(path: Path, settings: "InputSettings") -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its line number."""
    for number, line in enumerate(read_text(path, settings).split("\n"), start=1):
        if line.strip():
            try:
                yield number, msgspec.json.decode(line, type=dict[str, Any])
            except (msgspec.DecodeError, RecursionError) as error:
                raise BadInput(
                    "bad_json", f"{path}, line {number}: {error}. Give one JSON object a line."
                ) from None


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `path` only if the block ends well.

    A link stays a link, and a file keeps its permissions. If `durable`, it outlasts a power cut.
    """
    path = path.resolve() if path.is_symlink() else path
    aside = path.with_name(f".{path.stem[:50]}{UNFINISHED}{os.urandom(4).hex()}{path.suffix}")
    with watching_space(path):
        make_folder(path.parent)
        try:
            yield aside
            if durable:
                flush(aside)
            with suppress(OSError):
                shutil.copymode(path, aside)
            aside.replace(path)
            if durable:
                flush(path.parent)
        finally:
            aside.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    """Makes it if it is missing. It outlasts a power cut, as do the folders above it, whoever made them."""
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _folders_on_disk.clear()  # Some may have been deleted since, and made again just now.
    folder = folder.absolute()
    for each in (folder, *folder.parents):
        if each not in _folders_on_disk:
            _flush_list(each.parent)
            _folders_on_disk.add(each)


def flush_folder(folder: Path) -> None:
    """Waits until a new folder, with all that it holds, is on the disk."""
    make_folder(folder.parent)
    flush(*folder.rglob("*"), folder, folder.parent)


def flush(*paths: Path) -> None:
    """Waits until the files, or the folders' lists, are on the disk."""
    for path in paths:
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file)
        else:
            _flush_list(path)


def _flush_list(folder: Path) -> None:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows, and some network disks, cannot do it for a folder. That is no failure of the disk.
        if error.errno == errno.EIO or DiskFull.explains(error):
            raise


@contextmanager
def watching_space(path: Path) -> Iterator[None]:
    """Around writing at `path`. Libraries each report a full disk in their own way, some with no cause."""
    try:
        yield
    except AssetMatchError:
        raise
    except Exception as error:
        there = next(place for place in (path, *path.absolute().parents) if place.exists())
        if DiskFull.explains(error) or shutil.disk_usage(there).free < _NO_ROOM_BYTES:
            raise DiskFull.at(path) from error
        raise
