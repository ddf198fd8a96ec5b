"""An OpenAI-compatible server on loopback that gives scripted answers."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assetmatch.workspace.config.llm import LlmSettings

SILENCE = None


def says(text, finish="stop"):
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(
            (self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        answer = server.answers[min(len(server.requests), len(server.answers)) - 1]
        if answer is SILENCE:
            server.closing.wait()
            return
        status, body, *more = answer
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(data), "Retry-After-Ms": 1}
        self.send_response(status)
        for name, value in {**headers, **dict(more)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


@contextmanager
def serving(*answers, **settings):
    """Each answer is a status, a body and any headers; the last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answers, server.requests, server.closing = answers, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.settings = LlmSettings(**{"base_url": server.url, "model": "small", **settings})
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
