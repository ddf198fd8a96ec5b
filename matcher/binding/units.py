"""Units that measure the same thing, and how to get from one to another."""

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.wordings import pattern
from assetmatch.vocab.structure import units

SECONDS = {"milliseconds": 0.001, "seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
"""The length of each unit that a duration may be kept in."""
_DURATIONS = {
    "hours": r"小时|\bhours\b",
    "minutes": r"分钟|\bminutes\b",
    "milliseconds": r"毫秒|\bmilliseconds\b",
    "seconds": r"秒|\bseconds\b",
    "days": r"天数|[(（]天|\bin days\b|^(?:average |total )?days\b",
}
_FAMILIES: tuple[dict[str, float], ...] = (
    SECONDS,
    {"m": 1, "km": 1000, "miles": 1609.344},
    {"g": 1, "kg": 1000, "tonnes": 1_000_000},
    {"CNY": 1, "10k CNY": 10_000, "100m CNY": 100_000_000},
)
_NO_NUMBER = r"(?<![\d.一二两三四五六七八九十百千几])"
_SCALES = {
    1000: rf"{_NO_NUMBER}千元|\bthousands\b",
    10_000: rf"{_NO_NUMBER}万元",
    1_000_000: rf"{_NO_NUMBER}百万元|\bmillions\b",
    100_000_000: rf"{_NO_NUMBER}亿元",
}
_KEPT_SCALES = {"cents": 0.01, "10k CNY": 10_000, "100m CNY": 100_000_000}
_IN_CENTS = r"\bcents\b|[(（]分"
_MEASURED = {
    "kWh": ("度", "电量", "energy"),
    "tonnes": ("吨", "重量", "weight"),
    "kg": ("公斤", "重量", "weight"),
    "litres": ("升",),
    "km": ("公里", "里程", "distance"),
}


def is_measured_in(word: str, unit: str) -> bool:
    """The word names a quantity by its unit alone, as 度 does in 充电度数."""
    return word in _MEASURED.get(unit, ())


def is_physical(unit: str) -> bool:
    return unit in _MEASURED


def is_a_quantity(word: str) -> bool:
    """It is measured, and is nothing to count."""
    return any(word in words for words in _MEASURED.values())


def unit_named(word: str) -> str:
    """The structure's name for a unit that a request says, such as "km" for 公里. Empty if it has none."""
    word = word.lower().removeprefix("个")
    return next((unit for unit, said in units().items() if word in said or f"{word}s" in said), "")


def conversion(asked: str, kept: str) -> float | None:
    """How many of the unit that is kept make one of the unit that is asked. None if they differ in kind."""
    return next((sizes[asked] / sizes[kept] for sizes in _FAMILIES if asked in sizes and kept in sizes), None)


def duration_asked(words: str) -> str:
    """The unit of time that some words ask for, as 停机分钟数 does for minutes. Empty if they name none."""
    return next((unit for unit, said in _DURATIONS.items() if pattern(said).search(words)), "")


def divisor(column: Column, words: str) -> float | None:
    """From the unit that a column is kept in to that which the words ask for. None if they are the same."""
    unit, asked = column.unit, duration_asked(words)
    if unit in SECONDS:
        return None if asked == unit else conversion(asked, unit)
    if unit == "cents" and pattern(_IN_CENTS).search(words):
        return None
    kept = _KEPT_SCALES.get(unit) or _scale_in(f"{column.title} {column.name.replace('_', ' ')}") or 1
    wanted = _scale_in(words) or max(kept, 1)
    return None if wanted == kept else round(wanted / kept, 9)


def _scale_in(words: str) -> int | None:
    return next((scale for scale, said in _SCALES.items() if pattern(said).search(words)), None)
