"""What a number's name gives as evidence that it adds up. Most names give none."""

import re
from functools import cache
from typing import Literal

from assetmatch.semantic.drafting.words import drafting_words
from assetmatch.vocab.structure import Label, listed

Quantity = Literal["flow", "period_total", "amount", "level"]
"""
- `flow`: it can only arise as time passes, as revenue does.
- `period_total`: it reads as what happened, such as `order_count`, or is a bare `amount`.
- `amount`: of one event or thing. Stated for each day, as `collateral_amount` may be, it could be a level.
- `level`: true of one moment, as a balance is.
"""

_LONGEST_TITLE = 5
_PERIOD_WORDS = ("flows", "happenings", "plain_amounts", "counted", "sizes", "fillers", "trailing")


def quantity_of(name: Label, title: Label) -> Quantity | None:
    """Either may speak for a sum, and either against."""
    labels = [name, title] if title.chinese or len(title.words) <= _LONGEST_TITLE else [name]
    heads = [_without_units(label) for label in labels]
    if drafting_words("never_summed").within(name, title) or drafting_words("never_last").ends(*heads):
        return None
    if drafting_words("levels").ends(*heads) or listed("level").ends(*heads):
        if drafting_words("changes").within(*labels):
            return "period_total" if any(map(_is_period_total, heads)) else None
        return "level"
    if drafting_words("states").within(*labels):
        # `active_minutes` and `unpaid_orders` may as well be the day's own.
        lists = drafting_words("flows"), drafting_words("happenings"), listed("duration")
        is_in_doubt = any(words.within(*labels) for words in lists)
        return "level" if any(map(_is_amount, heads)) and not is_in_doubt else None
    if drafting_words("flows").ends(*heads):
        return "flow"
    if any(map(_is_period_total, heads)):
        return "period_total"
    return "amount" if any(map(_is_amount, heads)) else None


def may_count_distinct(name: Label) -> bool:
    """Such as `delivery_courier_count`: one courier delivers on many days and in many cities."""
    *before, counted, last = ("", "", *_without_units(name).words)
    if last not in ("count", "num") or not counted or counted in drafting_words("happenings"):
        return False
    things = listed("thing_table"), listed("person"), listed("staff_role"), listed("impersonal")
    return any(counted in words for words in things) or any(
        word in drafting_words("happenings") for word in before
    )


def _without_units(label: Label) -> Label:
    """`distance_km` is a distance, and `height_cm` a height."""
    words = [word for word in label.words if not word.isdigit()]
    while len(words) > 1 and words[-1] in drafting_words("trailing"):
        del words[-1]
    return Label.of(words)


def _is_amount(label: Label) -> bool:
    lists = map(drafting_words, ("happenings", "plain_amounts", "sizes"))
    if any(words.ends(label) for words in lists) or drafting_words("leading").begins(label):
        return True
    is_of_a_sum = any(drafting_words(name).within(label) for name in ("happenings", "valued", "flows"))
    return drafting_words("counted").ends(label) and is_of_a_sum


def _is_period_total(label: Label) -> bool:
    """Every word must be known, since `stuck_orders` and 积压订单数 are levels."""
    if not label.words or not all(map(_known().fullmatch, label.words)):
        return False
    says_what = drafting_words("happenings").within(label) or drafting_words("flows").within(label)
    return says_what or drafting_words("plain_amounts").ends(label)


@cache
def _known() -> re.Pattern[str]:
    lists = [drafting_words(name) for name in _PERIOD_WORDS]
    english = {word for one in lists for entry in one.english for word in entry.split("_")}
    chinese = {entry for one in lists for entry in one.chinese}
    return re.compile("|".join([*english, f"(?:{'|'.join(chinese)}){{1,6}}"]))
