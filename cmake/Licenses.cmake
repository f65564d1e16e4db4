# The licenses of the libraries that are compiled into Ashfall, which require that their notices
# ship with it. Each is taken from that library's own source.

# ashfall_license(<name> <text>): writes licenses/copyright.<name> in the build folder, and installs it.
function(ashfall_license name text)
    set(file ${PROJECT_BINARY_DIR}/licenses/copyright.${name})
    file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
    if(ASHFALL_INSTALL)
        install(FILES ${file} TYPE DOC)
    endif()
endfunction()

# ashfall_license_from_header(<name> <header> <folder>...): the same for a header-only library of
# the system, whose license is its header's first comment.
function(ashfall_license_from_header name header)
    find_file(ashfall_${name}_header ${header} HINTS ${ARGN} REQUIRED)
    file(READ ${ashfall_${name}_header} text)
    string(FIND "${text}" "*/" end)
    string(SUBSTRING "${text}" 0 ${end} text)
    string(REGEX REPLACE "(^/|\n )\\* ?" "\n" text "${text}")
    string(STRIP "${text}" text)
    ashfall_license(${name} "${text}\n")
endfunction()
