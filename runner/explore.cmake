# The explorer, and the program gtest-mr. A new source file in these folders needs no entry here.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/src/explore)
# Looking for new files at every build is not for a project that only embeds gtest_mr.
set(watch "")
if(PROJECT_IS_TOP_LEVEL)
  set(watch CONFIGURE_DEPENDS)
endif()
file(GLOB_RECURSE engine_sources ${watch} ${folder}/*.cc)
set(program_sources ${engine_sources})
list(FILTER engine_sources EXCLUDE REGEX "/explore/(cli|reports)/[^/]*$")
list(REMOVE_ITEM program_sources ${engine_sources})

function(gtest_mr_apply_explorer_options target)
  target_include_directories(${target} PRIVATE src ${generated} ${PROJECT_SOURCE_DIR}/generators/src)
  target_compile_definitions(${target} PRIVATE GTEST_MR_VERSION="${PROJECT_VERSION}")
  gtest_mr_apply_build_options(${target})
  # It waits for the network, so more optimisation would only lengthen the build.
  target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
  gtest_mr_compile_by_folder(${target})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# The page comes from running the program, which a cross build cannot do.
function(gtest_mr_add_man_page)
  if(NOT CMAKE_CROSSCOMPILING)
    set(script ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/gtest-mr.1)
    add_custom_command(TARGET gtest-mr POST_BUILD BYPRODUCTS ${page} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gtest-mr> -DPAGE=${page} -P ${script})
    set_property(TARGET gtest-mr APPEND PROPERTY LINK_DEPENDS ${script})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endfunction()

add_library(gtest_mr_explore STATIC ${engine_sources})
target_link_libraries(gtest_mr_explore PUBLIC gtest_mr_rest)
gtest_mr_apply_explorer_options(gtest_mr_explore)
gtest_mr_publish(gtest_mr_explore explore)

if(TARGET Boost::program_options)
  add_executable(gtest-mr ${program_sources})
  target_link_libraries(gtest-mr PRIVATE gtest_mr_explore gtest_mr_runner Boost::program_options)
  gtest_mr_apply_explorer_options(gtest-mr)
  if(PROJECT_IS_TOP_LEVEL)
    set_target_properties(gtest-mr PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    install(TARGETS gtest-mr)
    install(FILES completion.sh RENAME gtest-mr
            DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
    gtest_mr_add_man_page()
  endif()
endif()
