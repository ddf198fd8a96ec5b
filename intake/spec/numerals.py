"""Numbers as people write them: 1,200.5, 2k, 1.2亿, 一百二十, "twenty-five", 30%."""

import re
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_SCALES = {
    **{"十": 10, "dozen": 12, "百": 100, "hundred": 100},
    **dict.fromkeys(("千", "k", "thousand"), 10**3),
    **dict.fromkeys(("万", "w"), 10**4),
    **dict.fromkeys(("m", "mn", "million"), 10**6),
    "亿": 10**8,
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
}
_PERCENT = r"%|per ?cent|百分之"

_UNDER_100 = (
    f"(?:(?:{'|'.join(_TENS.split())})(?:[- ](?:{'|'.join(_SMALL.split()[1:10])}))?"
    f"|{'|'.join(reversed(_SMALL.split()))})"
)
_SCALE_WORD = "(?:dozen|hundred|thousand|million|billion)"
_IN_ENGLISH = (
    f"(?<![a-z])(?:{_UNDER_100}|a(?= {_SCALE_WORD}))"
    f"(?: {_SCALE_WORD}(?:(?: and)? {_UNDER_100}(?![a-z]))?){{0,4}}(?![a-z])"
)
_DIGIT = "[一二两三四五六七八九]"
# 两三 is "two or three", and no number.
_IN_CHINESE = (
    f"(?<!{_DIGIT})(?!{_DIGIT}{{2}})"
    "(?:[零一二两三四五六七八九十]|[百千](?=万))[零〇一二两三四五六七八九十百千万亿]{0,15}(?!(?<=千)[克米瓦])"
    "(?:点[零一二三四五六七八九]{1,4}[万亿]?)?"
)
_IN_DIGITS = (
    r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,12})?(?!\d)"
    rf"(?: ?(?:[十百千万]?[万亿]|千(?![克米瓦卡])|百(?!分))|(?:[kwmb]|[mb]n| ?{_SCALE_WORD})(?![a-z]))?"
)
NUMBER = rf"(?:(?:百分之)?(?:(?i:{_IN_DIGITS}|{_IN_ENGLISH})|{_IN_CHINESE})(?i: ?%| per ?cent(?![a-z]))?)"
"""A pattern with no capturing groups, for text in either case."""
COUNT = rf"(?:\d{{1,6}}|{_UNDER_100}|a dozen)"
COUNT_ZH = rf"(?:\d{{1,6}}|(?:{_DIGIT}百)?{_DIGIT}?十{_DIGIT}?|{_DIGIT}(?:百(?:零?{_DIGIT})?)?)"
"""Whole numbers of days or rows, in lower case. They cost far less to compile than `NUMBER`."""


def number(text: str) -> int | float:
    """The value of what `NUMBER` matches, with or without a minus sign. Other text is a ValueError."""
    if text.isdecimal():
        return int(text)
    bare, percent = re.subn(_PERCENT, "", text.strip().lower().replace(",", ""))
    bare = re.sub("[零〇一二三四五六七八九]{3,}|点[零一二三四五六七八九]+", _digit_by_digit, bare)
    bare = re.sub(r"[零一二三四五六七八九](?=\.)", _digit_by_digit, bare)
    pieces = [piece for piece in re.findall(r"\d*\.?\d+|[a-z]+|[^\s-]", bare) if piece not in ("a", "and")]
    if not pieces:
        raise ValueError(f"'{text}' is not a number.")
    value = _sum(pieces) / (100 if percent else 1) * (-1 if bare.startswith("-") else 1)
    return int(value) if value == int(value) else float(value)


def _digit_by_digit(match: re.Match[str]) -> str:
    return "".join(str(_DIGITS.get(digit, ".")) for digit in match[0])


def _sum(pieces: list[str]) -> Decimal:
    """The largest scale multiplies all that stands before it."""
    scales = [_SCALES.get(piece, 0) for piece in pieces]
    if not any(scales):
        return sum(map(_plain_value, pieces), Decimal(0))
    scale = max(scales)
    at = len(scales) - 1 - scales[::-1].index(scale)
    front, rest = pieces[:at], pieces[at + 1 :]
    # 一万五 is 15,000, and 一万零五 is 10,005.
    clipped = len(rest) == 1 and rest[0] in _DIGITS
    return (_sum(front) if front else Decimal(1)) * scale + _sum(rest) * (scale // 10 if clipped else 1)


def _plain_value(piece: str) -> Decimal:
    if piece[-1].isdecimal():
        return Decimal(piece)
    if (value := _DIGITS.get(piece, _WORDS.get(piece))) is None:
        raise ValueError(f"'{piece}' is not a number.")
    return Decimal(value)
