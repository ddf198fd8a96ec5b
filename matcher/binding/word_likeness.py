"""How alike two words are that the vocabulary does not connect: by spelling, translation and embedding."""

import re

from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.segment import Segmenter, stem

_VAGUE = ("group", "type", "level", "class", "line")
"""An age group is no ad group."""
_NUMERALS = re.compile(r"[一二三四五六七八九\d]")

# An embedding's cosine counts from a floor up, and never for as much as a listed relation.
_COSINE_FLOOR, _COSINE_SLOPE, _MOST_BY_COSINE = 0.4, 1.6, 0.7
_COSINE_DISCOUNT = 0.6
"""Across languages, and for two known words that nobody listed as related."""

_TRANSLATION = 0.85
_TRANSLATION_EXPONENT = 0.3
"""It lifts a word's rarer translations towards its usual one."""

_ABBREVIATION = _WORD_OF_A_PHRASE = 0.85
_CONTAINED, _ONE_CHARACTER_OF_FEW, _ONE_CHARACTER_OF_MANY = 0.78, 0.72, 0.4
_CHANCE_PREFIX = 0.3
_SHARED_CHARACTERS, _NO_SHARED_CHARACTER, _MOST_BY_CHARACTERS = 0.6, 0.8, 0.69


def loose_likeness(one: str, other: str, cosine: float, segmenter: Segmenter) -> float:
    """From 0 to 1, and always less than that of synonyms. `cosine` is that of their embeddings."""
    by_meaning = min(max(cosine - _COSINE_FLOOR, 0) * _COSINE_SLOPE, _MOST_BY_COSINE)
    if one.isascii() != other.isascii():
        english, chinese = (one, other) if one.isascii() else (other, one)
        return max(_by_translation(english, chinese), by_meaning * _COSINE_DISCOUNT)
    if segmenter.knows(one) and segmenter.knows(other):
        by_meaning *= _COSINE_DISCOUNT
    if not one.isascii():
        return _by_characters(one, other, by_meaning)
    if one in other.split() or other in one.split():
        return 0 if one in _VAGUE or other in _VAGUE else _WORD_OF_A_PHRASE
    return max(_by_abbreviation(one, other), by_meaning)


def _by_translation(english: str, chinese: str) -> float:
    strength: float = translations(chinese).get(stem(english), 0) ** _TRANSLATION_EXPONENT
    return _TRANSLATION * strength


def _by_characters(one: str, other: str, by_meaning: float) -> float:
    """Chinese words are alike by the characters that they share, but 一级 is never 二级."""
    if set(_NUMERALS.findall(one)) != set(_NUMERALS.findall(other)):
        return 0
    short, long = sorted((one, other), key=len)
    if short in long:
        if len(short) > 1:
            return _CONTAINED
        return _ONE_CHARACTER_OF_FEW if len(long) < 4 else _ONE_CHARACTER_OF_MANY
    shared = len(set(short) & set(long)) / len(short)
    if not shared:
        by_meaning *= _NO_SHARED_CHARACTER
    return min(_SHARED_CHARACTERS * shared + by_meaning, _MOST_BY_CHARACTERS)


def _by_abbreviation(one: str, other: str) -> float:
    """`inv` for inventory, and `pmnt` for payment. A word in its own right, such as "car", is none."""
    short, long = sorted((one, other), key=len)
    if len(short) < 3 or short[0] != long[0] or short.isdigit():
        return 0
    is_word = bool(translations(short)) and bool(re.search("[aeiou]", short[1:]))
    is_prefix = long.startswith(short) or (len(short) > 4 and stem(long).startswith(stem(short)))
    if not is_word:
        return _ABBREVIATION if is_prefix or _has_letters_in_order(long, short) else 0
    if not is_prefix:
        return 0
    return _CONTAINED if len(long) - len(short) < 4 else _CHANCE_PREFIX


def _has_letters_in_order(word: str, letters: str) -> bool:
    remaining = iter(re.sub("ie[sd]$", "y", word))
    return all(letter in remaining for letter in letters)
