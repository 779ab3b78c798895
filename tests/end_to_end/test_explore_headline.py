"""The reports say what happened: how much was decided, what was in the way, and what was odd."""

import html
import itertools
import re
import subprocess
import time

import pytest
from explorer import ALICE, BOB
from quirky_service import INTEGER, RESET, TEXT, Collection, Service, choice_of


def explored(explorer, service, *flags):
    """The outcome, and the text of the HTML page."""
    with service:
        outcome = explorer.explore(service, "--html", "run.html", *flags)
    return outcome, html.unescape((explorer.folder / "run.html").read_text())


def with_zones():
    zones = Collection("zones", refusal=lambda zone: f"{zone['title'][:12]} is no domain")
    return Service(Collection(), zones)


class TestHeadline:
    def test_gives_how_much_was_decided(self, explorer):
        outcome, page = explored(explorer, with_zones())
        passed = len(outcome.exits(0).ids(verdict="pass"))
        total = passed + len(outcome.ids(verdict="inconclusive"))
        headline = f"pass, {passed} of {total} relations decided"
        assert outcome.report["decided"] == {"total": total, "decided": passed}
        assert (outcome.report["headline"], outcome.report["ran_out_of_time"]) == (headline, False)
        assert f"Verdict      {headline}\n" in outcome.output
        assert f"<title>{headline}: " in page

    def test_leaves_out_what_was_withdrawn(self, explorer):
        service = Service()
        service.document["security"] = []
        service.tokens[""] = "alice"
        outcome, _ = explored(explorer, service)
        withdrawn = len(outcome.ids(verdict="withdrawn"))
        assert withdrawn > 0
        assert outcome.report["decided"]["total"] == len(outcome.relations()) - withdrawn

    def test_says_that_time_ran_out(self, explorer):
        service = Service()
        service.on("PATCH *", lambda _, usual: (time.sleep(0.5), usual())[1])
        outcome, page = explored(explorer, service, "--max-time", 1.5)
        assert outcome.report["ran_out_of_time"]
        for text in (outcome.report["headline"], outcome.output, page):
            assert "relations decided when time ran out" in text

    @pytest.mark.parametrize(("least", "code"), [(10, 0), ("90%", 2)])
    def test_a_pass_may_need_a_share(self, explorer, least, code):
        config = explorer.write("config.json", {"min_decided": least})
        outcome, _ = explored(explorer, with_zones(), "--config", config)
        problem = outcome.exits(code).report["problem"] or ""
        assert ("--min-decided is 90" in problem) == ("is no domain" in problem) == (code == 2)

    def test_a_violation_outranks_that(self, explorer):
        service = Service(Collection(on_write=lambda note: note.update(text="")))
        explored(explorer, service, "--min-decided", 100)[0].exits(1)

    @pytest.mark.parametrize("least", ["101", "-1", "most", "nan"])
    def test_the_share_is_a_percentage(self, explorer, least):
        assert "from 0 to 100" in explorer.call("plan", f"--min-decided={least}").exits(2).output


class TestObstacles:
    def test_the_largest_comes_first_with_its_words_and_its_config(self, explorer):
        outcome, page = explored(explorer, with_zones())
        first, *others = outcome.report["undecided"]
        refused = {each["id"] for each in outcome.relations() if "no domain" in each["message"]}
        assert set(first["relations"]) == refused
        assert len(refused) > max(len(each["relations"]) for each in others)
        assert first["config"].startswith('values: {"')
        for text in (outcome.output, page):
            assert first["why"] in text
            assert first["config"] in text

    def test_their_line_of_config_lifts_them(self, explorer):
        notes = Collection()
        notes.add({"title": "Old"})
        with Service(notes) as service:
            words = ("explore", *explorer.aimed_at(service), *ALICE)
            line = explorer.call(*words).report["undecided"][0]["config"]
            outcome = explorer.call(*words, "--config", explorer.write("config.yaml", line))
        assert line == "allow_writes: true"
        assert outcome.exits(0).verdicts()["notes.create-get"] == "pass"


