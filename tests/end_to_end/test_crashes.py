"""Code under test that crashes, exits or hangs, with and without --mr_isolate."""

import os
import re
import signal
import subprocess

import pytest
from harness import HANG_SECONDS, exits_defined_in, need, read_cases, run, verdict

# Each way to die: the words of its failure, and the exit status without isolation.
DEATHS = {
    "segfault": ("SIGSEGV: an invalid memory access", -signal.SIGSEGV),
    "abort": ("SIGABRT", -signal.SIGABRT),
    "overflow": ("stack overflow", -signal.SIGSEGV),
    "thread crash": ("SIGABRT", -signal.SIGABRT),
    "malloc lock": ("SIGABRT", -signal.SIGABRT),
    "heap": ("SIGSEGV", -signal.SIGSEGV),
    "exit": ("exit(0)", 1),
    "_exit": ("exit(0)", 1),
    "_Exit": ("exit(0)", 1),
    "quick_exit": ("exit(", 1),
    "kill": ("illed", -signal.SIGKILL),
    "hang": ("Timed out", 1),
    "family hang": ("Timed out", 1),
    "deaf hang": ("Timed out", -signal.SIGKILL),
}
SANITIZER_DEATHS = {
    "segfault": ("sanitizer found an error", 1),
    "overflow": ("sanitizer found an error: stack-overflow", 1),
    "heap": ("sanitizer found an error", 1),
    "address": ("sanitizer found an error: heap-buffer-overflow", 1),
    "undefined": ("sanitizer found an error", 1),
}
EVERY_DEATH = list(DEATHS | SANITIZER_DEATHS)

# Long enough that a busy machine does not make a sound case look like a hang.
TIMEOUT = "--mr_timeout=0.5"


class Subject:
    def __init__(self, path, folder):
        self.path, self.folder = path, folder
        self.output = ""

    def command(self, tests, *flags):
        return [self.path, f"--gtest_filter={tests}", "--mr_junit=report.xml", *flags]

    def run(self, tests, *flags, status=1, **env):
        self.output = run(*self.command(tests, *flags), status=status, env=env, cwd=self.folder)
        return self.verdicts()

    def cases(self, file="report.xml"):
        cases = read_cases(self.folder / file)
        return {name.removeprefix("dying_subject."): case for name, case in cases.items()}

    def verdicts(self):
        return {name: verdict(case) for name, case in self.cases().items()}

    def text(self, test):
        return self.cases()[test].result[0].text


@pytest.fixture
def subject(program, tmp_path):
    return Subject(program("dying_subject"), tmp_path)


@pytest.fixture
def expected(build_dir):
    """expected(death) gives the failure's words, the exit status and the flags that it needs."""
    sanitized = "-fsanitize=address" in (build_dir / "CMakeCache.txt").read_text()
    deaths = DEATHS | SANITIZER_DEATHS if sanitized else DEATHS

    def look_up(death):
        if death not in deaths:
            pytest.skip("this death needs a build with sanitizers")
        return *deaths[death], [TIMEOUT] if "hang" in death else []

    return look_up


def inputs(text, label="input|source"):
    return [int(number) for number in re.findall(rf"^  (?:{label}) +(\d+)", text, re.M)]


def replay(text, which=0, **env):
    command = re.findall(r"^Replay: (.*)", text, re.M)[which]
    return run("sh", "-c", command + " || echo failed again", env=env)


@pytest.mark.parametrize("death", EVERY_DEATH)
def test_a_death_fails_its_relation_and_leaves_the_report(subject, expected, death):
    words, status, flags = expected(death)
    assert subject.run("Before.*:Numbers.Die:After.*", *flags, status=status, DEATH=death) == {
        "Before.Passes": "passed",
        "Before.Fails": "failure",
        "Before.PassesToo": "passed",
        "Numbers.Die": "failure",
        "After.Passes": "skipped",
    }
    assert "Not run, because the program ended in Numbers.Die" in subject.text("After.Passes")
    text = subject.text("Numbers.Die")
    assert words in text
    assert inputs(text)[0] >= 3
    assert text.partition("\n")[2] in subject.output
    again = replay(text, DEATH=death)
    assert words in again
    assert inputs(again) == inputs(text)
    assert inputs(again, "follow-up") == [1001]
    assert "failed again" in again


