"""Reads a passage clause by clause. Each rule in `ClauseReader.read` takes the clauses that it knows."""

from typing import Literal

from msgspec.structs import replace

from assetmatch.intake.names import split_conjunction
from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.comparisons import find_comparisons
from assetmatch.intake.spec.conditions import read_conditions
from assetmatch.intake.spec.cues import cue_pattern
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.groups import split_groups, split_periods
from assetmatch.intake.spec.items import BRACKETS, as_group, baseline_in, is_measure, read_items
from assetmatch.intake.spec.model import Condition, Doubt, Item, Ranking
from assetmatch.intake.spec.questions import read_question
from assetmatch.intake.spec.rankings import find_rankings
from assetmatch.intake.spec.settling import Draft
from assetmatch.intake.spec.windows import find_windows
from assetmatch.intake.spec.wordings import cut, pattern, source, tidy, without_asking, wording
from assetmatch.vocab.normalise import plain

Kind = Literal["title", "time", "condition", "note", "chat"]

_SENTENCE_ENDS = r"[。;!?\n]|(?<!\be\.g)(?<!\bi\.e)(?<!ncl)(?<!xcl)\.(?=\s|$)"
_OPENS_A_CLAUSE = (
    r"(?:and |but )?(?:with|along with|which|leave|going|show|give|list|just|i|we|can|could|how|what|by|for|per|sorted|ordered|ranked|whose"
    r"|where|one row|as it|not|no|before|after|compare|split|broken|whenever|averaged|also|so|please|top|plus the)\b"
)
_TIME_BASIS = (
    r"(?:均|都)?(?:按照?|以|根据)([^,]{1,10}?)的?(?:时间|日期|日(?=$|为准|算|统计))(?:为准|来?(?:统计|计算|算|归[月日属类]|计)|就行)*"
    r"|\b(?:count(?:ed)? )?(?:by|based on|on|using|going by) (?:the |their )?"
    r"(?:(?:date|time|month) (?:of (?:the )?|(?:it was|they were) |(?=\w+ed\b))(\w+)|(?!the )([\w-]+(?: \w+)?) (?:date|time))\b"
)
_DEFINES = r"(?P<term>.{1,40}?)\s*(?:=|是指|指的是|指(?![标数定])|即(?!可)|为|取|按|就是|是|:|\b(?:is defined as|means|is|are|counts?|has)\b)\s*(?P<body>.+)"
_NAMED_TABLE = r"(?<![\w.])(?:[a-z]\w*\.)*[a-z][a-z0-9]*(?:_+[a-z0-9]+)+(?!\w)|(?<![\w.])[a-z]\w+\.[a-z]\w+(?!\w)"
_FROM_TABLE = rf"(?:从|用|基于|数据来源:?|来源:?|(?<![a-z])(?:from|use|using|source:?)) ?(?:the )?(?:table |表)?(?a:({_NAMED_TABLE}))(?: table| ?这?张?表)?[里中]?(?: ?取数?| ?查询?)?"
_MARK = "\ue000"
"""Stands for a remark in brackets, whose number follows as the next private character."""


