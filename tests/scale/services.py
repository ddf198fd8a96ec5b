"""Child processes that the tests start, stop and kill."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from distributed import Client

BIN = Path(sys.executable).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(found, seconds=120):
    """The first true value of `found()`."""
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return value


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(list(map(str, command)), **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


class Postgres:
    def __init__(self, programs):
        self._programs, self._folder = Path(programs), Path(tempfile.mkdtemp())
        self.password, self._port = secrets.token_hex(12), free_port()
        self.url = f"postgresql://admin:{self.password}@127.0.0.1:{self._port}/postgres"
        # It will not run as root.
        self._as = {"cwd": self._folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}

    def __enter__(self):
        (self._folder / "secret").write_text(self.password)
        if "user" in self._as:
            shutil.chown(self._folder, "nobody")
        options = "-D data -U admin --pwfile secret -A scram-sha-256 -E UTF8 --no-locale -N"
        subprocess.run(
            [self._programs / "initdb", *options.split()], check=True, capture_output=True, **self._as
        )
        self._start()
        return self

    def __exit__(self, *_):
        self._stop()
        shutil.rmtree(self._folder)

    @contextmanager
    def down(self):
        self._stop()
        try:
            yield
        finally:
            self._start()

    @contextmanager
    def frozen(self):
        server = psutil.Process(self._process.pid)
        server.suspend()
        processes = server.children()
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in (*processes, server):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def __call__(self, sql):
        with psycopg.connect(self.url) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def _start(self):
        options = f"-D data -F -h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._process = subprocess.Popen(
            [self._programs / "postgres", *options.split()], stderr=subprocess.DEVNULL, **self._as
        )
        until(self._answers)

    def _stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL would not start."
        with suppress(psycopg.OperationalError):
            return self("SELECT 1")


class Cluster:
    """A Dask scheduler, and workers that no nanny brings back."""

    def __init__(self, stack):
        self._stack, port = stack, free_port()
        self.url = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", "--port", port)
        self.client = stack.enter_context(Client(self.url, timeout=120, set_as_default=False))

    def workers(self, count):
        started = [self._start("worker", self.url, "--nthreads", 1, "--no-nanny") for _ in range(count)]
        until(
            lambda: (
                {one.pid for one in started} <= set(self.client.run(os.getpid, on_error="ignore").values())
            )
        )
        return started

    def _start(self, *command):
        private = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        return self._stack.enter_context(running(BIN / "dask", *command, *private, stderr=subprocess.DEVNULL))
