"""The gate that a run passes to be published. Any red blocks it; yellows are recorded."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from assetmatch.catalogs.model import Table
from assetmatch.matcher.results import Run
from assetmatch.workspace.degraded import is_harmless


@dataclass(frozen=True, slots=True)
class Submission:
    run: Run
    tables: Mapping[str, Table]
    """Today's catalog."""
    approved_by: str


def unreviewed(submission: Submission) -> Iterator[str]:
    if ids := [result.id for result in submission.run.results if result.status == "unreviewed"]:
        yield (
            f"No calibrated judge reviewed {', '.join(ids[:5])}. Run "
            "`assetmatch calibrate GOLD`, then run again."
        )


def provisional(submission: Submission) -> Iterator[str]:
    if any(result.provisional for result in submission.run.results) and not submission.approved_by:
        yield (
            "The judge is not calibrated on this catalog. Run `assetmatch calibrate GOLD` and run again, "
            "or have a person check the answers and add --approved-by NAME."
        )


def degraded(submission: Submission) -> Iterator[str]:
    return (f"It is degraded: {problem}" for problem in submission.run.degraded if not is_harmless(problem))


def left_out(submission: Submission) -> Iterator[str]:
    return filter(is_harmless, submission.run.degraded)


def out_of_date(submission: Submission) -> Iterator[str]:
    for result in submission.run.results:
        for plan in result.plans:
            cited = [(field.table, field.name) for field in plan.fields]
            for join in plan.joins:
                cited += [
                    place for a, b in join.on for place in ((join.left_table, a), (join.right_table, b))
                ]
            tables = submission.tables
            gone = [id for id in plan.tables if id not in tables]
            gone += [
                f"{id}.{n}" for id, n in cited if id in tables and all(f.name != n for f in tables[id].fields)
            ]
            yield from (
                f"{result.id} cites {id}, which the catalog no longer has. Run it again." for id in gone
            )


def not_supported(submission: Submission) -> Iterator[str]:
    results = submission.run.results
    return (
        f"{result.id} is {result.status}."
        for result in results
        if result.status in ("likely", "partial", "unsupported")
    )


Check = Callable[[Submission], Iterator[str]]
RED: tuple[Check, ...] = (unreviewed, provisional, degraded, out_of_date)
YELLOW: tuple[Check, ...] = (not_supported, left_out)


def findings(checks: tuple[Check, ...], submission: Submission) -> list[tuple[str, str]]:
    """Each with the name of its rule."""
    return list(dict.fromkeys((check.__name__, message) for check in checks for message in check(submission)))
