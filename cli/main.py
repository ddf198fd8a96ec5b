"""The `assetmatch` command: the list of commands, and the one place where errors become exit codes."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

import typer

from assetmatch.cli.console import note, report
from assetmatch.workspace.errors import AssetMatchError, BadInput, Unavailable

_MATCHING = ("init", "ingest", "index", "parse", "match", "judge", "calibrate", "publish", "run", "resume")
_OTHERS = ("search", "show", "status", "model", "query", "serve", "mcp", "token")

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

for name in (*_MATCHING, *_OTHERS):
    command = getattr(import_module(f"assetmatch.cli.{name}"), name)
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


@app.callback()
def assetmatch() -> None:
    """Find which tables and fields of a warehouse catalog serve a requirement, and why."""


def main() -> None:
    as_json = "--json" in sys.argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(standalone_mode=False))
    except AssetMatchError as error:
        _fail(error, as_json)
    except typer.TyperException as error:
        message = str(getattr(error, "format_message", error.__str__)())
        if type(error).__name__ == "NoArgsIsHelpError":
            note(message, "")
            sys.exit(BadInput.exit_code)
        _fail(BadInput("bad_usage", f"{message} Add --help for the options."), as_json)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(
            Unavailable("os_error", f"{place}{error.strerror or error}. Nothing stored was changed."), as_json
        )


def _fail(error: AssetMatchError, as_json: bool) -> NoReturn:
    report(error, as_json)
    sys.exit(error.exit_code)
