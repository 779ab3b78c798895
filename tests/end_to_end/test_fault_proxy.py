"""The benchmarks' instruments: the proxy that injects faults, and the snapshots of old data."""

import contextlib
import json
import threading
import time
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from api_paths import Paths
from fault_choice import Call, choose
from fault_proxy import Fault, Kind, Proxy, without_parameter
from recipes import Started
from snapshots import OldData

OWNER = {"Authorization": "alice"}
ITEM = {"get": {}, "patch": {}, "delete": {}}
PATHS = Paths(
    {"paths": {"/notes": {"get": {}}, "/notes/{id}": ITEM, "/notes/newest": {"get": {}}}}, "/api"
)


class Notes(BaseHTTPRequestHandler):
    def answer(self):
        url, notes = urlsplit(self.path), self.server.notes
        query, key = dict(parse_qsl(url.query)), url.path.rpartition("/")[2]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, reply = 200, {}
        if key == "notes":
            items = [each for each in notes.values() if query.get("text", "") in each["text"]]
            reply = {"data": sorted(items, key=lambda each: each[query.get("sort", "id")])}
        elif key not in notes:
            status = 404
        elif self.command != "GET" and self.headers["Authorization"] != "alice":
            status = 403
        elif self.command == "DELETE":
            del notes[key]
        else:
            notes[key].update(json.loads(body or "{}"))
            reply = {"result": notes[key]}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with HTTPServer(("127.0.0.1", 0), Notes) as server:
        server.notes = {"1": {"id": 1, "text": "pear"}, "2": {"id": 2, "text": "apple"}}
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@contextlib.contextmanager
def proxy_for(service, *fault, delay=0):
    url = f"http://127.0.0.1:{service.server_port}/api"
    proxy = Proxy(url, PATHS, Fault(*fault) if fault else None, OWNER, delay)
    with proxy.running():
        yield proxy


def call(proxy, method, path, body=None, user="alice"):
    with contextlib.closing(HTTPConnection("127.0.0.1", proxy.server_port)) as connection:
        text = body and json.dumps(body)
        connection.request(method, f"/api{path}", text, {"Authorization": user})
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read() or "null")


def listed(proxy, query=""):
    return [note["id"] for note in call(proxy, "GET", f"/notes{query}")[1]["data"]]


def test_without_a_fault_it_only_delays(service):
    with proxy_for(service, delay=0.05) as proxy:
        start = time.monotonic()
        assert listed(proxy, "?sort=text") == [2, 1]
        assert time.monotonic() - start >= 0.05
        assert call(proxy, "GET", "/notes/9") == (404, {})
    assert proxy.changes == 0


def test_a_field_is_altered_in_that_read_alone(service):
    with proxy_for(service, Kind.ALTERED_FIELD, "GET /notes/{id}", "text") as proxy:
        assert call(proxy, "GET", "/notes/1") == (200, {"result": {"id": 1, "text": "wrongraep"}})
        assert call(proxy, "GET", "/notes")[1]["data"][0]["text"] == "pear"
        assert call(proxy, "GET", "/notes/9") == (404, {})
    assert proxy.changes == 1


@pytest.mark.parametrize(
    ("kind", "name", "query", "ids", "changes"),
    [
        (Kind.DROPPED_ITEM, "", "", [1], 1),
        (Kind.DROPPED_ITEM, "", "?text=pear", [1], 0),
        (Kind.REPEATED_ITEM, "", "", [1, 2, 1], 1),
        (Kind.REPEATED_ITEM, "", "?text=plum", [], 0),
        (Kind.IGNORED_FILTER, "text", "?text=pear&sort=text", [2, 1], 1),
        (Kind.IGNORED_FILTER, "text", "?text=p", [1, 2], 0),
        (Kind.IGNORED_ORDER, "sort", "?sort=text", [1, 2], 1),
        (Kind.IGNORED_ORDER, "sort", "?sort=id", [1, 2], 0),
    ],
)
def test_a_fault_of_a_list_counts_if_it_shows(service, kind, name, query, ids, changes):
    with proxy_for(service, kind, "GET /notes", name) as proxy:
        assert listed(proxy, query) == ids
    assert proxy.changes == changes


