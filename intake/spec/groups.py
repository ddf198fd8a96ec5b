"""What a sentence groups by: 各城市, 按支付方式分, "by gateway", "for each store"."""

import re
from functools import cache

from assetmatch.intake.spec.model import Item
from assetmatch.intake.spec.periods import find_periods
from assetmatch.intake.spec.wordings import pattern, tidy, wording
from assetmatch.vocab.normalise import HAN
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary

_SPLIT_BY = (
    r"(?:按照?|根据)(?P<words>[^,]{1,24}?)(?:的?维度)?(?:来|进行|分别)?"
    r"(?:分组|汇总|统计|拆分|分开|展开|区分|[数算](?=一下)|分(?![类布析公司部店钟拣销])|拆|看|列|给|出(?![库发院]))(?:一?下)?"
)
_EACH = r"(?:各个?|每一?[个位家种类名款条台所门辆间座张本笔]|每(?![天日周月年次]|小时)|分(?=[省市区]|渠道|品牌|门店|部门))"
_NOT_A_GROUP = r"有|是|占|行(?!业)|被|自(?![提营然])|多少|一行|[一-鿿]{1,2}了|都"
_GROUP_ENDS = r"的|各|分别|都|已|[未没](?!来)|一共|总共|还有|有|里|中(?!心)|下(?=的)|被|多少|平均|累计|[ ,]|每"
_PERIOD_NAMES = {"day": "日期", "week": "周", "month": "月份", "quarter": "季度", "year": "年份"}
_KINDS = (
    "名称 名 等级 级别 类型 类别 方式 分类 品类 类目 渠道 状态 来源 原因 部门 行业 方向 区域 城市 省份 品牌 "
    "经办 人员 公司 中心 机构 仓库 门店 平台 商品 产品 阶段 环节 职称 科室 站点 网点 年龄段 标签 性别"
)
_BY = r"\b(?:(?:broken down|split|grouped|going) by|by|per(?! cent)|(?:(?:for|in|at|of|from|on|across) )?(?:each|every(?= \w+ with)))\s"
_ENGLISH_ENDS = (
    r"\b(?:for|in|over|during|with|that|who|which|whose|where|from|since|on|at|last|this|have|has|had|is|are|was"
    r"|were|do|does|did|by|per|across|got|sold|made|took|brought|only|please|and (?:the|their|its|how|what))\b"
    r"|(?<=\w )\w+ed\b(?! (?!in|for|over|on)\w)|[:;?.]|'s |  |$|\b(?:they|it|we|only|earned|please)\b|, (?=which|what|how)"
)


@cache
def segmenter() -> Segmenter:
    """With the shipped words alone, so that a request reads the same in every workspace."""
    return Segmenter(load_vocabulary())


def split_periods(text: str) -> tuple[list[Item], str]:
    """The days, months or years that it groups by, and the text without them."""
    groups: list[Item] = []
    for period in reversed(find_periods(text)):
        name = _PERIOD_NAMES[period.unit] if HAN.search(text) else period.unit
        groups.insert(0, Item(name, name, "group", period=period.unit, implied=True))
        text = f"{text[: period.at]}  {text[period.until :]}"
    return groups, text


def split_groups(text: str, *, leading_only: bool = False) -> tuple[list[Item], str]:
    """The groupings, and the text without them."""
    groups, text = split_periods(text) if leading_only and not text.isascii() else ([], text)
    for find in (_split_by, _each, _by):
        start = 0
        while found := find(text, start):
            at, until, names = found
            if names and (not leading_only or find is _each and at == 0 or find is _by and _is_by(text, at)):
                groups += [Item(name, name, "group", implied=True) for name in names]
                text, start = f"{text[:at]}  {text[until:]}", at
            else:
                start = max(until, at + 1)
    return groups, tidy(pattern("(?<= )的|^的").sub("", text))


Found = tuple[int, int, list[str]]


def _is_by(text: str, at: int) -> bool:
    """In a name, "price per unit" and "created by" group nothing."""
    return text[at : at + 3].lower() == "by " and bool(wording("measure_word").search(text[:at]) or text[:at].endswith("s "))


def _split_by(text: str, start: int) -> Found | None:
    found = pattern(_SPLIT_BY).search(text, start) or pattern(r"按照?(?P<words>[^,]{1,12})$").search(text, start)
    if not found:
        return None
    names = pattern(r"[、和及与+]").split(found["words"])
    return *found.span(), [tidy(name) for name in names if tidy(name)]


def _each(text: str, start: int) -> Found | None:
    found = pattern(_EACH).search(text, start)
    if not found:
        return None
    if pattern(_NOT_A_GROUP).match(text, found.end()):
        return *found.span(), []
    end = pattern(f"{_GROUP_ENDS}|了|$").search(text, found.end() + 1)
    if not end:
        return *found.span(), []
    words = text[found.end() : end.start()]
    pieces = [word.end for word in segmenter().words(words)]
    if end[0] == "了" or (end[0] == "多少" and len(pieces) > 1) or _has_measure(words):
        words = words[: _noun_end(words, pieces)]
    names = [tidy(name) for name in pattern(r"[、和及与](?:各个?|每个)?").split(words)]
    return found.start(), found.end() + len(words), list(filter(None, names))


def _has_measure(words: str) -> bool:
    return any(wording("measure_word").search(part) for part in re.split("[、和]", words))


def _noun_end(words: str, ends: list[int]) -> int:
    """Where a verb or a measure follows with nothing between: after the last word that names a kind."""
    kinds = [end for end in ends if end < len(words) and words[:end].endswith(tuple(_KINDS.split()))]
    kinds = [end for end in kinds if not _has_measure(words[:end])]
    first = next((end for end in ends if not pattern(r".级|[一二三]").fullmatch(words[:end])), len(words))
    return kinds[-1] if kinds else first


def _by(text: str, start: int) -> Found | None:
    found = pattern(_BY).search(text, start)
    if not found:
        return None
    end = pattern(_ENGLISH_ENDS).search(text, found.end() + 1)
    until = end.start() if end else len(text)
    words = text[found.end() : until]
    is_agent = pattern(r"\w+ed $|(?:sold|paid|bought|made|written) $").search(text[: found.start()])
    is_name = words[:1].isupper() and not words.split()[0].isupper() and not text.istitle()
    if is_name or words[:1].isdigit() or (is_agent and pattern(r"(?:our|an?|the) ").match(words)):
        return found.start(), until, []
    names = [tidy(name) for name in pattern(r",? and |, | & ").split(words)]
    until += 2 * text.startswith("'s", until)
    return found.start(), until, [name for name in names if name and not pattern("of the").match(name)]
