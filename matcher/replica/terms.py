"""The terms that a label and a query meet in. PostgreSQL's own parser cannot cut Chinese."""

from itertools import pairwise

from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.segment import Segmenter, grams, joined

_PIECE, _SPELLING, _PAIR, _WHOLE = 0.15, 0.5, 0.5, 1.0
_LONGEST = 200


def terms_of(segmenter: Segmenter, text: str) -> dict[str, float]:
    """Each with its weight in a query. The pairs and the whole put words in one label above words apart."""
    every = segmenter.words(text)
    words = [word for word in every if word.text not in GRAMMAR] or every
    keys, as_spelled = [word.key for word in words], {f"'{word.stem}": _SPELLING for word in words}
    pieces = {f"~{gram}": _PIECE for gram in grams(joined(every)) if not gram.isascii()}
    pairs = {" ".join(pair): _PAIR for pair in pairwise(keys)}
    whole = {"=" + " ".join(keys): _WHOLE} if keys else {}
    terms = pieces | as_spelled | pairs | whole | dict.fromkeys(keys, 1.0)
    return {term: weight for term, weight in terms.items() if len(term) <= _LONGEST}


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no half of a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()
