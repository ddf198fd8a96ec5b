"""A database has one comment where the catalog has a title and a description."""

import re
from functools import lru_cache

from assetmatch.catalogs.infer.values import find_values
from assetmatch.vocab.normalise import HAN

_CLAUSE = re.compile(r"(?:[^(（,，;；。:：\n]|[(（][^()（）]*[)）])*+")
_LONGEST_TITLE = 30
_MOST_WORDS = 5


@lru_cache(maxsize=1 << 16)
def split_comment(comment: str) -> tuple[str, str]:
    """The title is a short first clause, if there is one. The description is all of it, if there is more."""
    comment = comment.strip()
    values = find_values(comment)
    head = values.head(comment) if values else comment
    clause = _CLAUSE.match(head)
    title = clause[0].strip() if clause else ""
    if HAN.search(title):
        if len(title) > _LONGEST_TITLE:
            title = re.split(r"[(（\s]", title)[0]
        if len(title) > _LONGEST_TITLE:
            title = ""
    # In English, a sentence explains the name and does not stand in for it.
    elif (
        len(title.split()) > _MOST_WORDS
        or title.endswith(".")
        or (title != head.partition("\n")[0] and not HAN.search(head))
    ):
        title = ""
    return title, "" if title == comment else comment
