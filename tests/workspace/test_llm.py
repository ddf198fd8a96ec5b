import logging
import socket
import subprocess
import sys
import traceback

import pytest

from assetmatch.workspace.config.llm import LlmSettings
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.llm import Llm
from tests.workspace.llm_server import SILENCE, says, serving

KEY = "made-up-key-for-tests"


def failure(settings):
    with pytest.raises(Unavailable) as caught:
        Llm(settings).ask("system", "user")
    return caught.value


def test_it_sends_both_messages_with_the_named_key(monkeypatch):
    monkeypatch.setenv("TEAM_KEY", KEY + "\n")
    with serving(says("你好"), api_key_env="TEAM_KEY") as server:
        assert Llm(server.settings).ask("rules", "问题") == "你好"
    [(headers, body)] = server.requests
    assert headers["Authorization"] == f"Bearer {KEY}"
    assert [message["content"] for message in body["messages"]] == ["rules", "问题"]
    assert (body["model"], body["temperature"]) == ("small", 0)


@pytest.mark.parametrize("secret", ["for-openai-alone", "只给openai"])
def test_nothing_that_the_environment_holds_for_openai_is_sent(monkeypatch, secret):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", secret)
    custom = [f"{name}: {secret}" for name in ("Authorization", "X-Gateway-Key", "User-Agent", "Accept")]
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "\n".join(custom))
    with serving(says("ok")) as other, serving((500, {}), says("ok")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        assert Llm(server.settings).ask("", "") == "ok"
    assert (len(server.requests), other.requests) == (2, [])
    for headers, body in server.requests:
        assert "openai" not in f"{headers}{body}".lower()
        assert "X-Stainless-OS" not in headers


@pytest.mark.parametrize("address", ["", " ", "localhost:8000", "http://", "http://127.0.0.1:port"])
def test_nothing_is_sent_without_an_address_in_the_config(monkeypatch, address):
    with serving(says("ok")) as server:
        # Were the guard to fail, the library would fall back to this mock and not to its own host.
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setattr("openai.OpenAI", lambda **options: pytest.fail("A client was built."))
        error = failure(LlmSettings(base_url=address, model="small"))
    assert (error.rule, server.requests) == ("llm_not_configured", [])
    assert "llm.base_url" in error.message


def test_a_redirect_is_not_followed():
    with serving(says("ok")) as other, serving((307, {}, ("Location", other.url))) as server:
        assert failure(server.settings).rule == "llm_failed"
    assert other.requests == []


def test_a_passing_fault_is_tried_again():
    with serving((429, {}), (500, {}), says("ok")) as server:
        assert Llm(server.settings).ask("", "") == "ok"


@pytest.mark.parametrize(
    ("answer", "rule", "tries"),
    [
        ((429, {}), "llm_rate_limited", 2),
        ((500, b"<html>down</html>"), "llm_failed", 2),
        ((404, {"error": {"message": "no such model"}}), "llm_failed", 1),
        ((401, {}), "llm_denied", 1),
        ((200, b"<html>log in</html>"), "llm_malformed", 1),
        ((200, b"\xff\xfe"), "llm_malformed", 1),
        ((200, {"choices": []}), "llm_malformed", 1),
        ((200, {"choices": [{"message": {"content": 7}}]}), "llm_malformed", 1),
        (says(None), "llm_malformed", 1),
        (says("half a", finish="length"), "llm_malformed", 1),
    ],
)
def test_each_failure_is_named_after_bounded_tries(answer, rule, tries):
    with serving(answer, retries=1) as server:
        assert failure(server.settings).rule == rule
    assert len(server.requests) == tries


def test_a_silent_server_times_out():
    with serving(SILENCE, timeout=0.1, retries=0) as server:
        assert failure(server.settings).rule == "llm_timeout"


def test_a_server_that_stays_silent_is_left_alone_for_a_while(monkeypatch):
    with serving(SILENCE, timeout=0.05, retries=0) as server:
        llm = Llm(server.settings)
        for _ in range(10):
            with pytest.raises(Unavailable, match="did not answer"):
                llm.ask("", "")
        assert len(server.requests) <= 3
        monkeypatch.setattr("assetmatch.workspace.llm._SECONDS_OF_PAUSE", 0)
        server.answers = [says("back")]
        llm._client.timeout = 60
        assert llm.ask("", "") == "back"


def test_a_server_that_is_not_running_is_named_without_its_password():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unanswered.getsockname()[1]}"
        error = failure(LlmSettings(base_url=f"http://me:{KEY}@{host}/v1", model="m", retries=0, timeout=2))
    assert error.rule in ("llm_unreachable", "llm_timeout")
    assert host in error.message and KEY not in error.message


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_key_that_the_server_repeats_is_in_no_error_or_log(monkeypatch, caplog, status):
    monkeypatch.setenv("ASSETMATCH_LLM_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    with serving((status, {"error": {"message": f"bad key {KEY}"}}), retries=0) as server:
        error = failure(server.settings)
    assert KEY not in "".join(traceback.format_exception(error)) + caplog.text


def test_a_key_that_the_server_repeats_is_in_no_reply(monkeypatch):
    monkeypatch.setenv("ASSETMATCH_LLM_KEY", KEY)
    with serving(says(f"you sent {KEY}")) as server:
        assert Llm(server.settings).ask("", "") == "you sent [key]"


def test_a_key_pasted_in_place_of_its_variable_is_not_shown():
    with serving((401, {}), api_key_env=KEY) as server:
        assert KEY not in failure(server.settings).message


def test_a_badly_copied_key_is_refused_unsent(monkeypatch):
    monkeypatch.setenv("ASSETMATCH_LLM_KEY", f"“{KEY}”")
    with serving(says("ok")) as server:
        error = failure(server.settings)
    assert (error.rule, server.requests, KEY in error.message) == ("llm_not_configured", [], False)


def test_the_library_is_not_imported_until_it_is_used():
    code = (
        "import sys; from assetmatch.workspace.llm import Llm, LlmSettings;"
        "Llm(LlmSettings()); sys.exit('openai' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
