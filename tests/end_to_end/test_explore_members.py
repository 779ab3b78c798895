"""Rules about members hold on a correct service, and catch its faulty twin."""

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
    object_of,
    operation_of,
)
from twins import NOT_FOUND, READ_AND_DELETE, TWINS, check, item_of, quiet

CAROL_TOKEN = "car01-5ecret-70ken"
CAROL = ("--identity", f"carol=Authorization: Bearer {CAROL_TOKEN}")
ROLE = choice_of("viewer", "editor", "owner")


class Teams(Service):
    """Private teams with `members`, who are users, or with `labels`. Each quirk is a phrase."""

    def __init__(self, *quirks, noun="members"):
        self.quirks = quirks
        self.teams = Collection("teams", {"name": TEXT}, {"owner": TEXT}, READ_AND_DELETE)
        self.teams.on_write = self.found
        self.labels = Collection("labels", {"name": TEXT}, methods=READ_AND_DELETE)
        self.has_users = noun == "members"
        super().__init__(self.teams, *([] if self.has_users else [self.labels]))
        self.tokens[CAROL_TOKEN] = "carol"
        self.operation("GET /teams/{id}")["description"] = "Only its members can see a team."
        self.on("GET /teams/{id}", self.hide)
        self.on("GET /teams", self.hide)

        path = f"/teams/{{id}}/{noun}"
        one = path + ("/{username}" if self.has_users else "/{labelId}")
        entry = (
            {"username": TEXT, "role": ROLE} if self.has_users else {"id": INTEGER, "name": TEXT}
        )
        body = object_of({"role": ROLE}, "role") if self.has_users else None
        rule = "Only the owner can do this."
        self.serve(f"GET {path}", operation_of(array_of(object_of(entry))), self.entries)
        self.serve(f"PUT {one}", operation_of(None, body, description=f"Adds. {rule}"), self.write)
        self.serve(f"DELETE {one}", operation_of(description=rule), self.write)
        if self.has_users:
            self.document["paths"][one]["parameters"][1]["schema"] = TEXT

    def found(self, team):
        is_listed = self.has_users and "owner is not listed" not in self.quirks
        team.update(owner=team["_user"], _former=set())
        team["_roles"] = {team["_user"]: "owner"} if is_listed else {}

    def sees(self, user, key):
        team = self.teams.items.get(int(key), {"_user": None, "_roles": {}, "_former": ()})
        remembered = team["_former"] if "former members see it" in self.quirks else ()
        return "public" in self.quirks or user in (team["_user"], *team["_roles"], *remembered)

    def hide(self, request, usual):
        reply, user = usual(), self.user_of(request)
        if reply.status != 200:
            return reply
        if isinstance(reply.body, list):
            return Reply(200, [each for each in reply.body if self.sees(user, each["id"])])
        return reply if self.sees(user, reply.body["id"]) else NOT_FOUND

    def entries(self, request, user):
        team = self.teams.items.get(int(request.parameters[0]))
        if team is None:
            return NOT_FOUND
        if not self.sees(user, team["id"]) and "list is open" not in self.quirks:
            return Reply(200, []) if "strangers get an empty list" in self.quirks else NOT_FOUND
        if self.has_users:
            return Reply(200, [{"username": x, "role": role} for x, role in team["_roles"].items()])
        labels = [x for x in self.labels.items.values() if str(x["id"]) in team["_roles"]]
        return Reply(200, [self.labels.show(each) for each in labels])

    def write(self, request, user):
        team, member = self.teams.items.get(int(request.parameters[0])), request.parameters[1]
        if team is None:
            return NOT_FOUND
        if user != team["_user"] and f"anybody may {request.method}" not in self.quirks:
            return Reply(204) if "strangers are ignored" in self.quirks else NOT_FOUND
        if member == team["_user"]:
            return Reply(409, {"error": "that is the owner"})
        if request.method == "PUT":
            return self.add(team, member, (request.body or {}).get("role"))
        everywhere = "removes everywhere" in self.quirks
        for each in self.teams.items.values() if everywhere else [team]:
            each["_roles"].pop(member, None)
        if "removes all" in self.quirks:
            team["_roles"].clear()
        team["_former"].add(member)
        return Reply(204)

    def add(self, team, member, role):
        others = [x for x in self.teams.items.values() if x is not team and member in x["_roles"]]
        if others and "one team only" in self.quirks:
            return Reply(409, {"error": "it is in another team"})
        for other in others if "adding moves" in self.quirks else []:
            del other["_roles"][member]
        if member in team["_roles"] and "role change is refused" in self.quirks:
            return Reply(409, {"error": "a member already"})
        if member not in team["_roles"] or "role stays" not in self.quirks:
            team["_roles"][member] = role
        return Reply(204)


