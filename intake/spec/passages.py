"""Reads a passage clause by clause. Each of `_RULES` takes the words that it knows, and returns the rest."""

from assetmatch.intake.spec.clauses import clauses, sentences
from assetmatch.intake.spec.definitions import take_basis, take_definition, take_manner, take_time_basis
from assetmatch.intake.spec.draft import Aside, Draft, Kind
from assetmatch.intake.spec.limits import take_exclusion, take_kept, take_only
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure, without_asking
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.statements import read_statement
from assetmatch.intake.spec.wordings import wording

_ASKS = (
    "dates",
    "comparison",
    "enumerator",
    "each",
    "period",
    "how_many",
    "how_much",
    "how_many_zh",
    "ranking",
    "quoted",
)
_LIMITS = ("only", "exclude_before", "exclude_after", "name")


def read_passage(text: str, kind: Kind, draft: Draft) -> None:
    for sentence in sentences(phrase_of(text)):
        draft.sentence, draft.defining = draft.sentence + 1, ""
        for clause in clauses(sentence, lists_names=kind == "chat"):
            _read_clause(clause, kind, draft)
    asides, draft.asides = draft.asides, []
    for aside in asides:
        _read_aside(aside, draft)


def _read_clause(clause: Phrase, kind: Kind, draft: Draft) -> None:
    for rule in _RULES:
        clause = rule(clause, kind, draft)
        if not clause.has_content:
            return
    read_statement(clause, kind, draft)


def _read_aside(aside: Aside, draft: Draft) -> None:
    """In 回租（业务方向） the brackets say what the value is. Others hold clauses of their own."""
    remark = phrase_of(aside.remark)
    if (
        remark.is_chinese
        and len(remark) <= 2
        and remark.closing("aspect")
        and not remark.has("by", "regardless", "any_status", *_LIMITS)
    ):
        draft.conditions.append(
            Condition(f"{aside.words}({aside.remark})", aside.remark, "=", (aside.words,))
        )
    elif aside.words.endswith(" in"):
        values = tuple(one.text.strip("'\"") for one in remark.split("comma"))
        draft.conditions.append(Condition(f"{aside.words} ({aside.remark})", aside.words[:-3], "=", values))
    elif remark.opening("example") or remark.closing("example"):
        draft.chatter.append(aside.remark)
    elif (aside.remark.isupper() and aside.remark.isascii()) or aside.remark.startswith("flag "):
        # A code for the words before it.
        draft.subject.append(aside.remark)
    else:
        read_passage(aside.remark, "note", draft)


def _take_tables(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """从 t_his 取数."""
    spans = []
    for at, token in enumerate(clause):
        if "_" not in token.text and "." not in token.text:
            continue
        before = clause[max(at - 5, 0) : at]
        lead = len(before) - len(before.strip_end("from_table", "determiner", "colon", "preposition"))
        is_named = before[len(before) - lead :].has("from_table") or clause[at + 1 : at + 2].text in (
            "表",
            "table",
        )
        if is_named and wording("table_name").fullmatch(token.text):
            draft.tables.append(token.text)
            after = clause[at + 1 : at + 6]
            spans.append((at - lead, at + 1 + len(after) - len(after.strip_start("table_noun"))))
    return clause.without(*spans)


def _take_chatter(clause: Phrase, kind: Kind, draft: Draft) -> Phrase:
    """Greetings, purposes, and requests for what is done anyway."""
    if clause.has("rounding") and not clause.has("as_usual"):
        draft.unplaced.append(clause.text)
        return Phrase()
    if _is_as_usual(clause) or (kind != "title" and _is_chatter(clause, draft)):
        draft.chatter.append(clause.text)
        return Phrase()
    purpose = next((one for one in clause.find_all("for_a") if _is_a_purpose(clause[one.until :])), None)
    if purpose and kind == "chat":
        draft.chatter.append(clause[purpose.at :].text)
        return clause[: purpose.at]
    return clause


def _is_as_usual(clause: Phrase) -> bool:
    is_of_empty_groups = clause.opening("negator") and clause.closing("not_listed")
    return bool(is_of_empty_groups or clause.has("as_usual")) and not clause.has(
        "dates", "comparison", "enumerator"
    )


def _is_chatter(clause: Phrase, draft: Draft) -> bool:
    if clause.is_only("greeting") or (clause.opening("rhetorical") and not clause.has("dates")):
        return True
    is_said = clause.has("chatter") or (clause.is_chinese and clause.closing("used_for") and len(clause) > 1)
    asked = without_asking(clause)
    is_a_request = (
        names_a_measure(asked.dropping("chatter"))
        or clause.has(*_LIMITS)
        or (asked.has("de", "rows_shape") and not draft.has_topic and not clause.closing("used_for"))
    )
    return bool(is_said) and not clause.has(*_ASKS) and not is_a_request


def _is_a_purpose(words: Phrase) -> bool:
    """ "For an SMS campaign", at the end of a clause."""
    return (
        english_noun_end(words, 0) == len(words) and bool(words.closing("purpose")) and not words.has("name")
    )


_RULES = (
    _take_tables,
    take_definition,
    _take_chatter,
    take_time_basis,
    take_kept,
    take_basis,
    take_exclusion,
    take_manner,
    take_only,
)
