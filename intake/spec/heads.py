"""What a clause asks for by a question or at its head, as against what it says of the rows."""

from itertools import pairwise

from msgspec.structs import replace

from assetmatch.intake.spec.chinese_questions import without_how_much
from assetmatch.intake.spec.draft import Asked, Draft
from assetmatch.intake.spec.items import is_measure, items_named
from assetmatch.intake.spec.model import Condition, Item
from assetmatch.intake.spec.nouns import (
    chinese_noun_end,
    conjuncts,
    english_noun_end,
    names_a_measure,
    without_asking,
)
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.questions import read_question
from assetmatch.intake.spec.values import without_values
from assetmatch.intake.spec.wordings import wording

_OPENS_A_TAIL = ("preposition", "relative", "pronoun", "auxiliary", "comparison", "negator", "adverb")


def asked_thing(clause: Phrase) -> str:
    """The noun of "which suppliers", 哪些设备 or 欠费的业主都有谁."""
    if clause.is_chinese and (who := clause.find("who_they_are")) and not ranks(clause):
        said = clause[: who.at].strip_end("adverb")
        return said[said.after_last("de") :].words if said.has("de") else ""
    which = clause.find("which_ones")
    if not which or (which.at > 0 and not clause.is_chinese and clause[: which.at].strip_start("asking")):
        return ""
    rest = clause[which.until :].strip_start("of", "determiner")
    end = chinese_noun_end(rest, 0) if clause.is_chinese else english_noun_end(rest, 0)
    return without_values(rest[:end]).words


def without_which_kind(clause: Phrase, draft: Draft) -> Phrase:
    """取消的单都是啥原因 asks for a row for each reason."""
    which = clause.find("which_kind")
    noun = clause[which.until :].strip_end("trailing") if which else Phrase()
    if not which or not noun.closing("aspect") or len(noun) > 2 or ranks(clause):
        return clause
    draft.items += [replace(one, implied=True) for one in items_named(noun, "group")]
    return clause[: which.at].strip_end("adverb", "empty_verb", "because_of")


def take_heads(clause: Phrase, draft: Draft, *, is_of_those: bool = False) -> Phrase:
    """Takes what the clause asks for, and returns what it says of the rows.

    If it `is_of_those` that were counted before, as after 其中, what it says limits only its own measure.
    """
    if (clause.closing("inside") or clause.opening("preposition")) and not read_question(clause):
        return clause
    parts = _asked_parts(_without_values_apart(clause, draft))
    questions = [read_question(part) for part in parts]
    asked = [(part, one) for part, one in zip(parts, questions, strict=True) if one]
    rows = _take_questions(asked, draft, is_of_those)
    heads: list[Item] = []
    for at, part in enumerate(parts):
        if not questions[at]:
            described, items = _read_head(part, is_first=at == 0 or part.is_at(0, "determiner"))
            heads += items
            rows += described if any(map(is_measure, items)) or len(parts) > 1 else part
    draft.subject += [item.words for item in heads]
    are_asked = any(map(is_measure, heads)) or len(parts) > 1
    (draft.items if are_asked else draft.headed).extend(heads)
    return rows


def _take_questions(questions: list[tuple[Phrase, Asked]], draft: Draft, is_of_those: bool) -> Phrase:
    """In "how many were opened and how many closed" each verb limits its own measure."""
    rows, noun = Phrase(), ""
    are_apart = len({asked.event for _, asked in questions if asked.event}) > 1
    for part, asked in questions:
        if not asked.is_measure:
            rows += part
            continue
        items = [replace(one, implied=True) for one in items_named(part)]
        noun = asked.noun or noun
        if part.opening("how_many_zh") and draft.items and draft.items[-1].aggregation == "avg":
            # The 平均 of 平均充多少分钟、多少度 holds for both.
            items = [replace(one, aggregation="avg", of=one.words) for one in items]
        if are_apart and noun and asked.event:
            items = [replace(items[-1], words=f"number of {noun} {asked.event}")]
        elif own := _of_some(part, asked, draft, is_of_those):
            items = [replace(items[-1], words=own)]
        else:
            rows += asked.rows
            draft.event = draft.event or ("" if are_apart else asked.event)
        draft.items += items
    return rows


