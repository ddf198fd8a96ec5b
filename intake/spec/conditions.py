"""Words that limit rows or totals, as conditions: 批复金额不低于800万元, "status is open", 已发货的订单."""

from itertools import pairwise

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import TODAY, Window
from assetmatch.intake.spec.dating import absent_window, is_against_today
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.nouns import english_noun_end, names_a_report
from assetmatch.intake.spec.numerals import NUMBER, number
from assetmatch.intake.spec.phrases import Phrase, Span, phrase_of
from assetmatch.intake.spec.values import find_named, listed_values, name_end, quoted_end
from assetmatch.intake.spec.wordings import pattern

Stated = tuple[Condition, list[Phrase]]
"""A condition, and the words around it that it leaves."""

_STATES = ("comparison", "operator", "equals", "differs", "window", "is_past")
_MOST_IN_A_PIECE = 12


def read_conditions(text: str, *, negated: bool = False, implied: bool = False) -> list[Condition]:
    """A word such as "excluding" or 只算 holds for the rest of its clause."""
    found = []
    for clause in phrase_of(text).split("stop"):
        cue = clause.find("exclude_before", "drops")
        kept, gone = (clause[: cue.at], clause[cue.until :]) if cue else (clause, Phrase())
        found += conditions_in(kept.strip_start("only"), negated=negated, implied=implied)
        found += conditions_in(gone, negated=not negated)
    return found


def conditions_in(phrase: Phrase, *, negated: bool = False, implied: bool = False) -> list[Condition]:
    """Words that state no comparison or value come last, as a condition that only describes the rows."""
    found = [one for piece in _pieces(phrase.dropping("aside")) for one in _read(piece, implied)]
    # Each bound is negated by itself, so a range that is left out cannot be given as two.
    found = found if negated else _with_shared_subjects(found)
    # What is left beside an excluded value says only whose value it is.
    return [replace(one, negated=not one.negated) if negated and not one.implied else one for one in found]


def _with_shared_subjects(found: list[Condition]) -> list[Condition]:
    """金额大于100且小于500 names what is compared once for both bounds."""
    shared = found[:1]
    for before, one in pairwise(found):
        if not one.subject and _bound_a_range(before, one):
            one = replace(one, subject=before.subject, unit=one.unit or before.unit)
        shared.append(one)
    return shared


def _bound_a_range(first: Condition, second: Condition) -> bool:
    """Some number passes both, as none does with "over 500 or under 100"."""
    low, high = (first, second) if first.operator in (">", ">=") else (second, first)
    are_bounds = low.operator in (">", ">=") and high.operator in ("<", "<=") and low.values and high.values
    is_one_unit = first.unit == second.unit or not (first.unit and second.unit)
    return bool(are_bounds) and is_one_unit and float(low.values[0]) < float(high.values[0])


def _read(piece: Phrase, implied: bool) -> list[Condition]:
    found: list[Condition] = []
    pending = [(piece, implied)]
    while pending:
        piece, implied = pending.pop(0)
        rules = _RULES if len(found) < _MOST_IN_A_PIECE else ()
        if stated := next(filter(None, (rule(piece) for rule in rules)), None):
            found.append(stated[0])
            pending += [(rest, True) for rest in stated[1] if rest.has_content]
        elif piece.has_content:
            text = description(piece)
            found.append(Condition(text, text, implied=implied))
    return found


def description(rows: Phrase) -> str:
    """Without the small words at its ends. 被, 过 and 的 stay, since they say that something happened."""
    if not rows.is_chinese:
        return rows.trimmed().text
    edges = ("empty_verb", "conjunction", "adverb", "mark", "pronoun")
    return rows.strip_start("de", *edges).strip_end(*edges, *(["inside"] if rows.has("de") else [])).text


def _pieces(phrase: Phrase) -> list[Phrase]:
    joints = list(phrase.find_all("both", "and", "comma", "enumerator"))
    starts = [0, *(joint.until for joint in joints)]
    ends = [*(joint.at for joint in joints), len(phrase)]
    return phrase.split_at(
        joint
        for joint, start, end in zip(joints, starts, ends[1:], strict=False)
        if phrase.length_at(joint.at, "both")
        or (phrase.is_at(joint.at, "comma") and phrase.is_at(start, "negator") and phrase.has_gap(end))
        or _are_apart(phrase[start : joint.at], phrase[joint.until : end])
    )


def _are_apart(left: Phrase, right: Phrase) -> bool:
    """As against two values of one condition, as in "test and cancelled orders"."""
    if right.strip_start("adverb").opening("relative", "auxiliary", "verb", "negator", "leads_condition"):
        return True
    is_a_clause = left.has("relative") and bool(right.opening("past")) and not left.closing("past")
    return is_a_clause or (right.has(*_STATES) and bool(left)) or left.has("comparison", "operator", "window")


