"""An error as a remote caller is told it."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass

from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace


@dataclass(frozen=True)
class Problem:
    rule: str
    message: str
    allowed: Sequence[str] = ()


def problem_of(workspace: Workspace, error: BaseException) -> Problem:
    """A fault of our own is logged, and the caller is told no more than that."""
    if isinstance(error, AssetMatchError):
        return Problem(error.rule, relative(workspace, error.message), error.allowed)
    logging.getLogger("assetmatch").error("A request failed.", exc_info=error)
    return Problem("internal_error", "The server failed. Its log says why.")


def relative(workspace: Workspace, text: str) -> str:
    """Where the workspace lies on the server is no caller's business."""
    return text.replace(f"{workspace.root}{os.sep}", "")
