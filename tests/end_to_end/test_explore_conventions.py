"""Documents in other styles are understood: a correct service passes, and its faulty twin fails."""

import json
import operator
import re
from urllib.parse import parse_qsl, urlencode

import pytest
from explorer import BOB
from quirky_service import (
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    array_of,
    choice_of,
    described,
    fits,
    object_of,
    operation_of,
    query_of,
)
from twins import NOT_FOUND, READ_AND_DELETE, TWINS, check, item_of, quiet

BOOK = {"title": TEXT, "genre": choice_of("CRIME", "POETRY", "TRAVEL"), "pageCount": INTEGER}


def books(knobs, select):
    """GET /books gives select(books, query), or 400 if that cannot read the query."""
    stock = Collection("books", BOOK, methods=READ_AND_DELETE)

    def answer(request, _):
        try:
            return Reply(200, select([stock.show(x) for x in stock.items.values()], request.query))
        except ValueError:
            return Reply(400, {"error": "bad query"})

    service = Service(stock)
    listed = array_of(object_of({"id": INTEGER} | BOOK))
    service.serve("GET /books", operation_of(listed, parameters=query_of(knobs)), answer)
    return service


class TestSortKeysThatTheDocumentDoesNotName:
    ALL = ("id", "name", "rank")

    @staticmethod
    def service(**keys):
        """Each list sorts by its keys, and ignores any other."""
        fields = {"name": TEXT, "rank": INTEGER}
        stocks = [Collection(name, fields, methods=READ_AND_DELETE) for name in keys]
        service = Service(*stocks)
        for stock in stocks:

            def answer(request, _, stock=stock):
                asked = request.query.get("ordering", "")
                key = asked.removeprefix("-")
                items = [stock.show(each) for each in stock.items.values()]
                if key in keys[stock.name]:
                    items.sort(key=lambda x: (key in x, x.get(key, 0)), reverse=key != asked)
                return Reply(200, items)

            listed = array_of(object_of({"id": INTEGER} | fields))
            knobs = query_of({"ordering": TEXT})
            service.serve(f"GET /{stock.name}", operation_of(listed, parameters=knobs), answer)
        return service

    @TWINS
    def test_one_list_ignores_all_that_sort_another(self, explorer, is_faulty):
        service = self.service(pens=self.ALL, inks=() if is_faulty else self.ALL)
        check(explorer, service, "inks.sort-permutes", is_faulty)

    def test_a_guessed_minus_may_be_unknown(self, explorer):
        def select(items, query):
            key = query.get("ordering", "")
            return sorted(items, key=lambda book: (key in book, book.get(key, 0)))

        quiet(explorer, books({"ordering": TEXT}, select))

    @pytest.mark.parametrize(("pens", "inks"), [(ALL, ("id",)), (("name",), ()), ((), ())])
    def test_a_short_list_of_keys_is_no_fault(self, explorer, pens, inks):
        quiet(explorer, self.service(pens=pens, inks=inks))


@TWINS
@pytest.mark.parametrize("envelope", ["data", "result", "note", "payload"])
def test_a_thing_is_found_in_its_envelope(explorer, envelope, is_faulty):
    notes = Collection(envelope=envelope, on_write=lambda x: is_faulty and x.update(text="lost"))
    check(explorer, Service(notes), "notes.create-get", is_faulty)


