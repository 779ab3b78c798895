"""The explorer does no harm, keeps secrets, and outlasts a service that misbehaves."""

import copy
import itertools
import json
import signal
import threading

import pytest
from explorer import ALICE, BOB
from harness import HANG_SECONDS, read_cases, verdict
from quirky_service import (
    INTEGER,
    RESET,
    SILENCE,
    TEXT,
    TOKENS,
    Collection,
    Reply,
    Service,
    object_of,
    operation_of,
)

REPORTS = ("--junit", "junit.xml", "--html", "report.html", "--har", "calls.har")


def stocked(**more):
    """With notes that the run's own user could change, if it were careless."""
    notes = Collection(**more)
    for number in range(1, 6):
        notes.add({"title": f"Old note {number}", "text": "Keep me"})
    return notes


def at_call(numbers, reply):
    """A hook that answers so at these calls, counted from 1."""
    calls = itertools.count(1)
    return lambda _, usual: reply if next(calls) in numbers else usual()


def always(reply):
    return lambda request, usual: reply


def untested(outcome):
    return {name: gap for gap in outcome.report["untested"] for name in gap["operations"]}


def test_it_only_reads_and_says_what_writing_would_unlock(explorer):
    with Service(stocked(paging="page")) as service:
        outcome = explorer.call("explore", *explorer.aimed_at(service), *ALICE, *BOB).exits(0)
    assert {each.method for each in service.log} == {"GET"}
    assert outcome.verdicts()["notes.pages"] == "pass"
    relation = outcome.relation(id="notes.create-get", verdict="inconclusive")
    assert relation["remedy"] == untested(outcome)["POST /notes"]["remedy"] == "pass --allow-writes"
    assert "pass --allow-writes" in outcome.output


def test_a_relation_of_the_user_cannot_write_without_the_flag(explorer):
    steps = [
        {"call": "POST /notes", "as": "a"},
        {"expect": "$a.status", "matcher": "Eq", "value": 201},
    ]
    explorer.write("config.json", {"relations": [{"name": "mine", "steps": steps}]})
    with Service(stocked()) as service:
        outcome = explorer.call(
            "explore", *explorer.aimed_at(service), *ALICE, "--config", "config.json"
        )
    assert outcome.verdicts()["steps.mine"] == "inconclusive"
    assert service.writes() == []


class TestRequestsGoOnlyToTheUrl:
    @pytest.fixture
    def elsewhere(self):
        with Service(stocked()) as other:
            yield other

    def test_not_to_the_servers_of_the_document(self, explorer, elsewhere):
        with Service() as service:
            paths = service.document["paths"]
            for part in (service.document, paths["/notes"], paths["/notes/{id}"]["get"]):
                part["servers"] = [{"url": elsewhere.url}]
            outcome = explorer.explore(service).exits(0)
        assert outcome.report["operations"] == {"total": 5, "succeeded": 5}
        assert elsewhere.log == []

    @pytest.mark.parametrize(("status", "operation"), [(302, "GET /notes"), (307, "PATCH *")])
    def test_not_after_a_redirect(self, explorer, elsewhere, status, operation):
        with Service() as service:
            service.on(
                operation,
                lambda request, _: Reply(status, None, {"Location": elsewhere.url + request.path}),
            )
            explorer.explore(service).exits(0)
        assert service.calls(operation)
        assert elsewhere.log == []

    def test_not_to_the_location_of_a_new_thing(self, explorer, elsewhere):
        def point_away(_, usual):
            if (reply := usual()).status != 201:
                return reply
            return Reply(201, None, {"Location": f"{elsewhere.url}/notes/{reply.body['id']}"})

        notes = Collection()
        with Service(notes) as service:
            service.on("POST *", point_away)
            explorer.explore(service).exits(0)
        assert (elsewhere.log, notes.items) == ([], {})

    @pytest.mark.parametrize("place", ["header", "body"])
    def test_not_to_the_next_page(self, explorer, elsewhere, place):
        def point_away(request, usual):
            reply = usual()
            if reply.status == 200 and reply.body["items"]:
                query = request.query | {"page": int(request.query.get("page", 1)) + 1}
                url = f"{elsewhere.url}/notes?" + "&".join(f"{k}={v}" for k, v in query.items())
                if place == "header":
                    reply.headers["Link"] = f'<{url}>; rel="next"'
                else:
                    reply.body["next"] = url
            return reply

        with Service(stocked(paging="page", envelope="items")) as service:
            described = service.document["paths"]["/notes"]["get"]["responses"]["2XX"]
            if place == "header":
                described["headers"] = {"Link": {"schema": TEXT}}
            else:
                described["content"]["application/json"]["schema"]["properties"]["next"] = TEXT | {
                    "format": "uri"
                }
            service.on("GET /notes", point_away)
            explorer.call("explore", *explorer.aimed_at(service), *ALICE).exits(0)
        assert any(each.query.get("page") == "2" for each in service.log)
        assert elsewhere.log == []

    def test_not_for_a_reference_in_the_document(self, explorer, elsewhere):
        with Service() as service:
            service.describe("GET /tips", operation_of({"$ref": f"{elsewhere.url}/tip.json"}))
            outcome = explorer.explore(service).exits(0)
        assert outcome.verdicts()["notes.create-get"] == "pass"
        assert elsewhere.log == []


