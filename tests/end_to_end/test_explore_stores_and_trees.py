"""Services with no collections: stores of keys and values, and trees of files or nodes."""

import base64
import itertools

import pytest
from explorer import ALICE
from quirky_service import (
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    array_of,
    object_of,
    operation_of,
)
from twins import NOT_FOUND, TWINS, check, gate

BYTES = TEXT | {"format": "byte"}
WHOLE = TEXT | {"format": "int64"}


def bare_service():
    service = Service(Collection())
    service.document["paths"] = {}
    return service


class Store:
    """As a JSON gateway shows a gRPC service: bytes in base64, numbers as text, and no zeros."""

    def __init__(self, fault=""):
        self.fault = fault
        self.revisions = itertools.count(2)
        self.entries = {b"old": {"key": "b2xk", "value": "c2VjcmV0", "revision": "1"}}
        self.service = bare_service()
        entry = object_of({"key": BYTES, "value": BYTES, "revision": WHOLE})
        span = {"key": BYTES, "range_end": BYTES}
        query = object_of(span | {"limit": WHOLE, "max_revision": WHOLE})
        page = object_of({"entries": array_of(entry), "count": WHOLE})
        put = operation_of(body=object_of({"key": BYTES, "value": BYTES}))
        delete = operation_of(body=object_of(span), operationId="DeleteRange")
        self.service.serve("POST /kv/put", put, self.put)
        self.service.serve("POST /kv/range", operation_of(page, query), self.range)
        self.service.serve("POST /kv/deleterange", delete, self.delete)

    def keys(self, body):
        start = base64.b64decode(body["key"])
        end = base64.b64decode(body["range_end"]) if "range_end" in body else start + b"\0"
        return sorted(key for key in self.entries if start <= key < end)

    def put(self, request, _):
        key = base64.b64decode(request.body["key"])
        if self.fault != "keeps-first" or key not in self.entries:
            self.entries[key] = request.body | {"revision": str(next(self.revisions))}
        return Reply(200, {})

    def range(self, request, _):
        body = request.body
        if not all(isinstance(value, str) for value in body.values()):
            return Reply(400, {"error": "numbers must be text"})
        keys = self.keys(body)
        most = int(body.get("max_revision", 0)) or float("inf")
        entries = [self.entries[key] for key in keys if int(self.entries[key]["revision"]) <= most]
        if "limit" in body:
            entries = entries[: int(body["limit"]) + (self.fault == "one-too-many")]
        return Reply(200, {"entries": entries, "count": str(len(keys))} if entries else {})

    def delete(self, request, _):
        for key in self.keys(request.body):
            del self.entries[key]
        return Reply(200, {})


class TestAStore:
    def test_is_explored_among_its_own_keys_only(self, explorer):
        store = Store()
        with store.service as service:
            outcome = explorer.explore(service).exits(0)
            gate(explorer, service).exits(0)
        patterns = ["create-get", "collection-add", "collection-delete", "last-write-wins.put"]
        patterns += ["repeated-delete", "page-size", "totals", "range.max_revision"]
        assert outcome.ids(verdict="pass") >= {f"kv.{each}" for each in patterns}
        assert (list(store.entries), outcome.report["left_behind"]) == ([b"old"], [])
        assert {*map(tuple, (each.body for each in service.calls("*/deleterange")))} == {("key",)}
        assert not any(store.keys(each.body) for each in service.calls("POST /kv/*"))

    @pytest.mark.parametrize(
        ("fault", "relation"),
        [("keeps-first", "kv.last-write-wins.put"), ("one-too-many", "kv.page-size")],
    )
    def test_shows_its_fault(self, explorer, fault, relation):
        store = Store(fault)
        failure = check(explorer, store.service, relation, is_faulty=True)
        assert '{"key":"bX' in failure["evidence"]
        assert list(store.entries) == [b"old"]

    def test_is_only_read_without_leave_to_write(self, explorer):
        with Store().service as service:
            explorer.call("explore", *explorer.aimed_at(service), *ALICE)
        assert {each.path for each in service.log} == {"/kv/range"}

    def test_gets_no_key_that_could_not_be_deleted(self, explorer):
        store = Store()
        del store.service.document["paths"]["/kv/deleterange"]
        assert explorer.plan(store.service.document).relations(pattern="create-get") == []


