"""Fixtures for tests that use the built programs as a user would.

Run them with ./dev test, or: python3 -m pytest tests/end_to_end --build-dir build/release
"""

import os
import threading
from pathlib import Path

import pytest
from explorer import Explorer
from harness import SOURCE_DIR
from notes_service import Notes

LONGEST = {"test_package.py", "test_reports.py", "test_schema_values.py", "test_shop_relations.py"}


def pytest_addoption(parser):
    parser.addoption(
        "--build-dir",
        default=os.environ.get("GTEST_MR_BUILD_DIR", SOURCE_DIR / "build" / "release"),
        help="a finished build of gtest_mr with its tests and samples",
    )


def pytest_collection_modifyitems(items):
    """The longest go first, so that no worker is left to finish them alone."""
    items.sort(key=lambda item: item.path.name not in LONGEST)


@pytest.fixture(scope="session")
def source_dir():
    return SOURCE_DIR


@pytest.fixture(scope="session")
def build_dir(request):
    folder = Path(request.config.getoption("--build-dir")).resolve()
    if not (folder / "CMakeCache.txt").exists():
        pytest.exit(f"{folder} is not a build folder; run ./dev test, or pass --build-dir", 2)
    return folder


@pytest.fixture(scope="session")
def program(build_dir):
    """program("name") is the path of the executable that the target of that name built."""

    def find(name):
        found = [path for path in build_dir.rglob(name) if path.is_file()]
        assert len(found) == 1, f"{build_dir} has {len(found)} programs named {name}; build it"
        return found[0]

    return find


@pytest.fixture(scope="session", autouse=True)
def plain_environment():
    """Keeps the caller's own settings from the programs under test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("MR_", "GTEST_", "CTEST_")):
                patch.delenv(name)
        yield


@pytest.fixture(autouse=True)
def own_journals(tmp_path_factory, monkeypatch):
    """A port may come round again, and with it the journal of a REST fixture that was killed."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def rest_subject(program, build_dir):
    if "GTEST_MR_REST:BOOL=OFF" in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("this build has no gtest_mr::rest")
    return program("rest_subject")


@pytest.fixture
def notes():
    with Notes() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture(scope="session")
def new_explorer(program, tmp_path_factory):
    """For runs that several tests share."""
    path = program("gtest-mr")
    return lambda: Explorer(path, tmp_path_factory.mktemp("explorer"))


@pytest.fixture
def explorer(new_explorer):
    return new_explorer()
