import json
import subprocess
import sys
from pathlib import Path

import pytest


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
