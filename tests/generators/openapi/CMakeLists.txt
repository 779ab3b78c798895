gtest_mr_add_unit_tests(openapi_tests
  document_test.cc
  operation_test.cc
  schema_test.cc
  secret_fields_test.cc
)
target_link_libraries(openapi_tests PRIVATE gtest_mr::rest PkgConfig::httplib)
target_compile_definitions(openapi_tests PRIVATE SHARED_FOLDER="${PROJECT_SOURCE_DIR}/../shared")
