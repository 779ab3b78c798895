"""What earlier releases wrote still gives the same cases."""

import re
import shutil

import pytest
from harness import SOURCE_DIR, run

FIXTURES = SOURCE_DIR / "tests/compatibility"

# By replay code: the test, and the lines that show the case.
STORED = {
    code: (test, lines)
    for test, code, lines in re.findall(
        r"^(\S+) (\S+)\n((?:  .*\n)+)", (FIXTURES / "replay_codes.txt").read_text(), re.MULTILINE
    )
}


@pytest.fixture(scope="module")
def public_names(program):
    return program("public_names")


def test_replay_codes_give_the_same_cases(public_names):
    assert STORED
    for code, (test, lines) in STORED.items():
        output = run(public_names, f"--gtest_filter={test}", f"--mr_replay={code}", status=1)
        assert "Replayed input:\n" + lines in output


def test_the_corpus_gives_the_same_cases(public_names, tmp_path):
    corpus = shutil.copytree(FIXTURES / "corpus", tmp_path / "corpus")
    entries = list(corpus.glob("*/*.case"))
    output = run(public_names, "--gtest_filter=*/Stored.*", f"--mr_corpus={corpus}", status=1)
    assert entries
    for entry in entries:
        _, lines = STORED[re.search(r"^case: (.*)", entry.read_text(), re.MULTILINE)[1]]
        assert f"(from {entry}, not shrunk):\n{lines}" in output
