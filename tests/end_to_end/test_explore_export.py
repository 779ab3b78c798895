"""An exported test fails on the fault and passes once it is mended, whatever its pattern."""

import contextlib
import functools
import json
import re
import shlex
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest
import test_explore_conventions as conventions
import test_explore_members as members
import test_explore_prices as prices
import test_explore_readings as readings
import test_explore_writes as writes
from explorer import ALICE, BOB
from harness import SOURCE_DIR, run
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
)
from shop_client import DOCUMENT_PATH, running
from test_explore_shop import FAULTS, USERS
from twins import NOT_FOUND, READ_AND_DELETE, item_of

# Their calls overlap, or carry a tag from a header.
CANNOT_EXPORT = {"overlapping-writes", "overlapping-draws", "conditional-read", "conditional-write"}
# They are about GraphQL, and an exported test calls REST.
CANNOT_EXPORT |= {"pages-backward", "nested-fetch", "list-selection", "write-selection"}
CANNOT_EXPORT |= {"null-omitted", "variable-literal"}
# They compare what observers saw.
CANNOT_EXPORT |= {"quiet-read", "quiet-refusal", "quiet-retry", "one-event", "gauge-returns"}

SHOP_FAULTS = (
    "description-not-stored",
    "list-hides-description",
    "default-order-differs",
    "second-user-pays-more",
    "repeated-put-flips-stock",
    "second-delete-restores",
    "second-write-lost",
    "patch-wipes-description",
    "refused-write-kept",
    "version-restarts",
    "update-time-goes-back",
    "sold-out-unlisted",
    "deleted-still-listed",
    "wish-not-added",
    "category-filter-ignored",
    "filters-unite",
    "second-category-ignored",
    "max-price-exclusive",
    "pages-overlap",
    "cursor-repeats",
    "offset-skips-one",
    "filter-after-paging",
    "limit-one-ignored",
    "total-counts-page",
    "sort-drops-ties",
    "name-sort-backwards",
    "descending-ignored",
    "discount-on-first-item",
    "total-off-by-one",
    "bulk-costs-less",
    "second-coupon-cancels",
    "unpaid-order-ships",
    "order-open-to-others",
    "wishlists-of-all-listed",
    "product-open-to-changes",
    "export-has-all-users",
    "count-ignores-tags",
    "search-ignores-time",
    "chosen-note-lost",
    "underscore-matches-any",
    "words-mind-case",
    "zone-dropped",
    "address-replaced",
    "value-cut-to-32-bits",
    "namesake-overwritten",
    "update-takes-long-title",
    "reply-is-stale",
    "old-name-answers",
    "move-keeps-count",
    "lots-outlive-warehouse",
    "shelf-deleted-elsewhere",
    "shelf-needs-no-warehouse",
    "archive-wipes-note",
    "copy-loses-tags",
    "bulk-follows-first",
    "key-forgotten",
    "pick-takes-one",
    "quote-differs-by-user",
    "quote-stops-at-50",
)


@dataclass
class Case:
    relation: str
    # A fault of the shop, or what makes a service that is faulty or mended.
    fault: str | Callable[[bool], Service]
    needs: tuple[str, ...] = ()  # the relations that lead to it
    steps: list = field(default_factory=list)


def notes_with(fields=None, **more):
    return Collection(fields={"title": TEXT} | (fields or {}), **more)


def losing_text(is_faulty, **more):
    return Collection(on_write=lambda note: is_faulty and note.update(text="lost"), **more)


def forgetting_the_default(is_faulty):
    notes = notes_with({"pinned": FLAG | {"default": True}})
    service = Service(notes)

    def create(request, usual):
        reply = usual()
        if is_faulty and reply.status == 201 and "pinned" not in request.body:
            notes.items[reply.body["id"]]["pinned"] = False
        return reply

    service.on("POST *", create)
    return service


