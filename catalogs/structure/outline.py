"""A table's structure apart from its links, which need the outlines of other tables."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import CALENDAR
from assetmatch.catalogs.structure.headings import Heading, Headings
from assetmatch.catalogs.structure.keys import (
    Key,
    declared_key,
    grain_key,
    natural_keys,
    own_key,
    versioned_key,
)
from assetmatch.catalogs.structure.kinds import Signs, is_calendar, kind_of
from assetmatch.catalogs.structure.measures import is_unit_price
from assetmatch.catalogs.structure.model import Evidence, Exclusion, Structure, TableKind
from assetmatch.catalogs.structure.times import event_time, partition_of, period_of, times_of, validity_of
from assetmatch.catalogs.structure.types import read_type
from assetmatch.vocab.structure import listed

_YEAR = re.compile(r"(.*\D)(?:19|20)\d\d")
_OF_TOTALS = ("summary", "windows")


class Outline(NamedTuple):
    heading: Heading
    columns: Sequence[Named]
    structure: Structure
    identities: Sequence[Named]
    """Each column that names one row by itself: its key, and then such as `order_no`."""
    is_calendar: bool


def outline_of(heading: Heading, columns: Sequence[Named], prefix: str, headings: Headings) -> Outline:
    calendar = is_calendar(heading, columns)
    columns = _with_date_keys(heading, columns, headings, is_calendar=calendar)
    partition, period = partition_of(heading, columns), period_of(columns)
    declared = declared_key(columns)
    key = declared or (_calendar_key(columns) if calendar else own_key(heading, columns, headings))
    keyed = [one for one in columns if key and one.field.name in key.columns]
    validity = validity_of(heading, columns, keyed)
    bounds = (validity.start, validity.end) if validity else ()
    loaded = [one.field.name for one in columns if listed("partition").is_all_of(one.name)]
    dated = event_time(heading, columns, headings.names, without=(*loaded, *bounds))
    windows = (one for one in columns if listed("window_column").is_all_of(one.name, one.title))
    window = next((one.field.name for one in windows), "")
    has_own_key = len(keyed) == 1 and not keyed[0].field.references
    signs = Signs(
        heading, columns, has_own_key, partition, period, dated[0] if dated else "", window, validity
    )
    kind, why = kind_of(signs)

    snapshot = (partition or period or signs.time) if kind in ("snapshots", "windows") else ""
    is_figures = kind in _OF_TOTALS or (
        kind == "snapshots" and (signs.is_of_totals or not (key or partition))
    )
    is_figures = is_figures or (kind == "snapshots" and snapshot == signs.time)
    if is_figures and (day := snapshot or period):
        dated = day, Evidence("named", "it is the day that the figures are for")
    elif calendar and times_of(columns[:6]):
        dated = _calendar_day(columns).field.name, Evidence("named", "it is the calendar's day")
    elif kind == "entities" and dated and not dated[1].is_sure:
        dated = None
    elif not dated and kind == "events" and (day := partition or period):
        dated = day, Evidence("named", "no other time could date a row")
    time = dated[0] if dated else ""
    if is_figures and not declared:
        key = grain_key(heading, columns, without=snapshot)
        if kind == "summary" and time:
            key = Key((*(key.columns if key else ()), time), Evidence("guessed", "what its totals are for"))
    elif kind == "versions" and not key:
        key = versioned_key(heading, columns)
    elif kind == "bridge" and not key:
        key = Key(tuple(one.field.name for one in columns if one.column.role == "key"), why)
    if key and (apart := {snapshot, *bounds} & {*key.columns}):
        key = key._replace(columns=tuple(name for name in key.columns if name not in apart))

    columns = [_in_table(one, columns, kind, is_figures=is_figures, is_calendar=calendar) for one in columns]
    evidence = {"kind": why, "key": key.evidence if key else None, "time": dated[1] if dated else None}
    structure = Structure(
        table=heading.table.id,
        kind=kind,
        columns=tuple(one.column for one in columns),
        subject=tuple(filter(None, (" ".join(heading.words), "".join(heading.titled)))),
        prefix=prefix,
        key=key.columns if key else (),
        time=time,
        partition=partition,
        partition_is_time=bool(partition) and (partition == time or _is_loaded_by_day(signs, kind)),
        snapshot=snapshot,
        window_column=window,
        validity=validity,
        exclusions=tuple(_exclusions(columns)),
        siblings=_siblings(heading, headings),
        evidence={part: found for part, found in evidence.items() if found},
    )
    identities = [one for one in columns if (one.field.name,) == structure.key]
    if not is_figures and len(structure.key) == 1 and not (validity and validity.has_version_key):
        identities += [one for one in natural_keys(heading, columns, headings) if one not in identities]
    return Outline(heading, columns, structure, [] if is_figures else identities, calendar)


def _calendar_day(columns: Sequence[Named]) -> Named:
    """Its own date, and not such as the first day of its month."""

    def rank(one: Named) -> tuple[bool, ...]:
        is_spelled_out = one.column.type == "text" and (read_type(one.field.type).size or 0) > len(
            "yyyy-mm-dd"
        )
        is_another = one.says("not_the_event") or one.says("start") or one.says("date_part")
        return (
            is_another,
            one.column.type != "time",
            is_spelled_out,
            len(one.name.words) > 3,
            bool(one.key_name),
        )

    return min(times_of(columns[:6]), key=rank)


def _calendar_key(columns: Sequence[Named]) -> Key:
    first = next(iter([*(one for one in columns[:4] if one.key_name), *times_of(columns), columns[0]]))
    return Key((first.field.name,), Evidence("named", "a calendar has a row for each day"))


def _with_date_keys(
    heading: Heading, columns: Sequence[Named], headings: Headings, *, is_calendar: bool
) -> Sequence[Named]:
    """A number such as `order_date_key` is dated by a calendar. Without one it can only be yyyymmdd."""
    if is_calendar:
        day = _calendar_day(columns)
        keys = [one for one in times_of(columns) if one.key_name and one is not day]
        columns = [one.changed(role="key", format=None) if one in keys else one for one in columns]
    elif not any(one.column.format == "date_key" for one in columns) or headings.filed(heading, (CALENDAR,)):
        return columns
    return [undated(one) if one.column.format == "date_key" else one for one in columns]


def undated(one: Named) -> Named:
    """A date's key that leads to no calendar."""
    if one.name.words[-1:] == ("sk",):
        return one.changed(role="key", format=None)
    return one.changed(format="yyyymmdd_number")


