"""`--preview`: an answer's first rows, on the terminal or in its line of JSON."""

from collections.abc import Sequence

import msgspec

from assetmatch.api.previews import Preview, Previewer
from assetmatch.cli.columns import aligned, numbers, plain
from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.interrupts import INTERRUPTED
from assetmatch.matcher.reports import phrases
from assetmatch.matcher.reports.labels import Labels, labels_of
from assetmatch.matcher.results import Result, Run
from assetmatch.workspace.errors import Unavailable

_LONGEST_CELL = 60


def give_previews(previewer: Previewer, run: Run, as_json: bool) -> int:
    """Returns the exit code. After Ctrl-C, the answers that are left are given without rows."""
    words, code, done = labels_of(run), 0, 0
    try:
        for result, preview in previewer.previews(run):
            done += 1
            if as_json:
                emit([_line(result, preview)])
            elif preview:
                _show(result, preview, words, named=len(run.results) > 1)
            if preview and preview.error:
                code = Unavailable.exit_code
                if as_json:
                    warn([f"{result.id} has no preview. {preview.error.message}"])
    except KeyboardInterrupt:
        if as_json:
            emit(_line(result, None) for result in run.results[done:])
        return INTERRUPTED
    return code


def _line(result: Result, preview: Preview | None) -> dict[str, object]:
    return {**msgspec.to_builtins(result), "preview": preview}


def _show(result: Result, preview: Preview, words: Labels, named: bool) -> None:
    which = f"  {result.id}  {phrases.name(result)}  ·  {words.statuses[result.status]}" if named else ""
    say(f"\n{words.preview}{which}", "bold")
    if named and result.reading:
        say(f"{words.reading}{words.colon}{result.reading}", "dim")
    if preview.error:
        say(preview.error.message, "red")
        return
    header, *lines = aligned(
        [_column(name, [row[at] for row in preview.rows]) for at, name in enumerate(preview.columns)]
    )
    say(header, "cyan")
    if lines:
        say("\n".join(lines))
    say((words.first_rows if preview.truncated else words.all_rows).format(len(lines)), "dim")


def _column(name: str, values: Sequence[object]) -> tuple[str, list[str], bool]:
    if all(type(value) in (int, float) for value in values if value is not None):
        # With no commas, since a number here may be a year or an id.
        return name, numbers(values, thousands=""), True
    return name, [phrases.clipped(plain(value), _LONGEST_CELL) for value in values], False