def crediting_alice(is_faulty):
    def credit(note):
        note["author"] = "alice" if is_faulty else note["_user"]

    service = Service(Collection(shown={"author": TEXT}, on_write=credit))
    me = operation_of(object_of({"username": TEXT}))
    service.serve("GET /me", me, lambda _, user: Reply(200, {"username": user}))
    return service


def keeping_text(is_faulty):
    resets = {"pinned": False} | ({} if is_faulty else {"text": ""})
    return writes.TestPut.notes("What is not sent is cleared.", resets)


def boards_and_cards():
    boards = Collection("boards", methods=READ_AND_DELETE, is_private=True)
    return boards, Collection("cards", methods=READ_AND_DELETE, parent=boards)


def mixing_parents(is_faulty):
    boards, cards = boards_and_cards()
    service = Service(boards, cards)
    if is_faulty:
        service.on("GET */cards", lambda *_: Reply(200, [*map(cards.show, cards.items.values())]))
    return service


def open_to_cards(is_faulty):
    boards, cards = boards_and_cards()
    service = Service(boards, cards)

    def guard(request, usual):
        is_theirs = (item_of(boards, request) or {}).get("_user") == service.user_of(request)
        return usual() if is_faulty or is_theirs else NOT_FOUND

    service.on("POST */cards", guard)
    return service


def miscounting(is_faulty):
    boards, cards = boards_and_cards()
    boards.shown = {"card_count": INTEGER}

    def count(board):
        own = [each for each in cards.items.values() if each["_parent"] == board["id"]]
        board["card_count"] = min(len(own), 1) if is_faulty else len(own)

    boards.on_read = count
    return Service(boards, cards)


def pricing_once(is_faulty):
    def price(booking):
        return booking.get("total") if is_faulty and "total" in booking else 50 * booking["nights"]

    nights = {"nights": prices.NIGHTS | {"default": 1}}
    return prices.bookings(nights, price, methods=("GET", "PATCH", "DELETE"))


def misquoting(is_faulty):
    return prices.TestQuotes.quoted("POST", prices.TestQuotes.PROMISE, lambda _: 7 * is_faulty)


def never_listing_drafts(is_faulty):
    def is_listed(note):
        return note["status"] != "draft" and not (is_faulty and note["_first"] == "draft")

    def store(note):
        note.setdefault("_first", note["status"])

    status = {"status": choice_of("published", "draft") | {"default": "published"}}
    return Service(notes_with(status, is_listed=is_listed, on_write=store))


def ignoring_the_switch(is_faulty):
    notes = notes_with({"archived": FLAG})
    service = Service(notes)
    switch = {"name": "include_archived", "in": "query", "schema": FLAG}
    service.operation("GET /notes")["parameters"].append(switch)

    def select(request, usual):
        reply = usual()
        if is_faulty or reply.status != 200 or request.query.get("include_archived") == "true":
            return reply
        return Reply(200, [each for each in reply.body if not each.get("archived")])

    service.on("GET /notes", select)
    return service


def minding_case(is_faulty):
    def finds(title, word):
        return word in title if is_faulty else word.lower() in title.lower()

    return writes.TestSearch.searching("A substring of the title, case-insensitive.", finds)


def sorting_by_one_key(is_faulty):
    books = conventions.TestSecondSortKeys()
    return books.sorting(described(TEXT, books.SAYS), lambda keys: keys[:1] if is_faulty else keys)


def ignoring_every_sort_key(is_faulty):
    stocks = conventions.TestSortKeysThatTheDocumentDoesNotName()
    return stocks.service(pens=stocks.ALL, inks=() if is_faulty else stocks.ALL)


def read_only_by_list(is_faulty):
    """The mended one has more notes, so an item's place in the list differs."""
    notes = losing_text(is_faulty, methods=("DELETE",))
    for _ in range(0 if is_faulty else 3):
        notes.add({"title": "Old", "text": "old"})
    return Service(notes)


