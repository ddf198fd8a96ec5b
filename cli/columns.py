"""Rows as lines of text. Padded by hand: a Rich table would fold or cut a number wider than the terminal."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from assetmatch.cli.console import safe


def aligned(columns: Sequence[tuple[str, Sequence[str], bool]]) -> list[str]:
    """The header's line, then each row's. A column is its name, its cells, and whether it is set right."""
    padded = []
    for name, values, is_right in columns:
        cells = [safe(cell).replace("\n", " ").replace("\t", " ") for cell in (name, *values)]
        width = max(map(cell_len, cells))
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        padded.append([pad + cell if is_right else cell + pad for cell, pad in zip(cells, pads, strict=True)])
    return ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]


def plain(value: object) -> str:
    return "NULL" if value is None else str(value)


def numbers(values: Sequence[Any], thousands: str = ",") -> list[str]:
    """The same decimals down a column, and enough to show four digits of its smallest value."""
    fractions = [abs(value) for value in values if isinstance(value, float) and value]
    places = next((n for n in range(2, 20) if min(fractions) * 10**n >= 1000), 20) if fractions else 0
    form = f"{thousands}.{places}f" if places else thousands
    return [format(value, form) if isinstance(value, int | float) else plain(value) for value in values]
