"""Settings for going past one machine. URLs come from the environment, since they hold passwords."""

from pydantic import Field

from assetmatch.workspace.config.section import Section

_VARIABLE = r"^\w*$"


class ScaleSettings(Section):
    state_url_env: str = Field(
        "",
        pattern=_VARIABLE,
        description="The environment variable with the URL of PostgreSQL for server state. Empty: SQLite.",
    )
    replica_url_env: str = Field(
        "",
        pattern=_VARIABLE,
        description="The environment variable with the URL of PostgreSQL with pgvector. Empty: no replica.",
    )
    postgres_schema: str = Field(
        "assetmatch",
        pattern=r"^[a-z_][a-z0-9_]{0,62}$",
        description="Where both keep their tables. Workspaces that share a database each need their own.",
    )
    dask_url_env: str = Field(
        "",
        pattern=_VARIABLE,
        description="The environment variable with the address of a Dask scheduler. Empty: one process.",
    )
    dask_wait: float = Field(60, gt=0, description="Seconds to wait for a scheduler, or with no worker.")
    lease: float = Field(
        20, ge=1, description="Seconds that a server may be silent before another takes its task."
    )
