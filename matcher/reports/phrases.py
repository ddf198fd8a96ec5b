"""A run's facts in words, so that the workbook, the page and the terminal say the same."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from assetmatch.matcher.reports.answers import Answer, titled
from assetmatch.matcher.reports.labels import Labels
from assetmatch.matcher.results import Assumption, Candidate, Demand, Effect, Join, Plan, Result, Run

Mood = Literal["good", "warn", "bad", "muted", "plain"]

MOODS: dict[str | None, Mood] = {
    "supported": "good",
    "relevant": "good",
    "direct": "good",
    "derived": "good",
    "proved": "good",
    "likely": "warn",
    "partial": "warn",
    "unreviewed": "warn",
    "unsupported": "bad",
    "missing": "bad",
    "irrelevant": "muted",
    "unplanned": "muted",
    None: "plain",
}
"""The colour of each status, verdict, certainty and how."""
_LONGEST_NAME = 80
_MOST_HITS = 4


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that limits how far the answers can be trusted."""

    word: str
    text: str
    mood: Mood = "warn"


def notices(run: Run, say: Labels) -> list[Notice]:
    found = [Notice(*say.interrupted, "bad")] if run.interrupted else []
    if unreviewed := [result for result in run.results if result.status == "unreviewed"]:
        found.append(Notice(*(say.uncalibrated if any(one.judge for one in unreviewed) else say.unjudged)))
    if any(result.provisional for result in run.results):
        found.append(Notice(*say.provisional))
    degraded = dict.fromkeys([*run.degraded, *(text for result in run.results for text in result.degraded)])
    return found + [Notice(say.degraded, say.problem(text), "bad") for text in degraded]


def about(run: Run, say: Labels) -> str:
    try:
        created = f"{datetime.fromisoformat(run.created):%Y-%m-%d %H:%M %Z}".strip()
    except ValueError:
        created = run.created
    return say.about.format(id=run.id, created=created, catalog=run.catalog, tables=run.tables)


def heading(run: Run, say: Labels) -> str:
    return name(run.results[0]) if len(run.results) == 1 else say.report


def totals(run: Run, say: Labels) -> list[tuple[str, int]]:
    """Each status that occurs, with its count."""
    counts = Counter[str](result.status for result in run.results)
    return [(status, counts[status]) for status in say.statuses if counts[status]]


def name(result: Result) -> str:
    return clipped(result.title or result.text or result.id, _LONGEST_NAME)


def clipped(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def unread(result: Result, say: Labels) -> str:
    """What stands in place of the reading, where there is SQL that could be taken for the report's."""
    return say.unread if result.plans and result.spec is None else ""


def assumptions(result: Result) -> tuple[Assumption, ...]:
    """Those of the best plan."""
    return result.plans[0].assumptions if result.plans else ()


def assumed(assumption: Assumption, say: Labels) -> str:
    return f"{assumption.about}{say.colon}{assumption.text}" if assumption.about else assumption.text


def options(assumption: Assumption, say: Labels) -> str:
    """Not joined by commas, which an option may hold."""
    return f"{say.options}{say.colon}{' | '.join(assumption.options)}" if assumption.options else ""


def to_confirm(result: Result, say: Labels) -> str:
    """The request's words that the best plan's assumptions are about."""
    return say.comma.join(dict.fromkeys(one.about or one.text for one in assumptions(result)))


def found(answers: Sequence[Answer]) -> str:
    """Empty without a plan, where 0 would wrongly say that the catalog has none of them."""
    if not answers or any(answer.how == "unplanned" for answer in answers):
        return ""
    return f"{sum(bool(answer.fields) for answer in answers)} / {len(answers)}"


def missing(answers: Sequence[Answer], say: Labels) -> str:
    return say.comma.join([answer.wanted.name for answer in answers if answer.how == "missing"])


def filters(result: Result, say: Labels) -> str:
    parts = []
    for one in result.filters:
        names = say.periods if one.facet == "period" else {}
        values = say.comma.join(names.get(value, value) for value in one.values)
        text = f"{say.facets[one.facet]}{say.colon}{say.excluding.format(values) if one.exclude else values}"
        parts.append(say.aside.format(text, say.guessed) if one.inferred else text)
    return " · ".join(parts)


def judge(result: Result, say: Labels) -> str:
    note = result.judge
    if note is None or note.kappa is None:
        return note.name if note else ""
    return say.calibrated.format(name=note.name, kappa=note.kappa, gold=note.gold or "?")


def tables(plan: Plan, say: Labels) -> list[str]:
    return [titled(table, title, say) for table, title in zip(plan.tables, plan.titles, strict=True)]


def join_keys(join: Join) -> str:
    return " AND ".join([f"{join.left_table}.{left} = {join.right_table}.{right}" for left, right in join.on])


def join_notes(join: Join, say: Labels) -> str:
    kind = say.inferred if join.inferred else say.declared
    return say.aside.format("", f"{kind} · {say.multiplies}" if join.multiplies else kind).strip()


def reason(candidate: Candidate, say: Labels) -> str:
    """The judge's reason or, where there is none, the words that matched."""
    return candidate.reason or say.comma.join(
        dict.fromkeys(
            hit.label if hit.words == hit.label else f"{hit.words} → {hit.label}"
            for hit in candidate.hits[:_MOST_HITS]
        )
    )


def spellings(demand: Demand, say: Labels) -> str:
    return say.comma.join([spelling for spelling in demand.spellings if spelling != demand.name])


def effect(effect: Effect) -> str:
    return " → ".join(
        dict.fromkeys(f"{score:.2f}" for score in (effect.before, effect.after) if score is not None)
    )
