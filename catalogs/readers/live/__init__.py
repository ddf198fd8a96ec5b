"""A live database. Only its metadata is read, and nothing is written."""

import warnings
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine, event
from sqlalchemy.exc import ArgumentError, SAWarning

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.readers.findings import Entry, Findings
from assetmatch.catalogs.readers.live.lite import read_sqlite
from assetmatch.catalogs.readers.live.reflect import reflect
from assetmatch.workspace.address import Address
from assetmatch.workspace.config.catalog import CatalogSettings
from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.patience import Silence, within

_EXTRAS = {"postgresql": "assetmatch[postgres]", "mysql": "assetmatch[mysql]"}
_CONNECT_SECONDS = 10


def collect_url(url: str, settings: CatalogSettings, findings: Findings) -> None:
    _collect(Address.parse(url), settings, findings)


def collect_database_file(path: Path, kind: str, settings: CatalogSettings, findings: Findings) -> None:
    _collect(Address(URL.create(kind, database=str(path))), settings, findings)


def _collect(address: Address, settings: CatalogSettings, findings: Findings) -> None:
    if address.is_file and not Path(address.url.database or "").is_file():
        raise BadInput("unreadable_file", f"{address}: there is no such database file. Check the path.")
    try:
        tables = _read(address, settings, findings)
    except ImportError as error:
        package = _EXTRAS.get(address.kind) if error.name in ("psycopg", "pymysql") else error.name
        message = f"{address}: its driver is not installed. Run `pip install '{package}'`."
        raise BadInput("missing_driver", message) from None
    except ArgumentError:
        message = f"'{address.url.drivername}' is not a kind of database that SQLAlchemy knows here."
        raise BadInput("bad_url", f"{message} Check the URL, or install its dialect.") from None
    except Silence:
        message = f"{address}: no answer came in {settings.timeout:g} s. Try later, or raise catalog.timeout."
        raise Unavailable("database_failed", message) from None
    # A driver may raise anything, and a traceback would show what it was given.
    except Exception as error:
        message = f"{address}: {address.explain(error)}."
        if address.is_file:
            raise BadInput(
                "unreadable_file", f"{message} Check that it is a database, and not in use."
            ) from None
        raise Unavailable("database_failed", f"{message} Check the address and the credentials.") from None
    if not tables:
        raise BadInput("no_tables", f"{address}: no table is visible. Check the grants and catalog.schemas.")
    findings.databases[address] = frozenset(table.id for table in tables)
    findings.entries += [Entry(table, str(address), "database") for table in tables]


def _read(address: Address, settings: CatalogSettings, findings: Findings) -> list[Table]:
    def skip(table: str, problem: Exception | str) -> None:
        why = problem if isinstance(problem, str) else address.explain(problem)
        findings.skip(f"{address}, {table}", f"{why}.")

    url = address.url
    if address.kind == "duckdb":
        from assetmatch.catalogs.readers.live.duck import read_duckdb

        return read_duckdb(url.database or "", settings.schemas)
    if address.kind == "sqlite":
        return list(read_sqlite(url.database or "", skip))
    if address.kind in _EXTRAS and "connect_timeout" not in url.query:
        url = url.update_query_dict({"connect_timeout": str(_CONNECT_SECONDS)})
    engine, answers = create_engine(url, poolclass=NullPool), list[None]()
    event.listen(engine, "after_cursor_execute", lambda *_: answers.append(None))

    def read() -> list[Table]:
        with engine.connect() as connection:
            return list(reflect(connection, settings.schemas, skip))

    with warnings.catch_warnings():
        # Such as for a column type that SQLAlchemy does not know, which is then left blank.
        warnings.simplefilter("ignore", SAWarning)
        return within(settings.timeout, read, answers.__len__)
