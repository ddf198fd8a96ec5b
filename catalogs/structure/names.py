"""Names of tables and columns as words: what a row is, and what an identifier identifies."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.catalogs.model import Field, Table
from assetmatch.vocab.facets import LAYERS
from assetmatch.vocab.normalise import plain
from assetmatch.vocab.segment import Segmenter, stem
from assetmatch.vocab.structure import Label, listed, pieces

Words = tuple[str, ...]
Mark = Literal["id", "surrogate", "serial", "code"]
MARKS: tuple[Mark, ...] = ("id", "surrogate", "serial", "code")

_REMARK = re.compile(r"\s*[(:;,。【\[]|\s+\d+\s*[-=.:、]|\s*(?:格式为?)?(?i:yyyy)")
_AFTER_A_DASH = re.compile(r"(?<=[\u3400-\u9fff])\s*[-—_]+\s*(?=每|按|[日月]?[全增]量|拉链|快照).*")
_STORED_ENDING = re.compile(r"(?:_(?:\d+[dwmyh][if]?|nd|td|v\d+|(?:19|20)\d\d|\d+))+$", re.IGNORECASE)
_DOMAIN = re.compile(r"^[\u3400-\u9fff]{2,3}域(?=..)")
_SHORTEST_STEM = 3


class KeyName(NamedTuple):
    """`bill_customer_sk` is the words "bill customer", with the mark of a surrogate."""

    words: Words
    mark: Mark


def split_remark(title: str) -> tuple[str, str]:
    """金额(元) and 状态:1已付 are a name followed by a remark."""
    text = plain(title)
    match = _REMARK.search(text, 1)
    return (text[: match.start()], text[match.start() :]) if match else (text, "")


def whole_name(table: Table) -> Label:
    """With its layer, and without its source system: `stg_search_ads__clicks` is not of the layer `ads`."""
    source, parted, rest = table.name.partition("__")
    name = [*pieces(source)[:1], *pieces(rest)] if parted and rest else pieces(table.name)
    return Label.of([*pieces(table.layer), *name])


def column_prefix(table: Table) -> str:
    """Such as `ss_`. A word, as in `user_id` and `user_name`, is no prefix."""
    names = [field.name for field in table.fields if not field.partition]
    heads = Counter(name[: name.find("_") + 1] for name in names)
    head, count = heads.most_common(1)[0] if heads else ("", 0)
    if not (2 <= len(head) <= 5 and count >= max(2, 0.8 * len(names))):
        return ""
    is_word = head[:-1].lower() in (*pieces(table.name), *map(_singular, pieces(table.name)))
    names_its_key = any(name[len(head) :].lower() in ("id", "no", "code", "key") for name in names)
    # Only a prefix stands before a surrogate's whole name, as in `web_site_sk`.
    has_surrogate = any(re.fullmatch(rf"{re.escape(head)}\w+_sk", name) for name in names)
    return "" if (names_its_key or (is_word and len(head) > 3)) and not has_surrogate else head


class Names:
    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        self.label = lru_cache(maxsize=1 << 16)(self._label)
        self.key_name = lru_cache(maxsize=1 << 16)(self._key_name)
        self.meanings = lru_cache(maxsize=1 << 16)(self._meanings)

    def _label(self, text: str) -> Label:
        return Label.of(word for piece in pieces(plain(text)) for word in self._written_out(piece))

    def _written_out(self, piece: str) -> Iterator[str]:
        long = self.segmenter.vocabulary.abbreviations.get(piece)
        if long and piece not in listed("unexpanded"):
            yield from pieces(long)
        elif ending := self._joined_ending(piece):
            yield from self._written_out(piece.removesuffix(ending))
            yield from self._written_out(ending)
        else:
            yield piece

    def _joined_ending(self, piece: str) -> str:
        """Of `nationkey`, `orderdate` or `khbh`."""
        if len(piece) == 3 and piece.endswith("id") and piece not in listed("whole_words"):
            return "id"
        if len(piece) < 4 or len(piece) > 40 or not piece.isascii() or piece in listed("whole_words"):
            return ""
        if piece[-2:] in listed("pinyin_endings") and not piece.endswith("thm"):
            return piece[-2:]
        for ending in listed("joined_endings").entries:
            if piece.endswith(ending) and len(piece) - len(ending) >= _SHORTEST_STEM:
                return ending
        return ""

    def of_field(self, field: Field, prefix: str = "") -> tuple[Label, Label]:
        """Its name, and its title without remarks."""
        return self.label(field.name.removeprefix(prefix)), self.label(split_remark(field.title)[0])

    def _key_name(self, label: Label) -> KeyName | None:
        words = label.words
        if not words:
            return None
        for mark in MARKS:
            if words[-1] in listed(mark).english:
                return KeyName(self.stems(words[:-1]), mark)
        for mark in MARKS:
            if ending := next(filter(words[-1].endswith, listed(mark).chinese), ""):
                # 订单号 is the number of an order.
                kept = "单" if ending == "单号" else ""
                return KeyName(self.stems((*words[:-1], words[-1].removesuffix(ending) + kept)), mark)
        return KeyName(self.stems(words[1:]), "id") if words[0] == "id" and "card" not in words else None

    def stems(self, words: Words) -> Words:
        found: list[str] = []
        for word in words:
            found += [_singular(word)] if word.isascii() else [w.text for w in self.segmenter.words(word)]
        return tuple(word for word in found if word and word not in listed("filler"))

    def _meanings(self, stems: Words) -> Words:
        """What synonyms share, in either language."""
        return tuple(map(self.segmenter.key, stems))

    def named_subject(self, table: Table) -> Words:
        """`dim_user_info_df` and `stg_shop__users` are about users."""
        name = _STORED_ENDING.sub("", table.name)
        source, _, rest = name.partition("__")
        if rest and source:
            name = rest
        if not name.isascii():
            return self._chinese_subject(name)
        words = pieces(name)
        while len(words) > 1 and (words[0] in LAYERS or words[0] in listed("leading_packaging")):
            del words[0]
        words[-1:] = self._split_pinyin(words[-1]) if words else []
        while len(words) > 1 and words[-1] in listed("trailing_packaging"):
            del words[-1]
        # In `dim_usr_user`, the domain and the subject are one word.
        if len(words) > 1 and words[0] != words[1] and self.label(words[0]) == self.label(words[1]):
            del words[0]
        return self.label(" ".join(words)).words

    def _split_pinyin(self, word: str) -> list[str]:
        return [word[:-2], word[-2:]] if self._joined_ending(word) in listed("pinyin_endings") else [word]

    def titled_subject(self, table: Table) -> Words:
        title = split_remark(table.title)[0]
        return () if title.isascii() else self._chinese_subject(title)

    def _chinese_subject(self, text: str) -> Words:
        text = _AFTER_A_DASH.sub("", _DOMAIN.sub("", plain(text)))
        packaging = listed("title_packaging").chinese
        while ending := next((one for one in packaging if text.endswith(one) and text != one), ""):
            text = text.removesuffix(ending)
        return self.label(text).words


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    """A stemmer alone would take `customer` for `custom`, and `location` for `locator`."""
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "uses", "xes", "ches", "shes")) and not word.endswith("ouses"):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3:
        return word[:-1]
    if word.endswith("ie"):
        return word[:-2] + "y"
    return stem(word) if word in ("people", "children", "men", "women") else word