def answering_by_location(is_faulty):
    notes = losing_text(is_faulty)
    service = Service(notes)

    def create(_, usual):
        reply = usual()
        if reply.status != 201:
            return reply
        return Reply(201, headers={"Location": f"/notes/{reply.body['id']}"})

    service.on("POST *", create)
    return service


def hiding_a_namesake(is_faulty):
    """All notes have one name, and a deleted one stays listed."""
    notes = Collection(shown={"name": TEXT}, on_write=lambda note: note.update(name="Note"))
    service, gone = Service(notes), []

    def remove(request, usual):
        if is_faulty and (note := item_of(notes, request)):
            gone.append(notes.show(note))
        return usual()

    service.on("DELETE *", remove)
    service.on("GET /notes", lambda _, usual: Reply(200, [*usual().body, *gone]))
    return service


def skipping_after_a_cursor(is_faulty):
    service = Service(Collection(paging="cursor"))

    def skip(request, usual):
        if is_faulty and "cursor" in request.query:
            request.query["cursor"] = f"c{int(request.query['cursor'][1:]) + 1}"
        return usual()

    service.on("GET /notes", skip)
    return service


def filtering_one_page(is_faulty):
    service = Service(notes_with({"pinned": FLAG}, paging="cursor", filters=("pinned",)))

    def forget(request, usual):
        if is_faulty and "cursor" in request.query:
            request.query.pop("pinned", None)
        return usual()

    service.on("GET /notes", forget)
    return service


def losing_the_order(is_faulty):
    def store(note):
        note["tags"] = note.get("tags", [])[:: -1 if is_faulty else 1]

    tags = described(array_of(TEXT), "Kept in the order given.")
    return Service(notes_with({"tags": tags}, on_write=store))


def teams(quirk):
    return lambda is_faulty: members.Teams(quirk if is_faulty else "", noun="labels")


def dollars(amount):
    return {"amount": amount, "currency": "USD"}


# By matcher: what it is given, a value that fails it, and one that passes.
MATCHERS = {
    "Eq": ({"a": [1]}, {"a": [2]}, {"a": [1]}),
    "Ne": (None, None, 1),
    "Lt": ("10.00", "11.00", "9.00"),
    "Le": (dollars(10), dollars(11), dollars(9)),
    "Gt": ("2031-01-01T12:00:00Z", "2031-01-01T13:00:00+02:00", "2031-01-01T11:00:00-02:00"),
    "Ge": (2, 1.5, 2),
    "Near": (2, "2.01", "2.001"),
    "JsonEq": ([1, "a"], [1], [1, "a"]),
    "JsonIncludes": ({"a": 1}, {"b": 1}, {"a": 1, "b": 1}),
    "ReadsBackAs": (" a ", "b", "a"),
    "SameItemsAs": ([1, 2], [1], [2, 1]),
    "SameSequenceAs": ([1, 2], [2, 1], [1, 2]),
    "IsReverseOf": ([1, 2], [1, 2], [2, 1]),
    "Includes": ([1], [2], [2, 1]),
    "IsIncludedIn": ([1, 2], [3], [2]),
    "IsDisjointFrom": ([1], [1], [2]),
    "Contains": ("a", ["b"], ["a"]),
    "Lacks": ("a", ["a"], ["b"]),
    "HasSubstr": (12, "a", "a12"),
    "LacksSubstr": ('"?', 'a"?', "a"),
    "SizeIs": (1, [], [1]),
    "SizeAtMost": ("1", [1, 2], [1]),
    "HasNoRepeats": (..., [1, 1], [1, 2]),
    "IsAscending": (..., ["10.00", "9.00"], ["9.00", "10.00"]),
    "IsDescending": (..., [dollars(9), dollars(10)], [dollars(10), dollars(9)]),
    "HasStatus": (200, 404, 200),
    "IsSuccess": (..., 404, 200),
    "IsRefused": (..., 200, 404),
}