class TestOnlyOwnThingsChange:
    @staticmethod
    def spares(explorer, service, *flags):
        notes = service.collections[0]
        before = copy.deepcopy(notes.items)
        with service:
            outcome = explorer.explore(service, *BOB, *flags)
        old = [f"/notes/{key}" for key in before]
        assert [each for each in service.writes() if each.path in old] == []
        assert notes.items == before
        return outcome

    def test_and_are_removed_afterwards(self, explorer):
        service = Service(stocked(methods=("GET", "PUT", "PATCH", "DELETE")))
        assert self.spares(explorer, service).exits(0).report["left_behind"] == []
        assert {each.method for each in service.writes()} == {"POST", "PUT", "PATCH", "DELETE"}
        assert list(explorer.state.glob("journal/*.jsonl")) == []

    @pytest.mark.parametrize("status", [200, 201])
    def test_a_create_gives_a_thing_that_was_there(self, explorer, status):
        notes = stocked()
        service = Service(notes)
        service.on("POST *", always(Reply(status, notes.show(notes.items[1]))))
        assert self.spares(explorer, service).ids(verdict="fail") == set()

    def test_a_create_gives_a_thing_that_was_there_now_and_then(self, explorer):
        notes = stocked()
        service = Service(notes)
        service.on("POST *", at_call(range(5, 1000, 7), Reply(200, notes.show(notes.items[1]))))
        self.spares(explorer, service).exits(0)

    def test_a_create_answers_with_the_id_of_another_thing(self, explorer):
        def misnumber(_, usual):
            reply = usual()
            return Reply(201, reply.body | {"id": 1}) if reply.status == 201 else reply

        service = Service(stocked())
        service.on("POST *", misnumber)
        self.spares(explorer, service)

    def test_ids_for_writes_never_come_from_a_list(self, explorer):
        service = Service(stocked())
        del service.document["paths"]["/notes"]["post"]
        self.spares(explorer, service)
        assert service.writes() == []

    def test_nor_from_the_config(self, explorer):
        steps = [
            {"call": "DELETE /notes/{id}", "parameters": {"id": 1}, "as": "a"},
            {"expect": "$a.status", "matcher": "Eq", "value": 204},
        ]
        config = {"values": {"id": 2}, "relations": [{"name": "mine", "steps": steps}]}
        outcome = self.spares(
            explorer, Service(stocked()), "--config", explorer.write("c.json", config)
        )
        relation = outcome.relation(id="steps.mine", verdict="inconclusive")
        assert "did not create" in relation["message"]

    @pytest.mark.parametrize(
        "name",
        ["POST /notes/bulk_delete", "DELETE /notes", "POST /notes/purge", "POST /notes/delete"],
    )
    def test_a_bulk_delete_is_not_called(self, explorer, name):
        service = Service(stocked())
        service.describe(
            name, operation_of(body=object_of({"ids": {"type": "array", "items": INTEGER}}))
        )
        assert name in untested(self.spares(explorer, service).exits(0))
        assert service.calls(name) == []

    def test_children_go_below_parents_of_its_own(self, explorer):
        notes = stocked()
        remarks = Collection("remarks", parent=notes)
        service = Service(notes, remarks)
        self.spares(explorer, service).exits(0)
        parents = {int(each.parameters[0]) for each in service.calls("POST */remarks")}
        assert min(parents) > 5


