"""Tries the LLM judge against a real OpenAI-compatible server on loopback.

    pip install "transformers[serving]"
    python tools/llm_trial.py WORKSPACE GOLD

It works on a copy of WORKSPACE, and exits as `assetmatch calibrate GOLD --check --json` does.
The default model is far too small to judge, so the gate should refuse it with exit 3.
"""

import argparse
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import yaml

from assetmatch.workspace.folder import CONFIG_FILE, Workspace

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_SECONDS_TO_START = 600


def _program(name: str) -> str:
    return str(Path(sys.executable).with_name(name))


@contextmanager
def serving(model: str) -> Iterator[str]:
    """Yields the server's address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host, port = spare.getsockname()
    options = f"--host {host} --port {port} --device cpu --dtype float32 --log-level error".split()
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(
            [_program("transformers"), "serve", model, *options], stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + _SECONDS_TO_START
            while not _listens(host, port):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    sys.exit(f"{log.read()}\nThe server did not start. Is transformers[serving] installed?")
                time.sleep(0.5)
            yield f"http://{host}:{port}/v1"
        finally:
            server.kill()
            server.wait()


def _listens(host: str, port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((host, port)) == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--max-tokens", type=int, default=48, help="ten verdicts need about 300")
    parser.add_argument("--max-fields", type=int, default=3, help="fields shown for each table")
    args = parser.parse_args()
    if not (args.workspace.is_dir() and args.gold.exists()):
        parser.error("give a workspace folder and a gold set that exist")

    config = msgspec.json.decode(msgspec.json.encode(Workspace.open(args.workspace).config))
    with tempfile.TemporaryDirectory() as folder, serving(args.model) as address:
        shutil.copytree(
            args.workspace, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git", ".venv")
        )
        config["stages"]["judge"] = "llm"
        config["llm"] = {
            "base_url": address,
            "model": args.model,
            "timeout": 300,
            "retries": 0,
            "max_tokens": args.max_tokens,
            "max_fields": args.max_fields,
        }
        Path(folder, CONFIG_FILE).write_text(yaml.safe_dump(config), encoding="utf-8")
        command = [_program("assetmatch"), "calibrate", str(args.gold), "--check", "--json"]
        return subprocess.run([*command, "--workspace", folder]).returncode


if __name__ == "__main__":
    sys.exit(main())
