target_sources(ashfall PRIVATE blocks.c error.c jobs.c memory.c simd.c version.c)
target_compile_definitions(ashfall PRIVATE ASH_VERSION="${PROJECT_VERSION}")

if(ASHFALL_THREADS)
    target_sources(ashfall PRIVATE pool.c)
    target_compile_definitions(ashfall PRIVATE ASH_THREADS)
endif()
if(ASHFALL_THREADS AND NOT WIN32)
    find_package(Threads REQUIRED)
    target_link_libraries(ashfall PRIVATE Threads::Threads)
endif()

target_sources(ashfall PRIVATE emit.c file.c folder.c map.c picture.c replace.c schema.c surrogates.c text.c values.c yaml.c)
