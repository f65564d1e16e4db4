pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# ashfall_test(<name> [<library>...]): builds test_<name>.c, in the calling folder, as one test.
function(ashfall_test name)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE ashfall PkgConfig::CMOCKA m ${ARGN})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_library(stage STATIC stage.c)
target_link_libraries(stage PUBLIC ashfall PkgConfig::CMOCKA)
foreach(name world motion acid burning properties)
    ashfall_test(${name} stage)
endforeach()

find_package(PNG REQUIRED)
ashfall_test(levels PNG::PNG)
ashfall_test(materials ashfall_private)
ashfall_test(scene)
ashfall_test(yaml)
