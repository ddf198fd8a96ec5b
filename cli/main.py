"""The `assetmatch` command: the list of commands, and the one place where errors become exit codes."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from assetmatch.cli.console import emit, note
from assetmatch.workspace.errors import AssetMatchError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

for name in "init ingest index parse match judge calibrate publish run resume search show status".split():
    if find_spec(f"assetmatch.cli.{name}"):
        app.command(name)(getattr(import_module(f"assetmatch.cli.{name}"), name))


@app.callback()
def assetmatch() -> None:
    """Find which tables and fields of a warehouse catalog serve a requirement, and why."""


def main() -> None:
    try:
        app()
    except AssetMatchError as error:
        if "--json" in sys.argv:
            emit([{"error": {"rule": error.rule, "message": error.message, "allowed": error.allowed}}])
        note(f"Error: {error.message}", "red")
        sys.exit(error.exit_code)
