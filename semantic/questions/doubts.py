"""Readings in which every word has a place, and which may still not be what was asked.

Each doubt gives a message if it applies.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from assetmatch.semantic.intent import Intent
from assetmatch.semantic.ontology.nodes import spellings
from assetmatch.semantic.questions.measures import counts_other_things, is_count, is_total
from assetmatch.semantic.questions.ranking import Ranking
from assetmatch.semantic.questions.tokens import Sentence, Token
from assetmatch.semantic.questions.words import holds_sense
from assetmatch.semantic.release import Fragments, Release
from assetmatch.semantic.statement import describe
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.errors import Refused

_BEFORE_A_VALUE = ("link", "for", "from", "is", "only", "not", "except", "having", "dimension", "entity")


@dataclass(frozen=True)
class Reading:
    release: Release
    fragments: Fragments
    sentence: Sentence
    ranking: Ranking
    intent: Intent

    @property
    def metrics(self) -> list[Token]:
        return self.sentence.all("metric")

    @property
    def is_grouped(self) -> bool:
        return bool(self.intent.dimensions or self.intent.grain)


def check_reading(reading: Reading) -> None:
    for rule, doubts in _DOUBTS.items():
        for doubt in doubts:
            if message := doubt(reading):
                raise Refused(rule, message)


def contradiction(release: Release, word: str, metric: Token) -> str:
    definition = describe(release.metric(metric.meaning))
    return (
        f"'{word}' is not part of {metric.meaning}, which is {definition}. A metric is given only as it is "
        f"defined. If that is what you want, leave out '{word}'."
    )


def total_of_no_total(reading: Reading) -> str | None:
    """As in "total handling time", of an average. "Total return rate" can only be the overall one."""
    sentence = reading.sentence
    for metric in reading.metrics:
        if is_total(reading.fragments, metric.meaning) or holds_sense(metric.text, "no_total"):
            continue
        before, after = sentence.said_beside(metric, -1), sentence.said_beside(metric, 1)
        adding = [before] if before.says("adds_up") or before.says("amount") else []
        adding += [after] if after.says("amount_after") else []
        # A word further off, as in "total revenue and handling time", is not taken to be about a ratio.
        if reading.release.metric(metric.meaning).kind != "ratio":
            opening = sentence.beside(metric, -1, ("metric", "and", "comma"))
            fillers = (one for one in sentence.said if one.kind == "filler")
            adding += [one for one in (opening, *fillers) if one.says("adds_up")]
        if adding:
            return contradiction(reading.release, adding[0].text, metric)
    return None


def size_of_what_is_counted(reading: Reading) -> str | None:
    """The team with the largest orders need not have the most."""
    for metric in reading.metrics:
        if _names_what_it_counts(reading, metric):
            for word in (reading.sentence.beside(metric, step, ("link",)) for step in (-1, 1)):
                if word.says("size"):
                    return f"{metric.meaning} is a count, and tells nothing of which are '{word.text}'."
    return None


def rows_asked_for(reading: Reading) -> str | None:
    """As in "list the orders". With groups, "show orders by team" is their number."""
    sentence = reading.sentence
    for metric in reading.metrics:
        if metric in reading.ranking.key:
            continue
        counts = _names_what_it_counts(reading, metric)
        for word in sentence.said:
            with_the = word.says("shows_before_the") and sentence.said_beside(word, 1).text.lower() == "the"
            lists = word.says("lists") and (
                counts or (not reading.is_grouped and _is_plural(reading, metric))
            )
            shows = (word.says("shows") or with_the) and counts and not reading.is_grouped
            names = word.says("names") and not reading.ranking.top_n
            if word.kind == "filler" and (names or (not reading.ranking.top_n and (lists or shows))):
                return (
                    f"'{word.text}' asks for rows, and {metric.meaning} is a number. A model gives no single "
                    f"rows. For the number, leave out '{word.text}'."
                )
    return None


def rows_ranked(reading: Reading) -> str | None:
    """As in "top 3 orders by month" and "orders sorted by revenue"."""
    sentence, advice = (
        reading.sentence,
        "A model ranks the values of a dimension, or periods, and no single rows.",
    )
    if reading.ranking.order and not reading.is_grouped:
        return f"There is nothing to sort. {advice}"
    for count in sentence.all("number"):
        following = sentence.beside(count, 1, ("link", "value", "most"))
        if following.kind == "metric" and not reading.ranking.targets:
            return f"'{count.text} {following.text}' may be single rows. {advice}"
    return None


def another_question(reading: Reading) -> str | None:
    first = reading.sentence.tokens[0]
    starts_filter = reading.sentence.beside(first, 1, ("link",)).kind == "dimension"
    if first.says("opens_another_question") and not starts_filter:
        return f"'{first.text}' asks for no number. Say which dimension or period to give it by."
    return None


def things_that_have_a_metric(reading: Reading) -> str | None:
    """As in "customers with revenue", which picks customers."""
    sentence = reading.sentence
    for metric in reading.metrics:
        before = sentence.beside(metric, -1, ("link",))
        if before.kind == "having" and sentence.all("entity", "dimension") and not reading.ranking.order:
            return f"'{before.text} {metric.text}' picks rows by a metric. Ask for it by a dimension."
    return None


def metric_that_describes_another(reading: Reading) -> str | None:
    """As in 退款订单最多的团队, where one metric's name is a word about the other."""
    apart = {"and", "comma", "dimension", "unit", "grain", "sort", "top"}
    for first, second in pairwise(reading.metrics):
        if not apart & {one.kind for one in reading.sentence.between(first, second)}:
            return f"'{first.text}' and '{second.text}' are two metrics. Name one, or join them by 'and'."
    return None


