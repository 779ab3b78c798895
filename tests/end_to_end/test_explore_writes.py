"""Rules about writes, states and lists hold on a correct service, and catch its faulty twin."""

import itertools
from datetime import datetime

import pytest
from explorer import BOB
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
from twins import READ_AND_DELETE, TWINS, check, item_of, quiet

NOTE = object_of({"id": INTEGER, "title": TEXT, "text": TEXT})


class TestPut:
    @staticmethod
    def notes(says, resets):
        fields = {"title": TEXT, "text": TEXT, "pinned": FLAG | {"default": False}}
        notes = Collection(fields=fields, methods=("GET", "PUT", "DELETE"))

        def put(request, usual):
            reply = usual()
            if reply.status != 200:
                return reply
            note = item_of(notes, request)
            note.update({name: resets[name] for name in resets.keys() - request.body.keys()})
            return Reply(200, notes.show(note))

        service = Service(notes)
        service.operation("PUT /notes/{id}")["description"] = says
        service.on("PUT *", put)
        return service

    @pytest.mark.parametrize("kept", ["", "text", "pinned"])
    @pytest.mark.parametrize(
        "says", ["Omitted fields are reset to their defaults.", "What is not sent is cleared."]
    )
    def test_what_a_put_leaves_out_is_reset(self, explorer, says, kept):
        resets = {"text": "", "pinned": False}
        resets.pop(kept, None)
        relation = check(explorer, self.notes(says, resets), "notes.put-replaces.put", bool(kept))
        assert kept in relation["message"]

    @pytest.mark.parametrize(
        "says",
        [
            "Replaces the note.",
            "Omitted fields are left unchanged.",
            "Omitted fields are not reset.",
            "Omitted fields keep their values; send null to clear one.",
        ],
    )
    def test_a_put_may_keep_what_it_leaves_out(self, explorer, says):
        quiet(explorer, self.notes(says, {}))

    @pytest.mark.parametrize(
        "says",
        [
            "If `text` is omitted, it is cleared.",
            "Omitted fields are cleared, except `pinned`, which keeps its value.",
        ],
    )
    def test_a_promise_may_cover_only_some_fields(self, explorer, says):
        quiet(explorer, self.notes(says, {"text": ""}))


class TestClashes:
    @staticmethod
    def events(clash, is_faulty, method):
        """Refuses what `clash` finds. The faulty twin has stored it by then."""
        time = TEXT | {"format": "date-time"}
        fields = {"title": TEXT, "text": TEXT, "code": TEXT, "starts_at": time, "ends_at": time}
        events = Collection("events", fields)

        def write(request, usual):
            before = {key: dict(event) for key, event in events.items.items()}
            reply = usual()
            if reply.status >= 300:
                return reply
            others = [each for key, each in before.items() if key != reply.body["id"]]
            if not clash(reply.body, others):
                return reply
            if not (is_faulty and request.method == method):
                events.items = before
            return Reply(409, {"error": "it clashes"})

        service = Service(events)
        service.on("P*", write)
        return service

    @staticmethod
    def taken(name):
        return lambda new, others: new.get(name) and new[name] in [x.get(name) for x in others]

    @staticmethod
    def backwards(new, _):
        try:
            return datetime.fromisoformat(new["ends_at"]) < datetime.fromisoformat(new["starts_at"])
        except (KeyError, ValueError, TypeError):
            return False

    @TWINS
    @pytest.mark.parametrize(
        ("method", "field"),
        [
            ("PATCH", "title"),
            ("PATCH", "code"),
            ("PATCH", "ends_at"),
            ("POST", "code"),
            ("POST", "ends_at"),
        ],
    )
    def test_a_write_that_clashes_leaves_nothing(self, explorer, method, field, is_faulty):
        clash = self.backwards if field == "ends_at" else self.taken(field)
        name = "events.refused-write." + {"PATCH": "patch", "POST": "create"}[method]
        service = self.events(clash, is_faulty, method)
        service.require("POST /events", "starts_at")
        relation = check(explorer, service, name, is_faulty)
        assert not is_faulty or f"refused for `{field}`" in relation["message"]

    def test_an_end_clashes_with_a_start_that_is_optional(self, explorer):
        service = self.events(self.backwards, True, "POST")
        check(explorer, service, "events.refused-write.create", is_faulty=True)

    def test_a_second_create_with_a_code_may_give_the_first_thing(self, explorer):
        events = Collection("events", {"title": TEXT, "code": TEXT, "seats": INTEGER})

        def create(request, usual):
            code = request.body.get("code")
            same = [each for each in events.items.values() if code and each.get("code") == code]
            return Reply(200, events.show(same[0])) if same else usual()

        service = Service(events)
        service.on("POST *", create)
        quiet(explorer, service)