class TestMembership:
    @pytest.mark.parametrize(
        ("noun", "quirks"),
        [
            ("members", ()),
            ("members", ("owner is not listed",)),
            ("members", ("role change is refused",)),
            ("labels", ()),
            ("labels", ("one team only",)),
            ("labels", ("adding moves",)),
        ],
        ids=str,
    )
    def test_members_come_and_go(self, explorer, noun, quirks):
        check(explorer, Teams(*quirks, noun=noun), f"teams.{noun}.membership", flags=BOB)

    @pytest.mark.parametrize(
        ("noun", "fault", "message"),
        [
            ("members", "role stays", "`role` is not the one that was last written"),
            ("members", "removes all", "takes another off the list"),
            ("labels", "removes all", "takes another off the list"),
            ("members", "removes everywhere", "from one list takes it off another"),
            ("labels", "removes everywhere", "from one list takes it off another"),
        ],
    )
    def test_a_write_to_the_wrong_entries_is_found(self, explorer, noun, fault, message):
        relation = check(explorer, Teams(fault, noun=noun), f"teams.{noun}.membership", True, BOB)
        assert message in relation["message"]

    def test_a_put_may_say_that_it_leaves_a_member_as_they_are(self, explorer):
        service = Teams("role stays")
        service.operation("PUT /teams/{id}/members/{username}")["description"] = (
            "Adds the user. If they are already a member, nothing changes. Only the owner can."
        )
        check(explorer, service, "teams.members.membership", flags=BOB)

    @pytest.mark.parametrize("verdict", ["pass", "inconclusive"])
    def test_a_count_passes_only_if_a_write_was_accepted(self, explorer, verdict):
        service = Teams()
        reply = service.operation("GET /teams/{id}")["responses"]["2XX"]
        reply["content"]["application/json"]["schema"]["properties"]["member_count"] = INTEGER
        service.teams.on_read = lambda team: team.update(member_count=len(team["_roles"]))
        if verdict != "pass":
            service.on("* /teams/*/members/*", lambda request, usual: Reply(409))
        with service:
            outcome = explorer.explore(service, *BOB)
        assert outcome.verdicts()["teams.members.parent-count"] == verdict

    def test_a_removal_may_delete_the_thing_itself(self, explorer):
        service = Teams(noun="labels")

        def delete_too(request, usual):
            reply = usual()
            if reply.status == 204:
                service.labels.items.pop(int(request.parameters[1]), None)
            return reply

        def needs_label(request, usual):
            return usual() if int(request.parameters[1]) in service.labels.items else NOT_FOUND

        service.on("DELETE /teams/*/labels/*", delete_too)
        service.on("PUT *", needs_label)
        check(explorer, service, "teams.labels.membership", flags=BOB)