class ClauseReader:
    def __init__(self) -> None:
        self.draft = Draft()
        self.is_listed = False
        """Its items were given as a list, so no clause adds any."""
        self._remarks: list[str] = []
        self._last_defined = ""

    def read(self, text: str, kind: Kind) -> None:
        text = pattern(BRACKETS).sub(lambda found: self._marked(found[1]), plain(text).replace("’", "'"))
        for sentence in pattern(_SENTENCE_ENDS).split(text):
            self._last_defined = ""
            for clause in _clauses(sentence):
                self._clause(clause, kind)

    def _marked(self, remark: str) -> str:
        self._remarks.append(remark)
        return _MARK + chr(ord(_MARK) + len(self._remarks))

    def _restored(self, text: str) -> str:
        return pattern(f"{_MARK}(.)").sub(lambda found: f"({self._remark(found[1])})", text)

    def _remark(self, number: str) -> str:
        return self._remarks[ord(number) - ord(_MARK) - 1]

    def _clause(self, text: str, kind: Kind) -> None:
        rules = (self._definition, self._time_basis, self._regardless, self._basis, self._cued, self._chatter)
        text = self._table(text)
        for rule in rules:
            if not (text := tidy(rule(text, kind))):
                return
        self._statement(text, kind)

    # Each rule returns the words that it leaves.

    def _table(self, text: str) -> str:
        self.draft.tables += pattern(_FROM_TABLE).findall(text)
        return pattern(_FROM_TABLE).sub(" ", text)

    def _definition(self, text: str, kind: Kind) -> str:
        found = pattern(_DEFINES).fullmatch(text)
        if found and kind != "time":
            term = pattern(r"^(?:an?|the) ").sub("", tidy(found["term"]))
            body = self._restored(found["body"])
            is_known = any(term.lower() in item.words.lower() for item in self.draft.items if is_measure(item))
            if "=" in text and (is_known or read_formula(body)) or (is_known and kind == "note"):
                if basis := pattern(_TIME_BASIS).search(self._restored(text[found.end("term") :])):
                    self.draft.times.append((term, _event(basis.groups())))
                    return text[found.end("term") + basis.end() :].removeprefix(" and ")
                self.draft.definitions.append((term, body))
                self._last_defined = term
                return ""
        if found := pattern(r"(.+?)(?:就|即|才)?算(?:作|是)?(\w{2,4})$").fullmatch(text):
            if any(found[2] in item.words for item in self.draft.items):
                self.draft.definitions.append((found[2], self._restored(found[1])))
                return ""
        if self._last_defined and pattern("但|也没|且|并且|而且").match(text):
            self.draft.definitions.append((self._last_defined, self._restored(text)))
            return ""
        return text

    def _time_basis(self, text: str, kind: Kind) -> str:
        found = pattern(_TIME_BASIS).search(text)
        is_grouping = found and kind in ("chat", "title") and text.isascii() and found[0].lower().startswith("by")
        if found and not (is_grouping and (found.start() or self.is_listed and kind == "title")):
            before = tidy(text[: found.start()])
            if pattern(r"(?:分|汇总|拆|排|看)").match(text, found.end()):
                return text
            if before and any(before.lower() in item.words.lower() for item in self.draft.items):
                self.draft.times.append((before, _event(found.groups())))
                return text[found.end() :]
            self.draft.time = self.draft.time or _event(found.groups())
            return cut(text, *found.span())
        if found := pattern(r"按照?([^给看和]{2,14}?)(?:来?(?:计算|算|计)|统计$|(?<=金额)|(?<=口径))(?:就行|即可)?").fullmatch(text):
            if kind != "chat" or not text.endswith("统计"):
                self.draft.remarks.append(self._restored(found[1]))
                return ""
        return text

    def _regardless(self, text: str, kind: Kind) -> str:
        """Words that lift a limit, or say that there is none."""
        is_excluding = pattern(cue_pattern("exclude_before")).search(text)
        includes = pattern(rf"^{cue_pattern('include_before')}(?!税)|{cue_pattern('include_after')}$").search(text)
        is_list = kind == "chat" and "、" in text and pattern(r"^包[含括]|都要$").search(text)
        if wording("regardless").search(text) or (includes and not is_excluding and not is_list):
            if not wording("basis").search(text):
                self.draft.kept.append(self._restored(text))
                return ""
        return text

    def _basis(self, text: str, kind: Kind) -> str:
        if wording("basis", "^(?:按照?)?").match(text):
            self.draft.remarks.append(self._restored(text))
            return ""
        return text

    def _cued(self, text: str, kind: Kind) -> str:
        """A clause, or the end of one, that a word such as "only" or 不含 marks as a condition."""
        if wording("chatter", after="$").search(text) and not text.isascii():
            return text
        text = pattern(r"^(?:and|but|also|please) ").sub("", text)
        if found := pattern(r"\b(?:leave|take|keep|filter) (.+) out$").search(text):
            self._limit(found[1], negated=True)
            return text[: found.start()].removesuffix("and ")
        if found := pattern(rf"的?{cue_pattern('exclude_after')}(?: as .*| throughout)?$").search(text):
            # The commas of "test, void and deleted orders" part single words. An earlier one ends a clause.
            start = pattern(r".*\w \w+,(?= )|").match(text, 0, found.start())
            at = start.end() if start else 0
            self._limit(text[at : found.start()], negated=True)
            return text[:at]
        if found := pattern(rf"(?:^|(?<= )|(?<=的)){cue_pattern('exclude_before')}|^no ").search(text):
            if not wording("basis").match(text, found.start()):
                self._limit(text[found.end() :], negated=True)
                return text[: found.start()]
        if found := pattern(rf"^(?:count )?{cue_pattern('only')}|(?<=\w) only$").search(text):
            if kind != "chat" or not self._is_list(text):
                self._limit(cut(text, *found.span()))
                return ""
        return text

    def _chatter(self, text: str, kind: Kind) -> str:
        asks = find_windows(text) or find_comparisons(text) or pattern("、|各(?!按)|每|多少").search(text)
        if wording("chatter").search(text) and not asks and kind != "title":
            self.draft.chatter.append(self._restored(text))
            return ""
        return text

    def _limit(self, text: str, *, negated: bool = False, implied: bool = False) -> None:
        text, absent = self._windows(text, negated)
        text = self._without_asides(text)
        conditions = read_conditions(text, negated=negated, implied=implied) if text else []
        self.draft.conditions += _with_absence(conditions, absent) if absent else conditions

    def _without_asides(self, text: str) -> str:
        for found in pattern(rf"([一-鿿]{{2,8}}|[^\s{_MARK}]*){_MARK}(.)").finditer(text):
            self._aside(found[1], self._remark(found[2]))
        return tidy(pattern(f"{_MARK}.").sub(" ", text))

    def _aside(self, word: str, remark: str) -> None:
        """In 回租（业务方向） the brackets say what the value is. Others hold clauses of their own."""
        if pattern(r"(?![不按含只])[一-鿿]{0,3}(?:分类|类目|品类|方向|类型|渠道|行业|品牌|部门|等级|区域|大区|状态|科室)").fullmatch(remark):
            self.draft.conditions.append(Condition(f"{word}({remark})", remark, "=", (word,)))
        elif pattern(r".*(?:等|etc\.?|and so on)|e\.g\..*|如.*").fullmatch(remark):
            self.draft.chatter.append(remark)
        elif flag := pattern(r"flag (?:is |= ?)?\w+").fullmatch(remark):
            self.draft.chatter.append(flag[0])
        else:
            self.read(remark, "note")

    def _windows(self, text: str, negated: bool = False) -> tuple[str, Window | None]:
        """The text without them, and the one in which something is said not to have happened."""
        draft, absent = self.draft, None
        found = find_windows(text)
        for one in found:
            words, after = text[one.at : one.until], text[one.until :]
            draft.doubts += [Doubt(words, one.doubt)] if one.doubt else []
            if one.kind in ("year_before", "period_before"):
                draft.baseline = one.kind
            elif one.kind == "now":
                draft.is_current = True
            elif wording("negation").match(tidy(after)) or wording("negation").search(text[: one.at]) and text.isascii() and not pattern("^no ").match(text):
                absent = one.window
            elif one.kind != "all_time" or not draft.windows:
                draft.windows.append((words, one.window))
                before = " ".join(text[: one.at].split()[-4:]) if text.isascii() else ""
                beside = " ".join(after.split()[:2]) if text.isascii() else pattern("[的、,]").split(after)[0]
                draft.event = draft.event or tidy(pattern(f"{_MARK}.").sub("", f"{before} {beside}"))
        for at, until in sorted({(one.at, one.until) for one in found}, reverse=True):
            lead = pattern(r"\b(?:(?:for|in|over|during|from|of|within|on) )?(?:the )?$|在?$").search(text[:at])
            trail = pattern(r"(?:'s)?(?:[内里]|期间)?的?").match(text, until)
            text = f"{text[: lead.start() if lead else at]}  {text[trail.end() if trail else until :]}"
        return text.strip(), absent

    def _ranking(self, text: str) -> str:
        found = find_rankings(text)
        is_ranked = any(one.limit for one in found) or pattern(r"排|序|从.到.|sort|rank|order(?:ed)? by|first$|ending|哪|which|who").search(text)
        if not is_ranked or not (found or pattern(r"按.*排|(?:sort|rank)\w* by|order(?:ed)? by").search(text)):
            return text
        ranking = self.draft.ranking or Ranking()
        for one in found:
            descending = ranking.descending if one.descending is None else one.descending
            ranking = replace(ranking, descending=descending, limit=one.limit or ranking.limit)
        by = pattern(
            rf"按照?(.+?)(?:的?[升降]序|从.到.|排[名序列行]?|取?前|$)|\b(?:sorted |ranked |ordered )?by (.+?)(?=$|  | (?:in|for|over|with)\b)"
        ).search(text)
        spans = [(one.at, one.until) for one in found]
        if by:
            ranking = replace(ranking, by=tidy(self._windows(self._restored(by[1] or by[2]))[0]))
            spans.append(by.span())
        elif found and not text.isascii() and pattern("最").match(text, found[0].at):
            ranking = replace(ranking, by=tidy(self._windows(text[: found[0].at])[0].rpartition("的")[2]))
            spans.append((found[0].at - len(ranking.by), found[0].at))
        elif found and (most := pattern(r"(?:most|highest|largest|biggest|lowest|fewest|least)$").search(text[: found[-1].until])):
            noun = pattern(r" ((?:(?!(?:in|for|over|last|with|at|on)\b)\w+ ?){1,3})").match(text, most.end())
            ranking = replace(ranking, by=tidy(noun[1])) if noun else ranking
        if ranking.limit is None and pattern(r"哪[个家位]|\b(?:which|who)\b(?! \w+s\b| are)").search(text):
            ranking = replace(ranking, limit=1)
        self.draft.ranking = ranking
        if thing := _ranked_thing(text, found[-1].until if found and not text.isascii() else found[0].until if found else 0):
            self.draft.ranked = thing
        kept = (" " if any(at <= place < until for at, until in spans) else one for place, one in enumerate(text))
        return "".join(kept)

    def _statement(self, text: str, kind: Kind) -> None:
        """What is left says which rows are meant and, in a chat, what to show of them."""
        draft, asks = self.draft, kind == "chat" and not self.is_listed
        if kind == "title":
            text = self._without_asides(text)
        if wording("rows_shape").search(text) and kind != "note":
            draft.shape = draft.shape or "rows"
        if one_row := wording("totals_shape").search(text):
            draft.shape = "totals"
            text = cut(text, *one_row.span()) if pattern(r"one row per \w+").fullmatch(text) else text
        draft.compares |= bool(wording("compares").search(text))
        draft.baseline = draft.baseline or baseline_in(text)
        if asks:
            text, listed = self._split_list(text)
            for name in listed:
                self._items(name)
            draft.has_list |= bool(listed)
        if not text:
            return
        if kind in ("condition", "note") and not find_rankings(text) and "排" not in text:
            self._limit(text)
            return
        text = without_asking(text) if kind == "chat" and not pattern(r"^which|多少$").search(text) else text
        groups, text = split_periods(text) if kind in ("chat", "title") else ([], text)
        text, absent = self._windows(self._ranking(text))
        if kind in ("chat", "title"):
            others, text = split_groups(text)
            groups += map(self._group, others)
            draft.items += groups if asks else []
            draft.mentioned += groups
        text = without_asking(self._measures(text) if asks else text)
        if text and absent:
            conditions = read_conditions(self._without_asides(text))
            draft.conditions += _with_absence(conditions, absent)
        elif text:
            draft.subject.append(tidy(pattern(f"{_MARK}.").sub(" ", text)))
            self._limit(text, implied=True)
            if asks and pattern("[和、与].*(?:各|分别)").search(text) and draft.conditions:
                draft.conditions[-1] = replace(draft.conditions[-1], apart=True)

    def _group(self, item: Item) -> Item:
        named = read_items(self._restored(item.name), role="group")[-1]
        return item if item.period else as_group(replace(named, implied=True))

    def _items(self, name: str, *, implied: bool = False) -> None:
        name = without_asking(name)
        name = pattern(r" (?:in|for) both \w+$|分别是谁|是谁").sub("", name)
        if wording("refers_back").fullmatch(name):
            self.draft.chatter.append(name)
        elif asked := read_question(name):
            self.draft.items.append(asked[0])
        elif name:
            if each := pattern("each (.+)").fullmatch(name):
                self.draft.items.append(self._group(Item(each[1], each[1])))
                return
            self.draft.items += [replace(one, implied=implied) for one in read_items(self._restored(name))]

    def _measures(self, text: str) -> str:
        """Takes the measures that the words ask for, and returns what they say of the rows."""
        about = []
        parts = pattern(r"、|,? and (?=how|what)").split(text)
        for part in parts:
            if "占" in part and wording("share").search(part):
                self.draft.items += read_items(part)
                continue
            if asked := read_question(pattern(f"{_MARK}.").sub("", part)):
                self.draft.items.append(asked[0])
                about.append(asked[1])
                continue
            is_amount = pattern("多少$").search(part)
            part = without_asking(part)
            rows, head, tail = _head(part)
            head = pattern(r"[跟和与]?\s*(?:(?<![同环占])相?比(?![例重率]).*|对比.*| compare.*| with| vs| against)$").sub("", head) if self.draft.compares else head
            names = split_conjunction(head) if not find_comparisons(part) else []
            items = [one for name in names for one in read_items(self._restored(without_asking(name)))]
            items = [replace(one, role="measure") for one in items] if is_amount and len(items) == 1 else items
            are_measures = any(map(is_measure, items))
            kept = self.draft.items if are_measures else self.draft.headed
            kept += [replace(one, implied=True) for one in items]
            about.append(pattern(f"{_MARK}.").sub("", part) if items else part)
            for remark in pattern(f"{_MARK}(.)").findall(rows + tail) if items else ():
                self._aside("", self._remark(remark))
        return tidy(" ".join(about))

    def _is_list(self, text: str) -> bool:
        return bool(self._split_list(text)[1])

    def _split_list(self, text: str) -> tuple[str, list[str]]:
        """The words before a list of fields, and its names."""
        if text.isascii() or not pattern("[一-鿿]").search(text):
            return _english_list(text, follows=bool(self.draft.subject or self.draft.items or self.draft.headed))
        opening = wording("lists_fields", "^(?:再|还|也|另外|就|只)?").match(text)
        body = without_asking(text[opening.end() :] if opening else text)
        ends_as_one = pattern(r"(?:就行|就够了?|就好|即可|都要|就可以了?)$").search(text)
        body = pattern("^(?:我|知道|看)+|^两个.?各自的").sub("", body)
        names = [name for part in body.split("、") for name in split_conjunction(part)]
        is_plain = not pattern(r"各|每|多少|几|按").search(body) and not find_comparisons(body)
        follows = bool(self.draft.subject or self.draft.items or self.draft.headed)
        if is_plain and ((opening and (follows or len(names) > 2)) or ends_as_one or (follows and len(names) > 1 and "的" not in body)):
            return "", names
        return text, []


