"""Profiling the tables of each live database among a catalog's sources."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.profile.profiler import Profiler
from assetmatch.catalogs.profile.rows import KINDS, connected
from assetmatch.catalogs.protocol import Reading
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.catalogs.structure.names import Names
from assetmatch.catalogs.structure.structures import Structures
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.vocabulary import load_vocabulary
from assetmatch.workspace.address import Address
from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.patience import Silence


class Profiled(NamedTuple):
    amendments: list[Amendment]
    warnings: list[str]


def profile_databases(workspace: Workspace, reading: Reading, catalog: Sequence[Table]) -> Profiled:
    """A table that cannot be read, or not in time, stays as it was inferred."""
    databases = {address: ids for address, ids in reading.databases.items() if address.kind in KINDS}
    if not databases:
        message = "--profile reads rows, so give a DuckDB or SQLite file, or a PostgreSQL or MySQL URL."
        raise BadInput("nothing_to_profile", message)
    segmenter = Segmenter(load_vocabulary(workspace.root / "vocab", workspace.config.inputs))
    structures, names = Structures.of_tables(catalog, segmenter), Names(segmenter)
    done = Profiled(
        [], [f"{address}: its rows cannot be profiled." for address in reading.databases.keys() - databases]
    )
    for address, ids in databases.items():
        tables = {table.id: table for table in catalog if table.id in ids}
        try:
            with connected(address, workspace.config.catalog.profile_timeout) as rows:
                profiler = Profiler(rows, tables, structures, names)
                for at, table in enumerate(tables.values()):
                    workspace.progress("Profiling the rows", at, len(tables))
                    done.amendments.extend(_profile(profiler, table, address, done.warnings))
        except Silence:
            raise Unavailable("database_failed", f"{address}: it stopped answering. Try later.") from None
        # A driver may raise anything, and a traceback would show what it was given.
        except Exception as error:
            raise Unavailable("database_failed", f"{address}: {address.explain(error)}.") from None
    return done


def _profile(profiler: Profiler, table: Table, address: Address, warnings: list[str]) -> Iterator[Amendment]:
    try:
        yield profiler.profile(table)
    except Silence:
        raise
    except Exception as error:
        # The driver's own message may quote a row.
        cause = type(error).__name__
        warnings.append(
            f"{address}, {table.id}: not profiled ({cause}). Check the grants and catalog.profile_timeout."
        )