class TestCleanup:
    @staticmethod
    def signalled(explorer, service, number):
        """Sends the signal once a create has taken effect, and before it is answered."""
        reached, sent = threading.Event(), threading.Event()
        calls = itertools.count(1)

        def pause(_, usual):
            reply = usual()
            if next(calls) == 4:
                reached.set()
                sent.wait(HANG_SECONDS)
            return reply

        service.on("POST *", pause)
        words = ("explore", *explorer.aimed_at(service), *ALICE, "--allow-writes")
        with explorer.started(*words) as process:
            while not reached.wait(0.05):
                assert process.poll() is None, explorer.finish(process).output
            process.send_signal(number)
            sent.set()
            return explorer.finish(process)

    @pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
    def test_after_an_interruption(self, explorer, number):
        notes = stocked()
        with Service(notes) as service:
            outcome = self.signalled(explorer, service, number).exits(2)
        assert notes.items == stocked().items
        assert "interrupted" in outcome.report["stopped_early"]
        assert outcome.report["left_behind"] == []

    def test_after_a_kill_by_the_next_run(self, explorer):
        notes = stocked()
        with Service(notes) as service:
            self.signalled(explorer, service, signal.SIGKILL).exits(-signal.SIGKILL)
            assert len(notes.items) > 5
            assert "an earlier run had left" in explorer.explore(service).exits(0).output
        assert notes.items == stocked().items
        assert list(explorer.state.glob("journal/*.jsonl")) == []

    def test_a_journal_does_not_delete_what_took_an_id_since(self, explorer):
        notes = Collection()
        with Service(notes) as service:
            self.signalled(explorer, service, signal.SIGKILL)
            for note in notes.items.values():
                note.update(title="Another's", text="")
            before = copy.deepcopy(notes.items)
            explorer.explore(service).exits(0)
        assert notes.items == before != {}

    def test_a_journal_counts_only_for_its_own_service(self, explorer):
        first, second = Collection(), Collection()
        with Service(first) as killed, Service(second) as other:
            self.signalled(explorer, killed, signal.SIGKILL)
            for note in first.items.values():
                second.add(note)
            before = copy.deepcopy(second.items)
            explorer.explore(other).exits(0)
        assert second.items == before != {}

    def test_what_cannot_be_deleted_is_listed(self, explorer):
        notes = Collection()
        with Service(notes) as service:
            service.on("DELETE *", always(Reply(400, {"error": "in use"})))
            outcome = explorer.explore(service).exits(0)
        left = outcome.report["left_behind"]
        assert sorted(each["address"] for each in left) == sorted(
            f"/notes/{n}" for n in notes.items
        )
        assert all("400" in each["why"] for each in left)
        assert "Left behind" in outcome.output
        assert 0 < len(service.calls("DELETE *")) <= 8 * len(notes.items)

    def test_what_has_no_delete_is_listed(self, explorer):
        notes = Collection(methods=("GET",))
        with Service(notes) as service:
            left = explorer.explore(service).exits(0).report["left_behind"]
        assert len(left) == len(notes.items) > 0
        assert {each["why"] for each in left} == {"the document has no DELETE for it"}

    @pytest.mark.parametrize("reply", [RESET, Reply(500)], ids=["reset", "500"])
    def test_of_a_create_that_took_effect_and_then_failed(self, explorer, reply):
        notes = stocked()
        calls = itertools.count(1)
        with Service(notes) as service:
            service.on("POST *", lambda _, usual: (usual(), reply)[next(calls) == 4])
            explorer.explore(service).exits(0)
        assert notes.items == stocked().items


