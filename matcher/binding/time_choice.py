"""Choosing the time column that a report's window and period apply to."""

from assetmatch.matcher.binding.bound import doubt
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.stored import is_a_thing, shards_for
from assetmatch.matcher.binding.times import Event, default_time, events_in, is_an_event, time_places
from assetmatch.matcher.binding.wants import Wants

_LEAST_BY_TIME, _LEAST_BY_EVENT, _LEAST_BY_SUBJECT, _LEAST_BY_MEASURES = 0.35, 0.5, 0.55, 0.7
"""The less directly some words speak of the time, the better they have to name a column."""
_CLOSE = 0.1
"""A time column that comes this near to the best in score is a rival."""
_STATED_BONUS, _NO_TIME_PENALTY, _DATED_THING_PENALTY = 0.3, 0.8, 0.4


def choose_time(fact: Fact, wants: Wants, finder: ColumnFinder) -> set[str]:
    """Sets the times of a fact whose columns are bound. Returns the words that chose its main time."""
    fact.time = default_time(fact.scope)
    if not _needs_time(wants):
        return set()
    for ask in wants.asks:
        if events := events_in(finder.reader.read(ask.time), fact.scope, finder):
            fact.times[ask.time] = events[0].place
    event = _TimeChooser(fact, wants, finder).choose()
    return {term.text for term in event.terms} if event else set()


def _needs_time(wants: Wants) -> bool:
    """The report has a period or a window, or one of its columns has a window."""
    window = wants.spec.window
    if wants.period or (window and (window.start or window.until)):
        return True
    return any(ask.window and ask.window.start for ask in wants.asks)


class _TimeChooser:
    def __init__(self, fact: Fact, wants: Wants, finder: ColumnFinder) -> None:
        self._fact, self._spec, self._finder = fact, wants.spec, finder
        self._default = fact.time
        self._measures = {ask: one for ask, one in fact.measures.items() if one.score >= LEAST_FIT}
        self._measure_times = [one.time for one in self._measures.values() if one.time]

    def choose(self) -> Event | None:
        """Sets the fact's time by the first rule that gives one. Returns the event, if words named it.

        The rules: the words that state the time or the event, the time of a column of the report, the words
        of the subject or of the measures, and the default.
        """
        spec, of_columns = self._spec, self._time_of_columns()
        for words, least in ((spec.time, _LEAST_BY_TIME), (spec.event, _LEAST_BY_EVENT)):
            events = self._events(words, least)
            if events and not (of_columns and self._only_hints_at_default(words, events[0])):
                return self._take(words, events, is_direct=True)
        if of_columns:
            self._fact.time = of_columns
            return None
        subject, measured = " ".join(spec.subject), " ".join(ask.words for ask in self._measures)
        for words, least in ((subject, _LEAST_BY_SUBJECT), (measured, _LEAST_BY_MEASURES)):
            if events := self._events(words, least):
                return self._take(words, events, is_direct=False)
        self._keep_default()
        return None

    def _events(self, words: str, least: float) -> list[Event]:
        events = events_in(self._finder.reader.read(words), self._fact.scope, self._finder)
        return [event for event in events if event.score >= least]

    def _time_of_columns(self) -> Place | None:
        """The time that the report is grouped by, or else that of its first measure which has its own."""
        for ask, attribute in self._fact.attributes.items():
            if attribute.time and (ask.period or ask.role == "group"):
                return attribute.time
        return self._measure_times[0] if self._measure_times else None

    def _only_hints_at_default(self, words: str, event: Event) -> bool:
        return event.is_default and not event.is_exact and words != self._spec.time

    def _take(self, words: str, events: list[Event], *, is_direct: bool) -> Event:
        """Dates the fact by the best event. `is_direct` says that the request gave the words for its time."""
        fact, best = self._fact, events[0]
        fact.time = best.place
        fact.is_time_stated = self._states_the_time(words)
        rivals = tuple(other.place.id for other in events[1:3] if other.score > best.score - _CLOSE)
        if is_direct:
            is_clear = best.is_exact or best.is_default
            fact.fit += _STATED_BONUS * best.score
        else:
            is_clear = best.is_default and not self._other_times()
        if rivals or not is_clear:
            fact.doubts.append(doubt(words, "time_guessed", rivals, label=best.place.label.shown))
        return best

    def _states_the_time(self, words: str) -> bool:
        """The words date the whole report, and are not just the start of one of several dated measures."""
        if words == self._spec.time:
            return True
        if words != self._spec.event:
            return False
        return len(self._measure_times) <= 1 or not any(ask.words[:2] in words for ask in self._fact.measures)

    def _keep_default(self) -> None:
        """The default is a guess if another time was asked for or would do. To have none is a poor fit."""
        fact, spec = self._fact, self._spec
        if not self._default:
            if not shards_for(fact.scope.root, spec.window):
                fact.fit -= _NO_TIME_PENALTY
            return
        if is_a_thing(fact.scope.root.words) and spec.window and spec.window.start:
            # A window is seldom meant for the day that a machine was bought, unless the request says so.
            fact.fit -= _DATED_THING_PENALTY
        label, others = self._default.label.shown, self._other_times()
        if spec.time or others:
            fact.doubts.append(doubt(spec.time or label, "time_guessed", others[:3], label=label))

    def _other_times(self) -> tuple[str, ...]:
        """The ids of the columns beside the default, in its table, that could date the report."""
        default = self._default
        return tuple(
            place.id
            for place in time_places(self._fact.scope)
            if default and place != default and place.node is default.node and is_an_event(place)
        )
