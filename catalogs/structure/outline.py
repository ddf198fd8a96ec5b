"""A table's structure apart from its links, which need the outlines of other tables."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs.likeness import alike
from assetmatch.catalogs.structure.amendments import Amendment, stated_or
from assetmatch.catalogs.structure.calendars import calendar_day, calendar_key, in_calendar, without_calendar
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import CALENDAR
from assetmatch.catalogs.structure.exclusions import exclusions_of
from assetmatch.catalogs.structure.headings import Heading, Headings
from assetmatch.catalogs.structure.keys import (
    Key,
    declared_key,
    grain_key,
    natural_keys,
    own_key,
    versioned_key,
)
from assetmatch.catalogs.structure.kinds import Signs, kind_of
from assetmatch.catalogs.structure.measures import is_unit_price
from assetmatch.catalogs.structure.model import Additivity, Evidence, Structure, TableKind
from assetmatch.catalogs.structure.times import (
    Dated,
    end_is_exclusive,
    event_time,
    partition_of,
    period_of,
    validity_of,
)
from assetmatch.vocab.structure import listed

_YEAR = re.compile(r"(.*\D)(?:19|20)\d\d")
_RESTATED = ("snapshots", "windows")


class Outline(NamedTuple):
    heading: Heading
    columns: Sequence[Named]
    structure: Structure
    identities: Sequence[Named]
    """Each column that names one row by itself: its key, and then such as `order_no`."""
    is_calendar: bool


def outline_of(
    heading: Heading, columns: Sequence[Named], prefix: str, headings: Headings, stated: Amendment
) -> Outline:
    """Each part that is `stated` is taken as it is, and the parts after it are inferred from it."""
    columns = [_amended(one, stated) for one in columns]
    key = declared_key(columns)
    if day := calendar_day(heading, columns):
        key = key or Key((calendar_key(columns, day).field.name,), Evidence("named", "it has a row a day"))
        columns = [in_calendar(one, day) for one in columns]
    elif any(one.column.format == "date_key" for one in columns) and not headings.filed(heading, (CALENDAR,)):
        columns = [_amended(without_calendar(one), stated) for one in columns]
    if stated.key is not None:
        key = Key(stated.key, stated.evidence["key"])
    key = key or own_key(heading, columns, headings)

    signs, dated = _signs(heading, columns, key, headings, stated)
    kind, why = (
        (stated.kind, stated.evidence["kind"]) if stated.kind else kind_of(signs, is_calendar=bool(day))
    )
    snapshot = stated.snapshot or signs.partition or signs.period or signs.time if kind in _RESTATED else ""
    is_figures = _is_of_figures(signs, kind, snapshot, is_keyed=bool(key))
    if stated.time is None:
        dated = (day.field.name, why) if day else _time(signs, kind, dated, snapshot, is_figures=is_figures)
    time = dated[0] if dated else ""
    if not key or (is_figures and key.evidence.source in ("named", "guessed")):
        key = _grain(signs, kind, time, snapshot, is_figures=is_figures) or (None if is_figures else key)

    elif kind == "summary" and key.evidence.source == "declared" and signs.partition:
        # A key is declared for one partition.
        key = key._replace(columns=tuple(dict.fromkeys((*key.columns, signs.partition))))

    validity = signs.validity if kind == "versions" else None
    apart = (snapshot, validity.start, validity.end) if validity else (snapshot,)
    columns = [_amended(_in_table(one, signs, kind, is_figures=is_figures), stated) for one in columns]
    # Raw changes lie in the partition of the day that they were captured, whatever their own time.
    is_in_its_day = signs.partition == time or (kind == "events" and not heading.says("raw_table"))
    evidence = {"kind": why, "key": key.evidence if key else None, "time": dated[1] if dated else None}
    subject = tuple(filter(None, (" ".join(heading.words), "".join(heading.titled))))
    structure = Structure(
        table=heading.table.id,
        kind=kind,
        columns=tuple(one.column for one in columns),
        subject=stated_or(stated.subject, subject),
        prefix=prefix,
        key=tuple(name for name in key.columns if name not in apart) if key else (),
        time=time,
        partition=signs.partition,
        partition_is_time=bool(signs.partition) and stated_or(stated.partition_is_time, is_in_its_day),
        snapshot=snapshot,
        window_column=signs.window_column if kind == "windows" else "",
        validity=validity,
        exclusions=stated_or(stated.exclusions, tuple(exclusions_of(columns, heading.subject))),
        siblings=stated_or(stated.siblings, _siblings(heading, headings)),
        evidence={part: found for part, found in evidence.items() if found},
    )
    identities = [] if is_figures else _identities(heading, columns, structure, headings)
    return Outline(heading, columns, structure, identities, bool(day))


def _amended(one: Named, stated: Amendment) -> Named:
    if not (amendment := stated.columns.get(one.field.name)):
        return one
    column = amendment.applied_to(one.column)
    is_no_key = amendment.role not in (None, "key", "code")
    return (
        one._replace(column=column, key_name=None, key_title=None)
        if is_no_key
        else one._replace(column=column)
    )


def _signs(
    heading: Heading, columns: Sequence[Named], key: Key | None, headings: Headings, stated: Amendment
) -> tuple[Signs, Dated | None]:
    keyed = [one for one in columns if key and one.field.name in key.columns]
    may_be_versions = stated.kind in (None, "versions") and not calendar_day(heading, columns)
    validity = validity_of(heading, columns, keyed) if may_be_versions else None
    if validity and end_is_exclusive(heading, columns, validity.end):
        validity = replace(validity, end_is_exclusive=True)
    validity = stated.validity or validity
    loaded = [one.field.name for one in columns if listed("partition").is_all_of(one.name)]
    without = (*loaded, validity.start, validity.end) if validity else loaded
    dated = event_time(heading, columns, headings.names, without=without)
    if stated.time is not None:
        dated = stated.time, stated.evidence["time"]
    windows = (one.field.name for one in columns if listed("window_column").is_all_of(one.name, one.title))
    signs = Signs(
        heading=heading,
        columns=columns,
        has_own_key=len(keyed) == 1 and not keyed[0].field.references,
        partition=stated_or(stated.partition, partition_of(heading, columns)),
        period=period_of(columns),
        time=dated[0] if dated else "",
        window_column=stated_or(stated.window_column, next(windows, "")),
        validity=validity,
    )
    return signs, dated


def _is_of_figures(signs: Signs, kind: TableKind, snapshot: str, *, is_keyed: bool) -> bool:
    """Its rows are totals or levels for a day, and no things or events of their own."""
    if kind == "snapshots":
        is_of_rows = is_keyed or (signs.partition and not signs.heading.says("stock_table"))
        return signs.is_of_totals or snapshot == signs.time or not is_of_rows
    return kind in ("summary", "windows")


def _time(
    signs: Signs, kind: TableKind, dated: Dated | None, snapshot: str, *, is_figures: bool
) -> Dated | None:
    if is_figures and (day := snapshot or signs.period):
        return day, Evidence("named", "it is the day that the figures are for")
    if kind == "entities" and dated and not dated[1].is_sure:
        return None
    if not (dated and dated[1].is_sure) and kind == "events" and (day := signs.partition or signs.period):
        return day, Evidence("named", "no other time plainly dates a row")
    return dated


def _grain(signs: Signs, kind: TableKind, time: str, snapshot: str, *, is_figures: bool) -> Key | None:
    if is_figures:
        key = grain_key(signs.heading, signs.columns, without=snapshot)
        if kind == "summary" and time:
            return Key((*(key.columns if key else ()), time), Evidence("guessed", "its totals are for these"))
        return key
    if kind == "bridge":
        return Key(tuple(one.field.name for one in signs.pointers), Evidence("named", "it links these"))
    return versioned_key(signs.heading, signs.columns) if kind == "versions" else None


def _identities(
    heading: Heading, columns: Sequence[Named], own: Structure, headings: Headings
) -> list[Named]:
    found = [one for one in columns if (one.field.name,) == own.key]
    if found and not (own.validity and own.validity.has_version_key):
        found += [one for one in natural_keys(heading, columns, headings) if one not in found]
    return found


def _in_table(one: Named, signs: Signs, kind: TableKind, *, is_figures: bool) -> Named:
    """A measure, corrected by what the rest of its table says."""
    if one.column.role != "measure":
        return one
    if one.field.name == signs.window_column:
        return one.as_attribute()
    additivity = _additivity(one, signs, kind, is_figures=is_figures)
    return one if additivity == one.column.additivity else one.changed(additivity=additivity)


def _additivity(one: Named, signs: Signs, kind: TableKind, *, is_figures: bool) -> Additivity | None:
    if is_figures and one.says("people") and not (kind == "summary" and one.says("newcomers")):
        return "none"
    if any(other.name.words == ("ext", *one.name.words) for other in signs.columns):
        return "none"
    if kind in ("events", "milestones") and is_unit_price(one.name, one.title):
        # With no quantity to multiply it by, a price is what the row was worth.
        is_counted = any(map(_is_quantity, signs.measures)) or "unit" in one.name.words
        return "none" if is_counted or one.says("never_adds") else "all"
    # Beside a balance stands what came in and went out in that period alone.
    is_flow = kind == "snapshots" and is_figures and signs.heading.says("stock_table") and one.says("flow")
    if one.column.additivity == "all" and kind in _RESTATED and one.column.stored_days != 1 and not is_flow:
        return "not_over_time"
    return one.column.additivity


def _is_quantity(one: Named) -> bool:
    return one.says("quantity") or one.name.words[-1:] in (("num",), ("count",), ("number",), ("units",))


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
