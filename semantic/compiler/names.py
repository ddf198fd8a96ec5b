"""Names for a statement's CTEs, tables and inner columns."""

from collections.abc import Iterable

from assetmatch.semantic.compiler.dialects import Dialect

_MOST_BYTES = 50
"""PostgreSQL cuts names at 63 bytes, which could make two of them one."""


class Names:
    """Gives out names that differ from each other, and from those taken, in more than their case."""

    def __init__(self, dialect: Dialect, taken: Iterable[str] = ()) -> None:
        self._dialect = dialect
        self._taken = {name.lower() for name in taken}

    def new(self, wish: str) -> str:
        """As SQL."""
        name = stem = self._dialect.nameable(wish.encode()[:_MOST_BYTES].decode(errors="ignore"))
        number = 1
        while name.lower() in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name.lower())
        return self._dialect.plain(name)
