"""Shards, parallel processes, and the commands of the CI samples."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
import yaml
from harness import SOURCE_DIR, read_cases, run

SAMPLES = SOURCE_DIR / "samples" / "ci"
LOGGED = "--gtest_filter=Four/Logged.*"
TESTS = 8


@pytest.fixture(scope="module")
def subject(program):
    return program("report_subject")


@pytest.fixture
def logs(tmp_path, monkeypatch):
    """logs() takes the cases that each test has run since the last call."""
    folder = tmp_path / "logs"
    folder.mkdir()
    monkeypatch.setenv("CASE_LOGS", str(folder))

    def take():
        cases = {file.name: file.read_text().split() for file in folder.iterdir()}
        for name in cases:
            (folder / name).unlink()
        return cases

    return take


@pytest.fixture
def one_machine(subject, logs):
    run(subject, LOGGED)
    cases = logs()
    assert len(cases) == TESTS
    assert min(len(one) for one in cases.values()) == 30
    return cases


@pytest.fixture
def checkout(subject, tmp_path):
    """A user's project, whose test program is already built."""

    def make(name, arguments=""):
        folder = tmp_path / name
        folder.mkdir()
        (folder / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.22)
            project(user NONE)
            include([[{SOURCE_DIR}/cmake/gtest_mr_functions.cmake]])
            enable_testing()
            add_executable(subject IMPORTED)
            set_target_properties(subject PROPERTIES IMPORTED_LOCATION [[{subject}]])
            gtest_mr_discover_tests(subject EXTRA_ARGS {LOGGED} {arguments})
        """)
        return folder

    return make


@pytest.mark.parametrize("shards", [3, TESTS + 1])
def test_googletest_shards_run_each_test_once_on_the_same_cases(
    subject, logs, one_machine, tmp_path, shards
):
    reported = []
    for index in range(shards):
        report = tmp_path / f"{index}.xml"
        env = {"GTEST_TOTAL_SHARDS": shards, "GTEST_SHARD_INDEX": index}
        run(subject, LOGGED, f"--mr_junit={report}", env=env)
        reported += read_cases(report)
    assert logs() == one_machine
    assert len(set(reported)) == len(reported) == TESTS


def test_parallel_tests_each_get_their_own_json_and_html(checkout, logs, one_machine, tmp_path):
    build = checkout("a user's project", "--mr_html [[my pages]]") / "build"
    run("cmake", "-GNinja", "-S", build.parent, "-B", build)
    run("ctest", "-j8", cwd=build, env={"MR_JSON": tmp_path / "json", "MR_HTML": "overruled"})
    assert logs() == one_machine
    assert len(list((build / "my pages").glob("*.html"))) == TESTS
    assert not (build / "overruled").exists()
    reports = [json.loads(file.read_text()) for file in (tmp_path / "json").iterdir()]
    assert len({test["id"] for report in reports for test in report["tests"]}) == TESTS


def test_parallel_processes_share_a_corpus(subject, logs, tmp_path):
    corpus = tmp_path / "corpus"

    def search(number):
        # The faults differ, so some processes write the same entry and others a new one.
        flags = (LOGGED, f"--mr_corpus={corpus}", f"--mr_seed={number}", "--mr_cases=1000")
        return run(subject, *flags, env={"FAULT": 600 + number // 2 * 10}, status=1)

    with ThreadPoolExecutor(8) as pool:
        for output in pool.map(search, range(24)):
            assert output.count("Smallest input") == output.count(": Failure") == TESTS
    files = [file for file in corpus.rglob("*") if file.is_file()]
    assert {file.suffix for file in files} == {".case"}
    assert len(files) == 12 * TESTS
    assert run(subject, LOGGED, f"--mr_corpus={corpus}").count("also 12 from the corpus") == TESTS


def test_a_process_with_the_same_id_in_another_container_keeps_its_draft(subject, tmp_path):
    command = 'echo theirs > ".gtest_mr-$$.tmp"; exec "$0" --gtest_filter=None --mr_json=r.json'
    run("sh", "-c", command, subject, cwd=tmp_path)
    assert [draft.read_text() for draft in tmp_path.glob(".*.tmp")] == ["theirs\n"]
    assert json.loads((tmp_path / "r.json").read_text())["finished"]


@dataclass
class Job:
    commands: list
    machines: list  # the variables of each
    results: str
    corpus: str = ""

    def run(self, folder, machine, status=0, **env):
        # Installing packages is the one step that a test must not take.
        script = "\n".join(line for line in self.commands if "apt-get" not in line)
        run("sh", "-nc", "\n".join(self.commands))
        env = machine | {"HOME": folder, "CMAKE_GENERATOR": "Ninja"} | env
        return run("sh", "-ec", script, cwd=folder, env=env, status=status)


def gitlab(name):
    jobs = yaml.safe_load((SAMPLES / ".gitlab-ci.yml").read_text())
    job = jobs[name]
    base = jobs[job["extends"]]
    variables = base["variables"] | job.get("variables", {})
    total = job.get("parallel", 1)
    return Job(
        base["before_script"] + job["script"],
        [variables | {"CI_NODE_INDEX": at + 1, "CI_NODE_TOTAL": total} for at in range(total)],
        base["artifacts"]["reports"]["junit"],
        job["cache"]["paths"][0] if "cache" in job else "",
    )


def github(name):
    workflow = yaml.safe_load((SAMPLES / "github-workflow.yml").read_text())
    job = workflow["jobs"][name]
    shards = job["strategy"]["matrix"]["shard"] if "strategy" in job else [1]
    paths = {
        step["uses"].split("@")[0]: step["with"]["path"] for step in job["steps"] if "with" in step
    }
    assert paths.get("actions/cache/restore") == paths.get("actions/cache/save")

    def variables(shard):
        values = {"${{ matrix.shard }}": shard, "${{ strategy.job-total }}": len(shards)}
        return {key: values.get(text, text) for key, text in (workflow["env"] | job["env"]).items()}

    return Job(
        [step["run"] for step in job["steps"] if "run" in step],
        [variables(shard) for shard in shards],
        paths["actions/upload-artifact"] + "*.xml",
        paths.get("actions/cache/save", ""),
    )


def jenkins(name):
    text = (SAMPLES / "Jenkinsfile").read_text()
    head, *stages = re.split(r"\n {8}stage\(", text)
    stage = next(stage for stage in stages if stage.startswith(f"'{name}'"))
    for function, body in re.findall(r"def (\w+\(\)) \{(.*?)\n\}", head, re.S):
        stage = stage.replace(function, body)
    variables = dict(re.findall(r"(\w+) = '(.*?)'", head + stage)) | {"JOB_NAME": "shop/main"}
    axis = re.search(r"name '(\w+)'\s+values (.*)", stage)
    cells = [{axis[1]: value} for value in re.findall(r"\d+", axis[2])] if axis else [{}]
    return Job(
        re.findall(r"sh '(.*)'", stage),
        [variables | cell for cell in cells],
        re.search(r"junit '(.*)'", stage)[1],
        "mr-corpus/shop/main",
    )


@pytest.mark.parametrize("sample", [gitlab, github, jenkins])
def test_the_per_commit_jobs_run_each_test_once_on_the_same_cases(
    sample, checkout, logs, one_machine
):
    job = sample("per-commit")
    assert len(job.machines) > 1
    reported = []
    for number, machine in enumerate(job.machines):
        folder = checkout(f"machine {number}")
        job.run(folder, machine)
        for report in folder.glob(job.results):
            reported += read_cases(report)
            assert report.with_suffix(".html").exists()
    assert logs() == one_machine
    assert len(set(reported)) == len(reported) == TESTS


@pytest.mark.parametrize("sample", [gitlab, github, jenkins])
def test_the_nightly_job_has_a_new_seed_a_budget_and_a_corpus(sample, checkout, logs):
    job = sample("nightly")
    (machine,) = job.machines
    assert (machine["MR_SEED"], float(machine["MR_TIME"]) > 0) == ("random", True)
    first, second = checkout("first night"), checkout("second night")
    # Every checked input fails, so the seed cannot change the verdict.
    output = job.run(first, machine, status=8, FAULT=-1)
    assert len(set(re.findall(r"seed (\d+)", output))) > 1

    (second / job.corpus).parent.mkdir(parents=True, exist_ok=True)
    os.rename(first / job.corpus, second / job.corpus)
    output = job.run(second, machine, status=8, FAULT=-1)
    assert len(list(second.glob(job.results))) == output.count("Smallest input (from ") == TESTS
