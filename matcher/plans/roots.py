"""Which tables binding tries as the root of a report."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.matcher.binding.choice_scores import stand_together
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.vocab.normalise import Language, language_of


class _Counts(NamedTuple):
    """How many roots of each kind are tried."""

    in_the_area: int
    displaced: int
    elsewhere: int


_FOR_A_LIST, _FOR_A_QUESTION, _IN_ANY_AREA = _Counts(8, 4, 4), _Counts(6, 2, 1), _Counts(14, 8, 0)
_OTHER_AREAS = 3
_MOST_DISPLACED = 24
_SEARCHED_FOR_A_LANGUAGE = 120
_MOST_LINKS = 3


class Roots:
    """The subject area is the database, or the layered warehouse, of the scorer's plan.

    In a catalog of many areas, look-alikes elsewhere displace the area's own tables from those that are
    recalled. These are taken back from the recall pool, with no chance of their own.
    """

    def __init__(self, retriever: Retriever, found: Retrieval, members: Members, language: Language) -> None:
        self._retriever, self._index, self._evidence = retriever, retriever.index, found.evidence
        self._rows: list[int] = found.evidence.rows.tolist()
        ids = [self._index.layout.table_ids[row] for row in self._rows]
        chances = np.maximum(found.needed, 0.5 * found.scores.tables)
        self.chances = {ids[at]: float(chances[at]) for at in np.argsort(-chances, kind="stable")}
        """Of the tables that binding may use, likeliest first."""
        self.scored = [ids[member] for member in members]
        self._language, self._leaders = language, self.scored

    @property
    def has_other_areas(self) -> bool:
        return not all(map(self._is_in_the_area, self.chances))

    def widened(self, attempt: Attempt) -> list[str]:
        """Takes the displaced tables back, and returns the tables whose areas are preferred."""
        self._leaders = self._in_the_language() or self.scored
        if attempt.any_area:
            self._leaders = self._best_of_other_areas()
        for table in map(self._index.table_by_id, self._leaders if attempt.any_area else self._leaders[:1]):
            self.chances |= {id: 0 for id in self._displaced(table) if id not in self.chances}
        return self._leaders

    def _best_of_other_areas(self) -> list[str]:
        """The likeliest table of each of the few areas in which most tables were recalled."""
        areas: dict[str, list[str]] = {}
        for id in self.chances:
            if not self._is_in_the_area(id):
                table = self._index.table_by_id(id)
                areas.setdefault("" if table.layer else table.database, []).append(id)
        return [ids[0] for ids in sorted(areas.values(), key=len, reverse=True)[:_OTHER_AREAS]] or self.scored

    def tried(self, attempt: Attempt, *, is_listed: bool) -> list[str]:
        """The scorer's own, the likeliest of their area, those that link to them, and some from elsewhere."""
        most = _IN_ANY_AREA if attempt.any_area else _FOR_A_LIST if is_listed else _FOR_A_QUESTION
        usable = [id for id in self.chances if not (attempt.details and self._is_stored(id))]
        inside = [id for id in usable if self._is_in_the_area(id)]
        outside = (id for id in usable if id not in inside)
        linked = (id for id in inside[most.in_the_area :] if self._leads_to(id, self._leaders))
        displaced = (id for id in linked if not self.chances[id])
        joining = (id for id in usable[most.in_the_area :] if self._leads_to(id, attempt.joined))
        others = (
            islice(self._best_versions(inside), most.in_the_area),
            islice(self._best_versions(displaced), most.displaced),
            islice(self._best_versions(outside), most.elsewhere),
            islice(self._best_versions(joining), _FOR_A_LIST.in_the_area if attempt.joined else 0),
        )
        return list(dict.fromkeys(chain(self.scored, self._leaders, *others)))

    def _is_in_the_area(self, id: str) -> bool:
        table_by_id = self._index.table_by_id
        return any(stand_together(table_by_id(id), table_by_id(leader)) for leader in self._leaders)

    def _in_the_language(self) -> list[str]:
        """Where the scorer's tables match only in translation, the best table in the request's language."""
        if any(self._is_in_the_language(self._index.table_by_id(id)) for id in self.scored):
            return []
        pool = map(self._index.table, self._evidence.pool[:_SEARCHED_FOR_A_LANGUAGE].tolist())
        recalled = map(self._index.table_by_id, self.chances)
        return [table.id for table in islice(filter(self._is_in_the_language, chain(recalled, pool)), 1)]

    def _is_in_the_language(self, table: Table) -> bool:
        if self._language == "en":
            return table.name.isascii()
        return any(
            language_of(label) == "zh" for label in (table.label, *(one.label for one in table.fields))
        )

    def _displaced(self, leader: Table) -> list[str]:
        """The best of the leader's database, one for each recalled table of another area."""
        crowd = sum(not stand_together(leader, self._index.table(row)) for row in self._rows)
        layout, pool = self._index.layout, self._evidence.pool
        own = pool[layout.table_group[pool] == layout.table_group[self._index.rows[leader.id]]]
        own = own[~np.isin(own, self._rows)]
        return [layout.table_ids[row] for row in own[: min(crowd, _MOST_DISPLACED)].tolist()]

    def _is_stored(self, id: str) -> bool:
        return is_stored(self._retriever.labels.of(id))

    def _leads_to(self, id: str, targets: Iterable[str]) -> bool:
        reached = {id}
        for _ in range(_MOST_LINKS):
            reached |= {link.target for one in reached for link in self._index.structures.of(one).links}
        return not reached.isdisjoint(targets)

    def _best_versions(self, ids: Iterable[str]) -> Iterator[str]:
        """Without those that another version of the same table outdoes."""
        for id in ids:
            row = self._index.rows[id]
            rows = self._rows if row in self._rows else [*self._rows, row]
            if not self._retriever.versions.is_outdone(rows.index(row), rows, self._evidence.request):
                yield id
