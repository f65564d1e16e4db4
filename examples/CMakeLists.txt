# Part of Ashfall's build with -DASHFALL_EXAMPLES=ON, or a project of its own once that is installed.
cmake_minimum_required(VERSION 3.21)
project(ashfall_examples C)

if(NOT TARGET ashfall::ashfall)
    find_package(ashfall REQUIRED)
endif()
find_package(PNG REQUIRED)
find_package(SDL2 REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(example name)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE ashfall::ashfall ${ARGN})
    if(COMMAND ashfall_strict)
        ashfall_strict(${name})
    endif()
endfunction()

example(first_world PNG::PNG)
example(custom_material)
example(rollback)
example(classic_fire)
example(cave $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 m)
