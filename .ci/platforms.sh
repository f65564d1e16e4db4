#!/bin/sh
# Builds the library for every platform. Those that can run here must give the hashes in
# tests/platforms/hashes.txt, both from the scenes and from each other's saves.
set -eu
. .ci/common.sh
. scripts/libraries.sh
install_needs build test lint sanitize examples wasm cross

expected=tests/platforms/hashes.txt
results=build-ci/platforms
windows=build-libraries/windows-x64
export WINEPREFIX="$PWD/build-ci/wine" WINEDEBUG=-all

wine() {
    LC_ALL=C.UTF-8 /usr/lib/wine/wine64 "$@"
}

# hashes PLATFORM FILE...: saves into $results/PLATFORM.
hashes() {
    case $1 in
    gcc) program=build/ashfall_hashes ;;
    linux-x64) program=build-libraries/$1/ashfall_hashes ;;
    windows-x64) program="wine $windows/ashfall_hashes.exe" ;;
    aarch64) program="qemu-aarch64 -L /usr/aarch64-linux-gnu build-ci/$1/ashfall_hashes" ;;
    wasm) program="node --no-warnings scripts/run-wasi.mjs build/wasm/ashfall_hashes.wasm" ;;
    esac
    saves=$results/$1
    shift
    mkdir -p "$saves"
    $program "$saves" "$@" | tr -d '\r'
}

# agrees PLATFORM FILE...
agrees() {
    hashes "$@" | diff $results/hashes.txt - ||
        fail "$1, from $(dirname "$2") (>), differs from gcc, from the scenes (<)."
}

# cross_build TOOLCHAIN FOLDER
cross_build() {
    cmake -S . -B "$2" -G Ninja --log-level=WARNING -DASHFALL_WERROR=ON \
        --toolchain "cmake/toolchains/$1.cmake" --no-warn-unused-cli >/dev/null
    make_in "$2" ashfall_hashes
    only_ash_names llvm-nm "$2/src/libashfall.a"
}

# exports_are_public PLATFORM: reads the names that its shared library exports.
exports_are_public() {
    sort | diff $results/public.txt - || fail "The library for $1 (>) and the headers (<) differ."
}

rm -rf $results
mkdir -p $results
public_functions >$results/public.txt

build_with_gcc ashfall_hashes
# The other Mac has the kernels of linux-x64 and the system calls of this one.
pack_libraries linux-x64 windows-x64 macos-arm64
build_for linux-x64 ashfall_hashes
build_for windows-x64 ashfall_hashes
cross_build aarch64 build-ci/aarch64
cross_build wasm build/wasm # The web step uses it again.

for library in build/src/libashfall.a build-libraries/linux-x64/src/libashfall.a \
    build-libraries/macos-arm64/src/libashfall.a; do
    # The vectorizer may fuse in spite of the flags, and neither AVX-512 nor a Mac is here to show it.
    llvm-objdump -d $library >$results/code.txt
    if grep -m 1 -E '\s(vfn?m(add|sub)|fn?m(add|sub)\s|fml[as]\W)' $results/code.txt; then
        fail "$library has a fused multiplication and addition."
    fi
done
only_ash_names llvm-nm build-libraries/linux-x64/src/libashfall.a
llvm-nm --dynamic --defined-only --format=just-symbols "$(shared_library linux-x64)" |
    exports_are_public linux-x64
llvm-nm --extern-only --defined-only --format=just-symbols "$(shared_library macos-arm64)" |
    grep -vx '___dso_handle\|__mh_dylib_header' | sed 's/^_//' | exports_are_public macos-arm64
llvm-readobj --coff-exports "$(shared_library windows-x64)" | sed -n 's/^ *Name: //p' |
    exports_are_public windows-x64

echo "The DLL, from a program that is compiled and linked as by MSVC"
clang-19 --driver-mode=cl /c /O2 /W4 /WX /GS- /Zl /Ibuild-libraries/ashfall/include \
    /Fo$results/msvc.obj tests/platforms/msvc.c
cp build-libraries/ashfall/windows-x64/* $results
(
    cd $results
    lld-link-19 /entry:main /subsystem:console msvc.obj ashfall.lib
    wine msvc.exe && [ -f café-火.ash ]
) || fail "tests/platforms/msvc.c failed."

hashes gcc tests/platforms/scenes/*.yaml >$results/hashes.txt
for platform in linux-x64 windows-x64 aarch64 wasm; do
    echo "$platform, from the scenes and from the saves of gcc; and gcc from its saves"
    agrees $platform $results/gcc/*.ash &
    agrees $platform tests/platforms/scenes/*.yaml
    wait $!
    agrees gcc $results/$platform/*.ash
done
diff $expected $results/hashes.txt ||
    fail "All platforms agree, but not with $expected. If you meant to change what happens, or" \
        "how it looks, run ./ashfall.sh hashes"
