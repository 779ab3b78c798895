"""The data that the service starts with, the same whichever fault is on."""

import json
from typing import Any

from .document import find_operation
from .server import HANDLERS
from .store import Call, Record, Store

KEYS = {"marta": "rk_test_7d41c09be2a65f38", "jonas": "rk_test_e95b3a6017cf48d2"}


def seeded_store() -> Store:
    store = Store()
    marta, jonas, aoife, *_ = (
        store.add(store.users, "usr", {"name": name, "timezone": zone, "_key": key})
        for name, zone, key in [
            ("Marta Reis", None, KEYS["marta"]),
            ("Jonas Keller", "Europe/Berlin", KEYS["jonas"]),
            ("Aoife Byrne", "Europe/Dublin", None),
            ("Eero Laine", "Europe/Helsinki", None),
            ("bas de Wit", None, None),
        ]
    )

    def send(user: Record, path: str, method: str = "POST", **fields: Any) -> Record:
        operation, parts = find_operation(method, path)
        call = Call(store, user, path=parts, body=operation.body(json.dumps(fields).encode()))
        _, reply = HANDLERS[operation.spec["operationId"]](call)
        assert reply is not None
        return dict(reply["data"])

    for owner, name, city, visibility, tags in [
        (marta, "Harbour Works", "Lisbon", "public", ["rooftop", "quiet"]),
        (marta, "atelier 9", "Porto", "private", ["quiet"]),
        (jonas, "Kontor Mitte", "Berlin", "public", ["late-opening"]),
        (jonas, "Die Remise", "Berlin", "private", []),
    ]:
        venue = send(owner, "/venues", name=name, city=city, visibility=visibility, tags=tags)
        path = f"/venues/{venue['id']}"
        send(owner, f"{path}/members/{aoife['id']}", "PUT", role="manager")
        for day, (room, kind, capacity, rate, floor, moves) in enumerate(
            [
                ("Window desk", "desk", 1, "12.00", 2, []),
                ("Boardroom", "meeting_room", 10, "45.50", 1, ["confirm"]),
                ("Loft", "studio", 24, "80.00", 4, ["cancel"]),
            ],
            start=10,
        ):
            details = {"kind": kind, "capacity": capacity, "hourly_rate": rate, "floor": floor}
            space = send(owner, f"{path}/spaces", "POST", name=room, **details)
            booking = send(
                owner,
                "/bookings",
                space_id=space["id"],
                title=f"{room} at {name}",
                starts_at=f"2031-03-{day}T09:00:00Z",
                hours=day - 8,
            )
            for action in moves:
                send(owner, f"/bookings/{booking['id']}/{action}")
    return store
