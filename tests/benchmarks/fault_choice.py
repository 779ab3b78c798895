"""Chooses faults from the calls of a clean run. Its verdicts play no part, so silence can show."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from api_paths import Paths, is_item, path_of
from fault_proxy import Fault, Kind, altered
from records import parsed, record_in, records_in

SEED = 1
ORDER = re.compile(r"sort|^order(ing|_?by|_column|_direction)?$|^(direction|desc|asc)$", re.I)
# These choose a page, or the form of its items, and not which items there are.
NO_FILTER = re.compile(
    r"page|limit|offset|cursor|token|fields|expand|columns|hydrate"
    r"|^(size|max|skip|start|top|count|keys|format)$",
    re.I,
)


@dataclass(frozen=True)
class Call:
    operation: str
    path: str
    parameters: list[str]
    body: Any
    status: int
    reply: Any


def parameter_names(query: str) -> Iterator[str]:
    for name, text in parse_qsl(query):
        value = parsed(text)
        yield from (f"{name}/{member}" for member in value) if isinstance(value, dict) else [name]


def successful_calls(har: Any, paths: Paths) -> list[Call]:
    calls = []
    for entry in har["log"]["entries"]:
        request, response = entry["request"], entry["response"]
        url = urlsplit(request["url"])
        operation = paths.operation_of(request["method"], url.path)
        if operation and response["status"] // 100 == 2:
            body = parsed(request.get("postData", {}).get("text", ""))
            reply = parsed(response["content"].get("text", ""))
            names = list(parameter_names(url.query))
            calls.append(Call(operation, unquote(url.path), names, body, response["status"], reply))
    return calls


def written_fields(calls: list[Call]) -> dict[str, set[tuple[str, str]]]:
    """The names and values in the bodies sent to each path."""
    written: dict[str, set[tuple[str, str]]] = {}
    for call in calls:
        fields = {(name, repr(value)) for name, value in record_in(call.body).items()}
        written.setdefault(path_of(call.operation), set()).update(fields)
    return written


def possible_faults(calls: list[Call]) -> Iterator[Fault]:
    reached = {call.operation for call in calls}
    written = written_fields(calls)
    for call in calls:
        operation = call.operation
        method, _, template = operation.partition(" ")
        if method in ("PUT", "PATCH", "DELETE") and f"GET {template}" in reached:
            kind = Kind.SWALLOWED_DELETE if method == "DELETE" else Kind.SWALLOWED_UPDATE
            if method == "DELETE" or call.body:
                yield Fault(kind, operation, status=204 if call.status == 204 else 200)
        elif method == "GET" and is_item(template) and not records_in(call.reply):
            collection = template[: template.rfind("/{")]
            # Some services create at `/things` and read at `/thing/{id}`.
            places = (template, collection, f"{collection}/", f"{collection}s")
            sent = set().union(*(written.get(place, ()) for place in places))
            for name, value in record_in(call.reply).items():
                is_key = str(value) in call.path.split("/")
                if (name, repr(value)) in sent and altered(value) != value and not is_key:
                    yield Fault(Kind.ALTERED_FIELD, operation, name)
        elif method == "GET":
            yield from list_faults(call)


def list_faults(call: Call) -> Iterator[Fault]:
    count = len(records_in(call.reply))
    if count > 1:
        yield Fault(Kind.DROPPED_ITEM, call.operation)
    if count > 0:
        yield Fault(Kind.REPEATED_ITEM, call.operation)
    for name in call.parameters if count > 0 else ():
        member = name.rpartition("/")[2]
        if ORDER.search(member):
            yield Fault(Kind.IGNORED_ORDER, call.operation, name)
        elif not NO_FILTER.search(member):
            yield Fault(Kind.IGNORED_FILTER, call.operation, name)


def choose(calls: list[Call], kind: Kind, count: int) -> list[Fault]:
    """On different operations. Each has a lot of its own, so two runs that reach nearly the same
    operations get nearly the same faults."""

    def lot(text: str) -> float:
        return random.Random(f"{SEED} {kind} {text}").random()

    faults = sorted({fault for fault in possible_faults(calls) if fault.kind == kind})
    by_operation = {fault.operation: fault for fault in sorted(faults, key=lambda f: lot(f.name))}
    return [by_operation[operation] for operation in sorted(by_operation, key=lot)[:count]]
