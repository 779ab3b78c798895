"""Times in whole seconds, which differ in one run and not in the next."""

import itertools
from datetime import UTC, datetime

from quirky_service import TEXT, Collection, Service, query_of
from twins import TWINS, check, edited, gate

TIME = TEXT | {"format": "date-time"}


def written(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@TWINS
def test_an_update_that_resets_the_time_of_creation_always_shows(explorer, is_faulty):
    def date(note):
        if is_faulty or "created_at" not in note:
            note["created_at"] = written(datetime.now(UTC).timestamp())

    service = Service(Collection(shown={"created_at": TIME}, on_write=date))
    relation = "notes.other-fields-stay.patch"
    check(explorer, service, relation, is_faulty, [f"--only={relation}"])


def test_a_pass_that_needs_the_clock_to_move_stays_out_of_the_gate(explorer):
    clock = itertools.count(1_800_000_000, 3600)
    notes = Collection()
    lines = Collection("lines", shown={"created_at": TIME}, parent=notes, paging="page")
    lines.on_write = lambda line: line.setdefault("created_at", written(next(clock)))
    service = Service(notes, lines)
    bounds = {"created_after": TIME, "created_before": TIME}
    service.operation("GET /notes/{noteId}/lines")["parameters"] += query_of(bounds)

    def select(request, usual):
        after = request.query.get("created_after", "")
        before = request.query.get("created_before", "9")
        return edited(usual(), lambda all: [n for n in all if after <= n["created_at"] <= before])

    service.on("GET /notes/{noteId}/lines", select)
    with service:
        flags = ["--only=notes.lines.filters-intersect", "--only=notes.lines.create-get"]
        outcome = explorer.explore(service, *flags).exits(0)
        assert outcome.verdicts()["notes.lines.filters-intersect"] == "pass"
        clock = itertools.repeat(1_800_000_000)
        gate(explorer, service).exits(0)
