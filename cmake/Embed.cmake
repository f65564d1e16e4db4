# Compiles files in, with CMake alone, so that a cross build needs no tool for the host.

# Sets <out> to the initializer of a char array that holds <text> and a zero. A string literal would
# pass the length that compilers must accept.
function(ashfall_c_chars out text)
    string(HEX "${text}" hex)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," chars "${hex}")
    string(REPLACE "'\\x0a'," "'\\n',\n" chars "${chars}")
    set(${out} "{${chars}0}" PARENT_SCOPE)
endfunction()

# ashfall_embed(<symbol> [<file>...]): adds the YAML files to the library, in order of name, as an
# ash_embedded; see src/base/embedded.h.
function(ashfall_embed symbol)
    set(source "#include \"base/embedded.h\"\n")
    set(entries "")
    set(count 0)
    set(files ${ARGN})
    list(SORT files)
    foreach(file IN LISTS files)
        file(READ ${file} text)
        cmake_path(GET file STEM LAST_ONLY name)
        set(about "")
        if("\n${text}" MATCHES "\nabout: *(\"([^\n]*)\"|'([^\n]*)'|([^\r\n]*))")
            set(about "${CMAKE_MATCH_2}${CMAKE_MATCH_3}${CMAKE_MATCH_4}")
        endif()
        foreach(part name about text)
            ashfall_c_chars(chars "${${part}}")
            string(APPEND source "static const char ${part}_${count}[] = ${chars};\n")
        endforeach()
        string(APPEND entries "{name_${count}, about_${count}, text_${count}},\n")
        math(EXPR count "${count} + 1")
    endforeach()
    string(APPEND source "static const ash_embedded_file files[] = {\n${entries}{0}};\n"
                         "const ash_embedded ${symbol} = {files, ${count}};\n")

    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${output} CONTENT "${source}" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    target_sources(ashfall PRIVATE ${output})
endfunction()
