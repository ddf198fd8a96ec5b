"""Words that say nothing of the report: greetings, purposes, and requests for what is done anyway."""

from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.nouns import english_noun_end, names_a_measure, states_a_limit
from assetmatch.intake.spec.phrases import Phrase
from assetmatch.intake.spec.wordings import wording

_MATTERS = (
    *("dates", "comparison", "ranking", "period", "each", "enumerator", "quoted", "name"),
    *("how_many", "how_much", "how_many_zh", "only", "exclude_before", "exclude_after"),
)
"""A clause with any of these is never chatter."""
_SAYS_MORE = (*(one for one in _MATTERS if one != "name"), "by", "state", "past", "plural", "de")
_ASKS = ("wh", "which_ones", "how_many_zh")


def without_pleasantries(sentences: list[Phrase], kind: Kind, draft: Draft) -> list[Phrase]:
    """Without the sentence that only leads up to a request, and the name under its thanks."""
    gone = []
    if len(sentences) > 1 and sentences[-2].strip_end("comma").is_only("sign_off") and len(sentences[-1]) < 4:
        gone += sentences[-2:] if not sentences[-1].has(*_SAYS_MORE) else []
    if sentences and kind in ("chat", "title"):
        sentences = [_without_address(sentences[0], draft), *sentences[1:]]
    if sentences and sentences[-1].opening("sign_off") and wording("address").fullmatch(sentences[-1].text):
        gone.append(sentences[-1])
    asks = next((at for at, one in enumerate(sentences) if one.has(*_ASKS) or one.opening("asking")), 0)
    if kind == "chat" and asks and _names_its_rows(sentences[asks]):
        gone += filter(_is_a_preamble, sentences[:asks])
    draft.chatter += [one.text for one in gone]
    return [one for one in sentences if one not in gone]


def _without_address(sentence: Phrase, draft: Draft) -> Phrase:
    """Without 小王，or "Hi Sam, for the audit" before the words that ask."""
    comma = sentence[:6].find("comma")
    said = sentence[: comma.at] if comma else Phrase()
    is_said = said.is_only("greeting") or (
        wording("address").fullmatch(said.text) and not said.has("dates", "plural")
    )
    start = comma.until if comma and is_said and sentence[comma.until :].has("asking", *_ASKS) else 0
    if lead := sentence.length_at(start, "for_a"):
        end = english_noun_end(sentence, start + lead)
        request = sentence.skip(end, "comma")
        start = (
            request if sentence[:end].closing("purpose") and sentence.length_at(request, "asking") else start
        )
    draft.chatter += [sentence[:start].strip_end("comma").text] if start else []
    return sentence[start:]


def _names_its_rows(request: Phrase) -> bool:
    """ "How many by reason?" does not, and leans on the sentence before it."""
    said = request.dropping("bare_amount", "bare_count", "how_many", "how_much", "asking")
    return said.has("plural") or names_a_measure(said)


def _is_a_preamble(sentence: Phrase) -> bool:
    """It says what the writer is doing or feeling: "I'm planning a display", "Worried about churn"."""
    said = sentence.strip_start("greeting", "mark")
    doing = said.strip_start("i_am", "adverb")
    is_busy = doing.key_at(0).endswith("ing") and (len(doing) < len(said) or doing.key_at(1) == "to")
    return bool(is_busy or doing.opening("concerned")) and not doing[1:].has(*_MATTERS, "state", "past")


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
    is_said = is_of_empty_groups or clause.has("as_usual") or wording("counted_once").fullmatch(clause.text)
    return bool(is_said) and not clause.has("dates", "comparison", "enumerator")


def _is_chatter(clause: Phrase, draft: Draft) -> bool:
    if clause.is_only("greeting") or (clause.opening("rhetorical") and not clause.has("dates")):
        return True
    said = clause.strip_start("pronoun")
    if said.opening("needed_for") and not said.has("dates", "each", "plural"):
        return True
    if clause.has(*_MATTERS):
        return False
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
