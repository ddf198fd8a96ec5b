"""Whether a dimension is made from a metric's date, as far as a release's SQL and names tell."""

import re
from typing import Literal

from assetmatch.semantic.compiler.paths import Path, Timeline
from assetmatch.semantic.compiler.rows import field_key
from assetmatch.semantic.ontology.nodes import Dimension, Field, spellings
from assetmatch.semantic.release import Fragments, Release

_COLUMN = re.compile(r'\{(\w+)\}\.("(?:[^"]|"")+"|`(?:[^`]|``)+`)')
_TIME_WORDS = re.compile(
    r"year|quarter|month|week|day|date|period|season|semester|fiscal|calendar|yyyy|[年季月周週日期旬]"
    r"|(?<![a-z])(yr|fy|fq|qtr|mon|mth|moy|qoy|wk|woy|dow|dom|doy|ym|dt|ds|half)(?![a-z])",
    re.IGNORECASE,
)

Origin = Literal["date", "mixed", "suspect", "other", "category"]
"""`date` reads the time field alone, and `mixed` reads it with other columns. A `suspect` is stored, and
its name or type is that of a time. A `category` is said by the model to be no period."""


def origin_of(
    release: Release, fragments: Fragments, timeline: Timeline, dimension: Dimension, path: Path
) -> Origin:
    onward, owner = timeline.onward(path), timeline.time[0]
    own = fragments.fields[field_key(dimension.entity, dimension.field)]
    field = release.field(dimension.entity, dimension.field)
    names = [*spellings(dimension), field.code, field.name, field.column, *(step.end for step in path[-1:])]
    is_named = field.role == "time" or _TIME_WORDS.search(" ".join(names))
    if onward is not None:
        read = columns_in(fragments.joins[onward[0].join].sql if onward else own, owner)
        dating = columns_in(fragments.fields[field_key(*timeline.time)], owner)
        if read == dating:
            return "date"
        if read & dating and not onward:
            # With a second date it is a relation, such as the days to delivery, and no period.
            is_relation = (read - dating) & _time_columns(release, fragments, owner)
            return "suspect" if is_relation or read < dating else "mixed"
        if read > dating and is_named:  # Such as a calendar for each country.
            return "mixed"
    if field.role == "category":
        return "category"
    reads_a_time = columns_in(own, dimension.entity) & _time_columns(release, fragments, dimension.entity)
    return "suspect" if is_named or reads_a_time else "other"


def columns_in(sql: str, entity: str) -> set[str]:
    """The entity's columns that a release's SQL reads, in their quotes."""
    return {column for owner, column in _COLUMN.findall(sql) if owner == entity}


def time_fields(release: Release, entity: str) -> list[Field]:
    fields = next(one.fields for one in release.entities if one.code == entity)
    return [one for one in fields if one.format or one.type in ("date", "timestamp", "instant")]


def _time_columns(release: Release, fragments: Fragments, entity: str) -> set[str]:
    sql = (fragments.fields[field_key(entity, one.code)] for one in time_fields(release, entity))
    return columns_in(" ".join(sql), entity)