class TestEpochTimes:
    @staticmethod
    def stays(says, ticks, price=lambda days: 100 * days, **more):
        def refusal(stay):
            times = [stay[name] / ticks for name in ("start", "end") if name in stay]
            return (times != sorted(times) or not all(1e9 < x < 4e9 for x in times)) and "bad time"

        def bill(stay):
            stay["total"] = price((stay.get("end", 0) - stay.get("start", 0)) // ticks // 86_400)

        time = described(INTEGER, says)
        fields = {"title": TEXT, "start": time, "end": time}
        stays = Collection(
            "stays", fields, {"total": INTEGER}, refusal=refusal, on_write=bill, **more
        )
        service = Service(stays)
        service.require("POST /stays", "start", "end")
        return service

    @TWINS
    @pytest.mark.parametrize(
        ("says", "ticks"), [("Unix time.", 1), ("Milliseconds since 1970.", 1000)]
    )
    def test_a_later_end_never_costs_less(self, explorer, says, ticks, is_faulty):
        service = self.stays(says, ticks, lambda days: 100 * (days % 7 if is_faulty else days))
        check(explorer, service, "stays.more-costs-more.end", is_faulty)

    @TWINS
    def test_a_time_reads_back(self, explorer, is_faulty):
        service = self.stays(
            "Unix time.", 1, on_read=lambda stay: stay.update(end=stay["end"] + 3600 * is_faulty)
        )
        check(explorer, service, "stays.create-get", is_faulty)

    def test_a_time_may_be_cut_to_its_day(self, explorer):
        def cut(stay):
            stay.update({name: stay[name] // 86_400 * 86_400 for name in ("start", "end")})

        service = self.stays("Unix time. Only the day is kept.", 1, on_read=cut)
        check(explorer, service, "stays.create-get")


class Google(Service):
    """Shelves and orders as in Google's APIs: names, `updateMask`, Money, and custom verbs."""

    MONEY = object_of({"currencyCode": TEXT, "units": TEXT | {"format": "int64"}, "nanos": INTEGER})

    def __init__(self, fault=""):
        super().__init__()
        self.document["paths"].clear()
        self.fault, self.things, self.count = fault, {}, 0
        self.collection("shelves", {"theme": TEXT})
        self.collection(
            "orders",
            {
                "place": described(TEXT, "The resource name of a shelf: `shelves/{shelf}`."),
                "quantity": INTEGER | {"minimum": 1, "maximum": 12},
                "totalPrice": described(self.MONEY, "Output only. What it costs."),
            },
            "place",
        )

    def collection(self, noun, fields, *required):
        name = described(TEXT, "Identifier. The resource name.")
        thing = object_of({"name": name, "displayName": TEXT} | fields, "displayName", *required)
        mask = query_of({"updateMask": TEXT})
        self.serve(f"POST /v1/{noun}", operation_of(thing, thing), self.create)
        self.serve(f"GET /v1/{noun}", operation_of(object_of({noun: array_of(thing)})), self.list)
        path = f"/v1/{noun}/{{{'shelf' if noun == 'shelves' else 'order'}}}"
        self.serve(f"GET {path}", operation_of(thing), self.on_item)
        self.serve(f"PATCH {path}", operation_of(thing, thing, parameters=mask), self.on_item)
        self.serve(f"DELETE {path}", operation_of(), self.on_item)
        self.document["paths"][path]["parameters"][0]["schema"] = TEXT

    def store(self, thing):
        is_order, quantity = thing["name"].startswith("orders"), thing.get("quantity", 1)
        texts = [thing.get(name, "") for name in ("displayName", "theme", "place")]
        if not all(isinstance(x, str) for x in texts) or quantity not in range(1, 13):
            return Reply(400, {"error": "INVALID_ARGUMENT"})
        if is_order and thing.get("place") not in self.things:
            return Reply(400, {"error": "place is not the name of a shelf"})
        if is_order:
            units, nanos = divmod(quantity * 250_000_000, 10**9)
            money = {"units": "0" if self.fault == "no carry" else str(units), "nanos": nanos}
            # Zero is left out, as in the JSON form of a protocol buffer.
            money = {name: each for name, each in money.items() if int(each)}
            thing["totalPrice"] = {"currencyCode": "EUR", "units": "0"} | money
        self.things[thing["name"]] = thing
        return Reply(200, thing)

    def create(self, request, _):
        self.count += 1
        return self.store(request.body | {"name": f"{request.path[4:]}/x{self.count}"})

    def list(self, request, _):
        noun = request.path[4:]
        things = [each for name, each in self.things.items() if name.startswith(noun)]
        return Reply(200, {noun: things} if things else {})

    def on_item(self, request, _):
        thing = self.things.get(request.path[4:])
        if thing is None or request.method == "GET":
            return Reply(200, thing) if thing else NOT_FOUND
        if request.method == "DELETE":
            del self.things[thing["name"]]
            return Reply(200, {})
        named = request.query.get("updateMask", "").split(",")
        changes = {name: request.body[name] for name in named if name in request.body}
        if self.fault == "clears the rest":
            thing = {name: each for name, each in thing.items() if name != "theme"}
        if self.fault == "drops the theme":
            changes.pop("theme", None)
        return self.store(thing | changes)


class TestGoogleStyle:
    FAULTS = (
        ("drops the theme", "v1.shelves.last-write-wins.patch"),
        ("clears the rest", "v1.shelves.other-fields-stay.patch"),
        ("no carry", "v1.orders.more-costs-more.quantity"),
    )

    def test_names_masks_and_money_are_understood(self, explorer):
        service = Google()
        outcome = quiet(explorer, service)
        due = {"v1.orders.create-get", *(relation for _, relation in self.FAULTS)}
        assert due <= outcome.ids(verdict="pass")
        assert not any({"name", "totalPrice"} & set(x.body) for x in service.calls("POST *"))
        assert service.things == {}

    @pytest.mark.parametrize(("fault", "relation"), FAULTS)
    def test_a_fault_is_found(self, explorer, fault, relation):
        check(explorer, Google(fault), relation, is_faulty=True)


def linkage(kind):
    return object_of({"type": choice_of(kind), "id": TEXT}, "type", "id")


class JsonApi(Service):
    """Articles, each in one section and with any number of tags."""

    def __init__(self, fault="", lists_tags=True):
        super().__init__()
        self.document["paths"].clear()
        self.fault, self.things, self.count = fault, {}, 0
        tags = object_of({"data": array_of(linkage("tags"))}, "data")
        section = object_of({"data": linkage("sections")}, "data")
        self.collection("tags")
        self.collection("sections")
        self.collection("articles", object_of({"section": section, "tags": tags}, "section"))
        path = "/articles/{id}/relationships/tags"
        for method in ("POST", "DELETE"):
            self.serve(f"{method} {path}", operation_of(None, tags), self.on_tags)
        if lists_tags:
            self.serve(f"GET {path}", operation_of(tags), self.on_tags)

    def collection(self, kind, relationships=None):
        members = {"type": choice_of(kind), "attributes": object_of({"title": TEXT}, "title")}
        members |= {"relationships": relationships} if relationships else {}
        new = object_of({"data": object_of(members, *members)}, "data")
        thing = object_of({"id": TEXT} | members)
        one = object_of({"data": thing})
        self.serve(f"POST /{kind}", operation_of(one, new), self.create)
        self.serve(f"GET /{kind}/{{id}}", operation_of(one), self.on_item)
        self.serve(f"DELETE /{kind}/{{id}}", operation_of(), self.on_item)

    def has(self, link):
        return f"/{link.get('type')}/{link.get('id')}" in self.things

    def create(self, request, _):
        self.count += 1
        thing = request.body["data"] | {"id": str(self.count)}
        if thing["type"] == "articles":
            section = thing.get("relationships", {}).get("section", {}).get("data") or {}
            if not self.has(section):
                return Reply(422, {"errors": [{"detail": "section must exist"}]})
            if self.fault == "wrong section":
                section = section | {"id": "0"}
            if self.fault == "wrong title":
                thing["attributes"] = {"title": thing["attributes"]["title"] + "?"}
            thing["relationships"] = {"section": {"data": section}, "tags": {"data": []}}
        self.things[f"{request.path}/{self.count}"] = thing
        return Reply(201, {"data": thing})

    def on_item(self, request, _):
        if request.path not in self.things:
            return NOT_FOUND
        if request.method == "GET":
            return Reply(200, {"data": self.things[request.path]})
        del self.things[request.path]
        return Reply(204)

    def on_tags(self, request, _):
        article = self.things.get(f"/articles/{request.parameters[0]}")
        links = (request.body or {}).get("data", [])
        if article is None or not all(map(self.has, links)):
            return NOT_FOUND
        tags = article["relationships"]["tags"]
        if request.method == "GET":
            return Reply(200, tags)
        if request.method == "POST":
            tags["data"] += [each for each in links if each not in tags["data"]]
        elif self.fault != "keeps tags":
            tags["data"] = [each for each in tags["data"] if each not in links]
        return Reply(204)


class TestJsonApi:
    @pytest.mark.parametrize("fault", ["", "wrong title", "wrong section"])
    def test_a_thing_that_needs_a_relationship_reads_back(self, explorer, fault):
        check(explorer, JsonApi(fault), "articles.create-get", bool(fault))

    @TWINS
    @pytest.mark.parametrize(
        ("lists_tags", "name"), [(True, "articles.relationships.tags"), (False, "articles.tags")]
    )
    def test_linkage_is_a_membership(self, explorer, lists_tags, name, is_faulty):
        service = JsonApi("keeps tags" if is_faulty else "", lists_tags)
        check(explorer, service, f"{name}.membership", is_faulty)


class TestListsInsideAThing:
    @TWINS
    @pytest.mark.parametrize(
        ("add", "remove"), [(":addMember", ":removeMember"), ("/add-member", "/remove-member")]
    )
    def test_verbs_add_and_remove_members(self, explorer, add, remove, is_faulty):
        teams = Collection("teams", {"name": TEXT}, {"members": array_of(TEXT)}, READ_AND_DELETE)
        teams.on_write = lambda team: team.update(members=[])

        def write(request, user):
            team, member = teams.items.get(int(request.parameters[0])), request.body["username"]
            if team is None or team["_user"] != user:
                return NOT_FOUND
            if request.path.endswith(add):
                team["members"] = sorted({*team["members"], member})
            elif not is_faulty:
                team["members"] = [each for each in team["members"] if each != member]
            return Reply(200, teams.show(team))

        service, body = Service(teams), object_of({"username": TEXT}, "username")
        for verb in (add, remove):
            service.serve(f"POST /teams/{{id}}{verb}", operation_of(None, body), write)
        check(explorer, service, "teams.member.membership", is_faulty, BOB)

    @staticmethod
    def tasks(shown, says=""):
        """Comments have no list but the array in their task, which is shown(comments)."""
        comment = object_of({"id": INTEGER, "text": TEXT})
        inner = {"comments": described(array_of(comment), says)}
        tasks = Collection("tasks", {"title": TEXT}, inner, READ_AND_DELETE)
        comments = Collection("comments", {"text": TEXT}, methods=READ_AND_DELETE, parent=tasks)
        ever = []
        comments.on_write = ever.append

        def show(task):
            own = [each for each in ever if each["_parent"] == task["id"]]
            task["comments"] = list(map(comments.show, shown(own, comments.items)))

        tasks.on_read = show
        service = Service(tasks, comments)
        del service.document["paths"]["/tasks/{taskId}/comments"]["get"]
        return service

    @pytest.mark.parametrize(
        ("shown", "pattern", "is_faulty"),
        [
            (lambda own, alive: [x for x in own if x["id"] in alive], "collection-add", False),
            (lambda own, alive: [x for x in own if x["id"] in alive], "collection-delete", False),
            (lambda own, alive: [x for x in own if x["id"] in alive][1:], "collection-add", True),
            (lambda own, _: own, "collection-delete", True),
        ],
    )
    def test_an_array_follows_what_is_made_below(self, explorer, shown, pattern, is_faulty):
        check(explorer, self.tasks(shown), f"tasks.comments.{pattern}", is_faulty)

    def test_an_array_may_be_an_excerpt(self, explorer):
        def latest(own, alive):
            return [each for each in own if each["id"] in alive][-2:]

        quiet(explorer, self.tasks(latest, "Only the latest two comments."))


class TestSorts:
    @staticmethod
    def sorting(says, separator=",", key=lambda value: value, can_fall=True):
        def select(items, query):
            name, _, way = query.get("sort", "id").partition(separator)
            name = name.replace("page_count", "pageCount")
            if name not in ("id", "title", "pageCount") or way not in ("", "asc", "desc"):
                raise ValueError
            return sorted(
                items,
                key=lambda book: (name in book, key(book[name]) if name in book else 0),
                reverse=way == "desc" and can_fall,
            )

        return books({"sort": described(TEXT, says)}, select)

    @TWINS
    @pytest.mark.parametrize(
        ("says", "separator"),
        [
            ("By title or pageCount, as in `title,desc`.", ","),
            ("property(,asc|desc), where the property is title or pageCount.", ","),
            ("By title or pageCount, as in `title:asc`.", ":"),
            ("By title or page_count. Append ` desc` to reverse.", " "),
        ],
    )
    def test_a_direction_may_follow_the_key(self, explorer, says, separator, is_faulty):
        service = self.sorting(says, separator, can_fall=not is_faulty)
        rising = "" if separator == " " else f"{separator}asc"
        check(explorer, service, f"books.sort-direction.title{rising}", is_faulty)

    def test_a_list_of_keys_is_not_taken_for_a_direction(self, explorer):
        def select(items, query):
            if query.get("sort", "title") not in ("title", "pageCount"):
                raise ValueError
            return sorted(items, key=lambda book: book.get(query.get("sort", "id"), 0))

        quiet(explorer, books({"sort": described(TEXT, "title,pageCount,description")}, select))

    @staticmethod
    def folded(value):
        return value.lower() if isinstance(value, str) else value

    @TWINS
    def test_an_order_that_is_said_to_ignore_case_does(self, explorer, is_faulty):
        says = "By title or pageCount, as in `title,desc`. Text is compared case-insensitively."
        service = self.sorting(says) if is_faulty else self.sorting(says, key=self.folded)
        check(explorer, service, "books.sort-direction.title,asc", is_faulty)

    @pytest.mark.parametrize(
        "more", ["", "Text is case-sensitive.", "The names of the fields are case-insensitive."]
    )
    def test_another_order_may_mind_case(self, explorer, more):
        service = self.sorting(f"By title or pageCount, as in `title,desc`. {more}")
        check(explorer, service, "books.sort-direction.title,asc")


class TestFilterExpressions:
    # The parameter, its description, what joins clauses, and the symbols for =, >= and <=.
    ODATA = (
        "$filter",
        "Such as `genre eq 'CRIME' and pageCount ge 10 and pageCount le 90`.",
        " and ",
        (" eq ", " ge ", " le "),
    )
    RSQL = (
        "filter",
        "RSQL, such as `genre==CRIME;pageCount=ge=10;pageCount=le=90`.",
        ";",
        ("==", "=ge=", "=le="),
    )
    AIP = (
        "filter",
        "Such as `genre = CRIME AND page_count >= 10 AND page_count <= 90`.",
        " AND ",
        (" = ", " >= ", " <= "),
    )
    DIALECTS = pytest.mark.parametrize("dialect", [ODATA, RSQL, AIP], ids=["odata", "rsql", "aip"])

    @staticmethod
    def filtering(dialect, fault=""):
        name, says, conjunction, symbols = dialect
        at_least = operator.gt if fault == "strict" else operator.ge
        tests = dict(zip(symbols, (operator.eq, at_least, operator.le), strict=True))

        def holds(book, clause):
            match = re.fullmatch(rf"(\w+?)({'|'.join(symbols)})(.+)", clause)
            if not match:
                raise ValueError
            field, value = match[1].replace("page_count", "pageCount"), match[3].strip("'\"")
            if fault == "lets poetry in" and (field, book.get("genre")) == ("genre", "POETRY"):
                return True
            value = value if field == "genre" else json.loads(value)
            return field in book and tests[match[2]](book[field], value)

        def select(items, query):
            clauses = query[name].split(conjunction) if name in query else []
            clauses = clauses[:1] if fault == "first clause only" else clauses
            return [book for book in items if all(holds(book, each) for each in clauses)]

        return books({name: described(TEXT, says)}, select)

    @staticmethod
    def verdicts(outcome, pattern):
        return {each["verdict"] for each in outcome.relations(pattern=pattern)}

    @DIALECTS
    def test_clauses_are_written_as_the_example_shows(self, explorer, dialect):
        outcome = quiet(explorer, self.filtering(dialect))
        for pattern in ("filter", "range", "filters-intersect"):
            assert self.verdicts(outcome, pattern) == {"pass"}, outcome.verdicts()

    @DIALECTS
    @pytest.mark.parametrize(
        ("fault", "pattern"),
        [
            ("lets poetry in", "filter"),
            ("strict", "range"),
            ("first clause only", "filters-intersect"),
        ],
    )
    def test_a_fault_is_found(self, explorer, dialect, fault, pattern):
        with self.filtering(dialect, fault) as service:
            assert "fail" in self.verdicts(explorer.explore(service).exits(1), pattern)

    @pytest.mark.parametrize("unread", [[], None], ids=["matches-nothing", "is-ignored"])
    def test_a_grammar_that_was_misread_proves_nothing(self, explorer, unread):
        says = 'JSON, such as {"genre": "CRIME"} for genre = CRIME, or pageCount >= 10.'

        def select(items, query):
            return unread if "filter" in query and unread is not None else items

        outcome = quiet(explorer, books({"filter": described(TEXT, says)}, select))
        assert "pass" not in self.verdicts(outcome, "filter")

    def test_clauses_may_be_joined_in_another_way(self, explorer):
        """A lenient parser, which reads as far as it understands."""
        says = "Comma-separated, such as `genre=CRIME,pageCount>=10`."

        def select(items, query):
            for clause in query["filter"].split(",") if "filter" in query else []:
                field, symbol, value = re.match(r'(\w+)(>?=)"?([-\w]+)', clause).groups()
                test = operator.eq if symbol == "=" else operator.ge
                value = value if field == "genre" else int(value)
                items = [book for book in items if field in book and test(book[field], value)]
            return items

        quiet(explorer, books({"filter": described(TEXT, says)}, select))


@TWINS
@pytest.mark.parametrize(
    ("name", "pattern", "right", "wrong"),
    [
        ("q[pageCount_gteq]", "range", operator.ge, operator.gt),
        ("q[pageCount_lteq]", "range", operator.le, operator.lt),
        ("q[genre_eq]", "filter", operator.eq, operator.ge),
        ("q[title_cont]", "search", operator.contains, operator.ne),
    ],
)
def test_ransack_predicates_are_understood(explorer, name, pattern, right, wrong, is_faulty):
    field, test = name[2:].split("_")[0], wrong if is_faulty else right

    def select(items, query):
        if name not in query:
            return items
        value = int(query[name]) if field == "pageCount" else query[name]
        return [book for book in items if field in book and test(book[field], value)]

    with books({name: BOOK[field]}, select) as service:
        outcome = explorer.explore(service).exits(int(is_faulty))
    outcome.relation(pattern=pattern, verdict="fail" if is_faulty else "pass")


@TWINS
def test_a_quote_may_be_asked_for_with_get(explorer, is_faulty):
    def quote(request, _):
        kg = int(request.query["weight_kg"])
        return Reply(200, {"price": 500 + 20 * kg - 100 * (is_faulty and kg >= 10)})

    service = Service()
    knobs = query_of({"weight_kg": INTEGER | {"minimum": 1, "maximum": 30}}, "weight_kg")
    service.serve(
        "GET /quote", operation_of(object_of({"price": INTEGER}), parameters=knobs), quote
    )
    flags = ("--include-path", "/quote")
    check(explorer, service, "quote.more-costs-more.weight_kg", is_faulty, flags)


class TestJsonPatch:
    STEP = object_of({"op": choice_of("add", "remove", "replace"), "path": TEXT, "value": {}}, "op")

    def notes(self, fault="", is_strict=False):
        """If strict, it replaces only a member that is there, as RFC 6902 says."""
        notes = Collection(fields={"title": TEXT, "text": TEXT, "colour": choice_of("red", "blue")})

        def patch(request, usual):
            note, steps = item_of(notes, request), request.body
            if request.headers["content-type"] != "application/json-patch+json":
                return Reply(415)
            if note is None or not isinstance(steps, list):
                return Reply(400) if note else NOT_FOUND
            if is_strict and any(x["op"] == "replace" and x["path"][1:] not in note for x in steps):
                return Reply(409, {"error": "no such member"})
            changes = {each["path"][1:]: each["value"] for each in steps}
            if fault == "drops the text":
                changes.pop("text", None)
            if fault == "clears the text":
                changes.setdefault("text", "")
            if fault == "is not atomic":
                note.update({k: v for k, v in changes.items() if fits(v, notes.fields[k])})
            request.text = json.dumps(changes)
            return usual()

        service = Service(notes)
        content = {"application/json-patch+json": {"schema": array_of(self.STEP)}}
        service.operation("PATCH /notes/{id}")["requestBody"]["content"] = content
        service.on("PATCH *", patch)
        return service

    FAULTS = (
        ("drops the text", "notes.last-write-wins.patch"),
        ("clears the text", "notes.other-fields-stay.patch"),
        ("is not atomic", "notes.refused-write.patch"),
    )

    @pytest.mark.parametrize("is_strict", [False, True])
    def test_an_update_is_a_list_of_steps(self, explorer, is_strict):
        outcome = quiet(explorer, self.notes(is_strict=is_strict))
        assert {relation for _, relation in self.FAULTS} <= outcome.ids(verdict="pass")

    @pytest.mark.parametrize(("fault", "relation"), FAULTS)
    def test_a_fault_is_found(self, explorer, fault, relation):
        check(explorer, self.notes(fault), relation, is_faulty=True)


class TestNextLinks:
    @staticmethod
    def linking(place, carry, has_page=True):
        """A link has carry(query) and the number of the next page."""
        stock = Collection("books", BOOK, methods=READ_AND_DELETE)

        def page(request, _):
            query = dict(parse_qsl(request.query.pop("token", ""))) | request.query
            number, size = int(query.get("page", 1)), int(query.get("limit", 50))
            hits = [x for x in stock.items.values() if query.get("genre") in (None, x.get("genre"))]
            body = {"results": list(map(stock.show, hits[(number - 1) * size :][:size]))}
            if number * size >= len(hits):
                return Reply(200, body)
            rest = urlencode(carry(query) | {"page": number + 1})
            rest = urlencode({"token": rest}) if place == "token" else rest
            link = f"{service.url}/books?{rest}"
            if place == "header":
                return Reply(200, body, {"Link": f'<{link}>; rel="next"'})
            return Reply(200, body | {"next": link})

        service, count = Service(stock), INTEGER | {"minimum": 1}
        knobs = {"genre": BOOK["genre"], "limit": count} | ({"page": count} if has_page else {})
        members = {"results": array_of(object_of({"id": INTEGER} | BOOK))}
        members |= {} if place == "header" else {"next": TEXT | {"format": "uri"}}
        operation = operation_of(object_of(members), parameters=query_of(knobs))
        service.serve("GET /books", operation, page)
        return service

    @TWINS
    @pytest.mark.parametrize(
        ("place", "has_page"), [("header", True), ("token", True), ("body", False)]
    )
    def test_a_link_keeps_the_filter(self, explorer, place, has_page, is_faulty):
        def carry(query):
            return {k: v for k, v in query.items() if k != "genre" or not is_faulty}

        relation = "books.pages." + ("links" if has_page else "filtered")
        check(explorer, self.linking(place, carry, has_page), relation, is_faulty)


class TestSecondSortKeys:
    SAYS = "Comma-separated keys: genre, title or pageCount. Prefix a key with `-` to reverse it."
    KEYS = array_of(choice_of("genre", "-genre", "title", "-title", "pageCount", "-pageCount"))

    def sorting(self, knob, used=lambda keys: keys):
        def select(items, query):
            keys = query.get("sort", "id").split(",")
            if not {each.lstrip("-") for each in keys} <= {"id", *BOOK}:
                raise ValueError
            for key in reversed(used(keys)):
                name = key.lstrip("-")
                items.sort(key=lambda x, n=name: (n in x, x.get(n, 0)), reverse=key != name)
            return items

        service = books({"sort": knob}, select)
        service.operation("GET /books")["parameters"][0]["explode"] = False
        return service

    @pytest.mark.parametrize("knob", [described(TEXT, SAYS), KEYS], ids=["text", "array"])
    @pytest.mark.parametrize(
        ("used", "is_faulty"),
        [
            (lambda keys: keys, False),
            (lambda keys: keys[:1], True),
            (lambda keys: keys[:1] + [each.lstrip("-") for each in keys[1:]], True),
        ],
        ids=["correct", "first-only", "second-always-rises"],
    )
    def test_a_second_key_orders_ties(self, explorer, knob, used, is_faulty):
        check(explorer, self.sorting(knob, used), "books.sort-ties", is_faulty)

    def test_a_second_key_may_be_refused(self, explorer):
        def only_one(keys):
            (key,) = keys
            return [key]

        outcome = quiet(explorer, self.sorting(self.KEYS | {"maxItems": 1}, only_one))
        assert outcome.verdicts().get("books.sort-ties") != "pass"

    @pytest.mark.parametrize(
        "says",
        [
            "One of genre, title or pageCount. Comma-separated keys are not supported.",
            "Comma-separated keys: genre, title or pageCount. Only the first is used.",
        ],
    )
    def test_a_second_key_may_be_said_not_to_count(self, explorer, says):
        quiet(explorer, self.sorting(described(TEXT, says), lambda keys: keys[:1]))


class TestStrictJsonPatch:
    def test_a_member_that_is_not_there_yet_is_written(self, explorer):
        service = TestJsonPatch().notes("drops the text", is_strict=True)
        check(explorer, service, "notes.last-write-wins.patch", is_faulty=True)
