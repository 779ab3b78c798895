"""A state folder and a config file of the first release still open and run."""

import contextlib
import json
import re
import shutil

import pytest
from harness import SOURCE_DIR, run
from model_service import Model
from quirky_service import TEXT, TOKENS, Collection, Service

FIXTURES = SOURCE_DIR / "tests/compatibility/explore"
STORED = json.loads((FIXTURES / "state/relations.json").read_text())["relations"]
CONFIG = ("--config", "config.yaml")


def having(*standings):
    return {name for name, entry in STORED.items() if entry["standing"] in standings}


@contextlib.contextmanager
def serving(explorer, **answers):
    """The service as it was then, with its known fault, and a model."""
    methods = "GET", "DELETE"
    notes = Collection(methods=methods, on_write=lambda note: note.update(text=""))
    cards = Collection("cards", {"title": TEXT, "depot": TEXT}, methods=methods)
    with Service(notes, cards) as service, Model(**answers) as model:
        explorer.env = {"API_URL": service.url, "MODEL_URL": f"{model.url}/v1"}
        explorer.env |= {f"{user.upper()}_TOKEN": token for user, token in TOKENS.items()}
        yield service, model


@pytest.fixture
def old(explorer):
    shutil.copytree(FIXTURES, explorer.folder, dirs_exist_ok=True)
    # They need only be there, since the service speaks plain HTTP.
    for name in ("certificate.pem", "key.pem"):
        explorer.write(name, "unused\n")
    return explorer


def test_the_fixtures_have_every_standing_and_every_option(program):
    standings = "open", "withdrawn", "waiting", "established", "known", "rejected"
    assert all(having(each) for each in standings)
    shared = run(program("gtest-mr"), "--help").partition("  --config FILE")[0]
    options = set(re.findall(r"^  (?:-H \[ )?--([a-z-]+)", shared, re.MULTILINE))
    keys = re.findall(r"^(\w+):", (FIXTURES / "config.yaml").read_text(), re.MULTILINE)
    assert "model-calls" in options
    assert options <= {key.replace("_", "-") for key in keys}


def test_the_gate_runs(old):
    with serving(old) as (service, _):
        outcome = old.call("run", *CONFIG).exits(0)
    assert outcome.ids(verdict="pass") == having("established")
    assert outcome.ids(verdict="fail") == outcome.ids(known_fault=True) == having("known")
    sent = service.log[0].headers
    assert (sent["x-suite"], sent["x-price"]) == ("compatibility", "${amount}")
    assert all((old.folder / name).exists() for name in ("junit.xml", "report.html", "traffic.har"))


def test_exploring_keeps_every_standing(old):
    with serving(old):
        assert not old.call("explore", *CONFIG).exits(0).ids() & having("rejected")
    now = json.loads((old.folder / "state/relations.json").read_text())["relations"]
    for name in having("established", "known", "rejected", "waiting"):
        assert now[name]["standing"] == STORED[name]["standing"], name


def test_what_waits_can_be_reviewed(old):
    listing = old.call("review", "--state", "state", "--list").exits(0).output
    assert set(re.findall(r"^(?:RELATION|QUESTION)  (\S+)", listing, re.MULTILINE)) == having(
        "waiting"
    )
    old.call("review", "--state", "state", "--answer", "notes.foreign-read.other=yes").exits(0)


def test_the_finding_can_be_replayed_and_exported(old):
    finding = STORED["notes.create-get"]["finding"]
    with serving(old):
        assert old.call("replay", finding, *CONFIG).exits(1).relation()["finding"] == finding
    source = old.call("export", finding, "--state", "state").exits(0).output
    assert f"TEST_F(Finding{finding}, NotesCreateGet)" in source


def test_a_cached_answer_is_read(old):
    [answer] = (FIXTURES / "state/models").iterdir()
    flags = *CONFIG, "--state", "fresh", "--exclude-path", "/notes*"
    with serving(old) as (_, model):
        old.call("plan", *flags).exits(0)
        # Its name comes from the prompt, which a release may reword.
        [place] = (old.folder / "fresh/models").iterdir()
        shutil.copy(answer, place)
        assert "steps.a-card-is-readable" in old.call("plan", *flags).exits(0).ids(origin="model")
    assert len(model.log) == 1
