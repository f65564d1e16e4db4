# shellcheck shell=sh
# Builds the library for the platforms that games ship on, each in build-libraries/PLATFORM. Every
# package takes its libraries from there. Source this file after needs.sh.

all_platforms="linux-x64 windows-x64 macos-x64 macos-arm64"

zig_target() {
    case $1 in
    linux-x64) echo x86_64-linux-gnu.2.28 ;;
    windows-x64) echo x86_64-windows-gnu ;;
    macos-x64) echo x86_64-macos.11.0 ;;
    macos-arm64) echo aarch64-macos.11.0 ;;
    *) echo "There is no platform \"$1\". Choose from: $all_platforms" >&2 && return 2 ;;
    esac
}

# shared_library PLATFORM: prints its path.
shared_library() {
    case $1 in
    linux-*) echo "build-libraries/$1/src/libashfall.so" ;;
    windows-*) echo "build-libraries/$1/ashfall.dll" ;;
    macos-*) echo "build-libraries/$1/src/libashfall.dylib" ;;
    esac
}

# build_for PLATFORM TARGET...
build_for() (
    folder=build-libraries/$1
    triple=$(zig_target "$1") || exit
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        install_needs libraries
        conda_package zig 'zig=0.15'
        cmake -S . -B "$folder" -G Ninja --log-level=WARNING --toolchain cmake/toolchains/zig.cmake \
            -DZIG="$PWD/build-tools/zig/bin/zig" -DZIG_TARGET="$triple" -DASHFALL_WERROR=ON >/dev/null
    fi
    ninja -C "$folder" --quiet -j "$(processors)" "$@"
)

# chosen_platforms [PLATFORM...]: prints those, or else all.
chosen_platforms() {
    echo "${*:-$all_platforms}"
}

# build_libraries [PLATFORM...]
build_libraries() {
    for platform; do zig_target "$platform" >/dev/null || return; done
    for platform in $(chosen_platforms "$@"); do
        echo "Building the library for $platform"
        build_for "$platform" ashfall_shared
    done
}

# gather_libraries FOLDER [PLATFORM...]: builds them, and fills FOLDER/PLATFORM and FOLDER/licenses.
gather_libraries() {
    tree=$1
    shift
    build_libraries "$@"
    rm -rf "$tree"
    for platform in $(chosen_platforms "$@"); do
        mkdir -p "$tree/$platform" "$tree/licenses"
        cp "$(shared_library "$platform")" "$tree/$platform"
        cp LICENSE "build-libraries/$platform"/licenses/* "$tree/licenses"
    done
}

# pack_libraries [PLATFORM...]: the headers, the shared libraries and their licenses, in one archive.
pack_libraries() {
    gather_libraries build-libraries/ashfall "$@"
    cp -R include "$tree"
    [ ! -d "$tree/windows-x64" ] || cp build-libraries/windows-x64/src/ashfall.lib "$tree/windows-x64"
    mkdir -p out
    (cd build-libraries && cmake -E tar cf ../out/ashfall-libraries.zip --format=zip ashfall)
    echo "Wrote $PWD/out/ashfall-libraries.zip"
}
