"""Wanted fields that are published metrics."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic.access import Principal, local_user, open_visible, visible_releases
from assetmatch.semantic.ontology.nodes import spellings
from assetmatch.semantic.statement import describe
from assetmatch.vocab.normalise import normalise

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace


class PublishedMetric(Struct, frozen=True):
    model: str
    code: str
    name: str
    description: str
    definition: str
    owner: str
    release: str
    fields: tuple[str, ...]
    """The ids of the catalog fields that it reads."""


def metrics_for(
    workspace: "Workspace", names: Sequence[str], principal: Principal | None = None
) -> dict[str, PublishedMetric]:
    """For each name that is exactly the code, name or alias of a released metric, that metric.

    A name that two different metrics answer to is left out. Without a principal, it is the local user.
    """
    by_spelling: dict[str, dict[str, PublishedMetric]] = {}
    principal = principal or local_user()
    for code in visible_releases(workspace, principal):
        release = open_visible(workspace, code, principal).release
        for metric in release.indicators:
            found = PublishedMetric(
                code,
                metric.code,
                metric.name or metric.code,
                metric.description,
                describe(metric),
                metric.owner or release.model.owner,
                release.model.version,
                release.reads[metric.code],
            )
            for spelling in spellings(metric):
                by_spelling.setdefault(normalise(spelling), {}).setdefault(metric.code, found)
    matches = {name: by_spelling.get(normalise(name), {}) for name in names} if by_spelling else {}
    return {name: next(iter(found.values())) for name, found in matches.items() if len(found) == 1}
