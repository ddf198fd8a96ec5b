"""What may be at the place of an output: nothing, or an earlier output of the same kind."""

from collections.abc import Callable, Collection
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.extents import sheet_parts

CREATOR = "assetmatch"
"""The author that every workbook of ours names."""


def check_replaceable(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """Raises `BadInput` if writing `path` would destroy something else than `kind`, such as "a draft"."""
    try:
        is_free = not path.is_file() or not path.stat().st_size or is_of_kind(path)
    except (OSError, ValueError, KeyError, SyntaxError, RecursionError, BadZipFile, BadInput):
        is_free = False
    if not is_free:
        raise BadInput(
            "bad_out", f"{path} exists and is not {kind}, so it is kept. Move it, or give another --out."
        )


def is_our_workbook(path: Path, first_sheets: Collection[str]) -> bool:
    """Its first sheet tells a report from an answer's rows, and both from someone's labels."""
    with ZipFile(path) as archive:
        is_ours = f">{CREATOR}</dc:creator>".encode() in archive.read("docProps/core.xml")
        return is_ours and next(iter(sheet_parts(archive)), "") in first_sheets


def has_json_keys(path: Path, keys: Collection[str]) -> bool:
    return set(keys) <= msgspec.json.decode(path.read_bytes(), type=dict[str, msgspec.Raw]).keys()
