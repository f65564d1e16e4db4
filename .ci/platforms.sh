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
    aarch64) program="qemu-aarch64 -L /usr/aarch64-linux-gnu $program" ;;
    wasm) program="node --no-warnings scripts/run-wasi.mjs $program.wasm" ;;
    esac
    shift
    mkdir -p "$saves"
    $program "$saves" "$@"
}

for compiler in gcc clang; do
    configure $compiler $compiler
    make_in "build-ci/$compiler" ashfall_hashes
done
for platform in aarch64 wasm mingw; do
    cmake -S . -B build-ci/$platform -G Ninja --log-level=WARNING -DASHFALL_WERROR=ON \
        --toolchain cmake/toolchains/$platform.cmake --no-warn-unused-cli >/dev/null
    make_in build-ci/$platform all ashfall_hashes
    only_ash_names llvm-nm build-ci/$platform/src/libashfall.a
done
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