class TestMembersOnly:
    @pytest.mark.parametrize("noun", ["members", "labels"])
    @pytest.mark.parametrize("quirk", ["", "strangers get an empty list", "list is open"])
    def test_a_stranger_cannot_list_the_members(self, explorer, noun, quirk):
        service, is_faulty = Teams(quirk, noun=noun), quirk == "list is open"
        check(explorer, service, f"teams.{noun}.members-only.other", is_faulty, BOB)

    def test_a_former_member_is_a_stranger(self, explorer):
        service = Teams("former members see it")
        relation = check(explorer, service, "teams.members.members-only.other", True, BOB)
        assert "after being removed" in relation["message"]

    def test_a_list_that_is_empty_for_all_shows_nothing(self, explorer):
        outcome = quiet(explorer, Teams("owner is not listed", "list is open"), BOB)
        relation = outcome.relation(pattern="members-only", verdict="inconclusive")
        assert "third --identity" in relation["remedy"]

    @TWINS
    def test_a_third_user_fills_that_list(self, explorer, is_faulty):
        service = Teams("owner is not listed", "list is open" if is_faulty else "")
        check(explorer, service, "teams.members.members-only.other", is_faulty, BOB + CAROL)

    def test_what_is_public_has_public_members(self, explorer):
        service = Teams("public")
        service.operation("GET /teams/{id}")["description"] = ""
        quiet(explorer, service, BOB).relation(pattern="members-only", verdict="withdrawn")

    def test_the_document_may_open_the_list_of_a_private_thing(self, explorer):
        service = Teams("list is open")
        service.operation("GET /teams/{id}/members")["description"] = (
            "Any user can list the members, even of a team that they cannot see."
        )
        quiet(explorer, service, BOB)


class TestForeignRemoval:
    @pytest.mark.parametrize("quirk", ["", "strangers are ignored", "anybody may DELETE"])
    def test_a_stranger_cannot_take_a_thing_off_the_list(self, explorer, quirk):
        service, is_faulty = Teams(quirk, noun="labels"), quirk == "anybody may DELETE"
        check(explorer, service, "teams.labels.foreign-membership.remove.other", is_faulty, BOB)

    def test_where_nothing_reserves_it_the_owner_is_asked(self, explorer):
        service = Teams("public", "anybody may DELETE", noun="labels")
        service.operation("GET /teams/{id}")["description"] = ""
        service.operation("DELETE /teams/{id}/labels/{labelId}")["description"] = ""
        relation = quiet(explorer, service, BOB).relation(
            id="teams.labels.foreign-membership.remove.other"
        )
        assert "be able to remove" in relation["question"]


class Rentals(Service):
    """A guest books another user's listing. Both see the booking, and the host confirms it."""

    def __init__(self, *quirks, refusal=422):
        self.quirks, self.refusal = quirks, refusal
        self.listings = Collection("listings", {"title": TEXT}, methods=READ_AND_DELETE)
        shown = {"status": choice_of("pending", "confirmed", "cancelled")}
        fields = {"listing_id": INTEGER, "note": TEXT}
        self.bookings = Collection("bookings", fields, shown, READ_AND_DELETE)
        self.bookings.on_write = lambda booking: booking.update(status="pending")
        super().__init__(self.listings, self.bookings)
        self.tokens[CAROL_TOKEN] = "carol"
        self.operation("GET /bookings/{id}")["description"] = "Private to its guest and its host."
        self.on("POST /bookings", self.book)
        self.on("GET /bookings*", self.hide)
        for verb in ("confirm", "cancel"):
            says = f"Only a pending booking can be {verb}{'led' if verb == 'cancel' else 'ed'}."
            self.serve(f"POST /bookings/{{id}}/{verb}", operation_of(description=says), self.act)

    def host_of(self, booking):
        return self.listings.items.get(booking.get("listing_id"), {}).get("_user")

    def book(self, request, usual):
        user, is_valid = self.user_of(request), isinstance(request.body.get("listing_id"), int)
        if user is None or not is_valid:
            return usual()
        if self.host_of(request.body) == user:
            return Reply(self.refusal, {"error": "you cannot book your own listing"})
        return usual() if self.host_of(request.body) else NOT_FOUND

    def hide(self, request, usual):
        def sees(shown):
            parties = (self.bookings.items[shown["id"]]["_user"], self.host_of(shown))
            return self.user_of(request) in parties or "anybody sees it" in self.quirks

        reply = usual()
        if reply.status == 200 and isinstance(reply.body, list):
            return Reply(200, list(filter(sees, reply.body)))
        return reply if reply.status != 200 or sees(reply.body) else NOT_FOUND

    def act(self, request, user):
        booking = self.bookings.items.get(int(request.parameters[0]))
        if booking is None:
            return NOT_FOUND
        confirms = request.path.endswith("confirm")
        if user != (self.host_of(booking) if confirms else booking["_user"]):
            return Reply(403, {"error": "that is for the other party"})
        if booking["status"] != "pending" and not (confirms and "always confirms" in self.quirks):
            return Reply(409, {"error": "it is not pending"})
        booking["status"] = "confirmed" if confirms else "cancelled"
        return Reply(200, self.bookings.show(booking))


