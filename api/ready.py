"""Making a workspace ready to answer: a fresh index, and a judge whose standing is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from assetmatch.api.calibrations import renewed_standing
from assetmatch.api.search import check_filters
from assetmatch.intake.model import Filter
from assetmatch.matcher.engine import Engine, retriever_for
from assetmatch.matcher.index.stored import Opened, open_index
from assetmatch.matcher.judges.record import Standing, load_judge
from assetmatch.matcher.results import Result
from assetmatch.matcher.retrieval import Retriever
from assetmatch.search.models import preload
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import ANSWERING_CODE, Workspace, code_version
from assetmatch.workspace.store import digest


@dataclass(frozen=True)
class Ready:
    """Slow to make and quick to use, so a caller that answers many times keeps one."""

    opened: Opened
    standing: Standing

    @cached_property
    def retriever(self) -> Retriever:
        preload(self.opened.config, "reranker")
        return retriever_for(self.opened.index, self.opened.config)

    def engine(self, *, judging: bool = True, delisted: bool = False) -> Engine:
        config, thresholds = self.opened.config, self.standing.thresholds
        judge = load_judge(config, thresholds) if judging and self.standing.state != "unreviewed" else None
        return Engine(self.retriever, config, thresholds, judge, delisted)

    def check(self, filters: Sequence[Filter], automatic: bool = False) -> None:
        """`automatic` says that a script, not a person, will act on the answers."""
        check_filters(self.opened, filters)
        if automatic and self.standing.state != "calibrated":
            raise Refused(
                self.standing.state,
                "--fail-on needs a judge that is calibrated on this "
                "catalog, since kappa does not carry between "
                "domains. Run `assetmatch calibrate GOLD`.",
            )

    def stamped(self, result: Result, *, judging: bool = True) -> Result:
        """With who judged it, and all that was degraded on the way."""
        return replace(
            result,
            judge=self.standing.note if judging else None,
            provisional=judging and self.standing.state == "provisional" and result.status != "unreviewed",
            degraded=tuple(dict.fromkeys([*self.opened.degraded, *result.degraded])),
        )

    def inputs(self, *given: object) -> dict[str, str]:
        """All that an answer depends on, besides what is `given`."""
        standing = self.standing
        return {
            "given": digest(given),
            "catalog": self.opened.catalog.id,
            "index": self.opened.artifact.manifest.checksum,
            "settings": digest(self.opened.config, self.opened.degraded),
            "calibration": digest(standing.state, standing.note, standing.thresholds),
            "code": code_version(*ANSWERING_CODE),
        }


def index(workspace: Workspace, catalog: str | None = None) -> Ready:
    """Builds the index if its inputs have changed, and then measures kappa again on the stored gold."""
    opened = open_index(workspace, catalog)
    return Ready(opened, renewed_standing(workspace, opened))
