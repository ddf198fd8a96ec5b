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
_NUMBER = r"(?<![0-9A-Za-z._+\-])['\"]?(-?\d{1,8})['\"]?\s{0,3}"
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
_BREAKS = " \t\n,，;；、/|:：(（[【"
_BARE_LETTER = re.compile(rf"(?<![0-9A-Za-z_{_HAN}])([A-Z])\s?(?=[{_HAN}])")
_BARE_WORD = re.compile(rf"(?<![^{re.escape(_BREAKS)}])([A-Za-z0-9][A-Za-z0-9_]{{0,24}}+) ?(?=[{_HAN}])")
_TOUCHING_LETTERS = re.compile(rf"(?<![A-Za-z0-9])(?:[A-Z][{_HAN}]{{1,4}}+[ ,，]?){{2,20}}+(?=$|[)）])")
_LETTER = re.compile(r"([A-Z])")
_NO_MEANING = re.compile(r"[、\s]|(?:编码|名称|数量|金额|字段)$")
_CLAUSE_END = re.compile(r"[,，;；。]")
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
_ITEM = rf"[{_HAN}A-Za-z0-9_+\-]{{1,12}}+"
_HEADED_LIST = re.compile(
    rf"^([{_HAN}A-Za-z]{{0,15}}[{_HAN}])(?:\s?[(（:：]\s?|\s)(?!例?如|比如)({_ITEM}(?:\s?[/、|]\s?{_ITEM})++)"
    r"(?=$|[)），,;；。])"
)
_WHOLE = re.compile(r"(?:含|包括|额|费|数|量|价|地址|格式|路径)$")
_CATEGORY = re.compile(r"(?:类|型|态|式|级|别|道|源|因|色|性|线|位|向|果)$")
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
    """A mark may have been forgotten, as in 1-待付 2-已付 9取消."""
    marked = list(_MARKED.finditer(comment))
    taken, meanings = {code[1] for code in marked}, {code.end() for code in marked}
    bare = [
        code
        for code in (_BARE.finditer(comment) if marked else ())
        if _stands_apart(comment, code) and code[1] not in taken and code[0] == code[1]
        if len(comment[: code.start()].rstrip()) not in meanings
        if not (_UNIT.match(comment, code.end()) or comment[code.end()].isascii())
    ]
    is_mixed = len(marked) > 1 or len(bare) > 1
    return _between(comment, sorted(marked + bare, key=re.Match.start) if is_mixed else marked)


def _stands_apart(comment: str, code: re.Match[str]) -> bool:
    return not code.start() or comment[code.start() - 1] in _BREAKS


def _marked_letters(comment: str) -> ValueList | None:
    return _between(comment, list(_LETTERED.finditer(comment)))


def _bare_codes(comment: str) -> ValueList | None:
    """1APP 2小程序 has numbers for codes, and 5A特级 4A一级 OT其他 has words: whichever explains more."""
    found = filter(None, (_bare_numbers(comment), _bare_words(comment)))
    return max(found, key=lambda one: len(one.coded), default=None)


def _bare_numbers(comment: str) -> ValueList | None:
    """With no mark after a code, the spacing or the counting tells 0正常 1停用 from 近7日和近30日."""
    codes = list(_BARE.finditer(comment))
    apart = [code for code in codes if _stands_apart(comment, code)]
    # The first code may touch the column's name, and a meaning may have a number in it.
    touching = [code for code in codes[:1] if code not in apart]
    runs = filter(_counts, (_one_clause(comment, codes), [*touching, *apart], apart))
    for run in sorted(runs, key=lambda run: _has_stray_number(comment, run)):
        if found := _with_meanings(comment, run):
            return found
    is_plain = len({code[1] for code in apart}) == len(apart) > 1 and _are_spaced(comment, apart)
    found = _with_meanings(comment, apart) if is_plain else None
    is_of_words = found and all(not value[0].isascii() and not _UNIT.match(value) for value in found.values)
    return found if is_of_words else None