class TestCounterpart:
    @pytest.mark.parametrize("refusal", [400, 403, 409, 422])
    def test_what_nobody_may_do_to_their_own_is_done_to_another_users(self, explorer, refusal):
        check(explorer, Rentals(refusal=refusal), "bookings.create-get", flags=BOB)

    @TWINS
    def test_the_other_party_takes_the_actions_that_are_theirs(self, explorer, is_faulty):
        service = Rentals("always confirms" if is_faulty else "")
        check(explorer, service, "bookings.transition.confirm", is_faulty, BOB)

    def test_the_other_party_is_no_stranger(self, explorer):
        relation = quiet(explorer, Rentals(), BOB).relation(id="bookings.foreign-read.other")
        assert relation["verdict"] == "inconclusive"
        assert "third --identity" in relation["remedy"]

    @TWINS
    def test_a_third_user_is_one(self, explorer, is_faulty):
        service = Rentals("anybody sees it" if is_faulty else "")
        check(explorer, service, "bookings.foreign-read.other", is_faulty, BOB + CAROL)


class Clubs(Service):
    """Public clubs and a list of users, who have ids. Calls in `add` and `remove` change it."""

    IDS = {"alice": 71, "bob": 72, "carol": 73}  # noqa: RUF012
    USER = object_of({"id": INTEGER, "username": TEXT})

    def __init__(self, noun, add, remove, *quirks, user=INTEGER, says=""):
        self.quirks = quirks
        self.clubs = Collection("clubs", {"name": TEXT}, methods=READ_AND_DELETE)
        founders = "founder is listed" in quirks
        self.clubs.on_write = lambda club: club.update(_users=[club["_user"]] * founders)
        super().__init__(self.clubs)
        self.tokens[CAROL_TOKEN] = "carol"
        self.serve("GET /me", operation_of(self.USER), lambda _, name: Reply(200, self.show(name)))
        self.serve(f"GET /clubs/{{id}}/{noun}", operation_of(array_of(self.USER)), self.entries)
        self.add, self.remove = (each.replace(" ", " /clubs/{id}") for each in (add, remove))
        by_body = "{user}" in remove and "{user}" not in add
        body = object_of({"user_id": INTEGER}, "user_id") if by_body else None
        self.serve(self.add, operation_of(None, body, description=says), self.write)
        self.serve(self.remove, operation_of(), self.write)
        if "{user}" in remove:
            parameter = self.document["paths"][self.remove.split()[1]]["parameters"][1]
            parameter.update(schema=user, description=user.get("description", ""))

    def show(self, name):
        return {"id": self.IDS[name], "username": name}

    def entries(self, request, _):
        club = item_of(self.clubs, request)
        return Reply(200, list(map(self.show, club["_users"]))) if club else NOT_FOUND

    def write(self, request, user):
        club, member = item_of(self.clubs, request), user
        if "{user}" in self.remove:
            key = (request.body or {}).get("user_id", request.parameters[-1])
            member = {str(number): name for name, number in self.IDS.items()}.get(str(key))
            club = club if club and club["_user"] == user else None
        if club is None or member is None:
            return NOT_FOUND
        if member == club["_user"] and "not one's own" in self.quirks:
            return Reply(422, {"error": "it is your own"})
        is_adding, is_in = request.operation == self.add, member in club["_users"]
        if is_adding == is_in and "repeats are refused" in self.quirks:
            return Reply(409, {"error": "it is so already"})
        if is_adding and "needs approval" in self.quirks:
            return Reply(202 if "answers 202" in self.quirks else 204)
        if is_adding and (not is_in or "lists twice" in self.quirks):
            club["_users"].append(member)
        if not is_adding and "nobody leaves" not in self.quirks:
            club["_users"] = [each for each in club["_users"] if each != member]
        return Reply(204)


