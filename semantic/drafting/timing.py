"""How a drafted entity's rows lie in time. Where that is in doubt, its metrics get no date."""

from datetime import date, timedelta
from typing import NamedTuple

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.measures import additivity_of
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.semantic.drafting.entities import FORMATS
from assetmatch.semantic.drafting.quantities import quantity_of
from assetmatch.semantic.drafting.rows import Rows
from assetmatch.semantic.drafting.words import drafting_words, labels_of, subject_of, written_out
from assetmatch.vocab.segment import stem
from assetmatch.vocab.structure import WordList, listed

_NEAR_FUTURE = timedelta(days=31)


class Timing(NamedTuple):
    time: str = ""
    """The column that dates its metrics."""
    copied_on: str = ""
    """If all its rows come again each day, the column of that day."""
    added_on: str = ""
    """For things, such as customers: when each was added. It dates only the count of new ones."""
    key: tuple[str, ...] = ()
    """If it may be copied daily and the rows could not tell, a key that the gate will then find repeated."""


def timing_of(table: Table, structure: Structure, rows: Rows) -> Timing:
    copied_on, key = structure.snapshot, tuple[str, ...]()
    day = _load_day(structure)
    if (
        day
        and not (copied_on or _is_corrected(structure, "kind"))
        and (identity := _identity(structure, day))
    ):
        come_again = rows.come_again(table, identity, day)
        copied_on = day if come_again else ""
        key = _own_key(structure, day) if come_again is None else ()
    if day and not (copied_on or _is_corrected(structure, "kind")) and _states_levels(table, structure, rows):
        copied_on, key = day, ()
    time = _own_time(table, structure, rows, copied_on)
    if copied_on:
        # Orders are dated by when they were placed, in the last copy. Stock and people are as of a day.
        has_levels = any(
            additivity_of(*labels_of(one)) == "not_over_time" for one in _columns(structure, "measure")
        )
        is_of_events = time and structure.kind != "windows" and not (has_levels or _is_of_things(structure))
        return Timing(time if is_of_events else copied_on, copied_on)
    if _is_of_things(structure) and structure.kind == "entities" and not _is_corrected(structure, "time"):
        return Timing(added_on=_beginning(structure), key=key)
    is_partitioned = any(one.partition and one.name == structure.partition for one in table.fields)
    return Timing(structure.partition if is_partitioned and structure.partition_is_time else time, key=key)


def is_attribute_date(structure: Structure, name: str) -> bool:
    """Such as a birth date, unless the table is of births, or the team has said that it dates the rows."""
    labels = labels_of(structure.column(name))
    said = [word for word in drafting_words("attribute_date").entries if WordList(word).within(*labels)]
    is_stated = name == structure.time and _is_corrected(structure, "time")
    return bool(said) and not is_stated and not any(_is_subject(structure, word) for word in said)


def _states_levels(table: Table, structure: Structure, rows: Rows) -> bool:
    """Whether it gives only stock or balances, of the same things on each of its load days."""
    subject = subject_of(structure)
    if listed("movement").within(*subject) or listed("event_table").ends(*subject):
        return False
    is_of_stock = listed("stock_table").within(*subject)
    found = {quantity_of(*written_out(one, structure)) for one in _columns(structure, "measure")} - {None}
    if not found or not found <= ({"level", "amount", "period_total"} if is_of_stock else {"level"}):
        return False
    keys = [one.name for one in _columns(structure, "key")]
    day = _load_day(structure)
    # Several rows a day for one thing are entries, each with the balance that it left.
    is_once_a_day = all(len(one) == 1 for one in rows.groups(table, [*keys, day], []) or [])
    return bool(keys and is_once_a_day and rows.come_again(table, keys, day))


def _own_time(table: Table, structure: Structure, rows: Rows, copied_on: str) -> str:
    """The structure's, unless it is no time of the row's own, or rows that lack it would be in no window."""
    if _is_corrected(structure, "time"):
        return structure.time if structure.time != copied_on else ""
    if structure.time and structure.column(structure.time).format not in FORMATS:
        return ""
    dates = [one for one in _columns(structure, "time") if one.format in FORMATS and one.name != copied_on]
    dates = [one for one in dates if not is_attribute_date(structure, one.name)]
    dates = [one for one in dates if not _is_a_deadline(table, structure, rows, one)]
    usual = next((one for one in dates if one.name == structure.time), None)
    early = [one.name for one in dates if not _is_later_step(one)]
    if len(early) > 1:  # The day of loading is the last resort.
        early = [name for name in early if name == structure.time or name != _load_day(structure)]
    missing = (rows.missing(table, [one.name for one in dates]) if dates else None) or {}
    full = [name for name in early if not missing.get(name)]
    if not usual:
        return full[0] if len(full) == 1 else ""
    is_own = usual.name in early or _is_its_own_step(structure, usual)
    if full and (missing.get(usual.name) or not is_own):
        return full[0]
    if missing:
        return "" if missing[usual.name] else usual.name
    return usual.name if is_own else ""