def tickets(when_closed, *children, shown=None, states=("open", "closed", "archived")):
    """`when_closed` gives the status for a call to close a ticket that is closed."""
    shown = {"status": choice_of(*states), "closed_seq": INTEGER} | (shown or {})
    stock = Collection("tickets", {"title": TEXT}, shown, READ_AND_DELETE)
    stock.on_write = lambda ticket: ticket.update(status="open")

    def act(request, _):
        ticket = item_of(stock, request)
        if ticket is None:
            return Reply(404)
        if request.path.endswith("archive"):
            ticket["status"] = "archived"
        elif ticket["status"] == "open":
            ticket.update(status="closed", closed_seq=len(service.log))
        elif ticket["status"] == "archived" or when_closed(ticket) == 409:
            return Reply(409, {"error": "it is not open"})
        return Reply(200, stock.show(ticket))

    for child in children:
        child.parent = stock
    service = Service(stock, *children)
    says = "Only an open ticket can be closed."
    service.serve("POST /tickets/{id}/close", operation_of(description=says), act)
    if "archived" in states:
        service.serve("POST /tickets/{id}/archive", operation_of(), act)
    return service


def counting(field, status):
    return lambda ticket: ticket.update({field: ticket.get(field, 0) + 1000}) or status


class TestRefusedTransitions:
    @pytest.mark.parametrize("status", [409, 200])
    @TWINS
    def test_a_forbidden_action_changes_no_other_field(self, explorer, status, is_faulty):
        service = tickets(counting("closed_seq", status) if is_faulty else lambda _: status)
        relation = check(explorer, service, "tickets.transition.close", is_faulty)
        assert not is_faulty or "changes `closed_seq`" in relation["message"]

    def test_a_repeat_is_checked_where_there_are_only_two_states(self, explorer):
        service = tickets(counting("closed_seq", 200), states=("open", "closed"))
        check(explorer, service, "tickets.transition.close", is_faulty=True)

    @pytest.mark.parametrize("field", ["close_attempts", "error_count", "audit_entries"])
    def test_a_refusal_may_be_recorded(self, explorer, field):
        service = tickets(counting(field, 409), shown={field: INTEGER})
        check(explorer, service, "tickets.transition.close")

    def test_a_field_that_moves_by_itself_is_not_blamed_on_the_action(self, explorer):
        service, views = tickets(lambda _: 409, shown={"views": INTEGER}), itertools.count()
        service.collections[0].on_read = lambda ticket: ticket.update(views=next(views))
        check(explorer, service, "tickets.transition.close")


