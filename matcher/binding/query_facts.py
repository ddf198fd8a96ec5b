"""One pass over a root's rows, as the compiler's fact: its values, its tests and its sources."""

from collections.abc import Sequence
from typing import cast

import msgspec

from assetmatch.catalogs.structure.model import Exclusion
from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Limit
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.predicates import negation
from assetmatch.matcher.binding.query_context import QueryContext
from assetmatch.matcher.binding.query_days import DayTests, time_to_read
from assetmatch.matcher.binding.query_doubts import structure_doubts, void_row_doubts
from assetmatch.matcher.binding.scope import FACTS, Node, Place, place_of
from assetmatch.matcher.binding.sources import kept_rows, nodes_read, sources_of, table_of
from assetmatch.matcher.binding.stored import shards_for
from assetmatch.matcher.binding.times import is_always_there
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_WORDS_FOR_EXCLUDED = {"deleted": r"删除|delet", "test": r"测试|\btest"}
_AT_THE_TIME = r"当时|时的|\bat the time\b|\bas it was\b"
_A_MOMENT = r"时间$|time(?:stamp)?$"


class FactWriter:
    """For a fact whose rows are dated by `time`."""

    def __init__(self, context: QueryContext, fact: Fact, time: Place | None) -> None:
        self._context, self._trace, self._spec = context, context.trace, context.choice.wants.spec
        self._scope, self._time = fact.scope, time
        self.days = DayTests(context, fact, time)

    def attribute(
        self, ask: Ask, binding: Binding, *, is_group: bool, back: tuple[int, int] = (0, 0)
    ) -> sql.Value:
        """What a column that is not aggregated shows. `back` moves an earlier period up to its own row."""
        place = binding.time
        if not place and binding.value is None:
            place = self._time or binding.places[0]
        if place and _is_cut_to_periods(ask, is_group) and (time := time_to_read(self._scope, place)):
            return sql.Period(time, ask.period or "day", *back)
        if place and binding.value is None:
            time = self._scope.time(place)
            return time.column if time else place.column
        return cast(sql.Value, binding.value)

    def test_of(self, limit: Limit) -> sql.Test:
        """A limit's own test or, if it is on child rows, an EXISTS."""
        if not limit.below:
            return limit.test
        read = dict.fromkeys([limit.below, *nodes_read(self._scope, limit.test)])
        nodes = [node for node in read if node.branch is limit.below]
        tests = limit.test.tests if isinstance(limit.test, sql.AllOf) else (limit.test,)
        kept = [
            kept_rows(node, exclusion)
            for node in nodes
            if node.structure.kind in (*FACTS, "bridge")
            for exclusion in self._exclusions_of(node)
        ]
        self._trace.nodes += nodes
        sources = sources_of(self._scope, nodes, self._context.labels, required=set(nodes))
        exists = sql.Exists(sources, (*tests, *kept))
        return negation(exists) if limit.negated else exists

    def beyond_dating(self, limits: Sequence[Limit]) -> list[Limit]:
        """Without those that being dated implies: a row that was paid last month has been paid."""
        return [limit for limit in limits if not (limit.is_event and limit.places[0] == self._time)]

    def write(
        self,
        windows: list[Window | None],
        limits: list[Limit],
        *,
        tests: Sequence[sql.Test] = (),
        needed: Sequence[Node] = (),
        groups: tuple[sql.Value, ...] = (),
        measures: tuple[tuple[str, sql.Aggregate], ...] = (),
        shown: tuple[sql.Value, ...] = (),
    ) -> sql.Fact:
        """The rows in `windows` that pass `limits` and `tests`, and have a partner in each `needed` table."""
        where = self.days.for_windows(windows)
        is_dated = any(isinstance(test, sql.Within | sql.AnyOf) for test in where)
        limits = _distinct(self.beyond_dating(limits) if is_dated else limits)
        where += [self.test_of(limit) for limit in limits]
        where += tests
        if not is_dated:
            where += self._has_a_period(groups)

        nodes = nodes_read(self._scope, tuple(where), groups, measures, shown, _parents_of_exists(limits))
        all_headers = self._scope.headers
        headers = [node for node in nodes if node in all_headers]
        tested = {place for limit in limits for place in limit.places}
        where += self._exclusions(headers, tested)

        at = self._time_of_versions()
        self._trace.nodes += nodes
        self._trace.limits += limits
        for node in nodes:
            self._trace.doubts += structure_doubts(self._context.choice, node, is_at_the_time=bool(at))
        if measures:
            for node in headers:
                self._trace.doubts += void_row_doubts(self._spec, node, tested)
        sources = self._sources(nodes, self._inner_joined(nodes, where) | set(needed), at, windows[0])
        return sql.Fact(sources, tuple(dict.fromkeys(where)), groups, measures)

    def _has_a_period(self, groups: tuple[sql.Value, ...]) -> list[sql.Test]:
        """A report by month of delivery is of the rows that have been delivered."""
        is_by_period = any(isinstance(group, sql.Period) for group in groups)
        if is_by_period and self._time and not is_always_there(self._time):
            return [sql.Not(sql.IsNull(self._time.column))]
        return []

    def _exclusions(self, headers: list[Node], tested: set[Place]) -> list[sql.Test]:
        """Leaves out deleted and test rows, unless the request tests them or says that they count."""
        tests = []
        for node in headers:
            for exclusion in self._exclusions_of(node):
                if place_of(node, exclusion.column) not in tested:
                    tests.append(kept_rows(node, exclusion))
                    self._trace.excluded.append(exclusion.reason)
        return tests

    def _exclusions_of(self, node: Node) -> list[Exclusion]:
        """Those of a table that the request does not waive."""
        kept = " ".join(self._spec.kept)
        return [
            one
            for one in node.structure.exclusions
            if one.column in node.words.by_name and not pattern(_WORDS_FOR_EXCLUDED[one.reason]).search(kept)
        ]

    def _time_of_versions(self) -> sql.Time | None:
        """The root's time, if the request wants what held then, as 下单时的会员等级 does."""
        spec, time = self._spec, self._time
        if not (time and time.node is self._scope.root):
            return None
        texts = [
            *spec.subject,
            *(condition.text for condition in spec.conditions),
            *(item.remark for item in spec.items),
            *spec.remarks,
        ]
        return self._scope.time(time) if pattern(_AT_THE_TIME).search(" ".join(texts)) else None

    def _sources(
        self, nodes: list[Node], required: set[Node], at: sql.Time | None, window: Window | None
    ) -> tuple[sql.Source, ...]:
        """The tables, of which a root that is kept a year to a table is read for the window's years."""
        scope, context = self._scope, self._context
        root, *joined = sources_of(scope, nodes, context.labels, required, at, context.named)
        if years := shards_for(scope.root, window):
            root = msgspec.structs.replace(root, table=table_of(scope.root, years))
        return (root, *joined)

    def _inner_joined(self, nodes: list[Node], where: list[sql.Test]) -> set[Node]:
        """Child rows, and the tables without a row of which some test cannot pass."""
        positive = [
            test for test in where if isinstance(test, sql.Within | sql.Compare | sql.Among | sql.AnyOf)
        ]
        children = [node for node in nodes if node.branch]
        return {*nodes_read(self._scope, tuple(positive)), *children} - {self._scope.root}


def _is_cut_to_periods(ask: Ask, is_group: bool) -> bool:
    """A time is shown as its day or month, unless the moment is asked for, as in 下单时间."""
    if ask.period:
        return is_group or ask.period != "day"
    return is_group and (ask.role == "group" or not pattern(_A_MOMENT).search(ask.words))


def _distinct(limits: list[Limit]) -> list[Limit]:
    return list({(limit.test, limit.below): limit for limit in limits}.values())


def _parents_of_exists(limits: list[Limit]) -> tuple[sql.Column, ...]:
    """A nameless column of each table that an EXISTS is tied to, so that the table is joined."""
    parents = [limit.below.parent for limit in limits if limit.below]
    return tuple(sql.Column(parent.alias, "") for parent in parents if parent)
