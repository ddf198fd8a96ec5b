"""Choosing a reader for each source."""

from collections.abc import Sequence
from pathlib import Path

from assetmatch.catalogs.protocol import Reading
from assetmatch.catalogs.readers.jsonl import read_jsonl
from assetmatch.workspace.folder import Workspace


class AutoReader:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def read(self, sources: Sequence[str]) -> Reading:
        settings = self._workspace.config.inputs
        return Reading([table for source in sources for table in read_jsonl(Path(source), settings)])
