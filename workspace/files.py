"""Reading users' files, and writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from charset_normalizer import from_bytes

from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.workspace.config.inputs import InputSettings


def read_bytes(path: Path, settings: "InputSettings") -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput("unreadable_file", f"{path}: {error.strerror}. Check the path.") from None


def read_text(path: Path, settings: "InputSettings") -> str:
    match = from_bytes(read_bytes(path, settings), cp_isolation=list(settings.encodings)).best()
    if match is None:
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
            except msgspec.DecodeError as error:
                raise BadInput(
                    "bad_json", f"{path}, line {number}: {error}. Give one JSON object a line."
                ) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{path.stem}.{os.urandom(4).hex()}{path.suffix}")
    try:
        yield aside
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)
