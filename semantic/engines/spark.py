"""Spark SQL. The URL is a master, such as `yarn` or `local[4]`, or a Spark Connect `sc://` address."""

from typing import Any

from pyspark.sql import SparkSession

from assetmatch.semantic.engines import limited
from assetmatch.semantic.engines.deadline import deadline

_SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.runSQLOnFiles": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # Without it, a sum that overflows is NULL or wraps round.
    "spark.sql.ansi.enabled": "true",
}


class Session:
    def __init__(self, url: str, seconds: float) -> None:
        self._seconds = seconds
        builder = SparkSession.builder.appName("assetmatch")
        # A session of our own, so that these settings do not reach a program that calls us.
        if url.startswith("sc://"):
            self._spark = builder.remote(url).create()
        else:
            self._spark = builder.master(url).getOrCreate().newSession()
        self._remote = url.startswith("sc://")
        for key, value in _SETTINGS.items():
            self._spark.conf.set(key, value)

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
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

    def close(self) -> None:
        if self._remote:
            self._spark.stop()
