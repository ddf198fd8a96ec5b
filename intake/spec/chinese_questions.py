"""Chinese questions as noun phrases: 卖了多少件, 有多少人付过款, 是哪位医生转出的."""

from assetmatch.intake.spec.draft import Asked
from assetmatch.intake.spec.nouns import chinese_noun_end, names_a_measure
from assetmatch.intake.spec.phrases import Phrase
from assetmatch.intake.spec.values import find_named, without_values
from assetmatch.intake.spec.wordings import pattern

_UNITS = {"吨": "重量", "公斤": "重量", "公里": "里程", "小时": "时长", "分钟": "时长", "人次": "人次"}
_UNITS |= {"度": "度数", "升": "升数"}
_OWN_COUNTERS = ("件", "票", "次")
"""What these count is not the noun that they go with."""


def without_how_much(phrase: Phrase) -> Phrase | None:
    """油费各花了多少 asks for 油费. None if the phrase does not end so."""
    asked = phrase.strip_end("trailing", "money_counter", "time_counter")
    if not asked.closing("how_many_zh") or phrase.has("takes_share"):
        return None
    subject, verb = _subject_and_verb(asked[:-1])
    if _is_verb_alone(asked, subject, verb):
        return None
    named = subject if asked[:-1].closing("aspect_mark") and subject.has_content else subject + verb
    named = named.strip_end("particle", "adverb")
    if asked[:-1].closing("aspect_mark") and not subject.has_content:
        return None
    # 用户注册了多少 counts the users who registered.
    return verb + named if asked[:-1].closing("aspect_mark") and named.closing("thing", "record") else named


def _is_verb_alone(asked: Phrase, subject: Phrase, verb: Phrase) -> bool:
    """In 车间每种料各领了多少 the words before the grouping say which rows, and not what was taken."""
    if not (verb and asked[:-1].closing("aspect_mark")):
        return False
    is_apart = asked[: len(subject) + 1].after_last_gap() >= len(subject.strip_end("adverb"))
    return not subject.has_content or (is_apart and not names_a_measure(subject.trimmed()))


def _subject_and_verb(before: Phrase) -> tuple[Phrase, Phrase]:
    """Of the words before 多少: 小程序 and 进 in 小程序一共进了."""
    has_mark = bool(before.closing("aspect_mark"))
    if not has_mark and before.closing("particle", "adverb"):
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
    is_light = before[start:].strip_end("aspect_mark").is_only("light_verb") or verb.is_only("light_verb")
    return said[:start], Phrase() if is_light else verb[:-1] if is_repeated else verb


def _how_many(phrase: Phrase) -> Asked | None:
    how = phrase.find("how_many_zh")
    if not how or phrase.has("takes_share") or phrase.key_at(how.at - 1) == "哪":
        return None
    after = phrase[how.until :].strip_end("trailing")
    counter, after = after[: after.opening("counter")], after[after.opening("counter") :]
    subject, verb = _subject_and_verb(phrase[: how.at])
    if not counter and not verb and (some := _some_of(subject, after)):
        return some
    if not counter and (not after or phrase.key_at(how.at) == "几"):
        # 退了多少 names nothing but its verb.
        if not _is_verb_alone(phrase[: how.until], subject, verb):
            return None
        return Asked(verb.words + ("数量" if verb.closing("goods_verb") else "金额"), subject, verb.words)
    if counter.text == "人" and after and not after.is_at(0, "particle"):
        # 有多少人付过款: what they did comes after them.
        done = after.dropping("particle").words
        return Asked(f"{done}人数", subject, done)
    if counter.is_only("time_counter") and not after and phrase[: how.at].closing("length_of_time"):
        return None
    described, noun, rest = _counted(after)
    if counter and not (verb or rest) and 0 < (end := noun.next_of("thing", "record") + 1) < len(noun):
        # 多少家店在营业 goes on with a state, and 多少辆车进场 with a verb.
        noun, said = noun[:end], noun[end:]
        if said.opening("in_a_state") or said.has("comparison", "operator"):
            rest = said.strip_start("in_a_state")
        elif said.closing("thing", "record"):
            noun += said
        else:
            verb = said
    is_money = counter.is_only("money_counter")
    if is_money and not (verb or noun) and names_a_measure(subject.trimmed()):
        return None
    if not (verb or noun or is_money or counter.text in _OWN_COUNTERS):
        noun = _noun_before(subject)
    if not verb and rest.has("aspect_mark") and len(rest) <= 3:
        # 多少用户下过单.
        verb, rest = rest.dropping("aspect_mark"), Phrase()
    mean = pattern("平均(?:每个?.)?").search(phrase[: how.at].words)
    done = verb.strip_start("needs").words
    if mean:
        done = done.removeprefix(mean[0][2:]).replace(mean[0], "").removesuffix("要")
        subject = subject[: subject.next_of("on_average")] if subject.words.endswith(mean[0]) else subject
    words = f"{mean[0] if mean else ''}{done}{without_values(noun).words}{_measure_word(counter, noun)}"
    return Asked(words, subject + described + (noun if find_named(noun) else Phrase()) + rest, done)


