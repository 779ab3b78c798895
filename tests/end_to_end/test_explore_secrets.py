"""Secrets are known by where they came from, and the replay line works without showing them."""

import base64
import html
import json
import os
import re
from urllib.parse import quote_plus

import pytest
from explorer import ALICE
from harness import run
from model_service import Model
from quirky_service import (
    INTEGER,
    TEXT,
    TOKENS,
    Collection,
    Reply,
    Service,
    array_of,
    described,
    object_of,
)

REPORTS = ("--junit", "junit.xml", "--html", "report.html", "--har", "calls.har")
INPUTS = ("api.json", "config.json")


def forgetful(**more):
    """Notes that lose their text, so that there is a finding."""
    return Collection(methods=("GET", "DELETE"), on_write=lambda n: n.update(text=""), **more)


def echoing(service, heard):
    """Has every note show `heard(request)` as its text."""

    def echo(request, usual):
        reply = usual()
        if isinstance(reply.body, dict) and "id" in reply.body:
            reply.body["text"] = heard(request)
        return reply

    service.on("* /notes*", echo)


def guarded(service, admits):
    service.on("* /notes*", lambda request, usual: usual() if admits(request) else Reply(401, {}))


def secured(service, **scheme):
    service.document["components"]["securitySchemes"]["key"] = {"type": "apiKey"} | scheme


def all_output(explorer, outcome):
    """What a failing run prints and writes, and what is printed from its state folder."""
    finding = outcome.exits(1).relation(id="notes.create-get")["finding"]
    files = [path for path in explorer.folder.rglob("*") if path.is_file()]
    texts = [path.read_text() for path in files if path.name not in INPUTS]
    later = explorer.call("export", finding), explorer.call("review", "--list")
    return "\n".join([outcome.output, *texts, *(each.exits(0).output for each in later)])


def leaks(text, *secrets):
    return [each for each in secrets if each in text]


def pasted(explorer, outcome, **secrets):
    """Runs the printed replay line, which must show the fault again."""
    line = re.search(r"replay: (gtest-mr .*)", outcome.output)[1]
    path = f"{explorer.program.parent}{os.pathsep}{os.environ['PATH']}"
    run("sh", "-uc", line, status=1, env=secrets | {"PATH": path}, cwd=explorer.folder)
    return line


class TestGivenSecrets:
    @pytest.mark.parametrize(
        ("header", "scheme", "secret", "variable"),
        [
            ("Gate: {}", {"in": "header", "name": "gate"}, "plum", "MR_SECRET_GATE"),
            ("Cookie: lang=en; s={}", {"in": "cookie", "name": "s"}, "plum", "MR_SECRET_S"),
            ("Gate: {}", None, "9f3b7c1e55aa", "MR_SECRET_GATE"),
        ],
        ids=["scheme", "cookie", "undocumented"],
    )
    def test_a_header_of_any_name(self, explorer, header, scheme, secret, variable):
        with Service(forgetful()) as service:
            if scheme:
                secured(service, **scheme)
            echoing(service, lambda _: f"with {secret}")
            guarded(service, lambda request: secret in str(request.headers))
            outcome = explorer.explore(service, "-H", header.format(secret), *REPORTS)
            pasted(explorer, outcome, MR_TOKEN_ALICE=TOKENS["alice"], **{variable: secret})
        assert leaks(all_output(explorer, outcome), secret) == []

    def test_a_key_under_values(self, explorer):
        config = explorer.write("config.json", {"values": {"k": "plum"}})
        parameter = {"name": "k", "in": "query", "required": True, "schema": TEXT}
        with Service(forgetful()) as service:
            secured(service, **{"in": "query", "name": "k"})
            service.operation("POST /notes")["parameters"] = [parameter]
            outcome = explorer.explore(service, "--config", config, *REPORTS)
        assert service.calls("POST /notes")[0].query == {"k": "plum"}
        assert leaks(all_output(explorer, outcome), "plum") == []

    @pytest.mark.parametrize(
        "parts",
        [
            {"call": "POST /in", "body": {"who": {"name": "${A}"}, "pw": "literal-0ne"}},
            {"call": "POST /in", "form": {"name": "${A}", "pw": "literal-0ne"}},
            {"call": "POST /in?name=${A}&pw=literal-0ne"},
        ],
        ids=["body", "form", "query"],
    )
    def test_a_login_and_all_that_it_gives(self, explorer, parts):
        given = {"ticket": TOKENS["alice"], "renewal": "7d1f0c9b2e8a4f6d3c5b"}
        config = {"identities": {"alice": {"login": parts | {"token": "/ticket"}}}}
        explorer.env = {"A": "plum"}
        with Service(forgetful()) as service:
            service.on("", lambda request, usual: Reply(200, given))
            echoing(service, lambda _: f"plum literal-0ne {' '.join(given.values())}")
            flags = "--config", explorer.write("config.json", config), "--allow-writes", *REPORTS
            outcome = explorer.call("explore", *explorer.aimed_at(service), *flags)
            pasted(explorer, outcome, A="plum")
        assert leaks(all_output(explorer, outcome), "plum", "literal-0ne", *given.values()) == []

    def test_an_echo_in_another_encoding(self, explorer):
        password = 'Xq7 "<\U0001f511>/&Zv9'
        token = base64.b64encode(f"al:{password}".encode()).decode()
        forms = [password, json.dumps(password), quote_plus(password), html.escape(password), token]
        with Service(forgetful()) as service:
            service.tokens[f"Basic {token}"] = "alice"
            echoing(service, lambda _: " ".join(forms))
            identity = "--identity", f"alice=Authorization: Basic {token}"
            outcome = explorer.explore(service, *identity, *REPORTS)
        assert leaks(all_output(explorer, outcome), "Xq7", "Zv9", token[:12]) == []

    def test_a_users_relation_gets_its_secret_back_in_the_gate(self, explorer):
        steps = [
            {"call": "POST /notes", "as": "made", "body": {"text": "${DOOR_KEY}"}},
            {"expect": "$made/text", "matcher": "Eq", "value": "${DOOR_KEY}"},
        ]
        config = {"relations": [{"name": "kept", "says": "It is kept.", "steps": steps}]}
        flags = "--config", explorer.write("config.json", config)
        explorer.env = {"DOOR_KEY": "plum"}
        with Service(Collection(methods=("GET", "DELETE"))) as service:
            for _ in range(2):
                explorer.explore(service, *flags).exits(0)
            service.log.clear()
            explorer.call("run", *explorer.aimed_at(service), *ALICE, "--allow-writes", *flags)
        assert leaks((explorer.state / "relations.json").read_text(), "plum", "reopened") == []
        assert "plum" in [each.body.get("text") for each in service.calls("POST /notes")]


