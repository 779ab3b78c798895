"""Each fault of the invoices service shows when it is on, and only then."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

SERVICES = Path(__file__).parents[1] / "services"
COMMAND = [sys.executable, "-B", "-m", "invoices"]
PROBES = {}


def printed(flag):
    return subprocess.check_output([*COMMAND, flag], cwd=SERVICES, text=True).splitlines()


class User:
    def __init__(self, connection, base_path, identity):
        self.connection, self.base_path = connection, base_path
        self.headers = dict([identity.split("=", 1)[1].split(": ")])

    def call(self, method, path, body=None):
        content = json.dumps(body).encode() if body else None
        self.connection.request(method, self.base_path + path, content, self.headers)
        reply = self.connection.getresponse()
        assert reply.status < 500
        return reply.status, json.loads(reply.read() or "{}")

    def status(self, method, path, **body):
        return self.call(method, path, body)[0]

    def send(self, method, path, **body):
        status, reply = self.call(method, path, body)
        assert status < 300, reply
        return reply.get("data")

    def page(self, path, **query):
        return self.call("GET", f"{path}?{urlencode(query)}")[1]

    def get(self, path, **query):
        return self.page(path, **query)["data"]

    def walk(self, path, **query):
        items = []
        while True:
            page = self.page(path, pageSize=1, **query)
            items += page["data"]
            query["pageToken"] = page["meta"]["nextPageToken"]
            if not query["pageToken"]:
                return items

    def make(self, path, **body):
        return f"{path}/{self.send('POST', path, **body)['id']}"

    def client(self, **body):
        return self.make("/clients", name="Acme", email="a@acme.example", **body)

    def project(self, **body):
        return self.make("/projects", name="Launch", **body)

    def tasks(self, *bodies):
        path = self.project() + "/tasks"
        for body in bodies:
            self.make(path, title="Plan", **body)
        return path

    def task(self, **body):
        return self.make(self.tasks(), title="Plan", **body)

    def invoice(self, *steps):
        path = self.make("/invoices", clientId=self.client().split("/")[-1], lines=[line(1000)])
        for step in steps:
            self.send("POST", f"{path}/{step}")
        return path

    def price(self, *lines, **terms):
        return self.send("POST", "/estimates", lines=lines, **terms)["total"]


def line(price, taxable=True):
    return {"description": "Work", "quantity": 1, "unitPrice": price, "taxable": taxable}


def probe(function):
    """Registers a function of two users that says whether the fault of its name shows."""
    PROBES[function.__name__.replace("_", "-")] = function
    return function


@probe
def notes_truncated(a, b):
    return a.get(a.task(notes="n" * 300))["notes"] != "n" * 300


@probe
def listed_name_stale(a, b):
    return a.send("PATCH", a.project(), name="Renamed") not in a.get("/projects")


@probe
def archived_by_default(a, b):
    return a.get("/projects") != a.get("/projects", archived="false")


@probe
def owner_credited(a, b):
    project, member = a.project(), b.get("/me")["id"]
    a.send("PUT", f"{project}/members/{member}", role="editor")
    return b.send("POST", f"{project}/tasks", title="Mine")["createdBy"] != member


@probe
def put_merges_tags(a, b):
    body = {"name": "Acme", "email": "a@acme.example", "tags": ["new"]}
    return a.send("PUT", a.client(tags=["old"]), **body)["tags"] != ["new"]


@probe
def patch_resets_priority(a, b):
    return a.send("PATCH", a.task(priority="high"), title="Other")["priority"] != "high"


@probe
def refused_patch_applied(a, b):
    project = a.project()
    assert a.status("PATCH", project, name="Other", budgetHours=-1) == 422
    return a.get(project)["name"] == "Other"


@probe
def patch_skips_falsy(a, b):
    return a.send("PATCH", a.task(completed=True), completed=False)["completed"]


@probe
def version_restarts(a, b):
    invoice = a.invoice()
    before = a.send("PATCH", invoice, memo="Thanks")["version"]
    return a.send("POST", f"{invoice}/issue")["version"] < before


@probe
def member_duplicated(a, b):
    members = a.project() + "/members"
    for _ in range(2):
        a.send("PUT", f"{members}/{b.get('/me')['id']}", role="viewer")
    return len(a.get(members)) != 1


@probe
def deleted_task_listed(a, b):
    task = a.task()
    a.send("DELETE", task)
    return a.get(task.rsplit("/", 1)[0]) != []


@probe
def last_priority_only(a, b):
    return len(a.get(a.tasks({"priority": "low"}, {"priority": "high"}), priority="low,high")) != 2


@probe
def due_before_inclusive(a, b):
    return a.get(a.tasks({"dueDate": "2025-05-05"}), dueBefore="2025-05-05") != []


@probe
def status_hides_client(a, b):
    client = a.get(a.invoice())["clientId"]
    return len(a.get("/invoices", status="draft", clientId=client)) != 1


@probe
def page_skips_task(a, b):
    tasks = a.tasks({}, {}, {})
    return a.walk(tasks) != a.get(tasks)


@probe
def count_ignores_filter(a, b):
    page = a.page("/clients", tag="retainer")
    return page["meta"]["totalCount"] != len(page["data"])


@probe
def amount_of_page(a, b):
    amount = a.page("/invoices", pageSize=1)["meta"]["totalAmount"]
    return amount != sum(invoice["total"] for invoice in a.walk("/invoices"))


@probe
def later_pages_unfiltered(a, b):
    a.project(billing="fixed_fee")
    return any(item["billing"] != "fixed_fee" for item in a.walk("/projects", billing="fixed_fee"))


@probe
def total_sorted_as_text(a, b):
    totals = [item["total"] for item in a.get("/invoices", sortBy="total", sortDirection="asc")]
    return totals != sorted(totals)


@probe
def reversed_within_page(a, b):
    names = [item["name"].lower() for item in a.walk("/clients", sortBy="name")]
    return names != sorted(names, reverse=True)


@probe
def sort_drops_undated(a, b):
    return len(a.get(a.tasks({}, {"dueDate": "2025-05-05"}), sortBy="dueDate")) != 2


@probe
def last_line_decides_tax(a, b):
    return a.price(line(100), line(500, False)) != a.price(line(500, False), line(100))


@probe
def tax_stale(a, b):
    return a.send("PATCH", a.invoice(), lines=[line(5000)])["total"] != a.price(line(5000))


@probe
def large_credit_dropped(a, b):
    return a.price(line(100), credit=500) > a.price(line(100), credit=50)


@probe
def paid_voided(a, b):
    return a.status("POST", a.invoice("issue", "pay") + "/void") != 409


@probe
def refused_payment_sticks(a, b):
    invoice = a.invoice()
    assert a.status("POST", f"{invoice}/pay") == 409
    return a.get(invoice)["status"] != "draft"


@probe
def sent_editable(a, b):
    return a.status("PATCH", a.invoice("issue"), memo="Late") != 409


@probe
def invoice_readable(a, b):
    return b.status("GET", a.invoice()) != 404


@probe
def task_delete_unchecked(a, b):
    task = a.task()
    b.status("DELETE", task)
    return a.status("GET", task) != 200


@probe
def search_leaks_clients(a, b):
    return a.get(a.client()) in b.get("/clients", search="acme")


@pytest.fixture(scope="module")
def identities():
    return printed("--identities")


@contextmanager
def service(identities, *flags):
    command = [*COMMAND, "--stop-at-eof", *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=SERVICES, stdin=pipe, stdout=pipe, text=True) as process:
        url = urlsplit(process.stdout.readline().strip())
        with closing(HTTPConnection(url.netloc, timeout=10)) as connection:
            yield [User(connection, url.path, identity) for identity in identities]
    assert process.returncode == 0


@pytest.fixture(scope="module")
def sound_service(identities):
    with service(identities) as users:
        yield users


def test_every_fault_has_a_probe_and_every_family_a_fault():
    names, families, _ = zip(*(row.split("\t") for row in printed("--list-faults")), strict=True)
    assert sorted(names) == sorted(PROBES)
    assert (len(names), len(set(families))) == (30, 8)


@pytest.mark.parametrize("fault", PROBES)
def test_fault_shows_only_when_on(fault, identities, sound_service):
    assert not PROBES[fault](*sound_service)
    with service(identities, f"--fault={fault}") as users:
        assert PROBES[fault](*users)
