"""`assetmatch match`"""

from assetmatch.cli import options
from assetmatch.cli.console import say
from assetmatch.cli.deliver import deliver, finish
from assetmatch.cli.progress import opened


def match(
    inputs: options.Inputs = None,
    text: options.Texts = None,
    draft: options.FromDraft = None,
    layer: options.Layers = None,
    period: options.Periods = None,
    domain: options.Domains = None,
    asset_type: options.AssetTypes = None,
    delisted: options.Delisted = False,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Retrieve candidates and plans for INPUT, or for the current draft, with no verdicts."""
    from assetmatch.api import ready, requests, runs

    filters = options.stated_filters(layer, period, domain, asset_type)
    with opened(workspace) as space:
        requests.check_request(
            space, inputs or [], text or [], draft or (None if inputs or text else "current")
        )
        parsed = requests.draft_for(space, inputs or [], text or [], draft, filters)
        prepared = ready.index(space)
        prepared.check(filters)
        done = runs.match(space, parsed.draft.id, delisted=delisted, ready=prepared)
    deliver(done, as_json, kind="Candidates")
    if not as_json:
        say(f"Candidates {done.id}. Next: `assetmatch judge --from {done.id}`.")
    finish(done, parsed.failures, as_json)
