# The installed package. Every cmake/gtest_mr_* file is part of it.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gtest_mr)

foreach(module IN LISTS gtest_mr_modules)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${module}/include)
    install(DIRECTORY ${module}/include/ TYPE INCLUDE)
  endif()
endforeach()

# For a project whose GoogleTest or Boost is not the one that the libraries were built on.
install(DIRECTORY cmake ${gtest_mr_modules} DESTINATION ${gtest_mr_installed_sources})
install(FILES CMakeLists.txt LICENSE DESTINATION ${gtest_mr_installed_sources})

configure_package_config_file(cmake/config.cmake.in gtest_mrConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS gtest_mr_installed_sources
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(gtest_mrConfigVersion.cmake
  VERSION ${PROJECT_VERSION} COMPATIBILITY SameMajorVersion)

install(EXPORT gtest_mr NAMESPACE gtest_mr:: FILE gtest_mrTargets.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/gtest_mrConfig.cmake
              ${PROJECT_BINARY_DIR}/gtest_mrConfigVersion.cmake
        DESTINATION ${package_folder})
install(DIRECTORY cmake/ DESTINATION ${package_folder} FILES_MATCHING PATTERN "gtest_mr_*")

set(manual_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/gtest-mr)
install(FILES README.md DESTINATION ${manual_folder})
install(DIRECTORY docs DESTINATION ${manual_folder})
install(FILES LICENSE DESTINATION ${manual_folder} RENAME copyright)