class TestUsersById:
    @TWINS
    @pytest.mark.parametrize(
        ("add", "user"),
        [
            ("POST /members", INTEGER),
            ("PUT /members/{user}", described(TEXT, "The id of the user.")),
        ],
        ids=["body", "path"],
    )
    def test_a_member_is_named_by_id(self, explorer, add, user, is_faulty):
        quirk = "nobody leaves" if is_faulty else ""
        service = Clubs("members", add, "DELETE /members/{user}", quirk, user=user)
        check(explorer, service, "clubs.members.membership", is_faulty, BOB)


class TestJoiningByOneself:
    JOIN = ("members", "POST /join", "POST /leave")
    FLAGS = (*BOB, "--allow", "account")  # following counts as a change of one's account
    FOLLOW = ("followers", "POST /follow", "DELETE /follow")

    @TWINS
    @pytest.mark.parametrize(
        "calls",
        [
            JOIN,
            FOLLOW,
            ("followers", "POST /follow", "POST /unfollow"),
            ("members", "PUT /members/me", "DELETE /members/me"),
        ],
        ids=lambda calls: calls[2],
    )
    def test_the_caller_comes_and_goes(self, explorer, calls, is_faulty):
        service = Clubs(*calls, "nobody leaves" if is_faulty else "")
        check(explorer, service, f"clubs.{calls[0]}.membership", is_faulty, self.FLAGS)

    def test_joining_twice_lists_once(self, explorer):
        service = Clubs(*self.JOIN, "lists twice", says="Joining twice changes nothing.")
        check(explorer, service, "clubs.members.membership", True, BOB)

    @pytest.mark.parametrize(
        "quirks",
        [("founder is listed", "not one's own"), ("not one's own",), ("repeats are refused",)],
        ids=str,
    )
    def test_a_club_may_have_rules_of_its_own(self, explorer, quirks):
        service = Clubs(*self.JOIN, *quirks)
        old = service.clubs.add({"name": "old"})
        check(explorer, service, "clubs.members.membership", flags=BOB + CAROL)
        assert service.clubs.items == {1: old}
        assert not any(each.parameters == ["1"] for each in service.writes())

    @pytest.mark.parametrize("quirk", ["answers 202", ""])
    def test_joining_may_need_approval(self, explorer, quirk):
        says = "Adds a request to join, which is pending approval."
        outcome = quiet(explorer, Clubs(*self.JOIN, "needs approval", quirk, says=says), BOB)
        assert outcome.verdicts()["clubs.members.membership"] == "inconclusive"

    def test_nobody_joins_or_leaves_a_club_that_was_there(self, explorer):
        service = Clubs(*self.FOLLOW)
        service.clubs.add({"name": "old"})["_users"].append("bob")
        del service.document["paths"]["/clubs"]["post"]
        with service:
            explorer.explore(service, *self.FLAGS)
        assert service.writes() == []


class TestUsersByNumber:
    @TWINS
    def test_a_user_in_a_path_may_be_a_plain_number(self, explorer, is_faulty):
        quirk = "nobody leaves" if is_faulty else ""
        service = Clubs("members", "PUT /members/{user}", "DELETE /members/{user}", quirk)
        check(explorer, service, "clubs.members.membership", is_faulty, BOB)


