"""Which models each node belongs to, and which nodes a model keeps to itself."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, lru_cache
from typing import TypeVar

from assetmatch.semantic.ontology.nodes import (
    Definition,
    Dimension,
    Join,
    Metric,
    Model,
    Named,
    Note,
    Placed,
    reference,
)

N = TypeVar("N", bound=Named)
_OnEntities = Join | Dimension | Metric


def inputs_of(definition: Definition, dialect: str = "") -> list[str]:
    """The codes of the metrics that a definition is made of."""
    if definition.kind != "derived":
        return [code for code in (definition.of, definition.numerator, definition.denominator) if code]
    return list(_names_in(definition.sql, dialect))


@lru_cache(maxsize=4096)
def _names_in(sql: str, dialect: str) -> tuple[str, ...]:
    from sqlglot import exp

    from assetmatch.semantic.sql.parsing import SqlFault, parse

    try:
        return tuple(dict.fromkeys(one.name for one in parse(sql, dialect).find_all(exp.Column)))
    except SqlFault:
        return ()


def needs(node: Named) -> list[str]:
    """The references of the nodes that this one is built on."""
    found: dict[str, tuple[str, ...]]
    match node:
        case Model():
            found = {"entity": node.members, "domain": (node.domain,)}
        case Join():
            found = {"entity": (node.source, node.target)}
        case Dimension():
            found = {"entity": (node.entity,)}
        case Metric():
            found = {
                "entity": tuple(one.entity for one in node.definitions),
                "metric": tuple(code for one in node.definitions for code in inputs_of(one)),
                "dimension": node.dimensions or (),
            }
        case Note():
            return [*node.about, *(f"model:{code}" for code in node.models)]
        case _:
            return []
    found["model"] = node.models if isinstance(node, Placed) else ()
    return [f"{kind}:{code}" for kind, codes in found.items() for code in codes if code]


def _entities(nodes: Iterable[_OnEntities]) -> Iterator[str]:
    for node in nodes:
        yield from (node.source, node.target) if isinstance(node, Join) else (node.entity,)


class Membership:
    """A node belongs to each model that has all that it needs, unless it is kept to some.

    Its `models` keep it to those. Without any, a file whose models are all restricted keeps it to them.
    """

    def __init__(
        self,
        nodes: Mapping[str, Named],
        files: Mapping[str, str],
        former_homes: Mapping[str, Collection[str]],
        once_open: Set[str],
    ) -> None:
        """The last two are from the reading before, by reference."""
        self.nodes, self.files = nodes, files
        self.models = {one.code: one for one in self._all(Model)}
        self.public = {code for code, one in self.models.items() if one.visibility == "public"}
        self._declared: dict[str, set[str]] = defaultdict(set)
        for code in self.models:
            self._declared[files[f"model:{code}"]].add(code)
        self.moved_out = {
            key: set(homes)
            for key, homes in former_homes.items()
            if key in nodes and self._has_no_say(key) and homes and self.public.isdisjoint(homes)
        }
        """Nodes that have lost the restricted models beside them. They stay in those until told otherwise."""
        self._left_open = {key for key in once_open if key in nodes and self._is_written_in_public(key)}
        self._roles = {one.role for one in self._all(Join)}
        self._by_entity = cache(self._index)
        self.held = {code: self._without_notes(model) for code, model in self.models.items()}
        """The references of each model's nodes, whatever their state."""
        self._add_notes()
        self._hidden: dict[frozenset[str], frozenset[str]] = {}

    def home(self, key: str) -> set[str]:
        """The restricted models in whose file a node is written, or was until it `moved_out`."""
        return self.moved_out.get(key) or self._declared.get(self.files[key], set()) - self.public

    def kept_by(self, file: str) -> set[str]:
        """The models that a file declares, if none of them is public."""
        declared = self._declared.get(file, set())
        return declared if declared.isdisjoint(self.public) else set()

    def holders(self, key: str) -> list[str]:
        return self._holders.get(key, [])

    def keepers(self, key: str) -> set[str]:
        """For a restricted node: the models whose owners decide who else may have it."""
        return self.home(key) or set(self.holders(key))

    def shares_its_file(self, code: str) -> bool:
        return len(self._declared[self.files[f"model:{code}"]]) > 1

    def hidden_from(self, models: Collection[str]) -> frozenset[str]:
        """The nodes that someone who sees these models, and the public ones, may not know of."""
        seen = frozenset(self.models.keys() & {*models, *self.public})
        if seen not in self._hidden:
            self._hidden[seen] = self._find_hidden(seen)
        return self._hidden[seen]

    @property
    def restricted(self) -> frozenset[str]:
        """The nodes that not everyone may know of."""
        return self.hidden_from(())

    def _find_hidden(self, seen: Set[str]) -> frozenset[str]:
        shown = {key for code in seen for key in self.held[code]}
        shown |= {f"domain:{self.models[code].domain}" for code in seen}
        closed = {key for code in self.models.keys() - seen for key in self.held[code]}
        closed -= self._left_open
        loose = {key: node for key, node in self.nodes.items() if key not in shown}
        hidden = {key for key in loose if key in closed or (self.home(key) and not self.home(key) & seen)}
        needed = {key: needs(node) for key, node in loose.items()}
        while more := {key for key in needed.keys() - hidden if hidden.intersection(needed[key])}:
            hidden |= more
        return frozenset(hidden)

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        holders = defaultdict(list)
        for code, keys in self.held.items():
            for key in keys:
                holders[key].append(code)
        return holders

    def _all(self, kind: type[N]) -> list[N]:
        return [one for one in self.nodes.values() if isinstance(one, kind)]

    def _has_no_say(self, key: str) -> bool:
        """Whether neither the node nor its file names a model."""
        return not (self._is_confined(key) or self._declared.get(self.files[key]))

    def _is_written_in_public(self, key: str) -> bool:
        """Such a node does not vanish just because only a restricted model still has it."""
        declared = self._declared.get(self.files[key], set())
        return bool(declared) and declared <= self.public and not self._is_confined(key)

    def _is_confined(self, key: str) -> bool:
        node = self.nodes[key]
        return isinstance(node, Placed) and bool(node.models)

    def _admits(self, model: Model, node: Placed) -> bool:
        key = reference(node)
        kept_to = node.models or self.moved_out.get(key) or self.kept_by(self.files[key])
        return not kept_to or model.code in kept_to

    def _without_notes(self, model: Model) -> list[str]:
        entities = [key for code in model.members if (key := f"entity:{code}") in self.nodes]
        by_entity = self._by_entity(model.dialect or "")
        near = sorted(one for code in {*model.members, ""} for one in by_entity.get(code, ()))
        taken = [
            parts[0]
            for _, parts in near
            if self._has(model, parts[0], _entities(parts)) and all(self._admits(model, one) for one in parts)
        ]
        joins = [one for one in taken if isinstance(one, Join)]
        absent = self._roles - {one.role for one in joins}
        dimensions = [one for one in taken if isinstance(one, Dimension) and absent.isdisjoint(one.roles)]
        placed: list[Named] = [*joins, *dimensions, *(one for one in taken if isinstance(one, Metric))]
        return [reference(model), *entities, *map(reference, placed)]

    def _index(self, dialect: str) -> dict[str, list[tuple[int, list[_OnEntities]]]]:
        """Each node's number and parts, under one entity that it needs, or under "" if none is known."""
        index = defaultdict(list)
        for number, node in enumerate(self.nodes.values()):
            if isinstance(node, _OnEntities):
                parts: list[_OnEntities] = (
                    [*self._parts(node, dialect, set())] if isinstance(node, Metric) else [node]
                )
                known = (code for code in _entities(parts) if f"entity:{code}" in self.nodes)
                index[next(known, "")].append((number, parts))
        return index

    def _add_notes(self) -> None:
        """A note about anything restricted goes only where that does, unless its `models` say otherwise."""
        restricted, notes = self._find_hidden(self.public), self._all(Note)
        for code, model in self.models.items():
            held = set(self.held[code])
            for note in notes:
                about = self.nodes.keys() & note.about
                decisive = about if note.models else (about & restricted) or about
                is_about = not held.isdisjoint(decisive) if about else self._has(model, note, ())
                if is_about and self._admits(model, note):
                    self.held[code].append(reference(note))

    def _has(self, model: Model, node: Named, entities: Iterable[str]) -> bool:
        """One that points to nothing known belongs to the models of its file, so that a typo is not lost."""
        if known := {code for code in entities if f"entity:{code}" in self.nodes}:
            return known <= set(model.members)
        own = [reference(model), *(f"entity:{code}" for code in model.members)]
        return self.files[reference(node)] in map(self.files.get, own)

    def _parts(self, metric: Metric, dialect: str, seen: set[str]) -> Iterator[Metric]:
        seen.add(metric.code)
        yield metric
        for code in inputs_of(metric, dialect):
            if isinstance(part := self.nodes.get(f"metric:{code}"), Metric) and code not in seen:
                yield from self._parts(part, dialect, seen)
