"""Clients, each private to its creator."""

from .document import Json, Refusal
from .faults import Fault
from .listing import ordered, page
from .store import Call, Row


def client_fields(call: Call) -> Json:
    body = call.body()
    return body | {"email": body["email"].lower(), "tags": sorted(set(body["tags"]))}


def list_clients(call: Call) -> Json:
    query = call.query
    leak = call.has(Fault.SEARCH_LEAKS_CLIENTS) and "search" in query
    visible = [row.fields for row in call.store.clients.values() if leak or row.owner == call.user]
    items = [item for item in visible if query.get("search", "").lower() in item["name"].lower()]
    if "tag" in query:
        items = [item for item in items if query["tag"] in item["tags"]]
    items = ordered(call, items)
    reply = page(call, items)
    by_name_down = (query["sortBy"], query["sortDirection"]) == ("name", "desc")
    if call.has(Fault.REVERSED_WITHIN_PAGE) and by_name_down:
        reply["data"] = page(call, items[::-1])["data"][::-1]
    if call.has(Fault.COUNT_IGNORES_FILTER):
        reply["meta"]["totalCount"] = len(visible)
    return reply


def create_client(call: Call) -> Json:
    fields = call.store.new("cli", client_fields(call))
    call.store.clients[fields["id"]] = Row(call.user, fields)
    return {"data": fields}


def get_client(call: Call) -> Json:
    return {"data": call.own(call.store.clients, "clientId").fields}


def replace_client(call: Call) -> Json:
    row = call.own(call.store.clients, "clientId")
    fields = client_fields(call)
    if call.has(Fault.PUT_MERGES_TAGS):
        fields["tags"] = sorted({*fields["tags"], *row.fields["tags"]})[:10]
    return call.store.change(row, fields)


def delete_client(call: Call) -> None:
    store = call.store
    client_id = call.own(store.clients, "clientId").fields["id"]
    billed = [row.fields for row in store.invoices.values() if row.fields["clientId"] == client_id]
    if any(invoice["status"] == "sent" for invoice in billed):
        raise Refusal(409, "The client has a sent invoice.")
    for invoice in billed:
        del store.invoices[invoice["id"]]
    del store.clients[client_id]
