"""Reads a passage clause by clause. Each of `_RULES` takes the words that it knows, and returns the rest."""

from assetmatch.intake.spec.clauses import clauses, sentences
from assetmatch.intake.spec.definitions import take_basis, take_definition, take_manner, take_time_basis
from assetmatch.intake.spec.draft import Aside, Draft, Kind
from assetmatch.intake.spec.limits import take_exclusion, take_kept, take_only
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure, states_a_limit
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
    start = _purpose_start(clause) if kind != "title" else len(clause)
    said = clause[:start]
    if _is_as_usual(said) or (kind != "title" and _is_chatter(said, draft)):
        start = 0
    if start < len(clause):
        draft.chatter.append(clause[start:].text)
    return clause[:start]


def _is_as_usual(clause: Phrase) -> bool:
    is_of_empty_groups = clause.opening("negator") and clause.closing("not_listed")
    return bool(is_of_empty_groups or clause.has("as_usual")) and not clause.has(
        "dates", "comparison", "enumerator"
    )


def _is_chatter(clause: Phrase, draft: Draft) -> bool:
    if clause.is_only("greeting") or (clause.opening("rhetorical") and not clause.has("dates")):
        return True
    if clause.has(*_ASKS, *_LIMITS):
        return False
    if unwanted := clause.strip_start("pronoun").opening("not_needed"):
        return not states_a_limit(clause.strip_start("pronoun")[unwanted:])
    if clause.is_chinese and clause.closing("used_for") and len(clause) > 1:
        return True
    is_a_request = not draft.has_topic and clause.has("to_see", "de", "rows_shape")
    return clause.has("chatter") and not is_a_request and not names_a_measure(clause)


def _purpose_start(clause: Phrase) -> int:
    """Where "so that we can chase them", 用于对账 or "for an SMS campaign" begins. Otherwise the end."""
    for found in clause.find_all("so_that", "for_a"):
        words = clause[found.until :]
        if clause.length_at(found.at, "so_that"):
            is_a_purpose = not words.has(*_ASKS, *_LIMITS) and not (found.at and words.has("de"))
        else:
            is_a_purpose = bool(words.closing("purpose")) and english_noun_end(words, 0) == len(words) and not words.has("name")
        if is_a_purpose and (not clause.is_chinese or found.at == 0 or clause[: found.at].closing("trailing", "rows_shape")):
            return found.at
    return len(clause)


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
