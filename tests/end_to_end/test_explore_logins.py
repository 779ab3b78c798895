"""Logins whose reply gives its token in any usual way, at the service or at another issuer."""

import base64
from urllib.parse import parse_qsl

import pytest
from quirky_service import TEXT, TOKENS, Collection, Reply, Service, object_of, operation_of

PASSWORD = "0pen-5esame-pw"
KEY = "7e57c0de7e57c0de11"
CSRF = "c5f7a11d0c5f7a11d0"
LOGIN = {"call": "POST /in", "body": {"password": PASSWORD}}
SESSION = {"Set-Cookie": f"sid={KEY}; HttpOnly"}


def key_in(place, name, description=""):
    return {"type": "apiKey", "in": place, "name": name, "description": description}


def cookies(name, value=CSRF):
    return SESSION | {"set-cookie": f"{name}={value}; Path=/"}


def guarded(wanted, *schemes, notes=None):
    """It knows alice by all of the wanted headers, and echoes them in a refusal."""

    def front(request, usual):
        if all(value in request.headers.get(name, "") for name, value in wanted.items()):
            request.headers["authorization"] = f"Bearer {TOKENS['alice']}"
            return (
                Reply(422, {"sent": list(wanted.values())})
                if request.method == "PATCH"
                else usual()
            )
        return Reply(401)

    service = Service(notes or Collection())
    if schemes:
        named = {f"s{number}": scheme for number, scheme in enumerate(schemes)}
        service.document["components"]["securitySchemes"] = named
        service.document["security"] = [{name: [] for name in named}]
    service.on("* /notes*", front)
    return service


def explore(explorer, service, identity, *flags):
    explorer.write("config.json", {"identities": {"alice": identity}})
    words = ("--config", "config.json", "--allow-writes", "--har", "run.har", "--html", "run.html")
    outcome = explorer.call("explore", *explorer.aimed_at(service), *words, *flags)
    files = [each for each in explorer.folder.rglob("*") if each.is_file()]
    written = "".join(each.read_text() for each in files if each.name != "config.json")
    assert [each for each in (PASSWORD, KEY, CSRF) if each in outcome.output + written] == []
    return outcome


COOKIE = key_in("cookie", "sid")
# The reply to the login, what the service then wants, its security schemes, and more config.
KINDS = {
    "header of the scheme": (
        Reply(204, None, {"X-Pass": KEY}),
        {"x-pass": KEY},
        [key_in("header", "X-Pass")],
        {},
    ),
    "authorization header": (
        Reply(204, None, {"Authorization": f"Bearer {KEY}"}),
        {"authorization": f"Bearer {KEY}"},
        [],
        {},
    ),
    "header under another name": (
        Reply(201, {}, {"X-Subject-Token": KEY, "Set-Cookie": "node=n-0123456"}),
        {"x-auth-token": KEY},
        [key_in("header", "X-Auth-Token")],
        {},
    ),
    "body for a key": (
        Reply(200, {"token": KEY}),
        {"x-pass": KEY},
        [key_in("header", "X-Pass")],
        {},
    ),
    "two members": (
        Reply(200, {"data": {"userId": "u7", "authToken": KEY}}),
        {"x-auth-token": KEY, "x-user-id": "u7"},
        [key_in("header", "X-User-Id"), key_in("header", "X-Auth-Token")],
        {},
    ),
    "cookie that the scheme describes": (
        Reply(204, None, cookies("guard")),
        {"cookie": f"sid={KEY}; guard={CSRF}", "x-check": CSRF},
        [COOKIE, key_in("header", "X-Check", "With `sid`, repeat the cookie `guard`.")],
        {},
    ),
    "cookie that is set twice": (
        Reply(204, None, {"SET-COOKIE": "sid=5ta1e-5e55i0n"} | SESSION),
        {"cookie": f"sid={KEY}"},
        [COOKIE],
        {},
    ),
    "undocumented csrf cookie": (
        Reply(204, None, cookies("XSRF-TOKEN", f"{CSRF}%3D")),
        {"cookie": f"sid={KEY}", "x-xsrf-token": f"{CSRF}="},
        [COOKIE],
        {},
    ),
    "csrf token in the body": (
        Reply(200, {"csrf": CSRF}, SESSION),
        {"cookie": f"sid={KEY}", "x-csrf-token": CSRF},
        [COOKIE, key_in("header", "X-CSRF-Token")],
        {},
    ),
    "as configured": (
        Reply(204, None, {"Ticket": KEY, "Set-Cookie": f"g={CSRF}"}),
        {"x-pass": KEY, "x-check": CSRF, "cookie": f"g={CSRF}"},
        [],
        {"token": "header:Ticket", "header": "X-Pass", "send": {"X-Check": "cookie:g"}},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_reply_gives_the_credentials(explorer, kind):
    reply, wanted, schemes, more = KINDS[kind]
    with guarded(wanted, *schemes) as service:
        service.on("", lambda request, usual: reply if request.path == "/in" else usual())
        outcome = explore(explorer, service, {"login": LOGIN | more}).exits(0)
    assert outcome.verdicts()["notes.create-get"] == "pass"
    assert sum(each.path == "/in" for each in service.log) == 1


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"token": "header:Ticket"}, "its reply has no text at header:Ticket"),
        ({"send": {"X-Check": "guard"}}, "header:NAME or cookie:NAME"),
        ({"call": f"POST http://me:{PASSWORD}@127.0.0.1/in"}, "whole http or https URL"),
    ],
)
def test_a_mistake_is_named(explorer, more, message):
    with Service() as service:
        service.on("", lambda *_: Reply(204, None, SESSION))
        assert message in explore(explorer, service, {"login": LOGIN | more}).exits(2).output


