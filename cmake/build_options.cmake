# Embedded as when installed, our headers are not subject to the user's warnings.
set(gtest_mr_system "")
if(NOT PROJECT_IS_TOP_LEVEL)
  set(gtest_mr_system SYSTEM)
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(GTEST_MR_PRECOMPILE "With Clang, parse the standard and GoogleTest headers only once" OFF)
endif()

# Gives the target the headers that nearly every source includes, precompiled for all targets at
# once. GCC gains little from them, and gives false warnings; so its builds also show that each
# source includes what it uses.
function(gtest_mr_use_precompiled_headers target)
  set(owner gtest_mr_precompiled_headers)
  # Clang would refuse them to a target whose optimisation level or -fPIC differs. The timestamp
  # would defeat ccache.
  set(flags "SHELL:-Xclang -fno-validate-pch" "SHELL:-Xclang -fno-pch-timestamp")
  if(NOT TARGET ${owner})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${owner}.cc CONTENT "")
    add_library(${owner} OBJECT ${PROJECT_BINARY_DIR}/${owner}.cc)
    target_compile_features(${owner} PRIVATE cxx_std_20)
    set_target_properties(${owner} PROPERTIES CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${owner} PRIVATE ${flags} -ffp-contract=off)
    target_link_libraries(${owner} PRIVATE GTest::gmock)
    target_precompile_headers(${owner} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath>
      <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <set> <span>
      <sstream> <string> <thread> <unordered_map> <variant> <vector> <gmock/gmock.h>)
  endif()
  target_compile_options(${target} PRIVATE ${flags})
  target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

# The flags for our own targets. All but the language level are private.
function(gtest_mr_apply_build_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             UNITY_BUILD OFF)
  if(NOT PROJECT_IS_TOP_LEVEL)
    # A parent's flags reach our sources too. Its -Werror must not break them, and its
    # -ffast-math must not hide a NaN from the matchers.
    target_compile_options(${target} PRIVATE -w -fno-fast-math)
  endif()
  # Position-independent code would otherwise keep GCC from inlining within the library.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  # A fused multiply-add rounds differently, and a seed must give the same cases everywhere.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                           $<$<BOOL:${GTEST_MR_WERROR}>:-Werror>)
  endif()
  # GCC takes a source that is compiled with others for a header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  # GCC 12 wrongly warns of an overlap in "text" + std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(GTEST_MR_PRECOMPILE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    gtest_mr_use_precompiled_headers(${target})
  endif()
endfunction()

# Parsing headers is most of the build, so the sources of a folder compile as one. Their private
# names must therefore differ. Call this after the target has all its sources.
function(gtest_mr_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(base ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Adds the calling folder's include/ and the named files of its src/ to the main library.
function(gtest_mr_add_module)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/src/)
  target_sources(gtest_mr PRIVATE ${ARGN})
  target_include_directories(gtest_mr ${gtest_mr_system}
                             PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_include_directories(gtest_mr PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
endfunction()

# Offers a target to users as gtest_mr::<name>, embedded and installed.
function(gtest_mr_publish target name)
  add_library(gtest_mr::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS ${target} EXPORT gtest_mr INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endfunction()
