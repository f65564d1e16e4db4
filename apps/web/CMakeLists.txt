# The library and the sandbox as one module, which exports what exports.h declares.
add_subdirectory(../sandbox sandbox)
add_executable(ashfall_web exports.c)
set_target_properties(ashfall_web PROPERTIES OUTPUT_NAME ashfall)
target_link_libraries(ashfall_web PRIVATE
    -Wl,--whole-archive ashfall_sandbox ashfall -Wl,--no-whole-archive)
target_link_options(ashfall_web PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=calloc,--export=free,--strip-debug)
ashfall_strict(ashfall_web)

# A page's size counts for more than the speed of what only reads and writes files.
file(GLOB file_code ${PROJECT_SOURCE_DIR}/src/scene/*.c ${PROJECT_SOURCE_DIR}/src/materials/*.c)
set_source_files_properties(${file_code} TARGET_DIRECTORY ashfall PROPERTIES COMPILE_OPTIONS -Os)