@pytest.mark.parametrize("death", EVERY_DEATH)
def test_a_death_fails_a_plain_test(subject, expected, death):
    words, status, flags = expected(death)
    tests = "Before.*:Plain.FailsThenDies:After.*"
    verdicts = subject.run(tests, *flags, status=status, DEATH=death)
    assert verdicts["Before.Fails"] == verdicts["Plain.FailsThenDies"] == "failure"
    assert verdicts["Before.Passes"] == verdicts["Before.PassesToo"] == "passed"
    assert verdicts["After.Passes"] == "skipped"
    assert subject.text("Plain.FailsThenDies").count("before the death") == 1
    assert words in subject.text("Plain.FailsThenDies")


@pytest.mark.parametrize("death", [death for death in EVERY_DEATH if death != "deaf hang"])
def test_isolation_shrinks_a_death_and_goes_on(subject, expected, death):
    words, _, flags = expected(death)
    verdicts = subject.run(
        "Numbers.Die:After.*", "--mr_isolate", *flags, DEATH=death, ASAN_OPTIONS="symbolize=0"
    )
    assert verdicts == {"Numbers.Die": "failure", "After.Passes": "passed"}
    text = subject.text("Numbers.Die")
    assert words in text
    assert "Smallest input" in text
    assert inputs(text, "source|follow-up") == [3, 1001]
    if "sanitizer" in words:
        assert len(re.findall("ERROR: AddressSanitizer|runtime error", subject.output)) == 2


@pytest.mark.parametrize("death", ["segfault", "exit", "hang"])
@pytest.mark.parametrize("isolate", ["off", "1"])
def test_the_stock_main_prints_the_input(program, expected, death, isolate):
    words, status, flags = expected(death)
    env = {"DEATH": death, "MR_ISOLATE": isolate, "MR_TIMEOUT": "0.5" if flags else ""}
    command = program("dying_stock_subject"), "--gtest_filter=Numbers.Die"
    output = run(*command, env=env, status=status if isolate == "off" else 1)
    assert words in output
    assert "Replay: MR_REPLAY=" in output
    assert inputs(replay(output, DEATH=death)) == inputs(output)[:1]


def test_only_the_runner_replaces_exit(program, build_dir):
    if "-fsanitize=" in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("a sanitizer that is linked statically defines _exit itself")
    assert exits_defined_in(program("dying_stock_subject")) == set()
    assert exits_defined_in(program("dying_subject")) == {"_exit", "_Exit"}


@pytest.mark.parametrize("death", ["_exit", "_Exit"])
def test_under_the_stock_main_an_immediate_exit_keeps_its_status(program, death):
    command = program("dying_stock_subject"), "--gtest_filter=Numbers.Die"
    output = run(*command, env={"DEATH": death}, status=0)
    assert "calls _exit" in output
    assert "Replay: MR_REPLAY=" in output
    assert "exit(0)" in run(*command, env={"DEATH": death, "MR_ISOLATE": "on"}, status=1)


@pytest.mark.parametrize("death", ["abort", "kill"])
def test_draws_outlive_the_process(subject, death):
    subject.run("Numbers.DieOnADraw", status=None, DEATH=death)
    assert inputs(replay(subject.output, DEATH=death), "draw")[0] >= 7
    subject.run("Numbers.DieOnADraw", "--mr_isolate", DEATH=death)
    assert inputs(subject.output, "source|draw|twice|follow-up") == [3, 7, 14, 1007]