class TestClosedParent:
    @staticmethod
    def commented(says, refuses):
        comments = Collection("comments", {"text": TEXT}, methods=READ_AND_DELETE)
        service = tickets(lambda _: 409, comments, states=("open", "closed"))

        def comment(request, usual):
            ticket = item_of(comments.parent, request)
            return Reply(409) if refuses and ticket and ticket["status"] == "closed" else usual()

        service.operation("POST /tickets/{ticketId}/comments")["description"] = says
        service.on("POST */comments", comment)
        return service

    @TWINS
    @pytest.mark.parametrize(
        "says", ["Only an open ticket takes comments.", "A closed ticket cannot be commented on."]
    )
    def test_nothing_is_added_below_what_is_closed(self, explorer, says, is_faulty):
        service = self.commented(says, refuses=not is_faulty)
        check(explorer, service, "tickets.closed-parent.add-comment", is_faulty)

    @pytest.mark.parametrize(
        "says",
        [
            "Also works on a closed ticket.",
            "A comment does not reopen a closed ticket.",
            "Watchers are notified only while the ticket is open.",
            "On a closed ticket, only its owner can comment.",
        ],
    )
    def test_a_state_may_be_named_without_being_closed(self, explorer, says):
        quiet(explorer, self.commented(says, refuses=False))


def paged(more, figures):
    """GET /notes by offset. `figures(all, page, offset, limit)` fills the members in `more`."""
    notes = Collection(methods=READ_AND_DELETE)

    def page(request, _):
        offset, limit = int(request.query.get("offset", 0)), int(request.query.get("limit", 50))
        every = [notes.show(each) for each in notes.items.values()]
        items = every[offset : offset + limit]
        return Reply(200, {"items": items} | figures(every, items, offset, limit))

    service = Service(notes)
    knobs = query_of({"offset": INTEGER | {"minimum": 0}, "limit": INTEGER | {"minimum": 1}})
    reply = object_of({"items": array_of(NOTE)} | more)
    service.serve("GET /notes", operation_of(reply, parameters=knobs), page)
    return service


class TestPages:
    @pytest.mark.parametrize("name", ["has_more", "hasNextPage", "last"])
    @pytest.mark.parametrize("error", [0, 1, -1], ids=["correct", "too-long", "too-short"])
    def test_a_page_says_rightly_whether_more_follow(self, explorer, name, error):
        def figures(every, _, offset, limit):
            return {name: (offset + limit < len(every) + error) != (name == "last")}

        check(explorer, paged({name: FLAG}, figures), "notes.pages", bool(error))

    def test_a_full_page_may_say_that_more_may_follow(self, explorer):
        says = "True if the page is full, so that there may be more. The next page may be empty."
        service = paged(
            {"has_more": described(FLAG, says)},
            lambda _, items, __, limit: {"has_more": len(items) == limit},
        )
        check(explorer, service, "notes.pages")

    def test_a_flag_about_earlier_pages_promises_no_later_one(self, explorer):
        def figures(every, _, offset, limit):
            return {"has_more_after": offset + limit < len(every), "has_more_before": offset > 0}

        service = paged({"has_more_after": FLAG, "has_more_before": FLAG}, figures)
        check(explorer, service, "notes.pages")

    @staticmethod
    def summed(says, is_of_page):
        def figures(every, items, *_):
            return {"total_letters": sum(len(x["title"]) for x in (items if is_of_page else every))}

        return paged({"total_letters": described(INTEGER, says)}, figures)

    @TWINS
    @pytest.mark.parametrize("says", ["Whatever the page.", "Does not depend on the page."])
    def test_a_summary_is_the_same_whatever_the_page(self, explorer, says, is_faulty):
        check(explorer, self.summed(says, is_faulty), "notes.totals", is_faulty)

    @pytest.mark.parametrize(
        "says", ["Of the notes on this page.", "Of the notes on this page, ignoring markup."]
    )
    def test_a_summary_may_be_of_the_page(self, explorer, says):
        quiet(explorer, self.summed(says, is_of_page=True))


