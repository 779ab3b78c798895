"""HTTP: keys, bodies and replies."""

import json
import threading
import uuid
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .api import answer
from .document import Json, Refusal
from .store import KEYS, Store

KEY_HEADER = "X-Api-Key"


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, store: Store) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.store = store
        self.lock = threading.Lock()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def read_payload(self) -> object:
        """None for what is not JSON, which an operation that needs a body then refuses."""
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or "Transfer-Encoding" in self.headers:
            self.close_connection = True
            raise Refusal(411, "Send a Content-Length.")
        try:
            return json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError):
            return None

    def serve(self) -> None:
        try:
            payload = self.read_payload()
            user = KEYS.get(self.headers.get(KEY_HEADER, ""))
            if user is None:
                raise Refusal(401, f"Send your key in {KEY_HEADER}.")
            with self.server.lock:
                status, body = answer(self.server.store, user, self.command, self.path, payload)
            if body:
                body.setdefault("meta", {})["requestId"] = str(uuid.uuid4())
            self.reply(status, "application/json", body)
        except Refusal as refusal:
            title = HTTPStatus(refusal.status).phrase
            problem = {"title": title, "status": refusal.status, "detail": str(refusal)}
            self.reply(refusal.status, "application/problem+json", problem)

    def reply(self, status: int, media_type: str, body: Json) -> None:
        content = json.dumps(body) if body else ""
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n"
        if body:
            head += f"Content-Type: {media_type}\r\nContent-Length: {len(content)}\r\n"
        # One write, so that no reply waits for a delayed acknowledgement.
        self.wfile.write(f"{head}\r\n{'' if self.command == 'HEAD' else content}".encode())

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = do_HEAD = do_OPTIONS = serve
