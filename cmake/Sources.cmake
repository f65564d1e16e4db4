# Gets the sources of libraries that are built along with Ashfall. They are kept in a cache, outside
# the repository, so only the first build needs the network.
include(Licenses)

if(DEFINED ENV{XDG_CACHE_HOME})
    set(default_cache $ENV{XDG_CACHE_HOME}/ashfall)
elseif(IS_DIRECTORY "$ENV{HOME}")
    set(default_cache $ENV{HOME}/.cache/ashfall)
else()
    set(default_cache ${PROJECT_BINARY_DIR}/sources)
endif()
set(ASHFALL_SOURCE_CACHE ${default_cache} CACHE PATH "Where the sources of libraries are kept")

# Asks apt for a source package with a private copy of the system's source lists, which needs no
# root. Sets <out> to the upstream archive in it, if there is one.
function(ashfall_apt_source out package folder)
    find_program(ASHFALL_APT_GET apt-get NO_CMAKE_FIND_ROOT_PATH)
    if(NOT ASHFALL_APT_GET)
        return()
    endif()
    file(MAKE_DIRECTORY ${folder}/lists/partial ${folder}/cache ${folder}/parts)
    file(GLOB lists /etc/apt/sources.list /etc/apt/sources.list.d/*.list
         /etc/apt/sources.list.d/*.sources)
    foreach(list IN LISTS lists)
        file(READ ${list} text)
        string(REGEX REPLACE "\n(deb-src[ \t])" "\n#\\1" text "\n${text}")
        string(REGEX REPLACE "\ndeb[ \t]" "\ndeb-src " text "${text}")
        string(REGEX REPLACE "\nTypes:[^\n]*" "\nTypes: deb-src" text "${text}")
        cmake_path(GET list FILENAME name)
        file(WRITE ${folder}/parts/${name} "${text}")
    endforeach()
    set(apt ${ASHFALL_APT_GET} -qq -o Dir::Etc::SourceParts=${folder}/parts
        -o Dir::Etc::SourceList=/dev/null -o Dir::State::Lists=${folder}/lists
        -o Dir::Cache=${folder}/cache)
    # One unreachable source fails the update, and the package may well come from another.
    execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_QUIET)
    execute_process(COMMAND ${apt} source --download-only ${package} WORKING_DIRECTORY ${folder}
                    OUTPUT_QUIET ERROR_QUIET)
    file(GLOB archive ${folder}/*.orig.tar.gz ${folder}/*.orig.tar.xz ${folder}/*.orig.tar.bz2)
    set(${out} ${archive} PARENT_SCOPE)
endfunction()

function(ashfall_archive_matches out archive hashes)
    set(${out} FALSE PARENT_SCOPE)
    if(EXISTS "${archive}")
        file(SHA256 ${archive} hash)
        if(hash IN_LIST hashes)
            set(${out} TRUE PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Fills <folder>, unless it is there. It reads the arguments of ashfall_source.
function(ashfall_fetch name folder)
    if(NOT EXISTS ${folder})
        file(LOCK ${ASHFALL_SOURCE_CACHE} DIRECTORY GUARD FUNCTION)
    endif()
    if(EXISTS ${folder})
        return()
    endif()

    message(NOTICE "Fetching the source of ${name} ${arg_VERSION} into ${ASHFALL_SOURCE_CACHE}")
    set(work ${folder}.partial)
    file(REMOVE_RECURSE ${work})
    ashfall_apt_source(archive ${arg_DEBIAN} ${work})
    ashfall_archive_matches(found "${archive}" "${arg_SHA256}")
    if(NOT found)
        set(archive ${work}/release)
        file(DOWNLOAD ${arg_URL} ${archive} STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
        ashfall_archive_matches(found ${archive} "${arg_SHA256}")
    endif()
    if(NOT found)
        file(REMOVE_RECURSE ${work})
        message(FATAL_ERROR "Neither apt-get source nor ${arg_URL} (${status}) gave ${name} "
                "${arg_VERSION} with the right checksum. Unpack that release yourself, and pass "
                "-D${option}=FOLDER.")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work}/unpacked)
    file(GLOB top ${work}/unpacked/*)
    file(RENAME ${top} ${folder})
    file(REMOVE_RECURSE ${work})
endfunction()

# ashfall_source(<name> VERSION <version> NOTICE <file> DEBIAN <source package> URL <archive>
#                SHA256 <hash>...)
#
# Sets <name>_SOURCE_DIR to the folder that ASHFALL_<NAME>_SOURCE names, or else to the release in
# the cache. It gets there from Debian's source package or, failing that, from the URL. Give two
# hashes where Debian has repacked the release. NOTICE, its license, is installed too.
function(ashfall_source name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;NOTICE;DEBIAN;URL" SHA256)
    string(TOUPPER ASHFALL_${name}_SOURCE option)
    set(${option} "" CACHE PATH "The source of ${name} ${arg_VERSION}; empty to fetch it")
    if(NOT ${option})
        set(folder ${ASHFALL_SOURCE_CACHE}/${name}-${arg_VERSION})
        ashfall_fetch(${name} ${folder})
    elseif(IS_DIRECTORY ${${option}})
        set(folder ${${option}})
    else()
        message(FATAL_ERROR "${option} is \"${${option}}\", which is not a folder.")
    endif()
    set(${name}_SOURCE_DIR ${folder} PARENT_SCOPE)
    file(READ ${folder}/${arg_NOTICE} text)
    ashfall_license(${name} "${text}")
endfunction()
