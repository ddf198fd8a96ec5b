"""What each window in a clause is for: the report, a time that is compared with today, or an absence."""

from assetmatch.intake.spec.calendar import TOMORROW, Day, Window
from assetmatch.intake.spec.draft import Draft, Said
from assetmatch.intake.spec.model import Doubt
from assetmatch.intake.spec.nouns import names_a_measure
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.windows import find_windows

_JOINTS = ("comma", "enumerator", "conjunction")
_ENDS_AN_EVENT = (
    "de",
    "mark",
    "each",
    "by",
    "how_many_zh",
    "ranking",
    "comparison",
    "period",
    "window",
    "aside",
    "inside",
)
_REACH = 12


def take_windows(clause: Phrase, draft: Draft) -> Phrase:
    """The clause without the report's windows. Those of conditions stay."""
    absent = absent_window(clause)
    spans = []
    for found in clause.find_all("window"):
        if (absent and absent[0].at <= found.at < absent[0].until) or is_against_today(clause, found.at):
            continue
        spans.append(with_its_grammar(clause, found))
        token = clause.tokens[found.at]
        for one in token.windows:
            draft.doubts += [Doubt(token.text, one.doubt)] if one.doubt else []
            if one.kind in ("year_before", "period_before"):
                draft.baseline = one.kind
            elif one.kind in ("span", "as_of") and not (one.kind == "as_of" and clause.has("is_past")):
                draft.windows.append(Said(one.window, token.text, _event(clause, spans[-1]), draft.sentence))
    return clause.without(*spans)


def with_its_grammar(clause: Phrase, window: Span) -> Span:
    """With the "in the" before it, or the 的 after it."""
    at, until = window
    if clause.is_chinese:
        at -= at > 0 and clause.tokens[at - 1].text in ("在", "于", "到", "从")
        until += until < len(clause) and clause.tokens[until].text in ("内", "里", "期间", "中")
        return Span(at, until + clause.is_at(until, "de"))
    if not clause.is_at(window.at, "now"):
        at -= at > 0 and clause.tokens[at - 1].key == "the"
        at -= clause.is_at(at - 1, "time_preposition") and not clause.tokens[window.at].text.endswith("'s")
    return Span(at, until)


def is_against_today(clause: Phrase, at: int) -> bool:
    """As in 到期日早于今天, which limits one time of a row and is not the report's window."""
    if not clause.is_at(at, "dates") or (found := clause.tokens[at].windows[0]).kind != "span":
        return False
    ends = {found.window.start, found.window.until}
    before = clause[max(at - 4, 0) : at].strip_end("auxiliary", "adverb")
    before = before[:-1] if before[-1:].text == "在" else before
    return ends in ({None, Day()}, {None, TOMORROW}) and bool(before.closing("time_noun"))


def absent_window(clause: Phrase) -> tuple[Span, Window] | None:
    """The days in which something is said not to have happened."""
    if not clause.has("negator"):
        return None
    is_absence = _is_chinese_absence if clause.is_chinese else _is_english_absence
    for at, token in enumerate(clause):
        until, found = at + 1, token.windows
        if token.is_("number") and until < len(clause) and not clause.is_at(at - 1, "comparison"):
            # "For 30 days" and 30天没登录 are windows only here.
            lead = "最近" if clause.is_chinese else "last "
            until += 1 + (clause.tokens[until].text == "个")
            found = tuple(find_windows(lead + clause[at:until].text))
        if found and found[0].kind == "span" and found[0].window.start:
            span = with_its_grammar(clause, Span(at, until))
            before = clause[max(span.at - _REACH, 0) : span.at]
            if is_absence(before, clause[span.until : span.until + _REACH]):
                return span, found[0].window
    return None


def _is_english_absence(before: Phrase, after: Phrase) -> bool:
    return before[before.after_last(*_JOINTS) :].has("lacks")


def _is_chinese_absence(before: Phrase, after: Phrase) -> bool:
    """最近30天没下单的客户 is one. 最近30天没发货的订单 are orders of those days."""
    said = after[: after.next_of("de", *_JOINTS)]
    denial = said.find("negator")
    if not denial:
        return False
    noun = after[len(said) + 1 : len(said) + 2] if after.is_at(len(said), "de") else said[2:][-1:]
    is_of_records = noun.is_only("record")
    is_a_measure = names_a_measure(said) and not after.is_at(len(said), "de") and said.key_at(0) != "没有"
    return said.has("absent_mark") or (denial.at == 0 and not is_of_records and not is_a_measure)


def _event(clause: Phrase, window: Span) -> str:
    """The words that say what happened in it."""
    if not clause.is_chinese:
        return _english_event(clause[max(window.at - _REACH, 0) : window.at].dropping("aside"))
    is_of_a_noun = clause.is_at(window.until - 1, "de")
    before, after = (
        clause[max(window.at - _REACH, 0) : window.at],
        clause[window.until : window.until + 3 * _REACH],
    )
    return "" if is_of_a_noun else _chinese_event(after, before)


def _english_event(before: Phrase) -> str:
    before = before.strip_end("preposition", "auxiliary", "period")
    before = before.strip_end("on_time")
    if before.closing("time_noun"):
        return before[-2:].trimmed().words
    before = before[before.after_last("comma") :]
    verbs = [one.at for one in before.find_all("past") if not _is_part_of_a_name(before, one.at)]
    if not verbs:
        return ""
    verb = verbs[-1]
    if before.key_at(verb + 1) == "place":
        return ""
    if before.key_at(verb) == "dated":
        return f"{before.key_at(verb - 1)} date".strip()
    return before[verb : verb + 1 + before.is_at(verb + 1, "verb_particle")].trimmed().words


def _is_part_of_a_name(phrase: Phrase, at: int) -> bool:
    """As in "net paid" and "cancelled orders"."""
    if phrase[max(at - 1, 0) : at].text in ("net", "gross", "units") or phrase.is_at(at, "comparing"):
        return True
    is_followed = (
        phrase.is_at(at + 1, "word")
        and phrase.tokens[at + 1].is_content
        and not phrase.is_at(at + 1, "verb_particle")
    )
    return is_followed and not phrase.is_at(at - 1, "plural", "relative", "auxiliary", "pronoun")


def _chinese_event(after: Phrase, before: Phrase) -> str:
    end = after.next_of(*_ENDS_AN_EVENT, "conjunction", "comparing", "empty_verb", "which", "which_ones")
    said = after[:end].strip_end("trailing", "report_noun")
    is_a_clause = after.is_at(end, "de", "enumerator", "conjunction") and not names_a_measure(said)
    if said.has("who") or (after.is_at(end, "conjunction") and after.has("distributes")):
        return ""
    is_a_noun = names_a_measure(said) or after.has("how_many_zh", "ranking", "comparing")
    if said.closing("thing", "aspect") or (is_a_noun and not is_a_clause):
        said = said[:-1] if end == len(after) and len(said) > 1 and not is_a_noun else Phrase()
    if not said and before.strip_end("equals").closing("time_noun"):
        said = before[before.after_last("de", "mark") :].strip_end("equals")
    return said.dropping("particle", "adverb").words
