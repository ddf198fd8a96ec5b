"""A field's name, cut free of the numbering, marks and remarks that people put around it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from assetmatch.intake.model import Wanted
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import HAN, language_of, normalise

LONGEST_NAME = 8
"""In words."""
_LONGEST_REMARK = 4

MARKER = re.compile(
    r"\s*(?:[-*+>]\s+(?:\[[ xX]\]\s*)?|[-–—](?=[一-鿿])|[•·●○◦▪■□◆◇▶►➢√✓✔☑☐☒★☆※\uf0b7\uf0a7\uf06c]\s*"
    r"|[①-⑳⑴-⒛][.、]?\s*"
    r"|[(（](?:\d{1,3}|[a-z一二三四五六七八九十])[)）][.、]?\s*|\d{1,3}(?:\.\d{1,2}){1,2}\.?\s+(?=\D)"
    r"|\d{1,3}(?:[、)）]|[.．](?!\d))\s*|\d{1,2}\s+(?=[一-鿿]{2})(?![日天月年个周级星岁小分])|[a-zA-Z][.)]\s+"
    r"|[一二三四五六七八九十]{1,2}[、.．]\s*)"
)
"""A bullet or a number in front of an item."""

OPTIONAL = re.compile(
    r"可选|可選|选填|選填|非必|不是必|不必须|可有可无|如有|如果有|若有|有的话|有就|有最好|最好有|有则|没有也"
    r"|可不|可以没有|锦上添花"
    r"|\boptional|nice[- ]to[- ]have|\bif (?:possible|available|easy|you have|we have|you can)|not essential"
    r"|could[- ]have",
    re.IGNORECASE,
)
WITHDRAWN = re.compile(
    r"^(?:[此该本][项列条行期次]|这[个项列]|字段|需求)?已?经?"
    r"(?:取消|作废|作廢|撤回|撤销|撤銷|删除|刪除|废弃|不要|不需要|不用|不做|暂不需要|暂不提供|暂缓|去掉)"
    r"了?(?:$|[\s，,。；;：:(（])|不再需要|(?:不要|不用|不需要)了|^"
    r"(?:withdrawn|cancell?ed|dropped|removed|deleted|descoped|rejected|obsolete)"
    r"(?:$|\s*[-–—,;:(.]| (?:by|on|in v)\b)|no longer (?:needed|required|wanted)|^not (?:needed|wanted)"
    r"|^out of scope|^won['’]t",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"[①-⑳¹²³⁰⁴-⁹*＊†‡※★]+(?=\s*(?:$|[(（:：]))|^[*＊]+|\[\d{1,2}\]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|</?[biu]>|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff]")
REMARK = re.compile(r"[(（][^()（）]*[)）]")
_BRACKETED = re.compile(r"[(\[【]((?:[^()\[\]【】]|\([^()]*\))*)[)\]】]")
_DEFINED = re.compile(
    r"\s[-–—]+\s|,\s?(?=指(?!标)|即|是指|表示|就是|i\.e\.|meaning |which |if |ideally |where )|\s[※*](?=\S)"
    r"|——|—|--|(?<=[一-鿿])\s?–\s?|(?<!\d):|:(?!\d)|\s?=\s?|\s(?:->|→)\s"
)
_LABELLED = re.compile(r"((?:[^:：(（]|[(（][^()（）]{0,40}[)）]){1,150})(?:：|(?<!\d):(?!//)|:(?![\d/]))")
_NUMBERED = re.compile(r"[①-⑳]|[(（]\d{1,2}[)）]|(?<![\dA-Za-z.])\d{1,2}[.、)）](?!\d)")
_LAST_EN = re.compile(r"(?:^|\s)(?:and|plus|\+|&|as well as|along with|together with)\s(?![^()]{0,80}\))")
# 和 and 及 also stand inside words, such as 总和 and 及时.
_LAST_ZH = re.compile(
    r"以及|还有|還有|(?<=..)(?:(?<![总總之求饱柔缓中调])和(?![解谐]|平(?![均台]))|(?<![涉普提触波])及其?"
    r"(?![时時格])|(?<![参參给赠])[与與](?!否)|跟(?![进踪单進蹤]))"
    r"(?=..)(?![^()（）]{0,80}[)）])"
)


@dataclass(frozen=True, slots=True)
class _Bracketed(Wanted):
    """Until `distinct` has seen whether its brackets are needed to tell it from a namesake."""

    brackets: str = ""


def read_name(text: str, source: str = "") -> Wanted:
    """`1. 销售额（元）* – 含税` is 销售额, defined by the rest."""
    text = visible(text).strip()
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    text = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", text.replace("**", "").replace("`", "")))
    text = " ".join(text.split())
    hidden = _BRACKETED.sub(lambda match: "\0" * len(match[0]), text)
    cut = _DEFINED.search(hidden, 1)
    head, tail = (text[: cut.start()], text[cut.end() :]) if cut else (text, "")
    notes = [note.strip() for note in (*_BRACKETED.findall(head), tail)]
    name = " ".join(_BRACKETED.sub(" ", head).split()) or head.strip("()[]【】 ")
    name = re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", name).strip(" .,;:。、!?\"'“”‘’「」『』*")
    definition = "; ".join(filter(_is_a_note, notes))
    required = not OPTIONAL.search(definition)
    if brackets := "; ".join(one for one in filter(_is_a_note, notes[:-1]) if not _says_only_optional(one)):
        return _Bracketed(name, required, source, definition, brackets=brackets)
    return Wanted(name, required, source, definition)


def visible(text: str) -> str:
    """Without the colour codes, tags of emphasis and invisible characters that pasting leaves."""
    return _INVISIBLE.sub("", text)


def _is_a_note(text: str) -> bool:
    return bool(text) and not re.fullmatch(r"(?:注|註|note) ?\d*", text)


def _says_only_optional(text: str) -> bool:
    return bool(OPTIONAL.search(text)) and not re.search("[,;、]", text)


def unmarked(text: str) -> str:
    """Without its bullet or number, unless that is the first of a list within the line."""
    marker = MARKER.match(text)
    return (
        text[marker.end() :]
        if marker and not (_NUMBERED.match(text) and _NUMBERED.search(text, marker.end() + 1))
        else text
    )


def masked(text: str) -> str:
    """With blanks in place of its bracketed remarks."""
    return REMARK.sub(lambda remark: " " * len(remark[0]), text)


def pieces(text: str, separators: str) -> list[str]:
    """Separators inside brackets and numbers do not count."""
    items, start = [], 0
    for piece in re.finditer(
        rf"[(（\[【][^()（）\[\]【】]{{0,200}}[)）\]】]|\d,\d{{3}}|([{separators}])", text
    ):
        if piece[1]:
            items.append(text[start : piece.start()])
            start = piece.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip(" 。.")]


def split_label(text: str) -> tuple[str, str]:
    """What stands before and after the first colon; two empty strings if there is none."""
    found = _LABELLED.match(text)
    return (found[1].strip("* "), text[found.end() :].lstrip("* ").strip()) if found else ("", "")


def split_list(text: str, *, conjunctions: bool = True) -> list[str]:
    """The items of a list in one piece of text."""
    numbered = [item.strip(" ，,；;、") for item in _NUMBERED.split(text)]
    if len(numbered) > 2 and not numbered[0]:
        return [item for item in numbered if item]
    items = pieces(text, "、，,；;|｜\n\t")
    if items and (len(items) == 1 or (masked(items[0]).count(" + ") > 1 and "=" not in items[0])):
        items[:1] = _split_without_commas(items[0])
    if items and conjunctions and "\n" not in text:
        items[-1:] = split_conjunction(items[-1])
    return items


def split_conjunction(text: str) -> list[str]:
    if wording(
        "basis", after=r" and (?:tax(?:es)?|vat|shipping|freight|discounts|tips|fees|refunds)$"
    ).search(text):
        return [text.strip()]
    return [part.strip() for half in _LAST_EN.split(text) for part in _LAST_ZH.split(half) if part.strip()]


def _split_without_commas(text: str) -> list[str]:
    for separator in (
        r"\s[/+]\s",
        r"(?<=[^\s/]{2})[/／+](?=[^\s/]{2})",
    ):
        parts = [
            part.strip() for part in re.split(separator + r"(?![^()（）]{0,80}[)）])", text) if part.strip()
        ]
        if len(parts) > 2:
            return parts
    words = text.split()
    return words if len(words) > 2 and all(HAN.search(word) and len(word) > 1 for word in words) else [text]


def length(text: str) -> float:
    """In words, with two Chinese characters to a word."""
    return len(HAN.findall(text)) / 2 + len(re.findall(r"[^\W\u3400-\u9fff]+(?:['’.-]\w+)*", text))


def distinct(fields: Iterable[Wanted]) -> tuple[Wanted, ...]:
    """Each name once, and each with a source of its own."""
    kept: dict[str, Wanted] = {}
    sources: Counter[str] = Counter()
    for field in _told_apart(list(fields)):
        key = normalise(field.name)
        if key in kept:
            first = kept[key]
            required, definition = first.required or field.required, first.definition or field.definition
            kept[key] = replace(first, required=required, definition=definition)
        elif key:
            sources[field.source] += 1
            nth = sources[field.source]
            kept[key] = replace(field, source=f"{field.source}#{nth}") if nth > 1 and field.source else field
    return tuple(kept.values())


def _told_apart(fields: list[Wanted]) -> list[Wanted]:
    """支付金额（含税） and 支付金额（美元） are two fields, so each keeps its remark in its name."""
    bracketed = {normalise(field.name) for field in fields if isinstance(field, _Bracketed)}
    marks = [_mark(field, by_brackets=normalise(field.name) in bracketed) for field in fields]
    namesakes: dict[str, set[str]] = defaultdict(set)
    for field, mark in zip(fields, marks, strict=True):
        namesakes[normalise(field.name)].add(normalise(mark))
    told = []
    for field, mark in zip(fields, marks, strict=True):
        name, own = field.name, namesakes[normalise(field.name)]
        if mark and (len(own) > 2 or (len(own) == 2 and ("" not in own or _is_another_than_the_bare(field)))):
            name = ("{}（{}）" if HAN.search(name) else "{} ({})").format(name, mark)
        told.append(Wanted(name, field.required, field.source, field.definition, field.doubt, field.role))
    return told


def _mark(field: Wanted, *, by_brackets: bool) -> str:
    """What may tell it from its namesakes: its brackets or, if none of them has any, a short definition."""
    if by_brackets:
        return field.brackets if isinstance(field, _Bracketed) else ""
    is_short = not OPTIONAL.search(field.definition) and length(field.definition) <= _LONGEST_REMARK
    return field.definition if is_short else ""


def _is_another_than_the_bare(field: Wanted) -> bool:
    """客单价（会员） is not 客单价. A unit, or a glossary's definition, only describes it."""
    if isinstance(field, _Bracketed):
        return not wording("describes_a_column").fullmatch(field.brackets)
    return bool(wording("basis").search(field.definition) or wording("currency").search(field.definition))


def list_text(title: str, wanted: Sequence[Wanted]) -> str:
    """The text of a requirement that came as a list, and so has no sentence of its own."""
    names = [field.name for field in wanted]
    colon, comma = ("：", "、") if language_of(title + " ".join(names)) == "zh" else (": ", ", ")
    return colon.join(filter(None, [title, comma.join(names)]))


def joined(texts: list[str]) -> str:
    """Chinese lines join with no space."""
    spaces = ["" if HAN.search(a[-2:] + b[:1]) else " " for a, b in pairwise(texts)]
    return "".join(space + text for space, text in zip(["", *spaces], texts, strict=True))