def case_of_matcher(matcher):
    given, bad, good = MATCHERS[matcher]
    is_of_status = matcher in ("HasStatus", "IsSuccess", "IsRefused")

    def service_with(is_faulty):
        service, value = Service(Collection(methods=())), bad if is_faulty else good
        reply = Reply(value if is_of_status else 200, {"value": value})
        service.serve("GET /sample", operation_of(object_of({})), lambda *_: reply)
        return service

    check = {"expect": "$a.status" if is_of_status else "$a/value", "matcher": matcher}
    steps = [{"call": "GET /sample", "as": "a"}, check | ({} if given is ... else {"value": given})]
    return Case("steps.own", service_with, steps=steps)


def discounts_add_up():
    def order(name, *codes):
        body = {"items": [{"productId": "$a/id", "quantity": 1}], "couponCodes": codes}
        return {"call": "POST /orders", "as": name, "body": body}

    return [
        {"call": "POST /products", "as": "a", "body": {"price": 1000}},
        *(
            {"call": "POST /coupons", "as": name, "body": {"percent": percent}}
            for name, percent in {"b": 10, "c": 20, "d": 30}.items()
        ),
        order("e", "$b/code", "$c/code"),
        order("f", "$d/code"),
        {"expect": "$e/total", "matcher": "Eq", "value": "$f/total"},
    ]


CASES = (
    {fault: Case(FAULTS[fault], fault) for fault in SHOP_FAULTS}
    | {f"matcher-{matcher}": case_of_matcher(matcher) for matcher in MATCHERS}
    | {
        "own-steps": Case("steps.own", "discounts-do-not-add", steps=discounts_add_up()),
        "author-misses-newest": Case(
            "users.posts.author-invariance", "author-misses-newest", ("posts.collection-add",)
        ),
        "export-has-more": Case("lots.export-agrees.export", "export-has-all-users"),
        "default-forgotten": Case("notes.create-default", forgetting_the_default),
        "alice-credited": Case("notes.creator-credited", crediting_alice),
        "omitted-text-kept": Case("notes.put-replaces.put", keeping_text),
        "parents-mixed": Case("boards.cards.parent-scope", mixing_parents),
        "count-stops": Case("boards.cards.parent-count", miscounting),
        "stranger-creates": Case("boards.cards.foreign-create.other", open_to_cards),
        "stranger-removes": Case(
            "teams.labels.foreign-membership.remove.other", teams("anybody may DELETE")
        ),
        "stranger-lists": Case("teams.labels.members-only.other", teams("list is open")),
        "closed-takes-comments": Case(
            "tickets.closed-parent.add-comment",
            lambda is_faulty: writes.TestClosedParent.commented(
                "Only an open ticket takes comments.", refuses=not is_faulty
            ),
        ),
        "priced-once": Case("bookings.repriced.patch", pricing_once),
        "misquoted": Case("bookings.as-quoted.quote", misquoting),
        "draft-stays-unlisted": Case(
            "notes.listing-follows-state.status", never_listing_drafts, ("notes.collection-add",)
        ),
        "switch-ignored": Case("notes.include-switch.include_archived", ignoring_the_switch),
        "search-minds-case": Case("notes.search.q", minding_case),
        "second-key-ignored": Case("books.sort-ties", sorting_by_one_key),
        "sort-ignored": Case("inks.sort-permutes", ignoring_every_sort_key),
        "read-only-by-list": Case("notes.create-get", read_only_by_list),
        "id-only-in-location": Case("notes.create-get", answering_by_location),
        "names-repeat": Case("notes.collection-delete", hiding_a_namesake),
        "old-note-twice": Case("notes.no-repeats", readings.repeating_an_old_note),
        "cursor-skips": Case("notes.pages", skipping_after_a_cursor),
        "later-pages-unfiltered": Case("notes.pages.filtered", filtering_one_page),
        "order-lost": Case("notes.create-get", losing_the_order),
    }
)