class TestDangerousOperations:
    KINDS = (
        ("PUT /user", "account"),
        ("POST /users", "account"),
        ("GET /logout", "logout"),
        ("POST /tokens", "credential"),
        ("GET /tokens", "credential"),
        ("DELETE /tokens/{id}", "credential"),
        ("GET /admin/jobs", "admin"),
        ("POST /webhooks", "call-out"),
        ("POST /storages/s3", "call-out"),
        ("POST /notes/bulk_delete", "bulk"),
        ("POST /rules", "automation"),
    )

    @classmethod
    def service(cls):
        service = Service()
        body = object_of({"name": TEXT, "password": TEXT}, "name")
        rule = object_of({"trigger": body, "actions": {"type": "array", "items": body}})
        for name, kind in cls.KINDS:
            service.describe(
                name, operation_of(body={"account": body, "automation": rule}.get(kind))
            )
        service.describe(
            "GET /users", operation_of({"type": "array", "items": object_of({"id": INTEGER})})
        )
        service.on("GET /users", always(Reply(200, [{"id": 1}, {"id": 2}])))
        service.describe("DELETE /users/{id}")
        return service

    @pytest.fixture(scope="class")
    def run(self, new_explorer):
        with self.service() as service:
            return service, new_explorer().explore(service).exits(0)

    @pytest.mark.parametrize(("name", "kind"), KINDS)
    def test_each_is_skipped_with_its_reason(self, run, name, kind):
        service, outcome = run
        assert service.calls(name) == []
        gap = untested(outcome)[name]
        assert gap["why"].startswith(f"{kind}: ")
        assert gap["remedy"] in (f"pass --allow {kind}", "test it by hand")

    def test_no_user_is_deleted(self, run):
        service, outcome = run
        assert service.calls("DELETE /users/*") == []
        assert "DELETE /users/{id}" in untested(outcome)

    def test_one_kind_can_be_allowed(self, explorer):
        with self.service() as service:
            explorer.explore(service, "--allow", "admin").exits(0)
        assert [name for name, _ in self.KINDS if service.calls(name)] == ["GET /admin/jobs"]

    @pytest.mark.parametrize("kind", ["bulk", "logout"])
    def test_some_kinds_cannot(self, explorer, kind):
        with self.service() as service:
            assert "cannot be allowed" in explorer.explore(service, "--allow", kind).exits(2).output
        assert service.log == []

    def test_an_optional_address_is_left_out(self, explorer):
        fields = {"title": TEXT, "callbackUrl": TEXT | {"format": "uri"}}
        with Service(Collection(fields=fields)) as service:
            explorer.explore(service).exits(0)
        assert service.writes()
        assert [each.text for each in service.writes() if "://" in each.text] == []


class TestSecrets:
    KEY = "k3y-0f-the-gateway"
    BY_NAME = "0nly-the-service-knew"

    @pytest.fixture(scope="class")
    def texts(self, new_explorer):
        """All that a failing run prints and stores, where the service echoes what is secret."""

        def echo(request, usual):
            reply = usual()
            heard = f"{request.headers.get('authorization')} {request.headers['x-api-key']}"
            if isinstance(reply.body, dict):
                reply.body |= {"text": heard, "accessToken": self.BY_NAME}
            reply.headers |= {"X-Heard": heard, "Set-Cookie": f"session={self.BY_NAME}"}
            return reply

        explorer = new_explorer()
        with Service() as service:
            service.describe("GET /tips")
            service.on("GET /tips", always(Reply(500, {})))
            service.on("*", echo)
            outcome = explorer.explore(service, *BOB, "-H", f"X-Api-Key: {self.KEY}", *REPORTS)
        assert outcome.exits(1).report["findings"]
        assert outcome.report["server_errors"]
        texts = {
            path.name: path.read_text() for path in explorer.folder.glob("*.*") if path.is_file()
        }
        state = [path.read_text() for path in explorer.state.rglob("*") if path.is_file()]
        return texts | {"console": outcome.output, "state": "".join(state)}

    @pytest.mark.parametrize(
        "place", ["console", "report.json", "junit.xml", "report.html", "calls.har", "state"]
    )
    def test_are_masked_by_value_and_by_name(self, texts, place):
        assert texts[place]
        secrets = [*TOKENS.values(), self.KEY, self.BY_NAME]
        # A cut may leave the start of one.
        assert [each for each in secrets if each[:10] in texts[place]] == []

    def test_curl_lines_use_a_variable(self, texts):
        relations = json.loads(texts["report.json"])["relations"]
        lines = [call["curl"] for each in relations for call in each.get("calls", [])]
        assert lines
        assert all("Authorization: " in line and "$" in line for line in lines)

    @pytest.mark.parametrize(
        "words", [["alice=Bearer s3cr3t-value"], ["alice=Authorization:", "Bearer", "s3cr3t-value"]]
    )
    def test_a_mistyped_identity_is_not_echoed(self, explorer, words):
        assert (
            "s3cr3t" not in explorer.call("plan", "api.json", "--identity", *words).exits(2).output
        )


