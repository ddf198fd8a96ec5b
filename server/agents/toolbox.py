"""An MCP server whose tools take the desk and the caller, and whose errors an agent can act on."""

import asyncio
import inspect
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import msgspec
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool, ToolAnnotations
from pydantic import ValidationError

from assetmatch.api.desk.service import Desk
from assetmatch.api.problems import Problem, problem_of
from assetmatch.api.users import User
from assetmatch.server.agents import matching, numbers
from assetmatch.server.errors import invalid
from assetmatch.server.malformed import log_refusal
from assetmatch.workspace.errors import AssetMatchError, BadInput, did_you_mean

_INSTRUCTIONS = """\
To find the tables, fields and SQL for a requirement, call match_assets; for a long or unclear one, \
first parse_requirement and revise_draft. Have the user confirm the assumptions of a `likely` answer. Go on \
with refine_results, and end with submit_feedback.
To get a number, call list_models, search_semantic, get_model_context, then query_indicator. Always pass a \
number on with its statement. A refusal is an answer: never offer a near metric in place of the one asked for.
An error is {rule, message, allowed}. Correct the call from `allowed`, and try again."""
_Function = Callable[..., Awaitable[Any]]


class Toolbox(MCPServer[None]):
    def __init__(self, desk: Desk, caller: Callable[[], User] | None = None) -> None:
        """Without `caller`, it is whoever the guard let in."""
        super().__init__(
            "assetmatch", instructions=_INSTRUCTIONS, version=version("assetmatch"), log_level=None
        )
        # The SDK's way to turn its telemetry off. It does not export the class.
        self.middleware[:] = [one for one in self.middleware if "Telemetry" not in type(one).__name__]
        self._desk, self._caller = desk, caller
        self._outputs: dict[str, dict[str, Any]] = {}
        self._arguments: dict[str, Sequence[str]] = {}
        for function in (*matching.WRITING, *matching.READING, *numbers.READING):
            self._add(function, read_only=function not in matching.WRITING)

    async def list_tools(self) -> list[Tool]:
        tools = [tool for tool in await super().list_tools() if tool.name in self._offered()]
        return [tool.model_copy(update={"output_schema": self._outputs[tool.name]}) for tool in tools]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            if name not in self._arguments:
                raise BadInput("unknown_tool", f"There is no tool '{name}'.", self._offered())
            known = self._arguments[name]
            # The SDK would pass over it, and it may be a filter.
            if unknown := next((key for key in arguments if key not in known), None):
                await self._log_malformed(name, arguments, context)
                raise BadInput(
                    "bad_request", f"'{unknown}' is no argument.{did_you_mean(unknown, known)}", known
                )
            return await super().call_tool(name, arguments, context)
        except (AssetMatchError, ToolError) as raised:
            error = raised.__cause__ or raised if isinstance(raised, ToolError) else raised
            if isinstance(error, ValidationError):
                await self._log_malformed(name, arguments, context)
                error = invalid(error.errors())
            return _result(problem_of(self._desk.workspace, error), is_error=True)

    async def _user(self, context: Context[None, Any] | None) -> User:
        if self._caller:
            return await asyncio.to_thread(self._caller)
        user: User = context.request_context.request.scope["assetmatch.user"]  # type: ignore[union-attr]
        return user

    async def _log_malformed(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None
    ) -> None:
        if kind := numbers.LOGGED_AS.get(name):
            with suppress(AssetMatchError):  # Over stdio, a token that has ended leaves nobody to log it for.
                caller, sent = await self._user(context), json.dumps(arguments, ensure_ascii=False)
                await asyncio.to_thread(
                    log_refusal, self._desk.workspace, caller.principal, kind, sent, "bad_request"
                )

    def _offered(self) -> list[str]:
        raw_sql = self._desk.workspace.config.semantic.raw_sql
        return [name for name in self._arguments if raw_sql or name != numbers.execute_sql.__name__]

    def _add(self, function: _Function, read_only: bool) -> None:
        signature = inspect.signature(function)
        _, _, *own = signature.parameters.values()

        async def tool(context: Context[None, Any], **given: Any) -> CallToolResult:
            user = await self._user(context)
            user.require("use")
            return _result(await function(self._desk, user, **given))

        first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Context)
        tool.__signature__ = inspect.Signature([first, *own])  # type: ignore[attr-defined]
        tool.__name__ = name = function.__name__
        hints = ToolAnnotations(read_only_hint=read_only, destructive_hint=False, open_world_hint=False)
        about = " ".join((function.__doc__ or "").split())
        self.add_tool(tool, description=about, annotations=hints, structured_output=False)
        self._arguments[name] = [one.name for one in own]
        self._outputs[name] = _or_a_problem(_object_schema(signature.return_annotation))


def _object_schema(shape: type) -> dict[str, Any]:
    """MCP wants an object at the top, where msgspec puts a reference."""
    schema = msgspec.json.schema(shape)
    top: dict[str, Any] = schema["$defs"].pop(schema.pop("$ref").rpartition("/")[2])
    return top | schema


def _or_a_problem(schema: dict[str, Any]) -> dict[str, Any]:
    """Some clients check an error against the schema too, and would hide one that does not fit."""
    problem = _object_schema(Problem)
    either = [{"required": one.pop("required")} for one in (schema, problem)]
    return schema | {"properties": problem["properties"] | schema["properties"], "anyOf": either}


def _result(value: object, is_error: bool = False) -> CallToolResult:
    encoded = msgspec.json.encode(value)
    content = TextContent(type="text", text=encoded.decode())
    return CallToolResult(
        content=[content], structured_content=msgspec.json.decode(encoded), is_error=is_error
    )
