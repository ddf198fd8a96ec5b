"""What can be said of a table or a field before any request is seen."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.structure.types import read_type
from assetmatch.matcher.index.ragged import Array, distinct
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.normalise import HAN

ValueType = Literal["number", "time", "text", "unknown"]

_LAYER_GROUPS = (("stg", "ods"), ("dwi", "dwd", "dwv"), ("dws", "dwa"), ("dim",), ("ads",))
_STYLES: tuple[Callable[[str], object], ...] = (
    lambda name: "_" in name,
    lambda name: " " in name,
    str.islower,
    str.isupper,
    lambda name: name[:1].isupper() and not name.isupper(),
    re.compile(r"[a-z][A-Z]").search,
    re.compile(r"[a-z]_[A-Z]").search,
)


def value_type(field: Field) -> ValueType:
    """In the four classes that the scorers were fitted on."""
    declared = read_type(field.type)
    match declared.value:
        case "boolean" | "nested":
            return "text"
        case value:
            return "time" if declared.name == "year" else "text" if declared.name == "bit" else value


def table_traits(table: Table) -> list[float]:
    count = max(len(table.fields), 1)
    layer = facet_key("layer", table.layer)
    traits = [
        math.log(count) / 3,
        sum(value_type(field) == "number" for field in table.fields) / count,
        any(value_type(field) == "time" for field in table.fields),
        bool(table.copy_of),
        bool(HAN.search(table.label)),
        *(layer in group for group in _LAYER_GROUPS),
    ]
    return list(map(float, traits))


def with_link_traits(
    own: Array, field_counts: Array, table: Array, field: Array, owner: Array, declared: Array
) -> Array:
    """Every table's `table_traits`, and after the first of them what its links say."""

    def count(tables: Array) -> Array:
        return np.bincount(tables, minlength=len(own))

    pointing = count(distinct((table << 32 | field)[~owner]) >> 32)
    columns = [
        pointing / np.maximum(field_counts, 1),
        np.log1p(pointing) / 2,
        np.log1p(count(table[declared & ~owner])) / 2,
        count(table[declared & owner]) > 0,
        count(table[owner]) > 0,
    ]
    return np.column_stack([own[:, :1], *columns, own[:, 1:]]).astype(np.float32)


def table_style(table: Table) -> list[float]:
    names = [field.name for field in table.fields] or [""]
    by_field = [sum(values) / len(names) for values in zip(*map(_style, names), strict=True)]
    return [*by_field, *(value / 2 for value in _style(table.name))]


@lru_cache(maxsize=1 << 16)
def _style(name: str) -> tuple[float, ...]:
    return tuple(float(bool(style(name))) for style in _STYLES)
