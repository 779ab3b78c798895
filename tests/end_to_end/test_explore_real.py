"""A short slice of exploring real services, and of asking a real model."""

import json
import re

import pytest
from harness import SOURCE_DIR, run
from quirky_service import TEXT, TOKENS, Collection, Service

pytestmark = pytest.mark.real_service

SAMPLES = SOURCE_DIR / "samples"
SKIPPED = 77


def explore(program, tmp_path, name, *flags):
    report = tmp_path / "report.json"
    explorer = ["bash", SAMPLES / "explore_service.sh", program("gtest-mr"), f"--json={report}"]
    output = run("bash", SAMPLES / name / f"with_{name}.sh", *explorer, *flags, status=None)
    if re.search("^Skipped: ", output, re.MULTILINE):
        pytest.skip(output)
    assert report.exists(), output
    return json.loads(report.read_text())


def ids(report, verdict):
    return {each["id"] for each in report["relations"] if each["verdict"] == verdict}


def test_gitea_has_its_three_known_faults(program, tmp_path):
    paths = ["/user", "/user/repos", "/repos/{owner}/{repo}", "/orgs", "/orgs/{org}"]
    paths += ["/repos/{owner}/{repo}/milestones*"]
    scope = [f"--include-path={path}" for path in paths]
    slow = ["--exclude-operation-id=repoEdit", "--exclude-operation-id=userCurrentListRepos"]
    report = explore(program, tmp_path, "gitea", *scope, *slow)
    assert ids(report, "fail") >= {
        "repos.milestones.explicit-default.state",
        "orgs.other-fields-stay.patch",
        "orgs.page-size.alone",
    }
    assert len(ids(report, "pass")) >= 40
    assert report["left_behind"] == []


def test_a_sound_service_raises_no_alarm(program, tmp_path):
    report = explore(program, tmp_path, "alertmanager")
    assert (report["findings"], report["server_errors"], report["exit_code"]) == ([], [], 0)
    for resource in ("silences", "alerts"):
        assert {f"{resource}.create-get", f"{resource}.collection-add"} <= ids(report, "pass")


# One call for each role and API, since a small machine takes long over it.
ASKERS = {
    "llama": [(role, "openai") for role in ("analyst", "crafter", "verifier")]
    + [("verifier", "anthropic")],
    "ollama": [("verifier", "ollama")],
}


@pytest.mark.parametrize(("server", "askers"), ASKERS.items(), ids=ASKERS)
def test_every_role_asks_a_real_model(program, tmp_path, server, askers):
    lossy = Collection(on_write=lambda note: note.update(text=""))
    picky = Collection("trips", {"title": TEXT, "city": TEXT}, refusal=lambda trip: "not a capital")
    script = "".join(
        f'"$@" --json={role}-{api}.json --state={role}-{api} '
        f'"--model={role}={api}:smol@$MODEL_URL"\n'
        for role, api in askers
    )
    with Service(lossy, picky) as service:
        (tmp_path / "api.json").write_text(json.dumps(service.document))
        flags = ["explore", "api.json", "--url", service.url, "--allow-writes", "--settle=0.1"]
        flags += [f"--identity=alice=Authorization: Bearer {TOKENS['alice']}"]
        flags += ["--model-context=2000", "--model-timeout=600", "--model-calls=1"]
        command = ["bash", "-c", script, "-", program("gtest-mr"), *flags]
        starter = SAMPLES / server / f"with_{server}.sh"
        output = run("bash", starter, *command, status=None, cwd=tmp_path)
    if re.search("^Skipped: ", output, re.MULTILINE):
        pytest.skip(output)
    for role, api in askers:
        report = json.loads((tmp_path / f"{role}-{api}.json").read_text())
        assert not [each for each in report["warnings"] if "model failed" in each], output
        assert report["models"][role]["tokens"] > 0, output
        # Whatever it said, the verdicts are those of the calls.
        assert "notes.create-get" in ids(report, "fail")
