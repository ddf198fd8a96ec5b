"""The way from a fact's rows to another entity's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from assetmatch.semantic.ontology.nodes import Join
from assetmatch.workspace.errors import Refused

_MOST_SHOWN = 5


class Step(Struct, frozen=True):
    join: str
    start: str
    end: str
    role: str
    fans_out: bool
    """One row at the start can meet several at the end."""
    forward: bool
    """From the join's `from` to its `to`."""
    one_to_one: bool


Path = tuple[Step, ...]


class Timeline(Struct, frozen=True):
    """A fact's rows, and the field that dates them."""

    entity: str
    time: tuple[str, str]
    path: Path
    """To the entity of the time field."""

    def onward(self, path: Path) -> Path | None:
        """The rest of a path that goes through the entity of the time field."""
        return path[len(self.path) :] if path[: len(self.path)] == self.path else None


def fans_out(path: Path) -> bool:
    return any(step.fans_out for step in path)


class Graph:
    """A path may go down to child rows, then up to their parents, and never down again.

    Going up and then down would pair two facts' rows through a dimension that they merely share.
    """

    def __init__(self, joins: Iterable[Join]) -> None:
        self._steps: dict[str, list[Step]] = {}
        for join in joins:
            single = join.cardinality == "one_to_one"
            for start, end, many in (
                (join.source, join.target, "one_to_many"),
                (join.target, join.source, "many_to_one"),
            ):
                step = Step(
                    join.code, start, end, join.role, join.cardinality == many, start == join.source, single
                )
                self._steps.setdefault(start, []).append(step)

    def path(self, start: str, end: str, roles: Sequence[str] = (), *, upward: bool = False) -> Path:
        """The one path that takes a join of each role. Two are refused, however much shorter one is."""
        found = list(islice(self.paths(start, end, roles, upward=upward), _MOST_SHOWN))
        if not found:
            how = "many-to-one joins" if upward else "joins"
            role = f" in the role {', '.join(roles)}" if roles else ""
            raise Refused("no_join_path", f"No {how} lead from {start} to {end}{role}.")
        if len(found) > 1:
            ways = [" > ".join(step.join for step in path) for path in found]
            message = f"There are several ways from {start} to {end}: {'; '.join(ways)}."
            raise Refused("ambiguous_join_path", f"{message} Give a join a role, and name it in roles.", ways)
        return found[0]

    def paths(
        self, start: str, end: str, roles: Sequence[str] = (), *, upward: bool = False
    ) -> Iterator[Path]:
        for path in self._walk((), (start,), end, upward):
            if set(roles) <= {step.role for step in path}:
                yield path

    def to_parent(self, start: str, end: str, roles: Sequence[str]) -> Path:
        """For a definition, whose roles may each be meant for another of the entities that it reads."""
        on_the_way = {step.role for path in self.paths(start, end, upward=True) for step in path}
        return self.path(start, end, [role for role in roles if role in on_the_way], upward=True)

    def _walk(self, path: Path, seen: tuple[str, ...], end: str, rising: bool) -> Iterator[Path]:
        if seen[-1] == end:
            yield path
            return
        for step in self._steps.get(seen[-1], ()):
            if step.end not in seen and not (rising and step.fans_out):
                risen = rising or not (step.fans_out or step.one_to_one)
                yield from self._walk((*path, step), (*seen, step.end), end, risen)
