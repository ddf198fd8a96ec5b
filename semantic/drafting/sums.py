"""Which numbers a draft sums: those that plainly add up. The rest are left to the modeller."""

from functools import cached_property
from itertools import pairwise

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.measures import additivity_of
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.semantic.drafting.grain import Grain
from assetmatch.semantic.drafting.quantities import Quantity, may_count_distinct, quantity_of
from assetmatch.semantic.drafting.rows import Group, Rows
from assetmatch.semantic.drafting.words import drafting_words, labels_of, subject_of, written_out
from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.vocab.segment import stem
from assetmatch.vocab.structure import listed

_FEWEST_STEPS = 6
_SLOW_CHANGE = 0.05


class Sums:
    def __init__(self, entity: Entity, table: Table, structure: Structure, rows: Rows) -> None:
        self._entity, self._table, self._structure, self._rows = entity, table, structure, rows
        self._columns = [one for one in structure.columns if not one.member]
        self._grain = Grain(entity, table, structure, rows)

    def adds_up(self, column: Column) -> bool:
        quantity = self._quantity(column)
        return bool(
            quantity
            and self._fits(column, quantity)
            and not self._is_a_rate(column)
            and not any(self._is_of_parent(column, key) for key in self._grain.keys)
        )

    def _quantity(self, column: Column) -> Quantity | None:
        """One visitor is counted on many days and in many shops, though a new one is new only once."""
        labels = written_out(column, self._structure)
        counts_people = listed("people").within(*labels) and not listed("newcomers").within(*labels)
        if counts_people or column.additivity not in ("all", "not_over_time"):
            return None
        quantity = quantity_of(*labels)
        # The structure calls every number of a snapshot a level, the day's sales too.
        additivity = additivity_of(*labels) if self._structure.snapshot else column.additivity
        if additivity == "not_over_time" or column.stored_days not in (None, 1):
            is_named = quantity or listed("level").within(*labels)
            is_in_doubt = any(drafting_words(name).within(*labels) for name in ("never_summed", "changes"))
            return "level" if is_named and not is_in_doubt else None
        return quantity

    def _fits(self, column: Column, quantity: Quantity) -> bool:
        is_a_summary = self._grain.shape == "periods" or column.stored_days is not None
        if is_a_summary and may_count_distinct(written_out(column, self._structure)[0]):
            return False
        match self._grain.shape:
            case "things":
                return not _is_of_one_period(column)
            case "one_day":
                # The last day's own total would be shown as that of the whole window.
                return not _is_of_one_period(column) and not self._may_be_of_the_day(column, quantity)
            case "events":
                return quantity != "level" and not (self._is_a_size(column) and self._carries_over(column))
            case "copies":
                return False
        return quantity == "flow" or (quantity != "level" and self._is_of_its_period(column, quantity))

    def _is_of_its_period(self, column: Column, quantity: Quantity) -> bool:
        subject = subject_of(self._structure)
        if self._grain.is_of_stock:
            return False
        is_of_happenings = any(drafting_words(name).within(*subject) for name in ("happenings", "flows"))
        if is_of_happenings and self._is_bare(column):
            return True
        return (quantity == "period_total" or _is_of_one_period(column)) and not self._carries_over(column)

    def _is_a_size(self, column: Column) -> bool:
        return drafting_words("sizes").ends(*written_out(column, self._structure))

    def _may_be_of_the_day(self, column: Column, quantity: Quantity) -> bool:
        """Such as the day's sales, beside its stock. In a copy of orders, they are each order's."""
        subject = subject_of(self._structure)
        is_of_events = listed("event_table").within(*subject) and self._grain.names_an_event
        if self._entity.latest or is_of_events or quantity == "level":
            return False
        happens = drafting_words("happenings").within(*written_out(column, self._structure))
        return quantity == "flow" or happens or not (self._grain.is_of_stock or self._is_bare(column))

    def _is_bare(self, column: Column) -> bool:
        """Such as `amount` or `units`: only its table says of what."""
        labels = written_out(column, self._structure)
        return any(drafting_words(name).is_all_of(*labels) for name in ("sizes", "plain_amounts"))

    def _is_a_rate(self, column: Column) -> bool:
        may_be = drafting_words("may_be_a_rate").ends(*labels_of(column))
        return may_be and bool(self._rows.are_fractions(self._table, column.name))

    def _carries_over(self, column: Column) -> bool:
        """Whether each thing's value is about that of its row before, as a level's or a meter's is."""
        if not self._grain.when or column.type != "number":
            return False
        things = [one.name for one in self._grain.keys if (one.name,) != self._structure.key]
        series = [
            [value for row in rows if isinstance(value := row[column.name], int | float)]
            for rows in self._rows.groups(self._table, things, self._numbers, order=self._grain.when) or []
        ]
        steps = [step for values in series for step in pairwise(values)]
        # One value in every row says nothing either way.
        if len(steps) < _FEWEST_STEPS or len({value for step in steps for value in step}) == 1:
            return False
        rises = sum(old < new for old, new in steps)
        only_grows = 2 * rises > len(steps) and all(old <= new for old, new in steps)
        # A product weighs the same in each sale, but a meter goes up.
        if self._grain.shape == "events" and not only_grows:
            return False
        return sum(abs(new - old) for old, new in steps) < _SLOW_CHANGE * sum(abs(old) for old, _ in steps)

    def _is_of_parent(self, column: Column, key: Column) -> bool:
        """Whether it is stated again on each row that has this key, as an order's total is on its lines."""
        labels = written_out(column, self._structure)
        if (key.name,) == self._structure.key:
            return False
        things = {_identified(label.words) for label in written_out(key, self._structure)} - {""}
        is_named = self._mentions(column, things)
        is_of_line = drafting_words("of_a_line").within(*labels) and not drafting_words("of_a_whole").begins(
            *labels
        )
        may_be = self._grain.shape in ("events", "things") and not is_of_line
        if not (is_named or (may_be and self._is_a_document(key))):
            return False
        groups = self._groups(key.name, *filter(None, [self._grain.copied_on]))
        if groups is None:
            return is_named and not self._is_own(column)
        values = [{row[column.name] for row in rows} for rows in groups if len(rows) > 1]
        if not values or any(len(one) > 1 for one in values):
            return False
        return is_named or len(set().union(*values)) > 1 or drafting_words("of_a_whole").within(*labels)

    def _is_own(self, column: Column) -> bool:
        """Such as `order_total` in `orders`, and not in `order_lines`."""
        heads = {stem(label.words[-1]) for label in subject_of(self._structure) if label.words}
        return self._mentions(column, heads)

    def _mentions(self, column: Column, things: set[str]) -> bool:
        words = [word for label in written_out(column, self._structure) for word in label.words]
        return any(stem(word) == one if one.isascii() else one in word for one in things for word in words)

    def _is_a_document(self, key: Column) -> bool:
        """Its rows share a date, as an invoice's lines do and a lease's equal payments do not."""
        if not (time := self._entity.time):
            return listed("event_table").within(*labels_of(key))
        return all(len({row[time] for row in rows}) == 1 for rows in self._groups(key.name) or [])

    def _groups(self, *by: str) -> list[Group] | None:
        return self._rows.groups(self._table, by, self._numbers, order=self._entity.time) if by else None

    @cached_property
    def _numbers(self) -> list[str]:
        return [one.name for one in self._columns if one.role == "measure" and self._quantity(one)]


def _is_of_one_period(column: Column) -> bool:
    return column.stored_days == 1 or column.name.lower().endswith(("_1w", "_1m"))


def _identified(words: tuple[str, ...]) -> str:
    """`order` for `order_id`, and 订单 for 订单号."""
    *_, last = [""] + [word for word in words if word not in drafting_words("key_endings")]
    endings = (one for one in drafting_words("key_endings").chinese if last.endswith(one))
    return stem(last.removesuffix(next(endings, "")))