def _of_some(part: Phrase, asked: Asked, draft: Draft, is_of_those: bool) -> str:
    """A second count that is of some of the first: 其中不合格的有几批, "and how many didn't turn up"."""
    earlier = next((one.words for one in reversed(draft.items) if is_measure(one)), "")
    said = asked.rows.strip_start("of_those", "conjunction").strip_end("empty_verb", "adverb", "de")
    if not (earlier and said.has_content):
        return ""
    if part.is_chinese:
        return f"{said.words}的{asked.words}" if is_of_those or part.opening("of_those") else ""
    if asked.noun or not earlier.startswith("number of "):
        return ""
    counted = phrase_of(earlier).strip_end("past")
    return f"{counted.text} that {said.strip_start('auxiliary').text}"


def _read_head(part: Phrase, *, is_first: bool) -> tuple[Phrase, list[Item]]:
    """The words that say which rows, and the items that the others name."""
    if part.opening("preposition"):
        return part, []
    asides = part[len(part.strip_end("aside")) :]
    amount = without_how_much(part.strip_end("aside")) if part.is_chinese else None
    are_there = part.has("de") and part[: part.next_of("how_many_zh")].closing("there_are")
    amount = amount + asides if amount else None
    part = without_asking(amount or part)
    if summed := _total_of(part):
        return summed, [replace(one, implied=True) for one in items_named(_amount_of(summed), "measure")]
    described, head = _chinese_head(part, is_first) if part.is_chinese else _english_head(part)
    plain = without_values(head)
    if not plain.has_content:
        return part, []
    items = items_named(plain)
    if amount and not any(map(is_measure, items)):
        # 会员有多少 counts them.
        counted = plain.closing("thing", "record") or are_there
        items = [replace(one, words=f"{one.words}数" if counted else one.words) for one in items]
    items = [replace(one, role=one.role or ("measure" if amount else ""), implied=True) for one in items]
    return described if len(plain) == len(head) else part, items


def _total_of(part: Phrase) -> Phrase | None:
    """The rows of "the total of all unpaid fines"."""
    said = part.strip_start("determiner")
    is_total = said.key_at(0) in ("total", "sum") and said.is_at(1, "of") and said.is_at(2, "determiner")
    rows = said[2:].strip_start("determiner")
    return rows if is_total and rows[: english_noun_end(rows, 0)].closing("plural") else None


def _amount_of(rows: Phrase) -> Phrase:
    noun = without_values(rows[: english_noun_end(rows, 0)]).strip_start("state", "past", "bare_amount")
    return phrase_of(f"total {noun.words}{'' if names_a_measure(noun[-1:]) else ' amount'}")


def _chinese_head(part: Phrase, is_first: bool) -> tuple[Phrase, Phrase]:
    """Only the first of several names has the words that hold for them all."""
    start = 0
    if is_first:
        own = part[: part.next_of("takes_share")].strip_end("de")
        if wording("part_of_rows").fullmatch(part[own.after_last_gap() :].words):
            # What it says of the part limits no rows.
            start = max(own.after_last("inside"), own.after_last_gap())
            return part[:start], part[start:]
        gap = own.after_last_gap()
        start = own.after_last("de", "inside", "comparison", "operator")
        start = max(start, gap if own[:gap].closing("thing", "record") else 0)
    if wording("basis").fullmatch(part[:start].strip_end("de").words):
        return Phrase(), part
    if part[start:].is_only("bare_name") and start > 1:
        # 老师的名字 is no name without its noun.
        return part[:start], part[start - 2 :]
    return part[:start], part[start:].strip_end("report_noun") or part[start:]


