"""What a question asks for, as a noun phrase: 卖了多少件 is 卖件数, "how much did we refund" a refund amount."""

from dataclasses import replace
from typing import NamedTuple

from assetmatch.intake.spec.nouns import chinese_noun_end, english_noun_end, names_a_measure
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.values import find_named

_PARTICIPLES = {"sell": "sold", "buy": "bought", "pay": "paid", "send": "sent", "win": "won", "lose": "lost"}
_PARTICIPLES |= {
    "spend": "spent",
    "fly": "flown",
    "drive": "driven",
    "write": "written",
    "cancel": "cancelled",
}
_PARTICIPLES |= {"ship": "shipped", "run": "run", "admit": "admitted", "log": "logged", "submit": "submitted"}
_UNITS = {"吨": "重量", "公斤": "重量", "公里": "里程", "小时": "时长", "分钟": "时长", "人次": "人次"}
_ASKED_BY = {"why": "reason", "when": "date"}


class Asked(NamedTuple):
    words: str
    rows: Phrase
    """What it says of the rows."""
    event: str = ""
    is_measure: bool = True
    noun: str = ""
    """What "how many" counts."""


def read_question(phrase: Phrase) -> Asked | None:
    phrase = phrase.dropping("aside")
    readers = _CHINESE if phrase.is_chinese else _ENGLISH
    return next(filter(None, (read(phrase) for read in readers)), None)


def without_values(noun: Phrase) -> Phrase:
    """ "Business cabin tickets" are tickets. The value is a condition."""
    named = find_named(noun)
    rest = noun[named.span.until :].strip_start("de") if named else noun
    return rest or noun


def _verb_in(rest: Phrase) -> Span | None:
    """Of what follows "how many orders" or "how much"."""
    if past := next((one for one in rest.find_all("past") if not rest.is_at(one.at - 1, "determiner")), None):
        if not rest[: past.at].has("does", "preposition"):
            return past
    does = rest.find("does")
    if not does and not rest.is_at(0, "pronoun"):
        return None
    at = does.until if does else 0
    if rest.is_at(at, "pronoun"):
        at += 1
    elif not rest.has_gap(at):
        at += rest.is_at(at, "determiner")
        known = rest.find("verb", "light_verb", start=at + 1)
        at = known.at if known else max(english_noun_end(rest, at) - 1, at)
    return Span(at, at + 1) if at < len(rest) and rest.tokens[at].is_content else None


def _participle(verb: Phrase) -> str:
    word = verb.text.lower()
    if not verb or verb.is_at(0, "light_verb"):
        return ""
    return word if verb.is_at(0, "past") else _PARTICIPLES.get(word, f"{word.removesuffix('e')}ed")


def _how_many(phrase: Phrase) -> Asked | None:
    if not (how := phrase.find("how_many")):
        return None
    start = phrase.skip(how.until, "of", "determiner")
    end = english_noun_end(phrase, start)
    end = start if phrase.is_at(start, "past") and phrase.is_at(start + 1, "determiner") else end
    noun, rest = phrase[start:end], phrase[end:]
    verb = _verb_in(rest)
    event = _participle(rest[verb.at : verb.until]) if verb else ""
    if verb and event:
        rest = rest[: verb.at] + Phrase([replace(rest.tokens[verb.at], text=event)]) + rest[verb.until :]
    rows = phrase[: how.at] + noun + rest.dropping("does", "pronoun", "on_average", "light_verb")
    if phrase.has("on_average"):
        return Asked(f"average {noun.words}", rows, event)
    # In "how many people boarded" the verb is all that says what is counted.
    is_all = verb and len(rest) == 1 and event
    words = f"number of {without_values(noun).words} {event if is_all else ''}" if noun else "count"
    return Asked(words.strip(), rows, event, noun=without_values(noun).words)


