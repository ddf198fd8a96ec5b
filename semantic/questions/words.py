"""The words that shape a question. None may change a number unless the reader acts on it."""

import re
from pathlib import Path

import yaml

from assetmatch import vocab
from assetmatch.intake.spec.cues import cue_words
from assetmatch.intake.spec.periods import GRAINS, UNIT_NOUNS
from assetmatch.intake.spec.rankings import CUTS, SUPERLATIVES, directions

_LISTS: dict[str, dict[str, list[str]]] = yaml.load(
    (Path(vocab.__file__).parent / "data" / "questions.yaml").read_bytes(), yaml.CBaseLoader
)
_CONDITIONS = {
    # A word that may stand on either side of its value is read as standing before it.
    "aside": cue_words("exclude_after"),
    "not": cue_words("exclude_before") + cue_words("is_not"),
    # In 只含 AIR 明细的订单, 含 is the verb, and must be read by itself.
    "only": [word for word in cue_words("only") if not word.endswith("含")],
    "is": cue_words("is"),
    "or": cue_words("or"),
    "and": cue_words("and"),
}
_WAYS = {True: "desc", False: "asc"}

WORDS: dict[str, tuple[str, str]] = {
    **{
        word: (kind, "") for kind, words in (*_CONDITIONS.items(), *_LISTS["kinds"].items()) for word in words
    },
    **{word: ("top", way) for descending, way in _WAYS.items() for word in CUTS[descending]},
    **{word: ("most", way) for descending, way in _WAYS.items() for word in SUPERLATIVES[descending]},
    **{word: ("direction", way) for descending, way in _WAYS.items() for word in directions(descending)},
    **{word: ("grain", unit) for word, unit in GRAINS.items()},
    **{word: ("unit", unit) for word, unit in UNIT_NOUNS.items()},
}
"""Each phrase's kind and, for some kinds, its meaning."""
AGGREGATES = {word: meaning for meaning, words in _LISTS["aggregates"].items() for word in words}


def has_sense(phrase: str, sense: str) -> bool:
    return phrase.lower() in _LISTS["senses"][sense]


def holds_sense(text: str, sense: str) -> bool:
    """Whether an English word of the text has it, or any part of its Chinese."""
    words = re.findall(r"[a-z]+", text.lower())
    return any(one in (words if one.isascii() else text) for one in _LISTS["senses"][sense])
