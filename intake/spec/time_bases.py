"""Which time dates the report, or some of its items: 按支付时间, "by the date of sale"."""

from assetmatch.intake.spec.draft import Definition, Draft, Kind
from assetmatch.intake.spec.nouns import english_noun_end
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.wordings import pattern

_LONGEST = 10
_MOST_IN_A_CLAUSE = 8


def take_time_basis(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """In a note, the words before it name the items that it is for."""
    for _ in range(_MOST_IN_A_CLAUSE):
        found = find_time_basis(clause)
        if not found or _is_a_grouping(clause, found[0], kind):
            break
        span, event = found
        before, after = clause[: span.at].strip_end("adverb", "describes"), clause[span.until :]
        if kind == "note" and before.has_content and not before.has("dates"):
            draft.times.append(Definition(before.trimmed().words, event))
            clause = after.strip_start("conjunction")
            continue
        if kind == "note" and draft.defining:
            draft.times.append(Definition(draft.defining, event))
        else:
            draft.time = draft.time or event
        return before + after
    return clause


def find_time_basis(clause: Phrase) -> tuple[Span, str] | None:
    """Its place, and the event that it names."""
    for lead in clause.find_all("basis_lead"):
        near = clause[lead.until : lead.until + _LONGEST]
        size, event = _chinese_time(near) if near.is_chinese else _english_time(near)
        if event:
            return Span(lead.at, clause.skip(lead.until + size, "reckons")), event
    return None


def _is_a_grouping(clause: Phrase, span: Span, kind: Kind) -> bool:
    """As "orders by ship date" and 按下单日期汇总 are. 按下单时间排序 is an order."""
    after = clause[span.until :]
    is_sorted = ranks(clause) and (after.has("ranking") or clause.has("sort_verb"))
    if is_sorted and not clause.has("reckons", "firm_basis_lead"):
        return True
    if not clause.is_chinese:
        return kind in ("chat", "title") and span.at > 0 and clause.tokens[span.at].key == "by"
    is_of_days = clause[span.at : span.until].strip_end("reckons").text.endswith("日期")
    is_asked_by_day = kind == "chat" and is_of_days and after.has_content
    return is_asked_by_day or bool(after.opening("group_verb", "joins_names"))


def _chinese_time(words: Phrase) -> tuple[int, str]:
    said = words[: words[:6].next_of("time_noun") + 1]
    if not said.closing("time_noun") or said.has("mark", "reckons", "group_verb", "joins_names"):
        return 0, ""
    return len(said), pattern("的?(?:时间|日期?|时点)$").sub("", said.words)


def _english_time(words: Phrase) -> tuple[int, str]:
    """As in "issue date", "the date of sale" and "the date it was received"."""
    start = words.skip(0, "determiner")
    if words.key_at(start) in ("date", "time", "when"):
        end = words.next_of("conjunction", "comma", start=start)
        said = words[start + 1 : end]
        return end, (said[said.next_of("past") :] or said).trimmed().words
    end = english_noun_end(words, start)
    return (end, words[start : end - 1].words) if words.key_at(end - 1) in ("date", "time") else (0, "")
