"""Settings for the semantic layer: where the data is, and what a query may cost."""

from typing import Literal

from pydantic import Field

from assetmatch.workspace.config.section import Section


class WarehouseSettings(Section):
    engine: Literal["duckdb", "postgres", "mysql", "spark"] = Field(
        "duckdb", description="What runs the SQL."
    )
    path: str = Field("", description="For DuckDB, the database file, from the workspace's folder.")
    url_env: str = Field(
        "ASSETMATCH_WAREHOUSE_URL",
        pattern=r"^\w+$",
        description="For the other engines, the name of the environment variable that holds the URL.",
    )


class SemanticSettings(Section):
    warehouses: dict[str, WarehouseSettings] = Field(
        {},
        description="The warehouses by name. A model uses the one called `default` unless it names another.",
    )
    max_rows: int = Field(500, gt=0, description="The most rows in an answer. More are marked `truncated`.")
    max_export_rows: int = Field(1_000_000, gt=0, description="The most rows in a file. More are an error.")
    timeout: float = Field(60, gt=0, le=86_400, description="Seconds that a query may run.")
    raw_sql: bool = Field(False, description="Whether `query --sql` may run a SELECT of the caller's own.")
    functions: tuple[str, ...] = Field(
        (), description="Your warehouse's own SQL functions that definitions and raw SQL may call."
    )
