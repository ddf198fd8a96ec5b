"""What every request passes before any route sees it: Host, Origin, the token, and the size of its body."""

import asyncio
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assetmatch.api.desk.service import Desk
from assetmatch.api.problems import problem_of
from assetmatch.api.tokens import authenticate
from assetmatch.api.users import User
from assetmatch.server.errors import refusal
from assetmatch.workspace.errors import AssetMatchError, BadInput, Refused
from assetmatch.workspace.store import digest

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MAX_BODY_BYTES = 1_000_000
"""For all but uploads."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "object-src 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def cookie_name(desk: Desk) -> str:
    """Browsers share cookies between ports, so each workspace has its own."""
    return f"assetmatch-{digest(str(desk.workspace.root))[:8]}"


def token_of(connection: HTTPConnection, cookie: str) -> str:
    if (given := connection.headers.get("authorization")) is None:
        return connection.cookies.get(cookie, "")
    scheme, _, token = given.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_open(path: str) -> bool:
    return path in ("/", "/healthz") or path.startswith("/page/")


class Guard:
    def __init__(self, app: ASGIApp, desk: Desk, bound_to: str) -> None:
        self._app, self._desk, self._bound_to, self._cookie = app, desk, bound_to.lower(), cookie_name(desk)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, workspace = HTTPConnection(scope), self._desk.workspace
        headers, settings = connection.headers, workspace.config.server
        is_upload = headers.get("content-type", "").lower().startswith("multipart/form-data")
        limit = settings.max_upload_bytes if is_upload else MAX_BODY_BYTES

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if is_open(scope["path"]) else "no-store"
                MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
            await send(message)

        try:
            self._check_site(headers.get("host", ""), headers.get("origin"), settings.hosts)
            if not is_open(scope["path"]):
                token = token_of(connection, self._cookie)
                scope["assetmatch.user"] = user = await asyncio.to_thread(authenticate, workspace, token)
                _check_expected(user, headers.get("assetmatch-expected-user"))
            if (length := headers.get("content-length", "")).isdecimal() and int(length) > limit:
                raise BadInput("too_large", _too_large(limit))
        except AssetMatchError as error:
            response = refusal(error, problem_of(workspace, error))
            # Else a disabled user could not sign out, and would be signed in again on being enabled.
            if response.status_code == 401 and scope["path"] == "/api/sign-out":
                response.delete_cookie(self._cookie)
            return await response(scope, receive, send_guarded)
        return await self._app(scope, _limited(receive, limit), send_guarded)

    def _check_site(self, host: str, origin: str | None, configured: tuple[str, ...]) -> None:
        name, named = _name_in(f"//{host}"), [_name_in(f"//{one.rpartition('//')[2]}") for one in configured]
        # DNS rebinding needs a name, so an address is safe wherever the server listens beyond loopback.
        by_address = self._bound_to not in LOOPBACK and _is_address(name)
        if not name or not (by_address or name in (*LOOPBACK, self._bound_to, *named)):
            raise Refused("bad_host", "This server does not answer to that name. Add it to server.hosts.")
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            # A proxy may put its own Host in the place of the public name.
            public = [f"https://{one.lower().rpartition('//')[2]}" for one in configured]
            if origin.lower() not in public:
                raise Refused("bad_origin", "Requests from other sites' pages are refused.")


def _check_expected(user: User, expected: str | None) -> None:
    """Tabs share a cookie, so each says whom it was drawn for, and never acts or reads as somebody else."""
    if expected is not None and unquote(expected) != f"{user.role}:{user.name}":
        raise Refused("user_changed", "The user or the role has changed since this page was opened.")


def _name_in(url: str) -> str:
    with suppress(ValueError):
        return "" if "@" in url else urlsplit(url).hostname or ""
    return ""


def _is_address(name: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(name))
    return False


def _too_large(limit: int) -> str:
    return f"The request has more than {limit:,} bytes. Split it; for files, see server.max_upload_bytes."


def _limited(receive: Receive, limit: int) -> Receive:
    """For a body that does not state its length."""
    read = 0

    async def counted() -> Message:
        nonlocal read
        message = await receive()
        read += len(message.get("body", b""))
        if read > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counted
