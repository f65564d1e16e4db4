# Two modules. The package's exports all that exports.h declares. The page's exports only the
# sandbox, so the linker drops the rest of the library.
add_subdirectory(../sandbox sandbox)

function(ashfall_module target name)
    add_executable(${target} exports.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(${target} PRIVATE
        -Wl,--whole-archive ashfall_sandbox ashfall -Wl,--no-whole-archive)
    target_link_options(${target} PRIVATE -mexec-model=reactor ${ARGN}
        LINKER:--export=calloc,--export=free,--strip-all,--compress-relocations)
    ashfall_strict(${target})
endfunction()

ashfall_module(ashfall_web ashfall LINKER:--export-dynamic)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../sandbox/sandbox.h)
file(STRINGS ../sandbox/sandbox.h exports REGEX "^SANDBOX_API")
list(TRANSFORM exports REPLACE "^[^(]*[ *]([a-z_]+)\\(.*" "LINKER:--export=\\1")
list(FILTER exports INCLUDE REGEX "^LINKER:")
ashfall_module(ashfall_page sandbox ${exports})

# The site's limit of 600 kB leaves room for -O3 only in the kernels, and in the scalar files that
# are slower without it. Files, settings and commands are made as small as they can be.
target_compile_options(ashfall PRIVATE -Os)
target_compile_options(ashfall_sandbox PRIVATE -Oz)
target_compile_options(ashfall_bundled PRIVATE -Oz)
target_compile_definitions(ashfall_bundled PRIVATE DYNAMIC_CRC_TABLE)
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB cold ${src}/scene/*.c ${src}/materials/*.c ${src}/save/*.c
    ${src}/*/*commands.c ${src}/*/*_calls.c ${src}/*/read.c ${src}/*/hash.c ${src}/*/rec*.c
    ${src}/base/emit.c ${src}/base/schema.c ${src}/base/values.c ${src}/base/yaml.c
    ${src}/fire/palette*.c ${src}/queries/*.c ${src}/pages/spill*.c ${src}/world/state.c
    ${src}/base/text.c ${src}/fire/fire.c ${src}/fire/noise.c ${src}/fire/source.c
    ${src}/fire/text.c ${src}/generator/generator.c ${src}/lights/*.c ${src}/bodies/fragments.c
    ${src}/bodies/joints.c ${src}/bodies/make.c ${src}/bodies/packing.c ${src}/bodies/rebase.c
    ${src}/bodies/store.c ${src}/bodies/surface.c ${src}/electricity/arcs.c ${src}/rules/rules.c
    ${src}/world/anywhere.c ${src}/world/blast.c ${src}/world/limit.c ${src}/world/schedule.c
    ${src}/world/settings.c ${src}/world/world.c)
set_source_files_properties(${cold} TARGET_DIRECTORY ashfall PROPERTIES COMPILE_OPTIONS -Oz)
file(GLOB hot ${src}/paint/*.c ${src}/bodies/joint_solver.c)
set_source_files_properties(${hot} TARGET_DIRECTORY ashfall PROPERTIES COMPILE_OPTIONS -O3)

# Browsers run these loops no faster unrolled, apart from those that ask for it, and light's.
target_compile_options(ashfall PRIVATE -fno-unroll-loops)
target_compile_options(ashfall_native PRIVATE -fno-unroll-loops)
file(GLOB unrolled ${src}/paint/tile.c ${src}/paint/light_*.c)
set_property(SOURCE ${unrolled} TARGET_DIRECTORY ashfall
    APPEND PROPERTY COMPILE_OPTIONS -funroll-loops)