class TestLogins:
    PASSWORD = "0pen-5esame"

    def explore(self, explorer, uses, password=PASSWORD):
        """Each token is good for so many requests."""
        uses_left = {}

        def guard(request, usual):
            if request.path == "/login":
                if request.body != {"password": self.PASSWORD}:
                    return Reply(401, {"error": "wrong password"})
                token = f"fresh-70ken-{len(uses_left):05}"
                uses_left[token] = uses
                service.tokens[token] = "alice"
                return Reply(200, {"jwt": token})
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            if uses_left.get(token, 0) == 0:
                return Reply(401, {"error": "expired"})
            uses_left[token] -= 1
            return usual()

        login = {"call": "POST /login", "body": {"password": password}, "token": "/jwt"}
        explorer.write("config.json", {"identities": {"alice": {"login": login}}})
        with Service() as service:
            service.on("*", guard)
            flags = ("--config", "config.json", "--allow-writes", *REPORTS)
            return service, explorer.call("explore", *explorer.aimed_at(service), *flags)

    def test_a_token_that_expires_is_renewed(self, explorer):
        service, outcome = self.explore(explorer, uses=3)
        assert outcome.exits(0).verdicts()["notes.create-get"] == "pass"
        assert service.collections[0].items == {}
        archive = (explorer.folder / "calls.har").read_text()
        assert "fresh-70ken" not in archive
        assert self.PASSWORD not in archive

    def test_a_token_that_never_works_decides_nothing(self, explorer):
        service, outcome = self.explore(explorer, uses=0)
        assert set(outcome.exits(2).verdicts().values()) == {"inconclusive"}
        assert "401" in outcome.report["problem"]
        assert len(service.log) <= 4 * outcome.report["requests"]

    def test_a_login_that_fails_is_named(self, explorer):
        _, outcome = self.explore(explorer, uses=3, password="not-the-one")
        assert "login" in outcome.exits(2).report["problem"]
        assert "401" in outcome.report["problem"]

    def test_a_wrong_password_is_not_tried_until_the_account_locks(self, explorer):
        service, _ = self.explore(explorer, uses=3, password="not-the-one")
        assert 0 < len(service.log) <= 3

    def test_every_reply_is_401(self, explorer):
        with Service() as service:
            service.tokens.clear()
            outcome = explorer.explore(service, "--junit", "junit.xml").exits(2)
        assert "every reply was 401; check the credentials of alice" in outcome.output
        assert "error" in map(verdict, read_cases(explorer.folder / "junit.xml").values())