def as_tree(service, on_root):
    """Makes `{path}` text, and answers the calls in which it is empty."""
    for entry in service.document["paths"].values():
        entry["parameters"][0]["schema"] = TEXT
    service.on("", lambda request, usual: on_root(request) if service.user_of(request) else usual())
    return service


def tree_of_files(files, is_listed=lambda name: True):
    def on_file(request, _):
        (name,) = request.parameters
        if request.method == "PUT":
            status = 200 if name in files else 201
            files[name] = {"name": name, "text": request.body.get("text", "")}
            return Reply(status, files[name])
        if request.method == "POST" or name not in files:
            return NOT_FOUND
        return Reply(200, files.pop(name) if request.method == "DELETE" else files[name])

    file = object_of({"name": TEXT, "text": TEXT, "children": array_of(object_of({}))})
    create = {"responses": {"201": operation_of(file)["responses"]["2XX"]}}
    service = bare_service()
    service.serve("GET /files/{path}", operation_of(file), on_file)
    service.serve(
        "PUT /files/{path}", operation_of(body=object_of({"text": TEXT})) | create, on_file
    )
    service.serve(
        "POST /files/{path}", operation_of(body=object_of({"ext": TEXT})) | create, on_file
    )
    service.serve("DELETE /files/{path}", operation_of(), on_file)
    children = lambda: [{"name": name, "text": None} for name in files if is_listed(name)]  # noqa: E731
    return as_tree(service, lambda _: Reply(200, {"name": "", "children": children()}))


def tree_of_nodes(nodes, has_update=True):
    def on_node(request, _):
        key = request.parameters[0]
        node = nodes.items.get(int(key)) if key.isdecimal() else None
        if node is None or request.method == "POST":
            return NOT_FOUND
        if request.method == "PATCH":
            node.update(request.body)
        if request.method == "DELETE":
            del nodes.items[node["id"]]
        return Reply(200, nodes.show(node))

    def on_root(request):
        if (request.method, request.path) == ("POST", "/nodes/"):
            return Reply(200, nodes.show(nodes.add(request.body)))
        if (request.method, request.path) == ("GET", "/search/"):
            return Reply(200, [nodes.show(each) for each in nodes.items.values()])
        return NOT_FOUND

    node = object_of({"id": INTEGER, "name": TEXT, "text": TEXT})
    body = object_of({"name": TEXT, "text": TEXT}, "name")
    service = bare_service()
    service.serve("GET /nodes/{path}", operation_of(node), on_node)
    service.serve("POST /nodes/{path}", operation_of(node, body), on_node)
    service.serve("DELETE /nodes/{path}", operation_of(), on_node)
    service.serve("GET /search/{path}", operation_of(array_of(node)), lambda *_: Reply(200, []))
    if has_update:
        service.serve("PATCH /nodes/{path}", operation_of(node, object_of({"text": TEXT})), on_node)
    return as_tree(service, on_root)


class TestATree:
    @TWINS
    def test_gets_files_by_put_and_lists_them_in_its_root(self, explorer, is_faulty):
        files = {"old": {"name": "old", "text": "Keep"}}
        service = tree_of_files(files, lambda name: name == "old" or not is_faulty)
        check(explorer, service, "files.collection-add", is_faulty)
        assert files == {"old": {"name": "old", "text": "Keep"}}
        assert service.calls("POST *") == []

    @TWINS
    def test_gets_nodes_by_a_post_to_its_root(self, explorer, is_faulty):
        nodes = Collection(on_write=lambda node: is_faulty and node.update(text=""))
        old = dict(nodes.add({"name": "Old"}))
        with tree_of_nodes(nodes) as service:
            outcome = explorer.explore(service).exits(int(is_faulty))
        assert outcome.verdicts()["nodes.create-get"] == ("fail" if is_faulty else "pass")
        assert outcome.verdicts()["search.collection-delete"] == "pass"
        assert list(nodes.items.values()) == [old]

    def test_gets_no_post_to_its_root_that_may_be_an_update(self, explorer):
        with tree_of_nodes(Collection(), has_update=False) as service:
            explorer.explore(service)
        assert all(each.path.startswith("/nodes/mr") for each in service.writes())
