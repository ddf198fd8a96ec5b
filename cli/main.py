"""The `assetmatch` command: the list of commands, and the one place where errors become exit codes.

Libraries are imported inside the functions, so that `main` is there to catch Ctrl-C while they load.
"""

import atexit
import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import TYPE_CHECKING, Annotated, NoReturn

from assetmatch.cli.interrupts import quiet_interrupts

if TYPE_CHECKING:
    import typer

    from assetmatch.workspace.errors import AssetMatchError

_MATCHING = ("init", "ingest", "index", "parse", "match", "judge", "calibrate", "publish", "run", "resume")
_OTHERS = (
    "search",
    "describe",
    "show",
    "status",
    "prune",
    "replica",
    "migrate",
    "model",
    "query",
    "serve",
    "mcp",
    "token",
    "user",
)


def application(only: str | None = None) -> "typer.Typer":
    """With just the command `only`, if that is one: loading them all would slow every start."""
    import typer

    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def _assetmatch(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
        ] = False,
    ) -> None:
        """Find which tables and fields of a warehouse catalog serve a requirement, and why."""

    names = (*_MATCHING, *_OTHERS)
    for name in [only] if only in names else names:
        command = getattr(import_module(f"assetmatch.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=command.info.help)
        else:
            app.command(name, short_help=command.__doc__)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        import typer

        print(f"assetmatch {version('assetmatch')}")
        raise typer.Exit


def main() -> None:
    # A command is mostly imports and loading, which make little garbage; and its matrices are too small
    # to gain from threads, whose waiting takes a core from the encoder.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with quiet_interrupts():
        _run_command()


def _run_command() -> None:
    import typer

    from assetmatch.cli.console import note
    from assetmatch.workspace.errors import AssetMatchError, BadInput, DiskFull, Unavailable

    as_json = "--json" in sys.argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(application(*sys.argv[1:2])(standalone_mode=False))
    except AssetMatchError as error:
        _fail(error, as_json)
    except typer.TyperException as error:
        message = str(getattr(error, "format_message", error.__str__)())
        if type(error).__name__ == "NoArgsIsHelpError":
            note(message, "")
            sys.exit(BadInput.exit_code)
        _fail(
            BadInput(
                "bad_usage",
                f"{message}{'' if message.endswith(('.', '?', ')')) else '.'} Add --help for the options.",
            ),
            as_json,
        )
    except OSError as error:
        if DiskFull.explains(error):
            _fail(DiskFull.at(error.filename or "the output"), as_json)
        place = f"{error.filename}: " if error.filename else ""
        _fail(
            Unavailable("os_error", f"{place}{error.strerror or error}. What was stored is intact."), as_json
        )


def _fail(error: "AssetMatchError", as_json: bool) -> NoReturn:
    from assetmatch.cli.console import report

    report(error, as_json)
    sys.exit(error.exit_code)
