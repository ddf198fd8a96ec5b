"""Settings for the semantic layer: where the data is, and what a query may cost."""

from typing import Annotated, Literal

from msgspec import Meta, field

from assetmatch.workspace.config.section import Section


class WarehouseSettings(Section, frozen=True):
    engine: Annotated[
        Literal["duckdb", "postgres", "mysql", "spark"], Meta(description="What runs the SQL.")
    ] = "duckdb"
    path: Annotated[str, Meta(description="For DuckDB, the database file, from the workspace's folder.")] = ""
    url_env: Annotated[
        str,
        Meta(
            pattern=r"^\w+\Z",
            description="For the other engines, the name of the environment variable that holds the URL.",
        ),
    ] = "ASSETMATCH_WAREHOUSE_URL"


class SemanticSettings(Section, frozen=True):
    warehouses: Annotated[
        dict[str, WarehouseSettings],
        Meta(description="The warehouses by name. A model uses `default` unless it names another."),
    ] = field(default_factory=dict)
    max_rows: Annotated[
        int, Meta(gt=0, description="The most rows in an answer. More are marked `truncated`.")
    ] = 500
    max_export_rows: Annotated[int, Meta(gt=0, description="The most rows in a file. More are an error.")] = (
        1_000_000
    )
    timeout: Annotated[float, Meta(gt=0, le=86_400, description="Seconds that a query may run.")] = 60
    raw_sql: Annotated[
        bool, Meta(description="Whether `query --sql` may run a SELECT of the caller's own.")
    ] = False
    functions: Annotated[
        tuple[str, ...],
        Meta(description="Your warehouse's own SQL functions that definitions and raw SQL may call."),
    ] = ()
