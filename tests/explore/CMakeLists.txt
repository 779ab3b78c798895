file(GLOB sources CONFIGURE_DEPENDS *_test.cc)
gtest_mr_add_unit_tests(explore_tests ${sources})
target_link_libraries(explore_tests PRIVATE gtest_mr::explore PkgConfig::httplib)
target_include_directories(explore_tests PRIVATE
  ${PROJECT_SOURCE_DIR}/runner/src ${PROJECT_BINARY_DIR}/runner/generated)
