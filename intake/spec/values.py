"""Values that are named with no "is": “华东”, Led Zeppelin, "tagged outage", 星沙仓, A级."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.intake.spec.chinese import may_be_a_name
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.nouns import english_noun_end
from assetmatch.intake.spec.numerals import number
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.wordings import wording

_KINDS = {
    "仓": "仓库",
    "店": "门店",
    "分公司": "分公司",
    "校区": "校区",
    "院区": "院区",
    "支行": "支行",
    "大区": "大区",
}
"""The ending of a name, and what it is the name of."""
_JOINS_A_NAME = ("of", "de", "&", "the", "la", "van", "von")
_LEADS_A_FIRM = ("给", "向", "从", "跟", "在", "对", "客户", "供应商")


class Named(NamedTuple):
    condition: Condition
    span: Span


def find_named(phrase: Phrase) -> Named | None:
    return next(filter(None, (find(phrase) for find in _FINDERS)), None)


def without_values(noun: Phrase) -> Phrase:
    """The tickets of "Business cabin tickets". The value is a condition."""
    named = find_named(noun)
    if not named or not (rest := noun[named.span.until :].strip_start("de")):
        return noun
    counting = noun[: named.span.at]
    return (counting if wording("counting").fullmatch(counting.text) else Phrase()) + rest


def listed_values(
    phrase: Phrase, start: int, value_end: Callable[[Phrase, int], int]
) -> tuple[list[str], int]:
    """The values that "or", "and" and commas join from there on, and where they end."""
    values, end = [], start
    while (until := value_end(phrase, start)) > start:
        quoted = phrase.is_at(start, "quoted")
        values.append(phrase.tokens[start].inner if quoted else phrase[start:until].words)
        end = start = until
        while length := phrase.length_at(start, "or", "and", "comma", "enumerator"):
            start += length
        if start == end:
            break
    return values, end


def quoted_end(phrase: Phrase, start: int) -> int:
    return start + phrase.is_at(start, "quoted")


def name_end(phrase: Phrase, start: int) -> int:
    at = start
    while phrase.is_at(at, "name") and not (at > start and phrase.has_gap(at)):
        at += 1
        is_joined = (
            at < len(phrase) and phrase.tokens[at].text in _JOINS_A_NAME and phrase.is_at(at + 1, "name")
        )
        at += is_joined or phrase.is_at(at, "number")
    return at


def _beside(phrase: Phrase, span: Span, values: list[str]) -> Named:
    """The words on either side of a value may say what it is a value of."""
    lead = phrase[: span.at].strip_end("determiner").strip_end("time_preposition").strip_end("placed")
    if (denial := lead.closing("outside")) and not lead.closing("or_not"):
        # "Not in Germany".
        named = _beside(phrase[len(lead) :], Span(span.at - len(lead), span.until - len(lead)), values)
        text = f"{lead[-denial:].text} {phrase[len(lead) : span.until].text}"
        return Named(replace(named.condition, text=text, negated=True), Span(len(lead) - denial, span.until))
    before = phrase[max(span.at - 3, 0) : span.at].dropping("aside")
    before = before[max(before.after_last("comma", "conjunction"), 0) :]
    after = phrase[span.until : min(english_noun_end(phrase, span.until), span.until + 2)].dropping("aside")
    space = "" if phrase.is_chinese else " "
    subject = f"{before.words}{space * bool(before)}|{space * bool(after)}{after.words}"
    text = (before + phrase[span.at : span.until] + after).trimmed().text
    return Named(Condition(text, subject, "=", tuple(values)), span)


def _quoted(phrase: Phrase) -> Named | None:
    if not (found := phrase.find("quoted")):
        return None
    values, end = listed_values(phrase, found.at, quoted_end)
    return _beside(phrase, Span(found.at, end), values)


def _after_a_naming_verb(phrase: Phrase) -> Named | None:
    verb = phrase.find("naming_verb")
    if not verb or phrase.is_at(verb.until, "name"):
        return None
    values, end = listed_values(phrase, verb.until, english_noun_end)
    return _beside(phrase, Span(verb.until, end), values) if values else None


def _capitalised(phrase: Phrase) -> Named | None:
    for found in phrase.find_all("name"):
        values, end = listed_values(phrase, found.at, name_end)
        # "Agent CSAT" names a measure, and "in EMEA" or "our TN stores" a value.
        is_placed = phrase.is_at(found.at - 1, "preposition", "determiner") or phrase.is_at(end, "plural")
        if is_placed or not values[0].isupper():
            return _beside(phrase, Span(found.at, end), values)
    return None


def _stars(phrase: Phrase) -> Named | None:
    for at in range(len(phrase)):
        for span in (Span(at, at + 1), Span(at, at + 2)):
            if found := wording("stars").fullmatch(phrase[span.at : span.until].text):
                written, unit = filter(None, found.groups())
                return Named(Condition(found[0], "", "=", (number(written),), unit=unit), span)
    return None


def _graded(phrase: Phrase) -> Named | None:
    """A级客户."""
    for at, token in enumerate(phrase.tokens[:-1]):
        following = phrase.tokens[at + 1].text
        if token.text.isupper() and len(token.text) <= 3 and following in ("级", "类", "档"):
            subject = "类别" if following == "类" else "等级"
            return Named(Condition(token.text + following, subject, "=", (token.text,)), Span(at, at + 2))
    return None


def _by_its_ending(phrase: Phrase) -> Named | None:
    """楚天食品有限公司, or 星沙仓."""
    for at, token in enumerate(phrase.tokens):
        is_firm = wording("firm").search(token.text)
        ending = next((ending for ending in _KINDS if token.text.endswith(ending)), "")
        if not (is_firm or ending):
            continue
        start = _start_of_name(phrase, at)
        name = phrase[start : at + 1].words
        stem = name.removesuffix(ending)
        if is_firm and start < at:
            lead = phrase[max(start - 1, 0) : start].words
            return Named(Condition(name, f"{lead}|公司", "=", (name,)), Span(start, at + 1))
        if not is_firm and 2 <= len(stem) <= 4 and may_be_a_name(stem):
            value = stem if ending == "大区" else name
            return Named(Condition(name, _KINDS[ending], "=", (value,)), Span(start, at + 1))
    return None


def _start_of_name(phrase: Phrase, end: int) -> int:
    at = end
    while at and end - at < 6 and not phrase.has_gap(at):
        token = phrase.tokens[at - 1]
        if not (token.is_("han") and token.is_content) or token.text in _LEADS_A_FIRM:
            break
        at -= 1
    return at


_FINDERS = (_quoted, _after_a_naming_verb, _capitalised, _stars, _graded, _by_its_ending)
