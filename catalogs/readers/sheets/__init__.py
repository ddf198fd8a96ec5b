"""CSV files and workbooks: exports with a row for each table, and data dictionaries."""

import re
from pathlib import Path

from assetmatch.catalogs.readers.findings import Findings
from assetmatch.catalogs.readers.sheets.blocks import find_blocks
from assetmatch.catalogs.readers.sheets.headers import Headers
from assetmatch.catalogs.readers.sheets.lists import SheetReader, missing_column
from assetmatch.workspace.config import Config
from assetmatch.workspace.grid import read_grids

# Such a sheet names tables and fields too, but as they once were.
_CHANGE_LOG = re.compile(
    r"(?:文档|版本)?(?:修订|变更|修改|更新|版本)(?:记录|历史|日志|说明)|change\s?log|(?:revision|change|version)s?(?: history)?",
    re.IGNORECASE,
)


def collect_sheets(path: Path, config: Config, findings: Findings) -> None:
    grids = read_grids(path, config.inputs)
    headers = Headers(config.catalog.headers)
    read = False
    for grid in grids:
        where = f"{path}, sheet {grid.name}"
        if grid.hidden:
            findings.skip(where, "The sheet is hidden. Show it to have it read.")
        elif _CHANGE_LOG.fullmatch(grid.name) and len(grids) > 1:
            findings.skip(where, "The sheet is a log of changes.")
        elif blocks := find_blocks(grid, headers):
            SheetReader(path, grid, headers, findings).read(blocks)
            read = True
        else:
            findings.skip(where, "No header row names tables or fields.")
    if not read:
        rows = grids[0].rows[:20]
        top = max(range(len(rows)), key=lambda at: sum(map(bool, rows[at])))
        named = "name" in headers.columns(rows[top], "table")
        raise missing_column(f"{path}, row {top + 1}", "the fields" if named else "a table", rows[top])
