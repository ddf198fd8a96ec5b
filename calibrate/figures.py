"""Recall, plan and refusal figures. docs/glossary.md defines each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from assetmatch.calibrate.kappa import confusion, kappa, pairs_of
from assetmatch.calibrate.question import Question
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.results import Result


@dataclass(frozen=True, slots=True)
class Marks:
    """How one answer did."""

    values: Mapping[str, float]
    confusion: Array


def marks(question: Question, result: Result) -> Marks:
    return Marks(_values(question, result), confusion(pairs_of(question, result)))


def figures(all_marks: Sequence[Marks]) -> dict[str, float]:
    names = dict.fromkeys(name for each in all_marks for name in each.values)
    found = {name: fmean(each.values[name] for each in all_marks if name in each.values) for name in names}
    if "gap_caught" in found and "served_supported" in found:
        found["support_accuracy"] = (found["gap_caught"] + found["served_supported"]) / 2
    return found | {"kappa": kappa(np.sum([each.confusion for each in all_marks], axis=0))}


def _f1(found: Iterable[str], right: Iterable[str]) -> float:
    found, right = set(found), set(right)
    return 2 * len(found & right) / (len(found) + len(right))


def _values(question: Question, result: Result) -> dict[str, float]:
    refused = result.status == "unsupported"
    if question.gap:
        return {"gap_caught": refused or result.status == "partial"} | (
            {"absent_refused": refused} if question.gap == "domain" else {}
        )
    right = set(question.tables)
    if not right:
        return {}
    ranked = [candidate.table for candidate in result.candidates]
    planned = {table for plan in result.plans[:1] for table in plan.tables}
    values: dict[str, float] = {
        "recall@5": len(right.intersection(ranked[:5])) / len(right),
        "complete@5": right <= set(ranked[:5]),
        "complete@15": right <= set(ranked[:15]),
        "plan_exact": planned == right,
        "plan_f1": _f1(planned, right),
        "served_supported": result.status in ("supported", "likely"),
        "wrongly_refused": refused,
    }
    if question.fields:
        fields = {field.field for plan in result.plans[:1] for field in plan.fields}
        values["field_f1"] = _f1(fields.difference(question.join_fields), question.fields)
    if result.status == "supported":
        values["supported_complete"] = right <= planned
    return values
