"""Documents that leave a body out, or whose parameters mean something else than they seem to."""

from dataclasses import replace
from decimal import Decimal
from functools import partial

import pytest
from quirky_service import (
    FLAG,
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    array_of,
    choice_of,
    described,
    object_of,
    operation_of,
    query_of,
)
from twins import NOT_FOUND, TWINS, check, edited, quiet


class TestAWriteWithNoDocumentedBody:
    @staticmethod
    def service(notes, can_refuse=True):
        service = Service(notes)
        for name in ("POST /notes", "PATCH /notes/{id}"):
            del service.operation(name)["requestBody"]
        if can_refuse:
            service.operation("POST /notes")["responses"]["400"] = {"description": "Invalid"}
        return service

    @TWINS
    @pytest.mark.parametrize("relation", ["notes.create-get", "notes.last-write-wins.patch"])
    def test_borrows_the_fields_of_its_record(self, explorer, relation, is_faulty):
        def cut(note):
            if is_faulty and "text" in note:
                note["text"] = note["text"][:50]

        check(explorer, self.service(Collection(on_write=cut)), relation, is_faulty)

    def test_is_only_asked_about_a_field_that_it_never_keeps(self, explorer):
        notes = Collection(shown={"summary": TEXT}, on_read=lambda note: note.update(summary=""))
        questions = quiet(explorer, self.service(notes)).report["questions"]
        assert "Should POST /notes keep `summary`?" in str(questions)

    def test_is_not_blamed_for_a_crash_on_a_guess(self, explorer):
        service = self.service(Collection())
        service.on("POST /notes", lambda *_: Reply(500))
        with service:
            assert explorer.explore(service).report["server_errors"] == []

    def test_gets_none_unless_it_can_refuse_one(self, explorer):
        with self.service(Collection(), can_refuse=False) as service:
            explorer.explore(service)
        assert {each.text for each in service.calls("POST /notes")} == {""}


@TWINS
def test_a_record_is_looked_for_where_its_body_put_it(explorer, is_faulty):
    def in_its_realm(request, usual):
        key = request.parameters[0]
        note = notes.items.get(int(key), {}) if key.isdecimal() else {}
        is_here = note.get("Realm", "main") == request.query.get("realm", "main")
        return usual() if is_here else NOT_FOUND

    notes = Collection(
        fields={"title": TEXT, "text": TEXT, "Realm": TEXT},
        on_write=lambda note: is_faulty and note.update(text=""),
    )
    service = Service(notes)
    for method in ("GET", "PATCH", "DELETE"):
        service.operation(f"{method} /notes/{{id}}")["parameters"] = query_of({"realm": TEXT})
    service.on("* /notes/{id}", in_its_realm)
    check(explorer, service, "notes.create-get", is_faulty)
    assert any("realm" in each.query for each in service.calls("DELETE *"))
    assert notes.items == {}


class TestAFromThatTakesAnId:
    @staticmethod
    def service(names_next, skips=0):
        def newest_first(request, _):
            start, size = int(request.query.get("from", 10**9)), int(request.query.get("limit", 20))
            rest = [notes.show(notes.items[key]) for key in sorted(notes.items) if key <= start]
            rest.reverse()
            after = rest[size + skips]["id"] if len(rest) > size + skips else None
            return Reply(200, {"items": rest[:size]} | ({"next": after} if names_next else {}))

        notes = Collection(filters=("title",))
        for number in range(9):
            notes.add({"title": f"Old {number}"})
        members = {"items": array_of(object_of({"id": INTEGER} | notes.fields))}
        page = object_of(members | ({"next": INTEGER} if names_next else {}))
        service = Service(notes)
        paging = query_of({"from": INTEGER, "limit": INTEGER})
        service.serve("GET /notes", operation_of(page, parameters=paging), newest_first)
        return service

    @TWINS
    def test_gets_the_number_that_a_page_names_as_next(self, explorer, is_faulty):
        check(explorer, self.service(True, skips=int(is_faulty)), "notes.pages", is_faulty)

    def test_is_found_to_be_no_offset(self, explorer):
        pages = quiet(explorer, self.service(False)).relation(id="notes.pages")
        assert pages["message"] == "`from` of GET /notes is no offset"


