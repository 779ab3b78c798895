"""The domain file: what plan writes there, and what a person's statements change."""

import copy
import json
import re

import jsonschema
import pytest
import yaml
from depot_service import is_empty, shipment_service
from explorer import ALICE
from harness import SOURCE_DIR
from quirky_service import (
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    object_of,
    operation_of,
    query_of,
)

SCHEMA = json.loads((SOURCE_DIR / "runner/domain.schema.json").read_text())
SHOP = SOURCE_DIR / "samples/shop/openapi.yaml"
DOCUMENTS = [SHOP, *sorted(SOURCE_DIR.glob("tests/services/*/openapi.json"))]
DOMAIN = ("--domain", "domain.yaml")

SETUP = """\
format: 1
# What we know of shipments.
stated:
  resources:
    orders.shipments:
      setup:   # a seal comes from a parcel
        - {call: "POST /orders/{id}/parcels", "on": parent, as: parcel}
      body: {seal: $parcel/stamp}
      marker: note
"""


def state(explorer, **facts):
    explorer.write("domain.yaml", yaml.safe_dump({"format": 1, "stated": facts}))


def read(explorer):
    return yaml.safe_load((explorer.folder / "domain.yaml").read_text())


class TestPlan:
    @pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.parent.name)
    def test_what_is_inferred_fits_the_schema_and_can_be_stated(self, explorer, document):
        plain = explorer.plan(document, *DOMAIN).exits(0)
        file = read(explorer)
        jsonschema.validate(file, SCHEMA)
        assert len(file["inferred"]["resources"]) >= 3
        state(explorer, **file["inferred"])
        stated = explorer.plan(document, *DOMAIN).exits(0)
        assert stated.report["relations"] == plain.report["relations"]
        assert read(explorer)["inferred"] == file["inferred"]

    @pytest.mark.parametrize("line_end", ["\n", "\r\n"])
    def test_it_rewrites_only_what_is_inferred(self, explorer, line_end):
        text = (SETUP + "inferred: {resources: {stale: {}}}\n# The end.\n").replace("\n", line_end)
        path = explorer.write("domain.yaml", text)
        with shipment_service() as service:
            explorer.plan(service.document, *DOMAIN).exits(0)
        after = path.read_bytes().decode()
        assert after.startswith(SETUP.replace("\n", line_end))
        assert after.endswith(line_end + "# The end." + line_end)
        file = read(explorer)
        assert set(file["inferred"]["resources"]) == {
            "orders",
            "orders.parcels",
            "orders.shipments",
        }
        assert file["inferred"]["resources"]["orders.shipments"]["marker"] == "seal"
        jsonschema.validate(file, SCHEMA)

    @pytest.mark.parametrize(
        ("before", "after", "message"),
        [
            ("format: 1", "format: 2", "1:1: .* reads format 1"),
            ("stated", "statd", '3:1: .*did you mean "stated"'),
            ("orders.shipments", "orders.shipment", '5:5: .*did you mean "orders.shipments"'),
            ("marker: note", "marker: nte", '9:7: .*did you mean "/note"'),
            ("marker: note", "makrer: note", '9:7: .*did you mean "marker"'),
            ("{seal:", "{sael:", '8:14: .*did you mean "seal"'),
            ("$parcel/", "$packet/", "8:14: .*names no earlier call"),
            ("/parcels", "/packets", "7:12: step 1: "),
            ("marker: note", "fields: {note: {refers: order}}", '9:23: .*did you mean "orders"'),
            ("marker: note", "delete: 'DELETE /orders/{id}'", "9:7: .*cannot be its delete"),
        ],
    )
    def test_a_mistake_has_its_line_and_the_file_stays(self, explorer, before, after, message):
        path = explorer.write("domain.yaml", SETUP.replace(before, after))
        with shipment_service() as service:
            outcome = explorer.plan(service.document, *DOMAIN).exits(2)
        assert re.search("domain.yaml:" + message, outcome.output), outcome.output
        assert path.read_text() == SETUP.replace(before, after)

    def test_the_schema_has_the_keys_that_the_program_takes(self, explorer):
        for kind, facts in [
            ("resource", {"resources": {"orders": {"zzzzzz": 1}}}),
            ("parameter", {"lists": {"GET /orders": {"status": {"zzzzzz": 1}}}}),
        ]:
            state(explorer, **facts)
            known = explorer.plan(SHOP, *DOMAIN).exits(2).output.partition("there are: ")[2]
            assert set(known.strip().split(", ")) == set(SCHEMA["definitions"][kind]["properties"])
        keys = SCHEMA["definitions"]["field"]["properties"]
        state(explorer, resources={"products": {"fields": {"price": dict.fromkeys(keys)}}})
        explorer.plan(SHOP, *DOMAIN).exits(0)
        names = (SOURCE_DIR / "runner/src/explore/domain/fact_names.h").read_text()
        assert set(re.findall(r'NamedTrait\{"(\w+)"', names)) < set(keys)

    def test_the_sample_for_gitea_fits_the_schema(self):
        sample = yaml.safe_load((SOURCE_DIR / "samples/gitea/domain.yaml").read_text())
        jsonschema.validate(sample, SCHEMA)
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"stated": {"resources": {"a": {"makrer": "b"}}}}, SCHEMA)

    def test_null_removes_a_fact_and_its_relations(self, explorer):
        before = explorer.plan(SHOP).exits(0).ids()
        orders = {"states": None, "price": None, "private": None}
        lists = {"GET /products": None}
        state(explorer, resources={"wishlists": None, "orders": orders}, lists=lists)
        gone = before - explorer.plan(SHOP, *DOMAIN).exits(0).ids()
        for start in [
            "wishlists.create-get",
            "orders.transition",
            "orders.totals-add",
            "products.filter",
        ]:
            assert any(each.startswith(start) for each in gone), start
        assert "orders.create-get" not in gone


