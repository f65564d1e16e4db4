# The compiled and the generated part of the Python package. pyproject.toml, at the top, runs this.
cmake_minimum_required(VERSION 3.21)
project(ashfall_python LANGUAGES C)

# A wheel cannot count on the system's libraries.
set(ASHFALL_BUNDLE ON CACHE BOOL "")
set(ASHFALL_SHARED ON CACHE BOOL "")
set(ASHFALL_LIBRARY "" CACHE FILEPATH "A shared library of this source that is built already")
if(ASHFALL_LIBRARY)
    add_subdirectory(../.. ashfall EXCLUDE_FROM_ALL)
else()
    add_subdirectory(../.. ashfall)
    set(ASHFALL_LIBRARY $<TARGET_FILE:ashfall_shared>)
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB generator CONFIGURE_DEPENDS generator/*.*)
set(generated ${PROJECT_BINARY_DIR}/_api.py ${PROJECT_BINARY_DIR}/layout.c)
add_custom_command(OUTPUT ${generated} DEPENDS ${generator} ../api.json VERBATIM
    COMMAND Python::Interpreter -B -m generator ${generated}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_library(ashfall_layout OBJECT ${PROJECT_BINARY_DIR}/layout.c)
target_include_directories(ashfall_layout PRIVATE ../../include)

install(FILES ${PROJECT_BINARY_DIR}/_api.py DESTINATION ashfall)
install(FILES ${ASHFALL_LIBRARY} DESTINATION ashfall RENAME libashfall${CMAKE_SHARED_LIBRARY_SUFFIX})
install(DIRECTORY ${PROJECT_BINARY_DIR}/ashfall/licenses DESTINATION ashfall)
