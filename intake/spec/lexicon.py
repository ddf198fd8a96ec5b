"""The classes of the words that shape a request, from `word_classes.yaml` and `conditions.yaml`."""

from functools import cache

import yaml

from assetmatch.vocab.vocabulary import SHIPPED

_FILES = ("word_classes.yaml", "conditions.yaml")
_LONGEST_ENDING = 2
_NONE = frozenset[str]()


@cache
def _lists() -> dict[str, list[str]]:
    files = (yaml.load((SHIPPED / name).read_bytes(), yaml.CBaseLoader) for name in _FILES)
    return {name: words for file in files for name, words in file.items()}


@cache
def _classes() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for name, words in _lists().items():
        for word in words:
            found[word] = found.get(word, _NONE) | {name}
    return found


def words_in(name: str) -> list[str]:
    return _lists()[name]


def classes_of(phrase: str) -> frozenset[str]:
    """For a phrase in lower case."""
    return _classes().get(phrase, _NONE)


def classes_by_ending(word: str) -> frozenset[str]:
    """For a Chinese word: 业务员 is a `thing`, as all that end in 员 are."""
    return _NONE.union(*(classes_of(f"~{word[-size:]}") for size in range(1, _LONGEST_ENDING + 1)))
