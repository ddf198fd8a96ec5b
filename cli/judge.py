"""`assetmatch judge`"""

from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.deliver import deliver, finish
from assetmatch.cli.progress import opened


def judge(
    candidates: Annotated[str | None, typer.Option("--from", help="The id that `match` printed.")] = None,
    out: options.Out = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Give verdicts on stored candidates, in one round."""
    from assetmatch.api import reports, runs

    with opened(workspace) as space:
        done = runs.judge(space, candidates)
        paths = reports.write_reports(space, done, out)
    deliver(done, as_json, paths)
    finish(done, (), as_json)
