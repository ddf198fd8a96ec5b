"""Limits on which tables may serve, as people word them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from assetmatch.intake.model import Filter
from assetmatch.vocab.facets import LAYERS, PERIODS, Facet, facet_key

_LAYER_NAMES = {"贴源": "ODS", "明细": "DWD", "汇总": "DWS", "应用": "ADS", "维度": "DIM"}
_SPELLINGS = sorted(
    {*PERIODS, *(word for words in PERIODS.values() for word in words)}, key=len, reverse=True
)

_START = r"(?:^|(?<=[，,。.；;、:：|(（\[【\n\t])|(?<=[^\x00-\x7f] )|(?<=  )) ?"
_END = r"(?= ?(?:$|[，,。.；;|)）\]】!！\n\t]| [^\x00-\x7f]| (?:and|but|please)\b| \w+:))"
_OR = r" ?(?:[、/,，和或与及]|或者|以及|,? (?:and|or|nor) (?:the )?) ?"
_NO = (
    r"(?P<no>不要|不用|不能|不可|不得|不想|不使用|不需要|不考虑|不看|不含|不包括|不包含|别|排除|去掉|剔除"
    r"|除了|禁止|避免|非"
    r"|\b(?:no|not|never|without|except|exclude|excluding|avoid|skip|drop|ignore|nothing|do not|don['’]t)\b)"
)
_ONLY = (
    r"(?:只要|只能|只|仅限于?|仅|限定在?|限于|必须|\b(?:only|just|use|using|restrict to|limit to|stick to)\b)"
)
_SOFT = r"(?P<soft>优先|最好|尽量|\b(?:prefer|preferably|ideally)\b)"
_LINK = (
    r"(?:使用|用|看|查|要|取|从|在|是|考虑|基于| ?\b(?:use|want|need|from|in|any|the|tables?|only)\b){0,4} ?"
)
_CUE = rf"(?:请|\bplease )?(?:{_NO}|{_ONLY}|{_SOFT}){_LINK}"
_TABLES = r"(?:的?(?:表|数据|模型)| tables?\b| data\b)?(?: only\b)?"

_ANY_LAYER = rf"(?<![a-z_])(?:{'|'.join(LAYERS)})(?![a-z_\d])"
# In lower case, "ads" and "dim" are ordinary words.
_SURE_LAYER = (
    rf"(?:(?!(?-i:[Aa]ds|[Dd]im)){_ANY_LAYER}(?: ?层)?|{_ANY_LAYER} ?层|(?:{'|'.join(_LAYER_NAMES)})层)"
)
_LAYER_VALUE = rf"(?:{_ANY_LAYER}|(?-i:DW[A-Z]|DM|APP)\b|{'|'.join(_LAYER_NAMES)})(?: ?层)?"
_PERIOD_VALUE = rf"(?:{'|'.join(map(re.escape, _SPELLINGS))})"
_WORD = r"[^\s，,。.；;、/|:：()（）]{1,12}"


def _several(value: str, between: str = _OR) -> str:
    return rf"(?P<values>{value}(?:{between}{value}){{0,8}})"


def _stated(keys: str, values: str) -> str:
    return rf"{_START}(?:{keys}) ?(?:[:：=]|为|是|(?P<no>!=|≠|不是)) ?{values}{_END}"


@dataclass(frozen=True)
class _Wording:
    facet: Facet
    pattern: re.Pattern[str]
    inferred: bool = False


def _wording(facet: Facet, pattern: str, inferred: bool = False) -> _Wording:
    return _Wording(facet, re.compile(pattern, re.IGNORECASE), inferred)


_LAYER_KEYS = r"(?:数据|数仓|模型)?(?:层级|層級|分层)|(?:data )?layers?"
_PERIOD_KEYS = r"(?:数据|更新|调度|表)?(?:周期|週期)|(?:table )?period"
_FREQUENCY_KEYS = r"统计周期|(?:更新|刷新|统计)?频[率次]|(?:时间|统计)粒度|frequency|refresh|granularity"
_DOMAIN_KEYS = (
    r"数据域|數據域|主题域|业务域|data domains?|domain(?= ?[:：] ?[^.\s]+(?:$|[\s,;，；。]|\.(?!\w)))"
)
_DOMAIN_NAME = r"[一-鿿]{2,4}?(?<![区领地流海水空疆县市全私公])域"
_NAMED_LAYERS = _several(_ANY_LAYER + "(?: ?层)?") + r"(?:(?<=层)| layers?\b)"
_REFUSED_AFTER = r"(?P<after>的?(?:不要|不用|除外|不行))?"
_PERIODS, _WORDS = _several(_PERIOD_VALUE), _several(_WORD, " ?[、/] ?")

_WORDINGS = (
    _wording("layer", _stated(_LAYER_KEYS, _several(_LAYER_VALUE))),
    _wording("layer", rf"(?:{_CUE}|\b(?:from|in) the )?{_NAMED_LAYERS}{_TABLES}{_REFUSED_AFTER}"),
    _wording("layer", rf"{_CUE}{_several(_SURE_LAYER)}{_TABLES}(?![ ][a-z]{{4}})"),
    _wording("layer", rf"{_START}{_several(_SURE_LAYER)}(?: tables?)? only{_END}"),
    _wording("period", _stated(_PERIOD_KEYS, _PERIODS)),
    _wording("period", rf"{_CUE}{_PERIODS}(?:(?:周期|粒度|更新|级)的?)?(?:表| tables?\b)"),
    _wording("period", _stated(_FREQUENCY_KEYS, _PERIODS), inferred=True),
    _wording("domain", _stated(_DOMAIN_KEYS, _WORDS)),
    _wording("domain", rf"{_CUE}{_several(_DOMAIN_NAME)}{_TABLES}{_END}"),
    _wording("domain", rf"{_START}{_CUE}(?P<values>[a-z]{{2,20}}) (?:data )?domain{_TABLES}{_END}"),
    _wording("asset_type", _stated(r"资产类型|資產類型|asset types?", _WORDS)),
)

# One cheap search spares most sentences all of the above.
_MAYBE = re.compile(
    rf"[层層域表]|[周週]期|频[率次]|粒度|类型|類型|{'|'.join(LAYERS)}|layer|period|table|domain|asset|freq"
    rf"|refresh|granul",
    re.IGNORECASE,
)
_REPORT = re.compile(
    r"([日周週月])[报報]表?(?=$|[\s，,。：:（(]|需求|字段|取数)|\b(daily|weekly|monthly) (?:\w+ ){0,2}"
    r"(?:report|dashboard)\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"[?？]\s*$|哪|什么|多少|谁")


def read_filters(text: str) -> tuple[list[Filter], str]:
    """The filters in `text`, and the text without the words that stated them."""
    filters: list[Filter] = []
    rest = text
    for wording in _WORDINGS if _MAYBE.search(text) else ():
        if found := [_filter(wording, match) for match in wording.pattern.finditer(rest)]:
            filters += found
            rest = wording.pattern.sub("", rest)
    if filters:
        rest = re.sub(r"([，,。.；;、])(?: ?[，,。.；;、])+", r"\1", re.sub(r"[(（] ?[)）]", "", rest))
        rest = rest.strip(" \t\n，,。.；;、")
    if (report := _REPORT.search(rest)) and not _QUESTION.search(rest):
        filters.append(_guessed_period([facet_key("period", report[1] or report[2])]))
    return merge_filters(filters), rest


def merge_filters(filters: Iterable[Filter]) -> list[Filter]:
    """One filter for each facet and direction. What the user stated displaces what was guessed."""
    merged: dict[tuple[Facet, bool], Filter] = {}
    for new in sorted(filters, key=lambda one: one.inferred):
        old = merged.setdefault((new.facet, new.exclude), new)
        if old.inferred == new.inferred:
            values = tuple(dict.fromkeys(old.values + new.values))
            merged[new.facet, new.exclude] = Filter(new.facet, values, new.exclude, new.inferred)
    return list(merged.values())


def _filter(wording: _Wording, match: re.Match[str]) -> Filter:
    groups = match.groupdict()
    between = "[、/]" if wording.facet in ("domain", "asset_type") and "域" not in match["values"] else _OR
    values = [value.strip() for value in re.split(between, match["values"], flags=re.IGNORECASE)]
    if wording.facet == "layer":
        keys = [facet_key("layer", value) for value in values]
        values = [_LAYER_NAMES.get(key, key.upper()) for key in keys]
    elif wording.facet == "period":
        values = [facet_key("period", value) for value in values]
    exclude = bool(groups.get("no") or groups.get("after"))
    if wording.inferred and not exclude:
        return _guessed_period(values)
    return Filter(wording.facet, tuple(values), exclude, wording.inferred or bool(groups.get("soft")))


def _guessed_period(periods: list[str]) -> Filter:
    """A weekly or monthly report is as often added up from a daily table."""
    finer = [] if {"realtime", "hour"} & set(periods) else ["day"]
    return Filter("period", tuple(dict.fromkeys(periods + finer)), inferred=True)
