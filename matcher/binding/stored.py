"""What can be had from a table of stored totals, and what cannot."""

from assetmatch.catalogs.structure.model import TO_DATE, Column
from assetmatch.intake.spec.calendar import Unit, Window, trailing_days
from assetmatch.matcher.binding.labels import TableWords
from assetmatch.matcher.binding.scope import FACTS, Node
from assetmatch.vocab.facets import facet_key


def is_stored(words: TableWords) -> bool:
    """Its rows are totals already, so they cannot be counted."""
    kind = words.structure.kind
    is_report = facet_key("layer", words.table.layer) in ("dws", "dwa", "ads")
    return kind in ("summary", "windows") or (kind == "snapshots" and is_report)


def is_a_thing(words: TableWords) -> bool:
    """Its rows are things, such as products, and not what happened or was held on some day."""
    structure = words.structure
    if structure.kind in FACTS or is_stored(words):
        return False
    is_dated_by_snapshot = structure.kind == "snapshots" and structure.time in ("", structure.snapshot)
    return not is_dated_by_snapshot or facet_key("layer", words.table.layer) == "dim"


def is_raw(words: TableWords) -> bool:
    """A copy of a source system, as it was loaded."""
    table = words.table
    return facet_key("layer", table.layer) in ("ods", "stg") or table.database.lower() in (
        "raw",
        "stg",
        "ods",
    )


def shards_for(node: Node, window: Window | None) -> list[str]:
    """Where a table has no time but is kept a year to a table, the years that make up a window."""
    first, last = (day and day.on for day in (window.start, window.until)) if window else (None, None)
    if (
        node.structure.time
        or not (first and last)
        or {(day.month, day.day) for day in (first, last)} != {(1, 1)}
    ):
        return []
    table, years = node.words.table, tuple(str(year) for year in range(first.year, last.year))
    names = table.shards or [id.rpartition(".")[2] for id in (table.id, *node.structure.siblings)]
    found = [name for name in names if name.endswith(years)]
    return found if len(found) == len(years) else []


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
        return (
            ""
            if period == "day" or trailing_days(window) == 1 or _is_a_level(words, column)
            else "stored_state"
        )
    if structure.kind != "windows":
        return ""
    needed = days_needed(window, period)
    if structure.window_column:
        stored = {code.stored for code in structure.column(structure.window_column).codes}
        is_there = window is None or (needed != TO_DATE and (str(needed) in stored or not stored))
        return (
            ""
            if (is_there and (needed is not None or "1" in stored))
            or ("1" in stored and window and window.start and column.additivity == "all")
            else "stored_window"
        )
    if column.stored_days is None or column.stored_days == needed:
        return ""
    return "" if column.stored_days == 1 and column.additivity == "all" else "stored_window"


def _is_a_level(words: TableWords, column: Column) -> bool:
    return any(
        word in f"{column.name} {column.title}".lower()
        for word in ("库存", "余额", "存量", "stock", "balance", "on_hand")
    )
