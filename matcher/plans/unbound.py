"""What the scorers find in a request that binding could not put into SQL.

It is added to the plan as assumptions, so such a plan is never `supported`.
"""

from dataclasses import replace

from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.plans.mentions import NearMiss, mentions, missing_names
from assetmatch.matcher.results import Assumption, Gap, Join, Plan, PlanField
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.matcher.wording import say
from assetmatch.vocab.normalise import Language

_SOME_DOUBT = 0.15


class Unbound:
    """`members` are the tables that the scorer plans with."""

    def __init__(
        self,
        retriever: Retriever,
        found: Retrieval,
        members: Members,
        thresholds: Thresholds,
        language: Language,
    ) -> None:
        self._retriever, self._index, self._found = retriever, retriever.index, found
        self._members, self._thresholds, self._language = members, thresholds, language
        self._rows = found.evidence.rows.tolist()

    def with_tables(self, plan: Plan) -> Plan:
        """The plan with the scorer's other tables, and the keys that would join them."""
        tree = self._retriever.joiner.tree(tuple(self._rows[member] for member in self._members))
        unused = [table for row in tree.rows if (table := self._index.table(row)).id not in plan.tables]
        joins = []
        for edge in tree.edges:
            left, right = self._index.table(edge.left), self._index.table(edge.right)
            if left in unused or right in unused:
                on = tuple((left.fields[ours].name, right.fields[theirs].name) for ours, theirs in edge.on)
                joins.append(Join(left.id, right.id, on, edge.is_inferred, edge.multiplies))
        return replace(
            plan,
            tables=(*plan.tables, *(table.id for table in unused)),
            titles=(*plan.titles, *(table.label for table in unused)),
            joins=(*plan.joins, *joins),
            assumptions=(*plan.assumptions, *(self._not_in_sql(table.label) for table in unused)),
        )

    def with_fields(self, plan: Plan, gaps: tuple[Gap, ...]) -> tuple[Plan, tuple[Gap, ...]]:
        """For a sentence that lists no columns: the fields that it mentions, and what the catalog lacks."""
        named, misses = mentions(
            self._index, self._retriever.prover, self._found, self._members, self._thresholds.field
        )
        used = {field.field for field in plan.fields}
        fields = []
        for mention in named:
            table = self._index.table(self._rows[mention.member])
            field = table.fields[mention.position]
            if table.field_id(field) not in used:
                reason = say(self._language, mention.why, label=field.label, words=mention.name)
                fields.append(
                    PlanField(
                        mention.name,
                        table.field_id(field),
                        table.id,
                        field.name,
                        field.title,
                        "direct",
                        reason,
                        certainty="likely",
                    )
                )
        lacking = self._lacking(gaps, misses)
        misread = [gap.wanted for gap in gaps if gap not in lacking]
        assumptions = [
            *(self._not_in_sql(field.title or field.name) for field in fields),
            *(Assumption(words, say(self._language, "unplaced", words=words)) for words in misread),
        ]
        missing = tuple(gap.wanted for gap in lacking)
        fields = [field for field in (*plan.fields, *fields) if field.wanted not in missing]
        served = len({field.wanted for field in fields})
        plan = replace(
            plan,
            fields=tuple(fields),
            missing=missing,
            coverage=round(served / (served + len(missing)), 4) if missing else 1,
            assumptions=(*plan.assumptions, *assumptions),
        )
        return plan, lacking

    def _lacking(self, gaps: tuple[Gap, ...], misses: list[NearMiss]) -> tuple[Gap, ...]:
        """In prose, words that bind to nothing are more often misread than lacking. The scorer decides."""
        scores, thresholds = self._found.scores, self._thresholds
        lacks_any = scores.lacks_field + scores.lacks_subject
        found = [self._near_miss(miss) for miss in misses]
        if not found and (
            lacks_any >= thresholds.lacks_any or scores.lacks_subject >= thresholds.lacks_subject
        ):
            names = missing_names(self._found.evidence, self._members, scores.missing)
            found = [Gap(name, True, say(self._language, "nothing_near")) for name in names]
        own = [
            gap
            for gap in gaps
            if gap.in_catalog or lacks_any >= _SOME_DOUBT or any(one.wanted in gap.wanted for one in found)
        ]
        others = [one for one in found if not any(one.wanted in gap.wanted for gap in own)]
        return tuple({gap.wanted: gap for gap in (*own, *others)}.values())

    def _near_miss(self, miss: NearMiss) -> Gap:
        table = self._index.table(self._rows[miss.member])
        why = self._retriever.prover.why_not(miss.name, miss.field, table, self._language)
        return Gap(miss.name, True, why, table.field_id(miss.field), miss.field.title)

    def _not_in_sql(self, label: str) -> Assumption:
        return Assumption(label, say(self._language, "not_in_sql", label=label))