def _how_much(phrase: Phrase) -> Asked | None:
    how = phrase.find("how_much")
    if not how and phrase[:1].text.lower() == "what" and phrase.is_at(1, "does", "pronoun", "determiner"):
        how = Span(0, 1)
    if not how:
        return None
    end = english_noun_end(phrase, how.until) if phrase.length_at(how.at, "how_much") else how.until
    noun, rest = phrase[how.until : end], phrase[end:].dropping("in_total")
    if noun.text.lower() not in ("", "money"):
        words = without_values(noun).words
        return Asked(words, phrase[: how.at] + noun + rest.dropping("does", "pronoun", "light_verb"))
    verb = _verb_in(rest)
    if not verb:
        state = rest.strip_start("auxiliary")
        size = len(state) if state.opening("include_before", "exclude_before") else english_noun_end(state, 0)
        return Asked(f"amount {state[:size].words}".strip(), phrase[: how.at] + state[size:])
    said, after = rest[verb.at : verb.until], rest[verb.until :]
    event, object_ = _participle(said), _object_of(after)
    doer = rest[: verb.at].trimmed()
    if rest.length_at(verb.at, "earning_verb") and not object_:
        return Asked("revenue", doer + after)
    what = after[object_.at : object_.until] if object_ else Phrase() if event else doer
    words = " ".join(filter(None, (what.words, said.words.lower() if event else "", "amount")))
    return Asked(words, phrase[: how.at] + doer + after, event)


def _object_of(after: Phrase) -> Span | None:
    """What was paid for: "on fuel", "in credit notes", "customers for shipping"."""
    for at, token in enumerate(after[:3]):
        if token.key in ("on", "in", "for") and not after.is_at(at + 1, "name", "determiner"):
            end = english_noun_end(after, at + 1)
            return Span(at + 1, end) if end > at + 1 else None
    return None


def _how_long(phrase: Phrase) -> Asked | None:
    if not (how := phrase.find("how_long")):
        return None
    rest = phrase.without(how).dropping("on_average", "light_verb")
    said = Phrase(token for token in rest if token.is_content).words
    if phrase.is_chinese:
        return Asked(f"{said}时长", Phrase())
    return Asked(
        f"{'average ' * phrase.has('on_average')}{said} duration".replace("  ", " ").strip(), Phrase()
    )


def _what_share(phrase: Phrase) -> Asked | None:
    """Its words describe a part of the rows, and so limit none."""
    found = phrase.find("what_share")
    if not found or phrase.has("takes_share"):
        return None
    part = phrase[found.until :].dropping("auxiliary", "adverb", "aspect_mark").trimmed().words
    return Asked(f"{part}的比例" if phrase.is_chinese else f"percentage of {part}", phrase[: found.at])


def _why_or_when(phrase: Phrase) -> Asked | None:
    """As names in a list: "why it failed", "when opened", "who it is assigned to"."""
    asks, verb = phrase[:1].text.lower(), phrase.find("past")
    if not verb or phrase[1 : verb.at].has_content or asks not in (*_ASKED_BY, "who"):
        return None
    said = phrase[verb.at :].dropping("pronoun")
    words = said.words if asks == "who" and len(said) > 1 else f"{said.words} {_ASKED_BY.get(asks, 'by')}"
    return Asked(words, Phrase(), is_measure=False)


def _subject_and_verb(before: Phrase) -> tuple[Phrase, Phrase]:
    """Of the words before 多少: 小程序 and 进 in 小程序一共进了."""
    has_mark = bool(before.closing("aspect_mark"))
    if (before.strip_end("adverb").closing("particle", "adverb") and not has_mark) or before.closing("adverb"):
        return before, Phrase()
    said = before.strip_end("aspect_mark", "complement")
    start = max(said.after_last("particle", "adverb", "pronoun"), said.after_last_gap())
    if has_mark and len(said) - start > 1 and said.tokens[start].text[0] != said.tokens[-1].text:
        # The segmenter leaves a verb that it does not know as two characters.
        is_in_two = len(said[-2:].words) == 2 and not said.is_at(len(said) - 2, "thing", "record")
        start = len(said) - 1 - is_in_two
    verb = said[start:]
    # 跑店跑了 says its verb twice.
    is_repeated = len(verb) > 1 and verb.tokens[0].text[0] == verb.tokens[-1].text
    is_light = before[start:].strip_end("aspect_mark").is_only("light_verb")
    return said[:start], Phrase() if is_light else verb[:-1] if is_repeated else verb


