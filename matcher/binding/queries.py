"""A choice as the compiler's query."""

from dataclasses import dataclass, field
from typing import cast

import msgspec

from assetmatch.catalogs.structure.model import TO_DATE
from assetmatch.intake.spec.calendar import Day, Window
from assetmatch.intake.spec.model import Condition, Number
from assetmatch.intake.spec.settling import pieces
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit, doubt
from assetmatch.matcher.binding.conditions import compared
from assetmatch.matcher.binding.descriptions import among, constant, negation
from assetmatch.matcher.binding.facts import Fact
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.planner import Choice
from assetmatch.matcher.binding.scope import FACTS, Node, Place
from assetmatch.matcher.binding.sources import (
    kept_rows,
    latest,
    nodes_read,
    place_of,
    reads_one_shard,
    sources_of,
)
from assetmatch.matcher.binding.stored import days_needed, shards_for
from assetmatch.matcher.binding.times import is_always_there
from assetmatch.matcher.binding.wants import Ask, Expression, Share, Sum, asks_in
from assetmatch.semantic.compiler import query as sql

_KEPT = {"deleted": r"删除|delet", "test": r"测试|\btest"}
_VOID = r"取消|作废|失败|撤销|无效|cancel|void|fail"
_AT_THE_TIME = r"当时|时的|\bat the time\b|\bas it was\b"
_OPTIONAL_THINGS = r"活动|促销|优惠券|promo|campaign|coupon|voucher"


@dataclass
class _Pass:
    """Measures that read the same rows."""

    fact: Fact
    time: Place | None
    measures: list[tuple[Ask, Binding]] = field(default_factory=list)


@dataclass
class Built:
    query: sql.Query
    nodes: list[Node]
    doubts: list[Doubt]
    limits: list[Limit]
    times: list[Place]
    """What the window is put on."""
    excluded: list[str]
    values: dict[Ask, sql.Value]


