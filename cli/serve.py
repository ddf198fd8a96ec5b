"""`assetmatch serve`"""

from contextlib import suppress
from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import say, warn


def serve(
    host: Annotated[str, typer.Option("--host", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 takes a free one.")] = 8000,
    workspace: options.WorkspaceDir = None,
) -> None:
    """Serve the web page, REST and MCP. The first start prints a sign-in link."""
    from assetmatch.api import tokens, users
    from assetmatch.api.desk.service import Desk
    from assetmatch.server import listening
    from assetmatch.server.app import create_app
    from assetmatch.server.guard import LOOPBACK

    listener = listening.listen(host, port)
    desk, url = Desk(workspace), listening.address(listener)
    app = create_app(desk, host)
    say(f"Serving on {url}, with REST under /api and MCP at /mcp. Ctrl-C stops it.")
    if first := tokens.first_admin(desk.workspace):
        say(f"Sign in as {first.user}. This link is shown once, and lasts {tokens.FIRST_LINK_DAYS} days:")
        say(f"{url}/#token={first.token}", "bold")
    elif users.usable_admins(desk.workspace):
        say("To sign in, make a token with `assetmatch token create USER`.")
    else:
        say(tokens.LOCKED_OUT)
    if host not in LOOPBACK:
        warn(["Other machines can connect, and HTTP shows tokens to the network. Put a TLS proxy in front."])
    with suppress(KeyboardInterrupt):
        listening.web_server(app).run([listener])
