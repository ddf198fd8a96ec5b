"""How an amount is worked out: with or without tax, shipping, discounts and refunds, and in which currency."""

from functools import lru_cache

from assetmatch.catalogs.structure.model import Column
from assetmatch.intake.spec.wordings import pattern, tidy, wording
from assetmatch.vocab.normalise import plain

Basis = dict[str, str]
"""For tax and shipping, `in` or `out`; for discounts and refunds, `net` or `gross`; and the currency."""

_PARTS = {
    "tax": r"税|\b(?:tax(?:es)?|vat|gst)\b",
    "shipping": r"运费|\b(?:ship(?:ping)?|freight)\b",
    "discounts": r"优惠|折扣?|\b(?:discounts?|coupons?)\b",
    "refunds": r"退[款货]|\b(?:refunds?|returns)\b",
}
_CUES = (
    r"(?P<undeducted>[不未]扣除?|不减去?|\bgross of\b)|(?P<deducted>扣除?|减去|\b(?:net of|less|minus|after)\b)"
    r"|(?P<before>\b(?:before|pre)\b)|(?P<without>不含|不包[含括]|未含|\b(?:excl(?:uding)?|exc?|without)\b)"
    r"|(?P<including>含|包括|\b(?:inc(?:l|luding|lusive of)?|with|sum of)\b)"
)
_MEANINGS = {
    "undeducted": ("in", "gross"),
    "deducted": ("", "net"),
    "before": ("out", "gross"),
    "without": ("out", "net"),
    "including": ("in", ""),
}
_WORDS = {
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
}
_CURRENCIES |= {"港币": "hkd", "港元": "hkd", "日元": "jpy", "英镑": "gbp"}
_SAID_IN_A_NAME = (
    r"[,]? ?\b(?:before|after|net of|inc(?:l|luding)?|exc?(?:l|luding)?)\b\.? (?:tax|vat|ship|freight|discount|coupon|refund).*"
    r"|不?含(?:税|运费)|(?:优惠|折扣?)[前后]的?| in (?:usd|eur|gbp|cny|euros|dollars)$"
)


@lru_cache(maxsize=1 << 14)
def basis_of(text: str) -> Basis:
    text = plain(text).replace("_", " ")
    basis = {part: value for words, (part, value) in _WORDS.items() if pattern(words).search(text)}
    cues = list(pattern(_CUES).finditer(text))
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        governed = pattern("[;。]").split(text[cue.end() : following.start() if following else None])[0]
        added, deducted = _MEANINGS[cue.lastgroup or ""]
        for part, words in _PARTS.items():
            value = added if part in ("tax", "shipping") else deducted
            if value and pattern(words).search(governed):
                basis[part] = value
    if currency := wording("currency").search(text):
        name = currency[0].lower().removesuffix("s")
        basis["currency"] = _CURRENCIES.get(name, name)
    return basis


def held_by(column: Column) -> Basis:
    """In a column's own name, "net" and "gross" may speak of tax as well as of discounts."""
    name = pattern(r"(?-i:(?<=[a-z])(?=[A-Z]))").sub(" ", column.name).replace("_", " ")
    held = basis_of(f"{name}; {column.title}; {column.description}; {column.unit}")
    side = pattern(r"\b(?:net|(gross))\b").search(name)
    return {"tax": "in" if side[1] else "out"} | held if side else held


def without_basis(words: str) -> str:
    return tidy(pattern(_SAID_IN_A_NAME).sub("", words)) or words
