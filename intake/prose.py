"""The fields that running text asks for. Grammar proposes where a name starts and ends; evidence decides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assetmatch.intake.evidence import Evidence
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    OPTIONAL,
    REMARK,
    length,
    masked,
    pieces,
    read_name,
    split_conjunction,
)
from assetmatch.intake.scope import COMPARISON, RESTRICTION, TIME_RANGE


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ASKS = _words(
    r"(?:需要|想要|想看|要看|看看|查看|查询|查詢|导出|匯出|導出|输出|统计|統計|汇总|给出|列出|提供|提取|拉取|展示|显示|包括|包含|涵盖|关注|关心|了解|知道|对比|监控|拿到"
    r"|给我|发我|帮我|加上|带上|附上|补上|补充|增加|添加|[再多]加上?|再补上?|改成|换成|改为|分别是|^[一二三四]是|(?:字段|指标|维度|内容)(?:[有是为]|就)"
    r"|(?<![主重必摘概纪只])要(?![货求素点保])|(?<![查观回收试])看(?![板房护])|[拉查算加带补取导出](?=一?[下个份列张]|一)|(?<![访询提顾疑])问(?![题卷诊]))"
    r"(?!(?:日期|时间|时长|次数|人数|金额|数量|周期|月份|方式|状态|[数量率额方人商])(?:$|[和及与]))"
    r"|(?<!the )(?<!no-)\b(?:needs?|wants?|would like|['’]d like|requires?|send|give|get|pull|export|extract|provide|show(?:s|ing)?|see|lists?(?! price)|listing"
    r"|includ(?:e|es|ing)|contain(?:s|ing)?|cover(?:s|ing)|with|add|track|compare|looking for|interested in|ask(?:s|ed|ing) for|have|know|namely|throw in"
    r"|(?:fields|columns|metrics|measures|ones) (?:are|should be))\b(?! (?:date|time|rate|count|id|number)\b(?! of))"
)
_ADDS = _words(
    r"再加|加上|加一|加个|带上|附上|补上|补充|再补|增加|添加|还要|还需要|另外|对了|顺便|漏了|忘了|改成|换成|改为|也要"
    r"|\b(?:also|add|p\.?s|too|as well|forgot|one more|throw in|instead)\b"
)
_FILLER = _words(
    r"(?:\s|一下|下(?=[上本各每这近最昨今去])|一?[个份张](?![人税体数])|[一两二三几][列项]|一个|这些|以下|那个?|刚才的?|[给帮]我们?|还有|以及|[和及与](?![时格])|每[个位名条笔张家台]"
    r"|(?:the|a|an|their|its|our|his|her|each|every|both|me|us|you|just|only|also|and|plus|please|oh|ok|over|through|to|of|is|are|some|\w+['’]s|columns? for)\s)*"
)
_TAIL = _words(
    r"(?:[这那等][一二两三四五六七八九十几\d些]+[个项列]?|等等|等$|等(?=字段|信息|指标|数据|内容)|最近|怎么样|如何|是多少|有多少|分别|就行|就好|就可以|就够|即可|都要|也要|也加|也带|也给|都给|都得|给我|发我|发给"
    r"|的?(?:数据|情况|趋势|变化)$|的(?:明细|报表|统计|对比)$|字段$|[吗呢吧啊哈呀么]$|一起|拉一下|导一下|导出来|加上|带上).*"
    r"|\s(?:(?:for|in|to|from|over|on|at|across|during|into|of|against) (?:the|each|every|everyone|all|our|my|last|this|that|these|those|an?|us|me|it|them|(?-i:[A-Z][a-z]+$)|\d+)\b"
    r"|(?:please|so|since|because|if|when|that|which|too|as|would|will|should|is|are|was|were|going|thanks|instead|etc|though|side by side|broken|split|grouped)\b|by\s|columns?$|fields?$|figures$).*"
)
_ASKS_AFTER = _words(
    r"就行|就好|就可以|就够|即可|都要|也要|也加|也带|也给|给我|发我|拉一下|导一下|导出来|加上$|带上$|\b(?:too|as well)\b|would (?:be|help)|(?:is|are) (?:needed|required)"
)
_BY = _words(
    r"(?:按照?|(?<![部积评得区百划])分(?![析别类数钟布配组公]))(?P<zh>[^，,。按]{2,30}?)(?:[这两三个]*维度)?(?:来|进行|分别)?"
    r"(?:统计|汇总|分组|拆分|拆开|细分|给出|列出|展示|输出|导出|查看|看|出(?![库院生发货勤])|拆|分$|维度$)"
    r"|\bby (?P<en>(?!the end|end of|tomorrow|next|\w+day\b|then)[^.;:]{2,80}?)(?=$|[.;:]| (?:for|in|over|since|with|please|so|showing)\b|, (?:with|please|showing|i|we)\b)"
)
_PREPOSITION = _words(r" (?:for|in|from|across|during|at|on|who|where) ")
_SPLIT = _words(r"\b(?:broken down|split|grouped|cut|sliced)\b")
REFUSES = _words(
    r"不需要|不要|不用|无需|不必|不看|去掉|删掉|去除|(?<![级类性区分识个差特组别])别[放给要加带]|请勿|先不|暂不"
    r"|\b(?:don['’]?t|do not|no longer|no need for|not)(?: (?:need(?:ed)?|want|bother with|include|send|worry about|required|interested in|necessary))|\bno need for\b"
    r"|\b(?:drop|remove|scrap|scratch|forget(?: about)?|leave out|skip|ignore)\b(?! (?:rate|count|date|time))"
)
_SWAP = _words(
    r"把?(?P<zh>[^，,]{2,15}?)(?:改成|换成|改为)|\b(?:replace|swap) (?P<en>.{2,40}?) (?=with|for)|\binstead of (?P<old>[^,]{2,40})"
)
_NO_NAME = _words(
    r"(?:一?[个份张]?(?:数据?|表格?|报表|明细|名单|清单|字段|指标|东西)|(?:one |new |quick |single |following |same )*"
    r"(?:data|numbers?|figures?|sheet|spreadsheet|report|list|table|file|extract|export|columns?|fields?|things?|rows?|lines?|it|this|that|them|these|look|breakdown|following))"
    r"|(?:能不能|能否|可以|可否|能给|有没有|麻烦|谢谢|辛苦).*|.*[底末内之周一二三四五日号班]前|.*(?:[我你他她您咱请吗]|\b(?:i|we|you|they|it|he|she|me|us|could|can|would)\b).*"
)
_SENTENCE = re.compile(r"[。！？!?\n]|(?<!\b[A-Za-z])(?<!\bno)(?<!\bavg)\.(?=\s|$)", re.IGNORECASE)
_QUESTION = _words(
    r"\s*(?:what|which|who|whose|how|(?:when|where) (?:is|are|was|were|do|does|did)|among)\b(?! (?:i|we) )|.*(?:哪|什么|谁)"
)


@dataclass
class Asked:
    fields: list[Wanted] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    adds: bool = False
    """It is worded as an addition to something asked before."""


def read_prose(text: str, source: str, evidence: Evidence, *, announced: bool = False) -> Asked:
    """With `announced`, a label has already said that fields follow."""
    asked = Asked(adds=bool(_ADDS.search(text)))
    for sentence in _SENTENCE.split(text):
        if sentence.strip() and not _QUESTION.match(sentence):
            for clause in re.split(r"[；;]|\s(?:but|[-–—])\s|但是?", sentence):
                found = _Clause(asked, evidence, announced).read(clause)
                optional = OPTIONAL.search(masked(clause))
                asked.fields += [
                    replace(one, source=source, required=one.required and not optional) for one in found
                ]
    return asked


class _Clause:
    """Walks the pieces between commas. A list opens at a word of asking, and ends at what is no name."""

    def __init__(self, asked: Asked, evidence: Evidence, listing: bool) -> None:
        self._asked = asked
        self._evidence = evidence
        self._listing = listing
        self._named = False

    def read(self, text: str) -> list[Wanted]:
        for swap in _SWAP.finditer(text):
            self._asked.dropped += [one.name for one in self._names(swap[swap.lastgroup or 0], 0)]
        text = _SWAP.sub(lambda swap: "换成" if swap["zh"] else "add " if swap["en"] else "", text)
        text = "，".join(self._without_refusals(text))
        breakdowns = [one for by in _BY.finditer(text) for one in self._breakdown(by["zh"] or by["en"])]
        text = _BY.sub(lambda by: "，需要" if by["zh"] else "", text)
        lists: list[tuple[bool, list[Wanted]]] = [(self._listing, [])]
        for piece in pieces(text, "、，,：:"):
            names, opens = self._piece(piece)
            self._named = bool(names)
            if opens or not names:
                lists.append((opens, []))
            lists[-1][1].extend(names)
            lists[-1] = lists[-1][0] or bool(_ASKS_AFTER.search(piece)), lists[-1][1]
        kept = [names for asked, names in lists if len(names) > (0 if asked else 2)]
        # In "to check the rebates, send A and B", the first thing asked for is the purpose.
        single_first = len(kept) > 1 and len(kept[0]) == 1 < len(kept[1])
        if single_first and self._evidence(kept[0][0].name).field < 0.85:
            del kept[0]
        found = [one for names in kept for one in names]
        return breakdowns + found if found or ASKS.search(text) or _SPLIT.search(text) else []

    def _without_refusals(self, text: str) -> Iterator[str]:
        refusing = False
        for piece in re.split("，", text):
            parts = pieces(piece, ",")
            for part in parts:
                refusal = REFUSES.search(masked(part))
                refusing = bool(refusal) or (refusing and part is not parts[0] and not ASKS.search(part))
                if not refusing:
                    yield part
                    continue
                after = part[refusal.end() :] if refusal else part
                if refusal and (turn := re.search(r" and (?=(?:add|include|send|give|show)\b)", after)):
                    yield after[turn.end() :]
                    after, refusing = after[: turn.start()], False
                subject = (
                    after
                    if length(after.strip("了啦")) >= 1 and after not in ("提供", "导出", "给了")
                    else part[: refusal.start() if refusal else 0]
                )
                names = (
                    one for item in pieces(subject.rstrip("就先也都 "), "、") for one in self._names(item, 0)
                )
                self._asked.dropped += [one.name for one in names]

    def _piece(self, piece: str) -> tuple[list[Wanted], bool]:
        """Its names, and whether it opens a list."""
        bare = masked(piece)
        asks = [ask for ask in ASKS.finditer(bare) if not bare.endswith((*"和及与", " and "), 0, ask.start())]
        if RESTRICTION.match(piece) or COMPARISON.search(bare):
            self._asked.conditions.append(piece)
            self._listing = False
            return [], False
        # Within a list, a name may itself start with such a word, as 统计口径 does.
        is_name = (
            self._named and ASKS.match(piece) and length(piece) <= 2 and self._evidence(piece).field > 0.9
        )
        if asks and not is_name:
            self._listing = True
            # "Send A and B with a note" asks twice; the last word of asking that leads to a name counts.
            for ask, following in reversed(list(zip(asks, [*asks[1:], None], strict=True))):
                if names := self._names(piece[ask.end() : following.start() if following else None], 0.2):
                    return names, True
            return [], True
        names = self._names(piece, 0.15 if self._listing or _ASKS_AFTER.search(piece) else 0.5)
        self._listing = self._listing and bool(names)
        return names, False

    def _breakdown(self, text: str) -> list[Wanted]:
        return [one for item in pieces(text, "、,") for one in self._names(item, 0.2)]

    def _names(self, text: str, least: float) -> list[Wanted]:
        names = []
        brackets = REMARK.findall(text)
        text = _TAIL.sub("", REMARK.sub("\0", _without_period(text)))
        for part in split_conjunction(text):
            part = re.sub(r"^.*的(?=[^\0]{2})", "", _without_filler(part))
            if (cut := _PREPOSITION.search(part)) and (length(part) > 4 or self._evidence(part).field < 0.5):
                part = part[: cut.start()]
            name = read_name(
                re.sub("\0", lambda _: brackets.pop(0) if brackets else "", _without_filler(part))
            )
            if len(name.name) > 1 and length(name.name) <= LONGEST_NAME and not _NO_NAME.fullmatch(name.name):
                kinds = self._evidence(name.name)
                # A word such as 部门 is as often a form's key, but here it stands where a field does.
                likeness = kinds.field + 0.3 * (kinds.other + kinds.group)
                if likeness >= (max(least, 0.3) if kinds.note > 0.5 and least else least):
                    names.append(name)
        return names


def _without_filler(text: str) -> str:
    filler = _FILLER.match(text)
    return text[filler.end() :] if filler else text


def _without_period(text: str) -> str:
    text = _without_filler(text)
    period = TIME_RANGE.match(text)
    return re.sub(r"^(?:内|以来)?的?|^['’]s", "", text[period.end() :]) if period else text