class QueryBuilder:
    def __init__(self, choice: Choice, labels: Labels, named: tuple[str, ...] = ()) -> None:
        self._choice, self._labels, self._named = choice, labels, named
        self._wants, self._spec = choice.wants, choice.wants.spec
        self._built = Built(sql.Query((), ()), [], [], [], [], [], {})
        self._values: dict[Ask, sql.Value] = {}
        self._extra: list[tuple[str, sql.Value]] = []
        """Groups that were not asked for, each with its column's name unless it is hidden."""

    def build(self) -> Built:
        choice, wants = self._choice, self._wants
        shown = [
            (want.item.name, choice.resolved(want.expression))
            for want in wants.columns
            if choice.worth(want.expression)
        ]
        on_totals = [
            (one, choice.resolved(total)) for one, total in choice.root.on_totals if choice.worth(total)
        ]
        ranked = choice.resolved(wants.ranked) if wants.ranked and choice.worth(wants.ranked) else None
        expressions = [*(one for _, one in shown), *(one for _, one in on_totals), *filter(None, [ranked])]
        asks = list(dict.fromkeys(ask for one in expressions for ask in asks_in(one)))
        facts = self._totals(asks) if choice.is_totals and asks else self._rows(asks, on_totals)
        outputs = [sql.Output(name, self._value(one)) for name, one in shown]
        having = [compared(self._value(total), one) for one, total in on_totals] if choice.is_totals else []
        if choice.is_totals and asks:
            extra = [
                sql.Output(name, sql.Group(len(facts[0].groups) - len(self._extra) + at))
                for at, (name, _) in enumerate(self._extra)
                if name
            ]
            hidden = [(one.subject or one.text, total) for one, total in on_totals] + (
                [(self._spec.ranking.by, ranked)] if ranked and self._spec.ranking else []
            )
            outputs = [*extra, *outputs]
            outputs += [
                sql.Output(name, self._value(one))
                for name, one in hidden
                if name and self._value(one) not in [o.value for o in outputs]
            ]
        outputs = list({output.name: output for output in outputs}.values()) or self._every_column()
        self._built.query = sql.Query(
            tuple(facts), tuple(outputs), tuple(having), *self._order(ranked, facts[0])
        )
        return self._built

    def _every_column(self) -> list[sql.Output]:
        root = self._choice.root.scope.root
        labels = [label for label in root.words.labels if not label.column.member and not label.parts]
        return [sql.Output(label.column.name, Place(root, label).column) for label in labels]

    def _order(
        self, ranked: Expression | None, fact: sql.Fact
    ) -> tuple[tuple[sql.Order, ...], int | None, tuple[sql.Value, ...]]:
        ranking = self._spec.ranking
        if not (ranking and ranked):
            periods = [at for at, group in enumerate(fact.groups) if isinstance(group, sql.Period)]
            return tuple(sql.Order(sql.Group(at)) for at in periods), None, ()
        within = [
            self._values[ask]
            for ask in self._values
            if ranking.within and pieces(ask.words) == pieces(ranking.within)
        ]
        return (
            (sql.Order(self._value(ranked), ranking.descending),),
            ranking.limit,
            tuple(within[:1] if ranking.limit else ()),
        )

    def _value(self, expression: Expression) -> sql.Value:
        match expression:
            case Number(value):
                return sql.Constant(value)
            case Sum(operator, left, right):
                sides = [self._value(side) for side in (left, right)]
                if operator in "+-" and all(
                    isinstance(side, Ask) and not side.back and side.window == self._spec.window
                    for side in (left, right)
                ):
                    sides[1] = sql.Call("coalesce", (sides[1], sql.Constant(0)))
                return sql.Arithmetic(operator, *sides)
            case Share(of):
                return sql.Arithmetic("/", self._value(of), sql.Total(self._value(of), self._periods()))
        return self._values[cast(Ask, expression)]

    def _periods(self) -> tuple[sql.Group, ...]:
        """A share is of its own period's total, unless the periods are all that is compared."""
        groups = {ask: value for ask, value in self._values.items() if isinstance(value, sql.Group)}
        periods = tuple(value for ask, value in groups.items() if ask.period)
        return periods if len(periods) < len(groups) else ()

    def _rows(self, asks: list[Ask], on_totals: list[tuple[Condition, Expression]]) -> list[sql.Fact]:
        fact = self._choice.root
        limits = [*fact.limits]
        for ask in asks:
            binding = self._choice.served[ask][1]
            self._values[ask] = self._attribute(fact, fact.time, ask, binding, is_group=False)
            self._built.values[ask] = self._values[ask]
            limits += binding.limits
        where = [compared(self._value(total), one) for one, total in on_totals]
        windows = [self._choice.wants.spec.window]
        return [self._fact(fact, fact.time, windows, limits, where, [], [], tuple(self._values.values()))]

    def _totals(self, asks: list[Ask]) -> list[sql.Fact]:
        choice = self._choice
        groups = [ask for ask in asks if not choice.served[ask][1].function]
        passes: dict[tuple[object, ...], _Pass] = {}
        for number, ask in enumerate((ask for ask in asks if ask not in groups), start=1):
            fact, binding = choice.served[ask]
            time = self._time_of(fact, ask, binding)
            is_apart = self._wants.period or (
                fact.scope.root.structure.kind in ("windows", "snapshots")
                and (fact.scope.root.structure.window_column or fact.scope.root.structure.kind == "snapshots")
            )
            key = id(fact), time, (ask.window, ask.back) if is_apart else None
            passes.setdefault(key, _Pass(fact, time)).measures.append((ask, binding))
            self._values[ask] = sql.Measure(f"m{number}")
        ordered = sorted(
            passes.values(), key=lambda one: (any(one.measures[0][0].back), one.fact is not choice.root)
        ) or [_Pass(choice.root, choice.root.time)]
        own = [
            self._attribute(choice.root, ordered[0].time, ask, choice.served[ask][1], is_group=True)
            for ask in groups
        ]
        distinct = [ask for at, ask in enumerate(groups) if own[at] not in own[:at]]
        for ask, value in zip(groups, own, strict=True):
            self._values[ask] = sql.Group([own[groups.index(one)] for one in distinct].index(value))
            self._built.values[ask] = value
        if len(ordered) == 1:
            self._extra = self._unasked_groups(ordered[0], distinct)
        return [self._pass(one, distinct) for one in ordered]

    def _time_of(self, fact: Fact, ask: Ask, binding: Binding) -> Place | None:
        """A measure that names its event is dated by it, unless the request says what dates them all."""
        if not (self._wants.period or (ask.window and ask.window.start)):
            return fact.time
        if ask.time and (own := fact.times.get(ask.time)):
            return own
        return fact.time if fact.is_time_stated or not binding.time else binding.time

    def _unasked_groups(self, one: _Pass, groups: list[Ask]) -> list[tuple[str, sql.Value]]:
        fact, extra = one.fact, list[tuple[str, sql.Value]]()
        root, places = (
            fact.scope.root,
            [place for ask in groups for place in self._choice.served[ask][1].places],
        )
        column = root.structure.window_column
        if column and not any(ask.window for ask, _ in one.measures) and place_of(root, column) not in places:
            extra.append((place_of(root, column).label.shown, sql.Column(root.alias, column)))
        is_compared = any(item.derived == "share" for item in self._spec.items)
        for limit in fact.limits if is_compared and not groups else fact.apart:
            if isinstance(limit.test, sql.Among):
                label = limit.places[0].label
                meanings = tuple(
                    (constant(label.column, code.stored), code.meaning) for code in label.column.codes
                )
                extra.append(
                    (
                        label.shown,
                        sql.Decoded(limit.places[0].column, meanings) if meanings else limit.places[0].column,
                    )
                )
        # Two people may have one name.
        for node in dict.fromkeys(
            place.node for place in places if place.label.kind == "name" and place.node.parent
        ):
            is_people = any(self._labels.reader.is_person(subject[-1]) for subject in node.words.subjects)
            own = [
                p
                for p in places
                if p.node is node
                and all(
                    t.kind
                    or not t.is_specific
                    or t.text in ("first", "last")
                    or t in node.words.about
                    or self._labels.reader.is_person(t)
                    for t in p.label.spellings[0]
                )
            ]
            if (
                is_people
                and own
                and len(node.structure.key) == 1
                and not node.structure.validity
                and not any(p.label.column.name in node.structure.key for p in places if p.node is node)
            ):
                extra.append(("", sql.Column(node.alias, node.structure.key[0])))
        return extra

    def _pass(self, one: _Pass, groups: list[Ask]) -> sql.Fact:
        fact, back = one.fact, one.measures[0][0].back if one.measures else (0, 0)
        bindings = [
            self._choice.served[ask][1] if fact is self._choice.root else fact.attributes[ask]
            for ask in groups
        ]
        values = [
            self._attribute(fact, one.time, ask, b, is_group=True, back=back)
            for ask, b in zip(groups, bindings, strict=True)
        ]
        windows = list(dict.fromkeys(ask.window for ask, _ in one.measures)) or [self._spec.window]
        is_dated = bool(self._wants.period) or all(window and window.start for window in windows)
        owns = [
            [
                limit
                for limit in binding.limits
                if not (limit.is_event and is_dated and limit.places[0] == one.time)
            ]
            for _, binding in one.measures
        ]
        shared = (
            [limit for limit in owns[0] if all(limit.test in [other.test for other in own] for own in owns)]
            if owns
            else []
        )
        measures = []
        for (ask, binding), own in zip(one.measures, owns, strict=True):
            tests = [
                self._test(fact, limit) for limit in own if limit.test not in [other.test for other in shared]
            ]
            if len(windows) > 1 and fact.scope.root.structure.kind != "windows":
                tests += self._within(fact, one.time, ask.window)
            where = sql.AllOf(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)
            aggregate = sql.Aggregate(binding.function or "sum", binding.value, where)
            measures.append((cast(sql.Measure, self._values[ask]).name, aggregate))
            self._built.values[ask] = aggregate
        limits = [*fact.limits, *shared, *(limit for binding in bindings for limit in binding.limits)]
        nodes = (node for binding in bindings for node in binding.places[0].node.path)
        where = [test for node in nodes if (test := self._has_one(fact, node))]
        built = self._fact(
            fact,
            one.time,
            windows,
            limits,
            where,
            [*values, *(value for _, value in self._extra)],
            measures,
            (),
        )
        return sql.Fact(
            built.sources,
            built.where,
            built.groups,
            built.measures,
            adds_groups=not (any(back) and self._wants.period),
        )

    def _has_one(self, fact: Fact, node: Node) -> sql.Test | None:
        """A report by coupon is of the rows that have one, as is one of lost quotes by the reason that they were lost."""
        if not (node.parent and node.link) or node.is_child:
            return None
        table, root = node.words.table, fact.scope.root.words
        is_optional = pattern(_OPTIONAL_THINGS).search(f"{table.name} {table.title}") and not pattern(
            _OPTIONAL_THINGS
        ).search(root.table.name)
        said = {
            term.key
            for text in self._spec.subject
            for term in self._labels.reader.read(text)
            if term.is_participle
        }
        if is_optional or any(term.key in said for term in node.role):
            return sql.Not(sql.IsNull(sql.Column(node.parent.alias, node.link.columns[0])))
        return None

    def _attribute(
        self,
        fact: Fact,
        time: Place | None,
        ask: Ask,
        binding: Binding,
        *,
        is_group: bool,
        back: tuple[int, int] = (0, 0),
    ) -> sql.Value:
        place = (
            binding.time
            or (time if binding.value is None else None)
            or (binding.places[0] if binding.value is None else None)
        )
        dated = fact.scope.time(self._partitioned(place)) if place and (ask.period or is_group) else None
        is_a_moment = (
            not ask.period and pattern(r"时间$|time(?:stamp)?$").search(ask.words) and ask.role != "group"
        )
        if dated and not is_a_moment and (is_group or ask.period != "day"):
            return sql.Period(dated, ask.period or "day", *back)
        if binding.value is None and place:
            return (fact.scope.time(place) or sql.Time(place.column, "date")).column
        return cast(sql.Value, binding.value)

    def _partitioned(self, place: Place) -> Place:
        """The partition stands for the time that it follows, so that only its days are read."""
        structure = place.node.structure
        is_followed = structure.partition_is_time and place.label.column.name == structure.time
        return (
            place_of(place.node, structure.partition)
            if is_followed and structure.partition in place.node.words.by_name
            else place
        )

    def _within(self, fact: Fact, place: Place | None, window: Window | None) -> list[sql.Test]:
        time = fact.scope.time(self._partitioned(place)) if place else None
        if not (place and time and window and (window.start or window.until)):
            return []
        is_thing = place.node.structure.kind not in (*FACTS, "summary")
        is_until_now = window.until in (Day(), Day(days=1)) and (not window.start or window.start == Day())
        if is_until_now and (is_thing or not window.start) and is_always_there(place):
            return []
        self._built.times.append(place)
        return [sql.Within(time, window)]

    def _days(self, fact: Fact, place: Place | None, windows: list[Window | None]) -> list[sql.Test]:
        """The root's snapshot, its stored span, and the window."""
        root, period, window = fact.scope.root, self._wants.period, windows[0]
        structure, pin = root.structure, latest(fact.scope, root)
        tests: list[sql.Test] = []
        is_snapshot_time = place and pin and place.column == pin.column
        time = fact.scope.time(place) if place else None
        is_by_day = period == "day" or any(
            b.time == place and ask.role != "measure"
            for ask, b in fact.attributes.items()
            if ask in self._values
        )
        if structure.kind == "windows":
            days = days_needed(window, period if window else None)
            if structure.window_column and window:
                stored = [code.stored for code in structure.column(structure.window_column).codes]
                days = days if days and (str(days) in stored or not stored) else 1
                tests.append(among(place_of(root, structure.window_column), [str(days)]))
            if (
                window
                and window.start
                and (period or days is None or (days == 1 and days_needed(window, None) != 1))
            ):
                return [*tests, *self._within(fact, place, window)]
            if place and window:
                self._built.times.append(place)
            as_of = (
                window
                if window and days == TO_DATE and window.until not in (None, Day(), Day(days=1))
                else None
            )
            return [*tests, *([sql.Latest(pin.column, time, as_of) if as_of else pin] if pin else [])]
        if pin and place and is_snapshot_time:
            if is_by_day and window and window.start:
                return self._within(fact, place, window) or [sql.Within(time, window)] if time else []
            is_now = not window or (
                window.until in (None, Day(), Day(days=1)) and not (window.start and period)
            )
            if window and not is_now:
                self._built.times.append(place)
            per = period if period != "day" else None
            return [pin if is_now and not per else sql.Latest(pin.column, time, window, per)]
        spans = [self._within(fact, place, one) for one in windows]
        if all(spans):
            tests += spans[0] if len(spans) == 1 else [sql.AnyOf(tuple(one[0] for one in spans))]
        return [*filter(None, [pin]), *tests]

    def _test(self, fact: Fact, limit: Limit) -> sql.Test:
        if not limit.below:
            return limit.test
        nodes = [
            node
            for node in dict.fromkeys([limit.below, *nodes_read(fact.scope, limit.test)])
            if node.branch is limit.below
        ]
        tests = limit.test.tests if isinstance(limit.test, sql.AllOf) else (limit.test,)
        kept = [
            kept_rows(node, one)
            for node in nodes
            for one in node.structure.exclusions
            if node.structure.kind in (*FACTS, "bridge")
        ]
        self._built.nodes += nodes
        exists = sql.Exists(sources_of(fact.scope, nodes, self._labels, set(nodes)), (*tests, *kept))
        return negation(exists) if limit.negated else exists

    def _fact(
        self,
        fact: Fact,
        time: Place | None,
        windows: list[Window | None],
        limits: list[Limit],
        more: list[sql.Test],
        groups: list[sql.Value],
        measures: list[tuple[str, sql.Aggregate]],
        shown: tuple[sql.Value, ...],
    ) -> sql.Fact:
        scope = fact.scope
        where = self._days(fact, time, windows)
        is_dated = any(isinstance(test, sql.Within | sql.AnyOf) for test in where)
        limits = [one for one in limits if not (one.is_event and is_dated and one.places[0] == time)]
        limits = list({(one.test, one.below): one for one in limits}.values())
        where += [*(self._test(fact, limit) for limit in limits), *more]
        if (
            not is_dated
            and time
            and any(isinstance(group, sql.Period) for group in groups)
            and not is_always_there(time)
        ):
            where.append(sql.Not(sql.IsNull(time.column)))
        above = [
            sql.Column(limit.below.parent.alias, "") for limit in limits if limit.below and limit.below.parent
        ]
        nodes = nodes_read(scope, tuple(where), tuple(groups), tuple(measures), shown, tuple(above))
        tested = {place for limit in limits for place in limit.places}
        said = " ".join(self._spec.kept)
        for node in (node for node in nodes if node in scope.headers):
            for exclusion in node.structure.exclusions:
                if (
                    exclusion.column in node.words.by_name
                    and place_of(node, exclusion.column) not in tested
                    and not pattern(_KEPT[exclusion.reason]).search(said)
                ):
                    where.append(kept_rows(node, exclusion))
                    self._built.excluded.append(exclusion.reason)
        positive = [
            test for test in where if isinstance(test, sql.Within | sql.Compare | sql.Among | sql.AnyOf)
        ]
        required = {*nodes_read(scope, tuple(positive)), *(node for node in nodes if node.branch)} - {
            scope.root
        }
        words = " ".join(
            [
                *self._spec.subject,
                *(one.text for one in self._spec.conditions),
                *(item.remark for item in self._spec.items),
                *self._spec.remarks,
            ]
        )
        at = (
            scope.time(time)
            if time and time.node is scope.root and pattern(_AT_THE_TIME).search(words)
            else None
        )
        self._note_structure(fact, nodes, at)
        self._note_void_rows([node for node in nodes if node in scope.headers and measures], tested)
        self._built.nodes += nodes
        self._built.limits += limits
        sources = sources_of(scope, nodes, self._labels, required, at, self._named)
        if years := shards_for(scope.root, windows[0]):
            table = sql.Table(
                sources[0].table.id,
                tuple((*filter(None, [scope.root.words.table.database]), name) for name in years),
            )
            sources = (msgspec.structs.replace(sources[0], table=table), *sources[1:])
        return sql.Fact(sources, tuple(dict.fromkeys(where)), tuple(groups), tuple(measures))

    def _note_void_rows(self, nodes: list[Node], tested: set[Place]) -> None:
        """A total takes in cancelled rows unless the request leaves them out, which it may have meant to."""
        kept = " ".join(self._spec.kept)
        for place in (Place(node, label) for node in nodes for label in node.words.labels):
            column = place.label.column
            states = (
                [code.meaning for code in column.codes]
                if column.role == "code"
                else [place.label.shown] * (column.role == "flag")
            )
            void = [one for one in states if pattern(_VOID).search(one)]
            if (
                void
                and place not in tested
                and not pattern(_VOID).search(kept)
                and place.node.structure.kind in FACTS
            ):
                self._built.doubts.append(
                    doubt(place.label.shown, "void_included", label=place.label.shown, value=void[0])
                )

    def _note_structure(self, fact: Fact, nodes: list[Node], at: sql.Time | None) -> None:
        """What the SQL rests on that is only guessed."""
        doubts = self._built.doubts
        for node in nodes:
            table, structure = node.words.table, node.structure
            if node.link and node.parent and not node.link.evidence.is_sure:
                doubts.append(
                    doubt(table.label, "join_guessed", table=table.id, keys=", ".join(node.link.columns))
                )
            if (
                "kind" in structure.evidence
                and not structure.evidence["kind"].is_sure
                and structure.kind not in (*FACTS, "entities", "bridge")
            ):
                doubts.append(doubt(table.label, f"kind_{structure.kind}", table=table.id))
            if node.is_child and self._choice.is_totals:
                doubts.append(doubt(table.label, "overlap", table=table.id))
            if (
                structure.validity
                and node.parent
                and not at
                and not structure.validity.has_version_key
                and not pattern("现在|当前|current").search(" ".join(item.name for item in self._spec.items))
            ):
                doubts.append(doubt(table.label, "current_version", table=table.id))
            if reads_one_shard(node):
                doubts.append(doubt(table.label, "latest_shard", table=table.id))
