"""The one place where errors become HTTP statuses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from assetmatch.api.problems import Problem, problem_of
from assetmatch.workspace.errors import AssetMatchError, BadInput, Refused

_UNKNOWN = ("session", "task", "token", "node", "case", "table", "release", "run", "draft", "candidates")
_BY_RULE = {
    "unauthenticated": 401,
    **dict.fromkeys(("role_forbidden", "model_forbidden", "not_owner", "own_edit", "raw_sql_off"), 403),
    **dict.fromkeys(("bad_host", "bad_origin"), 403),
    **dict.fromkeys((f"unknown_{thing}" for thing in _UNKNOWN), 404),
    "unknown_user": 404,
    **dict.fromkeys(("stale_edit", "code_taken", "in_use"), 409),
    **dict.fromkeys(("name_reserved", "last_admin_token", "user_changed"), 409),
    "too_large": 413,
    "queue_full": 429,
}
_BY_KIND = ((BadInput, 400), (Refused, 422), (AssetMatchError, 503))
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_RULE_OF_STATUS = {404: "unknown_route", 405: "wrong_method", 413: "too_large"}


@dataclass(frozen=True)
class Failure:
    error: Problem


def as_json(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def refusal(error: BaseException, problem: Problem) -> Response:
    by_kind = next((status for kind, status in _BY_KIND if isinstance(error, kind)), 500)
    status = _BY_RULE.get(problem.rule, by_kind)
    return as_json(Failure(problem), status, _HEADERS.get(status))


def invalid(faults: Iterable[Mapping[str, Any]]) -> BadInput:
    """From pydantic's errors."""
    lines = [f"{'.'.join(map(str, one['loc']))}: {one['msg']}." for one in faults]
    return BadInput("bad_request", " ".join(lines[:5]).encode(errors="replace").decode())


def handle_errors(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            problem = Problem(_RULE_OF_STATUS.get(error.status_code, "bad_request"), str(error.detail))
            return as_json(Failure(problem), error.status_code, error.headers)
        known = invalid(error.errors()) if isinstance(error, RequestValidationError) else error
        return refusal(known, problem_of(request.app.state.desk.workspace, known))

    for kind in (AssetMatchError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)
