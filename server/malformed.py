"""Logging a query or a search that is refused for its form, through REST and MCP alike."""

import json
from contextlib import suppress

from assetmatch.api.query_log import log_malformed
from assetmatch.semantic.access import Principal
from assetmatch.workspace.folder import Workspace

_LONGEST_MODEL = 300


def log_refusal(workspace: Workspace, principal: Principal, kind: str, sent: str, rule: str) -> None:
    """`sent` is the arguments as JSON, or what came in their place. It is kept whole: any of it may be wrong.

    A call of the kind `intent` is logged as a `question` if it has only that.
    """
    arguments = {}
    with suppress(ValueError, RecursionError):
        if isinstance(decoded := json.loads(sent), dict):
            arguments = decoded
    if kind == "intent" and arguments.get("question") and not arguments.get("intent"):
        kind = "question"
    model = arguments.get("model")
    log_malformed(
        workspace, principal, kind, model[:_LONGEST_MODEL] if isinstance(model, str) else "", sent, rule
    )
