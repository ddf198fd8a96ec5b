"""Runs commands in real processes, forked from one that has done the imports, so each costs little.

A command can be told to SIGKILL itself at one of its steps: just before, or just after, a change to a file.
"""

import json
import os
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

IMPORTED = """
assetmatch.api.calibrations assetmatch.api.drafts assetmatch.api.model_files assetmatch.api.models
assetmatch.api.pruning assetmatch.api.queries assetmatch.api.releases assetmatch.api.runs
assetmatch.api.status assetmatch.catalogs.readers assetmatch.cli.main assetmatch.intake.parser
assetmatch.search.lexical assetmatch.semantic.gate.review duckdb filelock jinja2 onnxruntime openpyxl
rich.progress rich.table
"""
CHANGES = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.utime", "sqlite3.connect"}
EPOCH = "1700000000"


@dataclass
class Done:
    code: int | None
    """None if it was killed."""
    out: str
    err: str
    steps: int = 0
    seconds: float = 0

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def error(self):
        return self.lines[-1]["error"]


class Commands:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, root, *args, code=0, env=(), step=None, after=None):
        """Under `--json`. With `code=None`, any ending but a traceback will do."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch, socket.socket(socket.AF_UNIX) as line:
            job = {"root": str(root), "args": [*map(str, args), "--json"], "env": dict(env)}
            line.connect(str(self.folder / "socket"))
            line.sendall(
                json.dumps(job | {"scratch": scratch, "step": step, "after": after}).encode() + b"\n"
            )
            line.settimeout(300)
            with line.makefile() as reply:
                ending = json.loads(reply.read() or '{"code": null}')
            out, err = (Path(scratch, name).read_text("utf-8", "replace") for name in ("1", "2"))
        assert "Traceback" not in err, f"{args}\n{err}"
        assert code is None or ending["code"] == code, f"{args}\n{out}\n{err}"
        return Done(out=out, err=err, **ending)


@contextmanager
def commands(**env):
    with tempfile.TemporaryDirectory() as folder:
        start = [sys.executable, "-m", __name__, folder]
        env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "SOURCE_DATE_EPOCH": EPOCH} | env
        with subprocess.Popen(
            start, cwd=Path(__file__).parents[2], env=env, stdout=subprocess.PIPE
        ) as parent:
            try:
                assert parent.stdout.readline()
                yield Commands(Path(folder))
            finally:
                parent.terminate()


def _die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


class _Command(socketserver.StreamRequestHandler):
    steps = 0

    def handle(self):
        self.job = job = json.loads(self.rfile.readline())
        for stream in (1, 2):
            os.dup2(os.open(f"{job['scratch']}/{stream}", os.O_WRONLY | os.O_CREAT), stream)
        os.chdir(job["root"])
        os.environ.update({"TMPDIR": job["scratch"], **job["env"]})
        tempfile.tempdir, sys.argv = None, ["assetmatch", *job["args"]]
        sys.addaudithook(self.count)
        if job["after"]:
            threading.Timer(job["after"], _die).start()
        started, code = time.monotonic(), 1
        try:
            sys.modules["assetmatch.cli.main"].main()
        except SystemExit as ending:
            code = ending.code or 0
        except BaseException:
            traceback.print_exc()
        sys.stdout.flush()
        sys.stderr.flush()
        ending = {"code": code, "steps": self.steps, "seconds": time.monotonic() - started}
        self.wfile.write(json.dumps(ending).encode())

    def count(self, event, args):
        if event not in CHANGES or (event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        if os.path.isabs(place := str(args[0])) and not place.startswith(self.job["root"]):  # noqa: PTH117
            return
        if self.job["step"] == self.steps:
            _die()
        if self.job["step"] == self.steps + 1:
            here = sys._getframe()
            sys.setprofile(lambda frame, *_: frame is here or _die())
        self.steps += 2


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    pass


if __name__ == "__main__":
    for name in IMPORTED.split():
        import_module(name)
    with _Server(f"{sys.argv[1]}/socket", _Command) as server:
        print("ready", flush=True)
        server.serve_forever()
