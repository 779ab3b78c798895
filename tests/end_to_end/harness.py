"""Running programs and reading their reports."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from junitparser import JUnitXml, TestCase

SOURCE_DIR = Path(__file__).resolve().parents[2]

# Only so that a hang ends; no test measures time.
HANG_SECONDS = 1800


def run(
    *command: object,
    status: int | None = 0,
    env: dict[str, object] | None = None,
    cwd: Path | None = None,
) -> str:
    """Gives both output streams. Asserts the exit status, unless that is None."""
    result = subprocess.run(
        [str(word) for word in command],
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=HANG_SECONDS,
        check=False,
    )
    assert status in (None, result.returncode), (
        f"{command} ended with {result.returncode}, not {status}:\n{result.stdout[-8000:]}"
    )
    return result.stdout


def read_cases(report: Path) -> dict[str, TestCase]:
    """The cases of a JUnit file by "classname.name", which must be unique."""
    cases = [case for suite in JUnitXml.fromfile(str(report)) for case in suite]
    named = {f"{case.classname}.{case.name}": case for case in cases}
    assert len(named) == len(cases), f"{report} repeats a name"
    return named


def verdict(case: TestCase) -> str:
    """One of passed, failure, error and skipped. CI servers disagree on a case with two."""
    assert len(case.result) <= 1, f"{case.name} has several results"
    return type(case.result[0]).__name__.lower() if case.result else "passed"


def exits_defined_in(program: Path) -> set[str]:
    """Which of the C library's `_exit` and `_Exit` the program replaces."""
    need("nm")
    return {"_exit", "_Exit"} & set(run("nm", "--defined-only", program).split())


def need(tool: str) -> None:
    """Skips the test where the tool is missing, but never in CI."""
    if shutil.which(tool) is None:
        end = pytest.fail if os.environ.get("CI") else pytest.skip
        end(f"this test needs {tool}, which is not on PATH")
