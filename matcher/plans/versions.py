"""Versions of one table: a backup of it, or the same table for one business line or region.

The scorer can hardly tell them apart, since their fields are the same. Their names can.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from assetmatch.catalogs.model import Table
from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.plans.order import Priorities
from assetmatch.matcher.scorer import TableScores

_SURE = 0.85
"""The share of a version's chance that goes to the one whose name fits."""
_SHARED_FIELDS, _KEPT_FIELDS = 0.7, 0.6
_SOURCES = ("raw", "source", "sources", "landing")
"""Databases that hold tables as they were loaded."""


class Versions:
    def __init__(self, index: Index, priorities: Priorities) -> None:
        self._index, self._priorities = index, priorities
        self._marks = lru_cache(maxsize=1 << 15)(self._marks_of)

    def settled(self, scores: TableScores, rows: Sequence[int], request: Request) -> TableScores:
        """With most of each version's chance moved to the one whose name fits."""
        said, plans = _said(request), scores.plans
        better = {m: self._better(m, rows, said) for m in {member for plan in plans for member in plan}}
        result: dict[Members, float] = {}
        for members, chance in plans.items():
            moved = tuple(sorted({better[member] for member in members}))
            has_copy = any(self._index.table(rows[member]).copy_of for member in members)
            share = 1 if has_copy or moved == members else _SURE
            for plan, part in ((moved, share), (members, 1 - share)):
                if part:
                    result[plan] = result.get(plan, 0) + chance * part
        tables = scores.tables.copy()
        for member, other in better.items():
            if other != member:
                tables[other] = 1 - (1 - tables[other]) * (1 - _SURE * scores.tables[member])
                tables[member] *= 1 - _SURE
        return replace(scores, plans=result, tables=tables)

    def tied(
        self, plans: dict[Members, float], rows: Sequence[int], request: Request
    ) -> dict[Members, float]:
        """With the best plan's chance shared evenly with its preferred twins."""
        best, said = max(plans, key=plans.__getitem__), _said(request)
        swaps = ({*best} - {old} | {new} for old in best for new in self._preferred_twins(old, rows, said))
        tied = [best, *(tuple(sorted(members)) for members in swaps)]
        return plans | dict.fromkeys(tied, sum(plans.get(plan, 0) for plan in tied) / len(tied))

    def modelled(
        self, plans: dict[Members, float], rows: Sequence[int], request: Request
    ) -> dict[Members, float]:
        """With each raw source replaced by its model, however well the source's bare names match."""
        said = _said(request)
        result: dict[Members, float] = {}
        for members, chance in plans.items():
            moved = tuple(sorted({self._model_of(member, rows, said) for member in members}))
            result[moved] = result.get(moved, 0) + chance
        return result

    def is_outdone(self, member: int, rows: Sequence[int], request: Request) -> bool:
        """Another version fits the request better, or the business would rather use a twin."""
        said = _said(request)
        return self._better(member, rows, said) != member or any(
            True for _ in self._preferred_twins(member, rows, said)
        )

    def _preferred_twins(self, member: int, rows: Sequence[int], said: set[str]) -> Iterator[int]:
        """Tables that the request cannot tell from this one, and that the business would rather use.

        Whatever the scorer makes of their names or layers, they are a tie, which priority is there to break.
        """
        table = self._index.table(rows[member])
        labels, named = {field.label for field in table.fields}, said & self._words(table.label)
        for other, row in enumerate(rows):
            twin = self._index.table(row)
            if len(twin.fields) == len(table.fields) and labels == {field.label for field in twin.fields}:
                is_alike = named == said & self._words(twin.label) and not (
                    twin.copy_of or self._marks(row, rows[member])
                )
                if is_alike and self._priorities.of(twin) > self._priorities.of(table):
                    yield other

    def _better(self, member: int, rows: Sequence[int], said: set[str]) -> int:
        """The real table for a copy, and the model for its source. Otherwise the version that the request
        names or, if it names none, the plain one.
        """
        table = self._index.table(rows[member])
        if (original := self._index.rows.get(table.copy_of)) in rows:
            return rows.index(original)
        if (model := self._model_of(member, rows, said)) != member:
            return model
        plain = next((m for m, row in enumerate(rows) if self._marks(rows[member], row)), member)
        if plain != member and not said.isdisjoint(self._marks(rows[member], rows[plain])[1]):
            return member
        named = (
            m for m, row in enumerate(rows) if (marks := self._marks(row, rows[plain])) and marks[0] <= said
        )
        return next(named, plain)

    def _model_of(self, member: int, rows: Sequence[int], said: set[str]) -> int:
        """The model that is made from a raw source, unless the request asks for the source. Else `member`."""
        table = self._index.table(rows[member])
        if table.database.lower() not in _SOURCES or not said.isdisjoint(self._words(table.database)):
            return member
        models = (m for m, row in enumerate(rows) if self._is_made_from(self._index.table(row), table))
        return next(models, member)

    def _is_made_from(self, model: Table, source: Table) -> bool:
        """Whether a model has a source's name and most of its columns, perhaps prefixed (`id`, `payment_id`).

        A model's columns are cleaned and converted, where its source may hold cents or codes.
        """
        if model.database.lower() in _SOURCES or not self._words(model.name) >= self._words(source.name):
            return False
        names = [f"_{field.name.lower()}" for field in model.fields]
        kept = sum(any(name.endswith(f"_{one.name.lower()}") for name in names) for one in source.fields)
        return kept >= _KEPT_FIELDS * len(source.fields)

    def _marks_of(self, row: int, plain_row: int) -> tuple[set[str], ...]:
        """If `row` is a narrower version of the other: the words that its name adds, and those with its
        title's.
        """
        table, plain = self._index.table(row), self._index.table(plain_row)
        if not (table.layer and table.layer == plain.layer and len(table.name) > len(plain.name)):
            return ()
        ours, theirs = self._words(table.name), self._words(plain.name)
        if not (ours > theirs and _shared_fields(table, plain) >= _SHARED_FIELDS):
            return ()
        usual = self._words(f"{plain.name} {plain.title} {plain.description}")
        return ours - theirs, (ours | self._words(table.title)) - usual

    def _words(self, text: str) -> set[str]:
        return {word.key for word in self._index.segmenter.words(text)}


def _said(request: Request) -> set[str]:
    return {term.word.key for term in request.terms if term.is_plain}


def _shared_fields(one: Table, other: Table) -> float:
    ours, theirs = ({field.name for field in table.fields} for table in (one, other))
    return len(ours & theirs) / max(len(ours | theirs), 1)
