"""Declaring a route. It must name the right that it needs, and its reply is whatever msgspec can encode."""

import inspect
import json
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from mimetypes import guess_type
from typing import Annotated, Any, TypeVar

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool

from assetmatch.api.desk.downloads import Download
from assetmatch.api.desk.service import Desk
from assetmatch.api.desk.tasks import Task
from assetmatch.api.users import Right, User
from assetmatch.server.errors import as_json
from assetmatch.server.malformed import log_refusal
from assetmatch.server.rest.bodies import StrictRequest, UnsoundJson

F = TypeVar("F", bound=Callable[..., Any])


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def _user(request: Request) -> User:
    user: User = request.scope["assetmatch.user"]
    return user


TheDesk = Annotated[Desk, Depends(_desk)]
Caller = Annotated[User, Depends(_user)]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    right: Right
    function: Callable[..., Any]
    tag: str
    logged_as: str = ""
    """The kind of call in the query log, for a route whose malformed requests go there too."""

    @property
    def returns(self) -> Any:
        return inspect.signature(self.function).return_annotation

    def add_to(self, app: FastAPI) -> None:
        function, right, logged_as = self.function, self.right, self.logged_as

        @wraps(function)
        async def endpoint(**given: Any) -> Response:
            if inspect.iscoroutinefunction(function):
                return self._response(await function(**given))
            return self._response(await run_in_threadpool(function, **given))

        # FastAPI would look through the wrapper, and take a plain function's endpoint for a plain one.
        endpoint.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
        del endpoint.__wrapped__

        class Guarded(APIRoute):
            def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
                handle = super().get_route_handler()

                async def guarded(request: Request) -> Response:
                    (await _user(request)).require(right)
                    strict = StrictRequest(request.scope, request.receive)
                    try:
                        return await handle(strict)
                    except (RequestValidationError, UnsoundJson):
                        if logged_as:
                            await _log_malformed(strict, logged_as)
                        raise

                return guarded

        app.router.add_api_route(
            self.path,
            endpoint,
            methods=[self.method],
            response_model=None,
            tags=[self.tag],
            operation_id=function.__name__,
            route_class_override=Guarded,
        )

    def _response(self, value: object) -> Response:
        if isinstance(value, Download):
            headers = {"Content-Disposition": f'attachment; filename="{value.name}"'}
            return Response(
                value.content, 200, headers, guess_type(value.name)[0] or "application/octet-stream"
            )
        if isinstance(value, Task) and not value.over and self.method == "POST":
            return as_json(value, 202, {"Location": f"/api/tasks/{value.task_id}"})
        return value if isinstance(value, Response) else as_json(value)


async def _log_malformed(request: Request, kind: str) -> None:
    if request.method == "GET":
        sent = json.dumps(dict(request.query_params), ensure_ascii=False)
    else:
        sent = (await request.body()).decode(errors="replace")
    desk, user = await _desk(request), await _user(request)
    await run_in_threadpool(log_refusal, desk.workspace, user.principal, kind, sent, "bad_request")


class Routes(list[Route]):
    def __init__(self, tag: str, prefix: str = "/api") -> None:
        self._tag, self._prefix = tag, prefix

    def __call__(self, method: str, path: str, right: Right, logged_as: str = "") -> Callable[[F], F]:
        def declare(function: F) -> F:
            self.append(Route(method, self._prefix + path, right, function, self._tag, logged_as))
            return function

        return declare
