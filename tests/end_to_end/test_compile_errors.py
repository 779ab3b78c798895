"""Misuse gives a short compile error that says what to write."""

import pytest
from compile_commands import compiler_for
from harness import run

HEAD = """#include <gtest_mr/gtest_mr.h>
struct Mine : testing::Test {};
struct Good : mr::Relation<int, int> { int Execute(const int& x) override { return x; } };
TEST_P(Good, Runs) {}
const auto gen = mr::InRange(0, 9);
"""

MISUSES = {
    "mr::Relation<Input, Output, YourFixture>": "struct F : Mine, mr::Property<int> {};"
    "TEST_P(F, T) {}",
    "Output Execute(const Input& input)": "struct F : mr::Relation<int, int> {}; TEST_P(F, T) {}",
    "static auto Inputs()": "TEST_F(Good, T) {}",
    "write return mr::Cases(gen)": "struct F : Good { static auto Inputs() { return gen; } };"
    "TEST_F(F, T) {}",
    "mr::Cases(gen) around a generator": "INSTANTIATE_TEST_SUITE_P(A, Good, gen);",
    "not the fixture's Input": "INSTANTIATE_TEST_SUITE_P(A, Good, mr::Cases(mr::Any<double>()));",
    "does not convert implicitly": 'INSTANTIATE_TEST_SUITE_P(A, Good, testing::Values("x"));',
    "mr::Sample(cases, seed)": "struct F : testing::TestWithParam<int> {};"
    "INSTANTIATE_TEST_SUITE_P(A, F, mr::Cases(gen));",
    "mr::Cases(mr::TupleOf(a, b))": "const auto cases = mr::Cases(gen, gen);",
    "Base must not have a parameter": "struct F : mr::Property<int, testing::TestWithParam<int>>"
    "{};",
    "write Draw(mr::InRange(1, 9))": "TEST_P(Good, T) { Draw(3); }",
    "too few generators": "struct S { int a, b; }; const auto s = mr::StructOf<S>(gen);",
    "would narrow": "struct S { explicit S(char); }; const auto s = mr::StructOf<S>(gen);",
}


@pytest.fixture(scope="module")
def compiler(build_dir):
    command, _ = compiler_for(build_dir, "failing_relations.cc")
    return [*command, "-fsyntax-only"]


@pytest.mark.parametrize("remedy", MISUSES)
def test_the_only_error_says_what_to_write(compiler, tmp_path, remedy):
    (tmp_path / "misuse.cc").write_text(HEAD + MISUSES[remedy])
    output = run(*compiler, tmp_path / "misuse.cc", status=1)
    errors = [line for line in output.splitlines() if " error: " in line]
    assert len(errors) == 1, output
    assert remedy in errors[0]
    assert len(output.splitlines()) < 30, output