class TestLikeQuestions:
    QUESTION = "Should bob be able to read alice's notes and tags?"

    @pytest.fixture
    def outcome(self, explorer):
        return explored(explorer, Service(Collection(), Collection("tags")), *BOB)[0].exits(0)

    def test_are_asked_once(self, explorer, outcome):
        assert outcome.report["questions"] == [self.QUESTION]
        assert outcome.report["question_groups"][0]["resources"] == ["notes", "tags"]
        for text in (outcome.output, explorer.call("review", "--list").output):
            assert re.findall("Should .*", text) == [self.QUESTION]

    @pytest.mark.parametrize(("keys", "left"), [("y", []), ("e s y", ["notes.foreign-read.other"])])
    @pytest.mark.usefixtures("outcome")
    def test_are_answered_together_or_in_turn(self, explorer, keys, left):
        subprocess.run(
            [explorer.program, "review"],
            input="\n".join([*keys.split(), "q"]).encode(),
            cwd=explorer.folder,
            capture_output=True,
            check=True,
        )
        assert re.findall(r"QUESTION  (\S+)", explorer.call("review", "--list").output) == left


class TestDroppedConnections:
    @pytest.mark.parametrize("operation", ["GET /notes", "PATCH /notes/{id}", "POST /tags"])
    def test_that_repeat_are_a_server_error(self, explorer, operation):
        notes, tags = Collection(), Collection("tags")
        service = Service(notes, tags)
        service.on(operation, lambda _, usual: (usual(), RESET)[1])
        outcome, page = explored(explorer, service)
        (error,) = outcome.exits(1).report["server_errors"]
        assert (error["operation"], error["status"]) == (operation, 0)
        for text in (outcome.output, page):
            assert f"{operation} drops the connection on valid data" in text
        assert (outcome.report["findings"], notes.items, tags.items) == ([], {}, {})

    def test_also_on_some_values_only(self, explorer):
        service = Service()
        service.on("POST *", lambda request, usual: usual() if request.text.isascii() else RESET)
        outcome, _ = explored(explorer, service)
        assert [each["operation"] for each in outcome.exits(1).report["server_errors"]] == [
            "POST /notes"
        ]

    @pytest.mark.parametrize("has_list", [True, False])
    def test_of_a_service_that_has_died_are_its_loss(self, explorer, has_list):
        service = Service()
        if not has_list:
            del service.document["paths"]["/notes"]["get"]
        service.on("*", lambda _, usual: RESET if len(service.log) > 30 else usual())
        outcome, _ = explored(explorer, service)
        assert outcome.exits(2).report["server_errors"] == []

    @pytest.mark.parametrize("drops", [{4}, {4, 5}, {4, 5, 6}])
    def test_leave_nothing_that_is_not_listed(self, explorer, drops):
        notes = Collection()
        service = Service(notes)
        calls = itertools.count(1)
        del service.document["paths"]["/notes"]["get"]
        service.on("POST *", lambda _, usual: (usual(), RESET)[next(calls) in drops])
        outcome, _ = explored(explorer, service, "--workers", 1)
        left = {each["address"] for each in outcome.report["left_behind"]}
        assert left == {note["title"][:12] for note in notes.items.values()} != set()


class TestContradictions:
    def test_are_listed_once_and_fail_no_run(self, explorer):
        shown = {"rank": INTEGER, "tone": choice_of("red"), "secret": INTEGER, "fine": TEXT}
        odd = {"rank": "7", "tone": "blue", "secret": "5h0wn-n0where", "fine": "", "extra": 1}
        service = Service(Collection(shown=shown, on_read=lambda note: note.update(odd)))
        outcome, page = explored(explorer, service)
        found = [(each["operation"], each["place"]) for each in outcome.report["contradictions"]]
        assert [place for operation, place in found if operation == "GET /notes"] == [
            "/*/rank",
            "/*/secret",
            "/*/tone",
        ]
        for text in (outcome.exits(0).output, page):
            assert text.count("POST /notes: /rank is a string, but the document says an int") == 1
            assert odd["secret"] not in text

    def test_a_faithful_service_has_none(self, explorer):
        assert explored(explorer, Service())[0].report["contradictions"] == []
