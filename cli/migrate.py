"""`assetmatch migrate`"""

from assetmatch.cli import options
from assetmatch.cli.console import emit, say
from assetmatch.cli.progress import opened


def migrate(workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """Copy users, tokens, conversations, tasks, labels and logs from SQLite to PostgreSQL."""
    from assetmatch.api import migration

    with opened(workspace) as space:
        counts = migration.migrate(space)
    if as_json:
        emit([counts])
    else:
        say(f"Rows copied: {', '.join(f'{table} {count:,}' for table, count in counts.items())}.")
