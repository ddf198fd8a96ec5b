"""What a clause groups by: 各城市, 按支付方式分, "by gateway", "for each store", "monthly"."""

from typing import NamedTuple

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.nouns import chinese_noun_end, english_noun_end, names_a_measure
from assetmatch.intake.spec.phrases import Phrase, Span, phrase_of

_PERIOD_NAMES = {"day": "日期", "week": "周", "month": "月份", "quarter": "季度", "year": "年份"}
_JOINTS = ("comma", "enumerator", "joins_names")
_LONGEST = 24


class Group(NamedTuple):
    name: str
    is_each: bool = False
    """It is worded so that a ranking is made within it."""
    period: Unit | None = None


Found = tuple[list[Phrase], int]
"""The names after a word of grouping, and where the grouping ends."""


def split_groups(clause: Phrase, *, only_each: bool = False) -> tuple[list[Group], Phrase]:
    """The groupings, and the clause without them."""
    groups: list[Group] = []
    spans: list[Span] = []
    for lead in clause.find_all("period", "each", *(() if only_each else ("by", "apart"))):
        if spans and lead.at < spans[-1].until and not clause.is_at(lead.at, "period"):
            continue
        start = max(lead.at - 1, 0)
        near = clause[start : lead.until + _LONGEST]
        own, end = _groups_at(near, Span(lead.at - start, lead.until - start), clause.is_chinese)
        groups += own
        spans += [Span(lead.at, start + end)] if end else []
    return groups, clause.without(*spans)


def _groups_at(clause: Phrase, lead: Span, is_chinese: bool) -> tuple[list[Group], int]:
    words = clause[lead.at : lead.until]
    groups, at = [], lead.until
    if period := words.tokens[0].period:
        if clause.is_at(at, "of") and (end := english_noun_end(clause, at + 1)) > at + 1:
            return [Group(f"{period.unit} {clause[at:end].words}", True)], end
        groups = [Group(_PERIOD_NAMES[period.unit] if is_chinese else period.unit, True, period.unit)]
        # In "by month and region" the one word of grouping serves both.
        if not (words.text.lower().startswith(("by", "按")) and clause.length_at(at, *_JOINTS)):
            return groups, len(clause) - len(
                clause[at:].strip_start("group_verb", "one_row")
            ) if is_chinese else at
        at += clause.length_at(at, *_JOINTS)
    is_each = words.is_only("each")
    if not is_chinese:
        found = _english(clause, lead, at)
    elif is_each or words.is_only("apart"):
        found = _chinese_each(clause, lead)
    else:
        found = _chinese_by(clause, at)
    names, end = found or ([], lead.until if groups else 0)
    return [*groups, *(Group(name.text, is_each) for name in names if name.has_content)], end


def _chinese_by(clause: Phrase, start: int) -> Found | None:
    end = clause.next_of("group_verb", "each", "how_many_zh", start=start + 1)
    names = clause[start:end].dropping("period").strip_end("trailing", "de")
    if not names or names.has("comparison") or (names_a_measure(names) and not names.closing("aspect")):
        return None
    until = clause.skip(end, "group_verb", "trailing")
    return [name.strip_start("de") for name in names.split(*_JOINTS)], until


def _chinese_each(clause: Phrase, lead: Span) -> Found | None:
    marker, names, at = clause[lead.at : lead.until].text, [], lead.until
    if length := clause.length_at(at, "one_row"):
        return [], at + length
    if marker == "各" and clause.is_at(at, "asking", "opens_list") and len(clause.key_at(at)) == 1:
        return None
    if marker == "分" and not clause.is_at(at, "thing", "aspect"):
        return None
    if marker == "每" and (clause.is_at(at, "counter") or clause[: lead.at].text.endswith("均")):
        # 平均每次配送里程.
        return None
    if marker == "不同" and (clause.is_at(at, "de") or clause.is_at(lead.at - 1, "counter", "how_many_zh")):
        return None
    while (end := chinese_noun_end(clause, at)) > at:
        end += clause.is_at(end, "aside")
        names.append(clause[at:end])
        at = end
        following = at + clause.length_at(at, *_JOINTS)
        if following == at or not clause[following : chinese_noun_end(clause, following)].closing(
            "thing", "aspect"
        ):
            break
        at = following
    if not names:
        # The 各 of 各发了多少单 is an adverb. 每种收了多少钱 refers to a grouping already made.
        return ([], at) if marker not in ("各", "分", "不同") else None
    return names, clause.skip(at, "inside", "de", "one_row")


def _english(clause: Phrase, lead: Span, start: int) -> Found | None:
    marker = clause.tokens[lead.until - 1].key
    if _is_no_grouping(clause, lead, marker):
        return None
    names, end = list[Phrase](), start
    while True:
        start += clause.is_at(start, "determiner", "each")
        until = english_noun_end(clause, start, with_of=True)
        if marker == "each" and any(token.key == "'s" for token in clause[start:until]):
            # "Each depot's revenue".
            until = start + [token.key for token in clause[start:until]].index("'s")
            return [clause[start:until]], until + 1
        if marker == "each" and clause.is_at(lead.at - 1, "does") and clause[start:].is_only("verb"):
            # "How much did each take".
            break
        if until == start or (names and names_a_measure(clause[start:until])):
            break
        # "The depot they were returned to".
        if marker == "by" and clause.is_at(until, "pronoun") and not clause.has_gap(until):
            until = clause.next_of("comma", start=until)
        # The last word of "did each tutor cancel" is the verb.
        is_asked = clause.is_at(lead.at - 1, "does") and not clause.is_at(until, "verb", "auxiliary")
        until -= is_asked and until > start + 1
        # A remark that leaves rows out is of the whole report.
        until -= clause.is_at(until - 1, "aside") and _excludes(clause.tokens[until - 1].inner)
        names.append(clause[start:until])
        end = start = until
        while length := clause.length_at(start, *_JOINTS):
            start += length
        if start == end or (marker != "by" and clause.is_at(start, "determiner")):
            break
    names = [name for name in names if name.text.lower() != "one"]
    return (names, end) if names or marker == "each" else None


def _excludes(remark: str) -> bool:
    return bool(phrase_of(remark).opening("exclude_before"))


def _is_no_grouping(clause: Phrase, lead: Span, marker: str) -> bool:
    """As in "albums by Queen", "paid by card" and "price per unit"."""
    following, before = clause[lead.until :], lead.at - 1
    if following.opening("number", "comparison"):
        return True
    if marker == "per":
        is_of_rows = before < 0 or clause.is_at(before, "plural") or clause.key_at(before) in ("row", "line")
        return bool(following.opening("per_unit")) and not is_of_rows
    if marker != "by":
        return False
    is_passive = lead.until - lead.at == 1 and clause.is_at(before, "past")
    is_an_agent = following.opening("determiner") or following.is_at(
        english_noun_end(following, 0) - 1, "plural"
    )
    return bool(following.opening("name", "means", "quoted") or (is_passive and is_an_agent))
