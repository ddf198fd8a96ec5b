"""The answer for each wanted field: table, field, how and why."""

from dataclasses import dataclass
from typing import Literal

from assetmatch.intake.model import Wanted
from assetmatch.matcher.reports.labels import Labels, labels
from assetmatch.matcher.results import Certainty, Gap, PlanField, Result
from assetmatch.vocab.normalise import Language


@dataclass(frozen=True, slots=True)
class Answer:
    wanted: Wanted
    how: Literal["direct", "derived", "missing", "unplanned"]
    why: str
    fields: tuple[PlanField, ...] = ()
    """Several when it is derived from several, as a ratio is."""
    expression: str = ""
    certainty: Certainty | None = None
    """That of its least certain field. None if it has no field, or was stored in format 1."""

    @property
    def alternatives(self) -> list[str]:
        return list(dict.fromkeys(id for field in self.fields for id in field.alternatives))

    @property
    def tables(self) -> list[str]:
        """One for each field, or just one if they all share it."""
        tables = [field.table for field in self.fields]
        return tables if len(set(tables)) > 1 else tables[:1]


def unplaced(result: Result) -> tuple[str, ...]:
    return result.spec.unplaced if result.spec else ()


def answers(result: Result, say: Labels) -> list[Answer]:
    """By the best plan, in the requirement's order, and then any field that only the plan or a gap names."""
    served: dict[str, list[PlanField]] = {}
    for plan in result.plans[:1]:
        for field in plan.fields:
            served.setdefault(field.wanted, []).append(field)
        served |= {name: [] for name in plan.missing}
    gaps = {gap.wanted: gap for gap in result.gaps}
    named = {wanted.name for wanted in result.wanted}
    others = [
        Wanted(name, name not in gaps or gaps[name].required) for name in served | gaps if name not in named
    ]
    return [
        _served(wanted, fields)
        if (fields := served.get(wanted.name))
        else _unserved(wanted, gaps.get(wanted.name), result, say)
        for wanted in (*result.wanted, *others)
    ]


def _served(wanted: Wanted, fields: list[PlanField]) -> Answer:
    certainties = {field.certainty for field in fields}
    return Answer(
        wanted,
        "derived" if any(field.how == "derived" for field in fields) else "direct",
        _lines([field.reason for field in fields]),
        tuple(fields),
        _lines([field.expression for field in fields]),
        "likely" if "likely" in certainties else fields[0].certainty,
    )


def _unserved(wanted: Wanted, gap: Gap | None, result: Result, say: Labels) -> Answer:
    if gap:
        nearest = (
            f"{say.nearest}{say.colon}{titled(gap.nearest, gap.nearest_title, say)}" if gap.nearest else ""
        )
        return Answer(wanted, "missing", _lines([gap.why, nearest]))
    if not result.plans:
        # The catalog may well hold it, so it must not be called missing.
        return Answer(wanted, "unplanned", say.no_plan_why)
    for number, plan in enumerate(result.plans[1:], start=2):
        if any(field.wanted == wanted.name for field in plan.fields):
            return Answer(wanted, "missing", say.in_plan.format(number))
    return Answer(wanted, "missing", say.not_in_plan)


def cells(answer: Answer, say: Labels) -> list[str]:
    """Table, field, how and why."""
    how = say.hows[answer.how]
    return [
        "\n".join(answer.tables),
        "\n".join([titled(field.name, field.title, say) for field in answer.fields]),
        say.aside.format(how, say.certainties["likely"]) if answer.certainty == "likely" else how,
        _lines([reasons(answer, say), alternatives(answer, say)]),
    ]


def reasons(answer: Answer, say: Labels) -> str:
    doubt = answer.wanted.doubt and f"{say.doubt}{say.colon}{answer.wanted.doubt}"
    return _lines([answer.why, answer.expression, doubt])


def alternatives(answer: Answer, say: Labels) -> str:
    ids = say.comma.join(answer.alternatives)
    return ids and f"{say.alternatives}{say.colon}{ids}"


def answer_headers(language: Language) -> list[str]:
    """Headers for `answer_cells`, worded to stand beside a requirement sheet's own."""
    return list(labels(language).answer_headers)


def answer_cells(result: Result) -> dict[str, list[str]]:
    """Table, field, how and why, by `Wanted.source`."""
    say = labels(result.language)
    return {one.wanted.source: cells(one, say) for one in answers(result, say) if one.wanted.source}


def new_title(name: str, title: str) -> str:
    """The title, unless it only repeats the name, as "order id" does order_id."""
    same = name.lower().rpartition(".")[2].replace("_", " ") == title.lower().replace("_", " ")
    return "" if same else title


def titled(name: str, title: str, say: Labels) -> str:
    title = new_title(name, title)
    return say.aside.format(name, title) if name and title else name or title


def _lines(texts: list[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))
