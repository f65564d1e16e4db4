#!/bin/sh
# Builds the library for every platform. Those that can run here must give the hashes in
# tests/platforms/hashes.txt, both from the scenes and from the saves that all the others made.
set -eu
. .ci/common.sh
install_needs build test lint sanitize examples wasm cross

expected=tests/platforms/hashes.txt
runnable="gcc clang aarch64 wasm"

# hashes PLATFORM FILE...
hashes() {
    program=build-ci/$1/ashfall_hashes saves=build-ci/$1/saves
    case $1 in
    gcc) program=build/ashfall_hashes ;;
    aarch64) program="qemu-aarch64 -L /usr/aarch64-linux-gnu $program" ;;
    wasm) program="node --no-warnings scripts/run-wasi.mjs $program.wasm" ;;
    esac
    shift
    mkdir -p "$saves"
    $program "$saves" "$@"
}

# cross_build PLATFORM CMAKE OPTION...
cross_build() {
    platform=$1
    shift
    cmake -S . -B "build-ci/$platform" -G Ninja --log-level=WARNING -DASHFALL_WERROR=ON \
        --no-warn-unused-cli "$@" >/dev/null
    make_in "build-ci/$platform" all ashfall_hashes
    only_ash_names llvm-nm "build-ci/$platform/src/libashfall.a"
}

build_with_gcc ashfall_hashes
mkdir -p build-ci/gcc
# With the BSDs' name for x86-64, and a macro that Apple Clang defines.
cross_build clang -DCMAKE_C_COMPILER=clang -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=amd64 -DCMAKE_C_FLAGS=-DTARGET_OS_MAC
for library in build/src/libashfall.a build-ci/clang/src/libashfall.a; do
    # The vectorizer may fuse in spite of the flags, and AVX-512 may not be here to show it.
    if llvm-objdump -d $library | grep -m 1 -E 'vfn?m(add|sub)'; then
        fail "$library has a fused multiplication and addition."
    fi
done

cross_build aarch64 --toolchain cmake/toolchains/aarch64.cmake
cross_build wasm --toolchain cmake/toolchains/wasm.cmake
# With the defaults that it has on Windows itself, where it is no cross build.
echo 'set(CMAKE_CROSSCOMPILING OFF)' >build-ci/native.cmake
cross_build mingw --toolchain cmake/toolchains/mingw.cmake -DASHFALL_BUNDLE=ON \
    -DCMAKE_PROJECT_INCLUDE="$PWD/build-ci/native.cmake"
llvm-readobj --coff-exports build-ci/mingw/libashfall.dll | sed -n 's/^ *Name: //p' | sort \
    >build-ci/mingw/exports.txt
public_functions | diff - build-ci/mingw/exports.txt || fail "The DLL and the headers differ."

for platform in $runnable; do
    echo "$platform, from the scenes"
    rm -rf "build-ci/$platform/saves"
    hashes "$platform" tests/platforms/scenes/*.yaml >"build-ci/$platform/hashes.txt"
    diff build-ci/gcc/hashes.txt "build-ci/$platform/hashes.txt" ||
        fail "$platform (>) differs from gcc (<)."
done
for platform in $runnable; do
    for maker in $runnable; do
        [ "$maker" != "$platform" ] || continue
        echo "$platform, from the saves of $maker"
        hashes "$platform" "build-ci/$maker"/saves/*.ash 2>&1 | grep -v '^Ran on' |
            diff build-ci/gcc/hashes.txt - || fail "The saves (>) differ from the scenes (<)."
    done
done
diff $expected build-ci/gcc/hashes.txt ||
    fail "All platforms agree, but not with $expected. If you meant to change what happens, or" \
        "how it looks, run ./ashfall.sh hashes"
