"""Which stored values a value that no row has may have been meant for."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from assetmatch.vocab.normalise import normalise

SUGGESTED, MISTAKEN = 0.6, 0.8
"""The least likeness of a value that is worth offering, and of one that was probably meant."""
_MARKS = re.compile(r"[1-9]\d*|[+<>未不非无]|-$|(?<= )[a-z]$")
_NEGATION = re.compile(r"^(?:un|in|non|not|dis)")


def nearest(value: str, stored: Iterable[str], least: float, most: int = 5) -> list[str]:
    """Nearest first, whatever their case, script, spaces and punctuation."""
    spelled: dict[str, list[str]] = {}
    for one in sorted(stored):
        spelled.setdefault(_letters(one), []).append(one)
    return [one for near in get_close_matches(_letters(value), spelled, most, least) for one in spelled[near]]


def meant(value: str, stored: Iterable[str], least: float) -> str | None:
    return next(iter(nearest(value, (one for one in stored if not _contrasts(value, one)), least)), None)


def respelling(value: str, stored: Iterable[str]) -> str | None:
    """One that differs only in case, spacing, punctuation or a doubled letter, as Canceled from cancelled."""

    def skeleton(text: str) -> str:
        return re.sub(r"([a-z])\1(?=[a-z]{2})", r"\1", _letters(text))

    own = skeleton(value)
    return next((one for one in stored if skeleton(one) == own and not _contrasts(value, one)), None)


def _contrasts(one: str, other: str) -> bool:
    """Brand#12 is no slip for Brand#11, nor B+ for B-, nor Unpaid for Paid."""
    short, long = sorted(map(_letters, (one, other)), key=len)
    is_opposite = short != long and _NEGATION.sub("", long) == short
    return is_opposite or _MARKS.findall(normalise(one)) != _MARKS.findall(normalise(other))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", normalise(text)) or text
