"""The modules depend one way, as docs/architecture.md says."""

import re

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

# The explorer reads its own YAML files with the reader of OpenAPI documents.
LENT = {"generators/src/openapi/yaml.h"}


def is_public(path):
    return path.parts[1] == "include"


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


def test_a_public_header_needs_no_third_party_but_googletest():
    standard_or_googletest = re.compile(r"\w+|(sys|gtest|gmock)/.*")
    assert [
        (path, name)
        for path, name in INCLUDES
        if is_public(path) and name not in HEADERS and not standard_or_googletest.fullmatch(name)
    ] == []
