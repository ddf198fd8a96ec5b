"""Layer and period, from warehouse naming conventions."""

import re
from collections.abc import Container
from dataclasses import replace

from assetmatch.catalogs.model import Table
from assetmatch.vocab.facets import PERIODS

_UNITS = {"h": "hour", "d": "day", "w": "week", "m": "month", "q": "quarter", "y": "year"}
_CLEAR = {
    **{unit + load: period for unit, period in _UNITS.items() for load in "if" if unit in "dh"},
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "realtime": "realtime",
}
# Outside a layered warehouse these are as likely to be something else: `sales_mi`, `vitamin_d`.
_IN_A_LAYER = {
    **{unit + load: period for unit, period in _UNITS.items() for load in ("", "i", "f", "a", unit)},
    **{period: period for period in PERIODS},
    **dict.fromkeys(("nd", "td"), "day"),
    **dict.fromkeys(("rt", "ri"), "realtime"),
}
_WINDOW = re.compile(r"1([hdwmqy])[if]?|\d{1,3}(d)[if]?")
_QUALIFIER = re.compile(r"inc|incr|full|all|delta|[ifs]|v\d+|\d+|new|view|bak|backup|tmp|old|copy\d*")
_PREFIXES = ("t", "tb", "tbl", "v", "vw", "mv", "tmp", "temp", "bak")


def with_facets(table: Table, layers: Container[str]) -> Table:
    words = _words(table.name)
    layer = table.layer or _layer(words, _words(table.database), layers)
    period = table.period or _period(words, bool(layer))
    return (
        table
        if (layer, period) == (table.layer, table.period)
        else replace(table, layer=layer, period=period)
    )


def _words(name: str) -> list[str]:
    return re.split(r"[_.\-\s]+", name.lower())


def _layer(name: list[str], database: list[str], layers: Container[str]) -> str:
    prefix = name[:-1][1:2] if name[0] in _PREFIXES else name[:-1][:1]
    # `google_ads` is a source of advertising data.
    places = [word for at, word in enumerate(database) if word != "ads" or not at]
    return next((word.upper() for word in (*prefix, *places) if word in layers), "")


def _period(words: list[str], layered: bool) -> str:
    endings = [word for word in words[1:] if not _QUALIFIER.fullmatch(word)]
    last = endings[-1] if endings else ""
    if window := _WINDOW.fullmatch(last):
        return _UNITS[window[1] or window[2]]
    # `dim_month` is a table of months, and says nothing of how often it is loaded.
    if layered and len(endings) > 1 and last in _IN_A_LAYER:
        return _IN_A_LAYER[last]
    if last in _CLEAR:
        return _CLEAR[last]
    return next((_CLEAR[word] for word in words if word.endswith("ly") and word in _CLEAR), "")
