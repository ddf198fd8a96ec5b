"""The client for an OpenAI-compatible LLM. It talks to the configured server and to no other."""

import os
import re
import time
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import msgspec

from assetmatch.workspace.config.llm import LlmSettings
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.patience import Silence, within

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

_LONGEST_DETAIL = 200
# A batch must not wait out every timeout of a server that is down, once for each requirement.
_SILENCES_BEFORE_A_PAUSE = 3
_SECONDS_OF_PAUSE = 60
_SECONDS_BETWEEN_TRIES = 2
# Servers that want no key ignore this one. Without it the library would send OPENAI_API_KEY.
_NO_KEY = "no-key-set"
_HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "assetmatch"}


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    """The library checks nothing of a reply's shape, so the part that is used is checked here."""

    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]


class Llm:
    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        self._key = os.environ.get(settings.api_key_env, "").strip()
        self._silences = 0
        self._last_silence = 0.0, "", ""

    def ask(self, system: str, user: str) -> str:
        """The model's whole reply. Every failure is `Unavailable`."""
        when, rule, problem = self._last_silence
        if self._silences >= _SILENCES_BEFORE_A_PAUSE and time.monotonic() < when + _SECONDS_OF_PAUSE:
            raise self._failed(rule, problem)
        body = self._post(system, user)
        self._silences = 0
        try:
            choice = msgspec.json.decode(body, type=_Completion).choices[0]
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise self._failed(
                "llm_malformed", "did not send a chat completion. Check llm.base_url."
            ) from None
        if choice.finish_reason == "length":
            raise self._failed("llm_malformed", "was cut off before it finished. Raise llm.max_tokens.")
        if not (choice.message.content or "").strip():
            raise self._failed("llm_malformed", "sent an empty reply.")
        return self._without_key(choice.message.content or "")

    def _post(self, system: str, user: str) -> bytes:
        client, settings = self._client, self._settings
        import openai

        def post() -> bytes:
            return client.chat.completions.with_raw_response.create(
                model=settings.model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
                temperature=0,
                max_tokens=settings.max_tokens,
            ).content

        # `from None` throughout: the library's errors hold the request, and the request holds the key.
        try:
            # A gateway sends blank lines while its model is busy, and each starts the library's clock again.
            return within((settings.timeout + _SECONDS_BETWEEN_TRIES) * (settings.retries + 1), post)
        except (openai.APITimeoutError, Silence) as error:
            if isinstance(error, Silence):
                self.__dict__.pop("_client", client).close()
            problem = f"did not answer in {settings.timeout:g} s. Raise llm.timeout, or try later."
            raise self._silent("llm_timeout", problem) from None
        except openai.APIStatusError as error:
            self._silences = 0
            raise self._refused(error) from None
        except (openai.OpenAIError, UnicodeError):
            problem = "could not be reached. Check llm.base_url, and that the server is running."
            raise self._silent("llm_unreachable", problem) from None

    @cached_property
    def _client(self) -> "OpenAI":
        self._check_settings()
        from openai import DefaultHttpxClient, OpenAI

        class PlainClient(OpenAI):
            @property
            def default_headers(self) -> dict[str, Any]:
                """The library's describe the machine, and add what the environment holds for OpenAI."""
                return {**_HEADERS, "Authorization": f"Bearer {self.api_key}"}

        try:
            return PlainClient(
                base_url=self._settings.base_url.strip(),
                api_key=self._key or _NO_KEY,
                timeout=self._settings.timeout,
                max_retries=self._settings.retries,
                # A redirect would carry the catalog's text to a host that nobody configured.
                http_client=DefaultHttpxClient(follow_redirects=False),
            )
        except Exception as error:  # The HTTP library under `openai` differs by version, as do its errors.
            problem = f"could not be set up ({type(error).__name__}). Check llm.base_url and any proxy."
            raise self._failed("llm_not_configured", problem) from None

    def _check_settings(self) -> None:
        if not self._settings.base_url.strip():
            problem = "No LLM is configured. Set llm.base_url and llm.model in assetmatch.yaml."
        elif not self._host:
            problem = "llm.base_url is not a web address. Give one such as http://localhost:8000/v1."
        elif not self._settings.model.strip():
            problem = "llm.model is empty. Set it to the model's name on the server."
        elif not (self._key.isascii() and self._key.isprintable()):
            problem = f"The key in {self._key_source} holds characters that no key has. Copy it again."
        else:
            return
        raise Unavailable("llm_not_configured", problem)

    @property
    def _host(self) -> str:
        """Empty for a bad address. The rest of an address is never shown, since it may hold a password."""
        try:
            url = urlsplit(self._settings.base_url.strip())
            host = f"{url.hostname}:{url.port}" if url.port else url.hostname
        except ValueError:
            return ""
        return str(host) if url.hostname and url.scheme in ("http", "https") else ""

    @property
    def _key_source(self) -> str:
        """People paste the key itself where its variable's name belongs, so only a likely name is shown."""
        name = self._settings.api_key_env
        likely = re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+", name)
        return f"the environment variable {name if likely else 'that llm.api_key_env names'}"

    def _refused(self, error: "APIStatusError") -> Unavailable:
        code = error.status_code
        if code in (401, 403):
            # Servers quote part of a wrong key, so their own words are left out.
            return self._failed(
                "llm_denied", f"denied access ({code}). Put a valid key in {self._key_source}."
            )
        if code == 429:
            return self._failed("llm_rate_limited", "is over its rate limit or quota (429). Try later.")
        said = error.body.get("message") or error.body.get("detail") if isinstance(error.body, dict) else None
        detail = f": {' '.join(self._without_key(str(said)).split())[:_LONGEST_DETAIL]}" if said else ""
        remedy = "Try later." if code >= 500 else "Check llm.base_url and llm.model."
        return self._failed("llm_failed", f"failed ({code}{detail}). {remedy}")

    def _silent(self, rule: str, problem: str) -> Unavailable:
        self._silences += 1
        self._last_silence = time.monotonic(), rule, problem
        return self._failed(rule, problem)

    def _failed(self, rule: str, problem: str) -> Unavailable:
        return Unavailable(rule, f"The LLM at {self._host} {problem}")

    def _without_key(self, text: str) -> str:
        # A local server's placeholder, such as "x" or "EMPTY", is no secret and may be a word of the reply.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text
