"""Value lists in comments: 状态(0:正常,1:停用), "1 = open, 2 = closed", 支付方式：微信/支付宝."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from assetmatch.catalogs.model import Field, Table

_LONGEST_COMMENT = 4000
_LONGEST_VALUE = 40
_HAN = r"\u3400-\u9fff"
_MEANS = r"(?:-+>|=>|→|[:：=]|表示|代表)"
_NUMBER = r"(?<![0-9A-Za-z._\-])['\"]?(-?\d{1,8})['\"]?\s{0,3}"
# 12:30 is a time, but 2:18-25岁 is a code and a range.
_MINUTES = r"\d\d\b(?![-~]\d+[^\d:：])"
_MARKED = re.compile(
    rf"{_NUMBER}(?:{_MEANS}(?!{_MINUTES})|[-—–.、)）](?![\d\-]|\s\d)|[为是](?=[{_HAN}A-Za-z]))"
)
_LETTERED = re.compile(
    rf"(?<![0-9A-Za-z_\-])['\"]?(?:([A-Z][A-Z0-9_]{{0,24}})['\"]?\s?(?:{_MEANS}|[-—–](?=\s|[{_HAN}]))"
    rf"|([A-Za-z]\w{{0,24}}?)['\"]?\s?(?:{_MEANS}|-)(?=\s?[{_HAN}]))",
    re.ASCII,
)
_BARE = re.compile(rf"{_NUMBER}(?=[{_HAN}A-Za-z])")
_BARE_LETTER = re.compile(rf"(?<![0-9A-Za-z_{_HAN}])([A-Z])\s?(?=[{_HAN}])")
_AFTER = re.compile(
    rf"([{_HAN}]{{1,12}}+)(?:[(（](-?\d{{1,4}})[)）]|[:：=](-?\d{{1,4}})(?=[,，;；、\s)）]|$))"
)
_UNIT = re.compile(
    r"[日天月年周个次元岁级位号秒倍万件人]|小时|分钟|季度|(?:st|nd|rd|th|days?|hours?|years?)\b"
)
_CONNECTIVE = re.compile(r"[和与或及至的]|(?:to|and|or|if|for)\b")
_LIST = re.compile(
    r"(类型|类别|状态|方式|渠道|性别|等级|级别|来源|标志|结果|取值|枚举值?|可选值"
    r"|\b(?:type|status|state|kind|category|channel|gender|method|level|one of|values(?: are)?))"
    r"\s?[(（:：\[【]\s?(?:(?:如|包括|e\.g\.|one of)[:：,]?\s?)?([^()（）\[\]【】。.:：\n]+)",
    re.IGNORECASE,
)
_BULLET = re.compile(
    r"(?:^|\s)[-*•]\s+[`'\"*]*([A-Za-z][\w\-]{0,39})[`'\"*]*\s?(?::|\s[-–—]\s|(?=\s[-*•]\s|$))"
)
_QUOTED = re.compile(r"(?<!\w)([`'\"])(\w[\w \-]{0,39})\1(?!\w)")
_QUOTED_LIST = re.compile(
    r"(?:[`'\"][\w \-]{1,40}[`'\"](?:,? (?:or|and) |, ?|\s?[/|]\s?)){1,60}[`'\"][\w \-]{1,40}[`'\"]"
)
_INTRODUCED = re.compile(
    r"\b(?:values?(?: include| are| is| can be)?|one of|either|can be|type of \w+|status of \w+)\W{0,3}$",
    re.IGNORECASE,
)
_PLAIN_VALUES = re.compile(
    r"\b(?:values (?:include|are)|one of|is either):? ([\w\-]+(?:(?:,? (?:or|and) |, )[\w\-]+)+)(?:\.|$)"
)
_EDGE = " \t\r\n,，;；、/|。.:：'\"`"
_OPENING, _CLOSING = "(（[【{", ")）]】}"


class ValueList(NamedTuple):
    start: int
    """Where the list begins in the comment."""
    values: tuple[str, ...]
    coded: tuple[tuple[str, str], ...] = ()
    """Each stored code with its meaning, where the comment gives codes."""

    def head(self, comment: str) -> str:
        return comment[: self.start].rstrip(_EDGE + _OPENING + "-—")


def with_values(table: Table) -> Table:
    fields = tuple(map(_with_values, table.fields))
    return table if fields == table.fields else replace(table, fields=fields)


def _with_values(field: Field) -> Field:
    if field.values:
        return field
    if field.title != field.name and (found := find_values(field.title)):
        # The list leaves the title, which is compared with what a requirement calls the field.
        description = f"{field.title} {field.description}".strip()
        return replace(field, title=found.head(field.title), description=description, values=found.values)
    found = find_values(field.description)
    return replace(field, values=found.values) if found else field


@lru_cache(maxsize=1 << 16)
def find_values(comment: str) -> ValueList | None:
    comment = comment[:_LONGEST_COMMENT]
    for notation in _NOTATIONS:
        found = notation(comment)
        if (
            found
            and len(found.values) > 1
            and all(0 < len(value) <= _LONGEST_VALUE for value in found.values)
        ):
            return found._replace(values=tuple(dict.fromkeys(found.values)))
    return None


def find_listed(comment: str) -> tuple[str, ...]:
    """Stored values that a long English description lists, as bullets or in quotes."""
    comment = comment[:_LONGEST_COMMENT]
    if len(bullets := _BULLET.findall(comment)) > 1:
        return tuple(dict.fromkeys(bullets))
    for run in _QUOTED_LIST.finditer(comment):
        if _INTRODUCED.search(comment[max(0, run.start() - 40) : run.start()].rstrip()):
            return tuple(dict.fromkeys(value for _, value in _QUOTED.findall(run[0])))
    plain = _PLAIN_VALUES.search(comment)
    return tuple(re.split(r",? (?:or|and) |, ", plain[1])) if plain else ()


def _between(comment: str, codes: list[re.Match[str]]) -> ValueList | None:
    if len(codes) < 2:
        return None
    ends = [*(code.start() for code in codes[1:]), len(comment)]
    values = tuple(_value(comment[code.end() : end]) for code, end in zip(codes, ends, strict=True))
    stored = (code[code.lastindex or 0] for code in codes)
    return ValueList(codes[0].start(), values, tuple(zip(stored, values, strict=True)))


def _value(text: str) -> str:
    """Up to the end of its clause, or to a bracket that it did not open."""
    text, depth = text.strip(_EDGE), 0
    for at, character in enumerate(text):
        depth += (character in _OPENING) - (character in _CLOSING)
        if depth < 0 or (not depth and (character in ",，;；。\n" or text.startswith(". ", at))):
            return text[:at].strip(_EDGE)
    return text


def _marked_numbers(comment: str) -> ValueList | None:
    return _between(comment, list(_MARKED.finditer(comment)))


def _marked_letters(comment: str) -> ValueList | None:
    return _between(comment, list(_LETTERED.finditer(comment)))


def _bare_numbers(comment: str) -> ValueList | None:
    """With no mark between code and meaning, only the counting tells 0正常 1停用 from 近7日和近30日."""
    codes = list(_BARE.finditer(comment))
    steps = [int(b[1]) - int(a[1]) for a, b in pairwise(codes)]
    if not steps or abs(steps[0]) not in (1, 2, 10, 100) or min(map(abs, steps)) == 0:
        return None
    found = _between(comment, codes)
    if not found or all(map(_UNIT.match, found.values)) or any(map(_CONNECTIVE.match, found.values)):
        return None
    return found


def _bare_letters(comment: str) -> ValueList | None:
    return _between(comment, list(_BARE_LETTER.finditer(comment)))


def _codes_after(comment: str) -> ValueList | None:
    pairs = list(_AFTER.finditer(comment))
    coded = tuple((pair[2] or pair[3], pair[1]) for pair in pairs)
    return ValueList(pairs[0].start(), tuple(pair[1] for pair in pairs), coded) if pairs else None


def _plain_list(comment: str) -> ValueList | None:
    if not (found := _LIST.search(comment)):
        return None
    items = (item.strip(_EDGE).removesuffix("等") for item in re.split(r"[/、|,，]|\bor\b|或", found[2]))
    values = tuple(item for item in items if item and item != "etc")
    short = all(len(value.split()) <= 3 and not value.isdigit() for value in values)
    return ValueList(found.end(1), values) if short else None


_NOTATIONS: tuple[Callable[[str], ValueList | None], ...] = (
    _marked_numbers,
    _marked_letters,
    _bare_numbers,
    _bare_letters,
    _codes_after,
    _plain_list,
)
