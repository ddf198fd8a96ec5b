"""An answer of `query`, on the terminal or in a file."""

import sys
from pathlib import Path

from assetmatch.cli.columns import aligned, numbers, plain
from assetmatch.cli.console import emit, note, say, warn
from assetmatch.semantic.answer import Answer


def give(answer: Answer, from_question: bool, csv: bool, out: Path | None, as_json: bool) -> None:
    if from_question and not as_json:
        (note if csv else say)(f"Read as: {answer.intent}", "bold")
    if out:
        from assetmatch.semantic.exports import export

        files = " and ".join(map(str, export(answer, out)))
        (note if as_json or csv else say)(f"Wrote {len(answer.rows or ()):,} rows: {files}")
    if as_json:
        emit([answer])
    else:
        if csv:
            from assetmatch.semantic.exports import as_csv

            sys.stdout.buffer.write(as_csv(answer).encode())
        elif answer.rows is None:
            say(answer.sql)
        elif not out:
            _show_rows(answer)
        for label, text in answer.statement.lines():
            (note if csv or answer.rows is None else say)(
                f"{label}: {text}", "yellow" if label == "Caveat" else "dim"
            )
    warn(answer.warnings)


def _show_rows(answer: Answer) -> None:
    rows = answer.rows or []
    grouped = len(answer.columns) - len(answer.statement.metrics) if answer.intent else len(answer.columns)
    columns = []
    for number, name in enumerate(answer.columns):
        values, is_metric = [row[number] for row in rows], number >= grouped
        columns.append((name, numbers(values) if is_metric else list(map(plain, values)), is_metric))
    header, *lines = aligned(columns)
    say(header, "bold")
    say("\n".join([*lines, ""]))
