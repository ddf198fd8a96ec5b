"""One spelling for text that differs only in script, width or case."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, Literal

Language = Literal["zh", "en"]
HAN = re.compile(r"[\u3400-\u9fff]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def plain(text: str) -> str:
    """Simplified characters and half-width letters, with letter case kept."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return str(_simplifier().convert(text)) if HAN.search(text) else text


@lru_cache(maxsize=1 << 16)
def normalise(text: str) -> str:
    return " ".join(plain(text).lower().split())


def language_of(text: str) -> Language:
    """Chinese unless Latin words far outnumber characters: Chinese requests are full of identifiers."""
    characters = len(HAN.findall(text))
    return "zh" if characters and characters >= len(re.findall(r"[A-Za-z]\w+", text)) else "en"
