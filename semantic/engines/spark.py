"""Spark SQL. The URL is a master, such as `yarn` or `local[4]`, or a Spark Connect `sc://` address."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pyspark.sql import SparkSession

from assetmatch.semantic.engines import limited
from assetmatch.semantic.engines.deadline import SECONDS_OF_GRACE, SILENT, deadline
from assetmatch.workspace.patience import Silence, within

T = TypeVar("T")
_SETTINGS = {
    "spark.sql.runSQLOnFiles": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # Without it, a sum that overflows is NULL or wraps round.
    "spark.sql.ansi.enabled": "true",
}


class Session:
    def __init__(self, url: str, seconds: float, offset: str) -> None:
        self._seconds, self._remote = seconds, url.startswith("sc://")
        # A session of our own, so that these settings do not reach a program that calls us.
        if self._remote:
            # Not through the builder, which calls the server before there is a client to close.
            from pyspark.sql.connect.session import SparkSession as RemoteSession

            self._spark = RemoteSession(url)
        else:
            self._spark = SparkSession.builder.appName("assetmatch").master(url).getOrCreate().newSession()
        settings = _SETTINGS | {"spark.sql.session.timeZone": offset}
        self._unless_silent(lambda: [self._spark.conf.set(key, value) for key, value in settings.items()])

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        return self._unless_silent(lambda: self._run(sql, limit))

    def close(self) -> None:
        if self._remote and not self._spark.client.is_closed:
            with suppress(ConnectionError):
                self._unless_silent(self._spark.stop)

    def _unless_silent(self, call: Callable[[], T]) -> T:
        """Spark Connect's client keeps trying a silent server, even to interrupt a query or to exit."""
        try:
            return within(self._seconds + SECONDS_OF_GRACE, call) if self._remote else call()
        except Silence:
            self._spark.client.close()
            raise ConnectionError(SILENT) from None

    def _run(self, sql: str, limit: int | None) -> tuple[list[str], list[Any]]:
        if sql.startswith("EXPLAIN "):
            # Spark's EXPLAIN returns an error as its result; asking for the columns raises it.
            return self._spark.sql(sql.removeprefix("EXPLAIN ")).columns, []
        with deadline(self._seconds, self._spark.interruptAll):
            frame = self._spark.sql(limited(sql, limit))
            # Python would be handed an instant in this machine's zone.
            casts = [
                f"CAST(c{n} AS TIMESTAMP_NTZ)" if kind == "timestamp" else f"c{n}"
                for n, (_, kind) in enumerate(frame.dtypes)
            ]
            numbered = frame.toDF(*(f"c{n}" for n in range(len(casts))))
            return frame.columns, numbered.selectExpr(*casts).collect()
