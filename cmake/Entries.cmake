# Makes each public function run in the default floating-point mode; see src/base/float_mode.h.
#
# Inside the library, a macro renames ash_draw to ash_draw_inner. The ash_draw that a game calls is
# generated here: it sets the mode, calls the inner one, and puts the game's mode back.

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/ashfall/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

# Sets <out> to the names of the public functions, and entry_<name> to the C text of each one's entry.
function(ashfall_read_entries out)
    set(names "")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nASH_API[^;]*" declarations "${text}")
        foreach(declaration IN LISTS declarations)
            string(REGEX REPLACE "[ \n]+" " " declaration "${declaration}")
            if(NOT declaration MATCHES "^ ASH_API ([^(]*[ *])([a-z0-9_]+)\\(([^()]*)\\)$")
                message(FATAL_ERROR "${header}: cannot read the declaration${declaration}")
            endif()
            set(type "${CMAKE_MATCH_1}")
            set(name "${CMAKE_MATCH_2}")
            set(parameters "${CMAKE_MATCH_3}")
            string(REGEX REPLACE "^void$|\\[[^]]*\\]|[^,]*[ *]" "" arguments "${parameters}")
            set(keep "${type}const result = ")
            set(return " result")
            if(type STREQUAL "void ")
                set(keep "")
                set(return "")
            endif()
            set(entry_${name} "
${type}${name}_inner(${parameters});
${type}${name}(${parameters}) {
    const uint64_t host_mode = float_mode_enter();
    ${keep}${name}_inner(${arguments});
    float_mode_leave(host_mode);
    return${return};
}
" PARENT_SCOPE)
            list(APPEND names ${name})
        endforeach()
    endforeach()
    set(${out} ${names} PARENT_SCOPE)
endfunction()

# ashfall_add_entries(<file> <function>...)
function(ashfall_add_entries file)
    set(text "#include \"ashfall/ashfall.h\"\n#include \"base/float_mode.h\"\n")
    foreach(name IN LISTS ARGN)
        string(APPEND text "${entry_${name}}")
    endforeach()
    file(CONFIGURE OUTPUT entries/${file} CONTENT "${text}")
    target_sources(ashfall_entries PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/entries/${file})
endfunction()

ashfall_read_entries(ASHFALL_FUNCTIONS)
list(TRANSFORM ASHFALL_FUNCTIONS REPLACE ".+" "#define \\0 \\0_inner\n" OUTPUT_VARIABLE renames)
string(JOIN "" renames "#define ASH_INNER\n" ${renames})
file(CONFIGURE OUTPUT entries/inner.h CONTENT "${renames}")
ashfall_force_include(ashfall PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/entries/inner.h)

add_library(ashfall_entries OBJECT)
target_link_libraries(ashfall_entries PRIVATE ashfall_private)

# Entries are grouped as their functions are, so that a game still links only the files that it uses.
set(left ${ASHFALL_FUNCTIONS})
get_target_property(sources ashfall SOURCES)
list(FILTER sources INCLUDE REGEX "\\.c$")
foreach(source IN LISTS sources)
    file(STRINGS ${source} defined REGEX "^[a-z][^(;]*[ *]ash_[a-z0-9_]+\\(")
    string(REGEX MATCHALL "ash_[a-z0-9_]+\\(" defined "${defined}")
    string(REPLACE "(" "" defined "${defined}")
    set(group "")
    foreach(name IN LISTS defined)
        if(name IN_LIST left)
            list(REMOVE_ITEM left ${name})
            list(APPEND group ${name})
        endif()
    endforeach()
    if(group)
        list(GET group 0 first)
        ashfall_add_entries(${first}.c ${group})
    endif()
endforeach()
ashfall_add_entries(others.c ${left})
target_sources(ashfall PRIVATE $<TARGET_OBJECTS:ashfall_entries>)
