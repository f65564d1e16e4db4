# ashfall_module(<name> <source>...): ashfall-<name>, which the program loads only when it needs it.
# Linking a module's libraries would slow the start of every command, and stop them all on a machine
# without those.
function(ashfall_module name)
    add_library(ashfall_${name} MODULE ${ARGN})
    set_target_properties(ashfall_${name} PROPERTIES PREFIX "" OUTPUT_NAME ashfall-${name}
        C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set_target_properties(ashfall_media PROPERTIES POSITION_INDEPENDENT_CODE ON)
    ashfall_strict(ashfall_${name})
    add_dependencies(ashfall_cli ashfall_${name})
    if(ASHFALL_INSTALL)
        install(TARGETS ashfall_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/ashfall)
    endif()
endfunction()

add_subdirectory(media)
add_subdirectory(sandbox)
add_subdirectory(cli)
add_subdirectory(desktop)
add_subdirectory(lettering)
