"""The tests that keep a fact's rows to the days that are asked for, for each kind of table."""

from assetmatch.catalogs.structure.model import TO_DATE
from assetmatch.intake.spec.calendar import TODAY, TOMORROW, Window
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.predicates import among
from assetmatch.matcher.binding.query_context import QueryContext
from assetmatch.matcher.binding.scope import FACTS, Place, Scope, place_of
from assetmatch.matcher.binding.sources import latest
from assetmatch.matcher.binding.stored import days_needed
from assetmatch.matcher.binding.times import is_always_there
from assetmatch.semantic.compiler import query as sql


def time_to_read(scope: Scope, place: Place) -> sql.Time | None:
    """A time, or the partition that follows it, so that only its days are read."""
    node, structure = place.node, place.node.structure
    is_followed = structure.partition_is_time and place.label.column.name == structure.time
    if is_followed and structure.partition in node.words.by_name:
        return scope.time(place_of(node, structure.partition))
    return scope.time(place)


class DayTests:
    """For a fact whose rows are dated by `place`. The trace is told whenever a window is put on it."""

    def __init__(self, context: QueryContext, fact: Fact, place: Place | None) -> None:
        self._context, self._fact, self._place = context, fact, place
        self._root, self._period = fact.scope.root, context.choice.wants.period
        self._time = fact.scope.time(place) if place else None

    def for_windows(self, windows: list[Window | None]) -> list[sql.Test]:
        """Chooses the root's snapshot, its stored span, and the rows that are in any of the windows."""
        pin = latest(self._root)
        if self._root.structure.kind == "windows":
            return self._of_stored_windows(windows[0], pin)
        if pin and self._place and self._place.column == pin.column:
            return self._of_snapshots(windows[0], pin)
        tests: list[sql.Test] = [pin] if pin else []
        spans = [self.within(window) for window in windows]
        if not all(spans):
            return tests
        any_span = spans[0] if len(spans) == 1 else [sql.AnyOf(tuple(span[0] for span in spans))]
        return [*tests, *any_span]

    def within(self, window: Window | None) -> list[sql.Test]:
        """The test that a row is in the window, or none where it would leave nothing out."""
        place = self._place
        time = time_to_read(self._fact.scope, place) if place else None
        if not (place and time and window and (window.start or window.until)):
            return []
        if _takes_every_row(window, place):
            return []
        self._note_window()
        return [sql.Within(time, window)]

    def _of_stored_windows(self, window: Window | None, pin: sql.Latest | None) -> list[sql.Test]:
        """Takes the stored span that equals the window, or else the one-day totals that make it up."""
        span_column = self._root.structure.window_column
        days = days_needed(window, self._period if window else None)
        tests: list[sql.Test] = []
        if span_column and window:
            days = days if days and self._stores_span(days) else 1
            tests.append(among(place_of(self._root, span_column), [str(days)]))
        if window and self._adds_up_days(window, days):
            return [*tests, *self.within(window)]
        if window:
            self._note_window()
        if not pin:
            return tests
        if window and days == TO_DATE and not _runs_until_now(window):
            return [*tests, sql.Latest(pin.column, self._time, window)]
        return [*tests, pin]

    def _stores_span(self, days: int) -> bool:
        """The column that says a row's span has this one, as far as its codes are known."""
        structure = self._root.structure
        stored = [code.stored for code in structure.column(structure.window_column).codes]
        return not stored or str(days) in stored

    def _adds_up_days(self, window: Window, days: int | None) -> bool:
        """The rows of each day of the window are read, since no one stored span of `days` gives it."""
        if not window.start:
            return False
        return bool(self._period) or days is None or (days == 1 and days_needed(window, None) != 1)

    def _of_snapshots(self, window: Window | None, pin: sql.Latest) -> list[sql.Test]:
        """Takes the latest snapshot, the last of the window or of each period, or each day's."""
        if window and window.start and self._is_by_day():
            if not self._time:
                return []
            return self.within(window) or [sql.Within(self._time, window)]
        is_now = not window or (_runs_until_now(window) and not (window.start and self._period))
        if not is_now:
            self._note_window()
        per = self._period if self._period != "day" else None
        if is_now and not per:
            return [pin]
        return [sql.Latest(pin.column, self._time, window, per)]

    def _is_by_day(self) -> bool:
        """The report is daily, or shows the date that the rows are dated by."""
        return self._period == "day" or any(
            binding.time == self._place and ask.role != "measure" and ask in self._context.asks
            for ask, binding in self._fact.attributes.items()
        )

    def _note_window(self) -> None:
        if self._place:
            self._context.trace.times.append(self._place)


def _runs_until_now(window: Window) -> bool:
    return window.until in (None, TODAY, TOMORROW)


def _takes_every_row(window: Window, place: Place) -> bool:
    """As "so far" does of any rows, and "today" does of things such as products."""
    if window.until not in (TODAY, TOMORROW) or not is_always_there(place):
        return False
    is_thing = place.node.structure.kind not in (*FACTS, "summary")
    return not window.start or (is_thing and window.start == TODAY)
