"""The explorer on the mock services of tests/services, whose conventions are not the shop's."""

import json
import urllib.parse
import urllib.request

import pytest
from exploring import mock_service


def scope(*paths, but=()):
    return [
        *(f"--include-path={path}" for path in paths),
        *(f"--exclude-operation-id={operation}" for operation in but),
    ]


# What the relations of each resource need.
VENUES = scope("/users/me", "/venues", "/venues/{venue_id}")
SPACES = VENUES + scope("*/spaces*", but=["list_venues", "update_venue"])
BOOKINGS = SPACES + scope("/bookings*", but=["list_spaces", "replace_space"])
CLIENTS = scope("/me", "/clients*")
PROJECTS = scope("/me", "/users", "/projects", "/projects/{projectId}", "*/members*")
ESTIMATES = CLIENTS + scope("/estimates", but=["listClients", "replaceClient"])

# A fault or two of each family, where to look, and the relation that must fail.
FAULTS = {
    "rooms": {
        "description-cut": (VENUES, "venues.create-get"),
        "update-clears-tags": (VENUES, "venues.other-fields-stay.patch"),
        "capacity-bound-exclusive": (SPACES, "venues.spaces.range.capacity[lte]"),
        "cursor-skips-ties": (SPACES, "venues.spaces.pages.sorted"),
        "descending-name-ignored": (VENUES, "venues.sort-direction.name"),
        "cancelled-confirmed": (BOOKINGS, "bookings.transition.confirm"),
        "search-finds-private": (VENUES, "venues.foreign-list.other"),
    },
    "invoices": {
        "archived-by-default": (PROJECTS, "projects.explicit-default.archived"),
        "put-merges-tags": (CLIENTS, "clients.put-replaces.put"),
        "member-duplicated": (PROJECTS, "projects.members.membership"),
        "count-ignores-filter": (CLIENTS, "clients.totals"),
        "last-line-decides-tax": (ESTIMATES, "estimates.item-order"),
        "search-leaks-clients": (CLIENTS, "clients.foreign-list.other"),
    },
}


def call(explorer, command, service, url, *flags):
    users = [f"--identity={identity}" for identity in service.identities]
    flags = "--url", url, "--allow-writes", "--settle=0.05", *users, *flags
    return explorer.call(command, service.document, *flags)


def get(url, identity):
    request = urllib.request.Request(url, headers=dict([identity.split("=", 1)[1].split(": ")]))
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def rooms_data(url, identity):
    return get(urllib.parse.urljoin(url, "/_state"), identity)


def invoices_data(url, identity):
    def whole(path, query=""):
        page = get(f"{url}{path}?pageSize=50{query}", identity)
        assert not page["meta"]["nextPageToken"]
        return page["data"]

    projects = whole("/projects") + whole("/projects", "&archived=true")
    below = [f"/projects/{each['id']}/{part}" for each in projects for part in ("tasks", "members")]
    return [projects, *map(whole, ["/users", "/clients", "/invoices", *below])]


@pytest.mark.parametrize(("name", "data_of"), [("rooms", rooms_data), ("invoices", invoices_data)])
def test_a_clean_service_raises_no_alarm_keeps_its_data_and_passes_the_gate(
    explorer, name, data_of
):
    service = mock_service(name)
    with service.running() as url:
        before = [data_of(url, identity) for identity in service.identities]

        def harmless(command):
            outcome = call(explorer, command, service, url).exits(0)
            for nothing in ("findings", "server_errors", "left_behind"):
                assert outcome.report[nothing] == []
            assert [data_of(url, identity) for identity in service.identities] == before
            assert outcome.ids(verdict="pass") >= {each for _, each in FAULTS[name].values()}
            return outcome

        explored = harmless("explore")
        assert explored.report["operations"]["succeeded"] == explored.report["operations"]["total"]
        assert len(explored.ids(verdict="pass")) > 0.9 * len(explored.ids())
        explorer.call("review", "--accept", "all").exits(0)
        gate = harmless("run")
        assert gate.ids() == gate.ids(verdict="pass")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "fault"), [(name, fault) for name in FAULTS for fault in FAULTS[name]]
)
def test_a_fault_is_found(explorer, name, fault):
    service = mock_service(name)
    flags, relation = FAULTS[name][fault]
    with service.running(fault) as url:
        outcome = call(explorer, "explore", service, url, *flags).exits(1)
    assert relation in outcome.ids(verdict="fail", cause="defect")
    assert outcome.report["left_behind"] == []
