"""The retrieval replica: PostgreSQL with pgvector. All that it holds is derived, and can be made again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.postgres import postgres_transaction

if TYPE_CHECKING:
    from psycopg import Connection

_SECONDS_TO_READ = 30
# In `public`, so that dropping one workspace's schema leaves the others their vectors.
_EXTENSION = "CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public"


@contextmanager
def replica(config: Config, tables: str, *, writing: bool = False) -> Iterator["Connection[Any]"]:
    """One transaction. Any failure is `Unavailable`, with the rule `unavailable`."""
    with postgres_transaction(
        config.scale.replica_url_env,
        config.scale.postgres_schema,
        f"{_EXTENSION}; {tables}",
        what="The search replica",
        rule="unavailable",
        seconds=0 if writing else _SECONDS_TO_READ,
    ) as connection:
        yield connection


def check(config: Config) -> None:
    """Raises `Unavailable` unless it answers, and has pgvector."""
    with replica(config, "") as connection:
        if not connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchall():
            raise Unavailable(
                "unavailable", "The search replica is unavailable: it lacks pgvector 0.8 or later."
            )
