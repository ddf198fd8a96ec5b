"""What planning asks of a warehouse's calendar, and what it learns."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic.compiler.spans import Spans
from assetmatch.semantic.engines import connect, engine_of
from assetmatch.semantic.intent import Value
from assetmatch.semantic.release import Fragments, Released

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace


class Calendar(Struct, frozen=True):
    """The warehouse that a release runs on, to ask for the values of days."""

    engine: str
    fragments: Callable[[], Fragments]
    select: Callable[[str, int], Sequence[tuple[Value, ...]]]


def calendar_of(workspace: "Workspace", released: Released) -> Calendar:
    """It connects only if it is asked something."""
    name = released.release.model.warehouse
    engine = engine_of(workspace, name)

    def select(sql: str, limit: int) -> list[tuple[Value, ...]]:
        with connect(workspace, name) as warehouse:
            return warehouse.select(sql, limit).rows

    return Calendar(engine, lambda: released.fragments(engine), select)


class Days(Struct, frozen=True):
    """The days that one measure reads, and how the request's dimensions bear on them."""

    spans: Spans | None
    """None for the request's own window and periods."""
    labelled: tuple[str, ...] = ()
    """Dimensions whose groups and filters are in the spans, and so are not applied to rows."""
    dated: tuple[str, ...] = ()
    """The other dimensions that are made from the date."""
