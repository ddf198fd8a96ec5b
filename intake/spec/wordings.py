"""The patterns of `vocab/data/requests.yaml`."""

import re
from functools import cache

import yaml

from assetmatch.vocab.normalise import HAN
from assetmatch.vocab.vocabulary import SHIPPED

_WORD_START, _WORD_END = r"(?:(?<![a-z0-9_])|(?![a-z0-9_]))", r"(?:(?![a-z0-9_])|(?<![a-z0-9_]))"
EDGES = " \t,.;:!?。、"


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = yaml.load((SHIPPED / "requests.yaml").read_bytes(), yaml.CSafeLoader)
    return groups


def source(name: str) -> str:
    return f"{_WORD_START}(?:{'|'.join(_groups()[name])}){_WORD_END}"


@cache
def wording(name: str, before: str = "", after: str = "") -> re.Pattern[str]:
    return pattern(before + source(name) + after)


@cache
def pattern(text: str) -> re.Pattern[str]:
    """Compiled when first used, since a cold run needs only one language's."""
    return re.compile(text, re.IGNORECASE)


def cut(text: str, at: int, until: int) -> str:
    """Without that stretch."""
    return tidy(f"{text[:at]} {text[until:]}")


def tidy(text: str) -> str:
    return " ".join(text.split()).strip(EDGES)


def as_exclusion(body: str) -> str:
    return f"不含{body}" if HAN.search(body) else f"excluding {body}"
