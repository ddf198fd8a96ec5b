"""The built-in requirement parser."""

from pathlib import Path

from assetmatch.intake.draftfile import list_text, read_draft_file
from assetmatch.intake.jsonlines import read_batch
from assetmatch.intake.model import Reading, Requirement
from assetmatch.intake.names import distinct, length, read_name
from assetmatch.intake.sentence import read_sentence
from assetmatch.workspace.files import read_text
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.grid import GRID_SUFFIXES, read_grids


class AutoParser:
    suffixes = (".jsonl", ".yaml", ".yml", ".txt", ".md", *GRID_SUFFIXES)

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def parse(self, path: Path) -> Reading:
        settings, suffix = self._workspace.config.inputs, path.suffix.lower()
        if suffix == ".jsonl":
            return read_batch(path, settings)
        if suffix in (".yaml", ".yml"):
            return read_draft_file(path, settings)
        if suffix not in GRID_SUFFIXES:
            return Reading((read_sentence("", read_text(path, settings).strip()),))
        found = []
        for grid in read_grids(path, settings):
            columns = list(zip(*grid.rows, strict=True))
            best = max(
                columns, key=lambda cells: len({c for c in cells if not c.isdigit() and length(c) < 5})
            )
            at = columns.index(best)
            wanted = distinct(read_name(cell, grid.place(row, at)) for row, cell in enumerate(best) if cell)[
                1:
            ]
            found.append(Requirement("", list_text(grid.name, wanted), grid.name, wanted=wanted))
        return Reading(tuple(found))