class TestExplore:
    def test_a_setup_opens_every_pattern_and_the_gate_obeys_it(self, explorer):
        only = "--only", "orders.shipments.c*"
        with shipment_service() as service:
            blocked = explorer.explore(service, *only)
            assert set(blocked.verdicts().values()) == {"inconclusive"}
            explorer.write("domain.yaml", SETUP)
            opened = explorer.explore(service, *only, *DOMAIN).exits(0)
            assert opened.ids(verdict="pass") == blocked.ids()
            gate = "run", *explorer.aimed_at(service), *ALICE, "--allow-writes"
            assert explorer.call(*gate, *DOMAIN).exits(0).ids(verdict="pass") == blocked.ids()
        assert is_empty(service)
        with shipment_service(loses_note=True) as service:
            failed = explorer.explore(service, *only, *DOMAIN).exits(1).ids(verdict="fail")
        assert "orders.shipments.create-get" in failed

    def test_a_create_gets_a_parameter_that_its_document_lacks(self, explorer):
        only = "--only", "notes.create-get"
        with Service(Collection()) as service:
            service.on(
                "POST /notes",
                lambda request, usual: usual() if request.query == {"shelf": "7"} else Reply(400),
            )
            state(explorer, resources={"notes": {"parameters": {"shelf": 7}}})
            assert '"?shelf"' in explorer.explore(service, *only, *DOMAIN).exits(2).output
            state(explorer, resources={"notes": {"parameters": {"?shelf": 7}}})
            explorer.explore(service, *only, *DOMAIN).exits(0)

    def test_a_remedy_names_a_line_for_the_file(self, explorer):
        with shipment_service() as service:
            outcome = explorer.explore(service, "--only", "orders.shipments.create-get")
        line = outcome.report["undecided"][0]["domain"]
        assert line in outcome.output
        assert yaml.safe_load(line)["stated"]["resources"]["orders.shipments"]["body"] == {
            "seal": "..."
        }

    def test_a_list_gets_the_stated_value_of_its_path(self, explorer):
        only = "--only", "*logs*"
        with Service() as service:
            logs = operation_of({"type": "array", "items": object_of({"id": INTEGER})})
            service.serve(
                "GET /days/{day}/logs", logs, lambda *_: Reply(200, [{"id": 1}, {"id": 2}])
            )
            line = explorer.explore(service, *only).exits(2).report["undecided"][0]["domain"]
            explorer.write("domain.yaml", line.replace("...", "7"))
            explorer.explore(service, *only, *DOMAIN).exits(0)
        assert {each.path for each in service.calls("GET /days*")} == {"/days/7/logs"}

    def test_values_and_references_are_used(self, explorer):
        depots = Collection("depots", {"title": TEXT}, shown={"tag": TEXT})
        depots.on_write = lambda depot: depot.update(tag=f"d{depot['id']}")

        def refusal(trip):
            is_known = trip.get("origin") in [each["tag"] for each in depots.items.values()]
            return None if is_known and trip.get("way") in ("post", "courier") else "no"

        trips = Collection("trips", {"title": TEXT, "origin": TEXT, "way": TEXT}, refusal=refusal)
        fields = {"origin": {"refers": "depots/tag"}, "way": {"values": ["post", "courier"]}}
        fields["way"]["required"] = True
        state(explorer, resources={"trips": {"fields": fields}})
        with Service(depots, trips) as service:
            service.require("POST /trips", "origin")
            explorer.explore(service, "--only", "trips.create-get").exits(2)
            explorer.explore(service, "--only", "trips.create-get", *DOMAIN).exits(0)

    @pytest.mark.parametrize(("slack", "code"), [(0, 0), (10**6, 1)])
    def test_a_stated_filter_is_checked(self, explorer, slack, code):
        def bounded(request, usual):
            least = int(request.query.get("zq", -(10**9))) - slack
            reply = usual()
            if reply.status == 200:
                reply.body = [each for each in reply.body if each.get("rank", -(10**9)) >= least]
            return reply

        state(explorer, lists={"GET /notes": {"zq": {"at_least": "/rank", "inclusive": True}}})
        with Service(Collection(fields={"title": TEXT, "rank": INTEGER})) as service:
            service.operation("GET /notes")["parameters"] = query_of({"zq": INTEGER})
            service.on("GET /notes", bounded)
            assert not [each for each in explorer.plan(service.document).ids() if "zq" in each]
            explorer.explore(service, "--only", "*zq*", *DOMAIN).exits(code)

    @pytest.mark.parametrize(("kept", "verdict"), [(slice(None), "pass"), (slice(3), "fail")])
    def test_a_field_that_is_shown_elsewhere_is_compared_there(self, explorer, kept, verdict):
        notes = Collection(
            fields={"title": TEXT, "to": TEXT},
            shown={"recipient": {"type": "object", "properties": {"name": TEXT}}},
            on_read=lambda note: note.update(recipient={"name": note.pop("to", "")[kept]}),
        )
        state(explorer, resources={"notes": {"fields": {"to": {"shown_as": "/recipient/name"}}}})
        with Service(notes) as service:
            outcome = explorer.explore(
                service, "--only", "*.create-get", "--only", "steps.*", *DOMAIN
            )
        assert outcome.verdicts() == {"notes.create-get": "pass", "steps.notes-shows-to": verdict}

    def test_a_stated_id_finds_a_record_that_no_name_points_to(self, explorer):
        notes = Collection(key="zq", shown=dict.fromkeys("abcdefghijkl", INTEGER))
        notes.on_write = lambda note: note.update(
            {name: 900 + ord(name) for name in "abcdefghijkl"}
        )
        state(explorer, resources={"notes": {"id": "/zq"}})
        with Service(notes) as service:
            paths = service.document["paths"]
            document = copy.deepcopy(service.document)
            document["paths"]["/notes/{ref}"] = json.loads(
                json.dumps(paths["/notes/{zq}"]).replace('"name": "zq"', '"name": "ref"')
            )
            del document["paths"]["/notes/{zq}"]
            spec = explorer.write("other.json", document)
            flags = (
                *explorer.aimed_at(service)[1:],
                *ALICE,
                "--allow-writes",
                "--only",
                "*.create-get",
            )
            explorer.call("explore", spec, *flags, *DOMAIN).exits(0)
            assert {each.status for each in service.calls("GET /notes/{zq}")[:3]} == {200}
            assert is_empty(service)

    def test_a_key_tells_apart_records_that_have_no_id_and_no_marker(self, explorer):
        notes = Collection()
        votes = Collection("votes", {"mood": TEXT}, methods=(), parent=notes)
        votes.on_read = lambda vote: vote.pop("id")
        moods = [f"mood{each}" for each in range(20)]
        votes.refusal = lambda vote: None if vote["mood"] in moods else "no"
        facts = {"fields": {"mood": {"values": moods}}}
        only = "--only", "notes.votes.collection-add"

        def once(request, usual):
            vote = {"_parent": int(request.parameters[0]), "mood": request.body.get("mood")}
            is_known = any(vote.items() <= each.items() for each in votes.items.values())
            return Reply(200, {"mood": vote["mood"]}) if is_known else usual()

        with Service(notes, votes) as service:
            service.on("POST */votes", once)
            state(explorer, resources={"notes.votes": facts})
            assert "not be found again" in explorer.explore(service, *only, *DOMAIN).exits(2).output
            state(explorer, resources={"notes.votes": facts | {"key": ["/mood"]}})
            explorer.explore(service, *only, *DOMAIN).exits(0)

    def test_a_key_finds_a_record_whose_create_answers_with_nothing(self, explorer):
        notes = Collection()
        votes = Collection("votes", {"mood": TEXT}, methods=(), parent=notes)
        votes.shown = {"cast": object_of({"mood": TEXT})}
        votes.on_read = lambda v: v.update(cast={"mood": v.pop("mood")}, _id=v.pop("id"))
        moods = [f"mood{each}" for each in range(200)]
        facts = {"fields": {"mood": {"values": moods, "unique": True}}, "key": ["/cast/mood"]}
        state(explorer, resources={"notes.votes": facts})
        only = "--only=notes.votes.collection-add", "--only=notes.votes.no-repeats"

        def silently_once(request, usual):
            vote = {"_parent": int(request.parameters[0]), "mood": request.body.get("mood")}
            is_known = any(vote.items() <= each.items() for each in votes.items.values())
            return Reply(409 if is_known else usual().status)

        with Service(notes, votes) as service:
            service.on("POST */votes", silently_once)
            outcome = explorer.explore(service, *only, *DOMAIN).exits(0)
        assert list(outcome.verdicts().values()) == ["pass", "pass"], outcome.output

    def test_a_parameter_in_the_path_of_a_list_names_its_holder(self, explorer):
        notes = Collection()
        votes = Collection("votes", parent=notes)
        twin = "GET /paged/notes/{key}/votes"

        def votes_of(request, _):
            own = [v for v in votes.items.values() if v["_parent"] == int(request.parameters[0])]
            return Reply(200, list(map(votes.show, own)))

        only = "--only=paged.notes.votes.collection-add"
        with Service(notes, votes) as service:
            service.serve(twin, copy.deepcopy(service.operation(f"GET {votes.path}")), votes_of)
            service.operation(twin)["operationId"] = "paged"
            assert "no value is known for {key}" in explorer.explore(service, only).exits(2).output
            state(explorer, lists={twin: {"key": {"refers": "notes"}}})
            explorer.explore(service, only, *DOMAIN).exits(0)
            state(explorer, lists={twin: {"key": {"refers": "notes.votes"}}})
            assert "that ends the address" in explorer.explore(service, only, *DOMAIN).output

    def test_stated_orders_replace_a_guessed_minus(self, explorer):
        def order(request, usual):
            rises = request.query.get("order_by") == "name:asc"
            items = usual().body
            return Reply(200, sorted(items, key=lambda note: note["name"], reverse=not rises))

        by_name = {"name": "descending", "name:asc": "ascending", "name:desc": "descending"}
        sorts = {value: {"by": "/name", "order": way} for value, way in by_name.items()}
        state(explorer, lists={"GET /notes": {"order_by": {"sorts": sorts}}})
        with Service(Collection(fields={"name": TEXT})) as service:
            service.operation("GET /notes")["parameters"] += query_of({"order_by": TEXT})
            service.on("GET /notes", lambda r, usual: order(r, usual) if r.query else usual())
            outcome = explorer.explore(service, "--only=notes.sort-*name*", *DOMAIN).exits(0)
        assert outcome.verdicts()["notes.sort-reversal.name:asc"] == "pass"
        assert not [each for each in service.calls("GET /notes") if "-name" in each.query_text]

    def test_a_field_that_only_an_update_has_can_be_required(self, explorer):
        state(explorer, resources={"notes": {"fields": {"reason": {"required": True}}}})
        only = "--only=notes.other-fields-stay.patch"
        with Service() as service:
            body = object_of({"title": TEXT, "text": TEXT, "reason": TEXT})
            service.operation("PATCH /notes/{id}").update(
                requestBody=operation_of(body=body)["requestBody"]
            )
            service.on("PATCH *", lambda r, usual: usual() if "reason" in r.body else Reply(400))
            explorer.explore(service, only).exits(2)
            explorer.explore(service, only, *DOMAIN).exits(0)

    def test_records_with_few_keys_get_parents_of_their_own(self, explorer):
        notes = Collection()
        votes = Collection("votes", {"mood": TEXT}, methods=(), parent=notes)
        votes.on_read = lambda vote: vote.pop("id")

        def once(request, usual):
            vote = {"_parent": int(request.parameters[0]), "mood": request.body.get("mood")}
            is_known = any(vote.items() <= each.items() for each in votes.items.values())
            return Reply(409) if is_known else usual()

        facts = {"fields": {"mood": {"values": ["glad", "sad"]}}, "key": ["/mood"]}
        state(explorer, resources={"notes.votes": facts})
        only = "--only=notes.votes.create-get", "--only=notes.votes.no-repeats"
        with Service(notes, votes) as service:
            service.on("POST */votes", once)
            outcome = explorer.explore(service, *only, *DOMAIN).exits(0)
        assert list(outcome.verdicts().values()) == ["pass", "pass"], outcome.output


