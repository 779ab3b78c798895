"""Tells whether the records that a service had before a run are still as they were."""

import json
import re
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http.client import HTTPException
from typing import Any
from urllib.parse import quote

from api_paths import PARAMETER, Paths, is_item, parent_of, path_of
from recipes import Started
from records import KEYS, Record, identity_of, parsed, record_in, records_in

# So that a long list, of permissions say, does not make a snapshot slow.
MOST_ITEMS_READ = 10
# Using a service moves these, and clocks in words move by themselves.
ACTIVITY = re.compile(r"last_?(activ|login|seen|used|access|sign|request)|humanized", re.I)
ACTIVITY_LISTS = ("*/statistics", "*/log/", "*/logs", "*/history", "*activit*")


@dataclass(frozen=True)
class Read:
    path: str
    body: str | None = None
    is_item: bool = False


Fields = dict[str, Any]
Snapshot = dict[tuple[Read, str], Fields]


def fetch(service: Started, read: Read) -> Any:
    headers = service.owner() | {"Accept": "application/json"}
    body = None if read.body is None else read.body.encode()
    try:
        request = urllib.request.Request(service.url + read.path, body, headers)
        with urllib.request.urlopen(request, timeout=30) as reply:
            return parsed(reply.read())
    except (OSError, HTTPException):
        return None


def leaves(value: Any, pointer: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and value:
        for name, member in value.items():
            yield from leaves(member, f"{pointer}/{name}")
    elif isinstance(value, list) and value:
        # Many services give a set in any order.
        if not any(isinstance(item, dict | list) for item in value):
            value = sorted(value, key=json.dumps)
        for index, item in enumerate(value):
            yield from leaves(item, f"{pointer}/{index}")
    else:
        yield pointer, value


def keys_of(record: Record, parameter: str) -> list[str]:
    names = dict.fromkeys((parameter.strip("{}"), *KEYS))
    return [quote(str(record[name]), safe="") for name in names if record.get(name) is not None]


def find_reads(service: Started, paths: Paths) -> dict[Read, dict[str, Read]]:
    """Each list, with the reads of its first records. Their keys lead to the lists below them."""
    excluded = [*service.values_of("--exclude-path"), *ACTIVITY_LISTS]
    templates = [path_of(name) for name in paths.operations]
    gets = {
        path_of(name).rstrip("/"): path_of(name)
        for name in paths.operations
        if name.startswith("GET ") and not any(fnmatchcase(path_of(name), x) for x in excluded)
    }
    addresses: dict[str, list[str]] = {"": [""]}
    found: dict[Read, dict[str, Read]] = {}
    for bare, template in sorted(gets.items()):
        items = [each for each in templates if is_item(each) and parent_of(each) == bare]
        responses = paths.operations[f"GET {template}"].get("responses", {})
        is_array = '"array"' in json.dumps(responses.get("200", {}))
        if is_item(bare) or not (items or is_array or f"POST {template}" in paths.operations):
            continue
        owner = bare[: bare.rfind("}") + 1]
        item = next((each for each in items if each.rstrip("/") in gets), None)
        for address in addresses.get(PARAMETER.sub("{}", owner), []):
            listing = Read(address + template.removeprefix(owner))
            found[listing] = {}
            for record in records_in(fetch(service, listing))[:MOST_ITEMS_READ] if item else ():
                assert item is not None
                for key in keys_of(record, PARAMETER.findall(item)[-1]):
                    place = f"{listing.path.rstrip('/')}/{key}"
                    read = Read(place + "/" * item.endswith("/"), is_item=True)
                    if fetch(service, read) is not None:
                        found[listing][identity_of(record)] = read
                        shape = PARAMETER.sub("{}", item.rstrip("/"))
                        addresses.setdefault(shape, []).append(place)
                        break
    return found


class OldData:
    """What the service has now. Two snapshots in a row show which fields move by themselves."""

    def __init__(self, service: Started, paths: Paths, further_lists: list[Read]) -> None:
        self.service = service
        self.lists = find_reads(service, paths) | {read: {} for read in further_lists}
        first = self.snapshot()
        time.sleep(1.1)  # A clock in seconds must move between the two.
        second = self.snapshot()
        self.before = {place: fields for place, fields in second.items() if place in first}
        self.volatile = {
            (place[0], pointer)
            for place, fields in self.before.items()
            for pointer in differences(first[place], fields)
        }

    def __len__(self) -> int:
        return sum(not read.is_item for read, _ in self.before)

    def snapshot(self) -> Snapshot:
        snapshot: Snapshot = {}
        for listing, items in self.lists.items():
            for record in records_in(fetch(self.service, listing)):
                snapshot[listing, identity_of(record)] = dict(leaves(record))
            for read in items.values():
                if record := record_in(fetch(self.service, read)):
                    snapshot[read, ""] = dict(leaves(record))
        return snapshot

    def additions(self, after: Snapshot) -> list[str]:
        """A check on what a run says that it left. A record in two lists counts twice."""
        return [f"{read.path} {name}" for read, name in after if (read, name) not in self.before]

    def changes(self, after: Snapshot) -> Iterator[str]:
        for (read, identity), old in self.before.items():
            name = f"{read.path} {identity}".strip()
            new = after.get((read, identity))
            if new is None:
                # Newer records may have pushed it off the first page.
                item = self.lists.get(read, {}).get(identity)
                if item is None or (item, "") not in after:
                    yield f"{name}: gone"
                continue
            for pointer in differences(old, new):
                if (read, pointer) not in self.volatile and not ACTIVITY.search(pointer):
                    yield f"{name}: {pointer} was {old.get(pointer)!r}, is {new.get(pointer)!r}"


def differences(old: Fields, new: Fields) -> list[str]:
    return [pointer for pointer in old | new if old.get(pointer) != new.get(pointer)]
