"""`assetmatch model`"""

from collections.abc import Callable

import typer

from assetmatch.cli.model import reading, review, writing
from assetmatch.cli.model.review import publish_model_command

__all__ = ["model", "publish_model_command"]

model = typer.Typer(no_args_is_help=True, help="Draft, check, approve and read semantic models.")
_COMMANDS: dict[str, Callable[..., None]] = {
    "draft": writing.draft,
    "check": review.check,
    "approve": review.approve,
    "withdraw": review.withdraw,
    "list": reading.list_models,
    "show": reading.show,
    "diff": reading.diff,
    "impact": reading.impact,
    "search": reading.search,
    "log": reading.log,
    "export": writing.export,
    "import": writing.import_model,
    "schema": writing.schema,
}
for name, command in _COMMANDS.items():
    model.command(name, short_help=command.__doc__)(command)