def _around(piece: Phrase, span: Span) -> tuple[Phrase, Phrase]:
    """Of the words before a comparison, those that describe the rows, and the noun that is compared."""
    before = piece[: span.at].strip_end("auxiliary", "adverb")
    start = before.after_last("leads_condition")
    if before.is_chinese:
        before = before.strip_end("particle")
        start = max(before.after_last("leads_condition", "de"), before.after_last_gap())
    return before[:start], before[start:]


def _absent(piece: Phrase) -> Stated | None:
    if not (absent := absent_window(piece)):
        return None
    span, window = absent
    before, after = piece[: span.at], piece[span.until :]
    inverted = after.find("absent_mark")
    if inverted and after.length_at(inverted.at + 1, "negator"):
        # 一张销售单都没开过 has its object first.
        after = after[inverted.at + 1 :] + after[: inverted.at].strip_start("asking", "number")
    text = (
        (before + after).strip_start("conjunction", "determiner").strip_end("preposition", "empty_verb").text
    )
    return Condition(piece.trimmed().text, text, window=window), []


def _past_due(piece: Phrase) -> Stated | None:
    """As in "past their due date" and 过了还款日."""
    if not (past := piece.find("is_past", "has_passed")):
        return None
    if piece.is_chinese:
        noun = piece[: past.until + 4].find("time_noun", start=past.until)
        end = noun.until if noun else past.until
    else:
        end = english_noun_end(piece, past.until)
    if end == past.until or piece[: past.at].closing("negator"):
        return None
    text, time = piece[past.at : end].text, piece[past.until : end].words
    condition = Condition(text, time, "<", other="today", window=Window(None, TODAY))
    return condition, [piece.without((past.at, end))]


def _dated(piece: Phrase) -> Stated | None:
    """到期日早于今天."""
    found = next((one for one in piece.find_all("dates") if is_against_today(piece, one.at)), None)
    if not found:
        return None
    rows, time = _around(piece, found)
    token, text = piece.tokens[found.at], (time + piece[found.at : found.until]).trimmed().text
    window, words = token.windows[0].window, time.trimmed().words.removesuffix("在")
    condition = Condition(text, words, ">=" if window.start else "<", other=token.text, window=window)
    return condition, [rows, piece[found.until :]]


def _compared(piece: Phrase) -> Stated | None:
    found = piece.find("comparison")
    comparison = piece.tokens[found.at].comparison if found else None
    if not (found and comparison):
        return None
    rows, subject = _around(piece, found)
    after = piece[found.until :]
    end = after.next_of("de", "conjunction") if piece.is_chinese else english_noun_end(after, 0)
    rest = after[end:]
    is_total = _is_summed(piece[len(rows) : found.at], rest)
    words = _in_total(subject + after[:end]) if is_total else (subject + after[:end]).trimmed().text
    values = tuple(comparison.values)
    condition = Condition(piece.trimmed().text, words, comparison.operator, values, unit=comparison.unit)
    return condition, [rows, rest.dropping("in_total")]


def _is_summed(before: Phrase, after: Phrase) -> bool:
    """Of the words around a comparison. "Overall rating" is a name, and 的订单一共多少 a question."""
    if before.is_chinese:
        return before.has("in_total")
    is_across = after.opening("across") and before.has("past", "verb")
    return bool(before.strip_end("auxiliary").closing("in_total") or after.has("in_total") or is_across)


def _in_total(subject: Phrase) -> str:
    """However a comparison is said to be on totals, its subject says so in one way."""
    said = subject.dropping("in_total").trimmed()
    return f"{said.words}合计" if said.is_chinese else f"{said.text} in total".strip()


def _compared_with_words(piece: Phrase) -> Stated | None:
    """库存低于预警库存."""
    found = piece.find("operator")
    comparison = piece.tokens[found.at].comparison if found else None
    if not (found and comparison) or comparison.operator in ("=", "<>"):
        return None
    rows, subject = _around(piece, found)
    after = piece[found.until :].strip_start("pronoun", "de", "determiner")
    end = after.next_of("de") if piece.is_chinese else english_noun_end(after, 0, with_of=True)
    if not (subject.has_content and end):
        return None
    # In 门店日报<草稿 and "Sales > Weekly report" the sign only parts a title.
    if piece.key_at(found.at) in ("<", ">") and (names_a_report(subject) or names_a_report(after[:end])):
        return None
    words = (
        _in_total(subject)
        if _is_summed(piece[len(rows) : found.at], after[end:])
        else subject.trimmed().words
    )
    condition = Condition(piece.trimmed().text, words, comparison.operator, other=after[:end].words)
    return condition, [rows, after[end:]]


