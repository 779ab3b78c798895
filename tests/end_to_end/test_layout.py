"""Modules and folders depend one way, as docs/architecture.md and docs/explore_design.md say."""

import re
from pathlib import Path

from harness import SOURCE_DIR

MODULES = ("gtest_mr", "matchers", "generators", "runner")
FILES = sorted(
    path.relative_to(SOURCE_DIR)
    for module in MODULES
    for path in (SOURCE_DIR / module).rglob("*")
    if path.suffix in (".h", ".cc")
)
# By the name that includes it. A path is module/include/name or module/src/name.
HEADERS = {"/".join(path.parts[2:]): path for path in FILES if path.suffix == ".h"}
INCLUDES = [
    (path, name)
    for path in FILES
    for name in re.findall(r'^\s*#\s*include [<"](.*?)[>"]', (SOURCE_DIR / path).read_text(), re.M)
]
OWN_INCLUDES = [(path, HEADERS[name]) for path, name in INCLUDES if name in HEADERS]

EXPLORER = Path("runner/src/explore")
# From the top of the table in the explorer's design.
EXPLORER_FOLDERS = (
    "model",
    "analyst",
    "executor",
    "crafter",
    "checks",
    "patterns",
    "verifier",
    "loop",
    "models",
    "config",
    "memory",
    "reports",
    "gate",
    "program",
)

# The explorer reads its own YAML files with the reader of OpenAPI documents.
LENT = {"generators/src/openapi/yaml.h"}


def is_public(path):
    return path.parts[1] == "include"


def explorer_folder(path):
    return path.relative_to(EXPLORER).parts[0]


def test_a_name_means_one_header():
    assert len(HEADERS) == sum(path.suffix == ".h" for path in FILES) > 0


def test_a_module_uses_only_those_above_it():
    assert [
        (path, header)
        for path, header in OWN_INCLUDES
        if MODULES.index(header.parts[0]) > MODULES.index(path.parts[0])
    ] == []


def test_a_private_header_serves_only_the_sources_of_its_module():
    assert [
        (path, header)
        for path, header in OWN_INCLUDES
        if not is_public(header) and path.parts[:2] != header.parts[:2] and str(header) not in LENT
    ] == []


def test_nothing_else_uses_the_explorer():
    assert [
        (path, header)
        for path, header in OWN_INCLUDES
        if "explore" in header.parts and "explore" not in path.parts
    ] == []


def test_the_design_lists_every_folder_of_the_explorer_in_order():
    design = (SOURCE_DIR / "docs/explore_design.md").read_text()
    assert tuple(re.findall(r"^\| `(\w+)/` \|", design, re.M)) == EXPLORER_FOLDERS
    folders = {explorer_folder(path) for path in FILES if path.is_relative_to(EXPLORER)}
    assert folders == set(EXPLORER_FOLDERS)


def test_a_folder_of_the_explorer_uses_only_those_above_it():
    def rank(path):
        return EXPLORER_FOLDERS.index(explorer_folder(path))

    assert [
        (path, header)
        for path, header in OWN_INCLUDES
        if header.is_relative_to(EXPLORER) and rank(header) > rank(path)
    ] == []


def test_a_public_header_needs_no_third_party_but_googletest():
    standard_or_googletest = re.compile(r"\w+|(sys|gtest|gmock)/.*")
    assert [
        (path, name)
        for path, name in INCLUDES
        if is_public(path) and name not in HEADERS and not standard_or_googletest.fullmatch(name)
    ] == []
