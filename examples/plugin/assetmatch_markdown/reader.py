"""A catalog in Markdown: a heading `## name: title` for each table, and `- name: title` for each field."""

import re
from collections.abc import Sequence
from pathlib import Path

from assetmatch.api import BadInput, Field, Reading, Table, Workspace, read_text

_TABLE = re.compile(r"^## +([^\s:]+):? *(.*?)\s*$", re.MULTILINE)
_FIELD = re.compile(r"^- +([^\s:]+):? *(.*?)\s*$", re.MULTILINE)


class MarkdownReader:
    def __init__(self, workspace: Workspace) -> None:
        self._settings = workspace.config.inputs

    def read(self, sources: Sequence[str]) -> Reading:
        tables: dict[str, Table] = {}
        for source in sources:
            _, *parts = _TABLE.split(read_text(Path(source), self._settings))
            if not parts:
                raise BadInput("no_tables", f"{source}: no table was found. Head each with `## name: title`.")
            for name, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                if name in tables:
                    raise BadInput("duplicate_table", f"{source}: '{name}' is there twice. Rename one.")
                fields = tuple(Field(*found) for found in _FIELD.findall(body))
                tables[name] = Table(id=name, name=name, title=title, fields=fields)
        return Reading(list(tables.values()))