class TestGuards:
    def test_a_setup_cannot_leave_the_scope(self, explorer):
        explorer.write("domain.yaml", SETUP)
        with shipment_service() as service:
            flags = "--only", "orders.shipments.create-get", "--exclude-path", "*/parcels*"
            assert "--exclude-path" in explorer.explore(service, *flags, *DOMAIN).exits(2).output
        assert service.calls("* */parcels*") == []

    def test_a_setup_cannot_change_an_older_record(self, explorer):
        removal = {"call": "DELETE /notes/{id}", "parameters": {"id": 1}}
        state(explorer, resources={"notes": {"setup": [removal]}})
        with Service() as service:
            service.collections[0].add({"title": "old"})
            outcome = explorer.explore(service, "--only", "*.create-get", *DOMAIN).exits(2)
        assert "would change what this run did not create" in outcome.output
        assert service.writes() == []

    @pytest.mark.parametrize("more", [{}, {"each": [1, 2], "together": True}])
    def test_a_setup_that_needs_itself_ends(self, explorer, more):
        state(explorer, resources={"notes": {"setup": [{"call": "POST /notes"} | more]}})
        with Service() as service:
            outcome = explorer.explore(service, "--only", "*.create-get", *DOMAIN).exits(2)
        assert "without one of its own kind" in outcome.output

    def test_a_proposed_setup_cannot_put_a_url_together(self, explorer):
        facts = {"resources": {"notes": {"body": {"text": '$("a:/" + "/b")'}}}}
        explorer.write("domain.yaml", {"proposed": facts})
        with Service() as service:
            outcome = explorer.explore(service, "--only", "*.create-get", *DOMAIN).exits(2)
        assert "may not send a URL" in outcome.output
        assert service.writes() == []

    def test_a_stated_read_cannot_claim_another_record(self, explorer):
        cards = Collection("cards", {"colour": TEXT})
        old = [copy.deepcopy(cards.add({"colour": "red"})) for _ in range(30)]
        state(explorer, resources={"notes": {"read": "GET /cards/{id}"}, "cards": None})
        with Service(Collection(), cards) as service:
            explorer.explore(service, "--only", "notes.*", *DOMAIN)
        assert service.calls("POST /notes") != []
        assert [each.operation for each in service.writes() if "cards" in each.path] == []
        assert list(cards.items.values()) == old

    def test_a_model_cannot_make_a_create_of_any_write(self, explorer):
        facts = {"resources": {"payouts": {"create": "POST /payouts"}}}
        explorer.write("domain.yaml", {"proposed": facts})
        with Service() as service:
            service.describe("POST /payouts", operation_of())
            assert "only a person" in explorer.plan(service.document, *DOMAIN).exits(2).output
            state(explorer, **facts)
            assert "payouts: create" in explorer.plan(service.document, *DOMAIN).exits(0).output


def test_a_failure_on_a_proposal_is_a_question_until_it_is_accepted(explorer):
    explorer.write("domain.yaml", SETUP.replace("stated", "proposed"))
    flags = "--only", "orders.shipments.create-get", *DOMAIN
    with shipment_service(loses_note=True) as service:
        asked = explorer.explore(service, *flags)
        assert asked.code != 1
        assert "a model proposed" in asked.relation()["question"]
        assert "$parcel/stamp" in explorer.call("review", "--list", *DOMAIN).exits(0).output
        explorer.call("review", "--accept", "domain", *DOMAIN).exits(0)
        assert read(explorer) == yaml.safe_load(SETUP)
        explorer.explore(service, *flags).exits(1)
