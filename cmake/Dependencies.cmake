# The libraries that Ashfall's own library uses: the system's where pkg-config finds them, and
# otherwise built from source into it. What is built in gets the prefix ash_bundled_, so that it
# cannot clash with a game's own copy.
include(Sources)

# ashfall_bundle(<name> INCLUDE <folder>... SYMBOLS <regex> SOURCES <file>...)
#
# Compiles the files of <name>_SOURCE_DIR into the library. The last word of each match of the
# regex in them is a symbol that they define.
function(ashfall_bundle name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" SYMBOLS "INCLUDE;SOURCES")
    list(TRANSFORM arg_SOURCES PREPEND ${${name}_SOURCE_DIR}/)
    set(symbols "")
    foreach(file IN LISTS arg_SOURCES)
        file(READ ${file} text)
        string(REGEX MATCHALL "${arg_SYMBOLS}" found "${text}")
        list(APPEND symbols ${found})
    endforeach()
    list(TRANSFORM symbols REPLACE "^.*[^A-Za-z0-9_]([A-Za-z0-9_]+)[^A-Za-z0-9_]*$" "\\1")
    list(REMOVE_DUPLICATES symbols)
    list(TRANSFORM symbols REPLACE ".+" "#define \\0 ash_bundled_\\0\n")
    string(JOIN "" text ${symbols})
    set(renames ${PROJECT_BINARY_DIR}/bundled/${name}_renames.h)
    file(CONFIGURE OUTPUT ${renames} CONTENT "${text}")

    ashfall_force_include(ashfall_dependencies INTERFACE ${renames})
    target_include_directories(ashfall_dependencies SYSTEM INTERFACE ${arg_INCLUDE})
    target_sources(ashfall_bundled PRIVATE ${arg_SOURCES})
endfunction()

function(ashfall_bundle_yaml)
    ashfall_source(yaml VERSION 0.2.5 NOTICE License DEBIAN libyaml
        URL https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz
        SHA256 fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
    ashfall_bundle(yaml INCLUDE ${yaml_SOURCE_DIR}/include SYMBOLS "\nyaml_[a-z0-9_]+"
        SOURCES src/api.c src/emitter.c src/parser.c src/reader.c src/scanner.c src/writer.c)
    target_compile_definitions(ashfall_dependencies INTERFACE YAML_DECLARE_STATIC)
    target_compile_definitions(ashfall_bundled PRIVATE YAML_VERSION_STRING="0.2.5"
        YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 _DEFAULT_SOURCE)
endfunction()

function(ashfall_bundle_zlib)
    ashfall_source(zlib VERSION 1.2.13 NOTICE LICENSE DEBIAN zlib
        URL https://github.com/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz
        SHA256 b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30
               71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1)
    ashfall_bundle(zlib INCLUDE ${zlib_SOURCE_DIR}
        SYMBOLS "(ZEXPORT|ZLIB_INTERNAL) +[A-Za-z0-9_]+| ([a-z]+_copyright|z_errmsg|_[a-z]+_code)"
        SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c
                uncompr.c zutil.c)
    # Apple Clang defines TARGET_OS_MAC, which this zlib takes for classic Mac OS. Unless fdopen is
    # a macro already, it then defines one that breaks <stdio.h>.
    target_compile_definitions(ashfall_bundled PRIVATE fdopen=fdopen)
endfunction()

function(ashfall_bundle_png)
    ashfall_source(png VERSION 1.6.39 NOTICE LICENSE DEBIAN libpng1.6
        URL https://github.com/glennrp/libpng/archive/refs/tags/v1.6.39.tar.gz
        SHA256 a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441)
    # Only what src/scene/image.c uses, which is a third of the code.
    string(JOIN "|" kept 16BIT BENIGN_ERRORS BENIGN_READ_ERRORS EASY_ACCESS ERROR_TEXT FIXED_POINT
        HANDLE_AS_UNKNOWN POINTER_INDEXING READ READ_16BIT READ_ANCILLARY_CHUNKS READ_EXPAND
        READ_FILLER READ_GRAY_TO_RGB READ_INTERLACING READ_STRIP_16_TO_8
        READ_TRANSFORMS READ_tRNS SEQUENTIAL_READ SETJMP SET_UNKNOWN_CHUNKS SET_USER_LIMITS
        UNKNOWN_CHUNKS USER_LIMITS USER_MEM WARNINGS tRNS)
    file(READ ${png_SOURCE_DIR}/scripts/pnglibconf.h.prebuilt text)
    string(REGEX REPLACE "#define (PNG_(${kept})_SUPPORTED)" "# define \\1" text "${text}")
    string(REGEX REPLACE "#define PNG_[A-Za-z0-9_]+_SUPPORTED\n" "" text "${text}")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bundled/pnglibconf.h CONTENT "@text@" @ONLY)
    ashfall_bundle(png INCLUDE ${png_SOURCE_DIR} ${PROJECT_BINARY_DIR}/bundled
        SYMBOLS "(\n|PNGAPI |PNG_FUNCTION\\([^,]*,)\\(?png_[A-Za-z0-9_]+ ?[(,)]"
        SOURCES png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c
                pngset.c pngtrans.c)
    target_compile_definitions(ashfall_bundled PRIVATE PNG_ARM_NEON_OPT=0)
    if(ASHFALL_WASM)
        set(wasi ${PROJECT_SOURCE_DIR}/src/wasi)
        target_sources(ashfall_bundled PRIVATE ${wasi}/setjmp.c)
        target_include_directories(ashfall_dependencies INTERFACE ${wasi})
        target_compile_options(ashfall_dependencies INTERFACE
            -mexception-handling "SHELL:-mllvm -wasm-enable-sjlj")
    endif()
endfunction()

function(ashfall_bundle_xxhash)
    ashfall_source(xxhash VERSION 0.8.1 NOTICE LICENSE DEBIAN xxhash
        URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
        SHA256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
    target_include_directories(ashfall_dependencies SYSTEM INTERFACE ${xxhash_SOURCE_DIR})
endfunction()

# ashfall_depend(<name> <pkg-config module> [HEADER_ONLY <header>])
#
# Adds the module to ASHFALL_SYSTEM_MODULES if the library has to be linked with the system's.
function(ashfall_depend name module)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" HEADER_ONLY "")
    if(PKG_CONFIG_FOUND AND NOT ASHFALL_BUNDLE)
        pkg_check_modules(ashfall_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
    endif()
    if(NOT TARGET PkgConfig::ashfall_${module})
        cmake_language(CALL ashfall_bundle_${name})
        return()
    endif()
    target_include_directories(ashfall_dependencies SYSTEM INTERFACE
        ${ashfall_${module}_INCLUDE_DIRS})
    if(arg_HEADER_ONLY)
        ashfall_license_from_header(${name} ${arg_HEADER_ONLY} ${ashfall_${module}_INCLUDE_DIRS}
                                    ${ashfall_${module}_INCLUDEDIR})
    else()
        target_link_libraries(ashfall PRIVATE PkgConfig::ashfall_${module})
        set(ASHFALL_SYSTEM_MODULES ${ASHFALL_SYSTEM_MODULES} ${module} PARENT_SCOPE)
    endif()
endfunction()

add_library(ashfall_dependencies INTERFACE)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bundled/empty.c CONTENT "")
add_library(ashfall_bundled OBJECT ${PROJECT_BINARY_DIR}/bundled/empty.c)
target_link_libraries(ashfall_bundled PRIVATE ashfall_dependencies)
target_compile_options(ashfall_bundled PRIVATE -w $<$<BOOL:${ASHFALL_WASM}>:-Os>)

set(ASHFALL_SYSTEM_MODULES "")
ashfall_depend(yaml yaml-0.1)
ashfall_depend(zlib zlib)
ashfall_depend(png libpng)
ashfall_depend(xxhash libxxhash HEADER_ONLY xxhash.h)
