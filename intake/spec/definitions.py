"""Clauses that say how things are worked out: definitions, the time that dates them, and what an amount holds."""

from assetmatch.intake.spec.conditions import conditions_in
from assetmatch.intake.spec.draft import Definition, Draft, Kind
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.wordings import pattern, wording

_LONGEST_TERM = 8


def take_definition(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """毛利 = 收入 − 成本, "net paid is before tax", 下过两单算复购."""
    if draft.defining and clause.opening("goes_on"):
        draft.definitions.append(Definition(draft.defining, clause.text))
        return Phrase()
    measures = [item for item in draft.items if is_measure(item)]
    if measures and (lead := clause.opening("that_is")) and read_formula(clause[lead:].text):
        draft.definitions.append(Definition(measures[-1].words, clause[lead:].text))
        return Phrase()
    for link in clause[: _LONGEST_TERM + 2].find_all("defines", "describes", "equals", "colon", start=1):
        term, body = clause[: link.at].strip_start("determiner", "relative").strip_end("adverb"), clause[link.until :]
        if (
            term
            and body
            and kind != "time"
            and _defines(term, clause[link.at : link.until], body, kind, draft)
        ):
            return _define(term, clause[link.at :], body, draft)
    for link in clause.find_all("counts_as", start=1):
        term = clause[link.until :].strip_start("determiner", "equals")
        is_another_cue = clause.is_at(link.at - 1, "negator") or clause.length_at(
            link.at - 1, "include_after", "only"
        )
        if 0 < len(term) <= 2 and not is_another_cue and _names_an_item(term, draft):
            draft.definitions.append(Definition(term.words, clause[: link.at].strip_end("adverb").text))
            return Phrase()
    return clause


def _defines(term: Phrase, link: Phrase, body: Phrase, kind: Kind, draft: Draft) -> bool:
    if term.has("wh", "how_many_zh", "by", "only", "pronoun") or body.has("how_many_zh"):
        return False
    if link.is_only("defines"):
        return not term.has("dates")
    if link.text == "=":
        return bool(read_formula(body.text)) or _names_an_item(term, draft, measures_only=kind != "note")
    if link.text == "按":
        return (
            (kind != "title"
            and not term.has("dates")
            and _names_an_item(term, draft)
            and not body.has("group_verb"))
            or ((kind == "note" and _names_an_item(term, draft))
            and not ranks(body))
        )
    is_of_a_measure = kind in ("note", "chat") and _names_an_item(term, draft, measures_only=True)
    return is_of_a_measure or (
        names_a_measure(term) and not term.has("asking") and bool(read_formula(body.text))
    )


def _names_an_item(term: Phrase, draft: Draft, *, measures_only: bool = False) -> bool:
    ours = pieces(term.words)
    items = (item for item in (*draft.listed, *draft.items) if is_measure(item) or not measures_only)
    if term.is_chinese:
        return any(term.words in item.words for item in items)
    return bool(ours) and any(ours <= pieces(item.words) for item in items)


def _define(term: Phrase, said: Phrase, body: Phrase, draft: Draft) -> Phrase:
    """`said` is the body with the word that links it. Returns what is said of another term."""
    draft.defining, rest = term.words, Phrase()
    if found := _find_time_basis(said):
        span, event = found
        draft.times.append(Definition(term.words, event))
        body, rest = said[len(said) - len(body) : span.at], said[span.until :]
        if rest.is_chinese:
            body, rest = body + rest.strip_start("enumerator"), Phrase()
    if (body := body.strip_end("reckons", "comma")).has_content:
        draft.definitions.append(Definition(term.words, body.text))
    return rest.strip_start("conjunction")


def take_time_basis(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """按支付时间, "by the date of sale": for the report, or for the items that the words before it name."""
    if not (found := _find_time_basis(clause)) or _is_a_grouping(clause, found[0], kind):
        return clause
    span, event = found
    before, after = clause[: span.at].strip_end("adverb", "describes"), clause[span.until :]
    if kind == "note" and before.has_content and not before.has("dates"):
        draft.times.append(Definition(before.trimmed().words, event))
        return take_time_basis(after.strip_start("conjunction"), kind, draft) if len(after) < 30 else after
    if kind == "note" and draft.defining:
        draft.times.append(Definition(draft.defining, event))
    else:
        draft.time = draft.time or event
    return before + after


def _is_a_grouping(clause: Phrase, span: Span, kind: Kind) -> bool:
    """As "orders by ship date" and 按下单日期汇总 are."""
    after = clause[span.until :]
    if (
        ranks(clause)
        and not clause.has("reckons", "firm_basis_lead")
        and (after.has("ranking", "sort_verb") or clause.has("sort_verb"))
    ):
        return True
    if clause.is_chinese:
        is_of_days = clause[span.at : span.until].strip_end("reckons").text.endswith("日期")
        return bool(after.opening("group_verb", "joins_names")) or (
            kind == "chat" and is_of_days and after.has_content
        )
    return kind in ("chat", "title") and span.at > 0 and clause.tokens[span.at].key == "by"


def _find_time_basis(clause: Phrase) -> tuple[Span, str] | None:
    """Its place, and the event that it names."""
    for lead in clause.find_all("basis_lead"):
        near = clause[lead.until : lead.until + 10]
        size, event = _chinese_time(near) if clause.is_chinese else _english_time(near)
        if event:
            rest = clause[lead.until + size :]
            return Span(lead.at, len(clause) - len(rest.strip_start("reckons"))), event
    return None


def _chinese_time(words: Phrase) -> tuple[int, str]:
    end = words[:6].next_of("time_noun") + 1
    said = words[:end]
    if not said.closing("time_noun") or said.has("mark", "reckons", "group_verb", "joins_names"):
        return 0, ""
    return end, pattern("的?(?:时间|日期?|时点)$").sub("", said.words)


def _english_time(words: Phrase) -> tuple[int, str]:
    """ "Issue date", "the date of sale", "the date it was received"."""
    start = int(words.is_at(0, "determiner"))
    end = english_noun_end(words, start)
    if words[start : start + 1].text.lower() in ("date", "time", "when"):
        end = words.next_of("conjunction", "comma", start=start)
        said = words[start + 1 : end]
        return end, (said[said.next_of("past") :] or said).trimmed().words
    noun = words[start:end]
    return (end, noun[:-1].words) if noun[-1:].text.lower() in ("date", "time") else (0, "")


def take_manner(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """按实付金额算, "going by the issuing depot". If it describes rows, as 按已完成的订单算 does, it is a condition."""
    found = _find_manner(clause, kind)
    if not found:
        return clause
    span, said = found
    rows = said[: said.after_last("de")]
    is_of_rows = rows.has("state") and not names_a_measure(said[len(rows) :])
    if rows.has("state"):
        draft.conditions += conditions_in(said if is_of_rows else rows, implied=not is_of_rows)
    if not is_of_rows:
        draft.remarks.append(said.text)
    return clause.without(span)


def _find_manner(clause: Phrase, kind: Kind) -> tuple[Span, Phrase] | None:
    if not clause.is_chinese:
        lead = clause.opening("firm_basis_lead")
        return (Span(0, len(clause)), clause[lead:].trimmed()) if lead else None
    lead = clause.find("basis_lead")
    if not lead or ranks(clause) or (clause.tokens[lead.at].text == "以" and not clause.has("reckons")):
        return None
    verb = clause.find("reckons", start=lead.until + 1)
    if verb and kind == "note" and (last := clause.closing("reckons")):
        verb = Span(len(clause) - last, len(clause))
    said = clause[lead.until : verb.at if verb else len(clause)].strip_end("trailing")
    is_reckoned = verb and not clause.length_at(verb.at, "group_verb")
    is_of_amounts = (
        lead.at == 0 and not verb and names_a_measure(said) and not said.has("group_verb", "how_many_zh")
    )
    is_noted = kind == "note" and lead.at == 0 and not said.has("group_verb")
    if not said or not (is_reckoned or is_of_amounts or is_noted):
        return None
    return Span(
        lead.at, clause.skip(verb.until, "trailing") if verb else len(clause)
    ), said


def take_basis(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """不扣退款, "before tax and shipping"."""
    if wording("basis").match(clause.text) and not (
        clause.is_chinese and kind == "chat" and clause.has("de")
    ):
        draft.remarks.append(clause.text)
        return Phrase()
    return clause
