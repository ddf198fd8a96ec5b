"""What a number's name says of it: whether it adds up, its unit, and the days that it covers."""

import re

from assetmatch.catalogs.structure.model import TO_DATE, Additivity
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.structure import Label, listed, units

_DAYS_IN_NAME = re.compile(r"(?:^|_)(?:l|last_?)?(\d{1,4})_?(?:d|days?)(?:_|$)", re.IGNORECASE)
_DAYS_IN_TITLE = re.compile(r"(?:近|过去|(?:last|past) )(\d{1,4}) ?(?:日|天|days)")
_MINUTES = re.compile(r"分钟|minutes", re.IGNORECASE)
_LEAST = re.compile(r"最[小低短少]|minimum|shortest|lowest", re.IGNORECASE)
_SMALLEST_COIN = re.compile(r"smallest currency unit|minor (?:currency )?units?")
_UNIT_IN_CHINESE = re.compile(
    r"(?:单位(?:使用)?[:为是]{0,2}\s?|默认为|[(,]|以)([\u3400-\u9fff]{1,3}?)(?=[),;。\s]|为单位|$)|(毫秒|分钟|万元)$"
)


def with_minutes(name: Label, comment: str) -> Label:
    """The `min` of `handle_min` is minutes, and that of `price_min` a minimum."""
    if len(name.words) < 2 or name.words[-1] != "minimum":
        return name
    is_timed = listed("duration").within(name) or listed("timed").within(name)
    is_timed = is_timed or bool(_MINUTES.search(comment))
    is_timed = is_timed and not _LEAST.search(comment) and not any(map(_is_a_unit, name.words))
    return Label.of((*name.words[:-1], "minutes")) if is_timed else name


def _is_a_unit(word: str) -> bool:
    return any(word in spellings for spellings in units().values())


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
    is_of_one = "unit" in name.words or ("list_price" in name.terms and "amount" in name.words[-1:])
    return is_price and (is_of_one or not listed("extended").within(name, title))


def unit_of(name: Label, remarks: Label, comment: str) -> str:
    stated = _UNIT_IN_CHINESE.findall(plain(comment)) if remarks.chinese else []
    words = [*name.words[-1:], *(word for pair in stated for word in pair)]
    if _SMALLEST_COIN.search(comment):
        return "cents"
    # In a sentence, only "in seconds" states a unit.
    is_short = len(remarks.words) <= 6 and "如" not in remarks.chinese
    words += [
        word
        for before, word in zip(("", *remarks.words), remarks.words, strict=False)
        if word.isascii() and (before == "in" or (is_short and not before.isdigit()))
    ]
    unit = next((unit for word in words for unit, spellings in units().items() if word in spellings), "")
    if unit == "cents" and "分" in words and not listed("money").within(name, remarks):
        # 分 is also a minute and a point.
        if listed("duration").within(name, remarks):
            return "minutes"
        return "" if listed("points").within(name, remarks) else unit
    return unit


def stored_days_of(name: str, title: str, *labels: Label) -> int | None:
    if days := _DAYS_IN_NAME.search(name) or _DAYS_IN_TITLE.search(f"{title} {name}"):
        return int(days[1])
    return TO_DATE if listed("to_date").within(*labels) else None