class TestAFilterThatTakesAnotherFormThanItsItemsShow:
    @staticmethod
    def service(name, shown, show, description="", selects=lambda note, value: False):
        notes = Collection(shown={name: shown})
        notes.on_read = lambda note: note.update({name: show(note)})
        service = Service(notes)
        knob = {name: described(TEXT, f"{description} to filter by.")}
        service.operation("GET /notes")["parameters"] += query_of(knob)

        def select(request, usual):
            if name not in request.query:
                return usual()
            return edited(usual(), lambda all: [n for n in all if selects(n, request.query[name])])

        service.on("GET /notes", select)
        return service

    def test_is_asked_about_if_the_service_made_the_text(self, explorer):
        service = self.service("msgid", TEXT, lambda note: f"<{note['id']}@mail>")
        questions = quiet(explorer, service).report["questions"]
        assert "Should `msgid` take a value as the items show it?" in str(questions)

    def test_fails_if_the_run_wrote_the_text(self, explorer):
        service = Service(Collection(filters=("title",)))
        service.on("GET /notes", lambda r, usual: Reply(200, []) if r.query else usual())
        check(explorer, service, "notes.filter.title", is_faulty=True)

    @pytest.mark.parametrize("is_list", [False, True])
    def test_gets_the_id_that_its_description_asks_for(self, explorer, is_list):
        link = object_of({"id": INTEGER, "name": TEXT})

        def show(note):
            series = {"id": note["id"] % 2 + 1, "name": f"Series {note['id'] % 2}"}
            return [series] if is_list else series

        def selects(note, value):
            return str(note["id"] % 2 + 1) == value

        shown = array_of(link) if is_list else link
        service = self.service("series", shown, show, "An ID of a series", selects)
        check(explorer, service, "notes.filter.series")


@pytest.mark.parametrize(("location", "is_followed"), [("/notes/", True), ("/drafts", False)])
def test_a_write_follows_a_redirect_that_only_adds_a_slash(explorer, location, is_followed):
    service = Service(notes := Collection())

    def with_slash(request, usual):
        if request.operation == "POST /notes":
            return Reply(301, headers={"Location": location})
        if request.method != "POST":
            return usual()
        return notes.answer(replace(request, operation="POST /notes"), "alice")

    service.on("*", with_slash)
    with service:
        verdicts = explorer.explore(service, "--only=notes.create-get").verdicts()
    assert (verdicts["notes.create-get"] == "pass") == is_followed
    assert "/drafts" not in {each.path for each in service.log}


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


@pytest.mark.parametrize(("has_switch", "verdict"), [(True, "inconclusive"), (False, "fail")])
def test_a_list_may_keep_some_records_behind_a_switch(explorer, has_switch, verdict):
    service = Service(Collection(fields={"title": TEXT, "is_model": FLAG}))
    service.operation("GET /notes")["parameters"] += query_of({"models": FLAG | {"default": False}})

    def select(request, usual):
        wanted = has_switch and request.query.get("models") == "true"
        return edited(usual(), lambda all: [n for n in all if n.get("is_model", False) == wanted])

    service.on("GET /notes", select)
    with service:
        outcome = explorer.explore(service, "--only=notes.collection-add")
    assert outcome.verdicts() == {"notes.collection-add": verdict}


@pytest.mark.parametrize(("method", "verdict"), [("PATCH", "inconclusive"), ("PUT", "fail")])
def test_only_a_patch_may_merge_a_list_of_objects(explorer, method, verdict):
    parts = array_of(object_of({"key": TEXT, "value": TEXT}, "key", "value"))
    notes = Collection(fields={"title": TEXT, "parts": parts}, methods=("GET", method, "DELETE"))

    def merge(note):
        note["parts"] = note["_parts"] = list(
            {part["key"]: part for part in note.get("_parts", []) + note.get("parts", [])}.values()
        )

    notes.on_write = merge
    with Service(notes) as service:
        outcome = explorer.explore(service, "--only=notes.last-write-wins.*")
    assert outcome.verdicts()[f"notes.last-write-wins.{method.lower()}"] == verdict


@pytest.mark.parametrize(
    ("listed", "fetched", "is_faulty"),
    [
        ([{"name": "a"}], [{"name": "a", "value": None}], False),
        ([{"name": "a"}], [{"name": "a", "value": "b"}], True),
        ([{"at": {"tags": ["a", "b"]}}], [{"at": {"tags": ["b", "a"], "more": []}}], False),
        ([{"at": {"tags": ["a", "a"]}}], [{"at": {"tags": ["b", "a"]}}], True),
        ([{"price": "12.5"}], [{"price": "12.50"}], False),
        ([{"price": "12.5"}], [{"price": "12.05"}], True),
        ([{"code": "7"}], [{"code": "007"}], True),
    ],
)
def test_two_reads_may_write_one_value_in_two_ways(explorer, listed, fetched, is_faulty):
    notes = Collection(shown={"parts": array_of({"type": "object"})})
    notes.on_read = lambda note: note.update(parts=fetched)
    service = Service(notes)
    service.on("GET /notes", lambda _, usual: edited(usual(), partial(with_parts, listed)))
    relation = "notes.listed-equals-fetched"
    check(explorer, service, relation, is_faulty, [f"--only={relation}"])


def with_parts(parts, notes):
    return [note | {"parts": parts} for note in notes]


@TWINS
def test_a_list_may_give_only_the_id_of_a_linked_record(explorer, is_faulty):
    notes = Collection(shown={"parts": array_of(object_of({"id": INTEGER, "name": TEXT}))})
    notes.on_read = lambda note: note.update(parts=[{"id": 7, "name": "Nut"}])
    service = Service(notes)
    brief = object_of({"id": INTEGER, "title": TEXT, "parts": array_of(INTEGER)})
    service.operation("GET /notes")["responses"] = operation_of(array_of(brief))["responses"]
    service.on("GET /notes", lambda _, usual: edited(usual(), partial(with_parts, [7 + is_faulty])))
    relation = "notes.listed-equals-fetched"
    check(explorer, service, relation, is_faulty, [f"--only={relation}"])


