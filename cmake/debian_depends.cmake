# Read by cpack. Makes the .deb depend on the packages of the libraries that gtest-mr loads, in the
# versions that it was built on. CPack's own search silently finds none where dpkg-dev is missing.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

function(output_of result)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${ARGN}
                  OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

output_of(headers objdump -p "${CPACK_GTEST_MR_PROGRAM}")
output_of(loaded ldd "${CPACK_GTEST_MR_PROGRAM}")
string(REGEX MATCHALL "[^\t\n ]+ => /[^\n]*" libraries "${loaded}")

set(depends "")
foreach(library IN LISTS libraries)
  string(REGEX MATCH "^([^ ]+) => (/usr)?(.*) \\(" unused "${library}")
  set(name "${CMAKE_MATCH_1}")
  set(path "${CMAKE_MATCH_3}")
  string(FIND "${headers}" " ${name}\n" position)
  if(position EQUAL -1)
    continue()  # Another library needs it, and that one's package says so.
  endif()

  # /lib is /usr/lib, and a package may list either.
  execute_process(COMMAND dpkg-query --search "${path}" "/usr${path}"
                  OUTPUT_VARIABLE owners ERROR_QUIET)
  if(NOT owners MATCHES "(^|\n)(([a-z0-9.+-]+)(:[a-z0-9-]+)?): /")
    message(FATAL_ERROR "gtest_mr: gtest-mr loads ${library}, which is in no Debian package; build "
            "on the system's libraries, or make only the tarball with cpack -G TGZ")
  endif()
  set(package "${CMAKE_MATCH_3}")
  output_of(version dpkg-query --show "--showformat=\${Version}" "${CMAKE_MATCH_2}")
  string(REGEX REPLACE "-[^-]*$" "" version "${version}")
  list(APPEND depends "${package} (>= ${version})")
endforeach()

list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " depends)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${depends}")
