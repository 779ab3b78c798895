"""Records that link to others: the run shares those, wherever the service lets it."""

import pytest
from quirky_service import INTEGER, TEXT, Collection, Reply, Service
from twins import TWINS, check, gate, quiet

KINDS = ("author", "shelf", "topic")


def library(is_required=True, **options):
    others = [Collection(f"{kind}s", {"name": TEXT}) for kind in KINDS]
    links = {f"{kind}Id": INTEGER for kind in KINDS}
    notes = Collection(fields={"title": TEXT, "text": TEXT} | links, **options)
    service = Service(notes, *others)
    if is_required:
        service.require("POST /notes", *links)
    return service, notes


def created(service, name):
    return [each for each in service.calls(f"POST /{name}") if each.status == 201]


def test_many_records_link_to_a_few_and_all_are_removed(explorer):
    service, _ = library()
    with service:
        explorer.explore(service, "--only=notes.*").exits(0)
        service.log.clear()
        gate(explorer, service).exits(0)
    assert len(created(service, "notes")) > 3 * len(created(service, "topics"))
    assert [each.items for each in service.collections] == [{}] * 4


@TWINS
def test_a_link_that_is_lost_is_still_found(explorer, is_faulty):
    def confuse(note):
        if is_faulty:
            note["topicId"] += 1

    service, _ = library(on_write=confuse)
    check(explorer, service, "notes.create-get", is_faulty, ["--only=notes.create-get"])


@pytest.mark.parametrize("is_required", [True, False], ids=["required", "optional"])
@pytest.mark.parametrize("status", [400, 409, 500])
def test_a_link_that_only_one_record_may_have_is_not_shared(explorer, status, is_required):
    service, notes = library(is_required)

    def one_to_one(request, usual):
        taken = {note.get("topicId") for note in notes.items.values()} - {None}
        return Reply(status, {"error": "no"}) if request.body.get("topicId") in taken else usual()

    service.on("POST /notes", one_to_one)
    with service:
        flags = ["--only=notes.create-get", "--only=notes.collection-*"]
        outcome = explorer.explore(service, *flags).exits(0)
        service.log.clear()
        gate(explorer, service).exits(0)
    assert outcome.verdicts()["notes.collection-add"] == "pass"
    assert outcome.report["fields_never_accepted"] == []
    assert outcome.report["left_behind"] == []
    assert status not in {each.status for each in service.calls("POST /notes")}


def test_sharing_ends_when_a_linked_record_is_full(explorer):
    service, notes = library()
    uses = []

    def at_most_five(request, usual):
        uses.append(request.body.get("shelfId"))
        is_full = uses.count(uses[-1]) > 5
        return Reply(400, {"error": "shelfId: no room"}) if is_full else usual()

    service.on("POST /notes", at_most_five)
    verdicts = quiet(explorer, service, ["--only=notes.*"]).verdicts()
    assert verdicts["notes.create-get"] == verdicts["notes.collection-add"] == "pass"
    assert [each.status for each in service.calls("POST /notes")].count(400) <= 3
    assert notes.items == {}
