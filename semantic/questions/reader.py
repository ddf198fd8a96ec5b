"""A question as an intent. Every word must find its place; if one does not, the asker is asked."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise, takewhile

from assetmatch.intake.spec.calendar import DAY
from assetmatch.semantic.intent import Filter, Intent
from assetmatch.semantic.questions.aggregates import without_aggregates
from assetmatch.semantic.questions.doubts import Reading, check_reading, contradiction
from assetmatch.semantic.questions.filters import FilterReader
from assetmatch.semantic.questions.measures import facts_of, function_of
from assetmatch.semantic.questions.ranking import read_ranking
from assetmatch.semantic.questions.tokens import Lexicon, Sentence, Token, spelling, unclear
from assetmatch.semantic.questions.windows import MOST_CHARACTERS, today_in
from assetmatch.semantic.questions.words import holds_sense
from assetmatch.semantic.release import Fragments, Release
from assetmatch.workspace.errors import BadInput, Refused

_NEEDS_NO_PLACE = ("link", "for", "is", "having", "only", "comma")
_GROUPS = ("dimension", "unit")
_MOST_SUGGESTIONS = 5


def read_question(release: Release, fragments: Fragments, question: str, today: date | None = None) -> Intent:
    if not question.strip() or len(question) > MOST_CHARACTERS:
        raise BadInput("bad_question", f"A question is 1 to {MOST_CHARACTERS:,} characters.")
    tokens = Lexicon(release).tokens(question, today or today_in(release.model.time_zone))
    sentence, disagreement = without_aggregates(release, fragments, tokens)
    if unknown := sentence.all("unknown"):
        raise (
            _comparison(question, unknown)
            or _aggregation(release, sentence, unknown)
            or _unplaced(release, sentence, unknown)
        )
    if disagreement:
        raise disagreement
    groups = _groups(sentence)
    ranking = read_ranking(sentence, groups)
    groups += ranking.targets
    metrics = _metrics(release, sentence, ranking.key)
    facts = {entity for code in metrics for entity in facts_of(release, fragments, code)}
    dimensions = [one for one in groups if one.kind == "dimension"]
    filters = FilterReader(release, sentence, dimensions, facts).read()
    grains = {one.meaning for one in groups if one.kind != "dimension"}
    if len(grains) > 1:
        raise unclear("Ask for one grain at a time.", sorted(grains))
    grain = next(iter(grains), None)
    start, end = _window(sentence, grain)
    codes = tuple(dict.fromkeys(one.meaning for one in dimensions))
    _place_small_words(sentence, [one for one in filters if one.dimension not in codes])
    if left := [one for one in sentence.tokens if not one.placed and one.kind not in _NEEDS_NO_PLACE]:
        raise _comparison(question, left) or _unplaced(release, sentence, left)
    intent = Intent(metrics, codes, tuple(filters), start, end, grain, ranking.order, ranking.top_n)
    check_reading(Reading(release, fragments, sentence, ranking, intent))
    return intent


def _groups(sentence: Sentence) -> list[Token]:
    """What follows "by", 各 or 每, and words such as "monthly"."""
    groups = []
    for token in sentence.all("grain", *_GROUPS):
        before, after = sentence.beside(token, -1, ("link",)), sentence.beside(token, 1)
        listed = (
            before.kind in ("and", "comma") and sentence.beside(token, -1, ("link", "and", "comma")) in groups
        )
        following = sentence.beside(token, 1, ("is", "not", "link"))
        # In "by ship mode, order priority = 5-LOW", the second name starts a filter.
        if listed and token.meaning in following.values and after.kind != "link":
            if before.kind == "and":
                raise unclear(f"Is {token.meaning} a group, or only a filter? Put 'for' before a filter.")
            continue
        if before.kind == "by":
            for word in sentence.walk(token, -1):
                if word.kind not in ("by", "link"):
                    break
                word.placed = True
        as_adjective = token.kind == "unit" and not token.text.isascii() and after.kind == "metric"
        counted = before.kind in ("number", "top", "most", "which")
        if token.kind == "grain" or before.kind == "by" or listed or (as_adjective and not counted):
            token.placed = True
            groups.append(token)
    return groups


def _metrics(release: Release, sentence: Sentence, keys: list[Token]) -> tuple[str, ...]:
    listed = [one for one in sentence.all("metric") if one not in keys]
    for first, second in pairwise(listed):
        kinds = {one.kind for one in sentence.between(first, second)}
        if not kinds & {"and", "comma"} or kinds - {"and", "comma", "link", "total"}:
            raise unclear(
                f"List '{first.text}' and '{second.text}' together, joined by 'and'. Groups, filters and "
                "the window hold for every metric; for different ones, ask two questions."
            )
    tokens = [*listed, *(one for one in keys if one.kind == "metric")]
    if not tokens:
        raise Refused("no_metric", "The question names no metric.", [one.code for one in release.indicators])
    for token in tokens:
        token.placed = True
    return tuple(dict.fromkeys(one.meaning for one in tokens))


def _window(sentence: Sentence, grain: str | None) -> tuple[str | None, str | None]:
    tokens = sentence.all("time")
    for first, second in pairwise(tokens):
        assert first.window and second.window
        # "Monthly, in 1995 and 1996" is one window. With no grain, it could be one number or two.
        joined = {one.kind for one in sentence.between(first, second)} in (
            {"and"},
            {"comma"},
            {"comma", "and"},
        )
        if not (grain and joined and first.window.end + DAY == second.window.start):
            raise unclear(
                f"'{first.text}' and '{second.text}' are two windows. Give one, as 'from ... to ...'."
            )
    for token in tokens:
        token.placed = True
        links = takewhile(lambda one: one.kind == "link", sentence.walk(token, -1))
        if verb := next((one.text for one in links if one.says("event")), None):
            raise unclear(
                f"A window is on each metric's own time field. If that is meant, leave out '{verb}'."
            )
    if not (tokens and tokens[0].window and tokens[-1].window):
        return None, None
    return tokens[0].window.start.isoformat(), tokens[-1].window.end.isoformat()


def _place_small_words(sentence: Sentence, ungrouped: list[Filter]) -> None:
    codes = [one.meaning for one in sentence.all("metric")]
    for token in sentence.all("and", "from", "total", "separately", "which"):
        before, after = sentence.beside(token, -1), sentence.beside(token, 1, _NEEDS_NO_PLACE)
        fits = {
            "and": before.kind != "end" and after.kind != "end",
            # "from 1995" and "to 1995" leave one end open.
            "from": after.kind not in ("time", "end"),
            # "Monthly revenue and total revenue" asks for two things.
            "total": sentence.beside(token, 1).kind == "metric" and len(set(codes)) == len(codes),
            "which": after.kind in _GROUPS or before.kind == "entity",
            "separately": all(len(one.values) == 1 or one.negated for one in ungrouped),
        }
        token.placed = token.placed or fits[token.kind]


def _comparison(question: str, unplaced: list[Token]) -> Refused | None:
    """The refusal, if some of the words with no place compare with a number."""
    from assetmatch.intake.spec.comparisons import find_comparisons

    text = spelling(question)
    for found in find_comparisons(text):
        # "Size = 5" is a filter, whose value is unknown.
        if found.operator not in ("=", "<>") and any(found.at <= one.at < found.until for one in unplaced):
            return Refused(
                "numeric_comparison",
                f"'{text[found.at : found.until]}' compares with a number, and a filter only keeps or leaves "
                "out values of a dimension. Rank the rows, or add a metric that has this condition.",
            )
    return None


def _aggregation(release: Release, sentence: Sentence, unknown: list[Token]) -> Refused | None:
    """The refusal, if the unknown words would aggregate a metric in a way of their own."""
    words = ("" if not unknown[0].text.isascii() else " ").join(one.text for one in unknown)
    metric = sentence.beside(unknown[-1], 1, ("link", "grain"))
    if metric.kind == "metric" and unknown[0].meaning == function_of(release, metric.meaning) != "":
        return unclear(f"'{words}' may be over periods. For {metric.meaning} in each, leave out '{words}'.")
    is_one_phrase = all(sentence.beside(one, 1) is following for one, following in pairwise(unknown))
    if metric.kind == "metric" and is_one_phrase and holds_sense(words, "aggregates"):
        return Refused("wrong_aggregation", contradiction(release, words, metric))
    return None


def _unplaced(release: Release, sentence: Sentence, tokens: list[Token]) -> Refused:
    """With what would fit there. No near metric is offered for an unknown one: all are listed."""
    phrases: list[str] = []
    for token in tokens:
        if sentence.beside(token, -1) in tokens:
            phrases[-1] += f" {token.text}" if token.text.isascii() else token.text
        else:
            phrases.append(token.text)
    before = sentence.beside(tokens[0], -1, ("link", "is", "not", "only", "and", "or", "comma", "value"))
    dimension = next((one for one in release.dimensions if one.code == before.meaning), None)
    enum = release.field(dimension.entity, dimension.field).enum if dimension else {}
    advice = "Use the model's own names."
    if dimension and not enum:
        advice = f"Put a value of {dimension.code} in quotes."
    if enum:
        allowed = list(enum)
    elif before.kind == "by":
        allowed = [one.code for one in release.dimensions]
    elif not sentence.all("metric"):
        allowed = [one.code for one in release.indicators]
    else:
        allowed = list(_nearest(release, phrases))
    words = ", ".join(f"'{phrase}'" for phrase in phrases)
    return Refused("unplaced_words", f"What is meant by {words}? {advice}", allowed)


def _nearest(release: Release, phrases: list[str]) -> Iterator[str]:
    from assetmatch.semantic.search import score_nodes

    hits = sorted((hit for one in phrases for hit in score_nodes(release, one)), key=lambda hit: -hit.score)
    codes = dict.fromkeys(hit.code for hit in hits if hit.kind in ("metric", "dimension"))
    yield from list(codes)[:_MOST_SUGGESTIONS]