def _how_many_chinese(phrase: Phrase) -> Asked | None:
    how = phrase.find("how_many_zh")
    if not how or phrase.has("takes_share") or phrase.is_at(how.at - 1, "which"):
        return None
    after = phrase[how.until :].strip_end("trailing")
    counter, after = after[: after.opening("counter")], after[after.opening("counter") :]
    if not counter and (not after or phrase.tokens[how.at].text == "几"):
        return None
    subject, verb = _subject_and_verb(phrase[: how.at])
    if counter.text == "人" and after and not after.is_at(0, "particle"):
        # 有多少人付过款: what they did comes after them.
        done = after.dropping("particle")
        return Asked(f"{done.words}人数", subject, done.words)
    described, noun, rest = _counted(after)
    if counter.is_only("money_counter") and not (verb or noun) and names_a_measure(subject.trimmed()):
        return None
    if not (verb or noun) and counter.text not in ("件", "票", "次") and not counter.is_only("money_counter"):
        noun = _noun_before(subject)
    if not verb and rest.has("aspect_mark") and len(rest) <= 3:
        # 多少用户下过单.
        verb, rest = rest.dropping("aspect_mark"), Phrase()
    average = "平均" if "平均" in subject.text else ""
    words = f"{average}{verb.words}{without_values(noun).words}{_measure_word(counter, noun)}"
    return Asked(words, subject + described + (noun if find_named(noun) else Phrase()) + rest, verb.words)


def _noun_before(subject: Phrase) -> Phrase:
    """经销商有几家 counts the noun before its verb."""
    said = subject.strip_end("empty_verb", "adverb")
    return said[max(said.after_last("de", "inside"), said.after_last_gap()) :] if said.closing("thing", "record") else Phrase()


def _counted(after: Phrase) -> tuple[Phrase, Phrase, Phrase]:
    """After 多少: the words that describe the noun, the noun, and what is said of it."""
    start = 0
    if (
        (de := after.find("de"))
        and de.until < len(after)
        and not after.is_at(0, "negator")
        and after[:1].text != "是"
    ):
        start = de.until
    end = start
    while end < len(after) and after.tokens[end].is_content and not after.is_at(end, "negator", "quoted"):
        end += 1
    if after.is_at(end, "aspect_mark") and end - start > 1:
        end -= 1
    if end < len(after) and (last := after[start:end].after_last("record", "thing")):
        end = start + last
    if after[:start].text == "不同的":
        return Phrase(), after[:end], after[end:]
    return after[:start], after[start:end], after[end:]


def _measure_word(counter: Phrase, noun: Phrase) -> str:
    if not (counter or noun):
        return "数量"
    if counter.is_only("money_counter"):
        return "金额"
    if counter.text in _UNITS:
        return _UNITS[counter.text]
    if noun:
        is_amount = not counter and (names_a_measure(noun) or noun.text.endswith(("款", "金", "税")))
        return "" if is_amount else f"{counter.text}数" if counter.text in ("件", "次") else "数"
    return (
        "人数"
        if counter.is_only("person_counter")
        else "数量"
        if counter.is_only("plain_counter")
        else f"{counter.text}数"
    )


def _which_chinese(phrase: Phrase) -> Asked | None:
    """As a name in a list: 是哪位医生转出的 is 转出医生."""
    which = phrase.find("which")
    end = chinese_noun_end(phrase, which.until) if which else 0
    if not which or end == which.until:
        return None
    verb = phrase.without((which.at, end)).dropping("particle", "adverb")
    return (
        Asked(verb[-2:].words + phrase[which.until : end].words, Phrase(), is_measure=False)
        if phrase.has("particle")
        else None
    )


def without_how_much(phrase: Phrase) -> Phrase | None:
    """油费各花了多少 asks for 油费. None if the phrase does not end so."""
    asked = phrase.strip_end("trailing", "money_counter")
    if not asked.closing("how_many_zh") or phrase.has("takes_share"):
        return None
    subject, verb = _subject_and_verb(asked[:-1])
    named = subject if asked[:-1].closing("aspect_mark") and subject.has_content else subject + verb
    named = named.strip_end("particle", "adverb")
    # 用户注册了多少 counts the users who registered.
    return verb + named if asked[:-1].closing("aspect_mark") and named.closing("thing", "record") else named


_ENGLISH = (_how_many, _what_share, _how_much, _how_long, _why_or_when)
_CHINESE = (_what_share, _how_many_chinese, _how_long, _which_chinese)