def _compared_with_a_time(piece: Phrase) -> Stated | None:
    """As in "delivered after the promised date"."""
    for at, token in enumerate(piece):
        if token.key in ("before", "after") and piece.is_at(at - 1, "past", "time_noun"):
            start = piece.skip(at + 1, "determiner")
            end = english_noun_end(piece, start)
            if piece[start:end].closing("time_noun"):
                own = at - 2 if piece.is_at(at - 1, "time_noun") and at > 1 else at - 1
                text, subject, other = (
                    piece[own:end].text,
                    piece[own:at].trimmed().words,
                    piece[start:end].words,
                )
                condition = Condition(text, subject, "<" if token.key == "before" else ">", other=other)
                return condition, [piece[:own], piece[end:]]
    return None


def _equal(piece: Phrase) -> Stated | None:
    found = piece.find("differs", "contains", "equals", "colon", start=1)
    if not found:
        return None
    link, after = piece[found.at : found.until], piece[found.until :]
    rows, subject = _around(piece, found)
    if not _may_name_a_column(rows, subject, link, after) or after.is_at(0, "empty"):
        return None
    text, words, negated = piece.trimmed().text, subject.trimmed().words, link.is_only("differs")
    if negated and subject.closing("plural") and not after.is_at(0, "name", "quoted"):
        return Condition(text, after.trimmed().text, negated=True), [rows + subject]
    if negated and after.opening("possessive"):
        return Condition(text, words, "<>", other=after.trimmed().words), [rows]
    values, end = listed_values(after, after.skip(0, "now"), _value_end)
    if not values:
        return None
    if link.is_only("contains"):
        return Condition(text, words, "contains", tuple(values)), [rows, after[end:]]
    # 007 is a code.
    is_a_number = len(values) == 1 and pattern(rf"(?!0\d)(?=\d){NUMBER}").fullmatch(values[0])
    stated = (number(values[0]),) if is_a_number else tuple(values)
    return Condition(text, words, "=", stated, negated=negated), [rows, after[end:]]


def _may_name_a_column(rows: Phrase, subject: Phrase, link: Phrase, after: Phrase) -> bool:
    """ "Status is open" names one, and "tickets are open" and 票是放快递柜的 do not."""
    if not subject.has_content or subject.has("negator") or after.is_at(0, "verb"):
        return False
    if link.text == "是":
        return bool(subject.closing("aspect", "thing")) or after.is_at(0, "quoted")
    return not link.is_at(0, "auxiliary") or rows.has("leads_condition") or not subject.closing("plural")


def _value_end(phrase: Phrase, start: int) -> int:
    if phrase.is_at(start, "quoted", "name"):
        return max(quoted_end(phrase, start), name_end(phrase, start))
    if phrase.is_chinese:
        return phrase.next_of("de", "or", "and", "comma", "enumerator", "inside", "how_many_zh", start=start)
    at = start
    while at < len(phrase) and phrase.is_at(at, "word", "number") and phrase.tokens[at].is_content:
        if phrase.length_at(at, "negator", "describes") or (at > start and phrase.has_gap(at)):
            break
        at += 1
    return at


def _switched(piece: Phrase) -> Stated | None:
    """ "Auto-renew turned off" and "haven't switched on MFA" name a setting, and say whether it is set."""
    verb = piece.find("switched_on", "switched_off")
    if not verb:
        return None
    before, after = piece[: verb.at].strip_end("auxiliary", "adverb", "negator"), piece[verb.until :]
    if piece.is_chinese:
        end = after.next_of("de")
        is_off = end and not piece[: verb.at].closing("negator")
        return (
            (Condition(piece.trimmed().text, after[:end].words, negated=True), [before, after[end:]])
            if is_off
            else None
        )
    lead = max(before.after_last("has_a_setting"), before.after_last_gap())
    start = after.skip(0, "determiner")
    end = english_noun_end(after, start)
    if 0 < lead < len(before) and not before[lead:].has("relative"):
        rows, setting, rest = before[:lead], before[lead:], after
    elif end > start and (before.closing("relative") or piece[len(before) : verb.at].has("negator")):
        rows, setting, rest = piece[: verb.at], after[start:end], after[end:]
    else:
        return None
    is_off = bool(piece.length_at(verb.at, "switched_off")) != piece[: verb.at].has("negator")
    condition = Condition(piece.trimmed().text, f"{setting.trimmed().text} enabled", negated=is_off)
    return condition, [rows.dropping("negator"), rest]


def _named(piece: Phrase) -> Stated | None:
    named = find_named(piece)
    return (named.condition, [piece.without(named.span)]) if named else None


_RULES = (
    _absent,
    _past_due,
    _dated,
    _compared,
    _compared_with_words,
    _compared_with_a_time,
    _switched,
    _equal,
    _named,
)
