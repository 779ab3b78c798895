"""Each fault of the rooms service shows in plain calls when it is on, and not when it is off."""

import contextlib
import functools
import json
import subprocess
import sys
from decimal import Decimal
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

SERVICES = Path(__file__).parents[1] / "services"
COMMAND = [sys.executable, "-B", "-m", "rooms"]
SPACE = {"name": "Room", "kind": "studio", "capacity": 8, "hourly_rate": "20.00"}


@functools.cache
def printed(flag):
    return subprocess.check_output([*COMMAND, flag], cwd=SERVICES, text=True).splitlines()


class Client:
    def __init__(self, url, identity):
        self.base = url.path
        self.connection = HTTPConnection(url.hostname, url.port, timeout=10)
        self.headers = dict([identity.split("=", 1)[1].split(": ")])

    def raw(self, method, target, body=None):
        self.connection.request(method, target, body, self.headers)
        reply = self.connection.getresponse()
        assert reply.status < 500
        return reply.status, json.loads(reply.read() or "null")

    def status(self, method, path, **body):
        return self.raw(method, self.base + path, json.dumps(body))[0]

    def send(self, method, path, **body):
        status, reply = self.raw(method, self.base + path, json.dumps(body))
        assert status < 300, reply
        return reply and reply["data"]

    def page(self, path, **query):
        status, reply = self.raw("GET", f"{self.base}{path}?{urlencode(query)}")
        assert status == 200, reply
        return reply

    def get(self, path, **query):
        return self.page(path, **query)["data"]

    def walk(self, path, **query):
        page = self.page(path, **query)
        cursor = page["meta"]["next_cursor"]
        return page["data"] + (self.walk(path, **query | {"cursor": cursor}) if cursor else [])

    def venue(self, **fields):
        venue = self.send("POST", "/venues", **{"name": "Mill", "city": "Cork"} | fields)
        return f"/venues/{venue['id']}"

    def spaces(self, *variants):
        path = f"{self.venue()}/spaces"
        for fields in variants:
            self.send("POST", path, **SPACE | fields)
        return path

    def space_id(self):
        return self.get(self.spaces({}))[0]["id"]

    def booking(self, *moves):
        hire = {"space_id": self.space_id(), "starts_at": "2031-05-01T10:00:00+02:00", "hours": 2}
        path = "/bookings/" + self.send("POST", "/bookings", title="Talk", **hire)["id"]
        for move in moves:
            self.send("POST", f"{path}/{move}")
        return path

    def total(self, **hire):
        quote = self.send("POST", "/quotes", **{"space_id": self.space_id(), "hours": 3} | hire)
        return Decimal(quote["price"]["total"])

    def join(self, venue, count):
        me = self.get("/users/me")
        paths = [f"{venue}/members/{user['id']}" for user in self.get("/users") if user != me]
        for path in paths[:count]:
            self.send("PUT", path)
        return paths[0]


@contextlib.contextmanager
def service(*flags):
    command = [*COMMAND, "--stop-at-eof", *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=SERVICES, stdin=pipe, stdout=pipe) as process:
        url = urlsplit(process.stdout.readline().decode().strip())
        owner, other = (Client(url, identity) for identity in printed("--identities"))
        with contextlib.closing(owner.connection), contextlib.closing(other.connection):
            yield owner, other
    assert process.returncode == 0


@pytest.fixture(scope="module")
def sound():
    with service() as clients:
        yield clients


RULES = {}


def broken_by(rule):
    """Registers a rule that holds unless the fault of the same name is on."""
    RULES[rule.__name__.replace("_", "-")] = rule
    return rule


@broken_by
def description_cut(api, _):
    return api.get(api.venue(description="x" * 256))["description"] == "x" * 256


@broken_by
def stale_space_list(api, _):
    path = api.spaces({})
    space = api.send("PUT", f"{path}/{api.get(path)[0]['id']}", **SPACE | {"capacity": 9})
    return api.get(path) == [space]


@broken_by
def archived_by_default(api, _):
    path = api.spaces({}, {"archived": True})
    return api.get(path) == api.get(path, include_archived="false")


@broken_by
def empty_venues_unlisted(api, _):
    venue = api.get(api.venue())
    return venue in api.walk(f"/users/{venue['owner_id']}/venues")


@broken_by
def profile_timezone_wins(*users):
    return all(api.get(api.venue(timezone="UTC"))["timezone"] == "UTC" for api in users)


@broken_by
def amenities_appended(api, _):
    spaces = api.spaces({})
    path, body = f"{spaces}/{api.get(spaces)[0]['id']}", SPACE | {"amenities": ["screen"]}
    return api.send("PUT", path, **body) == api.send("PUT", path, **body)


@broken_by
def removal_counted_twice(api, _):
    venue = api.venue()
    member = api.join(venue, 2)
    api.send("DELETE", member)
    api.send("DELETE", member)
    return api.get(venue)["member_count"] == len(api.get(f"{venue}/members"))


@broken_by
def update_clears_tags(api, _):
    return api.send("PATCH", api.venue(tags=["quiet"]), name="Barn")["tags"] == ["quiet"]


@broken_by
def refused_update_saved(api, _):
    path = api.booking()
    before = api.get(path)
    assert api.status("PATCH", path, title="Party", attendees=9) == 422
    return api.get(path) == before