@pytest.mark.parametrize("isolate", ["on", "off"])
def test_a_death_within_a_draw_replays(subject, isolate):
    subject.run("Numbers.DieInADraw", f"--mr_isolate={isolate}", status=None, DEATH="abort")
    assert "flaky" not in subject.output
    assert "SIGABRT" in replay(subject.output, DEATH="abort")


def test_shrinking_keeps_to_one_kind_of_death(subject):
    subject.run("Numbers.DieInTwoWays", "--mr_isolate", DEATH="abort")
    assert "SIGABRT" in subject.output
    assert inputs(subject.output) == [3]


@pytest.mark.parametrize("isolate", ["on", "off"])
def test_a_death_goes_into_the_corpus(subject, isolate):
    flags = "--mr_corpus=corpus", f"--mr_isolate={isolate}"
    subject.run("Numbers.Die", *flags, status=None, DEATH="abort")
    [entry] = (subject.folder / "corpus").rglob("*.case")
    assert f"Input: {inputs(subject.output)[0]}\n" in entry.read_text()
    subject.run("Numbers.Die", "--mr_corpus=corpus", "--mr_isolate", DEATH="abort")
    assert f"(from corpus/Numbers.Die/{entry.name}" in subject.output


@pytest.mark.parametrize("isolate", ["on", "off"])
def test_a_death_while_shrinking_keeps_the_first_failure(subject, isolate):
    tests = "Numbers.DieWhileShrinking"
    subject.run(tests, f"--mr_isolate={isolate}", status=None, DEATH="abort")
    text = subject.text(tests)
    assert "the first fault" in text
    assert "the first fault" in replay(text)
    assert ("SIGABRT" in text) == (isolate == "off")


@pytest.mark.parametrize("seed", [1, 2])
def test_isolation_changes_no_result(subject, seed):
    def results(*flags):
        tests = "Numbers.FailOrdinarily:Numbers.PassWith*:Marker/*:Paths/*:Pinned/*"
        subject.run(tests, f"--mr_seed={seed}", *flags)
        return {
            name: (case.system_out, [re.sub(" --mr_isolate=on", "", r.text) for r in case.result])
            for name, case in subject.cases().items()
        }

    plain = results()
    assert "large" in plain["Numbers.PassWithTagsAndSkips"][0]
    assert results("--mr_isolate") == plain


def test_examples_known_failures_and_generators(subject):
    subject.run("Pinned/*", status=-signal.SIGABRT, DEATH="abort")
    assert re.search(r"Pinned example 1:\n  input +77\n", subject.output)
    assert set(subject.run("Known/*", "--mr_isolate", status=0, DEATH="abort").values()) == {
        "passed"
    }
    subject.run("Generator/*", status=-signal.SIGABRT, DEATH="abort")
    assert "while an input was being generated" in subject.text("Generator/Searches.Die/0")
    assert "SIGABRT" in replay(subject.output, DEATH="abort")


def test_a_death_outside_any_test(subject):
    assert subject.run("Before.Passes:Suite.*", DEATH="exit") == {
        "Before.Passes": "passed",
        "Suite.Dies": "skipped",
        "(program).Run": "error",
    }
    assert "set-up or tear-down of suite Suite" in subject.text("(program).Run")


def test_a_death_in_a_later_repetition(subject):
    assert subject.run("Plain.DiesTheSecondTime:After.*", "--gtest_repeat=3", DEATH="exit") == {
        "Plain.DiesTheSecondTime": "failure",
        "After.Passes": "passed",
    }
    assert "Failed in 1 of 2 repetitions" in subject.text("Plain.DiesTheSecondTime")


def test_a_relation_before_the_death_keeps_its_summary(subject):
    subject.run("Numbers.PassWith*:Generator/*", DEATH="exit")
    assert "large" in subject.cases()["Numbers.PassWithTagsAndSkips"].system_out


