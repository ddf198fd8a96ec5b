"""English questions as noun phrases: "how many orders did we ship", "why it failed"."""

from dataclasses import replace

from assetmatch.intake.spec.draft import Asked
from assetmatch.intake.spec.nouns import english_noun_end
from assetmatch.intake.spec.phrases import Phrase, Span
from assetmatch.intake.spec.values import without_values

_PARTICIPLES = {"sell": "sold", "buy": "bought", "pay": "paid", "send": "sent", "win": "won", "lose": "lost"}
_PARTICIPLES |= {"spend": "spent", "fly": "flown", "drive": "driven", "write": "written", "run": "run"}
_PARTICIPLES |= {"keep": "kept", "hold": "held", "lend": "lent", "teach": "taught", "leave": "left"}
_DOUBLES_ITS_END = ("cancel", "ship", "admit", "submit", "log", "drop", "stop", "plan", "transfer", "refer")
_ASKED_BY = {"why": "reason", "when": "date", "who": "by", "how": "method"}


def _verb_in(rest: Phrase) -> Span | None:
    """Of what follows "how many orders" or "how much"."""
    past = next((one for one in rest.find_all("past") if not rest.is_at(one.at - 1, "determiner")), None)
    if past and not rest[: past.at].has("does", "preposition"):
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
    """Empty for a verb that names no event, such as "get"."""
    word = verb.key_at(0)
    if not verb or verb.is_at(0, "light_verb"):
        return ""
    stem = word + word[-1] if word in _DOUBLES_ITS_END else word.removesuffix("e")
    return word if verb.is_at(0, "past") else _PARTICIPLES.get(word, f"{stem}ed")


def _opens_with_count(phrase: Phrase) -> bool:
    """As a verb, and not as in the column "count closed issues"."""
    if not (phrase.opening("count_verb") and len(phrase) > 1 and phrase.tokens[1].is_content):
        return False
    first = phrase.tokens[0]
    return phrase.has("plural") and (first.place > 0 or first.text.istitle() or phrase.has_gap(1))


def _how_many(phrase: Phrase) -> Asked | None:
    if not (how := phrase.find("how_many") or (Span(0, 1) if _opens_with_count(phrase) else None)):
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
    """And "what did we spend"."""
    if how := phrase.find("how_much"):
        end = english_noun_end(phrase, how.until)
    elif phrase.key_at(0) == "what" and phrase.is_at(1, "does", "pronoun", "determiner"):
        how, end = Span(0, 1), 1
    else:
        return None
    before, noun, rest = phrase[: how.at], phrase[how.until : end], phrase[end:].dropping("in_total")
    if noun.text.lower() not in ("", "money"):
        return Asked(
            without_values(noun).words, before + noun + rest.dropping("does", "pronoun", "light_verb")
        )
    if verb := _verb_in(rest):
        asked = _amount_of(rest, verb)
        return asked._replace(rows=before + asked.rows)
    state = rest.strip_start("auxiliary")
    size = len(state) if state.opening("include_before", "exclude_before") else english_noun_end(state, 0)
    return Asked(f"amount {state[:size].words}".strip(), before + state[size:])


def _amount_of(rest: Phrase, verb: Span) -> Asked:
    doer, said, after = rest[: verb.at].trimmed(), rest[verb.at : verb.until], rest[verb.until :]
    event, paid_for = _participle(said), _paid_for(after)
    if rest.length_at(verb.at, "earning_verb") and not paid_for:
        return Asked("revenue", doer + after)
    named = [paid_for.words, said.key_at(0)] if event else [(paid_for or doer).words]
    return Asked(" ".join(filter(None, (*named, "amount"))), doer + after, event)


def _paid_for(after: Phrase) -> Phrase:
    """The noun of "on fuel", "in credit notes" or "customers for shipping"."""
    for at, token in enumerate(after[:3]):
        if token.key in ("on", "in", "for") and not after.is_at(at + 1, "name", "determiner"):
            return after[at + 1 : english_noun_end(after, at + 1)]
    return Phrase()


def _how_long(phrase: Phrase) -> Asked | None:
    if not (how := phrase.find("how_long")):
        return None
    said = [
        token.text for token in phrase.without(how).dropping("on_average", "light_verb") if token.is_content
    ]
    average = ["average"] if phrase.has("on_average") else []
    return Asked(" ".join([*average, *said, "duration"]), Phrase())


def _what_share(phrase: Phrase) -> Asked | None:
    """Its words describe a part of the rows, and so limit none."""
    if not (found := phrase.find("what_share")):
        return None
    part = phrase[found.until :].dropping("auxiliary", "adverb").trimmed()
    return Asked(f"percentage of {part.words}", phrase[: found.at])


def _why_or_when(phrase: Phrase) -> Asked | None:
    """As names in a list: "why it failed", "when opened", "who it is assigned to"."""
    asks, verb = phrase.key_at(0), phrase.find("past")
    if not verb or phrase[1 : verb.at].has_content or asks not in _ASKED_BY:
        return None
    said = phrase[verb.at :].dropping("pronoun")
    words = said.words if asks == "who" and len(said) > 1 else f"{said.words} {_ASKED_BY[asks]}"
    return Asked(words, Phrase(), is_measure=False)


def _where_from(phrase: Phrase) -> Asked | None:
    """As a name in a list: "where the lead came from" is the lead's source."""
    if phrase.key_at(0) != "where" or phrase.key_at(len(phrase) - 1) != "from":
        return None
    start = phrase.skip(1, "determiner", "pronoun", "does")
    noun = phrase[start : english_noun_end(phrase, start)].strip_end("light_verb", "verb")
    return Asked(f"{noun.words} source".strip(), Phrase(), is_measure=False)


def _what_worth(phrase: Phrase) -> Asked | None:
    """ "What were they worth" asks for an amount."""
    said = phrase.dropping("in_total", "on_average")
    rest = said.strip_start("which", "how_much", "auxiliary")
    if len(rest) != 2 or not rest.is_at(0, "pronoun") or rest.key_at(1) != "worth":
        return None
    return Asked("average amount" if phrase.has("on_average") else "amount", Phrase())


def _when_was(phrase: Phrase) -> Asked | None:
    """ "When was the last order" asks for its date."""
    if phrase.key_at(0) != "when" or phrase.key_at(1) not in ("is", "was", "'s") or phrase.has("past"):
        return None
    start = phrase.skip(2, "determiner")
    end = english_noun_end(phrase, start)
    return Asked(f"{phrase[start:end].words} date", phrase[end:]) if end > start else None


READERS = (_how_many, _what_share, _what_worth, _how_much, _how_long, _why_or_when, _where_from, _when_was)
