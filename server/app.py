"""The web application: REST, MCP and the page, behind one guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from mcp.server.transport_security import TransportSecuritySettings

from assetmatch.api.desk.service import Desk
from assetmatch.server.agents.toolbox import Toolbox
from assetmatch.server.errors import as_json, handle_errors
from assetmatch.server.guard import MAX_BODY_BYTES, Guard
from assetmatch.server.rest import access, catalog, console, matching, numbers
from assetmatch.server.rest.openapi import describe

PAGE = Path(__file__).with_name("page")
ROUTES = [route for subject in (matching, catalog, numbers, console, access) for route in subject.route]

# Windows' registry may say otherwise, and a browser runs no module of another type.
mimetypes.add_type("text/javascript", ".js")


def create_app(desk: Desk, bound_to: str = "127.0.0.1") -> FastAPI:
    """The desk is warmed when the application starts, and closed when it stops."""
    toolbox = Toolbox(desk)
    # Stateless, so that each call is made by its own token and no session can be taken over.
    agents = toolbox.streamable_http_app(
        json_response=True,
        stateless_http=True,
        max_request_body_size=MAX_BODY_BYTES,
        transport_security=TransportSecuritySettings(
            enable_dns_rebinding_protection=False
        ),  # The guard does.
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        desk.open()
        try:
            async with toolbox.session_manager.run():
                yield
        finally:
            desk.close()

    app = FastAPI(
        title="assetmatch",
        version=version("assetmatch"),
        description="Which tables serve a requirement, and numbers with their definitions.",
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load scripts from the internet.
        redoc_url=None,
        # Else it reports each request, and each error's text, to any OpenTelemetry exporter that it finds.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.desk = desk
    for route in ROUTES:
        route.add_to(app)
    app.openapi = cache(lambda: describe(app, ROUTES))  # type: ignore[method-assign]
    app.router.routes.extend(agents.routes)
    app.add_route("/", _shell)
    app.add_route("/healthz", _liveness)
    app.add_route("/docs", _docs)
    app.mount("/page", StaticFiles(directory=PAGE))
    handle_errors(app)
    app.add_middleware(Guard, desk=desk, bound_to=bound_to)
    return app


async def _shell(request: Request) -> Response:
    return FileResponse(PAGE / "index.html")


async def _liveness(request: Request) -> Response:
    return as_json({"status": "ok"})


async def _docs(request: Request) -> Response:
    return RedirectResponse("/#/api")