@contextlib.contextmanager
def serving(program, explorer, case, is_faulty):
    """Gives the document, the URL and the identities."""
    if isinstance(case.fault, str):
        with running(program("shop"), *([f"--fault={case.fault}"] if is_faulty else [])) as shop:
            yield DOCUMENT_PATH, shop.url, [each.removeprefix("--identity=") for each in USERS]
        return
    service = case.fault(is_faulty)
    # No id of the exploration may do for the test.
    for collection in service.collections if explorer.state.exists() else ():
        collection._last_key += 100
    with service:
        yield explorer.write("api.json", service.document), service.url, [ALICE[1], BOB[1]]


def find(program, explorer, case):
    """Explores with every other relation rejected, and gives the failure."""
    with serving(program, explorer, case, is_faulty=True) as (document, url, identities):
        others = explorer.plan(document).ids() - {case.relation, *case.needs}
        rejected = {"standing": "rejected", "reviewed": True, "pattern": "steps"}
        explorer.write(
            ".gtest-mr/relations.json", {"format": 1, "relations": dict.fromkeys(others, rejected)}
        )
        flags = ["--allow-writes", "--settle=0.05", *(f"--identity={each}" for each in identities)]
        if case.steps:
            own = explorer.write("own/own.json", {"name": "own", "steps": case.steps})
            flags += ["--relations", own.parent]
        outcome = explorer.call("explore", document, "--url", url, *flags)
    return outcome.exits(1).relation(id=case.relation, verdict="fail")


def build(build_dir, source):
    """Compiles and links it as the build did rest_subject, with the same warnings."""
    lines = run("ninja", "-C", build_dir, "-t", "commands", "rest_subject").splitlines()
    entries = json.loads((build_dir / "compile_commands.json").read_text())
    entry = next(entry for entry in entries if entry["file"].endswith("rest_subject.cc"))
    compiling, linking = shlex.split(entry["command"]), shlex.split(lines[-1])
    linking = [
        word for word in linking if word not in (":", "&&") and "dependency-file" not in word
    ]
    old_object = compiling[compiling.index("-o") + 1]
    old_program = linking[linking.index("-o") + 1]
    built, new_object = source.with_suffix(""), source.with_suffix(".o")
    ours = {entry["file"]: source, old_object: new_object, old_program: built}
    for words in (compiling, linking):
        run(*(ours.get(word, word) for word in words), cwd=build_dir)
    return built


def suite_of(name):
    return name.title().replace("-", "")


def patterns_of_the_catalogue():
    folder = SOURCE_DIR / "runner/src/explore/patterns"
    listed = re.findall(r"\bX\((\w+)\)", (folder / "catalogue.cc").read_text())
    texts = [next(folder.rglob(f"*/{name}.cc")).read_text() for name in listed]
    return {re.search(r'kPattern\{[^"]*"(.*?)"', text)[1] for text in texts}


@pytest.fixture(scope="module")
def programs(program):
    return functools.cache(program)


@pytest.mark.outside_project
class TestExportedTests:
    @pytest.fixture(scope="class")
    def exports(self, programs, new_explorer):
        """By case, a future of its explorer, its relation and its source."""

        def export(explorer, case):
            relation = find(programs, explorer, case)
            return explorer, relation, explorer.call("export", relation["finding"]).exits(0).output

        with ThreadPoolExecutor(4) as pool:
            return {name: pool.submit(export, new_explorer(), case) for name, case in CASES.items()}

    @pytest.fixture(scope="class")
    def built(self, exports, build_dir, tmp_path_factory):
        """One program of them all, since most of the time goes to the headers."""
        source = tmp_path_factory.mktemp("export") / "exported.cc"
        source.write_text(
            "".join(
                f'#line 1 "{name}.cc"\n' + re.sub(r"Finding\w+", suite_of(name), each.result()[2])
                for name, each in exports.items()
                if not each.exception()
            )
        )
        return build(build_dir, source)

    @pytest.mark.parametrize("name", CASES)
    def test_it_fails_on_the_fault_and_passes_once_mended(self, programs, exports, built, name):
        explorer, _, source = exports[name].result()
        assert "-token" not in source

        def failures(is_faulty):
            with serving(programs, explorer, CASES[name], is_faulty) as (document, url, identities):
                env = {"MR_SPEC": document, "MR_URL": url, "MR_IDENTITY": "\n".join(identities)}
                flag = f"--gtest_filter={suite_of(name)}.*"
                output = run(built, flag, env=env, cwd=explorer.folder, status=None)
            assert "Running 1 test " in output
            return re.findall(r"^(.*): Failure\n(Value of)?", output, re.M), source + output

        line = source[: source.index("EXPECT_THAT")].count("\n") + 1
        found, story = failures(is_faulty=True)
        assert found == [(f"{name}.cc:{line}", "Value of")], story
        found, story = failures(is_faulty=False)
        assert found == [], story
        assert "[  PASSED  ] 1 test" in story

    def test_every_pattern_has_a_case_or_cannot_export(self, exports):
        covered = {each.result()[1]["pattern"] for each in exports.values()}
        assert covered.isdisjoint(CANNOT_EXPORT)
        assert covered | CANNOT_EXPORT == patterns_of_the_catalogue()