@broken_by
def falsy_update_ignored(api, _):
    return not api.send("PATCH", api.venue(step_free=True), step_free=False)["step_free"]


@broken_by
def rejoin_lost(api, _):
    venue = api.venue()
    member = api.join(venue, 1)
    api.send("DELETE", member)
    return api.send("PUT", member) in api.get(f"{venue}/members")


@broken_by
def last_status_only(api, _):
    found = api.walk("/bookings", status="held,cancelled")
    return {booking["status"] for booking in found} == {"held", "cancelled"}


@broken_by
def capacity_bound_exclusive(api, _):
    path = api.spaces({"capacity": 7}, {"capacity": 8}, {"capacity": 9})
    return len(api.get(path, **{"capacity[lte]": 8})) == 2


@broken_by
def tag_replaces_city(api, _):
    return {venue["city"] for venue in api.get("/venues", city="Porto", tag="quiet")} == {"Porto"}


@broken_by
def cursor_skips_ties(api, _):
    path = api.spaces({}, {}, {})
    return api.walk(path, order_by="capacity", per_page=2) == api.get(path, order_by="capacity")


@broken_by
def count_shrinks(api, _):
    first = api.page("/venues", per_page=1)["meta"]
    second = api.page("/venues", per_page=1, cursor=first["next_cursor"])["meta"]
    return first["total_count"] == second["total_count"]


@broken_by
def amount_of_page(api, _):
    amount = Decimal(api.page("/bookings", per_page=1)["meta"]["total_amount"])
    return amount == sum(Decimal(booking["price"]["total"]) for booking in api.walk("/bookings"))


@broken_by
def member_pages_overlap(api, _):
    venue = api.venue()
    api.join(venue, 3)
    return api.walk(f"{venue}/members", per_page=2) == api.get(f"{venue}/members")


@broken_by
def rate_sorted_as_text(api, _):
    found = api.get(api.spaces({"hourly_rate": "100.00"}, {}), order_by="hourly_rate")
    return [space["hourly_rate"] for space in found] == ["20.00", "100.00"]


@broken_by
def descending_name_ignored(api, _):
    return api.walk("/venues", order_by="-name") == api.walk("/venues", order_by="name")[::-1]


@broken_by
def null_floors_dropped(api, _):
    found = api.get(api.spaces({}, {"floor": 0}), order_by="floor")
    return [space["floor"] for space in found] == [0, None]


@broken_by
def hourly_charge_leaks(api, _):
    extras = [{"code": "lunch", "quantity": 2}, {"code": "parking", "quantity": 1}]
    return api.total(extras=extras) == api.total(extras=extras[::-1])


@broken_by
def total_not_updated(api, _):
    price = api.send("PATCH", api.booking(), hours=5)["price"]
    return Decimal(price["total"]) == Decimal(price["subtotal"]) + Decimal(price["tax"])


@broken_by
def whole_days_free(api, _):
    return api.total(hours=25) >= api.total(hours=23)


@broken_by
def last_promo_only(api, _):
    codes = ["WELCOME10", "OFFPEAK5"]
    return api.total(promo_codes=codes) <= api.total(promo_codes=codes[:1])


@broken_by
def cancelled_confirmed(api, _):
    return api.status("POST", f"{api.booking('cancel')}/confirm") == 409


@broken_by
def refused_cancel_applied(api, _):
    path = api.booking("confirm", "check_in")
    assert api.status("POST", f"{path}/cancel") == 409
    return api.get(path)["status"] == "checked_in"


@broken_by
def private_spaces_listed(api, other):
    return other.status("GET", api.spaces({})) == 404


@broken_by
def anyone_deletes_booking(api, other):
    path = api.booking()
    other.status("DELETE", path)
    return api.status("GET", path) == 200


@broken_by
def search_finds_private(api, other):
    api.venue(name="Hideaway")
    return other.get("/venues", q="hideaway") == []


def test_every_fault_has_a_rule():
    rows = [line.split("\t") for line in printed("--list-faults")]
    assert [name for name, _, _ in rows] == list(RULES)
    assert (len(rows), len({family for _, family, _ in rows})) == (30, 8)


@pytest.mark.parametrize("fault", RULES)
def test_rule_holds_without_its_fault(sound, fault):
    assert RULES[fault](*sound)


@pytest.mark.parametrize("fault", RULES)
def test_fault_breaks_its_rule(fault):
    with service(f"--fault={fault}") as clients:
        assert not RULES[fault](*clients)


def test_deleting_what_was_made_restores_the_state(sound):
    api, _ = sound
    before = api.raw("GET", "/_state")
    venue = api.venue()
    api.join(venue, 2)
    api.send("POST", f"{venue}/spaces", **SPACE)
    assert api.raw("GET", "/_state") != before
    api.send("DELETE", venue)
    assert api.raw("GET", "/_state") == before


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/venues", "{", 400),
        ("POST", "/venues", '{"name": " ", "city": "Cork"}', 422),
        ("GET", "/venues?per_page=0", None, 400),
        ("GET", "/venues?cursor=31", None, 400),
        ("GET", "/venues/ven_0", None, 404),
        ("PUT", "/venues", None, 405),
    ],
)
def test_bad_requests_are_refused(sound, method, path, body, status):
    api, _ = sound
    assert api.raw(method, api.base + path, body)[0] == status
