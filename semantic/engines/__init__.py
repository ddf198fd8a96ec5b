"""Running SQL: read-only, with a time limit. Only the chosen engine's driver is imported."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from assetmatch.semantic.intent import Value
from assetmatch.workspace.errors import AssetMatchError, Unavailable

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

_MODULES = {"duckdb": "duck", "postgres": "postgres", "mysql": "mysql", "spark": "spark"}


class Session(Protocol):
    """An engine's module has a class of this name.

    It is built with a file or a URL, the seconds allowed, and its offset from UTC, such as `+08:00`.
    """

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        """Column names, and up to `limit` rows. Raises `TimeoutError` if time ran out."""

    def close(self) -> None: ...


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]


class Warehouse:
    def __init__(self, name: str, session: Session, secret: str, seconds: float) -> None:
        self._name, self._session, self._secret, self._seconds = name, session, secret, seconds

    def explain(self, sql: str) -> None:
        """Has the engine check and plan the SQL, without running it."""
        self._run(f"EXPLAIN {sql}")

    def select(self, sql: str, limit: int | None = None) -> Table:
        """With a limit, the SQL must have none of its own."""
        self.explain(sql)
        columns, rows = self._run(sql, limit)
        return Table(tuple(columns), [tuple(map(_plain, row)) for row in rows])

    def has_rows(self, sql: str) -> bool:
        """For the checks of the data. Their SQL is our own and small, so it is not explained first."""
        return bool(self._run(f"{sql} LIMIT 1")[1])

    def _run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        try:
            return self._session.run(sql, limit)
        except TimeoutError:
            message = (
                f"The query was stopped after {self._seconds:g} s. Narrow it, or raise semantic.timeout."
            )
            raise Unavailable("timeout", message) from None
        except ConnectionError as error:
            raise _unreachable(self._name, _explain(error, self._secret)) from None
        except Exception as error:  # Drivers share no error class.
            message = f"Warehouse '{self._name}' could not run the query: {_explain(error, self._secret)}."
            raise Unavailable("query_failed", message) from None


def limited(sql: str, limit: int | None) -> str:
    return f"{sql}\nLIMIT {limit}" if limit else sql


def engine_of(workspace: "Workspace", name: str) -> str:
    settings = workspace.config.semantic.warehouses.get(name)
    return settings.engine if settings else "duckdb"


@contextmanager
def connect(workspace: "Workspace", name: str, offset: timedelta = timedelta()) -> Iterator[Warehouse]:
    """The session's clock, and so its CURRENT_DATE, is UTC moved by `offset`, whatever the server's zone."""
    config = workspace.config.semantic
    if (settings := config.warehouses.get(name)) is None:
        raise _unreachable(name, f"assetmatch.yaml has no semantic.warehouses.{name}")
    if settings.engine == "duckdb":
        place, secret = str(workspace.root / settings.path), ""
    elif not (place := (secret := os.environ.get(settings.url_env, ""))):
        raise _unreachable(name, f"set {settings.url_env} to its URL")
    if settings.engine == "spark" and "://" not in secret:
        secret = ""  # Such as `local[2]`.
    try:
        session: Session = import_module(f"{__name__}.{_MODULES[settings.engine]}").Session(
            place, config.timeout, _written(offset)
        )
    except ImportError:
        raise _unreachable(name, f"its driver needs `pip install 'assetmatch[{settings.engine}]'`") from None
    except AssetMatchError as error:
        raise _unreachable(name, f"{settings.url_env}: {error.message.rstrip('.')}") from None
    except Exception as error:  # A traceback would show what the driver was given.
        raise _unreachable(name, _explain(error, secret)) from None
    try:
        yield Warehouse(name, session, secret, config.timeout)
    finally:
        session.close()


def _written(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"{'-' if offset < timedelta() else '+'}{hours:02}:{minutes:02}"


def _unreachable(name: str, why: str) -> Unavailable:
    return Unavailable("unavailable", f"Warehouse '{name}' cannot be reached: {why}.")


def _explain(error: Exception, url: str) -> str:
    """The first line of a driver's message, without credentials."""
    if url.startswith(("sc://", "spark://")):  # Spark Connect's options, the token too, follow a semicolon.
        message = str(error)
        for option in url.split(";")[1:]:
            message = message.replace(option.partition("=")[2] or option or "\0", "***")
        error = Exception(message)
    elif url:
        from assetmatch.workspace.address import Address

        return Address.parse(url).explain(error)
    return str(error).strip().partition("\n")[0].rstrip(".!")


def _plain(value: Any) -> Value:
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Decimal():
            return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
        case datetime() | date() | time():
            return value.isoformat()
    return str(value)
