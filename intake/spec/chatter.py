"""Words that say nothing of the report: greetings, purposes, and requests for what is done anyway."""

from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure, states_a_limit
from assetmatch.intake.spec.phrases import Phrase

_MATTERS = (
    *("dates", "comparison", "ranking", "period", "each", "enumerator", "quoted", "name"),
    *("how_many", "how_much", "how_many_zh", "only", "exclude_before", "exclude_after"),
)
"""A clause with any of these is never chatter."""


def take_chatter(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    if clause.has("rounding") and not clause.has("as_usual"):
        draft.unplaced.append(clause.text)
        return Phrase()
    start = _purpose_start(clause) if kind != "title" else len(clause)
    said = clause[:start]
    if _is_as_usual(said) or (kind != "title" and _is_chatter(said, draft)):
        start = 0
    if start < len(clause):
        draft.chatter.append(clause[start:].text)
    return clause[:start]


def _is_as_usual(clause: Phrase) -> bool:
    """As 不用四舍五入 and 没下单的不用列 are."""
    is_of_empty_groups = clause.opening("negator") and clause.closing("not_listed")
    is_said = is_of_empty_groups or clause.has("as_usual")
    return bool(is_said) and not clause.has("dates", "comparison", "enumerator")


def _is_chatter(clause: Phrase, draft: Draft) -> bool:
    if clause.is_only("greeting") or (clause.opening("rhetorical") and not clause.has("dates")):
        return True
    if clause.has(*_MATTERS):
        return False
    said = clause.strip_start("pronoun")
    if unwanted := said.opening("not_needed"):
        return not states_a_limit(said[unwanted:])
    if clause.is_chinese and clause.closing("used_for") and len(clause) > 1:
        return True
    is_the_request = not draft.has_topic and clause.has("to_see", "de", "rows_shape")
    return clause.has("chatter") and not is_the_request and not names_a_measure(clause)


def _purpose_start(clause: Phrase) -> int:
    """Where "so that we can chase them", 用于对账 or "for an SMS campaign" begins. Otherwise the end."""
    for found in clause.find_all("so_that", "for_a"):
        before, words = clause[: found.at], clause[found.until :]
        if clause.length_at(found.at, "for_a"):
            is_a_purpose = words.closing("purpose") and english_noun_end(words, 0) == len(words)
        else:
            # 用于生产的物料 describes rows.
            is_a_purpose = not (before.is_chinese and (words.has("de") or not before.closing("trailing")))
        if is_a_purpose and not words.has(*_MATTERS):
            return found.at
    return len(clause)
