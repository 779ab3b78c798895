# It needs a state folder and a service, so only test_explore_gate.py tells ctest of it.
add_executable(gate_subject gate_subject.cc)
target_include_directories(gate_subject PRIVATE ${PROJECT_BINARY_DIR}/tests/manual)
target_link_libraries(gate_subject PRIVATE gtest_mr::explore gtest_mr::main)
target_compile_options(gate_subject PRIVATE -O0)
gtest_mr_apply_build_options(gate_subject)
