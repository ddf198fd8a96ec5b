"""What looks like a time and is none: an amount, an id, a name, a deadline."""

import re
from datetime import date

from assetmatch.intake.spec.scanning import after, before

_YEARS_AHEAD = 10
_EARLIEST_LIKELY_YEAR = 1950
_TIME_LEAD = (
    r"(?:in|during|since|for|until|till|through|throughout|before|after|of|years?|covering|period|last|this)"
    r":? |(?:时间|日期|年份|年度|期间|year|date)(?:范围)? ?(?:[:=为是]|is) ?|[在自]|截[至止]"
)
_NUMBER_LEAD = (
    r"(?:[$¥€£<>=≥≤≠+*×]|\d+\.|[a-z]+[-/]|(?:than|least|most|top|bottom|first|under|above|below|exceeds?"
    r"|exceeding|exactly|equals?|equal to|is|limit|id|no\.|number|code|sku|version|price|cost"
    r"|usd|rmb|cny|eur|gbp)\b:?"
    r"|(?:[大小高低多少等]于|超过?|不足|不到|至少|最多|达到"
    r"|[满前第为是]|编号|编码|单号|代码|[售单定]价|价格|金额):?) ?"
)
_NUMBER_TAIL = (
    r" ?(?:[%+]|[.,]\d{1,3}(?!\d)|or (?:more|less|fewer|above|below)|dollars|usd|euros?|yuan|rmb|points|units"
    r"|[元万亿块件个次笔名条家张台位克米号份]|单(?![量价])|人(?![均数])|分(?![月析类])|及?以[上下内])"
)
_DUE_LEAD = (
    r"(?:by|(?:need|want|send|have|get) (?:it|this|them|these|that)(?: to me| done| ready| back)?"
    r"(?: by| for| before)?|needed(?: by| for)?|deadline(?: is)?:?)(?: the)?(?: end of| eod)? "
    r"|(?:最晚|最迟|交付时间|交付日期|期望完成时间):? ?"
)
_HOUR_ZH = r"(?:[上中下]午|晚上|下班|[\d一二三四五六七八九十]{1,2}点半?)"
_DUE_TAIL = (
    rf"{_HOUR_ZH}{{1,3}}[之以]?前|(?:{_HOUR_ZH}|[底末内]|之内|[之以]?前){{0,3}}(?:就|能|可以|务必|必须|请|麻烦|帮我){{0,2}}"
    r"(?:给我|发我|发给|给到|交给|要用|急用|搞定|开会|汇报|(?:需?要|完成|提供|反馈|[给发交出])(?:一下|[吗吧哈]|(?!\w)))"
    r"|[底末内]?[之以]?前(?!\w)"
)
_OCCASION = r" (?:[a-z]+ )?(?:meeting|call|presentation|standup|deck)(?![a-z])"


def is_number(match: re.Match[str], today: date, *, in_range: bool) -> bool:
    """Whether digits that could be a year or a date are an amount, a count or an id."""
    text, written = match.string, match[0]
    if not written.replace(".", "", 1).isdecimal():
        return False
    if after(_NUMBER_TAIL, text, match.end()):
        return True
    if before(_TIME_LEAD, text, match.start()):
        return False
    year = int(written[:4])
    if not _EARLIEST_LIKELY_YEAR <= year <= today.year + _YEARS_AHEAD:
        return True
    if before(_NUMBER_LEAD, text, match.start()):
        return True
    if in_range:
        return False
    counted = before("over ", text, match.start()) and after(" [a-z]{3,}s", text, match.end())
    ends_numbers = before(r"\d+ ?(?:to|and|[-~到至]) ?", text, match.start()) and not before(
        r"(?:19|20)\d\d ?and ?", text, match.start()
    )
    return bool(not year % 100 or counted or ends_numbers)


def is_ordinary_word(match: re.Match[str]) -> bool:
    """Whether "may", "march", "Jan" or "H1" stands with nothing that makes it a time."""
    written = match[0]
    doubtful = written in ("march", "h1", "h2") or (len(written) == 3 and written.isascii())
    return doubtful and written.isalnum() and not before(_TIME_LEAD, match.string, match.start())


def is_deadline(text: str, at: int, until: int) -> bool:
    """Whether a time that is not yet over says when the answer is wanted."""
    return bool(before(_DUE_LEAD, text, at) or (not text.isascii() and after(_DUE_TAIL, text, until)))


def is_occasion(text: str, until: int) -> bool:
    """As in "for today's meeting"."""
    return bool(text.endswith("'s", 0, until) and after(_OCCASION, text, until))
