"""Comparisons in words: 超过10万元, 5次及以上, "at least two", "between 10 and 20", "is below"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from assetmatch.intake.spec.numerals import NUMBER, number
from assetmatch.intake.spec.scanning import Folded, after, before, compiled, matches
from assetmatch.intake.spec.windows import find_windows

Operator = Literal["<", "<=", ">", ">=", "=", "<>", "between"]


class FoundComparison(NamedTuple):
    operator: Operator
    values: tuple[int | float, ...]
    unit: str
    """The currency, counter or % written with the number. In "4 stars or more", the noun inside."""
    at: int
    until: int


class _Amount(NamedTuple):
    written: str
    unit: str
    at: int
    until: int


_BEFORE: dict[Operator, str] = {
    ">": ">|more than|greater than|higher than|larger than|bigger than|longer than|older than|later than|over"
    "|above|exceeds|exceed|exceeded|exceeding|in excess of|大于|高于|多于|超过|超出|晚于|超",
    ">=": ">=|=>|≥|at least|a minimum of|minimum of|at or above|greater than or equal to"
    "|more than or equal to|大于等于|大于或等于|至少|最少|起码|达到|满",
    "<": "<|less than|fewer than|lower than|smaller than|shorter than|younger than|cheaper than|earlier than"
    "|under|below|小于|低于|少于|不足|不到|不够|早于",
    "<=": "<=|≤|at most|a maximum of|maximum of|at or below|up to|within|less than or equal to|小于等于"
    "|小于或等于|至多|最多",
    "=": "=|==|exactly|equal to|equals|等于|恰好|正好|刚好",
    "<>": "<>|!=|≠",
}
_OPERATORS = {word: operator for operator, words in _BEFORE.items() for word in words.split("|")}
_NEEDS_A_NUMBER = ["up to", "within", "exactly", "minimum of", "maximum of", "a minimum of", "a maximum of"]
_NEEDS_A_NUMBER += ["超", "满", "最少", "最多", "恰好", "正好", "刚好", "不到", "起码"]
_OPPOSITES: dict[Operator, Operator] = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "<>", "<>": "="}
_OPERATOR = (
    r"(?P<negated>(?:no|not|never) |(?:does|do|did|is|are)n't |不得|不能|没有|[不未没])?"
    rf"(?P<word>{'|'.join(sorted(_OPERATORS, key=len, reverse=True))})"
)
_AFTER = (
    r"(?P<noun> [a-z]+)?? (?:or|and) (?:(?P<more>more|above|over|higher|greater|up|older|longer|better)"
    r"|(?P<less>less|fewer|below|under|lower|younger|worse))(?! than| to\b| [$\d])"
    r"|(?P<plus>\+(?! ?[\d(]))| ?(?:\(含\))?[及或]?(?:(?P<up>[以之]上|更多)|(?P<down>[以之][下内]|更少))"
    r"(?:\(含\)|(?P<strict>\(不含\)))?"
)
_CURRENCY = r"(?P<unit>(?:us)?\$|[¥€£]|usd|rmb|cny|eur|gbp) ?"
_COUNTER = (
    r" ?(?P<unit>(?:个(?:工作日|小时|月)|美元|欧元|块钱|分钟|小时|公斤|千克|公里|千米|周岁|颗星|人次|星级"
    r"|[元块次星单天日周年岁件个笔人名条家张台位分秒克吨米斤份种款门倍箱级页封晚项趟票辆场节套])(?:人民币)?"
    r"|usd|rmb|cny|eur|gbp|dollars?|euros?|yuan|[€$])"
)
_RANGE_OPENING = r"(?:between|from) |(?:介于|在|从) ?"
_RANGE_SEPARATOR = r" ?(?:to|and|[到至和与~–—-]) ?"


def find_comparisons(text: str) -> list[FoundComparison]:
    """Those with numbers, outside windows. 以上 and 以下 include their number, as they do in law."""
    folded = Folded(text)
    amounts = list(_amounts(folded.text))
    in_windows = folded.covered((one.at, one.until) for one in find_windows(text)) if amounts else set()
    amounts = [one for one in amounts if one.at not in in_windows and one.until - 1 not in in_windows]
    found: list[FoundComparison] = []
    for amount, following in zip(amounts, [*amounts[1:], None], strict=False):
        one = following and _range(folded.text, amount, following)
        one = one or _led(folded.text, amount) or _followed(folded.text, amount)
        if one and not (found and one.at < found[-1].until):
            found.append(one)
    return [FoundComparison(*one[:3], *folded.place(one.at, one.until)) for one in found]


def find_operators(text: str) -> list[FoundComparison]:
    """Those that have no number or window after them, as in 库存低于预警库存."""
    folded = Folded(text)
    found = [match for match in matches(_OPERATOR, folded.text) if _stands_alone(match)]
    if not found:
        return []
    places = [(one.at, one.until) for one in find_comparisons(text)]
    taken = folded.covered(places + [(one.at, one.until) for one in find_windows(text)])
    return [
        FoundComparison(_operator(match), (), "", *folded.place(*match.span()))
        for match in found
        if match.end() - 1 not in taken
    ]


def _stands_alone(match: re.Match[str]) -> bool:
    if match["word"] in ("over", "under"):
        return bool(before("(?:is|are|was|were|went|ran) ", match.string, match.start()))
    return match["word"] not in _NEEDS_A_NUMBER


def _operator(match: re.Match[str]) -> Operator:
    operator = _OPERATORS[match["word"]]
    return _OPPOSITES[operator] if match["negated"] else operator


def _amounts(text: str) -> Iterator[_Amount]:
    for match in compiled(rf"(?<![a-z_#\d.])(?:(?<![\w%])-(?=\d))?{NUMBER}|(?<![ -~]){NUMBER}").finditer(
        text
    ):
        at, until = match.span()
        currency, counter = before(_CURRENCY, text, at), after(_COUNTER, text, until)
        # The 一 of 超过一半 and the 三 of 低于三线城市 count nothing.
        in_a_word = len(match[0]) == 1 and not match[0].isascii() and text[until : until + 1].isalpha()
        if after(r"_\w*|[-/.:]\d+[-/.:]\d+", text, until) or (in_a_word and not counter):
            continue
        unit = "%" if compiled("%|cent|百分之").search(match[0]) else ""
        if mark := currency or counter:
            unit = mark["unit"]
        yield _Amount(
            match[0], unit, currency.start() if currency else at, counter.end() if counter else until
        )


def _range(text: str, low: _Amount, high: _Amount) -> FoundComparison | None:
    separator = compiled(_RANGE_SEPARATOR).fullmatch(text, low.until, high.at)
    if not separator:
        return None
    opening, closing = (
        before(_RANGE_OPENING, text, low.at),
        after(" ?(?:之间|区间|以内| inclusive)", text, high.until),
    )
    said = bool(closing or (opening and opening[0].strip() in ("between", "介于")))
    word, unit = separator[0].strip(), low.unit or high.unit
    if not said and (word in ("and", "和", "与") or (word == "-" and not (unit or opening))):
        return None
    first, last = number(low.written), number(high.written)
    # In 1到5万 and "10 to 20%", the scale is written once for both.
    scale = compiled(r"[\d.,]+(\D+)").fullmatch(high.written)
    if scale and low.written[-1].isdecimal() and (scaled := number(low.written + scale[1])) <= last:
        first = scaled
    at, until = opening.start() if opening else low.at, closing.end() if closing else high.until
    return FoundComparison("between", (first, last), unit, at, until) if said or first < last else None


def _led(text: str, amount: _Amount) -> FoundComparison | None:
    lead = before(f"{_OPERATOR}(?:[了有]|达到)? ?", text, amount.at)
    if not lead:
        return None
    operator, until = _operator(lead), amount.until
    if tail := after(r"\(含\)| ?以[上下]", text, until):
        until = tail.end()
        operator = (
            _OPPOSITES[">" if operator == "<" else "<"] if "含" in tail[0] and operator in "<>" else operator
        )
    return FoundComparison(operator, (number(amount.written),), amount.unit, lead.start(), until)


def _followed(text: str, amount: _Amount) -> FoundComparison | None:
    tail = after(_AFTER, text, amount.until)
    if not tail:
        return None
    operator: Operator = ">=" if tail["more"] or tail["plus"] or tail["up"] else "<="
    if tail["strict"]:
        operator = ">" if operator == ">=" else "<"
    unit = amount.unit or (tail["noun"] or "").strip()
    return FoundComparison(operator, (number(amount.written),), unit, amount.at, tail.end())
