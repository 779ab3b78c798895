# Writes the man page from the program's own help, so that the two cannot disagree:
#   cmake -DPROGRAM=bin/gtest-mr -DPAGE=gtest-mr.1 -P man_page.cmake
cmake_minimum_required(VERSION 3.22)

foreach(output IN ITEMS help version)
  execute_process(COMMAND "${PROGRAM}" --${output} OUTPUT_VARIABLE ${output}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# The text stays one string, since a CMake list would break at its semicolons and brackets.
set(text "\n${help}\n")
function(rewrite pattern replacement)
  string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

rewrite("\\\\" "\\\\e")
rewrite(" +\n" "\n")

# An entry is an indented term, two spaces or more, and a meaning that may go on in further lines.
rewrite("\n  (-.) \\[ (--[^ ]+) ]" "\n  \\1, \\2")
# The longest flag has only one space after it.
rewrite("\n  ((-., )?--[^ \n]+( '[^'\n]*'| [A-Z][^a-z \n][^ \n]*| N)?) " "\n  \\1  ")
rewrite("\n([.'])" "\n\\\\&\\1")
rewrite("\n  ([^ \n]+( [^ \n]+)*)" "\n.TP\n\\\\fB\\1\\\\fR\n ")
rewrite("\n[ \n]* ([.'])" "\n\\\\&\\1")
rewrite("\n[ \n]* " "\n")

rewrite("\nUsage: ([^\n]*)\n+" "\n.SH Synopsis\n\\1\n.SH Description\n")
rewrite("\n\n([A-Z][a-z ]+):[ \n]" "\n.SH \\1\n")
rewrite("\n\n+" "\n.PP\n")
# Plain hyphens and quotes may be typeset as characters that no shell takes.
rewrite("-" "\\\\-")
rewrite("'" "\\\\(aq")
rewrite("`" "\\\\(ga")

string(REGEX MATCHALL "\n\\.SH [A-Za-z ]+" headings "${text}")
foreach(heading IN LISTS headings)
  string(TOUPPER "${heading}" capitals)
  string(REPLACE "${heading}\n" "${capitals}\n" text "${text}")
endforeach()

file(WRITE "${PAGE}" ".TH GTEST\\-MR 1 \"\" \"${version}\" \"User Commands\"
.nh
.ad l
.SH NAME
gtest\\-mr \\- metamorphic testing of a REST service${text}.SH SEE ALSO
The manual, in \\fIshare/doc/gtest\\-mr\\fR of the installation.
")
