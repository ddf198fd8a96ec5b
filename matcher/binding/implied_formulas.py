"""The formula that a name implies where the request gives none: 超时率, "days from issue to payment"."""

from collections.abc import Sequence
from typing import NamedTuple

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.items import aggregation_in, is_measure
from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.model import Item, Operand, Operation
from assetmatch.intake.spec.wordings import pattern

_RATES = (
    r"(?P<of>.+?)的?(?:(?<![利费汇税频效])率|比例)",
    r"(?:the )?(?:percentage|percent|share|proportion|%) of (?P<of>.+)",
    r"(?P<of>.+?) (?:rate|ratio|percentage|%)",
)
_SPANS = (
    r"从?(?P<start>.+?)[到至](?P<end>.+?)(?:的|平均|需?要|用|间隔|所需)*(?:天数|时长|小时数|分钟数|耗时|用时|周期)",
    r"(?:number of )?(?:days|hours|minutes|time) (?:taken )?(?:from|between) "
    r"(?P<start>.+?) (?:to|and|until) (?P<end>.+)",
    r"(?:number of )?(?:days|hours|minutes) (?:taken )?to (?P<start>)(?P<end>\w+)",
)
_PER = (
    r"(?:平均)?(?P<each>[日天周月年人户店台车])均(?P<of>.+)",
    r"(?:平均)?每[个位名家台辆张]?(?P<each>[人户单店度次件笔]|门店|客户|用户|会员|订单)(?:平均)?的?(?P<of>.+)",
    r"平均每个?(?P<each>[日天周月年])的?(?P<of>.+)",
    r"(?:average|avg|mean) (?P<each>daily|weekly|monthly) (?P<of>.+)",
    r"(?P<each>daily|weekly|monthly) (?:average|avg|mean) (?:of )?(?P<of>.+)",
    r"(?P<of>.+?) per (?!cent\b)(?P<each>[a-z]+(?: [a-z]+)?)",
)
_PERIODS: dict[Unit, tuple[str, ...]] = {
    "day": ("日", "天", "day", "daily"),
    "week": ("周", "week", "weekly"),
    "month": ("月", "month", "monthly"),
    "year": ("年", "year"),
}
_THINGS = {"单": "订单", "店": "门店", "车": "车辆", "台": "设备"}
_ROOT_LENGTH = 5
"""English words that begin alike for so many letters are forms of one: "converted", "conversion"."""


class Rate(NamedTuple):
    """A part of a whole. Each is a measure that the report lists, if it lists one."""

    of: str
    """The words that say which rows are the part."""
    part: Item | None
    whole: Item | None


class Per(NamedTuple):
    """A total that is shared out over days or things."""

    of: str
    each: str

    @property
    def period(self) -> Unit | None:
        return next((unit for unit, words in _PERIODS.items() if self.each in words), None)


def per_in(words: str) -> Per | None:
    """For a name such as 日均销售额 or "average revenue per customer"."""
    for said in _PER:
        if found := pattern(said).fullmatch(words):
            aggregation, of = aggregation_in(found["of"])
            if aggregation not in ("min", "max"):
                return Per(
                    of if aggregation == "avg" else found["of"], _THINGS.get(found["each"], found["each"])
                )
    return None


def elapsed_in(words: str) -> Operation | None:
    """The later time less the earlier, for a name such as 下单到发货时长."""
    for said in _SPANS:
        if found := pattern(said).fullmatch(words):
            end, start = _as_a_time(found["end"]), _as_a_time(found["start"] or "created")
            return Operation("-", Operand(end), Operand(start))
    return None


def rate_in(item: Item, items: Sequence[Item]) -> Rate | None:
    """For 超时率 beside 送达单数 and 超时单数, the second of these over the first."""
    found = next(filter(None, (pattern(said).fullmatch(item.words) for said in _RATES)), None)
    if not found:
        return None
    earlier = items[: items.index(item)] if item in items else ()
    measures = [one for one in earlier if is_measure(one) or one.words.isascii()]
    measures = [one for one in measures if one.role != "group" and not (one.period or one.derived)]
    named = _roots(found["of"])
    overlaps = {one: len(named & _roots(one.words)) for one in reversed(measures)}
    part = max(overlaps, key=overlaps.__getitem__, default=None)
    if not part or not overlaps[part]:
        return Rate(found["of"], None, None)
    others = [one for one in measures if one is not part and is_measure(one) == is_measure(part)]
    alike = (one for one in others if one.words[-1] == part.words[-1] or one.words[:4] == part.words[:4])
    return Rate(found["of"], part, next(alike, others[0] if others else None))


def _roots(words: str) -> set[str]:
    return {piece[:_ROOT_LENGTH] for piece in pieces(words)}


def _as_a_time(event: str) -> str:
    if pattern(r"(?:日期|时间|date|time)$").search(event):
        return event
    return f"{event} date" if event.isascii() else f"{event}日期"