def _english_head(part: Phrase) -> tuple[Phrase, Phrase]:
    start = _tail_start(part)
    head, described = part[:start], part[start:]
    if described.is_at(0, "pronoun") and described.is_at(1, "past") and not head.closing("plural"):
        # "The postage we paid" is the postage paid.
        return described[2:], head + described[1:2]
    if head.is_only("bare_name") and described.opening("of"):
        return described, part[: english_noun_end(part, 0, with_of=True)]
    return described, head.strip_end("of", "conjunction")


def _tail_start(part: Phrase) -> int:
    """Where an English noun phrase ends, and what says which rows begins."""
    return next((at for at in range(1, len(part)) if _opens_tail(part, at)), len(part))


def _opens_tail(part: Phrase, at: int) -> bool:
    word, before = part.tokens[at].key, part[max(at - 4, 0) : at]
    if word in ("per", "'s") or part.is_at(at + 1, "unit") or wording("basis").match(part[at : at + 3].text):
        return False
    if word == "to" and before.closing("time_noun", "unit"):
        return False
    if word == "of":
        if part.key_at(at - 1) in ("number", "count") and part.is_at(at + 1, "name"):
            return False
        return part.is_at(at + 1, "determiner", "name") and not wording("share").search(before.text)
    if (
        part.is_at(at - 1, "plural")
        and at < len(part) - 1
        and (part.is_at(at, "past") or word.endswith("ing"))
    ):
        return not names_a_measure(before[-1:])
    return part.is_at(at, *_OPENS_A_TAIL)


def _without_values_apart(clause: Phrase, draft: Draft) -> Phrase:
    """In 全职和兼职各有多少位 and "new vs returning customers" each of the two is to have a row."""
    values = _chinese_values(clause) if clause.is_chinese else _english_values(clause)
    if not values:
        return clause
    if kind := values[values.after_last("and_such") :] if values.has("and_such") else None:
        # 现金、微信这些方式 gives examples, and leaves none out.
        draft.items += [replace(one, implied=True) for one in items_named(kind, "group")]
    else:
        draft.conditions.append(Condition(values.text, values.text, apart=True, implied=True))
        draft.subject.append(values.words)
    return Phrase(token for token in clause if token not in values.tokens)


def _chinese_values(clause: Phrase) -> Phrase | None:
    if not (each := clause.find("distributes")):
        return None
    listed = clause[: each.at]
    values = listed[: listed.after_last("de") or each.at].strip_start("asking").strip_end("de")
    values = values[values.after_last_gap() : len(values) - (values.key_at(len(values) - 1) == "平均")]
    names = conjuncts(values)
    are_values = not any(names_a_measure(name) or name.has("how_many_zh") for name in names)
    return values if len(names) > 1 and are_values else None


def _english_values(clause: Phrase) -> Phrase | None:
    versus = clause.find("versus", start=2)
    if not versus:
        return None
    start = clause[: versus.at].after_last("preposition")
    values = clause[start : english_noun_end(clause, versus.until)]
    return values if start and not names_a_measure(values) else None


def _asked_parts(clause: Phrase) -> list[Phrase]:
    """A conjunction may also join two descriptions of the rows, as in 北京和上海的销售额."""
    names = conjuncts(clause)
    if clause.is_chinese:
        asking = (
            at for at, name in enumerate(names) if name.has("de", "how_many_zh") or names_a_measure(name)
        )
        first = next(asking, 0)
        if first and names[first].has("de", "how_many_zh") and not names[0].closing("bare_name", "time_noun"):
            return [_joined(clause, names[: first + 1]), *names[first + 1 :]]
        return names
    for at, (name, following) in enumerate(pairwise(names)):
        starts_anew = following.opening("wh", "possessive") or names_a_measure(
            following[: _tail_start(following)]
        )
        if _tail_start(name) < len(name) and not starts_anew:
            return [*names[:at], _joined(clause, names[at:])]
    return names


def _joined(clause: Phrase, names: list[Phrase]) -> Phrase:
    first, last = names[0].tokens[0].place, names[-1].tokens[-1].place
    return Phrase(token for token in clause if first <= token.place <= last)
