"""How an amount is worked out: with or without tax, shipping, discounts and refunds, and in what currency."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.wordings import pattern, tidy, wording
from assetmatch.vocab.normalise import plain

Basis = dict[str, str]
"""For tax and shipping, `in` or `out`; for discounts and refunds, `net` or `gross`; and the currency."""

ADDED_PARTS = ("tax", "shipping")
"""The parts that are added to an amount. The others are deducted from it."""

_PARTS = {
    "tax": r"税|\b(?:tax(?:es)?|vat|gst)\b",
    "shipping": r"运费|\b(?:ship(?:ping)?|freight)\b",
    "discounts": r"优惠|折扣?|\b(?:discounts?|coupons?)\b",
    "refunds": r"退[款货]|\b(?:refunds?|returns)\b",
}


class _Cue(NamedTuple):
    """Words such as "excluding", and what they say of the parts that follow them."""

    words: str
    of_added: str
    of_deducted: str


_CUES = {
    "undeducted": _Cue(r"[不未]扣除?|不减去?|\bgross of\b", "in", "gross"),
    "deducted": _Cue(r"扣除?|减去|\b(?:net of|less|minus|after)\b", "", "net"),
    "before": _Cue(r"\b(?:before|pre)\b", "out", "gross"),
    "without": _Cue(r"不含|不包[含括]|未含|\b(?:excl(?:uding)?|exc?|without)\b", "out", "net"),
    "including": _Cue(r"含|包括|\b(?:inc(?:l|luding|lusive of)?|with|sum of)\b", "in", ""),
}
_ANY_CUE = "|".join(f"(?P<{name}>{cue.words})" for name, cue in _CUES.items())
_SET_PHRASES = {
    r"税前|未税": ("tax", "out"),
    r"价税合计": ("tax", "in"),
    r"(?:优惠|折扣?)前|原价|原始|\b(?:original|list price|gross)\b": ("discounts", "gross"),
    r"(?:优惠|折扣?)后|最终|实付|实际支付|\b(?:discounted|final|net)\b": ("discounts", "net"),
}
_CURRENCIES = {
    "人民币": "cny",
    "rmb": "cny",
    "美元": "usd",
    "美金": "usd",
    "dollar": "usd",
    "欧元": "eur",
    "euro": "eur",
    "港币": "hkd",
    "港元": "hkd",
    "日元": "jpy",
    "英镑": "gbp",
}
_SAID_IN_A_NAME = (
    r"[,]? ?\b(?:before|after|net of|inc(?:l|luding)?|exc?(?:l|luding)?)\b\.? "
    r"(?:tax|vat|ship|freight|discount|coupon|refund).*"
    r"|不?含(?:税|运费)"
    r"|(?:优惠|折扣?)[前后]的?"
    r"| in (?:usd|eur|gbp|cny|euros|dollars)$"
)
_CAMEL_CASE_JOINT = r"(?-i:(?<=[a-z])(?=[A-Z]))"


@lru_cache(maxsize=1 << 14)
def basis_of(text: str) -> Basis:
    """What the text says of each part: "excluding tax, in USD" gives tax `out` and currency `usd`."""
    text = plain(text).replace("_", " ")
    basis = {part: value for words, (part, value) in _SET_PHRASES.items() if pattern(words).search(text)}
    for cue, governed in _cues_in(text):
        for part, words in _PARTS.items():
            value = cue.of_added if part in ADDED_PARTS else cue.of_deducted
            if value and pattern(words).search(governed):
                basis[part] = value
    if currency := wording("currency").search(text):
        name = currency[0].lower().removesuffix("s")
        basis["currency"] = _CURRENCIES.get(name, name)
    return basis


def _cues_in(text: str) -> Iterator[tuple[_Cue, str]]:
    """Each cue, with the words that it governs: those up to the next cue or the end of the sentence."""
    found = list(pattern(_ANY_CUE).finditer(text))
    for cue, following in zip_longest(found, found[1:]):
        after = text[cue.end() : following.start() if following else None]
        yield _CUES[cue.lastgroup or ""], pattern("[;。]").split(after)[0]


def held_by(column: Column) -> Basis:
    """The basis that a column's name and comment state. In a name, "net" and "gross" also speak of tax."""
    name = pattern(_CAMEL_CASE_JOINT).sub(" ", column.name).replace("_", " ")
    held = basis_of(f"{name}; {column.title}; {column.description}; {column.unit}")
    side = pattern(r"\b(?:net|(?P<gross>gross))\b").search(name)
    if not side:
        return held
    return {"tax": "in" if side["gross"] else "out"} | held


def without_basis(words: str) -> str:
    """The name alone: "revenue excluding tax" is "revenue". Words that are only a basis stay as they are."""
    return tidy(pattern(_SAID_IN_A_NAME).sub("", words)) or words
