"""The word lists of `vocab/data/condition_words.yaml`."""

from functools import cache

import yaml

from assetmatch.vocab.vocabulary import SHIPPED


@cache
def _lists() -> dict[str, frozenset[str]]:
    data: dict[str, str] = yaml.load((SHIPPED / "condition_words.yaml").read_bytes(), yaml.CBaseLoader)
    return {name: frozenset(words.split()) for name, words in data.items()}


def word_list(name: str) -> frozenset[str]:
    return _lists()[name]
