# The shared library, from the static one's objects, so that nothing is compiled twice.
add_library(ashfall_shared SHARED $<TARGET_OBJECTS:ashfall_entries>)
add_library(ashfall::shared ALIAS ashfall_shared)
target_link_libraries(ashfall_shared PRIVATE ashfall)
target_include_directories(ashfall_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Before 1.0, any minor version may change the interface.
set_target_properties(ashfall_shared PROPERTIES OUTPUT_NAME ashfall EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Windows has no symbol visibility, and dllexport would make a game export the static library too.
if(WIN32)
    string(JOIN "\n" exports EXPORTS ${ASHFALL_FUNCTIONS})
    file(CONFIGURE OUTPUT ashfall.def CONTENT "${exports}\n")
    target_sources(ashfall_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/ashfall.def)
    # The import library then has the name that MSVC looks for, and the static one makes way.
    set_target_properties(ashfall_shared PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
    set_target_properties(ashfall PROPERTIES PREFIX lib)
endif()