def _some_of(subject: Phrase, after: Phrase) -> Asked | None:
    """会员里续费的有多少 and 会员里有多少续了费 count the noun before 里."""
    said = subject.strip_end("empty_verb", "adverb")
    is_said_after = said.closing("inside") and after.is_at(1, "aspect_mark")
    if not (is_said_after or (said.closing("de") and not after and len(said) < len(subject))):
        return None
    whole = said[: said.after_last("inside")].strip_end("inside")
    noun = whole[-1:].words if whole.closing("thing", "record") else ""
    return Asked(f"{noun}数" if noun else "数量", said + after)


def _noun_before(subject: Phrase) -> Phrase:
    """经销商有几家 counts the noun before its verb."""
    said = subject.strip_end("empty_verb", "adverb")
    start = max(said.after_last("de", "inside"), said.after_last_gap())
    return said[start:] if said.closing("thing", "record") else Phrase()


def _counted(after: Phrase) -> tuple[Phrase, Phrase, Phrase]:
    """After 多少: the words that describe the noun, the noun, and what is said of it."""
    start = after.next_of("de") + 1
    if start >= len(after) or after.is_at(0, "negator", "empty_verb"):
        start = 0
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
    if counter.is_only("money_counter"):
        return "金额"
    if counter.text in _UNITS:
        return _UNITS[counter.text]
    if noun and not counter:
        return "" if names_a_measure(noun) or noun.text.endswith(("款", "金", "税")) else "数"
    if noun:
        is_own = counter.text in _OWN_COUNTERS or (counter.text == "单" and not noun.closing("record"))
        return f"{counter.text}数" if is_own else "数"
    if counter.is_only("person_counter"):
        return "人数"
    return "数量" if not counter or counter.is_only("plain_counter") else f"{counter.text}数"


def _how_long(phrase: Phrase) -> Asked | None:
    if not (how := phrase.find("how_long")):
        return None
    said = Phrase(token for token in phrase.without(how).dropping("light_verb") if token.is_content)
    return Asked(f"{said.words}时长", Phrase())


def _what_share(phrase: Phrase) -> Asked | None:
    """Its words describe a part of the rows, and so limit none."""
    found = phrase.find("what_share")
    if not found or phrase.has("takes_share"):
        return None
    part = phrase[found.until :].dropping("adverb", "aspect_mark").trimmed()
    return Asked(f"{part.words}的比例", phrase[: found.at])


def _which(phrase: Phrase) -> Asked | None:
    """As a name in a list: 是哪位医生转出的 is 转出医生."""
    which = phrase.find("which")
    if not which or not phrase.has("particle"):
        return None
    noun = phrase[which.until : chinese_noun_end(phrase, which.until)]
    verb = phrase.without((which.at, which.until + len(noun))).dropping("particle", "adverb")
    return Asked(verb[-2:].words + noun.words, Phrase(), is_measure=False) if noun else None


READERS = (_what_share, _how_many, _how_long, _which)
