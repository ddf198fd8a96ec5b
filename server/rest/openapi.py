"""The OpenAPI document. FastAPI describes the requests, and msgspec the replies."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi

from assetmatch.api.desk.downloads import Download
from assetmatch.api.desk.tasks import Task
from assetmatch.api.users import RIGHTS
from assetmatch.server.errors import Failure
from assetmatch.server.rest.routing import Route

_REPLY = "reply."


def describe(app: FastAPI, routes: Sequence[Route]) -> dict[str, Any]:
    document = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes
    )
    shapes = [_alternatives(route.returns) for route in routes]
    wanted = list(dict.fromkeys([Failure, *(shape for some in shapes for shape in some)]))
    found, components = msgspec.json.schema_components(
        wanted, ref_template=f"#/components/schemas/{_REPLY}{{name}}"
    )
    schemas = dict(zip(wanted, found, strict=True))
    for route, some in zip(routes, shapes, strict=True):
        operation = document["paths"][route.path][route.method.lower()]
        done = (
            _reply("Done.", {"anyOf": [schemas[shape] for shape in some]})
            if some
            else {"description": "Done."}
        )
        operation["responses"] = {"200": done, "default": _reply("Refused, or failed.", schemas[Failure])}
        if Task in some and route.method == "POST":
            operation["responses"]["202"] = _reply("A task has begun.", schemas[Task])
        operation["x-roles"] = [role for role, rights in RIGHTS.items() if route.right in rights]
    own = {
        name: one for name, one in document["components"]["schemas"].items() if "ValidationError" not in name
    }
    document["components"] = {
        "schemas": own | {_REPLY + name: schema for name, schema in components.items()},
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return document | {"security": [{"token": []}]}


def _alternatives(returns: Any) -> tuple[Any, ...]:
    if returns in (Download, Response):
        return ()
    return get_args(returns) if Task in get_args(returns) else (returns,)


def _reply(description: str, schema: object) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
