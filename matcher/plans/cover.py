"""Plans for a list of wanted fields: the scorer's plans, fitted to what can be proved."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from assetmatch.intake.model import Requirement
from assetmatch.matcher.fields.names import MEASURES
from assetmatch.matcher.fields.prover import Prover
from assetmatch.matcher.fields.rules import Proof
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.plans.joins import Basis, Joiner
from assetmatch.workspace.turns import give_way

Members = tuple[int, ...]

_PLANS_TRIED = 12
_MOST_TABLES = 6
_WORTH_OF_A_FIELD = 1.2
"""In log-odds, for a required field that is proved beyond doubt."""
_CHANCE_OF_A_LOOKUP = 0.45
_LEAST_CHANCE = 0.1


class Cover:
    """Members are positions among the recalled tables, whose rows are `rows`."""

    def __init__(
        self, requirement: Requirement, rows: Sequence[int], prover: Prover, joiner: Joiner, reread: bool
    ) -> None:
        self._wanted, self._rows, self._joiner = requirement.wanted, rows, joiner
        self._prover, self._context, self._reread = prover, prover.context(requirement), reread
        self._is_measure = [prover.comparer.names.read(each.name).head in MEASURES for each in self._wanted]
        self.proof, self.proofs = cache(self._proof), cache(self._proofs)

    def _proof(self, field: int, member: int) -> Proof | None:
        """A column that is carried from layer to layer is one column, whatever each layer calls it."""
        give_way()
        prover, wanted = self._prover, self._wanted[field]
        if proof := prover.prove(wanted, self._rows[member], self._context, self._reread):
            return proof
        own = prover.profile(self._rows[member])
        for row in self._rows if own.lineage else ():
            other = prover.profile(row)
            if other.lineage == own.lineage and other.table.layer != own.table.layer:
                proof = prover.prove(wanted, row, self._context, self._reread)
                names = [other.table.fields[at].name for at in proof.positions] if proof else []
                positions = {each.name: at for at, each in enumerate(own.table.fields)}
                if proof and positions.keys() >= set(names):
                    return replace(proof, why="renamed", positions=tuple(positions[name] for name in names))
        return None

    def _proofs(self, members: Members) -> list[tuple[int, Proof] | None]:
        """For each wanted field, the member that serves it best, and how. A tie goes to the first joined."""
        order = self._joiner.tree(tuple(self._rows[member] for member in members)).rows
        joined = sorted(members, key=lambda member: order.index(self._rows[member]))
        found = (
            [(member, proof) for member in joined if (proof := self.proof(field, member))]
            for field in range(len(self._wanted))
        )
        return [max(ways, key=lambda way: round(way[1].strength, 1), default=None) for ways in found]

    def renamed(self, members: Members) -> dict[str, str]:
        """The wanted fields that a member titles otherwise than another layer does, with its titles."""
        return {
            wanted.name: self._prover.profile(self._rows[way[0]]).table.fields[way[1].positions[0]].label
            for wanted, way in zip(self._wanted, self.proofs(members), strict=True)
            if way and way[1].why == "renamed"
        }

    def plans(self, likely: Mapping[Members, float], chances: Array) -> dict[Members, float]:
        weights: dict[Members, float] = {}
        for members, chance in list(likely.items())[:_PLANS_TRIED]:
            trimmed = self._bridged(self._trim(members))
            weights[trimmed] = weights.get(trimmed, 0) + chance
        for members, chance in list(weights.items()):
            while len(members) < _MOST_TABLES and (step := self._best_addition(members, chances)):
                members, chance = self._trim(tuple(sorted((*members, step[0])))), chance * step[1]
                weights[members] = max(weights.get(members, 0), chance)
        top = max(map(self._worth, weights))
        return {members: chance * math.exp(self._worth(members) - top) for members, chance in weights.items()}

    def _worth(self, members: Members) -> float:
        # Measures come from facts, so a plan of dimensions alone will never give one that it lacks.
        lacking = any(
            self._is_measure[field] for field, found in enumerate(self.proofs(members)) if not found
        )
        tables = (self._prover.profile(self._rows[member]) for member in members)
        hopeless = lacking and all(table.is_lookup and table.table.layer for table in tables)
        return _WORTH_OF_A_FIELD * (
            -2 * hopeless
            + sum(
                (1 if wanted.required else 0.5) * (1 if found[1].strength > 0.6 else 0.7)
                for wanted, found in zip(self._wanted, self.proofs(members), strict=True)
                if found
            )
        )

    def _is_joined(self, members: Members) -> bool:
        return self._joiner.tree(tuple(self._rows[member] for member in members)).is_joined

    def _bridged(self, members: Members) -> Members:
        """With the lookup table that links the others, where no key joins them directly."""
        bridges = (
            m for m, row in enumerate(self._rows) if m not in members and self._prover.profile(row).is_lookup
        )
        wider = (tuple(sorted((*members, bridge))) for bridge in bridges)
        return members if self._is_joined(members) else next(filter(self._is_joined, wider), members)

    def _trim(self, members: Members) -> Members:
        """The fewest tables: where every field is proved, a table that proves none and joins none goes."""
        for member in members if len(members) > 1 and all(self.proofs(members)) else ():
            rest = tuple(other for other in members if other != member)
            pairs = zip(self.proofs(members), self.proofs(rest), strict=True)
            as_good = all(full and less and less[1].strength > full[1].strength - 0.1 for full, less in pairs)
            if as_good and self._is_joined(rest):
                return self._trim(rest)
        return members

    def _best_addition(self, members: Members, chances: Array) -> tuple[int, float] | None:
        """The joinable table that proves the most of what is missing, and the chance that it is meant."""
        missing = [field for field, found in enumerate(self.proofs(members)) if not found]
        options = []
        for other in range(len(self._rows)) if missing else ():
            gain = sum(bool(self.proof(field, other)) for field in missing)
            if not gain:
                continue
            edges = [
                edge
                for member in members
                if (edge := self._joiner.edge(self._rows[member], self._rows[other]))
            ]
            # Names and attributes are looked up as a matter of course; another fact table has to be likely.
            looks_up = self._prover.profile(self._rows[other]).is_lookup and any(
                not edge.multiplies and edge.basis != Basis.SHARED_KEY for edge in edges
            )
            chance = _CHANCE_OF_A_LOOKUP * looks_up + (1 - _CHANCE_OF_A_LOOKUP * looks_up) * float(
                chances[other]
            )
            if edges and chance > _LEAST_CHANCE:
                options.append((gain * _WORTH_OF_A_FIELD + math.log(chance), other, chance))
        return max(options)[1:] if options else None