class TestUsersUnderAnotherName:
    @TWINS
    def test_the_path_of_the_own_account_says_what_users_are_called(self, explorer, is_faulty):
        quirk = "nobody leaves" if is_faulty else ""
        service = Clubs("members", "PUT /members/{user}", "DELETE /members/{user}", quirk)
        paths = service.document["paths"]
        del paths["/me"]
        service.serve(
            "GET /sailors/me", operation_of(Clubs.USER), lambda _, x: Reply(200, service.show(x))
        )
        service.serve("GET /sailors/{sailorId}", operation_of(Clubs.USER), lambda *_: NOT_FOUND)
        del paths["/clubs/{id}/members/{user}"]
        for method in ("PUT", "DELETE"):
            service.serve(
                f"{method} /clubs/{{id}}/members/{{sailorId}}", operation_of(), service.write
            )
        service.add = "PUT /clubs/{id}/members/{sailorId}"
        check(explorer, service, "clubs.members.membership", is_faulty, BOB)


class TestMereMembers:
    @staticmethod
    def teams(says, members_may):
        service = Teams()
        service.operation("DELETE /teams/{id}")["description"] = says

        def delete(request, usual):
            team = item_of(service.teams, request)
            if members_may and team and service.user_of(request) in team["_roles"]:
                del service.teams.items[team["id"]]
                return Reply(204)
            return usual()

        service.on("DELETE /teams/{id}", delete)
        return service

    @TWINS
    def test_what_is_for_the_owner_is_not_for_a_member(self, explorer, is_faulty):
        service = self.teams("Owner only.", is_faulty)
        check(explorer, service, "teams.foreign-write.delete.member", is_faulty, BOB)

    def test_the_document_may_let_members_in(self, explorer):
        quiet(explorer, self.teams("Only the owner or a member can.", True), BOB)


@TWINS
def test_a_child_may_be_private_below_a_public_parent(explorer, is_faulty):
    fields = {"name": TEXT, "is_public": {"type": "boolean", "default": False}}
    boats = Collection("boats", fields, methods=READ_AND_DELETE)
    voyages = Collection("voyages", methods=READ_AND_DELETE, parent=boats, is_private=True)
    service = Service(boats, voyages)
    one = "GET /boats/{boatId}/voyages/{id}"
    service.operation(one)["description"] = (
        "It is private to its owner, even if the boat is public."
    )

    def hide(request, usual):
        reply, user = usual(), service.user_of(request)
        if reply.status != 200:
            return reply
        is_list = isinstance(reply.body, list)
        shown = [
            boat
            for boat in (reply.body if is_list else [reply.body])
            if boat["is_public"] or boats.items[boat["id"]]["_user"] == user
        ]
        return Reply(200, shown) if is_list else reply if shown else NOT_FOUND

    def leak(request, usual):
        boat, voyage = item_of(boats, request), None
        if request.parameters[1].isdecimal():
            voyage = voyages.items.get(int(request.parameters[1]))
        is_open = is_faulty and boat and boat["is_public"] and service.user_of(request)
        return Reply(200, voyages.show(voyage)) if is_open and voyage else usual()

    service.on("GET /boats", hide)
    service.on("GET /boats/{id}", hide)
    service.on(one, leak)
    check(explorer, service, "boats.voyages.foreign-read.other", is_faulty, BOB)


@pytest.mark.parametrize("member", ["bob", "alice"])
def test_a_private_record_that_names_the_other_user_may_be_shown_to_them(explorer, member):
    guests = Collection("guests", {"username": TEXT, "text": TEXT}, methods=READ_AND_DELETE)
    guests.refusal = lambda guest: None if guest["username"] == member else "bad username"
    service = Service(guests)
    service.operation("GET /guests/{id}")["description"] = "Private: only its owner can see it."
    with service:
        outcome = explorer.explore(service, *BOB, "--only=guests.foreign-list.other")
    assert (outcome.verdicts()["guests.foreign-list.other"] == "fail") == (member == "alice")
