# The Godot extension. ASHFALL_GODOT is the folder with the header that Godot dumps; godot.sh sets it.
find_program(ASHFALL_PYTHON python3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB generator generator/*.py)
set(api ${PROJECT_SOURCE_DIR}/bindings/api.json)
add_custom_command(OUTPUT generated.c DEPENDS ${api} ${generator}
    COMMAND ${ASHFALL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py ${api} generated.c)
# The generated code only passes values along, between sizes that have been checked.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/generated.c PROPERTIES
    COMPILE_OPTIONS "-O1;-Wno-conversion;-Wno-sign-conversion;-Wno-overlength-strings")

add_library(ashfall_godot SHARED generated.c src/arguments.c src/call.c src/classes.c src/engine.c
    src/extras.c src/results.c)
target_include_directories(ashfall_godot PRIVATE src)
target_include_directories(ashfall_godot SYSTEM PRIVATE ${ASHFALL_GODOT})
target_link_libraries(ashfall_godot PRIVATE ashfall)
set_target_properties(ashfall_godot PROPERTIES C_VISIBILITY_PRESET hidden PREFIX "" SUFFIX .module
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
ashfall_strict(ashfall_godot)
