"""Programs watched by strace, which sees what compiled libraries and child processes do too."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from assetmatch.workspace.folder import cache_folder
from tests.faults.writing import THOROUGH

COMMAND = Path(sys.executable).with_name("assetmatch")
# /run is hidden, since the daemons that listen there would look a name up on the real network.
_CUT_OFF = [
    "unshare",
    "--map-root-user",
    "--net",
    "--mount",
    "sh",
    "-c",
    'mount -t tmpfs no /run && exec "$@"',
]


def _works(*command):
    return shutil.which(command[0]) and subprocess.run(command, capture_output=True).returncode == 0


needs_strace = pytest.mark.skipif(
    not (THOROUGH or _works(*_CUT_OFF, "sh", "strace", "true")), reason="needs strace and Linux's namespaces"
)


def strace(log, calls, *options):
    return ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "signal=none", "-e", calls, "-o", log, *options]


class CutOff:
    """Runs programs on a network of their own, which leads nowhere, as a new user who has the models."""

    def __init__(self, folder):
        self.home, self._log = folder / "home", folder / "network.log"
        self.home.mkdir()
        self.addresses = []
        """Each that was connected or sent to. Looking a name up is sending to its server."""

    def __call__(self, root, *command):
        env = {"ASSETMATCH_CACHE": cache_folder(), "HF_HUB_CACHE": HF_HUB_CACHE, "HOME": self.home}
        watch = strace(self._log, "trace=connect,sendto,sendmsg,sendmmsg")
        done = subprocess.run(
            [*_CUT_OFF, "sh", *watch, *command],
            cwd=root,
            env={"PATH": os.environ["PATH"], **env},
            capture_output=True,
            encoding="utf-8",
        )
        self.addresses += re.findall(r"\{sa_family=AF_INET.*?\}", self._log.read_text())
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def files_at_home(self):
        return [path.relative_to(self.home) for path in self.home.rglob("*") if path.is_file()]
