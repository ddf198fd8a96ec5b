"""What a declared column type says, in any dialect."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from assetmatch.catalogs.structure.model import ValueType

_WRAPPER = re.compile(r"^(?:(?:nullable|lowcardinality)\()+")
_TYPES: tuple[tuple[ValueType, re.Pattern[str]], ...] = (
    ("nested", re.compile(r"(?:array|map|struct|row|record|jsonb?|variant|object|super)\b|.*\[\d*\]$")),
    ("boolean", re.compile(r"bool|布尔")),
    ("time", re.compile(r"(?:small)?date|time|日期|时间")),
    (
        "number",
        re.compile(
            r"(?:unsigned )?u?(?:tiny|small|medium|big|large|huge)?(?:int(?:eger)?|serial)\d*\b"
            r"|(?:big)?(?:num|dec)|real|(?:binary_)?(?:float|double)|(?:small)?money|long$|bit\b|year|.*[数整]"
        ),
    ),
)
_MEMBER = re.compile(
    r"""\s*[`"]?([^\s:`"]+)[`"]?\s*:?\s*(.*?)(?:\s+comment\s+['"](.*)['"])?\s*""", re.IGNORECASE | re.DOTALL
)
_STRUCT = re.compile(r"\s*(?:struct|row)\s*[<(](.*)[>)]\s*", re.IGNORECASE | re.DOTALL)


class DeclaredType(NamedTuple):
    value: ValueType
    name: str
    """Such as `varchar`."""
    size: int | None

    @property
    def is_whole_number(self) -> bool:
        return self.value == "number" and not self.name.startswith(("dec", "real", "float", "doub", "money"))

    @property
    def is_tiny(self) -> bool:
        """Made for codes: `tinyint`, `int(1)` or `char(1)`."""
        return self.name in ("tinyint", "bit") or self.size == 1


class Member(NamedTuple):
    name: str
    type: str
    comment: str


@lru_cache(maxsize=4096)
def read_type(declared: str) -> DeclaredType:
    text = _WRAPPER.sub("", declared.strip().lower())
    size = re.match(r"[\w ]+\(\s*(\d{1,9})\s*(?:byte|char|,\s*0)?\s*\)", text)
    default: ValueType = "text" if text else "unknown"
    value = next((value for value, pattern in _TYPES if pattern.match(text)), default)
    return DeclaredType(value, re.split(r"[(<\s]", text)[0], int(size[1]) if size else None)


def members_of(declared: str) -> list[Member]:
    """Of a STRUCT. Those of an array of them are left out, as they are not one to a row."""
    struct = _STRUCT.fullmatch(declared)
    found = map(_MEMBER.fullmatch, _items(struct[1])) if struct else ()
    return [Member(member[1], member[2], member[3] or "") for member in found if member]


def _items(text: str) -> Iterator[str]:
    depth = start = 0
    for mark in re.finditer(r"""'[^']*'|"[^"]*"|[<(>),]""", text):
        depth += (mark[0] in ("<", "(")) - (mark[0] in (">", ")"))
        if mark[0] == "," and not depth:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]
