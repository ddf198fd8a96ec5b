"""Servers on loopback that take a connection, and then never finish an answer."""

import socketserver
import struct
import threading
from contextlib import contextmanager, suppress


def nothing(line, closing):
    """Not even a greeting."""


def postgres_login(line, closing):
    while line.recv(4096)[4:6] not in (b"\0\3", b""):
        line.sendall(b"N")  # To each offer of encryption.
    settings = [b"client_encoding\0UTF8\0", b"server_version\00015.0\0", b"integer_datetimes\0on\0"]
    for kind, body in [(b"R", bytes(4)), *((b"S", one) for one in settings), (b"K", bytes(8)), (b"Z", b"I")]:
        line.sendall(kind + struct.pack("!I", len(body) + 4) + body)


def blank_lines(line, closing):
    """As a gateway does, to keep the connection open while its model is busy."""
    line.recv(1 << 16)
    line.sendall(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n")
    while not closing.wait(0.02):
        line.sendall(b"1\r\n\n\r\n")


@contextmanager
def hanging(opening):
    """Yields the port."""
    closing = threading.Event()

    def handle(line, *_):
        with suppress(OSError):
            opening(line, closing)
        closing.wait()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handle) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield server.server_address[1]
        finally:
            closing.set()
            server.shutdown()
