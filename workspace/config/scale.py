"""Settings for going past one machine. URLs come from the environment, since they hold passwords."""

from typing import Annotated

from msgspec import Meta

from assetmatch.workspace.config.section import Section

_VARIABLE = r"^\w*\Z"


class ScaleSettings(Section, frozen=True):
    state_url_env: Annotated[
        str,
        Meta(
            pattern=_VARIABLE,
            description="The environment variable with PostgreSQL's URL, for server state. Empty: SQLite.",
        ),
    ] = ""
    replica_url_env: Annotated[
        str,
        Meta(
            pattern=_VARIABLE,
            description="The environment variable with the URL of PostgreSQL with pgvector. Empty: none.",
        ),
    ] = ""
    postgres_schema: Annotated[
        str,
        Meta(
            pattern=r"^[a-z_][a-z0-9_]{0,62}\Z",
            description="Where both keep their tables. Workspaces that share a database each need their own.",
        ),
    ] = "assetmatch"
    dask_url_env: Annotated[
        str,
        Meta(
            pattern=_VARIABLE,
            description="The environment variable with the address of a Dask scheduler. Empty: one process.",
        ),
    ] = ""
    dask_wait: Annotated[
        float, Meta(gt=0, description="Seconds to wait for a scheduler, or with no worker.")
    ] = 60
    lease: Annotated[
        float, Meta(ge=1, description="Seconds that a server may be silent before another takes its task.")
    ] = 20
