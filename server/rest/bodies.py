"""Reading a request's body as its sender meant it, or not at all."""

import json
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException

_MOST_FIELDS = 1_000


class UnsoundJson(HTTPException):
    def __init__(self, cause: Exception) -> None:
        super().__init__(400, f"The body is not sound JSON: {cause}.")


class StrictRequest(Request):
    async def json(self) -> Any:
        """Refuses a repeated key, which would drop a filter in silence, NaN, and what is not Unicode."""
        try:
            data = json.loads(await self.body(), object_pairs_hook=_once)
            json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise UnsoundJson(error) from None
        return data

    async def form(self, **limits: Any) -> FormData:  # type: ignore[override]
        """`curl -d text=门店` sends bare UTF-8, which Starlette would read as Latin-1."""
        kind = self.headers.get("content-type", "").lower()
        if kind.startswith("multipart/form-data"):
            return await super().form(**limits)
        if kind.startswith("application/json"):
            return _as_form(await self.json())
        try:
            text = (await self.body()).decode()
            return FormData([*parse_qsl(text, True, errors="strict", max_num_fields=_MOST_FIELDS)])
        except ValueError as error:
            raise HTTPException(400, f"The body is not a form in UTF-8: {error}.") from None


def _as_form(data: Any) -> FormData:
    if not isinstance(data, dict):
        raise HTTPException(400, "Send a form, or a JSON object with its fields.")
    lists = {key: value if isinstance(value, list) else [value] for key, value in data.items()}
    return FormData([(key, item) for key, items in lists.items() for item in items if item is not None])


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found
