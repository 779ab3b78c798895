"""The REST fixtures know secrets by where they came from."""

import json
import re

import pytest
from harness import run
from notes_service import document

TOKEN = {"MR_TOKEN_ALICE": "alice-s3cr3t-token"}
SEALED = {"type": "object", "properties": {"seal": {"type": "string", "format": "password"}}}


@pytest.fixture
def fail(program, build_dir, notes, tmp_path):
    """Gives all that a test prints and reports when note 1 is refused with `reply`."""
    if "GTEST_MR_REST:BOOL=OFF" in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("this build has no gtest_mr::rest")

    def run_one(reply, *flags):
        notes.scripted["GET /notes/1"] = [(409, reply)]
        env = TOKEN | {"MR_URL": f"{notes.origin}/api", "CALLS": '[["getNote", {"id": 1}]]'}
        report = tmp_path / "report.xml"
        words = "--gtest_filter=Once.Calls", f"--mr_junit={report}", *flags
        output = run(program("rest_subject"), *words, status=1, env=env)
        return output + report.read_text()

    return run_one


@pytest.mark.parametrize("isolate", ["off", "on"])
def test_a_schemes_header_and_a_marked_field_are_masked(fail, tmp_path, isolate):
    api = document()
    api["components"]["securitySchemes"]["gate"] = {"type": "apiKey", "in": "header", "name": "G"}
    api["paths"]["/notes/{id}"]["get"]["responses"]["409"] = {
        "description": "",
        "content": {"application/json": {"schema": {"type": "array", "items": SEALED}}},
    }
    spec = tmp_path / "api.json"
    spec.write_text(json.dumps(api))
    flags = f"--mr_spec={spec}", "--mr_header=G: plum", "--mr_header=X-Tenant: 1"
    text = fail([{"seal": "quince", "heard": "plum"}], *flags, f"--mr_isolate={isolate}")
    assert not re.search("plum|quince", text)
    assert "--mr_header=\"G: ${MR_SECRET_G}\" --mr_header='X-Tenant: 1'" in text
    assert "/api/notes/1'" in text


@pytest.mark.parametrize(
    ("address", "variable"),
    [
        ("http://{host}/openapi.json?k=plum", "${MR_SECRET_K}"),
        ("http://reader:plum@{host}/openapi.json", "${MR_SECRET_URL_PASSWORD}"),
    ],
)
def test_a_key_in_the_documents_url_is_masked(fail, notes, address, variable):
    text = fail({}, "--mr_spec=" + address.format(host=notes.origin.removeprefix("http://")))
    assert notes.log[-1][1] == "/api/notes/1"
    assert "plum" not in text
    assert variable in re.search("^Replay: .*", text, re.MULTILINE)[0]
