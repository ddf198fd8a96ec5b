"""Words that say how a metric is aggregated, as in "how many orders". They must agree with its definition."""

from collections.abc import Sequence
from itertools import takewhile

from assetmatch.semantic.questions.doubts import contradiction
from assetmatch.semantic.questions.measures import function_of, is_count, is_total
from assetmatch.semantic.questions.tokens import Sentence, Token, unclear
from assetmatch.semantic.questions.words import AGGREGATES, has_sense
from assetmatch.semantic.release import Fragments, Release
from assetmatch.workspace.errors import Refused

_MOST_TOKENS = 5
_OF_THE_MODEL = ("metric", "dimension", "entity", "value", "time")
_IN_A_LIST = ("metric", "and", "comma", "link", "value", "total", "aggregate")


def without_aggregates(
    release: Release, fragments: Fragments, tokens: list[Token]
) -> tuple[Sentence, Refused | None]:
    """The sentence with such words taken out, and the refusal if one asks for another number."""
    sentence, refusal = Sentence(_joined(tokens)), None
    dropped, unknown = [], []
    for word in sentence.all("aggregate"):
        metric, step = _subject(sentence, word)
        others = _reached(sentence, word, metric, step) if metric else []
        if not metric:
            unknown.append(word)
            continue
        is_repeated = sum(one.meaning == metric.meaning for one in sentence.all("metric")) > 1
        if is_repeated or (others and word.meaning in ("sum", "total", "amount")):
            # As in "monthly revenue and the sum of revenue", and "the sum of revenue and refunds".
            refusal = unclear(f"'{word.text}' may ask for one more number. If it does not, leave it out.")
        for one in (metric, *others):
            if not _agrees(release, fragments, word.meaning, one):
                refusal = refusal or Refused("wrong_aggregation", contradiction(release, word.text, one))
        metric.aggregate = word.text
        dropped += [word, *(one for one in [sentence.beside(word, 1)] if one.text.lower() == "of")]
    for word in unknown:
        word.kind = "unknown"
    return Sentence([one for one in sentence.said if one not in dropped]), refusal


def _joined(tokens: list[Token]) -> list[Token]:
    """Phrases are found among what the model's names left, so that 总数量 is still the total of 数量."""
    joined, at = [], 0
    while at < len(tokens):
        free = list(takewhile(lambda one: one.kind not in _OF_THE_MODEL, tokens[at : at + _MOST_TOKENS]))
        while free and _text(free).lower() not in AGGREGATES:
            free.pop()
        ends_a_name = at and tokens[at - 1].kind == "metric"
        opens_a_name = any(one.kind == "metric" for one in tokens[at + len(free) :][:1])
        if free and (any(one.kind == "unknown" for one in free) or (ends_a_name and not opens_a_name)):
            joined.append(Token("aggregate", _text(free), AGGREGATES[_text(free).lower()], at=free[0].at))
            at += len(free)
        else:
            joined.append(tokens[at])
            at += 1
    return joined


def _text(tokens: Sequence[Token]) -> str:
    return (" " if tokens[0].text.isascii() else "").join(one.text for one in tokens)


def _subject(sentence: Sentence, word: Token) -> tuple[Token | None, int]:
    """The metric that the word is about, and on which side of the word it is."""
    before, after = sentence.beside(word, -1), sentence.beside(word, 1, ("link", "value", "aggregate"))
    if before.text == "的":
        before = sentence.beside(before, -1)
    if after.kind == "metric":
        return after, 1
    follows = before.kind == "metric" and has_sense(word.text, "after_a_metric")
    return before if follows else None, -1


def _reached(sentence: Sentence, word: Token, metric: Token, step: int) -> list[Token]:
    """In "average wait and revenue", the word may be about both. "How many" is about one."""
    if word.meaning == "count":
        return []
    listed = takewhile(lambda one: one.kind in _IN_A_LIST, sentence.walk(metric, step))
    bare = takewhile(lambda one: one.kind not in ("total", "aggregate"), listed)
    return [one for one in bare if one.kind == "metric" and not one.aggregate]


def _agrees(release: Release, fragments: Fragments, meaning: str, metric: Token) -> bool:
    function = function_of(release, metric.meaning)
    match meaning:
        case "count":
            # A sum of nights is their number, and a sum of refunds is not.
            sums_units = is_total(fragments, metric.meaning) and _ends_in_units(metric.text)
            return is_count(fragments, metric.meaning) or sums_units
        case "total":
            return is_total(fragments, metric.meaning)
        case "sum":
            # Of a balance or a running total, it could be a sum over the days.
            is_plain = release.metric(metric.meaning).kind in ("simple", "filtered", "derived")
            return is_plain and function != "distinct" and is_total(fragments, metric.meaning)
        case "amount":
            return function == "sum"
    return function == meaning


def _ends_in_units(name: str) -> bool:
    return has_sense(name.replace("_", " ").split()[-1] if name.isascii() else name[-1], "units")
