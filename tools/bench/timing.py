"""Timing whole processes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("assetmatch"))
# Everyone gets compiled bytecode, as after an ordinary install.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    log: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:,.0f} MB"


def timed(command: list[str | Path], folder: Path, codes: tuple[int, ...] = (0,), **environment: str) -> Cost:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=log, env=ENVIRONMENT | environment
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        log.seek(0)
        if child.returncode not in codes:
            sys.exit(f"{command} failed:\n{output.read()[-2000:]}{log.read()}")
        cpu = usage.ru_utime + usage.ru_stime
        return Cost(seconds, cpu, usage.ru_maxrss / 1024, output.read(), log.read())


def ours(folder: Path, *args: str | Path, **environment: str) -> Cost:
    forget_runs(folder)
    return timed([COMMAND, *args], folder, (0,), **environment)


def forget_runs(folder: Path) -> None:
    """A stored run would be given again, with no work done."""
    shutil.rmtree(folder / ".assetmatch" / "run", ignore_errors=True)
