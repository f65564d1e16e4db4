#!/bin/sh
# Takes a fresh checkout to a result: installs what a job lacks, builds in build/, and runs it.
set -eu
cd "$(dirname "$0")"
. scripts/needs.sh
. scripts/libraries.sh

usage() {
    cat <<TEXT
Usage: ./ashfall.sh JOB [ARGUMENTS]

  play       open the sandbox in a window; arguments go to it
  demo       render the showcase to out/showcase.mp4 and out/showcase.gif
  web        build the sandbox in build/web/, and serve it on localhost; an argument is the port
  test       run the tests; arguments go to ctest
  bench      run the benchmark; arguments go to it; "bench web" runs the browser's
  build      only build build/ashfall
  deb        make a Debian package in out/
  libraries  build for Linux, Windows and macOS, into out/ashfall-libraries.zip
  godot      make the Godot add-on in out/; arguments are its platforms
  python     make a Python wheel in out/
  csharp     make a NuGet package in out/; arguments are the platforms
  api        rewrite bindings/api.json, after a change to the public headers
  hashes     rewrite tests/platforms/hashes.txt, after a change to the rules or the look

Each job first names the Debian packages that it lacks, and installs them.
TEXT
}

# build TARGET [CMAKE OPTION...]
build() {
    target=$1
    shift
    cmake -S . -B build --log-level=WARNING -DASHFALL_APPS=ON "$@"
    cmake --build build --target "$target" --parallel "$(processors)"
}

job=${1:-}
[ $# = 0 ] || shift
case $job in
build)
    install_needs build
    build ashfall_cli
    ;;
play)
    install_needs build window
    build ashfall_cli
    exec build/ashfall play "$@"
    ;;
demo)
    install_needs build video
    build ashfall_cli
    mkdir -p out
    for file in out/showcase.mp4 out/showcase.gif; do
        build/ashfall render showcase -o "$file" "$@"
        echo "Wrote $PWD/$file"
    done
    ;;
web) exec apps/web/web.sh serve "$@" ;;
test)
    install_needs build video test
    build all -DASHFALL_TESTS=ON
    ctest --test-dir build --parallel "$(processors)" --output-on-failure "$@"
    ;;
bench)
    install_needs build
    if [ "${1:-}" = web ]; then
        shift
        build ashfall_bench_web -DASHFALL_BENCH=ON
        exec apps/web/web.sh bench "$@"
    fi
    build ashfall_bench -DASHFALL_BENCH=ON
    build/ashfall_bench "$@"
    ;;
deb)
    install_needs build window deb
    build all
    cpack --config build/CPackConfig.cmake -B out
    ;;
godot) exec bindings/godot/godot.sh zip "$@" ;;
python) exec bindings/python/python.sh wheel ;;
libraries) pack_libraries "$@" ;;
csharp) exec bindings/csharp/csharp.sh pack "$@" ;;
api) exec apps/web/web.sh api ;;
hashes)
    install_needs build
    build ashfall_hashes
    build/ashfall_hashes build tests/platforms/scenes/*.yaml >build/hashes.txt
    mv build/hashes.txt tests/platforms/hashes.txt
    ;;
help | -h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
