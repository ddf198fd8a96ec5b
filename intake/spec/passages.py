"""Reads a passage clause by clause. Each of `_RULES` takes the words that it knows, and returns the rest."""

from assetmatch.intake.spec.chatter import take_chatter, without_pleasantries
from assetmatch.intake.spec.clauses import clauses
from assetmatch.intake.spec.definitions import take_definition
from assetmatch.intake.spec.draft import Aside, Draft, Kind
from assetmatch.intake.spec.limits import take_exclusion, take_kept, take_only
from assetmatch.intake.spec.manners import take_basis, take_manner
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.nouns import conjuncts, ends_with_a_scope
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.statements import add_limit, read_statement
from assetmatch.intake.spec.time_bases import take_time_basis
from assetmatch.intake.spec.wordings import wording

_CUES = ("by", "regardless", "any_status", "only", "exclude_before", "exclude_after")


def read_passage(text: str, kind: Kind, draft: Draft) -> None:
    for sentence in without_pleasantries(phrase_of(text).split("stop"), kind, draft):
        draft.sentence, draft.defining = draft.sentence + 1, ""
        if kind == "chat" and ends_with_a_scope(sentence) and _ends_with_a_list(sentence[:-1]):
            draft.asides.append(Aside(sentence[-2:].words, sentence.tokens[-1].inner))
            sentence = sentence[:-1]
        for clause in clauses(sentence, lists_names=kind == "chat"):
            _read_clause(clause, kind, draft)
    asides, draft.asides = draft.asides, []
    for aside in asides:
        _read_aside(aside, draft)


def _ends_with_a_list(sentence: Phrase) -> bool:
    """One in which no other name has brackets or a window of its own."""
    names = conjuncts(sentence)[-3:]
    is_own = any(name.has("window") for name in names)
    return len(names) > 1 and not is_own and not any(ends_with_a_scope(name) for name in names)


def _read_clause(clause: Phrase, kind: Kind, draft: Draft) -> None:
    for rule in _RULES:
        clause = rule(clause, kind, draft)
        if not clause.has_content:
            return
    read_statement(clause, kind, draft)


def _read_aside(aside: Aside, draft: Draft) -> None:
    """Most hold clauses of their own."""
    words, remark = aside.words, phrase_of(aside.remark)
    text = f"{words} ({aside.remark})"
    if len(remark) <= 2 and remark.closing("aspect") and not remark.has(*_CUES):
        # In 回租（业务方向） the brackets say what the value is.
        draft.conditions.append(Condition(text, aside.remark, "=", (words,)))
    elif words.endswith(" in"):
        values = tuple(one.text.strip("'\"") for one in remark.split("comma"))
        draft.conditions.append(Condition(text, words.removesuffix(" in"), "=", values))
    elif remark.opening("example") or remark.closing("example"):
        draft.chatter.append(aside.remark)
    elif wording("code").fullmatch(aside.remark):
        draft.subject.append(aside.remark)
    else:
        read_passage(aside.remark, "note", draft)


def _take_tables(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """从 t_his 取数."""
    spans = []
    for at, token in enumerate(clause):
        if not (set(token.text) & {"_", "."} and wording("table_name").fullmatch(token.text)):
            continue
        before = clause[max(at - 5, 0) : at]
        lead = before[len(before.strip_end("from_table", "determiner", "colon", "preposition")) :]
        if lead.has("from_table") or clause.key_at(at + 1) in ("表", "table"):
            draft.tables.append(token.text)
            spans.append((at - len(lead), clause.skip(at + 1, "table_noun")))
    return clause.without(*spans) if spans else clause


def _take_lead_in(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """The 条件是 of 条件是库龄超过90天 is a label with no colon."""
    lead = clause.opening("lead_in")
    if not lead or not (draft.has_topic or draft.listed):
        return clause
    add_limit(clause[lead:], draft)
    return Phrase()


_RULES = (
    _take_tables,
    take_definition,
    take_chatter,
    take_time_basis,
    take_kept,
    take_basis,
    take_exclusion,
    take_manner,
    take_only,
    _take_lead_in,
)
