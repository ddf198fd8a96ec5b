"""A sentence cut into clauses."""

from assetmatch.intake.spec.nouns import is_a_clause, names_a_column, names_a_measure
from assetmatch.intake.spec.phrases import Phrase, Span

_OPENERS = ("opens_clause", "only", "exclude_before", "include_before", "regardless", "chatter", "drops")
_CLOSERS = ("exclude_after", "include_after", "only", "dropped", "no_bearing")
_GRAMMAR = ("window", "enumerator", "by", "each", "period", "asking", "reckons")
_LOOK_AHEAD = 40


def clauses(sentence: Phrase, *, lists_names: bool) -> list[Phrase]:
    """In English a comma also parts a list, and most of all where the passage `lists_names`."""
    if sentence.is_chinese:
        return sentence.split_at(_chinese_breaks(sentence, lists_names))
    breaks: list[Span] = []
    for mark in sentence.find_all("comma", "sign"):
        before = sentence[max(breaks[-1].until if breaks else 0, mark.at - _LOOK_AHEAD) : mark.at]
        after = sentence[mark.until : mark.until + _LOOK_AHEAD]
        if sentence.is_at(mark.at, "comma"):
            breaks += [mark] if _ends_clause(before, after, lists_names) else []
        elif sentence.tokens[mark.at].text in "-–—" and not any(token.text == "=" for token in before):
            breaks += [mark] if lists_names else []
    return sentence.split_at(breaks)


def _chinese_breaks(sentence: Phrase, lists_names: bool) -> list[Span]:
    """Some people part a list by commas too: 要订单号，客户，金额."""
    if not lists_names:
        return list(sentence.find_all("comma"))
    signs = sentence.find_all("comma", "colon", "sign")
    marks = [one for one in signs if not sentence.is_at(one.at, "sign") or _is_a_dash(sentence, one.at)]
    ends = [*(mark.at for mark in marks[1:]), len(sentence)]
    breaks, is_listing, start = [], False, 0
    for at, (mark, end) in enumerate(zip(marks, ends, strict=False)):
        before, after = sentence[start : mark.at], sentence[mark.until : end]
        third = (
            sentence[end + 1 : ends[at + 1]] if at + 1 < len(marks) and sentence.is_at(end, "comma") else None
        )
        is_listing |= bool(third) and are_columns([before, after, third or after])
        is_opened = bool(before.opening("opens_list")) and _is_a_bare_name(before.strip_start("opens_list"))
        name = after.strip_end("trailing")
        is_listing = _is_a_short_name(name) if is_listing else is_opened and _is_a_bare_name(name)
        is_listing &= sentence.is_at(mark.at, "comma") or is_opened
        breaks += [] if is_listing else [mark]
        start = mark.until
    return breaks


def _is_a_dash(sentence: Phrase, at: int) -> bool:
    """As against a minus sign."""
    token = sentence.tokens[at]
    is_before_a_list = sentence.is_at(at - 1, "record", "report_noun") and sentence[at : at + 5].has(
        "enumerator"
    )
    if token.text == "-" and is_before_a_list:
        return True
    if names_a_measure(sentence[max(at - 1, 0) : at]) and names_a_measure(sentence[at + 1 : at + 3]):
        return False
    is_long = token.text == "—" or (
        token.text == "-" and "-" in (sentence.key_at(at - 1), sentence.key_at(at + 1))
    )
    return (is_long or (token.text in "-–" and token.is_spaced)) and "=" not in sentence[
        max(at - _LOOK_AHEAD, 0) : at
    ].text


def are_columns(names: list[Phrase]) -> bool:
    """Bare names with nothing to announce them. Values would all end alike, or none be a column's name."""
    bare = [name.dropping("aside") for name in names]
    known = sum(map(names_a_column, bare))
    are_alike = len({name.key_at(len(name) - 1) for name in bare}) == 1 and not all(
        map(names_a_measure, bare)
    )
    is_enough = known > 1 or (known == 1 and len(bare) > 2 and not bare[-1].has("de"))
    return is_enough and not are_alike and all(map(_is_a_short_name, bare))


def _is_a_short_name(name: Phrase) -> bool:
    if name.is_chinese:
        is_a_measure = names_a_measure(name)
        return _is_a_bare_name(name.dropping("de", "window", "aspect_mark") if is_a_measure else name)
    is_led = name.opening("preposition", "wh", "example", "negator") or is_a_clause(name)
    return 0 < len(name) <= 5 and not is_led and not name.has("window", "comparison", "relative", "auxiliary")


def _is_a_bare_name(phrase: Phrase) -> bool:
    if not 0 < len(phrase) <= 4 or phrase.has(*_GRAMMAR, *_OPENERS, *_CLOSERS):
        return False
    return all(token.is_content or token.is_("joins_names") for token in phrase)


def _ends_clause(before: Phrase, after: Phrase, lists_names: bool) -> bool:
    segment = after[: after.next_of("comma")]
    if lists_names and _is_a_listed_question(before, after):
        return False
    if after.opening(*_OPENERS) or after.strip_start("conjunction").opening("exclude_before", "only"):
        return True
    if segment.closing("or_not") or before.is_only("greeting") or before.closing("only", "exclude_after"):
        return True
    bare = segment.strip_start("preposition", "determiner")
    # After two names, "annual value" is a third.
    is_a_name = before.has("comma") and segment.key_at(0).isalpha() and names_a_measure(segment[1:2])
    if (
        segment.opening("comparison")
        or (segment.opening("period") and not is_a_name)
        or bare.is_only("dates", "ranking")
    ):
        return True
    is_enumerated = _is_enumerated(after)
    if segment.strip_end("trailing").closing(*_CLOSERS):
        return not (is_enumerated and len(before) == 1)
    if lists_names:
        return bool(before.opening("preposition", "each", "dates") and not before.opening("opens_list", "by"))
    return bool(before.closing("dates")) or not (is_enumerated or len(segment) == 1)


def _is_a_listed_question(before: Phrase, after: Phrase) -> bool:
    """As in "their email, how many orders and what they came to"."""
    is_fronted = before.opening("preposition", "each", "greeting", "firm_basis_lead", "dates")
    if is_fronted or before.has("wh") or not after.opening("wh"):
        return False
    return before.has("comma") or _is_enumerated(after, longest=8)


def _is_enumerated(after: Phrase, longest: int = 2) -> bool:
    """Short parts lead up to an "and" or an "or"."""
    parts = after[: after.next_of("conjunction")].split("comma")
    return after.has("conjunction") and all(len(part) <= longest for part in parts)
