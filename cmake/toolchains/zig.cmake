# Linux, Windows or macOS from any system, by the Clang and the C libraries that come with Zig.
# ZIG_TARGET is a triple as Zig spells it, such as aarch64-macos.11.0.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)
find_program(ZIG zig REQUIRED)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${ZIG_TARGET}")
if(ZIG_TARGET MATCHES macos)
    set(CMAKE_SYSTEM_NAME Darwin)
    # Zig's linker writes the names that install_name_tool would.
    set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
    set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
    # A game finds the library beside itself. CMake refuses @rpath unless it runs on a Mac.
    set(CMAKE_INSTALL_NAME_DIR @loader_path)
elseif(ZIG_TARGET MATCHES windows)
    set(CMAKE_SYSTEM_NAME Windows)
    # CMake wants a resource compiler, though nothing here uses one.
    set(CMAKE_RC_COMPILER ${ZIG})
else()
    set(CMAKE_SYSTEM_NAME Linux)
endif()

set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
# Zig adds debugging information unless told not to.
set(CMAKE_C_FLAGS_INIT -g0)
# It would also tune every kernel of an Intel Mac for the Core 2.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    string(APPEND CMAKE_C_FLAGS_INIT " -mcpu=x86_64")
endif()
set(CMAKE_AR ${ZIG} CACHE FILEPATH "")
set(CMAKE_C_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>"
    "<CMAKE_AR> ar qcs <TARGET> <OBJECTS>")
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
# A game ships one file, with no version in its name.
set(CMAKE_PLATFORM_NO_VERSIONED_SONAME ON)
