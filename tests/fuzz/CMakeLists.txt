# Every build compiles the fuzzers, so that none falls behind the library.
add_library(fuzz OBJECT fuzz.c looks.c)
target_include_directories(fuzz PUBLIC ..)
target_link_libraries(fuzz PUBLIC chaos ashfall_private ashfall_dependencies m)

set(names palette materials scene save calls)
foreach(name IN LISTS names)
    add_library(fuzz_${name}_code OBJECT ${name}.c)
    target_link_libraries(fuzz_${name}_code PUBLIC fuzz)
endforeach()
target_compile_definitions(fuzz_scene_code PRIVATE FOLDER="${PROJECT_SOURCE_DIR}/tests/platforms")

if(NOT ASHFALL_FUZZ)
    return()
endif()

# The kernels, which are other targets, have few branches and would only be slowed by counting them.
set(counting -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
target_compile_options(ashfall PRIVATE ${counting})
# The same goes for the inner loops of the contact solver.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/bodies/solver.c TARGET_DIRECTORY ashfall
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
foreach(name IN LISTS names)
    target_compile_options(fuzz_${name}_code PRIVATE ${counting})
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_code fuzz -fsanitize=fuzzer)
endforeach()
