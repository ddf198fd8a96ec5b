"""JSON Lines: an object for each table, with the attributes of `Table`."""

from pathlib import Path

import msgspec

from assetmatch.catalogs.model import Table
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_json_lines


def read_jsonl(path: Path, settings: InputSettings) -> list[Table]:
    tables = []
    for number, record in read_json_lines(path, settings):
        try:
            tables.append(msgspec.convert(record, Table))
        except msgspec.ValidationError as error:
            raise BadInput("bad_catalog", f"{path}, line {number}: {error}. See docs/catalogs.md.") from None
    return tables