def value_for_one_of_several(reading: Reading) -> str | None:
    """In "cancelled orders and revenue", the value may be about the orders alone."""
    first = reading.metrics[0]
    before, after = (reading.sentence.beside(first, step) for step in (-1, 1))
    is_listed = after.kind in ("and", "comma") and len(reading.intent.metrics) > 1
    if before.kind == "value" and is_listed and _names_what_it_counts(reading, first):
        return f"'{before.text}' would hold for every metric. If so, say 'for {before.text}' after them."
    return None


def and_of_unlike_things(reading: Reading) -> str | None:
    """As in "revenue in 1995 and for AIR" and "with and without AIR", which each ask for two numbers."""
    sentence = reading.sentence
    for word in sentence.all("and"):
        before = sentence.beside(word, -1, ("comma",))
        adds_metric = sentence.beside(word, 1, ("link", "total")).kind == "metric" and before.kind != "metric"
        adds_filter = sentence.beside(word, 1, _BEFORE_A_VALUE).kind == "value"
        if adds_metric or (adds_filter and all(one.kind != "value" for one in sentence.walk(word, -1))):
            return f"'{word.text}' may ask for a second number here. Leave it out, or ask two questions."
    return None


def split_by_nothing(reading: Reading) -> str | None:
    word = next((one for one in reading.sentence.said if one.kind == "filler" and one.says("splits")), None)
    return f"Say which dimension or period '{word.text}' is by." if word and not reading.is_grouped else None


def one_total_of_groups(reading: Reading) -> str | None:
    """As in "total revenue across teams" and "total revenue of the top 3 brands"."""
    sentence, ranking = reading.sentence, reading.ranking
    across = any(one.text.lower() == "across" for one in sentence.all("by"))
    words = [one.aggregate for one in reading.metrics if one.aggregate]
    words += [one.text for one in sentence.all("total")]
    if words and (across or ((ranking.top_n or 1) > 1 and not ranking.key)):
        return f"'{words[0]}' may ask for one number. For a row each, leave it out."
    return None


def date_of_a_state(reading: Reading) -> str | None:
    """In "orders cancelled in 2024", the year may be that of the cancelling."""
    sentence = reading.sentence
    for value in sentence.all("value"):
        is_verb = value.text.lower().endswith("ed") or value.says("past_participle")
        subject = sentence.beside(value, -1, ("link", "is", "not"))
        links = sentence.beside(value, -1).text.lower() in ("in", "of", "on", "at", "via", "using")
        is_dated = sentence.beside(value, 1, ("link",)).kind == "time"
        if is_verb and is_dated and not links and subject.kind in ("metric", "entity"):
            return (
                f"A window is on each metric's own time field, and not on when it was '{value.text}'. "
                f"If that is meant, say 'for {value.text}'."
            )
    return None


def things_without_a_value(reading: Reading) -> str | None:
    """Buyers "without cancelled orders" have none, while a filter only leaves those orders out."""
    word = next((one for one in reading.sentence.all("not") if one.text.lower() == "without"), None)
    if word and any(
        counts_other_things(reading.release, reading.fragments, code) for code in reading.intent.metrics
    ):
        return "A filter leaves out rows, and not all that has such a row. If that will do, say 'excluding'."
    return None


def one_of_the_things(reading: Reading) -> str | None:
    """As in "revenue of a BUILDING customer", which is an average."""
    sentence = reading.sentence
    for word in [] if sentence.all("having") else sentence.all("link"):
        thing = sentence.beside(word, 1, ("value",))
        if word.text.lower() in ("a", "an") and thing.kind == "entity":
            return f"'{word.text} {thing.text}' may ask for an average. For the total of all, use the plural."
    return None


def _names_what_it_counts(reading: Reading, metric: Token) -> bool:
    return is_count(reading.fragments, metric.meaning) and _is_a_noun(reading, metric)


def _is_a_noun(reading: Reading, metric: Token) -> bool:
    """Whether the name is that of the things themselves, with nothing to say that they are counted."""
    is_a_number = metric.aggregate or holds_sense(metric.text, "a_number")
    return not is_a_number and reading.sentence.beside(metric, -1).kind != "total"


def _is_plural(reading: Reading, metric: Token) -> bool:
    """Such as "refunds", or any name that the metric shares with an entity."""
    entities = {normalise(name) for one in reading.release.entities for name in spellings(one)}
    name = normalise(metric.text)
    is_one_word = name.isalpha() and name.endswith("s") and not name.endswith("ss")
    return _is_a_noun(reading, metric) and (is_one_word or name in entities)


_DOUBTS: dict[str, Sequence[Callable[[Reading], str | None]]] = {
    "wrong_aggregation": (total_of_no_total, size_of_what_is_counted),
    "rows_not_served": (rows_asked_for, rows_ranked),
    "ambiguous": (
        another_question,
        things_that_have_a_metric,
        metric_that_describes_another,
        value_for_one_of_several,
        and_of_unlike_things,
        split_by_nothing,
        one_total_of_groups,
        date_of_a_state,
        things_without_a_value,
        one_of_the_things,
    ),
}
