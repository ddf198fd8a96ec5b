"""`assetmatch model`"""

import typer

from assetmatch.cli.model import reading, review, writing
from assetmatch.cli.model.review import publish_model_command

__all__ = ["model", "publish_model_command"]

model = typer.Typer(no_args_is_help=True, help="Draft, check, approve and read semantic models.")
for name, command in {
    "draft": writing.draft,
    "check": review.check,
    "approve": review.approve,
    "list": reading.list_models,
    "show": reading.show,
    "diff": reading.diff,
    "impact": reading.impact,
    "search": reading.search,
    "log": reading.log,
    "export": writing.export,
    "import": writing.import_model,
    "schema": writing.schema,
}.items():
    model.command(name)(command)
