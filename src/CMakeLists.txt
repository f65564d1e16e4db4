include(Embed)
include(Kernels)

set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT ASHFALL_WASM)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# A game that names no build type still gets an engine that is fast enough to play with.
add_compile_options($<$<CONFIG:>:-O2>)

# What every file of the library is compiled with. Fused multiply-add, or a game's own fast math,
# would change results from one processor to the next. The last two change none, and let a loop
# with a comparison of floats be vectorized.
add_library(ashfall_private INTERFACE)
target_include_directories(ashfall_private INTERFACE . ../include)
ashfall_options(ashfall_private INTERFACE -fno-fast-math -ffp-contract=off
    -fno-trapping-math -fno-math-errno)

add_library(ashfall STATIC)
add_library(ashfall::ashfall ALIAS ashfall)
target_include_directories(ashfall PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
ashfall_options(ashfall PRIVATE ${ASHFALL_FLAGS_scalar})
ashfall_strict(ashfall)

include(Dependencies)
target_sources(ashfall PRIVATE $<TARGET_OBJECTS:ashfall_bundled>)
target_link_libraries(ashfall PRIVATE
    $<BUILD_INTERFACE:ashfall_private> $<BUILD_INTERFACE:ashfall_dependencies>)
if(MSVC)
    target_compile_definitions(ashfall_private INTERFACE _CRT_SECURE_NO_WARNINGS
        _CRT_NONSTDC_NO_WARNINGS _CRT_DECLARE_NONSTDC_NAMES)
else()
    target_link_libraries(ashfall PRIVATE m)
endif()

foreach(set IN LISTS ASHFALL_KERNEL_SETS)
    add_library(ashfall_${set} OBJECT)
    target_compile_definitions(ashfall_${set} PRIVATE ASH_KERNEL_SET=${set})
    # Unoptimized, a kernel is too slow to debug a game with.
    ashfall_options(ashfall_${set} PRIVATE ${ASHFALL_FLAGS_${set}} $<$<CONFIG:Debug>:-O2>)
    # The currents' loops over floats are left to the vectorizer.
    ashfall_options(ashfall_${set} PRIVATE -ftree-vectorize
        $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
    target_link_libraries(ashfall_${set} PRIVATE ashfall_private)
    ashfall_strict(ashfall_${set})
    target_sources(ashfall PRIVATE $<TARGET_OBJECTS:ashfall_${set}>)
endforeach()

add_subdirectory(base)
add_subdirectory(materials)
add_subdirectory(grid)
add_subdirectory(pages)
add_subdirectory(generator)
add_subdirectory(rules)
add_subdirectory(patterns)
add_subdirectory(currents)
add_subdirectory(bodies)
add_subdirectory(characters)
add_subdirectory(electricity)
add_subdirectory(combat)
add_subdirectory(lights)
add_subdirectory(world)
add_subdirectory(save)
add_subdirectory(queries)
add_subdirectory(paths)
add_subdirectory(fire)
add_subdirectory(scene)
add_subdirectory(paint)

if(NOT ASHFALL_WASM)
    include(Entries)
endif()
if(ASHFALL_SHARED)
    include(Shared)
endif()
if(ASHFALL_INSTALL)
    include(Install)
endif()