class TestListsAfterUpdates:
    @TWINS
    def test_a_filter_follows_an_update(self, explorer, is_faulty):
        colour = choice_of("red", "green", "blue")
        notes = Collection(fields={"title": TEXT, "colour": colour}, filters=("colour",))
        notes.on_write = lambda note: note.setdefault("_indexed", note.get("colour"))

        def by_index(request, usual):
            wanted = request.query.pop("colour", None)
            reply = usual()
            if wanted and reply.status == 200:
                key = "_indexed" if is_faulty else "colour"
                reply.body = [x for x in reply.body if notes.items[x["id"]].get(key) == wanted]
            return reply

        service = Service(notes)
        service.on("GET /notes", by_index)
        check(explorer, service, "notes.filter.colour", is_faulty)

    @TWINS
    @pytest.mark.parametrize("has_location", [False, True])
    def test_a_list_under_a_holder_follows_an_update(self, explorer, is_faulty, has_location):
        folders = Collection("folders", {"name": TEXT}, methods=READ_AND_DELETE)
        fields = {"title": TEXT, "folder_id": INTEGER}
        notes = Collection(fields=fields)
        notes.on_write = lambda note: note.setdefault("_copy", notes.show(note))

        def in_folder(request, _):
            folder = item_of(folders, request)
            if folder is None:
                return Reply(404)
            own = [each for each in notes.items.values() if each.get("folder_id") == folder["id"]]
            stale = [notes.show(each) | {"title": each["_copy"]["title"]} for each in own]
            return Reply(200, stale if is_faulty else [notes.show(each) for each in own])

        def located(_, usual):
            reply = usual()
            if has_location and reply.status == 201:
                reply.headers["Location"] = f"/notes/{reply.body['id']}"
            return reply

        service = Service(folders, notes)
        service.on("POST /notes", located)
        listed = array_of(object_of({"id": INTEGER} | fields))
        service.serve("GET /folders/{id}/notes", operation_of(listed), in_folder)
        check(explorer, service, "folders.notes.listed-equals-fetched", is_faulty)


class TestSearch:
    @staticmethod
    def searching(says, finds):
        notes = Collection(methods=READ_AND_DELETE)

        def search(request, _):
            word = request.query.get("q")
            hits = [x for x in notes.items.values() if not word or finds(x["title"], word)]
            return Reply(200, [notes.show(each) for each in hits])

        service = Service(notes)
        knobs = query_of({"q": described(TEXT, says)})
        service.serve("GET /notes", operation_of(array_of(NOTE), parameters=knobs), search)
        return service

    @pytest.mark.parametrize("says", ["A substring of the title.", "The title contains it."])
    @pytest.mark.parametrize("finds", [str.__contains__, str.startswith, str.endswith, str.__eq__])
    def test_a_substring_is_found_anywhere(self, explorer, says, finds):
        is_faulty = finds is not str.__contains__
        check(explorer, self.searching(says, finds), "notes.search.q", is_faulty)

    @pytest.mark.parametrize(
        "says",
        [
            "Searches the title.",
            "The title starts with it.",
            "The first part of the title.",
            "A prefix of the title; substring matches are not supported.",
        ],
    )
    def test_a_search_may_match_only_the_start(self, explorer, says):
        check(explorer, self.searching(says, str.startswith), "notes.search.q")


class TestAuthors:
    @staticmethod
    def reviews(says, shows_received):
        products = Collection("products", {"name": TEXT}, methods=READ_AND_DELETE)
        fields, shown = {"product_id": INTEGER, "text": TEXT}, {"author": TEXT}
        reviews = Collection("reviews", fields, shown, READ_AND_DELETE)
        reviews.on_write = lambda review: review.update(author=review["_user"])

        def of_user(request, _):
            def belongs(review):
                seller = products.items.get(review["product_id"], {}).get("_user")
                return request.parameters[0] in (review["author"], shows_received and seller)

            return Reply(200, [reviews.show(x) for x in reviews.items.values() if belongs(x)])

        service = Service(products, reviews)
        listed = array_of(object_of({"id": INTEGER} | fields | shown))
        path = "/users/{username}/reviews"
        service.serve(f"GET {path}", operation_of(listed, description=says), of_user)
        service.document["paths"][path]["parameters"][0]["schema"] = TEXT
        return service

    @TWINS
    def test_a_list_by_author_lacks_what_only_refers_to_their_things(self, explorer, is_faulty):
        service = self.reviews("The reviews created by the user.", is_faulty)
        check(explorer, service, "users.reviews.author-invariance", is_faulty, BOB)

    @pytest.mark.parametrize(
        "says",
        [
            "The user's reviews.",
            "The reviews that the user wrote or received.",
            "The reviews that involve the user, most recently created first.",
        ],
    )
    def test_another_list_may_show_what_the_user_received(self, explorer, says):
        check(explorer, self.reviews(says, True), "users.reviews.author-invariance", flags=BOB)


