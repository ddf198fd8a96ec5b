"""A stored run as its user may see it today: an answer that quotes a definition lasts only while they may."""

from dataclasses import replace
from functools import cache

from assetmatch.matcher.results import Result, Run
from assetmatch.semantic.access import Principal, open_visible
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace

_WITHHELD = "This answer is withheld, as it used a published metric that you can no longer see. Ask again."


def as_seen_today(workspace: Workspace, principal: Principal, run: Run) -> Run:
    @cache
    def visible_metrics(model: str, release: str) -> set[str]:
        try:
            return {one.code for one in open_visible(workspace, model, principal, release).release.indicators}
        except (Refused, BadInput):
            return set()

    def is_visible(result: Result) -> bool:
        return all(one.code in visible_metrics(one.model, one.release) for one in result.metrics)

    if all(map(is_visible, run.results)):
        return run
    results = tuple(one if is_visible(one) else _withheld(one) for one in run.results)
    return replace(run, results=results, degraded=(*run.degraded, _WITHHELD))


def _withheld(result: Result) -> Result:
    """Only what the user wrote stays, since the metric also shaped the plans and the status."""
    asked = result.id, result.title, result.text, result.language, result.source
    return Result(*asked, "unreviewed", result.wanted, (), (), run=result.run, degraded=(_WITHHELD,))
