# Makes the C++ file OUTPUT from page/report.html, with its style and the script SCRIPT put in place.
cmake_minimum_required(VERSION 3.25)
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)

file(READ ${SCRIPT} script)
file(READ ${folder}/report.css style)
file(READ ${folder}/report.html page)
string(CONFIGURE "${page}" page @ONLY)

# As characters, since some compilers limit the length of a string.
string(HEX "${page}" digits)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${digits}")
file(WRITE ${OUTPUT} "#include \"cli/report/page.hpp\"
static constexpr char text[] = {${characters}};
const std::string_view sunbake::cli::report_page_head(text, sizeof text);
")
