"""The `assetmatch` command: the list of commands, and the one place where errors become exit codes."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import NoReturn

import typer

from assetmatch.cli.console import report
from assetmatch.workspace.errors import AssetMatchError, BadInput, Unavailable

_MATCHING = ("init", "ingest", "index", "parse", "match", "judge", "calibrate", "publish", "run", "resume")
_OTHERS = ("search", "show", "status", "model", "query")
_INTERRUPTED = 130

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

for name in (*_MATCHING, *_OTHERS):
    if not find_spec(f"assetmatch.cli.{name}"):
        continue
    command = getattr(import_module(f"assetmatch.cli.{name}"), name)
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


@app.callback()
def assetmatch() -> None:
    """Find which tables and fields of a warehouse catalog serve a requirement, and why."""


def main() -> None:
    try:
        app()
    except AssetMatchError as error:
        report(error, "--json" in sys.argv)
        sys.exit(error.exit_code)
