"""Clauses that say how all amounts are worked out: 按实付金额算, 不扣退款, "going by the issuing depot"."""

from assetmatch.intake.spec.conditions import conditions_in
from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.nouns import names_a_measure
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.wordings import wording

Manner = tuple[Span, Phrase]
"""Its place, and its words without the 按 and the 算."""


def take_basis(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """What an amount holds, such as tax or refunds. 含税的销售额 asks for one."""
    asks = kind == "chat" and clause.has("de")
    if asks or not wording("basis").match(clause.text):
        return clause
    draft.remarks.append(clause.text)
    return Phrase()


def take_manner(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """One that describes rows, as 按已完成的订单算 does, is a condition."""
    found = _chinese(clause, kind) if clause.is_chinese else _english(clause)
    if not found:
        return clause
    span, said = found
    rows = said[: said.after_last("de")]
    if rows.has("state") and not names_a_measure(said[len(rows) :]):
        draft.conditions += conditions_in(said)
    else:
        draft.conditions += conditions_in(rows, implied=True) if rows.has("state") else []
        draft.remarks.append(said.text)
    return clause.without(span)


def _english(clause: Phrase) -> Manner | None:
    lead = clause.opening("firm_basis_lead")
    return (Span(0, len(clause)), clause[lead:].trimmed()) if lead else None


def _chinese(clause: Phrase, kind: Kind) -> Manner | None:
    lead = clause.find("basis_lead")
    if not lead or ranks(clause):
        return None
    verb = clause.find("reckons", start=lead.until + 1)
    if verb and kind == "note" and (last := clause.closing("reckons")):
        verb = Span(len(clause) - last, len(clause))
    said = clause[lead.until : verb.at if verb else len(clause)].strip_end("trailing")
    # 按品牌统计 and 按品牌 are groupings, except in a note.
    is_reckoned = verb and not clause.length_at(verb.at, "group_verb")
    is_whole = lead.at == 0 and clause.key_at(0) != "以" and not said.has("group_verb", "how_many_zh")
    is_of_amounts = not verb and names_a_measure(said)
    if not said or not (is_reckoned or (is_whole and (kind == "note" or is_of_amounts))):
        return None
    return Span(lead.at, clause.skip(verb.until, "trailing") if verb else len(clause)), said
