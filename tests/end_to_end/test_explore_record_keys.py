"""Records whose key is not where it usually is."""

import pytest
from quirky_service import (
    TEXT,
    Collection,
    Reply,
    Service,
    choice_of,
    object_of,
    operation_of,
)
from twins import NOT_FOUND, TWINS, check


class TestARecordWhoseFieldsAreInOneMember:
    """Requests have only `config`, and replies have the id beside it."""

    @staticmethod
    def service():
        config = object_of({"title": TEXT, "text": TEXT}, "title")
        boxes = Collection("boxes", {"config": config}, methods=("DELETE",))
        return Service(boxes), boxes

    @TWINS
    def test_is_found_in_its_list(self, explorer, is_faulty):
        service, boxes = self.service()
        boxes.is_listed = lambda box: not is_faulty or box["id"] % 3 > 0
        check(explorer, service, "boxes.collection-add", is_faulty, ["--only=*.collection-add"])

    def test_is_not_deleted_if_it_was_there_before(self, explorer):
        service, boxes = self.service()
        old = boxes.add({"config": {"title": "Old"}})

        def upsert(request, usual):
            old.update(request.body)
            return Reply(200, boxes.show(old))

        service.on("POST /boxes", upsert)
        with service:
            outcome = explorer.explore(service)
        assert list(boxes.items) == [old["id"]]
        assert outcome.report["findings"] == []
        assert len(service.calls("POST /boxes")) == 1


class TestAPathThatTakesAnotherKeyThanTheId:
    @staticmethod
    def service(shows_key):
        notes = Collection(shown={"external_id": TEXT}, methods=("GET", "DELETE"))
        if shows_key:
            notes.on_read = lambda note: note.update(external_id=f"ext-{note['id']:020}")
        service = Service(notes)
        service.document["paths"]["/notes/{id}"]["parameters"][0]["schema"] = TEXT

        def by_key(request, usual):
            if not request.parameters[0].startswith("ext-"):
                return NOT_FOUND
            request.parameters = [str(int(request.parameters[0][4:]))]
            return usual()

        service.on("* /notes/{id}", by_key)
        return service, notes

    def test_gets_the_key_that_a_read_confirms(self, explorer):
        service, notes = self.service(shows_key=True)
        check(explorer, service, "notes.create-get")
        assert notes.items == {}

    def test_is_not_looked_for_with_each_text_of_old_records(self, explorer):
        service, notes = self.service(shows_key=False)
        del service.document["paths"]["/notes"]["post"]
        notes.add({"action": "Notes.get_list.of_a_user"})
        with service:
            explorer.explore(service)
        assert {each.parameters[0] for each in service.calls("GET /notes/{id}")} == {"1"}

    def test_is_asked_about_if_no_reply_shows_that_key(self, explorer):
        with self.service(shows_key=False)[0] as service:
            report = explorer.explore(service, "--only=notes.create-get").report
        assert report["findings"] == []
        assert "take the id that its list shows?" in str(report["questions"])


@pytest.mark.parametrize(("digits", "verdict"), [(40, "pass"), (2, "inconclusive")])
def test_a_record_with_no_id_and_no_marker_goes_by_its_key(explorer, digits, verdict):
    keys = {}
    body = object_of({"alg": choice_of("ed", "rsa")}, "alg")
    shown = object_of({"multikey": TEXT, "alg": TEXT, "usage": TEXT})

    def create(request, _):
        key = f"z{len(keys):0{digits}}"
        keys[key] = {"multikey": key} | request.body
        return Reply(201, keys[key])

    def read(request, _):
        key = keys.get(request.parameters[0])
        return Reply(200, key | {"usage": "none"}) if key else NOT_FOUND

    service = Service()
    service.serve("POST /signers", operation_of(shown, body), create)
    service.serve("GET /signers/{multikey}", operation_of(shown), read)
    service.document["paths"]["/signers/{multikey}"]["parameters"][0]["schema"] = TEXT
    with service:
        outcome = explorer.explore(service, "--only=signers.create-get")
    assert outcome.verdicts() == {"signers.create-get": verdict}


@TWINS
def test_a_record_that_only_its_list_shows_is_found_after_a_change_of_name(explorer, is_faulty):
    def cut(note):
        if is_faulty and note.get("_is_old"):
            note["name"] = note["name"][:20]
        note["_is_old"] = True

    notes = Collection(fields={"name": TEXT}, methods=("PUT", "DELETE"), on_write=cut)
    check(explorer, Service(notes), "notes.last-write-wins.put", is_faulty)
    assert notes.items == {}
