"""Conditions that something did not happen, such as "customers who never ordered" or 30天没有登录."""

from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import wording
from assetmatch.matcher.binding.bound import Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.descriptions import Describer
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope, place_of
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.binding.times import events_in
from assetmatch.semantic.compiler import query as sql

_NAMES_A_CHILD = 0.55


class AbsenceBinder:
    def __init__(self, scope: Scope, finder: ColumnFinder, describer: Describer) -> None:
        self._scope, self._finder, self._describer = scope, finder, describer

    def bind(self, condition: Condition) -> Limits | None:
        """The rows that lack the event named after the word of negation. Words before it describe them."""
        denial = wording("negation").search(condition.subject)
        if not denial or condition.negated:
            return None
        terms = self._finder.reader.in_order(condition.subject)
        event = tuple(term for term in terms if term.at >= denial.end() - 1 and not term.kind)
        described = self._describer.limits(condition.subject[: denial.start()], implied=True)
        window = condition.window if condition.window and condition.window.start else None
        limit = self._not_since(condition.text, event, window) if window else None
        limit = limit or self._no_child_rows(condition.text, event, window)
        if not limit or (not condition.window and self._is_told_by_own_column(condition)):
            return None
        return Limits((*described.found, limit), described.left)

    def _is_told_by_own_column(self, condition: Condition) -> bool:
        """The rows themselves say so, as an empty 发货时间 does for 未发货."""
        limits = self._describer.limits(condition.subject).found
        return any(isinstance(limit.test, sql.IsNull | sql.Not) for limit in limits)

    def _not_since(self, text: str, event: Terms, window: Window) -> Limit | None:
        """A column such as 末次登录日期 is not on or after the window's start."""
        for found in events_in(event, self._scope, self._finder):
            time = self._scope.time(found.place)
            if time and self._keeps_latest_time(found.place):
                return Limit(text, sql.Not(sql.Within(time, Window(window.start))), (found.place,))
        return None

    def _keeps_latest_time(self, place: Place) -> bool:
        if place.label.column.name == place.node.structure.snapshot:
            return False
        latest = set(map(self._finder.reader.key, word_list("latest")))
        return any(term.key in latest for term in place.label.terms)

    def _no_child_rows(self, text: str, event: Terms, window: Window | None) -> Limit | None:
        """The table of such events has no row for it, or none in the window."""
        child = self._child_named(event)
        if not child:
            return None
        tests: tuple[sql.Test, ...] = ()
        if window:
            time = self._time_of(child)
            if not time:
                return None
            tests = (sql.Within(time, window),)
        keys = (place_of(child, child.link.columns[0]),) if child.link else ()
        guess = doubt(text, "never", table=child.words.table.label)
        return Limit(text, sql.AllOf(tests), keys, (guess,), below=child, negated=True)

    def _child_named(self, event: Terms) -> Node | None:
        """The child table of events, or the bridge, that the words name best."""
        scores = {
            node: max((self._finder.context(node, term).own for term in event), default=0) * node.nearness
            for node in self._scope.below
            if node.is_child and node.structure.kind in (*FACTS, "bridge")
        }
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= _NAMES_A_CHILD else None

    def _time_of(self, child: Node) -> sql.Time | None:
        """What dates a child's rows: its own time, or that of the events which it points to."""
        for node in self._scope.below:
            if node.branch is child and node.structure.kind in FACTS and node.structure.time:
                return self._scope.time(place_of(node, node.structure.time))
        return None