def _one_clause(comment: str, codes: list[re.Match[str]]) -> list[re.Match[str]]:
    """Up to a number that stands inside a later clause, as in 0正常1停用，保留3天."""
    for at, (before, code) in enumerate(pairwise(codes), 1):
        gap = comment[before.end() : code.start()]
        if gap[-1:] not in _BREAKS and _CLAUSE_END.search(gap):
            return codes[:at]
    return codes


def _are_spaced(comment: str, codes: list[re.Match[str]]) -> bool:
    return len(codes) > 1 and all(comment[code.start() - 1].isspace() for code in codes[1:])


def _has_stray_number(comment: str, codes: list[re.Match[str]]) -> bool:
    """The 30 of 1七天内 2超30天 touches a meaning, and does not go on counting."""
    steps = _steps(codes)
    later = zip(codes[1:], steps, strict=True)
    return any(step != steps[0] and not _stands_apart(comment, code) for code, step in later)


def _steps(codes: list[re.Match[str]]) -> list[int]:
    return [abs(int(b[1]) - int(a[1])) for a, b in pairwise(codes)]


def _counts(codes: list[re.Match[str]]) -> bool:
    steps = _steps(codes)
    return bool(steps) and steps[0] in (1, 2, 10, 100) and all(steps)


def _with_meanings(comment: str, codes: list[re.Match[str]]) -> ValueList | None:
    found = _between(comment, codes)
    if not found or not all(found.values) or any(map(_CONNECTIVE.match, found.values)):
        return None
    # 1日 2周 3月 is a list, and 1年2个月 a length of time.
    fewest = 2 if _CATEGORY.search(found.head(comment)) else 3
    is_list = len({*found.values}) >= fewest and _are_spaced(comment, codes)
    return found if is_list or not all(map(_UNIT.match, found.values)) else None


def _bare_letters(comment: str) -> ValueList | None:
    return _between(comment, list(_BARE_LETTER.finditer(comment)))


def _bare_words(comment: str) -> ValueList | None:
    """FT全职 PT兼职. APP端、PC端 are values in themselves, and GMV金额，T日统计 is prose."""
    codes = list(_BARE_WORD.finditer(comment))
    found = _between(comment, codes)
    if not found or sum(not code[1].isdigit() for code in codes) < 2:
        return None
    is_introduced = _CATEGORY.search(found.head(comment))
    is_tight = _are_spaced(comment, codes) and all(code[0] == code[1] for code in codes)
    are_words = not any(_CONNECTIVE.match(value) or _NO_MEANING.search(value) for value in found.values)
    return found if _is_distinct(found) and are_words and (is_introduced or is_tight) else None


def _touching_letters(comment: str) -> ValueList | None:
    run = _TOUCHING_LETTERS.search(comment)
    found = _between(comment, list(_LETTER.finditer(comment, *run.span()))) if run else None
    return found if found and _is_distinct(found) else None


def _is_distinct(found: ValueList) -> bool:
    return len({*found.values}) == len(dict(found.coded)) == len(found.coded)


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


def _headed_list(comment: str) -> ValueList | None:
    """大区：华东/华南/华北. Two items may be a ratio, as in 毛利率：毛利/收入."""
    if not (found := _HEADED_LIST.match(comment)):
        return None
    values = tuple(item.strip().removesuffix("等") for item in re.split(r"[/、|]", found[2]))
    is_list = len(values) > 2 or "、" in found[2] or (_CATEGORY.search(found[1]) and "单位" not in found[1])
    is_list = is_list or all(len(value) == 1 and value.isupper() for value in values)
    are_parts = _WHOLE.search(found[1]) or any(value.isdigit() or value.lower() == "yyyy" for value in values)
    return ValueList(found.end(1), values) if is_list and not are_parts else None


_NOTATIONS: tuple[Callable[[str], ValueList | None], ...] = (
    _marked_numbers,
    _marked_letters,
    _bare_codes,
    _bare_letters,
    _touching_letters,
    _codes_after,
    _plain_list,
    _headed_list,
)
