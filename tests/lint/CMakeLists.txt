# ./dev lint loads this into clang-tidy, whose own headers it needs.
if(GTEST_MR_CLANG_INCLUDE_DIR)
  add_library(own_code_only MODULE own_code_only.cc)
  target_include_directories(own_code_only SYSTEM PRIVATE ${GTEST_MR_CLANG_INCLUDE_DIR})
  gtest_mr_apply_build_options(own_code_only)
endif()
