"""A report of totals as the compiler's facts: one for each set of measures that read the same rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Limit
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.query_context import QueryContext
from assetmatch.matcher.binding.query_facts import FactWriter
from assetmatch.matcher.binding.query_groups import UnaskedGroup, unasked_groups
from assetmatch.matcher.binding.scope import Node, Place
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_OPTIONAL_THINGS = r"活动|促销|优惠券|promo|campaign|coupon|voucher"
_DOES_NOT_APPLY = r"\bnull (?:for|when|if|unless|otherwise)\b|\bif any\b|(?:非|无|没有|不是).{0,8}为空"
"""What a key's comment says where some rows have no such thing."""


@dataclass(frozen=True, slots=True)
class Totals:
    facts: list[sql.Fact]
    values: dict[Ask, sql.Value]
    """Each ask as one of the facts' measures or groups."""
    unasked: list[sql.Output]
    """The columns of groups that were not asked for."""


@dataclass
class _Pass:
    """Measures that read the same rows."""

    fact: Fact
    time: Place | None
    measures: list[Ask] = field(default_factory=list)

    @property
    def back(self) -> tuple[int, int]:
        """By how many months and days its rows lie before the period that they are shown for."""
        return self.measures[0].back if self.measures else (0, 0)


class TotalsBuilder:
    def __init__(self, context: QueryContext) -> None:
        self._context, self._choice, self._wants = context, context.choice, context.choice.wants
        measures = [ask for ask in context.asks if self._choice.binding(ask).function]
        self._measure_names = {ask: f"m{number}" for number, ask in enumerate(measures, start=1)}

    def build(self) -> Totals:
        passes = self._passes()
        first = passes[0]
        groups, positions = self._distinct_groups(first.time)
        unasked = []
        if len(passes) == 1:
            unasked = unasked_groups(self._context, first.fact, groups, first.measures)
        values: dict[Ask, sql.Value] = {ask: sql.Measure(name) for ask, name in self._measure_names.items()}
        values |= positions
        outputs = [
            sql.Output(group.name, sql.Group(position))
            for position, group in enumerate(unasked, start=len(groups))
            if group.name
        ]
        return Totals([self._fact(one, groups, unasked) for one in passes], values, outputs)

    def _passes(self) -> list[_Pass]:
        """The root's come first, and those of earlier periods last. There is always one."""
        root = self._choice.root
        passes: dict[tuple[object, ...], _Pass] = {}
        for ask in self._measure_names:
            fact, binding = self._choice.served[ask]
            time = self._time_of(fact, ask, binding)
            days = (ask.window, ask.back) if self._reads_windows_apart(fact) else None
            passes.setdefault((id(fact), time, days), _Pass(fact, time)).measures.append(ask)
        if not passes:
            return [_Pass(root, root.time)]
        return sorted(passes.values(), key=lambda one: (any(one.back), one.fact is not root))

    def _time_of(self, fact: Fact, ask: Ask, binding: Binding) -> Place | None:
        """A measure that names its event is dated by it, unless the request says what dates them all."""
        if not (self._wants.period or (ask.window and ask.window.start)):
            return fact.time
        if ask.time and ask.time in fact.times:
            return fact.times[ask.time]
        return fact.time if fact.is_time_stated or not binding.time else binding.time

    def _reads_windows_apart(self, fact: Fact) -> bool:
        """Each window needs its own pass, since it decides the periods, the snapshot or the stored span."""
        structure = fact.scope.root.structure
        has_span_column = structure.kind == "windows" and bool(structure.window_column)
        return bool(self._wants.period) or structure.kind == "snapshots" or has_span_column

    def _distinct_groups(self, time: Place | None) -> tuple[list[Ask], dict[Ask, sql.Group]]:
        """The asks to group by, and each group ask's position. Two that show the same value share one."""
        writer = FactWriter(self._context, self._choice.root, time)
        distinct: list[Ask] = []
        values: list[sql.Value] = []
        positions = {}
        for ask in self._context.asks:
            if ask in self._measure_names:
                continue
            value = writer.attribute(ask, self._choice.binding(ask), is_group=True)
            if value not in values:
                distinct.append(ask)
                values.append(value)
            positions[ask] = sql.Group(values.index(value))
            self._context.trace.values[ask] = value
        return distinct, positions

    def _fact(self, one: _Pass, groups: list[Ask], unasked: list[UnaskedGroup]) -> sql.Fact:
        """One pass. A limit that all its measures have is put on the rows, and any other on its measure."""
        fact, writer = one.fact, FactWriter(self._context, one.fact, one.time)
        bindings = {ask: self._group_binding(fact, ask) for ask in groups}
        values = [writer.attribute(ask, bindings[ask], is_group=True, back=one.back) for ask in groups]
        windows = list(dict.fromkeys(ask.window for ask in one.measures)) or [self._wants.spec.window]

        own_limits = {ask: self._limits_of(writer, ask, windows) for ask in one.measures}
        shared = _shared(list(own_limits.values()))
        shared_tests = [limit.test for limit in shared]
        has_several_windows = len(windows) > 1 and fact.scope.root.structure.kind != "windows"
        measures = []
        for ask, limits in own_limits.items():
            tests = [writer.test_of(limit) for limit in limits if limit.test not in shared_tests]
            if has_several_windows:
                tests += writer.days.within(ask.window)
            measures.append((self._measure_names[ask], self._aggregate(ask, tests)))

        group_limits = [limit for binding in bindings.values() for limit in binding.limits]
        written = writer.write(
            windows,
            [*fact.limits, *shared, *group_limits],
            needed=[node for binding in bindings.values() for node in self._needed_for(fact, binding)],
            groups=(*values, *(group.value for group in unasked)),
            measures=tuple(measures),
        )
        is_earlier_period = any(one.back) and bool(self._wants.period)
        return msgspec.structs.replace(written, adds_groups=not is_earlier_period)

    def _group_binding(self, fact: Fact, ask: Ask) -> Binding:
        return self._choice.binding(ask) if fact is self._choice.root else fact.attributes[ask]

    def _limits_of(self, writer: FactWriter, ask: Ask, windows: list[Window | None]) -> list[Limit]:
        """A measure's own, such as "successful", without any that the pass's days imply."""
        limits = self._choice.binding(ask).limits
        is_dated = self._wants.period or all(window and window.start for window in windows)
        return writer.beyond_dating(limits) if is_dated else list(limits)

    def _aggregate(self, ask: Ask, tests: list[sql.Test]) -> sql.Aggregate:
        """A measure over the rows that pass the tests. The trace is told of it."""
        binding = self._choice.binding(ask)
        where = sql.AllOf(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)
        aggregate = sql.Aggregate(binding.function or "sum", binding.value, where)
        self._context.trace.values[ask] = aggregate
        return aggregate

    def _needed_for(self, fact: Fact, group: Binding) -> Iterator[Node]:
        """The tables on the way to a group in which a row must have a partner, if it is to count.

        The rows that have no vendor are not one of the top vendors.
        """
        ranking = self._wants.spec.ranking
        is_a_top_list = bool(ranking and ranking.limit)
        for node in group.places[0].node.path[1:]:
            if is_a_top_list or _is_optional(node, fact.scope.root) or self._is_role_in_subject(node):
                yield node

    def _is_role_in_subject(self, node: Node) -> bool:
        """A report of lost quotes by the reason that they were lost is of the rows that have one."""
        read = self._context.labels.reader.read
        said = {term.key for text in self._wants.spec.subject for term in read(text) if term.is_participle}
        return any(term.key in said for term in node.role)


def _is_optional(node: Node, root: Node) -> bool:
    """Few orders have a coupon, and a report by coupon is of those that do."""
    optional = pattern(_OPTIONAL_THINGS)
    is_optional_thing = optional.search(f"{node.table.name} {node.table.title}")
    if is_optional_thing and not optional.search(root.table.name):
        return True
    key = node.parent.words.by_name.get(node.link.columns[0]) if node.parent and node.link else None
    return bool(key and pattern(_DOES_NOT_APPLY).search(key.column.description))


def _shared(limits_by_measure: list[list[Limit]]) -> list[Limit]:
    """The limits that every measure has."""
    if not limits_by_measure:
        return []
    tests_by_measure = [[limit.test for limit in limits] for limits in limits_by_measure]
    return [limit for limit in limits_by_measure[0] if all(limit.test in own for own in tests_by_measure)]