def _ranked_thing(text: str, at: int) -> str:
    """What is ranked: 最高的5位医生, "top 10 products", "which customers"."""
    english = r"(?:(?!(?:by|in|for|of|with|have|has|had|did|do|that|who|we|last|this|are|were|is|was|owe|over)\b|\w+ed\b)[a-z-]+ ?){1,3}"
    found = pattern(rf"\bwhich (?:\d+ |two |three |five |ten )?({english})").search(text)
    found = found or pattern(rf" ?({english})|的?([一-鿿]{{2,6}}?)(?=是|有|的|[,、 ]|$|卖|最|排)").match(text, at)
    return tidy(found[found.lastindex or 0]) if found and at else ""


def _with_absence(conditions: list[Condition], window: Window) -> list[Condition]:
    denied = next((one for one in conditions if wording("negation").search(one.subject)), None)
    return [replace(one, window=window, implied=False) if one is denied else one for one in conditions]


def _event(groups: tuple[str | None, ...]) -> str:
    return next(filter(None, groups), "")


def _clauses(sentence: str) -> list[str]:
    """In English a comma also parts a list, so it ends a clause only before a word that opens one."""
    if pattern("[一-鿿]").search(sentence):
        pieces = pattern(r"(?<!\d),|,(?!\d{3})|(?<!\d):(?=.*(?:、|各|每))|(?<=[一-鿿]{2})(?=给[^我,]*[、和])").split(sentence)
    else:
        cues = "|".join(cue_pattern(name) for name in ("only", "exclude_before", "include_before"))
        pieces = pattern(rf", (?={_OPENS_A_CLAUSE}|{cues}|{source('chatter')})| [-–—] ").split(sentence)
    return [piece for piece in map(tidy, pieces) if piece]


