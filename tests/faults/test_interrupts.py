"""Ctrl-C while a command is still importing its libraries."""

import signal
import subprocess
import sys

import pytest

from tests.faults import stock

PRESS_ON_IMPORT = """
import signal, sys, weakref

class Finder:
    def find_spec(self, name, *_):
        if name == module:
            # As in the callback that frees an import's lock, where an exception is printed and then lost.
            weakref.finalize(Finder(), signal.raise_signal, signal.SIGINT)

module = sys.argv.pop(1)
sys.meta_path.insert(0, Finder())
from assetmatch.cli.main import main
main()
"""


def pressed_on_import_of(module, root, handler=signal.SIG_DFL):
    return subprocess.run(
        [sys.executable, "-c", PRESS_ON_IMPORT, module, "run", "--text", stock.BUDGETS],
        cwd=root,
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, handler),
    )


@pytest.mark.parametrize("module", ["typer", "msgspec", "assetmatch.cli.run", "pydantic", "numpy"])
def test_ctrl_c_during_an_import_ends_the_command_quietly(root, module):
    done = pressed_on_import_of(module, root)
    assert (done.returncode, done.stderr) == (130, "")


def test_a_background_job_goes_on(root):
    assert pressed_on_import_of("typer", root, signal.SIG_IGN).returncode == 0
