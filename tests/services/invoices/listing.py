"""Filters, order and pages, shared by all lists."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import Any

from .document import Json, Refusal
from .store import Call

MAX_PAGE_SIZE = 50


def matching(call: Call, items: list[Json], names: set[str]) -> list[Json]:
    """The items that equal the query in the named fields."""
    wanted = names & call.query.keys()
    return [item for item in items if all(item[name] == call.query[name] for name in wanted)]


def natural(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def ordered(call: Call, items: list[Json], key: Callable[[Any], Any] = natural) -> list[Json]:
    name = call.query["sortBy"]
    present = sorted(
        (item for item in items if item[name] is not None),
        key=lambda item: (key(item[name]), item["createdAt"]),
        reverse=call.query["sortDirection"] == "desc",
    )
    return present + [item for item in items if item[name] is None]


def offset_of(token: str) -> int:
    try:
        if match := re.fullmatch(rb"at:(\d{6})", urlsafe_b64decode(token)):
            return int(match[1])
    except ValueError:
        pass
    raise Refusal(422, "pageToken is not one that this API gave out.")


def page(call: Call, items: list[Json], skip: int = 0) -> Json:
    start = offset_of(call.query["pageToken"]) if "pageToken" in call.query else 0
    end = start + min(call.query["pageSize"], MAX_PAGE_SIZE)
    token = urlsafe_b64encode(b"at:%06d" % (end + skip)).decode() if end < len(items) else None
    return {"data": items[start:end], "meta": {"totalCount": len(items), "nextPageToken": token}}
