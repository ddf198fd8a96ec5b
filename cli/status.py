"""`assetmatch status`"""

from dataclasses import asdict

from assetmatch.cli import options
from assetmatch.cli.console import emit, say, table
from assetmatch.cli.progress import opened

_SHOWN = ("tables", "fields", "requests", "requirements", "kappa", "run")


def status(workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """Show what the workspace holds, the judge's standing, and what needs attention."""
    from assetmatch.api.readiness import has_models
    from assetmatch.api.readiness import readiness as read_readiness
    from assetmatch.api.status import status as read_status

    with opened(workspace) as space:
        now, readiness = read_status(space), read_readiness(space)
    if as_json:
        emit([{**asdict(now), "readiness": readiness}])
        return
    rows = []
    for kind, current in now.artifacts.items():
        facts = ", ".join(f"{name} {current.summary[name]}" for name in _SHOWN if name in current.summary)
        rows.append((kind, current.id, current.created.replace("T", " ")[:16] + " UTC", facts))
    if rows:
        table(("Artifact", "Current", "Made", "Holds"), rows)
    if now.judge:
        measured = (
            f" (kappa {now.judge.kappa:.2f} on {now.judge.gold})" if now.judge.kappa is not None else ""
        )
        say(
            f"Judge {now.judge.name}: {now.gate}{measured}",
            "bold green" if now.gate == "calibrated" else "bold yellow",
        )
    for problem in now.degraded:
        say(f"Degraded: {problem}", "yellow")
    for advice in now.advice:
        say(advice)
    if has_models(space):
        released = ", ".join(f"{code} {version}" for code, version in readiness.releases.items())
        say(f"Semantic layer: {'ready' if readiness.ready else 'not ready'}. {released}", "bold")
        for blocker in readiness.blockers:
            say(f"  {blocker.message}", "yellow")
