"""Moving server state from SQLite to PostgreSQL."""

import re
from dataclasses import replace

from assetmatch.api import labelling, users
from assetmatch.api.desk import conversations, tasks
from assetmatch.semantic import log
from assetmatch.semantic.ontology import edits
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import STATE_FILE, transaction

_SCHEMA = ";".join(feature.SCHEMA for feature in (users, conversations, tasks, labelling, log, edits))


def migrate(workspace: Workspace) -> dict[str, int]:
    """Copies all of it or nothing, and leaves the file as it is. Gives the number of rows of each table."""
    scale, path = workspace.config.scale, workspace.state / STATE_FILE
    if not scale.state_url_env:
        raise BadInput("no_database", "Set scale.state_url_env in assetmatch.yaml first.")
    if not path.exists():
        raise BadInput("no_state", f"There is no {path}, and so nothing to copy.")
    counts = {}
    with (
        transaction(replace(workspace, config=Config()), _SCHEMA, alone=True) as source,
        transaction(workspace, _SCHEMA, alone=True) as target,
    ):
        for table in re.findall(r"TABLE IF NOT EXISTS (\w+)", _SCHEMA):
            if target(f"SELECT 1 FROM {table} LIMIT 1"):
                message = f"The schema {scale.postgres_schema} has {table} already, so nothing was copied."
                raise Refused("state_in_use", f"{message} Name a new one in scale.postgres_schema.")
            # Rows are numbered anew, in the same order.
            columns = [name for _, name, *_ in source(f"PRAGMA table_info({table})") if name != "number"]
            names, places = ", ".join(columns), ", ".join("?" * len(columns))
            rows = source(f"SELECT {names} FROM {table} ORDER BY rowid")
            for row in rows:
                target(f"INSERT INTO {table} ({names}) VALUES ({places})", *row)
            counts[table] = len(rows)
    return counts
