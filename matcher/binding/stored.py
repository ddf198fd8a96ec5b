"""What can be had from a table of stored totals, and what cannot."""

from assetmatch.catalogs.structure.model import TO_DATE, Column
from assetmatch.intake.spec.calendar import Unit, Window, trailing_days
from assetmatch.matcher.binding.labels import TableWords
from assetmatch.matcher.binding.scope import FACTS, Node
from assetmatch.vocab.facets import facet_key

_REPORT_LAYERS = ("dws", "dwa", "ads")
_RAW_LAYERS = ("ods", "stg")
_RAW_DATABASES = ("raw", *_RAW_LAYERS)
_LEVELS = ("库存", "余额", "存量", "stock", "balance", "on_hand")


def is_stored(words: TableWords) -> bool:
    """Its rows are totals already, so they cannot be counted."""
    kind = words.structure.kind
    return kind in ("summary", "windows") or (kind == "snapshots" and _layer(words) in _REPORT_LAYERS)


def is_a_thing(words: TableWords) -> bool:
    """Its rows are things, such as products, and not what happened or was held on some day."""
    structure = words.structure
    if structure.kind in FACTS or is_stored(words):
        return False
    is_dated_by_snapshot = structure.kind == "snapshots" and structure.time in ("", structure.snapshot)
    return not is_dated_by_snapshot or _layer(words) == "dim"


def is_raw(words: TableWords) -> bool:
    """A copy of a source system, as it was loaded."""
    return _layer(words) in _RAW_LAYERS or words.table.database.lower() in _RAW_DATABASES


def _layer(words: TableWords) -> str:
    return facet_key("layer", words.table.layer)


def shards_for(node: Node, window: Window | None) -> list[str]:
    """Where a table has no time but is kept a year to a table, the years that make up a window."""
    years = _whole_years(window)
    if node.structure.time or not years:
        return []
    table = node.words.table
    names = table.shards or [id.rpartition(".")[2] for id in (table.id, *node.structure.siblings)]
    found = [name for name in names if name.endswith(years)]
    return found if len(found) == len(years) else []


def _whole_years(window: Window | None) -> tuple[str, ...]:
    """The years of a window that runs from one 1 January to another. Any other window has none."""
    if not (window and window.start and window.until):
        return ()
    start, until = window.start.on, window.until.on
    if not (start and until) or any((day.month, day.day) != (1, 1) for day in (start, until)):
        return ()
    return tuple(str(year) for year in range(start.year, until.year))


def days_needed(window: Window | None, period: Unit | None) -> int | None:
    """The stored span that gives a window. None if no stored span can."""
    if period:
        return 1
    if window is None or window.start is None:
        return TO_DATE
    return trailing_days(window)


def window_refusal(words: TableWords, column: Column, window: Window | None, period: Unit | None) -> str:
    """Why a stored total does not cover the window: a key of the wording, or empty if it does."""
    structure = words.structure
    if structure.kind == "snapshots" and is_stored(words) and window and window.start:
        is_one_day = period == "day" or trailing_days(window) == 1
        return "" if is_one_day or _is_a_level(column) else "stored_state"
    if structure.kind != "windows":
        return ""
    needed = days_needed(window, period)
    if structure.window_column:
        spans = {code.stored for code in structure.column(structure.window_column).codes}
        is_covered = _rows_cover(spans, column, window, needed)
    else:
        is_covered = _column_covers(column, needed)
    return "" if is_covered else "stored_window"


def _rows_cover(spans: set[str], column: Column, window: Window | None, needed: int | None) -> bool:
    """For a table with a row for each span. `spans` are the known values of its `recent_days`."""
    if window is None:
        return True
    if "1" in spans and window.start and column.additivity == "all":
        return True
    if needed is None or needed == TO_DATE:
        return False
    return not spans or str(needed) in spans


def _column_covers(column: Column, needed: int | None) -> bool:
    """For a table with a column for each span, such as `pay_amount_7d`. One-day totals can be added up."""
    if column.stored_days is None or column.stored_days == needed:
        return True
    return column.stored_days == 1 and column.additivity == "all"


def _is_a_level(column: Column) -> bool:
    """It is how much there is at a time, as stock is, and not how much happened."""
    named = f"{column.name} {column.title}".lower()
    return any(word in named for word in _LEVELS)
