"""What a number's name says of it: whether it adds up, its unit, and the days that it covers."""

import re

from assetmatch.catalogs.structure.model import TO_DATE, Additivity
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.structure import Label, listed, units

_DAYS_IN_NAME = re.compile(r"(?:^|_)(?:l|last_?)?(\d{1,4})_?(?:d|days?)(?:_|$)", re.IGNORECASE)
_DAYS_IN_TITLE = re.compile(r"(?:近|过去|(?:last|past) )(\d{1,4}) ?(?:日|天|days)")
_UNIT_IN_CHINESE = re.compile(
    r"(?:单位[:为是]?\s?|默认为|[(,]|以)([\u3400-\u9fff]{1,3}?)(?=[),;。\s]|为单位|$)|(毫秒|分钟|万元)$"
)


def additivity_of(name: Label, title: Label) -> Additivity:
    if listed("never_adds").within(name, title):
        return "none"
    if is_unit_price(name, title):
        return "none"
    is_level = listed("level").within(name, title) and not listed("movement").within(name, title)
    is_level = is_level and name.words[-1:] not in (("in",), ("out",))
    return "not_over_time" if is_level else "all"


def is_unit_price(name: Label, title: Label) -> bool:
    is_price = listed("price").within(name) or listed("price").ends(title)
    return is_price and ("unit" in name.words or not listed("extended").within(name, title))


def unit_of(name: Label, remarks: Label, comment: str) -> str:
    stated = _UNIT_IN_CHINESE.findall(plain(comment)) if remarks.chinese else []
    words = [*name.words[-1:], *(word for pair in stated for word in pair)]
    # In a sentence, only "in seconds" states a unit.
    is_short = len(remarks.words) <= 6
    words += [
        word
        for before, word in zip(("", *remarks.words), remarks.words, strict=False)
        if word.isascii() and (before == "in" or (is_short and not before.isdigit()))
    ]
    return next((unit for word in words for unit, spellings in units().items() if word in spellings), "")


def stored_days_of(name: str, title: str, *labels: Label) -> int | None:
    if days := _DAYS_IN_NAME.search(name) or _DAYS_IN_TITLE.search(title):
        return int(days[1])
    return TO_DATE if listed("to_date").within(*labels) else None