def _is_a_deadline(table: Table, structure: Structure, rows: Rows, column: Column) -> bool:
    """Its name says nothing of the row's own event, and it has days that are still to come."""
    labels = labels_of(column)
    lists = listed("creation"), listed("event_table"), listed("business_date"), drafting_words("happenings")
    is_own = _is_its_own_step(structure, column) or any(words.within(*labels) for words in lists)
    if is_own or column.name == _load_day(structure) or listed("date").is_all_of(*labels):
        return False
    last = str(rows.greatest(table, column.name) or "").replace("-", "")[:8]
    return last > f"{date.today() + _NEAR_FUTURE:%Y%m%d}"


def _is_later_step(column: Column) -> bool:
    if drafting_words("period_end").is_all_of(*labels_of(column)):
        return False
    lists = listed("later_step"), listed("not_the_event"), drafting_words("later_step")
    return any(words.within(*labels_of(column)) for words in lists)


def _is_its_own_step(structure: Structure, column: Column) -> bool:
    """Such as `payment_date`, in a table of payments."""
    words = [
        word.removesuffix("时间").removesuffix("日期") for label in labels_of(column) for word in label.words
    ]
    return any(_is_subject(structure, word) for word in words if word)


def _is_subject(structure: Structure, word: str) -> bool:
    heads = [label.words[-1] for label in subject_of(structure) if label.words]
    return any(stem(head).startswith(stem(word)) if word.isascii() else word in head for head in heads)


def _is_of_things(structure: Structure) -> bool:
    subject = subject_of(structure)
    lists = listed("person"), listed("thing_table"), drafting_words("things")
    is_named = any(
        label.words in (("name",), ("名称",), ("姓名",))
        for one in structure.columns
        for label in labels_of(one)
    )
    is_of_events = listed("event_table").within(*subject)
    return not is_of_events and (is_named or any(one.ends(*subject) for one in lists))


def _beginning(structure: Structure) -> str:
    lists = listed("creation"), drafting_words("beginning")
    found = (
        one for one in _columns(structure, "time") if any(words.within(*labels_of(one)) for words in lists)
    )
    return next((one.name for one in found if one.format in FORMATS), "")


def _load_day(structure: Structure) -> str:
    """The column by which its rows would come again, if it were a daily copy."""
    whole, part = (
        (listed("partition"), listed("period"), drafting_words("period_end")),
        (listed("snapshot_date"), drafting_words("load_day")),
    )
    for one in _columns(structure, "time", "technical"):
        labels = labels_of(one)
        is_named = any(words.is_all_of(*labels) for words in whole) or any(
            words.within(*labels) for words in part
        )
        if one.format in FORMATS and (is_named or one.name == structure.partition):
            return one.name
    return ""


def _own_key(structure: Structure, day: str) -> tuple[str, ...]:
    """The id of an event or a document. A store's id is on every day of its daily totals too."""
    keys = [one for one in _columns(structure, "key") if one.name != day]
    if len(structure.key) == 1 and structure.kind != "summary":
        return structure.key
    is_of_event = len(keys) == 1 and listed("event_table").within(*labels_of(keys[0]))
    # It is the table's own in `orders_daily`, and not in `order_payments`.
    events = [
        word for label in subject_of(structure) for word in label.words if word in listed("event_table")
    ]
    events = [word for word in events if word not in listed("history_table")]
    is_its_own = is_of_event and events and stem(events[-1]) == stem(labels_of(keys[0])[0].words[0])
    return (keys[0].name,) if is_its_own else ()


def _identity(structure: Structure, day: str) -> tuple[str, ...]:
    """Columns whose values would not come again on the next day, if each row were an event."""
    keys = [one for one in _columns(structure, "key") if one.name != day]
    if _own_key(structure, day) or any(listed("event_table").within(*labels_of(one)) for one in keys):
        return _own_key(structure, day) or tuple(one.name for one in keys)
    has_own_time = (
        structure.time and structure.time != day and not is_attribute_date(structure, structure.time)
    )
    return (*(one.name for one in keys), structure.time) if keys and has_own_time else ()


def _is_corrected(structure: Structure, part: str) -> bool:
    return part in structure.evidence and structure.evidence[part].source == "corrected"


def _columns(structure: Structure, *roles: str) -> list[Column]:
    return [one for one in structure.columns if one.role in roles and not one.member]
