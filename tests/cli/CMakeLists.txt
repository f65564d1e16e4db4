add_library(test_shell STATIC shell.c)
target_include_directories(test_shell PRIVATE ..)
target_compile_definitions(test_shell PRIVATE ASHFALL_FOLDER="$<TARGET_FILE_DIR:ashfall_cli>")
target_link_libraries(test_shell PUBLIC ashfall_media PkgConfig::CMOCKA)
add_dependencies(test_shell ashfall_cli)

foreach(name commands exports inputs saving screen setup terminal)
    ashfall_test(${name} test_shell)
endforeach()

if(TARGET ashfall_lettering)
    ashfall_test(lettering test_shell)
endif()

find_package(ZLIB REQUIRED)
ashfall_test(limits test_shell ZLIB::ZLIB)

target_compile_definitions(test_setup PRIVATE NEEDS="${PROJECT_SOURCE_DIR}/scripts/needs.sh")

ashfall_test(reference test_shell)
target_compile_definitions(test_reference PRIVATE
    REFERENCE_PAGE="${PROJECT_SOURCE_DIR}/docs/reference/builtin-materials.md")
