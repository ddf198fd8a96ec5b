"""Clauses that define a term: 毛利 = 收入 − 成本, "net paid is before tax", 下过两单算复购."""

from assetmatch.intake.spec.draft import Definition, Draft, Kind
from assetmatch.intake.spec.formulas import operands, read_formula, read_ratio
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.merging import has_term, pieces
from assetmatch.intake.spec.model import Operation
from assetmatch.intake.spec.nouns import names_a_measure
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase
from assetmatch.intake.spec.time_bases import find_time_basis
from assetmatch.intake.spec.wordings import as_exclusion, wording

_LONGEST_TERM = 9
_NOT_IN_A_TERM = ("wh", "how_many_zh", "by", "only", "pronoun")


def take_definition(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    if kind == "note" and wording("counting_unit").fullmatch(clause.text):
        draft.remarks.append(clause.text)
        return Phrase()
    unnamed = _of_the_only_one(clause, draft) if kind == "note" else None
    if (
        definition := unnamed
        or _of_the_last(clause, draft)
        or _term_last(clause, draft)
        or _denied(clause, draft)
    ):
        draft.definitions.append(definition)
        return Phrase()
    links = clause[: _LONGEST_TERM + 1].find_all("defines", "describes", "equals", "colon", start=1)
    for link in links if kind != "time" else ():
        term = clause[: link.at].strip_start("determiner", "relative").strip_end("adverb")
        verb, body = clause[link.at : link.until], clause[link.until :]
        if term and body and _defines(term, verb, body, kind, draft):
            return _define(term, verb, body, draft)
    return clause


def _of_the_last(clause: Phrase, draft: Draft) -> Definition | None:
    """但还没起租 goes on with a definition, and "that's A divided by B" defines the measure before it."""
    if draft.defining and clause.opening("goes_on"):
        return Definition(draft.defining, clause.text)
    lead = clause.opening("that_is")
    if not lead or not read_ratio(clause[lead:].text):
        return None
    measures = [item for item in draft.items if is_measure(item)]
    return Definition(measures[-1].words, clause[lead:].text) if measures else None


def _of_the_only_one(clause: Phrase, draft: Draft) -> Definition | None:
    """A formula with no left side defines the one column that can be meant."""
    is_bare = wording("arithmetic").search(clause.text) and not clause.has("equals", "defines", "colon")
    formula = read_formula(clause.text) if is_bare else None
    if not isinstance(formula, Operation):
        return None
    used = {pieces(one.words) for one in operands(formula)}
    free = [one for one in (*draft.listed, *draft.items) if is_measure(one) and not one.formula]
    free = [one for one in free if pieces(one.words) not in used]
    rates = [one for one in free if wording("rate").search(one.words)] if formula.operator in "*/" else []
    meant = rates or free
    return Definition(meant[0].words, clause.text) if len(meant) == 1 else None


def _denied(clause: Phrase, draft: Draft) -> Definition | None:
    """让步接收不算合格 leaves rows out of one measure, and not out of the report."""
    link = clause.find("does_not_count_as", start=1)
    term = clause[link.until :].strip_start("determiner").strip_end("particle") if link else Phrase()
    if not (link and term and _names_an_item(term, draft)):
        return None
    return Definition(term.words, as_exclusion(clause[: link.at].trimmed().text))


def _term_last(clause: Phrase, draft: Draft) -> Definition | None:
    for link in clause.find_all("counts_as", start=max(len(clause) - 5, 1)):
        term = clause[link.until :].strip_start("determiner", "equals")
        # 不算 and 也算 say which rows count.
        before = link.at - 1
        is_a_limit = clause.is_at(before, "negator") or clause.length_at(before, "include_after", "only")
        if 0 < len(term) <= 2 and not is_a_limit and _names_an_item(term, draft):
            return Definition(term.words, clause[: link.at].strip_end("adverb").text)
    return None


def _defines(term: Phrase, verb: Phrase, body: Phrase, kind: Kind, draft: Draft) -> bool:
    """As "status is open" is a condition, a clause of that form defines a term only if the report uses it."""
    if term.has(*_NOT_IN_A_TERM) or body.has("how_many_zh") or (verb + body).is_only("trailing"):
        return False
    if verb.is_only("defines"):
        return not term.has("dates")
    if verb.text == "=":
        return bool(read_formula(body.text)) or _names_an_item(term, draft, measures_only=kind != "note")
    if verb.text == "按":
        is_a_grouping = kind == "title" or (kind != "note" and body.has("group_verb"))
        return not is_a_grouping and not ranks(body) and _names_an_item(term, draft)
    if kind in ("note", "chat") and _names_an_item(term, draft, measures_only=True):
        return True
    return names_a_measure(term) and not term.has("asking") and bool(read_formula(body.text))


def _names_an_item(term: Phrase, draft: Draft, *, measures_only: bool = False) -> bool:
    words = term.words
    items = (item for item in (*draft.listed, *draft.items) if has_term(item.words, words))
    return any(is_measure(item) or not measures_only for item in items)


def _define(term: Phrase, verb: Phrase, body: Phrase, draft: Draft) -> Phrase:
    """Returns what the clause goes on to say of another term."""
    draft.defining, said, rest = term.words, verb + body, Phrase()
    if found := find_time_basis(said):
        span, event = found
        draft.times.append(Definition(term.words, event))
        body, rest = said[len(verb) : span.at], said[span.until :]
    if rest.is_chinese:
        body, rest = body + rest.strip_start("enumerator"), Phrase()
    body = body.strip_end("reckons", "comma")
    if body.has_content:
        draft.definitions.append(Definition(term.words, body.text))
    return rest.strip_start("conjunction")
