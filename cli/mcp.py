"""`assetmatch mcp`"""

import os

from assetmatch.cli import options


def mcp(workspace: options.WorkspaceDir = None) -> None:
    """Serve MCP over standard input and output, as the user of ASSETMATCH_TOKEN or else as an analyst."""
    from assetmatch.api import tokens
    from assetmatch.api.desk.service import Desk
    from assetmatch.api.users import User, login_user
    from assetmatch.semantic.access import local_user
    from assetmatch.server.agents.toolbox import Toolbox

    desk, token = Desk(workspace), os.environ.get("ASSETMATCH_TOKEN")

    def caller() -> User:
        # An agent cannot read the workspace's files, so it is not shown what only they would show.
        space = desk.workspace
        return tokens.authenticate(space, token) if token else login_user(space, local_user().name)

    try:
        desk.open(only_for=caller())
        Toolbox(desk, caller).run("stdio")
    finally:
        desk.close()
