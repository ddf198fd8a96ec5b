"""The small words of conditions, from `vocab/data/conditions.yaml`."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from assetmatch import vocab

Group = Literal[
    "only", "exclude_before", "exclude_after", "include_before", "include_after", "is", "is_not", "or", "and"
]


@cache
def _groups() -> dict[str, list[str]]:
    text = (Path(vocab.__file__).parent / "data" / "conditions.yaml").read_text(encoding="utf-8")
    groups: dict[str, list[str]] = yaml.load(text, yaml.CBaseLoader)
    return groups


def cue_words(group: Group) -> list[str]:
    """In lower case, longest first."""
    return sorted(_groups()[group], key=len, reverse=True)


@cache
def cue_pattern(group: Group) -> str:
    """A pattern with no capturing groups, for text in either case. It never cuts a Latin word."""
    words = "|".join(re.escape(word).replace("'", "['’]") for word in cue_words(group))
    edge = "(?!(?<=[A-Za-z0-9_])[A-Za-z0-9_])"
    return f"(?:{edge}(?i:{words}){edge})"
