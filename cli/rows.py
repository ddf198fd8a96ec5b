"""An answer of `query`, on the terminal or in a file."""

import sys
from pathlib import Path
from typing import Any

from assetmatch.cli.console import emit, note, safe, say, warn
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

            sys.stdout.buffer.write(
                (safe(as_csv(answer)) if sys.stdout.isatty() else as_csv(answer)).encode()
            )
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
    """Padded by hand: a Rich table would fold or cut a number that is wider than the terminal."""
    from rich.cells import cell_len

    rows = answer.rows or []
    grouped = len(answer.columns) - len(answer.statement.metrics) if answer.intent else len(answer.columns)
    columns = []
    for number, name in enumerate(answer.columns):
        values = [row[number] for row in rows]
        cells = [
            name,
            *(_numbers(values) if number >= grouped else ("NULL" if v is None else str(v) for v in values)),
        ]
        cells = [safe(cell).replace("\n", " ") for cell in cells]
        width = max(map(cell_len, cells))
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        columns.append(
            [pad + cell if number >= grouped else cell + pad for cell, pad in zip(cells, pads, strict=True)]
        )
    header, *lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    say(header, "bold")
    say("\n".join([*lines, ""]))


def _numbers(values: list[Any]) -> list[str]:
    """The same decimals down a column, and enough to show four digits of its smallest value."""
    fractions = [abs(value) for value in values if isinstance(value, float) and value]
    places = next((n for n in range(2, 20) if min(fractions) * 10**n >= 1000), 20) if fractions else 0

    def text(value: Any) -> str:
        if isinstance(value, int | float):
            return f"{value:,.{places}f}" if places else f"{value:,}"
        return "NULL" if value is None else str(value)

    return list(map(text, values))
