"""Words that limit rows or totals, as conditions: 批复金额不低于800万元, "status is open", 已发货的订单."""

import re

from msgspec.structs import replace

from assetmatch.intake.spec.comparisons import find_comparisons, find_operators
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import cut, pattern, tidy

_BOTH = r"[、,]? ?(?:并且|而且|且|同时|但是?|也(?=[没不未]))|、(?=还?[没未尚])|,? \b(?:and|but) (?=whose|that|who|which|with|where)"
_QUOTED = r"""["“「『]([^"”」』]+)["”」』]|(?<![a-z])['‘]([^'’]+)['’](?![a-z])"""
_IS = (
    r"(?P<no>!=|<>|≠|不是|不为|不等于|不属于|\b(?:is not|isn't|are not|other than)\b)"
    r"|(?P<has>包含|含有|带有|\bcontains?\b)"
    r"|==?|(?<![行作因认成称改])为|(?<![还或但就要的都])是(?![否不])|等于|属于|(?<=\w)\s?:|\b(?:is|are|equals?|of type)\b"
)
_VALUE_ENDS = r"的|\b(?:with|whose|that|who|which|where|in|for|from|on|only|count)\b|$"
_OR = r"或者?|[、/,和]|,? \b(?:or|and)\b"
_NOT_A_VALUE = r"(?:an?|the|still|not|currently|now|being|after|before|those|to|below|above)\b|空$|\w+ing\b \w"
_WORD = r"(?:[A-Z][\w&'.+-]*|\d+[A-Z]\w*)"
_NAME = rf"{_WORD}(?: (?:(?:of|de|&|and the) )?(?:{_WORD}|\d+\b))*"
_NAMES = re.compile(rf"(?<=[\w,] ){_NAME}(?:(?:, |,? or |,? and ){_NAME})*")
_NO_NAMES = r"I(?:'\w+)?|IDs?|SKUs?|SMS|SQL|CSV|Excel|VAT|KPIs?|AOV|GMV|YoY|MoM|[AM]RR|URL|Finance|Please|Top|(?:Mon|Tues)day"


def read_conditions(text: str, *, negated: bool = False, implied: bool = False) -> list[Condition]:
    """Words that state no comparison or value come last, as a condition that only describes the rows."""
    found: list[Condition] = []
    for piece in _pieces(tidy(text)):
        stated = _compared(piece) or _equal(piece, implied) or _named(piece)
        found += stated or [Condition(piece, piece)]
    return [
        replace(one, negated=one.negated != negated, implied=implied and not one.operator) for one in found
    ]


def _pieces(text: str) -> list[str]:
    pieces = []
    for piece in filter(None, map(tidy, pattern(_BOTH).split(text))):
        halves = pattern(r",? and |, |、|和").split(piece)
        each_states = all(find_comparisons(half) or pattern(_IS).search(half) for half in halves)
        pieces += halves if each_states else [piece]
    return pieces


def _rest(words: str) -> list[Condition]:
    words = pattern("^的|的$").sub("", tidy(words))
    return [replace(one, implied=not one.operator) for one in read_conditions(words)]


def _compared(text: str) -> list[Condition]:
    if found := find_comparisons(text):
        one = found[0]
        before, after = text[: one.at], text[one.until :]
        # In 已完成的订单里金额超过100的 only the last noun is compared, and the rest describes the rows.
        lead = pattern(r".*(?:里|中(?!心)|\b(?:whose|with|where|that|who|which)\b)").match(before)
        trail = pattern(r"的|\b(?:with|whose|that|who|in (?!total)|on|from|for)").search(after)
        rest = f"{lead[0] if lead else ''} {after[trail.start() :] if trail else ''}"
        subject = tidy(f"{before[lead.end() if lead else 0 :]} {after[: trail.start() if trail else None]}")
        return [Condition(text, subject, one.operator, tuple(one.values), unit=one.unit or ""), *_rest(rest)]
    for one in find_operators(text):
        before, after = tidy(text[: one.at]), tidy(text[one.until :])
        if before and after and one.operator not in ("=", "<>"):
            other, _, rest = after.removeprefix("它的").removeprefix("其").partition("的")
            return [Condition(text, before, one.operator, other=other), *_rest(rest)]
    return []


def _equal(text: str, implied: bool) -> list[Condition]:
    found = pattern(_IS).search(text)
    if not found or not (before := tidy(text[: found.start()])):
        return []
    after = tidy(text[found.end() :])
    lead = pattern(r".*(?:里|\b(?:whose|with|where)\b)").match(before)
    subject = tidy(before[lead.end() if lead else 0 :])
    if pattern(r"(?:^| )(?:that|who|which|what)$").search(subject):
        return []
    if found["no"] and pattern("the ").match(after):
        return [Condition(text, subject, "<>", other=after)]
    if quoted := list(pattern(_QUOTED).finditer(after)):
        values, rest = [one[1] or one[2] for one in quoted], after[quoted[-1].end() :]
    elif pattern(_NOT_A_VALUE).match(after) or (implied and not lead and text.isascii()):
        return []
    else:
        end = pattern(_VALUE_ENDS).search(after, 1)
        listed, rest = (after[: end.start()], after[end.start() :]) if end else (after, "")
        values = list(filter(None, map(tidy, pattern(_OR).split(listed))))
    if not values:
        return []
    operator = "contains" if found["has"] else "="
    condition = Condition(text, subject, operator, tuple(values), negated=bool(found["no"]))
    return [condition, *_rest(lead[0] if lead else ""), *_rest(rest)]


def _named(text: str) -> list[Condition]:
    """A value in quotes, or with capitals. The words beside it may say what it is."""
    quoted = list(pattern(_QUOTED).finditer(text))
    if quoted:
        at, until, values = quoted[0].start(), quoted[-1].end(), [one[1] or one[2] for one in quoted]
    else:
        names = (one for one in _NAMES.finditer(text) if not re.fullmatch(_NO_NAMES, one[0]))
        found = next(names, None) if text.isascii() and not _is_in_title_case(text) else None
        if not found:
            return []
        at, until = found.span()
        values = [tidy(one) for one in re.split(", |,? or |,? and (?!the)", found[0])]
    before = pattern(r"(?:[\w'-]+ ){0,3}$|[一-鿿]{0,6}$").search(text[:at])
    after = pattern(r" ?(?:[a-z]+\b(?: [a-z]+\b)?|[一-鿿]{0,4}?(?=的|$)|[一-鿿]{2})?").match(text, until)
    beside = f"{before[0] if before else ''}|{after[0] if after else ''}"
    stated = Condition(tidy(beside.replace("|", text[at:until])), beside, "=", tuple(values))
    return [stated, *_rest(cut(text, at, until))]


def _is_in_title_case(text: str) -> bool:
    long = [word for word in text.split() if len(word) > 3]
    return len(long) > 2 and all(word[0].isupper() for word in long)
