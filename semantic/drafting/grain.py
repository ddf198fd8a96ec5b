"""What one row of a drafted entity is, which decides what may be summed over it."""

from functools import cached_property
from typing import Literal

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.semantic.drafting.entities import FORMATS
from assetmatch.semantic.drafting.rows import Group, Rows
from assetmatch.semantic.drafting.words import drafting_words, labels_of, subject_of, written_out
from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.vocab.structure import listed

Shape = Literal["events", "things", "periods", "one_day", "copies"]
"""
- `periods`: a row for each thing and day or month, all of which a sum reads.
- `one_day`: such rows, of which it reads the last day's.
- `copies`: the same events again for each period, and no date by which to choose one.
"""


class Grain:
    def __init__(self, entity: Entity, table: Table, structure: Structure, rows: Rows) -> None:
        self._entity, self._table, self._structure, self._rows = entity, table, structure, rows
        self._columns = [one for one in structure.columns if not one.member]
        self.copied_on = entity.latest or (entity.time if entity.kind == "snapshot" else "")
        self.keys = [one for one in self._columns if one.role == "key" and not self._is_period(one)]

    @cached_property
    def shape(self) -> Shape:
        structure, time = self._structure, self._entity.time
        if self.copied_on:
            return "one_day"
        has_periods = any(map(self._is_period, self._columns))
        if has_periods and self._repeats_events:
            return "copies"
        if structure.kind == "summary" and (time or has_periods):
            return "periods"
        if structure.kind in ("events", "milestones") and structure.evidence["kind"].is_sure:
            return "periods" if has_periods and not self.names_an_event else "events"
        if self._states_things_again or (has_periods and not self._has_own_id):
            return "periods"
        is_one_each = bool(structure.key or self._groups(*(one.name for one in self.keys)))
        if not is_one_each:
            has_days = any(one.role == "time" for one in self._columns)
            return "periods" if has_days or self.is_of_stock else "events"
        is_of_things = structure.kind == "entities" and not (time or has_periods or self._has_repeats)
        return "things" if is_of_things else "events"

    @property
    def _has_repeats(self) -> bool:
        by = self._structure.key or [one.name for one in self.keys]
        return any(len(rows) > 1 for rows in self._groups(*by) or [])

    @property
    def _states_things_again(self) -> bool:
        """Whether the same things have rows in period after period. A bare `id` only numbers the rows."""
        things = [one.name for one in self.keys if not listed("id").is_all_of(*labels_of(one))]
        if not any(len(rows) > 1 for rows in self._groups(*things) or []):
            return bool(things) and self.is_of_stock and any(map(self._is_period, self._columns))
        if self.is_of_stock or not self.when:
            return self.is_of_stock or not self._has_own_id
        return self._rows.come_again(self._table, things, self.when) is not False

    @property
    def when(self) -> str:
        return self._entity.time or next((one.name for one in self._columns if self._is_period(one)), "")

    @property
    def is_of_stock(self) -> bool:
        subject = subject_of(self._structure)
        return listed("stock_table").within(*subject) and not listed("movement").within(*subject)

    @property
    def _has_own_id(self) -> bool:
        return len(self._structure.key) == 1 and self._structure.key[0] in (one.name for one in self.keys)

    @property
    def names_an_event(self) -> bool:
        return self._has_own_id or any(listed("event_table").within(*labels_of(one)) for one in self.keys)

    @property
    def _repeats_events(self) -> bool:
        """Whether most events have a row for each of several months or weeks."""
        period = next(
            (one for one in self._columns if self._is_period(one) and one.format not in FORMATS), None
        )
        if not (period and any(listed("event_table").within(*labels_of(one)) for one in self.keys)):
            return False
        return bool(self._rows.come_again(self._table, [one.name for one in self.keys], period.name))

    def _is_period(self, column: Column) -> bool:
        """Also where it is no date to the structure, as `yyyymm` and `fiscal_week` are not."""
        labels = written_out(column, self._structure)
        is_named = drafting_words("periods").ends(*labels) and not listed("duration").within(*labels)
        is_named = is_named and not drafting_words("attribute_date").within(*labels)
        lists = listed("period"), listed("partition"), drafting_words("period_end")
        return is_named or any(words.is_all_of(*labels) for words in lists)

    def _groups(self, *by: str) -> list[Group] | None:
        return self._rows.groups(self._table, by, []) if by else None
