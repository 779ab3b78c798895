"""Finds the records in a JSON reply. It shares no rule with the explorer that it helps to judge."""

import json
from typing import Any

Record = dict[str, Any]

ENVELOPES = ("data", "result", "results", "items", "content")
KEYS = ("id", "uuid", "code", "slug", "key", "path", "name", "login", "username")


def parsed(text: str | bytes) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(text)
    except ValueError:
        return None


def is_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def records_in(reply: Any) -> list[Record]:
    """The reply's own array, so that changing it changes the reply."""
    found = [reply]
    if isinstance(reply, dict):
        found = [reply[name] for name in ENVELOPES if name in reply]
        if not any(key in reply for key in KEYS):  # Or else it is one record, with arrays in it.
            found += [value for value in reply.values() if value]
    return next(filter(is_records, found), [])


def record_in(body: Any) -> Record:
    """Likewise the body's own object, out of its envelope."""
    if not isinstance(body, dict):
        return {}
    return next((body[name] for name in ENVELOPES if isinstance(body.get(name), dict)), body)


def identity_of(record: Record) -> str:
    for key in KEYS:
        if isinstance(record.get(key), str | int):
            return f"{key}={record[key]}"
    return json.dumps(record, sort_keys=True)
