import json
import subprocess
import sys
from pathlib import Path

import pytest

import assetmatch.workspace  # noqa: F401 (it turns telemetry off, before a test imports any library)
from tests import shop


class Cli:
    """Runs the installed command in a folder, as a user would."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, code=0, **options):
        command = [str(Path(sys.executable).with_name("assetmatch")), *map(str, args)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def json(self, *args, **options):
        return [json.loads(line) for line in self(*args, "--json", **options).stdout.splitlines()]


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture(scope="session")
def cli_in():
    return Cli


def _lines(folder, name, records):
    path = folder.mktemp("shop") / name
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), "utf-8")
    return path


@pytest.fixture(scope="session")
def shop_catalog(tmp_path_factory):
    return _lines(tmp_path_factory, "catalog.jsonl", shop.tables())


@pytest.fixture(scope="session")
def shop_gold(tmp_path_factory):
    return _lines(tmp_path_factory, "gold.jsonl", shop.gold())