class TestListsOfEveryThing:
    @staticmethod
    def posts(says, is_listed=lambda post: True, user=TEXT, mixes_users=False):
        """A user is named by an id if the parameter is a number, or says so."""
        fields = {"title": TEXT, "kind": choice_of("text", "photo", "video")}
        fields["status"] = choice_of("published", "draft")
        posts = Collection("posts", fields, methods=READ_AND_DELETE)
        ids = {"alice": 71, "bob": 72}

        def of_user(request, _):
            names = {name if user == TEXT else str(ids[name]): name for name in ids}
            name = names.get(request.parameters[0])
            own = [x for x in posts.items.values() if x["_user"] == name or mixes_users]
            return Reply(200, [posts.show(x) for x in own if is_listed(x)]) if name else Reply(404)

        service, path = Service(posts), "/users/{user}/posts"
        me = operation_of(object_of({"id": INTEGER, "username": TEXT}))
        service.serve("GET /me", me, lambda _, x: Reply(200, {"id": ids[x], "username": x}))
        listed = array_of(object_of({"id": INTEGER} | fields))
        service.serve(f"GET {path}", operation_of(listed, description=says), of_user)
        parameter = service.document["paths"][path]["parameters"][0]
        parameter.update(schema=user, description=user.get("description", ""))
        return service

    @TWINS
    @pytest.mark.parametrize(
        "user",
        [INTEGER, described(TEXT, "The id of a user."), TEXT | {"pattern": "^[0-9]+$"}],
        ids=["number", "described", "pattern"],
    )
    def test_a_user_in_a_path_may_be_an_id(self, explorer, user, is_faulty):
        service = self.posts("The user's posts.", user=user, mixes_users=is_faulty)
        check(explorer, service, "users.posts.author-invariance", is_faulty, BOB)

    @pytest.mark.parametrize("lost", ["", "video", "draft"])
    def test_a_list_of_every_post_lacks_no_sort(self, explorer, lost):
        service = self.posts("Every post by the user.", lambda post: lost not in post.values())
        check(explorer, service, "users.posts.author-invariance", bool(lost), BOB)

    @pytest.mark.parametrize(
        "says",
        [
            "The user's posts.",
            "All published posts of the user.",
            "Every post by the user, except drafts.",
        ],
    )
    def test_another_list_may_hide_drafts(self, explorer, says):
        service = self.posts(says, lambda post: post.get("status") != "draft")
        check(explorer, service, "users.posts.author-invariance", flags=BOB)


class TestTwoUsers:
    @staticmethod
    def servers(name, choices, forced, says=""):
        """Bob gets the value `forced`, if any, whatever he asks for."""
        fields = {"title": TEXT, name: described(choice_of(*choices), says)}
        servers = Collection("servers", fields, methods=READ_AND_DELETE)
        servers.on_write = lambda x: forced and x["_user"] == "bob" and x.update({name: forced})
        return Service(servers)

    @pytest.mark.parametrize("forced", ["", "eu", "us", "asia"])
    def test_a_region_is_kept_for_every_user(self, explorer, forced):
        service = self.servers("region", ["eu", "us", "asia"], forced)
        check(explorer, service, "servers.two-users", bool(forced), BOB)

    def test_a_plan_may_be_a_privilege(self, explorer):
        outcome = quiet(explorer, self.servers("plan", ["basic", "large"], "basic"), BOB)
        assert "set `plan`" in outcome.relation(id="servers.two-users")["question"]


