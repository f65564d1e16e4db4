# The kernels have few branches, and would only be slowed by counting them.
target_compile_options(ashfall PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)

add_library(fuzz STATIC fuzz.c looks.c)
target_include_directories(fuzz PUBLIC ..)
target_link_libraries(fuzz PUBLIC chaos ashfall_private ashfall_dependencies m)

add_custom_target(fuzzers)
foreach(name palette materials scene save calls)
    add_executable(fuzz_${name} ${name}.c)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE fuzz -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
target_compile_definitions(fuzz_scene PRIVATE FOLDER="${PROJECT_SOURCE_DIR}/tests/platforms")