def _head(text: str) -> tuple[str, str, str]:
    """The words that say which rows, those that name what is wanted of them, and those after."""
    if pattern("[一-鿿]").search(text):
        rows, _, head = text.rpartition("的")
        return rows, head, ""
    found = pattern(r"\s(?:for|in|from|at|on|that|who|whose|where|which|we|over|during|across|of (?=our|all|the))\b").search(text)
    return "", text[: found.start()] if found else text, text[found.start() :] if found else ""


def _english_list(text: str, *, follows: bool) -> tuple[str, list[str]]:
    def names_in(words: str) -> list[str]:
        parts = pattern(r",? (?:and|plus|along with|as well as|with) |, ?").split(without_asking(words))
        return [part for part in map(tidy, parts) if part]

    marks = list(pattern(r": |(?:^|\s)(?:along with|with|showing)\s").finditer(text))
    colons = [mark for mark in marks if mark[0] == ": "]
    for mark in colons or marks:
        before, body = text[: mark.start()], text[mark.end() :]
        names = names_in(body)
        limits = find_comparisons(names[0]) or pattern(r"\b(?:who|that|which)\b|[a-z] [A-Z][a-z]").search(names[0]) or pattern(r"no |an? \w+ of |status |.* only$").match(body) if names else True
        if not limits and not pattern("compare").search(before) or (names and mark[0] == ": "):
            if len(names) > 1 or not before or pattern(r"(?:its|their|the) ").match(body):
                if pattern(r"(?:^|\s)each [\w -]+$").search(before) or not follows or not before:
                    return before, names
                return before, names
    names = names_in(text)
    is_bare = all(len(name.split()) < 8 for name in names) and all(one.kind != "span" for one in find_windows(text))
    if follows and is_bare and not pattern(r"\b(?:by|per|for each|should|must)\b").search(text):
        if len(names) > 1 or text != without_asking(text):
            return "", names
    return text, []
