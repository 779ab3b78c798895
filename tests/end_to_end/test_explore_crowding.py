"""Services that fail under load. An error counts only if it repeats while nothing else is sent."""

import itertools
import threading
import time

import pytest
from quirky_service import Collection, Reply, Service
from twins import gate


class OneAtATime(Service):
    """Crashes on a write that arrives while another request is at work, as on a locked database."""

    def __init__(self):
        super().__init__(*(Collection(name, methods=("GET", "DELETE")) for name in NAMES))
        self.at_work = threading.Lock()

    def respond(self, request):
        if not self.at_work.acquire(blocking=request.method == "GET"):
            return Reply(500, {"error": "database is locked"})
        try:
            time.sleep(0.002)
            return super().respond(request)
        finally:
            self.at_work.release()


NAMES = ("notes", "tags", "files", "rooms")


def test_errors_that_only_overlap_causes_fail_neither_the_run_nor_the_gate(explorer):
    with OneAtATime() as service:
        outcome = explorer.explore(service).exits(0)
        assert "went on with one request at a time" in outcome.output
        assert {outcome.verdicts()[f"{name}.create-get"] for name in NAMES} == {"pass"}
        gate(explorer, service).exits(0)
    assert all(each.items == {} for each in service.collections)


def test_an_error_that_repeats_alone_is_reported(explorer):
    with OneAtATime() as service:
        service.on("DELETE /tags/{id}", lambda *_: Reply(500))
        outcome = explorer.explore(service).exits(1)
    assert len(outcome.report["server_errors"]) == 1
    assert "DELETE /tags/{id} answers 500" in outcome.output


def test_a_create_that_is_always_unavailable_is_given_up(explorer):
    with Service() as service:
        service.on("POST /notes", lambda *_: Reply(503))
        explorer.explore(service)
    assert len(service.calls("POST /notes")) == 12


@pytest.mark.parametrize(("every", "errors"), [(1, 1), (2, 0)])
def test_a_delete_that_crashes_when_it_is_done_is_repeated_on_other_records(
    explorer, every, errors
):
    deletions = itertools.count()

    def crash(request, usual):
        reply = usual()
        return Reply(500) if reply.status == 204 and next(deletions) % every == 0 else reply

    with Service() as service:
        service.on("DELETE /notes/{id}", crash)
        outcome = explorer.explore(service, "--only=notes.create-get")
    assert len(outcome.report["server_errors"]) == errors
    assert outcome.report["left_behind"] == []
    assert "one request at a time" not in outcome.output
