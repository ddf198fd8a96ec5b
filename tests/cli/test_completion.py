"""Tab in real shells. bash is always tried, and zsh and fish where they are installed."""

import os
import pty
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assetmatch import api
from assetmatch.api.setup import init

LINES = {
    "assetmatch calib": "assetmatch calibrate",
    "assetmatch run --fail-on par": "--fail-on partial",
    "assetmatch run 需": "需求.xlsx",
    "assetmatch model show tp": "show tpch",
    "assetmatch query tpch --metric buy": "--metric buyer_count",
}
SHELLS = [name for name in ("bash", "zsh", "fish") if shutil.which(name)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("completion")
    init(api.Workspace.open(root), "tpch")
    api.Client(root).publish_model("tpch")
    (root / "需求.xlsx").touch()
    return root


def typed_into(command, keys, **options):
    terminal, inner = pty.openpty()
    with subprocess.Popen(command, preexec_fn=lambda: os.login_tty(inner), **options) as shell:
        os.close(inner)
        try:
            os.write(terminal, keys.encode())
            while shell.poll() is None and select.select([terminal], [], [], 60)[0]:
                os.read(terminal, 4096)
        except OSError:  # The shell has left.
            pass
        finally:
            shell.kill()
            os.close(terminal)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_files_models_and_metrics(shell, folder, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"HOME": str(tmp_path), "PATH": path, "LANG": "C.UTF-8", "TERM": "xterm"}
    subprocess.run([shell, "-c", "assetmatch --install-completion && true"], env=env, check=True)
    # Ctrl-A goes back to the start, so each completed line is written down instead of run.
    keys = "".join(f"{line}\t\x01echo \x05 >> {tmp_path}/lines\r" for line in LINES)
    # In zsh, a session's first Tab only loads Typer's script.
    typed_into([shell, "-i"], f"assetmatch ru\t\x01echo \r{keys}exit\r", cwd=folder, env=env)
    lines = (tmp_path / "lines").read_text("utf-8").splitlines()
    assert [line[-len(end) :] for line, end in zip(lines, LINES.values(), strict=True)] == [*LINES.values()]