@pytest.mark.parametrize("isolate", ["on", "off"])
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_an_interrupted_run_leaves_the_report(subject, stop, isolate):
    with subprocess.Popen(
        subject.command("Before.Passes:Numbers.Die:After.*", f"--mr_isolate={isolate}"),
        env=os.environ | {"DEATH": "hang"},
        cwd=subject.folder,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"hanging\n" in iter(process.stdout.readline, b"")
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert process.wait(HANG_SECONDS) == -stop
        verdicts = subject.verdicts()
        process.communicate(timeout=HANG_SECONDS)  # ends only once no child is left
    assert verdicts == {
        "Before.Passes": "passed",
        "Numbers.Die": "error",
        "After.Passes": "skipped",
    }
    assert f"Interrupted by {stop.name}" in subject.text("Numbers.Die")
    assert "Replay: " in subject.text("Numbers.Die")


@pytest.mark.parametrize("isolate", ["on", "off"])
@pytest.mark.parametrize("death", ["abort", "exit"])
def test_children_and_files_are_the_tests_own(subject, death, isolate):
    tests = "Numbers.HaveDeathTests:Numbers.ForkChildrenThatDie"
    tests += ":Locks.*" if isolate == "off" else ""
    verdicts = subject.run(tests, f"--mr_isolate={isolate}", status=0, DEATH=death)
    assert set(verdicts.values()) == {"passed"}
    assert "FAILED" not in subject.output


def test_a_child_that_runs_on_writes_no_report(subject):
    subject.run("Plain.ForksAChildThatRunsOn:Pinned/*", status=0)
    assert list(subject.cases("after_child.xml")) == ["(program).Run"]


@pytest.mark.parametrize("isolate", ["on", "off"])
def test_own_signal_handlers_come_first(subject, isolate):
    flag = f"--mr_isolate={isolate}"
    verdicts = subject.run("Numbers.Die", flag, status=0, DEATH="segfault", HANDLER="recovers")
    assert verdicts == {"Numbers.Die": "passed"}
    subject.run("Numbers.Die", flag, status=None, DEATH="segfault", HANDLER="gives up")
    assert "own handler" in subject.output
    assert "SIGSEGV" in subject.text("Numbers.Die")


def test_the_timeout_is_for_each_case(subject):
    assert subject.run("Numbers.Die", TIMEOUT, "--mr_time=1.5", status=0) == {
        "Numbers.Die": "passed"
    }


@pytest.mark.parametrize("flag", ["--mr_timeout=0", "--mr_timeout=soon", "--mr_isolate=maybe"])
def test_bad_values_are_refused(subject, flag):
    assert subject.run("After.*", flag, status=2) == {"(program).Usage": "error"}
    assert flag.partition("=")[0] + ": " in subject.output


@pytest.mark.parametrize("death", ["segfault", "exit", "kill", "hang"])
@pytest.mark.parametrize("isolate", ["on", "off"])
def test_ctest_fails_the_test_and_keeps_its_report(subject, source_dir, death, isolate):
    need("ctest")
    (subject.folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(user NONE)
        include([[{source_dir}/cmake/gtest_mr_functions.cmake]])
        enable_testing()
        add_executable(subject IMPORTED)
        set_target_properties(subject PROPERTIES IMPORTED_LOCATION [[{subject.path}]])
        gtest_mr_discover_tests(subject)
    """)
    run("cmake", "-S", ".", "-B", "build", cwd=subject.folder)
    env = {"DEATH": death, "MR_ISOLATE": isolate, "MR_TIMEOUT": "0.5" if death == "hang" else ""}
    output = run("ctest", "-R", "^Pinned", env=env, cwd=subject.folder / "build", status=8)
    assert "1 tests failed out of 1" in output
    [report] = (subject.folder / "build" / "test-results").glob("*Pinned*.xml")
    [case] = read_cases(report).values()
    assert verdict(case) == "failure"
    assert inputs(case.result[0].text) == [77]


def test_a_forked_child_that_leaves_its_case_does_not_search_on(subject):
    assert list(subject.run("Forks.*", status=0).values()) == ["passed"]
    assert subject.output.count("cases checked") == 1