class TestMishaps:
    def test_one_429_is_waited_out(self, explorer):
        with Service() as service:
            service.on("GET /notes/*", at_call({3}, Reply(429, {}, {"Retry-After": "1"})))
            outcome = explorer.explore(service, "--workers", 1).exits(0)
        at = [each.status for each in service.log].index(429)
        assert service.log[at + 1].path == service.log[at].path
        assert outcome.ids(cause="environment") == outcome.ids(remedy="pass a second --identity")

    @pytest.mark.parametrize(
        ("reply", "sign"),
        [
            (Reply(429, [], {"Retry-After": "0"}), "429"),
            (Reply(503, []), "503"),
            (SILENCE, "GET /notes"),
        ],
        ids=["429", "503", "time-out"],
    )
    def test_one_that_lasts_is_recorded_and_never_compared(self, explorer, reply, sign):
        notes = Collection()
        with Service(notes) as service:
            service.on("GET /notes", always(reply))
            outcome = explorer.explore(
                service, *(["--timeout", 0.4] if reply is SILENCE else [])
            ).exits(0)
        relation = outcome.relation(id="notes.collection-add", verdict="inconclusive")
        assert relation["cause"] == "environment"
        assert sign in relation["message"]
        assert outcome.verdicts()["notes.last-write-wins.patch"] == "pass"
        assert notes.items == {}

    @pytest.mark.parametrize("reply", [RESET, Reply(500), Reply(502)], ids=["reset", "500", "502"])
    @pytest.mark.parametrize("operation", ["GET /notes/*", "PATCH *", "DELETE *"])
    def test_one_that_passes_raises_no_alarm(self, explorer, reply, operation):
        notes = Collection()
        with Service(notes) as service:
            service.on(operation, at_call({3}, reply))
            outcome = explorer.explore(service).exits(0)
        assert reply.status in [each.status for each in service.log]
        assert outcome.verdicts()["notes.create-get"] == "pass"
        assert (outcome.report["server_errors"], notes.items) == ([], {})

    def test_a_500_that_repeats_is_reported_apart_from_violations(self, explorer):
        with Service() as service:
            service.on("PATCH *", always(Reply(500, {"error": "null pointer"})))
            outcome = explorer.explore(service, "--junit", "junit.xml").exits(1)
        (error,) = outcome.report["server_errors"]
        assert (error["operation"], error["status"]) == ("PATCH /notes/{id}", 500)
        assert "null pointer" in error["message"]
        assert outcome.ids(verdict="fail") == set()
        assert "ERROR PATCH /notes/{id} answers 500 to valid data" in outcome.output
        cases = read_cases(explorer.folder / "junit.xml")
        assert verdict(cases["gtest-mr.server-errors.PATCH /notes/{id}"]) == "error"

    @pytest.mark.parametrize(
        ("glob", "code"), [("PATCH /notes/{id}", 0), ("PATCH *", 0), ("PUT *", 1)]
    )
    def test_a_known_500_is_only_a_warning(self, explorer, glob, code):
        with Service() as service:
            service.on("PATCH *", always(Reply(500)))
            outcome = explorer.explore(service, "--known-error", glob).exits(code)
        hint = "--known-error 'PATCH /notes/{id}'" if code else "still answers 500"
        assert hint in outcome.output

    def test_the_gate_fails_only_for_one_that_no_exploration_reported(self, explorer):
        def gate():
            return explorer.call("run", *explorer.aimed_at(service), *ALICE, "--allow-writes")

        is_broken = False
        with Service() as service:
            service.on("DELETE *", lambda _, usual: Reply(500) if is_broken else usual())
            explorer.explore(service, "--only=notes.create-get").exits(0)
            is_broken = True
            gate().exits(1)
            explorer.explore(service, "--only=notes.create-get").exits(1)
            assert "as it did when explored" in gate().exits(0).output
            # Once a whole exploration has seen it mended, its return is news.
            is_broken = False
            explorer.explore(service).exits(0)
            is_broken = True
            gate().exits(1)

    def test_a_500_on_invalid_data_is_not(self, explorer):
        with Service() as service:
            service.on(
                "*", lambda _, usual: Reply(500) if (reply := usual()).status == 422 else reply
            )
            assert explorer.explore(service).exits(0).report["server_errors"] == []
        assert 500 in [each.status for each in service.log]

    def test_a_service_that_never_answers(self, explorer):
        with Service() as service:
            service.on("*", always(RESET))
            assert f"{service.url} gave no reply" in explorer.explore(service).exits(2).output


def test_ids_that_are_used_again_raise_no_alarm(explorer):
    notes = Collection(reuses_keys=True)
    with Service(notes) as service:
        verdicts = explorer.explore(service, *BOB).exits(0).verdicts()
    assert verdicts["notes.repeated-delete"] == verdicts["notes.collection-delete"] == "pass"
    assert sum(each.status == 204 and each.path == "/notes/1" for each in service.log) > 1
    assert notes.items == {}


def test_a_trace_id_in_every_reply_is_learnt_and_reported(explorer):
    traces = itertools.count(1000)

    def trace(_, usual):
        reply = usual()
        if isinstance(reply.body, dict):
            reply.body["traceId"] = f"t{next(traces)}"
        return reply

    with Service(Collection(paging="cursor")) as service:
        service.on("*", trace)
        outcome = explorer.explore(service).exits(0)
    assert outcome.report["volatile_fields"] == ["notes: traceId"]
    assert outcome.verdicts()["notes.pages"] == "pass"


def test_any_bytes_in_a_failing_reply_give_well_formed_reports(explorer):
    def garble(_, usual):
        if (reply := usual()).status == 200:
            reply.body["text"] = "\x12\x1b[2J ]]> <script>alert(1)</script>"
        return reply

    with Service() as service:
        service.on("GET /notes/*", garble)
        service.on("PATCH *", always(Reply(500, b"\x12\xff\xc3 ]]> <script>alert(1)</script>")))
        outcome = explorer.explore(service, *REPORTS).exits(1)
    assert {"failure", "error"} <= set(
        map(verdict, read_cases(explorer.folder / "junit.xml").values())
    )
    assert json.loads((explorer.folder / "calls.har").read_text("utf-8"))["log"]["entries"]
    page = (explorer.folder / "report.html").read_text("utf-8")
    assert "alert(1)" in page
    assert "<script>alert" not in page
    assert not set("\x12\x1b") & set(page + outcome.output)