@pytest.mark.parametrize("name", ["mark_read", "purge", "update", "reindex"])
def test_a_switch_that_makes_a_list_act_is_never_sent(explorer, name):
    service = Service()
    off = FLAG | {"default": False}
    service.operation("GET /notes")["parameters"] += query_of({name: off, "verbose": off})
    quiet(explorer, service)
    assert {key for each in service.calls("GET /notes") for key in each.query} == {"verbose"}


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

    def test_is_asked_about_if_no_reply_shows_that_key(self, explorer):
        with self.service(shows_key=False)[0] as service:
            report = explorer.explore(service, "--only=notes.create-get").report
        assert report["findings"] == []
        assert "take the id that its list shows?" in str(report["questions"])


@pytest.mark.parametrize("phase", ["Active", "Ending"])
def test_an_object_of_choices_that_came_back_may_still_be_the_servers(explorer, phase):
    status = object_of({"phase": choice_of("Active", "Ending")})
    notes = Collection(fields={"title": TEXT, "status": status}, methods=("GET", "DELETE"))
    notes.on_write = lambda note: note.update(status={"phase": phase})
    service = Service(notes)
    # One schema serves requests and replies.
    note = object_of({"id": INTEGER} | notes.fields, "title")
    service.document["components"]["schemas"] = {"Note": note}
    shared = {"$ref": "#/components/schemas/Note"}
    service.describe("POST /notes", operation_of(shared, shared))
    service.describe("GET /notes/{id}", operation_of(shared))
    with service:
        for seed in range(4):
            explorer.explore(service, "--only=notes.create-get", f"--seed={seed}").exits(0)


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
def test_a_decimal_may_come_back_with_many_zeros(explorer, is_faulty):
    amount = TEXT | {"format": "decimal", "pattern": r"^-?\d{0,12}(?:\.\d{0,30})?$"}

    def pad(note):
        if "amount" in note:
            note["amount"] = f"{Decimal(note['amount']) + is_faulty:.30f}"

    service = Service(Collection(fields={"title": TEXT, "amount": amount}, on_read=pad))
    check(explorer, service, "notes.create-get", is_faulty, ["--only=notes.create-get"])


@pytest.mark.parametrize(("kept", "is_faulty"), [(7, False), (4, True)])
def test_a_date_may_keep_only_its_month(explorer, kept, is_faulty):
    def cut(note):
        if "period" in note:
            note["period"] = note["period"][:kept]

    notes = Collection(fields={"title": TEXT, "period": TEXT | {"format": "date"}}, on_read=cut)
    notes.refusal = lambda note: None if "period" in note else "period is required"
    check(explorer, Service(notes), "notes.create-get", is_faulty, ["--only=notes.create-get"])


@pytest.mark.parametrize("name", ["number_of_parts", "numCopies", "worker_count"])
def test_a_service_is_never_asked_to_make_very_many(explorer, name):
    count = INTEGER | {"minimum": 0, "maximum": 2**31 - 1}
    service = Service(Collection(fields={"title": TEXT, name: count}))
    quiet(explorer, service)
    sent = [(each.body or {}).get(name) for each in service.writes()]
    assert 0 < max(each for each in sent if isinstance(each, int)) < 1000


@pytest.mark.parametrize(
    ("summary", "is_promised"), [("Note Folder Delete", False), ("Delete it and its notes", True)]
)
def test_a_name_made_of_two_nouns_promises_no_cascade(explorer, summary, is_promised):
    notes = Collection(fields={"title": TEXT, "folderId": INTEGER})
    with Service(notes, Collection("folders")) as service:
        service.operation("DELETE /folders/{id}")["summary"] = summary
        verdicts = explorer.explore(service).verdicts()
    assert any(".cascade" in each for each in verdicts) == is_promised


def test_a_link_that_takes_an_id_or_a_name_gets_the_id_as_a_number(explorer):
    service = Service(Collection(fields={"title": TEXT, "folder": INTEGER}), Collection("folders"))
    either = {"oneOf": [TEXT, INTEGER], "description": "Folder ID or name"}
    body = object_of({"title": TEXT, "folder": either}, "title")
    service.operation("POST /notes")["requestBody"] = operation_of(body=body)["requestBody"]
    check(explorer, service, "notes.create-get", flags=["--only=notes.create-get"])
    assert {type(each.body.get("folder", 0)) for each in service.calls("POST /notes")} == {int}
    assert any("folder" in each.body for each in service.calls("POST /notes"))


@TWINS
def test_a_record_that_only_its_list_shows_is_found_after_a_change_of_name(explorer, is_faulty):
    def cut(note):
        if is_faulty and note.get("_is_old"):
            note["name"] = note["name"][:20]
        note["_is_old"] = True

    notes = Collection(fields={"name": TEXT}, methods=("PUT", "DELETE"), on_write=cut)
    check(explorer, Service(notes), "notes.last-write-wins.put", is_faulty)
    assert notes.items == {}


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