def test_only_the_owners_real_update_is_swallowed(service):
    current = (200, {"result": {"id": 1, "text": "pear"}})
    with proxy_for(service, Kind.SWALLOWED_UPDATE, "PATCH /notes/{id}") as proxy:
        assert call(proxy, "PATCH", "/notes/1", {"text": "plum"}) == current
        assert call(proxy, "PATCH", "/notes/1", {"text": "pear"}) == current
        assert call(proxy, "PATCH", "/notes/1", {"text": "plum"}, user="bob")[0] == 403
        assert call(proxy, "PATCH", "/notes/9", {"text": "plum"})[0] == 404
    assert (proxy.changes, service.notes["1"]["text"]) == (1, "pear")


def test_a_swallowed_delete_is_made_when_the_proxy_stops(service):
    with proxy_for(service, Kind.SWALLOWED_DELETE, "DELETE /notes/{id}", "", 204) as proxy:
        assert call(proxy, "DELETE", "/notes/1") == (204, None)
        assert listed(proxy) == [1, 2]
    assert (proxy.changes, list(service.notes)) == (1, ["2"])


def test_a_member_of_a_json_parameter_can_be_ignored():
    target = "/notes?a=1&q=" + quote('{"filters":[1],"page":0}')
    assert without_parameter(target, "q/filters") == "/notes?a=1&q=" + quote('{"page":0}')


def test_a_literal_path_wins_over_a_parameter():
    assert PATHS.operation_of("GET", "/api/notes/newest") == "GET /notes/newest"
    assert PATHS.operation_of("GET", "/api/notes/7") == "GET /notes/{id}"
    assert PATHS.operation_of("POST", "/api/notes/7") is None


def test_faults_are_chosen_from_the_calls():
    note = {"id": 1, "text": "pear", "views": 3}
    calls = [
        Call("POST /notes", "/notes", [], {"id": 1, "text": "pear"}, 201, note),
        Call("GET /notes/{id}", "/notes/1", [], None, 200, note),
        Call("GET /notes", "/notes", ["limit", "text", "sort"], None, 200, [note, note]),
        Call("PATCH /notes/{id}", "/notes/1", [], {"text": "plum"}, 200, note),
        Call("DELETE /notes/{id}", "/notes/1", [], None, 204, None),
    ]
    assert [fault for kind in Kind for fault in choose(calls, kind, 2)] == [
        Fault(Kind.ALTERED_FIELD, "GET /notes/{id}", "text"),
        Fault(Kind.DROPPED_ITEM, "GET /notes"),
        Fault(Kind.REPEATED_ITEM, "GET /notes"),
        Fault(Kind.IGNORED_FILTER, "GET /notes", "text"),
        Fault(Kind.IGNORED_ORDER, "GET /notes", "sort"),
        Fault(Kind.SWALLOWED_UPDATE, "PATCH /notes/{id}"),
        Fault(Kind.SWALLOWED_DELETE, "DELETE /notes/{id}", status=204),
    ]


def test_snapshots_show_what_became_of_old_records(service, tmp_path):
    url = f"http://127.0.0.1:{service.server_port}/api"
    old = OldData(Started(url, tmp_path, []), PATHS, [])
    service.notes["1"]["last_activity"] = "now"
    service.notes["3"] = {"id": 3, "text": "fig"}
    assert list(old.changes(old.snapshot())) == []
    assert old.additions(old.snapshot()) == ["/notes id=3"]
    service.notes["1"]["text"] = "plum"
    del service.notes["2"]
    assert set(old.changes(old.snapshot())) == {
        "/notes id=1: /text was 'pear', is 'plum'",
        "/notes/1: /text was 'pear', is 'plum'",
        "/notes id=2: gone",
        "/notes/2: gone",
    }
