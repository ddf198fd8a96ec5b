"""`run --confirm`: shows the draft, and lets the person correct it before any search."""

import sys
from typing import TYPE_CHECKING

from assetmatch.cli.console import err, note, safe
from assetmatch.cli.parse import show_left_out, show_requirement
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.api.drafts import Parsed
    from assetmatch.intake.model import Requirement
    from assetmatch.workspace.folder import Workspace

_CHOICES = "Enter accepts · `all` accepts the rest too · `skip` leaves this one out · `quit` stops"


def confirm(workspace: "Workspace", parsed: "Parsed") -> "Parsed":
    """Prompts on standard error and reads standard input. Call it while no progress bar is showing."""
    from assetmatch.api import drafts

    show_left_out(parsed)
    accepted: list[Requirement] = []
    for at, requirement in enumerate(parsed.requirements):
        requirement, choice = _review(requirement, first=at == 0)
        if choice != "skip":
            accepted.append(requirement)
        if choice == "all":
            accepted += parsed.requirements[at + 1 :]
            break
    if not accepted:
        raise BadInput("not_confirmed", "Every requirement was left out, so nothing was searched.")
    return drafts.correct(workspace, parsed, accepted)


def _review(requirement: "Requirement", *, first: bool) -> tuple["Requirement", str]:
    from assetmatch.intake.corrections import HELP, corrected

    show_requirement(requirement, err())
    if first:
        note(f"{HELP}\n{_CHOICES}")
    while (command := _ask(requirement.id)).lower() not in ("", "y", "yes", "all", "skip"):
        try:
            requirement = corrected(requirement, command)
        except BadInput as error:
            note(f"{error.message}\n{HELP}\n{_CHOICES}", "yellow")
        else:
            show_requirement(requirement, err())
    return requirement, command.lower()


def _ask(id: str) -> str:
    err().print(safe(f"{id}> "), end="", style="bold")
    line = sys.stdin.readline()
    if not line or line.strip().lower() in ("q", "quit"):
        raise BadInput(
            "not_confirmed",
            "The draft was not confirmed, so nothing was searched. "
            "To correct it as a file, use `assetmatch parse INPUT --out draft.yaml`.",
        )
    return line.strip()