class TestRulesAboutOneField:
    BOTH = "A paid invoice cannot be changed, and `due` can be changed only while it is a draft."

    @staticmethod
    def invoices(says, fault="", frozen=("paid",)):
        fields = {"title": TEXT, "due": TEXT | {"format": "date"}}
        invoices = Collection("invoices", fields, {"status": choice_of("draft", "sent", "paid")})
        invoices.on_write = lambda invoice: invoice.setdefault("status", "draft")

        def act(request, _):
            invoice = item_of(invoices, request)
            before, after = ("draft", "sent") if "send" in request.path else ("sent", "paid")
            if invoice is None or invoice["status"] != before:
                return Reply(409) if invoice else Reply(404)
            invoice["status"] = after
            return Reply(200, invoices.show(invoice))

        def patch(request, usual):
            invoice = item_of(invoices, request) or {"status": "draft"}
            if invoice["status"] in frozen and fault != "never freezes":
                return Reply(409, {"error": "it is paid"})
            if (
                invoice["status"] == "draft"
                or "due" not in request.body
                or fault == "never freezes"
            ):
                return usual()
            if fault == "keeps the rest":
                invoice["title"] = request.body.get("title", invoice["title"])
            return Reply(409, {"error": "it is no draft"})

        service = Service(invoices)
        for verb, rule in (("send", "draft invoice can be sent"), ("pay", "sent one can be paid")):
            operation = operation_of(description=f"Only a {rule}.")
            service.serve(f"POST /invoices/{{id}}/{verb}", operation, act)
        service.operation("PATCH /invoices/{id}")["description"] = says
        service.on("PATCH *", patch)
        return service

    @pytest.mark.parametrize(
        ("joint", "fault"),
        [(", and", ""), (", but", ""), (", and", "never freezes"), (", and", "keeps the rest")],
    )
    def test_the_rest_of_an_update_has_its_own_rule(self, explorer, joint, fault):
        service = self.invoices(self.BOTH.replace(", and", joint), fault)
        relation = check(explorer, service, "invoices.transition.patch", bool(fault))
        assert fault != "keeps the rest" or "`due`" in relation["message"]

    def test_a_rule_about_one_field_leaves_the_others_free(self, explorer):
        quiet(explorer, self.invoices("`due` can be changed only while it is a draft.", frozen=()))


class TestLawfulExceptions:
    invoices = staticmethod(TestRulesAboutOneField.invoices)

    @pytest.mark.parametrize(
        "says",
        [
            "The `due` date can be changed only while the invoice is a draft.",
            "Only a draft invoice can have its `due` changed.",
            "You cannot change `due` once the invoice is sent or paid.",
        ],
    )
    def test_a_rule_about_one_field_leaves_the_others_free(self, explorer, says):
        quiet(explorer, self.invoices(says, frozen=()))

    def test_a_refusal_of_the_one_field_keeps_the_others(self, explorer):
        says = "`due` can be changed only while it is a draft."
        with self.invoices(says, "keeps the rest", frozen=()) as service:
            explorer.explore(service).exits(1)

    @pytest.mark.parametrize(
        "says",
        [
            "All posts by the user. Drafts are not included.",
            "The user's posts, as all visitors see them.",
        ],
    )
    def test_another_list_may_hide_drafts(self, explorer, says):
        service = TestListsOfEveryThing.posts(says, lambda post: post.get("status") != "draft")
        check(explorer, service, "users.posts.author-invariance", flags=BOB)

    def test_the_document_may_make_a_size_a_privilege(self, explorer):
        says = "Only admins can choose it; for other users it is ignored."
        quiet(explorer, TestTwoUsers.servers("size", ["basic", "large"], "basic", says), BOB)
