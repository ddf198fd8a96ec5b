"""Calendar tables, and the keys that other tables hold of their days."""

from collections.abc import Sequence

from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.headings import Heading
from assetmatch.catalogs.structure.times import times_of
from assetmatch.catalogs.structure.types import read_type

_LEADING_COLUMNS = 6


def calendar_day(heading: Heading, columns: Sequence[Named]) -> Named | None:
    """If the table is a calendar: its own date, and not such as the first day of its month."""
    is_named = len(heading.words) <= 2 and heading.is_about("calendar") and not heading.says("summary_table")
    if not is_named or not any(one.says("date_part") for one in columns):
        return None
    return min(times_of(columns[:_LEADING_COLUMNS]), key=_unlikeliness, default=None)


def _unlikeliness(one: Named) -> tuple[bool, ...]:
    is_another = one.says("not_the_event") or one.says("start") or one.says("date_part")
    is_another = is_another or _is_day_of_month(one)
    is_spelled_out = one.column.type == "text" and (read_type(one.field.type).size or 0) > len("yyyy-mm-dd")
    is_month = one.column.format in ("yyyy-mm", "yyyymm", "yyyymm_number")
    return (
        is_month,
        is_another,
        one.column.type != "time",
        is_spelled_out,
        len(one.name.words) > 3,
        bool(one.key_name),
    )


def _is_day_of_month(one: Named) -> bool:
    return one.name.words == ("day",) and one.column.type != "time"


def calendar_key(columns: Sequence[Named], day: Named) -> Named:
    return next((one for one in columns[:_LEADING_COLUMNS] if one.key_name), day)


def in_calendar(one: Named, day: Named) -> Named:
    """Beside its day, a calendar has keys and labels, and nothing to add up."""
    if one is day:
        return one.changed(format="yyyymmdd_number") if one.column.format == "date_key" else one
    if one.column.role == "time" and one.key_name:
        return one.changed(role="key", format=None)
    return one.as_attribute() if one.column.role == "measure" or _is_day_of_month(one) else one


def without_calendar(one: Named) -> Named:
    """A number such as `order_date_key` that leads to no calendar can only be yyyymmdd."""
    if one.column.format != "date_key":
        return one
    if one.name.words[-1:] == ("sk",):
        return one.changed(role="key", format=None)
    return one.changed(format="yyyymmdd_number")
