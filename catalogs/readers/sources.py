"""From what the user typed to the files to read."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assetmatch.catalogs.readers.findings import named_as_backup

# Wider than a URL, since a mistyped one must not come back in an error as a path.
_CONNECTION = re.compile(r"://|:[^\\].*@|\b(?:password|pwd)\s*=", re.IGNORECASE)


@dataclass(frozen=True)
class SourceFile:
    path: Path
    given: bool
    """The user named it, and not only its folder."""
    backup: bool


def is_connection(source: str) -> bool:
    return bool(_CONNECTION.search(source)) and not os.path.exists(source)  # noqa: PTH110  (it never raises)


def files_of(source: Path) -> Iterator[SourceFile]:
    if not os.path.isdir(source):  # noqa: PTH112
        yield SourceFile(source, given=True, backup=named_as_backup(source.name))
        return
    for path in _walk(source):
        yield SourceFile(path, given=False, backup=named_as_backup(str(path.relative_to(source))))


def _walk(folder: Path) -> Iterator[Path]:
    # The SQL and CSV files of a dbt project are its code and seeds; its artifacts describe it.
    for artifacts in (folder / "target", folder):
        found = [path for name in ("manifest.json", "catalog.json") if (path := artifacts / name).is_file()]
        if found and ((folder / "dbt_project.yml").exists() or (artifacts / "compiled").is_dir()):
            yield from found
            return
    for path in sorted(folder.iterdir(), key=_natural):
        if path.name.startswith((".", "~$", "__MACOSX")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path)
        elif path.is_file():
            yield path


def _natural(path: Path) -> list[str]:
    """V2 comes before V10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.lower())]
