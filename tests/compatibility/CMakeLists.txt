if(NOT TARGET running_shop)
  return()
endif()

add_executable(public_names public_names.cc)
target_link_libraries(public_names PRIVATE running_shop gtest_mr::runner gtest_mr::cover)
target_compile_options(public_names PRIVATE -O0)
gtest_mr_apply_build_options(public_names)
# Those left out fail on purpose, for end_to_end/test_compatibility.py.
add_test(NAME public_names COMMAND public_names --gtest_filter=-*/Stored.*
                                   --mr_junit=${CMAKE_BINARY_DIR}/test-results/public_names.xml)
