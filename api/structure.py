"""What a table's rows are, as inferred, profiled and corrected."""

from collections.abc import Callable

from assetmatch.catalogs.structure.model import Structure
from assetmatch.matcher.index.stored import Opened, open_index
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.folder import Workspace

_MOST_LISTED = 20


def describe(workspace: Workspace, table: str, *, index: Callable[[], Opened] | None = None) -> Structure:
    """`table` is an id, a name or a title. A caller who keeps the index loaded can give it."""
    loaded = (index() if index else open_index(workspace)).index
    found = [loaded.layout.table_ids[row] for row in loaded.named(table.strip())]
    if not found:
        hint = did_you_mean(table, loaded.rows) or " Look for it with `assetmatch search`."
        raise BadInput("unknown_table", f"The catalog has no table '{table}'.{hint}")
    if len(found) > 1:
        message = f"Several tables are called '{table}'. Give one of {', '.join(found[:_MOST_LISTED])}."
        raise BadInput("ambiguous_table", message, found)
    return loaded.structures.of(found[0])