def _is_loaded_by_day(signs: Signs, kind: TableKind) -> bool:
    """Raw changes lie in the partition of the day that they were captured, whatever their own time."""
    return kind == "events" and not signs.heading.says("raw_table")


def _in_table(
    one: Named, columns: Sequence[Named], kind: TableKind, *, is_figures: bool, is_calendar: bool
) -> Named:
    """A measure, corrected by what the rest of its table says."""
    if one.column.role != "measure":
        return one
    if is_calendar or listed("window_column").is_all_of(one.name, one.title):
        return one.changed(role="attribute", additivity=None, unit="", stored_days=None)
    additivity = one.column.additivity
    if (is_figures and one.says("people")) or any(
        other.name.words == ("ext", *one.name.words) for other in columns
    ):
        additivity = "none"
    elif kind in ("events", "milestones") and is_unit_price(one.name, one.title):
        # With no quantity to multiply it by, a price is what the row was worth.
        is_counted = any(map(_is_quantity, columns)) or "unit" in one.name.words
        additivity = "none" if is_counted or one.says("never_adds") else "all"
    elif additivity == "all" and kind in ("snapshots", "windows") and one.column.stored_days != 1:
        additivity = "not_over_time"
    return one if additivity == one.column.additivity else one.changed(additivity=additivity)


def _is_quantity(one: Named) -> bool:
    counts = one.name.words[-1:] in (("num",), ("count",), ("number",), ("units",))
    return one.column.role == "measure" and (counts or one.says("quantity"))


def _exclusions(columns: Sequence[Named]) -> Iterator[Exclusion]:
    for one in columns:
        column = one.column
        if one.says("deleted") and column.role == "time":
            # As a number, it is 0 until the row is deleted.
            if column.type != "number":
                yield Exclusion("deleted", column.name, None)
        elif one.says("deleted") and column.role == "flag" and not {"can", "allow"} & {*one.name.words}:
            marked = [code.stored for code in column.codes if _means_deleted(code.meaning)]
            if stored := marked[0] if marked else column.true:
                yield Exclusion("deleted", column.name, stored)
        elif one.says("test") and column.role == "flag" and column.true and len(one.name.words) <= 3:
            yield Exclusion("test", column.name, column.true)


def _means_deleted(meaning: str) -> bool:
    return meaning.lower().removeprefix("已").removeprefix("逻辑") in listed("deleted")


def _siblings(heading: Heading, headings: Headings) -> tuple[str, ...]:
    table = heading.table
    if not (own := _YEAR.fullmatch(table.id)):
        return ()
    others = (other.table for other in headings.about(heading, heading.subject))
    return tuple(
        other.id
        for other in others
        if (year := _YEAR.fullmatch(other.id)) and year[1] == own[1] and alike(table, other)
    )
