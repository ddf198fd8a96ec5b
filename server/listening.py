"""Opening the port, and serving on it."""

import socket

import uvicorn
from fastapi import FastAPI

from assetmatch.workspace.errors import BadInput

_SECONDS_TO_FINISH = 5


def listen(host: str, port: int) -> socket.socket:
    """Before anything else is done, so that a port in use costs no sign-in link."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, UnicodeError) as error:
        raise BadInput(
            "bad_address", f"Cannot listen on {host}:{port}: {error}. Try another --port."
        ) from None
    # Connections inherit it. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def web_server(app: FastAPI) -> uvicorn.Server:
    settings = uvicorn.Config(
        app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=_SECONDS_TO_FINISH
    )
    return uvicorn.Server(settings)