USER = {"username": "alice", "password": PASSWORD}
CLIENT = {"client_id": "ci", "client_secret": PASSWORD}
BASIC = "Basic " + base64.b64encode(f"ci:{PASSWORD}".encode()).decode()


@pytest.mark.parametrize(
    ("oauth2", "form", "authorization"),
    [
        (
            CLIENT | {"audience": "notes", "form": {"tier": "a b"}},
            {"grant_type": "client_credentials", "audience": "notes", "tier": "a b"},
            BASIC,
        ),
        (CLIENT | USER, {"grant_type": "password"} | USER, BASIC),
        (USER | {"client_id": "ci"}, {"grant_type": "password", "client_id": "ci"} | USER, None),
        (None, {"grant_type": "password"} | USER, None),
    ],
    ids=["audience", "password", "public client", "login"],
)
def test_another_issuer_gets_the_login_and_nothing_else(explorer, oauth2, form, authorization):
    with guarded({"authorization": f"Bearer {KEY}"}) as service, Service() as issuer:
        issuer.on("*", lambda *_: Reply(200, {"access_token": KEY}))
        url = f"{issuer.url}/token"
        login = {"login": {"call": f"POST {url}", "form": form}}
        identity = {"oauth2": oauth2 | {"token_url": url}} if oauth2 else login
        outcome = explore(explorer, service, identity, "-H", "X-Tenant: a").exits(0)
    assert outcome.verdicts()["notes.create-get"] == "pass"
    (request,) = issuer.log
    assert dict(parse_qsl(request.text)) == form
    assert request.headers.get("authorization") == authorization
    assert "x-tenant" not in request.headers
    assert not any(PASSWORD in each.text for each in service.log)


def test_an_issuer_cannot_send_the_login_elsewhere(explorer):
    with Service() as service, Service() as issuer, Service() as other:
        issuer.on("*", lambda *_: Reply(307, None, {"Location": f"{other.url}/token"}))
        explore(explorer, service, {"login": LOGIN | {"call": f"POST {issuer.url}/in"}}).exits(2)
    assert (len(issuer.log) > 0, other.log) == (True, [])


def test_a_body_has_the_value_of_its_discriminator(explorer):
    notes = Collection(
        fields={"title": TEXT, "kind": TEXT},
        refusal=lambda note: None if note.get("kind") in ("m", "t") else "that will not do",
    )
    with Service(notes) as service:
        own = object_of({"title": TEXT, "kind": TEXT}, "title")
        service.document["components"]["schemas"] = {"Memo": own, "Task": own}
        mapping = {"m": "#/components/schemas/Memo", "t": "#/components/schemas/Task"}
        body = {
            "oneOf": [{"$ref": each} for each in mapping.values()],
            "discriminator": {"propertyName": "kind", "mapping": mapping},
        }
        service.operation("POST /notes")["requestBody"] = operation_of(body=body)["requestBody"]
        assert explorer.explore(service).exits(0).verdicts()["notes.create-get"] == "pass"
    assert service.calls("POST /notes")[0].body["kind"] == "m"