class TestDocumentUrl:
    @pytest.mark.parametrize(
        ("address", "variable"),
        [
            ("http://{host}/doc?format=json&k=plum", "MR_SECRET_K"),
            ("http://reader:plum@{host}/doc?format=json", "MR_SECRET_URL_PASSWORD"),
        ],
        ids=["query", "user"],
    )
    def test_its_key_comes_from_the_environment_later(self, explorer, address, variable):
        basic = "Basic " + base64.b64encode(b"reader:plum").decode()

        def document(request, _):
            is_let_in = request.query.get("k") == "plum" or basic in request.headers.values()
            return Reply(200, service.document) if is_let_in else Reply(401, {})

        with Service(forgetful()) as service:
            service.on("", document)
            spec = address.format(host=service.url.removeprefix("http://"))
            flags = "--url", service.url, "--settle", 0.05, *ALICE, "--allow-writes"
            outcome = explorer.call("explore", spec, *flags, *REPORTS)
            assert leaks(all_output(explorer, outcome), "plum") == []
            line = pasted(explorer, outcome, MR_TOKEN_ALICE=TOKENS["alice"], **{variable: "plum"})
            assert "format=json" in line
            assert f"set {variable}" in explorer.call("run", *flags).exits(2).output
            explorer.env = {variable: "plum"}
            explorer.call("run", *flags).exits(0)


def test_what_the_document_marks_in_a_reply_reaches_no_output_and_no_model(explorer):
    shown = {
        "seal": TEXT | {"format": "password"},
        "door": described(INTEGER, "The PIN of the door."),
        "spares": described(array_of(TEXT), "Recovery codes."),
        "hooks": array_of(object_of({"sig": {"allOf": [{"$ref": "#/components/schemas/Once"}]}})),
        "label": described(TEXT, "The name of the API key."),
    }
    values = {"seal": "plum", "door": 80417263, "spares": ["pear"], "hooks": [{"sig": "quince"}]}
    header = {"Stamp": {"description": "Keep it private.", "schema": TEXT}}

    def stamped(_, usual):
        reply = usual()
        reply.headers["Stamp"] = "medlar"
        return reply

    notes = forgetful(shown=shown, on_read=lambda note: note.update(values, label="harmless"))
    with Model() as model, Service(notes) as service:
        service.document["components"]["schemas"] = {"Once": described(TEXT, "Shown only once.")}
        service.operation("POST /notes")["responses"]["2XX"]["headers"] = header
        service.on("POST /notes", stamped)
        echoing(service, lambda _: "plum 80417263 quince medlar")
        outcome = explorer.explore(service, *model.flag(), *REPORTS)
    text = all_output(explorer, outcome) + "".join(each.text for each in model.log)
    assert leaks(text, "plum", "80417263", "quince", "medlar", '"pear') == []
    assert "harmless" in (explorer.folder / "calls.har").read_text()


@pytest.mark.parametrize("token", ["1", "alice", "notes"])
def test_masking_garbles_nothing_and_changes_no_verdict(explorer, token):
    headers = "-H", "Accept: application/json", "-H", "X-Tenant: 1"
    team = "--identity", "alice=X-Org: acme"
    with Service(forgetful()) as service:
        service.tokens[token] = "alice"
        guarded(service, lambda request: request.headers.get("x-tenant") == "1")
        flags = (
            *team,
            "--identity",
            f"alice=Authorization: Bearer {token}",
            *headers,
            "--state",
            "a b",
        )
        scope = "--allow", "admin", "--include-path", "/note?*"
        outcome = explorer.explore(service, *flags, *scope).exits(1)
        line = pasted(explorer, outcome, MR_TOKEN_ALICE=token)
    assert set(re.findall(r"\$\{\w+\}", outcome.output)) == {"${MR_TOKEN_ALICE}"}
    assert "${" not in re.sub("replay: .*", "", outcome.output)
    assert "--state 'a b' --allow admin --include-path '/note?*'" in line
    assert "${" not in (explorer.folder / "a b/relations.json").read_text()
    assert outcome.report["seed"] == 1
    assert outcome.verdicts()["notes.collection-add"] == "pass"
