"""What a column's sampled values say of it: a time's format, a flag's yes, or a short list of codes."""

import re
from collections.abc import Collection
from decimal import Decimal

from assetmatch.catalogs.profile.personal import look_personal
from assetmatch.catalogs.structure.amendments import ColumnAmendment
from assetmatch.catalogs.structure.model import Code, Column, TimeFormat

MOST_CODES = 30
_LONGEST_CODE = 40
_YEAR, _MONTH, _DAY = r"(?:19\d\d|2\d\d\d|9999)", r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_FORMATS: tuple[tuple[re.Pattern[str], TimeFormat | None, TimeFormat | None], ...] = (
    (re.compile(rf"{_YEAR}-{_MONTH}-{_DAY}(?:[ T]\d\d:\d\d.*)?"), "yyyy-mm-dd", None),
    (re.compile(f"{_YEAR}{_MONTH}{_DAY}"), "yyyymmdd", "yyyymmdd_number"),
    (re.compile(f"{_YEAR}-{_MONTH}"), "yyyy-mm", None),
    (re.compile(f"{_YEAR}{_MONTH}"), "yyyymm", "yyyymm_number"),
    (re.compile(r"[1-4]\d{9}|[6-9]\d{8}"), None, "epoch_seconds"),
    (re.compile(r"[1-4]\d{12}|[6-9]\d{11}"), None, "epoch_milliseconds"),
)
"""A shape, and what it means for text and for a number."""
_NO_TIME = {"", "0", "0000-00-00", "0000-00-00 00:00:00"}
_YES, _NO = {"1", "y", "t", "yes", "true", "是"}, {"0", "n", "f", "no", "false", "否"}


def as_text(value: object) -> str:
    """As it would be written in SQL, without quotes."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, bytes) and len(value) == 1:  # MySQL's BIT(1)
        return str(value[0])
    if isinstance(value, Decimal | float) and value % 1 == 0:
        return str(int(value))
    return str(value)


def format_in(column: Column, values: Collection[object]) -> ColumnAmendment | None:
    texts = {*map(as_text, values)} - _NO_TIME
    is_number = not any(isinstance(value, str) for value in values)
    # SQLite keeps a column that is declared as a date in any way that it is given.
    is_native = column.type == "time" and not is_number
    if (
        not texts
        or is_native
        or column.format == "date_key"
        or column.role not in ("time", "attribute", "measure")
    ):
        return None
    if column.type == "time" and not all(isinstance(value, int) for value in values):
        return None
    for shape, for_text, for_number in _FORMATS:
        format = for_number if is_number else for_text
        # Only dashes show that a column which is not named as a time is one.
        if (
            format
            and (column.role != "attribute" or format == "yyyy-mm-dd")
            and all(map(shape.fullmatch, texts))
        ):
            return ColumnAmendment(format=format)
    is_no_time = column.role == "time" and not any(
        shape.fullmatch(text) for shape, *_ in _FORMATS for text in texts
    )
    if is_no_time and column.type != "time":
        return ColumnAmendment(role="measure" if is_number else "attribute")
    return None


def codes_in(column: Column, values: Collection[object]) -> ColumnAmendment | None:
    """`values` are all that it has. A meaning that its comment gives is kept, even for a code not seen."""
    texts = sorted(
        {*map(as_text, values)} - {""}, key=lambda text: (len(text), text) if text.isdigit() else (99, text)
    )
    if not 0 < len(texts) <= MOST_CODES or max(map(len, texts)) > _LONGEST_CODE or look_personal(texts):
        return None
    meanings = {code.stored: code.meaning for code in column.codes if code.stored != code.meaning}
    meanings = meanings if meanings.keys() & {*texts} else {}
    codes = tuple(
        Code(*pair) for pair in (meanings | {text: meanings.get(text, text) for text in texts}).items()
    )
    if column.role != "flag" or meanings:
        return ColumnAmendment(codes=codes)
    yes = [text for text in texts if text.lower() in _YES]
    if len(yes) > 1 or any(text.lower() not in _YES | _NO for text in texts):
        return ColumnAmendment(role="code", codes=codes)
    return ColumnAmendment(true=yes[0] if yes else _opposite(texts[0]))


def _opposite(no: str) -> str:
    yes = {"0": "1", "n": "y", "f": "t", "no": "yes", "false": "true", "否": "是"}[no.lower()]
    return yes.upper() if no.isupper() else yes.capitalize() if no.istitle() else yes
