"""The data, and one call's view of it."""

import hashlib
import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from .document import Json, Refusal, validate
from .faults import Fault

MAYA, TOMAS, INES = "usr_7be0c41a93d2", "usr_e25f8806cb17", "usr_19ad73f4e05c"
USERS = {MAYA: "Maya Okafor", TOMAS: "Tomas Lindqvist", INES: "Ines Duarte"}
KEYS = {"tb_sample_maya_4f81c2": MAYA, "tb_sample_tomas_9d07ae": TOMAS}


@dataclass
class Row:
    owner: str
    fields: Json


@dataclass
class Project(Row):
    first_name: str
    members: list[Json] = field(default_factory=list)
    tasks: dict[str, Row] = field(default_factory=dict)
    deleted_tasks: list[Row] = field(default_factory=list)


class Store:
    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.clients: dict[str, Row] = {}
        self.projects: dict[str, Project] = {}
        self.invoices: dict[str, Row] = {}
        self.invoice_numbers = {user: itertools.count(1) for user in USERS}
        self._ids = itertools.count()
        self._time = datetime.now(UTC)

    def now(self) -> str:
        # Never the same twice, so that the order of creation has no ties.
        self._time = max(datetime.now(UTC), self._time + timedelta(microseconds=1))
        return self._time.strftime("%Y-%m-%dT%H:%M:%S.%fZ")

    def new(self, prefix: str, fields: Json) -> Json:
        digest = hashlib.sha256(str(next(self._ids)).encode()).hexdigest()[:12]
        now = self.now()
        stamps = {"version": 1, "createdAt": now, "updatedAt": now}
        return {"id": f"{prefix}_{digest}", **fields, **stamps}

    def change(self, row: Row, changes: Json) -> Json:
        if row.fields | changes != row.fields:
            stamps = {"version": row.fields["version"] + 1, "updatedAt": self.now()}
            row.fields = row.fields | changes | stamps
        return {"data": row.fields}


@dataclass
class Call:
    store: Store
    user: str
    operation: Json
    ids: dict[str, str]
    query: Json
    sent: set[str]
    payload: object

    def has(self, fault: Fault) -> bool:
        return self.store.fault is fault

    def body(self) -> Json:
        return self.checked(self.payload)

    def checked(self, payload: object) -> Json:
        schema = self.operation["requestBody"]["content"]["application/json"]["schema"]
        fields: Json = validate(payload, schema, "body")
        for name in fields.keys() & {"name", "title"}:
            fields[name] = fields[name].strip()
        return fields

    def own(self, table: dict[str, Row], id_name: str) -> Row:
        row = table.get(self.ids[id_name])
        if row is None or row.owner != self.user:
            raise Refusal(404, f"Nothing has this {id_name}.")
        return row
