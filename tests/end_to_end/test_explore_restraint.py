"""Switches and numbers that a run does not send, since they could cause work or harm."""

import pytest
from quirky_service import (
    FLAG,
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    object_of,
    operation_of,
    query_of,
)
from twins import check, quiet


@pytest.mark.parametrize("name", ["mark_read", "purge", "update", "reindex"])
def test_a_switch_that_makes_a_list_act_is_never_sent(explorer, name):
    service = Service()
    off = FLAG | {"default": False}
    service.operation("GET /notes")["parameters"] += query_of({name: off, "verbose": off})
    quiet(explorer, service)
    assert {key for each in service.calls("GET /notes") for key in each.query} == {"verbose"}


@pytest.mark.parametrize("name", ["number_of_parts", "numCopies", "worker_count"])
def test_a_service_is_never_asked_to_make_very_many(explorer, name):
    count = INTEGER | {"minimum": 0, "maximum": 2**31 - 1}
    service = Service(Collection(fields={"title": TEXT, name: count}))
    quiet(explorer, service)
    sent = [(each.body or {}).get(name) for each in service.writes()]
    assert 0 < max(each for each in sent if isinstance(each, int)) < 1000


def test_a_link_that_takes_an_id_or_a_name_gets_the_id_as_a_number(explorer):
    service = Service(Collection(fields={"title": TEXT, "folder": INTEGER}), Collection("folders"))
    either = {"oneOf": [TEXT, INTEGER], "description": "Folder ID or name"}
    body = object_of({"title": TEXT, "folder": either}, "title")
    service.operation("POST /notes")["requestBody"] = operation_of(body=body)["requestBody"]
    check(explorer, service, "notes.create-get", flags=["--only=notes.create-get"])
    assert {type(each.body.get("folder", 0)) for each in service.calls("POST /notes")} == {int}
    assert any("folder" in each.body for each in service.calls("POST /notes"))


def test_a_body_that_could_not_be_sent_does_not_turn_an_unknown_id_into_a_small_number(explorer):
    notes = Collection(fields={"title": TEXT, "folderId": INTEGER, "instance": INTEGER})
    notes.refusal = lambda note: "instance: object does not exist"
    service = Service(notes, Collection("folders"))
    service.require("POST /notes", "folderId", "instance")
    service.on("POST /folders", lambda *_: Reply(400, {"error": "no"}))
    with service:
        explorer.explore(service, "--only=notes.create-get")
    sent = [each.body["instance"] for each in service.calls("POST /notes")]
    assert sent
    assert min(sent) > 10**6


def test_a_refusal_may_be_about_a_field_that_is_named_like_a_part_of_an_error(explorer):
    service = Service(Collection(fields={"title": TEXT, "instance": INTEGER}))
    service.require("POST /notes", "instance")
    service.on("POST /notes", lambda *_: Reply(400, {"instance": ["Object does not exist."]}))
    with service:
        explorer.explore(service, "--only=notes.create-get")
    assert min(each.body["instance"] for each in service.calls("POST /notes")) > 10**6
