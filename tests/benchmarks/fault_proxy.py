"""An HTTP proxy on loopback that puts one fault, or a delay, in front of a service."""

import contextlib
import json
import socket
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote, unquote_plus, urlsplit

from api_paths import Paths
from records import identity_of, parsed, record_in, records_in

# These describe one connection, or a body that may change. A reply must not come compressed.
NOT_FORWARDED = {"connection", "keep-alive", "transfer-encoding", "content-length", "expect"}
NOT_FORWARDED |= {"accept-encoding"}

Headers = list[tuple[str, str]]


class Kind(StrEnum):
    ALTERED_FIELD = "altered-field"
    DROPPED_ITEM = "dropped-item"
    REPEATED_ITEM = "repeated-item"
    IGNORED_FILTER = "ignored-filter"
    IGNORED_ORDER = "ignored-order"
    SWALLOWED_UPDATE = "swallowed-update"
    SWALLOWED_DELETE = "swallowed-delete"


@dataclass(frozen=True, order=True)
class Fault:
    kind: Kind
    operation: str
    # A field or a query parameter. `q/filters` is a member of a parameter whose value is JSON.
    name: str = ""
    # What a swallowed write is answered with.
    status: int = 200

    def __str__(self) -> str:
        return f"{self.kind} `{self.operation}`" + (f" `{self.name}`" if self.name else "")


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: Headers
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Headers
    body: bytes

    def succeeded(self) -> bool:
        return self.status // 100 == 2


def altered(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    return f"wrong{value[::-1]}" if isinstance(value, str) and value else value


def without_parameter(target: str, name: str) -> str:
    path, _, query = target.partition("?")
    outer, _, member = name.partition("/")
    kept = []
    for pair in query.split("&"):
        key, _, text = pair.partition("=")
        if unquote_plus(key) != outer:
            kept.append(pair)
        elif member:
            value = parsed(unquote_plus(text))
            if isinstance(value, dict) and value.pop(member, None) is not None:
                text = quote(json.dumps(value, separators=(",", ":")), safe="")
            kept.append(f"{key}={text}")
    return f"{path}?{'&'.join(kept)}".removesuffix("?")


class Proxy(ThreadingHTTPServer):
    """`changes` counts the calls on which the fault made a difference."""

    request_queue_size = 64

    def __init__(
        self,
        service_url: str,
        paths: Paths | None = None,
        fault: Fault | None = None,
        owner: dict[str, str] | None = None,
        delay: float = 0,
    ) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.service = urlsplit(service_url)
        self.url = f"http://127.0.0.1:{self.server_port}{self.service.path}"
        self.paths, self.fault, self.owner, self.delay = paths, fault, owner or {}, delay
        self.changes = 0
        self.swallowed_deletes: list[Request] = []
        self.lock = threading.Lock()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield
        finally:
            self.shutdown()
            thread.join()
            self.server_close()
            # So that the next run meets the service as this one did.
            for request in self.swallowed_deletes:
                with contextlib.suppress(OSError, HTTPException):
                    self.forward(request)

    def forward(self, request: Request) -> Reply:
        with contextlib.closing(HTTPConnection(self.service.netloc, timeout=120)) as connection:
            connection.request(
                request.method, request.target, request.body or None, dict(request.headers)
            )
            reply = connection.getresponse()
            return Reply(reply.status, reply.getheaders(), reply.read())

    def answer(self, request: Request) -> Reply:
        time.sleep(self.delay)
        fault, path, faulty = self.fault, request.target.partition("?")[0], None
        if not (fault and self.paths) or (
            self.paths.operation_of(request.method, path) != fault.operation
        ):
            return self.forward(request)
        if fault.kind in (Kind.SWALLOWED_UPDATE, Kind.SWALLOWED_DELETE):
            faulty = self.swallow(request, fault)
            if faulty is None:
                return self.forward(request)
        else:
            true = self.forward(request)
            if true.succeeded():
                ignores = fault.kind in (Kind.IGNORED_FILTER, Kind.IGNORED_ORDER)
                faulty = self.ignore(request, true, fault) if ignores else corrupt(true, fault)
            if faulty is None:
                return true
        with self.lock:
            self.changes += 1
        return faulty

    def ignore(self, request: Request, true: Reply, fault: Fault) -> Reply | None:
        target = without_parameter(request.target, fault.name)
        if target == request.target:
            return None
        faulty = self.forward(replace(request, target=target))
        lists = [list(map(identity_of, records_in(parsed(each.body)))) for each in (true, faulty)]
        if fault.kind == Kind.IGNORED_FILTER:
            lists = [sorted(each) for each in lists]
        return faulty if faulty.succeeded() and lists[0] != lists[1] else None

    def swallow(self, request: Request, fault: Fault) -> Reply | None:
        # A 2xx for a stranger, or for a record that is not there, would be a second fault.
        if not self.owner.items() <= set(request.headers):
            return None
        headers = [each for each in request.headers if not each[0].lower().startswith("if-")]
        current = self.forward(Request("GET", request.target.partition("?")[0], headers))
        if not current.succeeded():
            return None
        if fault.kind == Kind.SWALLOWED_DELETE:
            self.swallowed_deletes.append(replace(request, headers=headers))
        else:
            record, wanted = record_in(parsed(current.body)), record_in(parsed(request.body))
            if all(record.get(name, value) == value for name, value in wanted.items()):
                return None
        return Reply(fault.status, current.headers, b"" if fault.status == 204 else current.body)


def corrupt(true: Reply, fault: Fault) -> Reply | None:
    body = parsed(true.body)
    record, records = record_in(body), records_in(body)
    if fault.kind == Kind.ALTERED_FIELD and fault.name in record:
        record[fault.name] = altered(record[fault.name])
    elif fault.kind == Kind.DROPPED_ITEM and len(records) > 1:
        records.pop()
    elif fault.kind == Kind.REPEATED_ITEM and records:
        records.append(records[0])
    return None if body == parsed(true.body) else replace(true, body=json.dumps(body).encode())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Proxy

    def setup(self) -> None:
        super().setup()
        # Or each body would wait 40 ms for the acknowledgement of its headers.
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def relay(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = [each for each in self.headers.items() if each[0].lower() not in NOT_FORWARDED]
        try:
            reply = self.server.answer(Request(self.command, self.path, headers, body))
            self.send_response_only(reply.status)
            for name, value in reply.headers:
                if name.lower() not in NOT_FORWARDED:
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(reply.body)))
            self.end_headers()
            self.wfile.write(reply.body)
        except (OSError, HTTPException):
            self.close_connection = True  # As the service did; a 502 would be a server error.

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = relay

    def log_message(self, format: str, *args: Any) -> None:
        pass
