"""A table with its names taken apart."""

from collections.abc import Iterator
from dataclasses import dataclass

from assetmatch.catalogs.model import Field, Table
from assetmatch.intake.spec.label_spans import Span
from assetmatch.matcher.fields.names import DATE, ID, TIME, Name, NameReader, Part, window_in
from assetmatch.matcher.index.labels import field_names, table_names
from assetmatch.matcher.index.links import KeyReader
from assetmatch.matcher.index.traits import value_type
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.structure import listed


@dataclass(frozen=True, slots=True)
class Column:
    position: int
    field: Field
    name: Name
    main: bool
    """Read from the name that people know it by, not from its technical name."""

    @property
    def is_numeric(self) -> bool:
        return value_type(self.field) in ("number", "unknown") and self.name.head not in (ID, DATE, TIME)


@dataclass(frozen=True, slots=True)
class Profile:
    table: Table
    about: tuple[Part, ...]
    subjects: tuple[Part, ...]
    window: Span | None
    columns: tuple[Column, ...]
    date: Column | None
    """What dates its rows: a reporting date, or else the time of the event that it records."""
    is_summary: bool
    lineage: tuple[str, ...]
    """What its name shares with its versions in other layers; empty if it has no layer."""

    @property
    def is_lookup(self) -> bool:
        return facet_key("layer", self.table.layer) in ("", "dim") and not self.is_summary

    def named(self, in_english: bool) -> Iterator[Column]:
        """A technical name counts only where the main one is in the other language, as it can be stale."""
        for column in self.columns:
            if column.main or (in_english and not column.field.label.isascii()):
                yield column


def is_reporting_date(name: Name) -> bool:
    parts = name.parts[:-1] if name.head == ID else name.parts
    return (
        bool(parts)
        and parts[-1].key in (DATE, TIME)
        and all(p.text in listed("reporting") for p in parts[:-1])
    )


def _is_partition(field: Field) -> bool:
    return field.name.lower() in listed("partition") or field.name.lower() == "day"


def profile(table: Table, names: NameReader, keys: KeyReader) -> Profile:
    about = tuple(part for name in table_names(table) for part in names.parts(name.removesuffix("表")))
    # In o_orderkey and o_totalprice, the letter stands for the table.
    prefixes = {field.name.partition("_")[0] + "_" for field in table.fields}
    prefix = prefixes.pop() if len(prefixes) == 1 and len(table.fields) > 1 else ""
    prefix = prefix if len(prefix) <= 3 else ""
    columns = tuple(
        Column(position, field, name, rank == 0)
        for position, field in enumerate(table.fields)
        for rank, label in enumerate(field_names(field))
        if (name := names.read(label.removeprefix(prefix))).parts
    )
    known = {part.key for part in about}
    dates = [c for c in columns if c.main and (is_reporting_date(c.name) or _is_partition(c.field))]
    dates += [
        c for c in columns if c.name.head in (DATE, TIME) and known >= {p.key for p in c.name.qualifiers}
    ]
    named = keys.subjects(table)
    subjects = {subject[-1] for subject in named}
    return Profile(
        table=table,
        about=about,
        subjects=tuple(part for part in about if part.key in subjects or keys.key(part.text) in subjects),
        window=window_in(table.label),
        columns=columns,
        date=dates[0] if dates else None,
        lineage=named[-1] if named and table.layer else (),
        is_summary=facet_key("layer", table.layer) in ("dws", "dwa", "ads")
        or any(c.name.window for c in columns),
    )
