"""The artifacts that a server's users can still open, and that so must not be pruned."""

from assetmatch.api.desk import conversations, tasks
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.state import STATE_FILE
from assetmatch.workspace.store import Kind


def cited(workspace: Workspace) -> dict[Kind, set[str]]:
    """The ids that conversations and tasks cite. Raises `Unavailable` if the state cannot be read."""
    ids: dict[Kind, set[str]] = {DRAFT: set(), CANDIDATES: set(), RUN: set()}
    if workspace.config.scale.state_url_env or (workspace.state / STATE_FILE).exists():
        every = conversations.everyones(workspace)
        ids[DRAFT] = {one.draft for one in every}
        for run, judged in [*((one.run, one.judged) for one in every if one.run), *tasks.runs(workspace)]:
            ids[RUN if judged else CANDIDATES].add(run)
    return ids
