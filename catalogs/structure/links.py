"""A table's links: declared ones, then those of past SQL, then what names say."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from assetmatch.catalogs.structure.candidates import Fit, Neighbourhood, Target
from assetmatch.catalogs.structure.directory import whole_key
from assetmatch.catalogs.structure.headings import Headings
from assetmatch.catalogs.structure.model import Evidence, Link
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.catalogs.structure.targets import target_of

Pairs = Sequence[tuple[str, str]]
"""Each of a table's columns, with the id of the field that it is compared with."""

_MOST_KEYS_TO_PAIR = 8


class Linker:
    def __init__(
        self, headings: Headings, outline: Callable[[int], Outline], row_of: Callable[[str], int | None]
    ) -> None:
        self._headings, self._outline, self._row_of = headings, outline, row_of

    def links(self, source: Outline, past: Sequence[Pairs]) -> list[Link]:
        """`past` has the joins of each past query."""
        links = list(self._declared(source))
        for found in (self._joined(source, past), self._named(source), self._by_whole_key(source)):
            for link in found:
                if not any(link.columns == known.columns for known in links):
                    links.append(link)
        return links

    def _by_table(self, pairs: Pairs) -> Iterator[tuple[Outline, list[tuple[str, str]]]]:
        found = defaultdict(list)
        for column, field_id in pairs:
            # A field's name may have a dot of its own.
            dots = (at for at in range(len(field_id) - 1, 0, -1) if field_id[at] == ".")
            for at in dots:
                if (row := self._row_of(field_id[:at])) is not None:
                    found[row].append((column, field_id[at + 1 :]))
                    break
        for row, joined in found.items():
            other = self._outline(row)
            known = {one.field.name for one in other.columns}
            yield other, [pair for pair in joined if pair[1] in known]

    def _declared(self, source: Outline) -> Iterator[Link]:
        pairs = [(one.field.name, one.field.references) for one in source.columns if one.field.references]
        for other, joined in self._by_table(pairs):
            targets = [target for _, target in joined]
            is_composite = len({*targets}) == len(targets) > 1 and not _are_identities(targets, other)
            for group in [joined] if is_composite else [[pair] for pair in joined]:
                wanted = {target for _, target in group}
                # MySQL lets a foreign key point to a part of a key, which would multiply rows.
                if not wanted < {*other.structure.key}:
                    yield _link(source, other, group, Evidence("declared", "foreign key"))

    def _joined(self, source: Outline, past: Sequence[Pairs]) -> Iterator[Link]:
        evidence = Evidence("past_sql", "past SQL joins on it")
        usable = {one.field.name for one in source.columns if one.column.role not in ("measure", "flag")}
        for pairs in past:
            for other, joined in self._by_table([pair for pair in pairs if pair[0] in usable]):
                structure = other.structure
                whole = [pair for pair in joined if pair[1] in structure.key]
                single = [pair for pair in joined if _are_identities([pair[1]], other)]
                is_own_key = _are_identities([column for column, _ in joined], source)
                if single:
                    yield from (_link(source, other, [pair], evidence) for pair in single)
                elif whole and sorted(target for _, target in whole) == sorted(structure.key):
                    yield _link(source, other, whole, evidence)
                elif not structure.key and structure.kind == "entities" and not is_own_key:
                    why = "past SQL joins on it, but it is not known to be unique there"
                    yield _link(source, other, joined, Evidence("guessed", why))

    def _named(self, source: Outline) -> Iterator[Link]:
        near = Neighbourhood(source, self._headings, self._outline)
        found = [(one, target_of(near, one)) for one in source.columns if not one.field.references]
        targets = [(one.field.name, target) for one, target in found if target]
        declared = {(one.field.references or "").rpartition(".")[0] for one in source.columns}
        for column, target in targets:
            rivals = [
                rival for _, rival in targets if rival is not target and rival.outline is target.outline
            ]
            is_declared = target.outline.structure.table in declared and not target.role
            if not is_declared and not any(_supersedes(rival, target) for rival in rivals):
                yield _link(source, target.outline, [(column, target.identity.field.name)], target.evidence)

    def _by_whole_key(self, source: Outline) -> Iterator[Link]:
        """To a table whose declared key is two columns, both of which this one has."""
        keys = [one for one in source.columns if one.column.role == "key" and len(one.name.words) > 1]
        for pair in combinations(keys[:_MOST_KEYS_TO_PAIR], 2):
            if {one.field.name for one in pair} == {*source.structure.key}:
                continue
            for row in self._headings.filed(source.heading, whole_key(one.name.words for one in pair)):
                other = self._outline(row)
                named = {one.name: one.field.name for one in other.columns}
                joined = [(one.field.name, named.get(one.name, "")) for one in pair]
                is_whole = {target for _, target in joined} == {*other.structure.key}
                if is_whole and other.structure.kind in ("entities", "events", "milestones"):
                    yield _link(source, other, joined, Evidence("guessed", "it has the whole of that key"))


def _supersedes(rival: Target, target: Target) -> bool:
    """Beside `order_id`, `order_no` is no second link. Beside `customer_id`, `user_id` is someone else."""
    if target.fit <= Fit.SYNONYM < rival.fit:
        return True
    is_key = rival.identity is rival.outline.identities[0]
    return is_key and rival.identity is not target.identity and len(rival.role) >= len(target.role)


def _are_identities(columns: Sequence[str], outline: Outline) -> bool:
    return {*columns} <= {one.field.name for one in outline.identities}


def _link(source: Outline, other: Outline, pairs: Pairs, evidence: Evidence) -> Link:
    columns, targets = zip(*pairs, strict=True)
    own = source.structure
    is_unique = {*columns} == {*own.key} and own.kind not in ("summary", "windows")
    return Link(columns, other.structure.table, targets, evidence, one_to_one=is_unique)
