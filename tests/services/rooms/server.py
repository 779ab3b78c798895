"""HTTP: reads a request, finds its user and handler, and writes the reply."""

import json
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl

from . import bookings, spaces, venues
from .document import DOCUMENT, OPERATIONS, find_operation
from .faults import Fault
from .paging import request_id
from .store import Call, Problem, Reply, Store

BASE_PATH: str = DOCUMENT["servers"][0]["url"]
KEY_HEADER: str = DOCUMENT["components"]["securitySchemes"]["ApiKey"]["name"]
MAX_BODY_BYTES = 1 << 20

# A handler has the name of its operation.
NAMES = vars(venues) | vars(spaces) | vars(bookings)
HANDLERS: dict[str, Callable[[Call], Reply]] = {
    operation.spec["operationId"]: NAMES[operation.spec["operationId"]] for operation in OPERATIONS
}


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, store: Store, fault: Fault | None) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.store = store
        self.fault = fault
        self.lock = threading.Lock()

    def answer(self, method: str, target: str, key: str, body: bytes) -> Reply:
        path, _, query = target.partition("?")
        if (method, path) == ("GET", "/_state"):
            return 200, asdict(self.store)
        if not path.startswith(BASE_PATH):
            raise Problem(404, "no such path")
        operation, parts = find_operation(method, path.removeprefix(BASE_PATH))
        user = next((user for user in self.store.users.values() if user["_key"] == key), None)
        if user is None:
            raise Problem(401, f"send a valid key in {KEY_HEADER}")
        sent = dict(parse_qsl(query, keep_blank_values=True))
        call = Call(self.store, user, self.fault, parts, operation.query(sent), frozenset(sent))
        call.body = operation.body(body)
        return HANDLERS[operation.spec["operationId"]](call)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client may hang up at any time.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def read_body(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        known = length.isdecimal() and len(length) < 10 and "Transfer-Encoding" not in self.headers
        if not known or int(length) > MAX_BODY_BYTES:
            self.close_connection = True
            raise Problem(400, f"a body needs a Content-Length of at most {MAX_BODY_BYTES}")
        return self.rfile.read(int(length))

    def serve(self) -> None:
        media_type = "application/json"
        try:
            sent, key = self.read_body(), self.headers.get(KEY_HEADER, "")
            with self.server.lock:
                status, body = self.server.answer(self.command, self.path, key, sent)
                text = "" if body is None else json.dumps(body)
        except Problem as problem:
            status, media_type = problem.status, "application/problem+json"
            text = json.dumps(
                {
                    "type": "about:blank",
                    "title": HTTPStatus(status).phrase,
                    "status": status,
                    "detail": problem.detail,
                    "request_id": request_id(),
                }
            )
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n"
        if text:
            head += f"Content-Type: {media_type}\r\nContent-Length: {len(text)}\r\n"
        if self.close_connection:
            head += "Connection: close\r\n"
        self.wfile.write(f"{head}\r\n{'' if self.command == 'HEAD' else text}".encode())

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = serve
