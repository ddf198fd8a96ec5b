"""What can be said of a table or a field before any request is seen."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from assetmatch.catalogs.model import Field, Table
from assetmatch.matcher.index.links import Link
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
    return _value_type(field.type)


@lru_cache(maxsize=1024)
def _value_type(declared: str) -> ValueType:
    name = re.split(r"[(<\s]", declared.strip().lower())[0]
    if re.search("date|time|year|日期|时间", name):
        return "time"
    if re.search("int|num|dec|real|float|double|money|数", name):
        return "number"
    return "text" if name else "unknown"


def table_traits(table: Table, links: Sequence[Link]) -> list[float]:
    count = max(len(table.fields), 1)
    layer = facet_key("layer", table.layer)
    pointing = {link.field for link in links if not link.owner}
    return [
        math.log(count) / 3,
        len(pointing) / count,
        math.log1p(len(pointing)) / 2,
        math.log1p(sum(link.declared and not link.owner for link in links)) / 2,
        any(link.declared and link.owner for link in links),
        any(link.owner for link in links),
        sum(value_type(field) == "number" for field in table.fields) / count,
        any(value_type(field) == "time" for field in table.fields),
        bool(table.copy_of),
        bool(HAN.search(table.label)),
        *(layer in group for group in _LAYER_GROUPS),
    ]


def table_style(table: Table) -> list[float]:
    names = [field.name for field in table.fields] or [""]
    by_field = np.mean([_style(name) for name in names], axis=0)
    return [*by_field, *(value / 2 for value in _style(table.name))]


@lru_cache(maxsize=1 << 16)
def _style(name: str) -> tuple[float, ...]:
    return tuple(float(bool(style(name))) for style in _STYLES)
