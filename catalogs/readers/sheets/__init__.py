"""CSV files and workbooks: exports with a row for each table, and data dictionaries."""

import re
from pathlib import Path

from assetmatch.catalogs.readers.findings import Findings
from assetmatch.catalogs.readers.sheets.blocks import find_blocks
from assetmatch.catalogs.readers.sheets.dictionary import is_dictionary, read_dictionary
from assetmatch.catalogs.readers.sheets.headers import FIELD_NAMING, Headers, first_of, missing_column
from assetmatch.catalogs.readers.sheets.sheet import Sheet
from assetmatch.catalogs.readers.sheets.table_list import read_table_list
from assetmatch.workspace.config import Config
from assetmatch.workspace.degraded import NO_STORED_VALUE
from assetmatch.workspace.grid import read_grids

# Such a sheet names tables and fields too, but does not define them.
_ASIDE = re.compile(
    r"(?:文档|版本)?(?:修订|变更|修改|更新|版本)(?:记录|历史|日志|说明)"
    r"|码表|码值表?|枚举值?|change ?log|(?:revision|change|version)s?(?: history)?",
    re.IGNORECASE,
)


def collect_sheets(path: Path, config: Config, findings: Findings) -> None:
    grids = read_grids(path, config.inputs)
    for grid in (grid for grid in grids if grid.valueless and not grid.hidden):
        count, place = len(grid.valueless), next(iter(grid.valueless))
        findings.warnings.append(NO_STORED_VALUE(file=path, count=count, place=place))
    grids = [grid for grid in grids if grid.rows]
    headers = Headers(config.catalog.headers)
    read = False
    for grid in grids:
        where = f"{path}, sheet {grid.name}"
        if grid.hidden:
            findings.skip(where, "The sheet is hidden. Show it to have it read.")
        elif _ASIDE.fullmatch(grid.name) and len(grids) > 1:
            findings.skip(where, "The sheet is a log of changes or a list of codes.")
        elif read_sheet(Sheet(path, grid, headers, findings)):
            read = True
        else:
            findings.skip(where, "No header row names tables or fields.")
    if not read:
        rows = grids[0].rows[:20]
        top = max(range(len(rows)), key=lambda at: sum(map(bool, rows[at])))
        named = "name" in headers.columns(rows[top], "table")
        where = Sheet(path, grids[0], headers, findings).where(top)
        raise missing_column(where, "the fields" if named else "a table", rows[top])


def read_sheet(sheet: Sheet) -> bool:
    """Whether it holds any list."""
    blocks = find_blocks(sheet.grid, sheet.headers)
    dictionaries = []
    for block in blocks:
        if is_dictionary(sheet, block):
            dictionaries.append(block)
            continue
        read_table_list(sheet, block)
        if first_of(sheet.headers.columns(block.header, "table"), FIELD_NAMING) is None:
            sheet.findings.fieldless.append(
                missing_column(sheet.where(block.top), "the fields", block.header)
            )
    read_dictionary(sheet, dictionaries)
    return bool(blocks)