def test_every_matcher_has_a_case():
    table = (SOURCE_DIR / "runner/src/explore/verifier/matchers.cc").read_text()
    assert set(re.findall(r'\{Match::k\w+, "(\w+)"', table)) == MATCHERS.keys()


def miscounting_in_a_header(_):
    service = Service(Collection(paging="page"))
    service.operation("GET /notes")["responses"]["2XX"]["headers"] = {
        "X-Total-Count": {"schema": INTEGER}
    }
    service.on("GET /notes", lambda _, usual: Reply(200, usual().body, {"X-Total-Count": "99"}))
    return service


def listing_what_others_deleted(_):
    """Only what an earlier trial has deleted shows the fault, and no test would make that."""
    service = ignoring_the_switch(is_faulty=False)
    [notes], gone = service.collections, []

    def remove(request, usual):
        if note := item_of(notes, request):
            gone.append(notes.show(note) | {"archived": True})
        return usual()

    service.on("DELETE *", remove)
    service.on("GET /notes", lambda _, usual: Reply(200, [*usual().body, *gone]))
    return service


def needing_if_match(is_faulty):
    service = keeping_text(is_faulty)
    service.on("PUT *", lambda call, usual: usual() if "if-match" in call.headers else Reply(428))
    return service


def hiding_new_ids(is_faulty):
    service = Service(losing_text(is_faulty))
    service.on("POST *", lambda _, usual: Reply(usual().status))
    return service


@pytest.mark.parametrize(
    "case",
    [
        Case(FAULTS["overlapping-writes-mix"], "overlapping-writes-mix"),
        Case(FAULTS["link-skips-page"], "link-skips-page"),
        Case("notes.totals", miscounting_in_a_header),
        Case(
            "notes.include-switch.include_archived",
            listing_what_others_deleted,
            ("notes.create-get",),
        ),
        Case("notes.put-replaces.put", needing_if_match),
        Case("notes.create-get", hiding_new_ids),
    ],
    ids=lambda case: case.relation,
)
def test_what_no_test_could_check_is_left_to_replay(programs, explorer, case):
    finding = find(programs, explorer, case)["finding"]
    assert "run it with gtest-mr replay" in explorer.call("export", finding).exits(2).output


@pytest.mark.parametrize(("name", "number"), [("pages-overlap", 1), ("wish-not-added", 2)])
def test_only_a_finding_that_needs_it_has_the_newer_format(programs, explorer, name, number):
    finding = find(programs, explorer, CASES[name])["finding"]
    assert json.loads((explorer.state / f"findings/{finding}.json").read_text())["format"] == number


def test_only_a_failure_can_be_exported(explorer):
    with Service(Collection(methods=READ_AND_DELETE)) as service:
        explorer.explore(service).exits(0)
    assert "nothing to export" in explorer.call("export", "notes.create-get").exits(2).output
