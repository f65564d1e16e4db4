#!/bin/sh
# Makes the .deb, unpacks it outside the checkout, and uses it there as a user would.
set -eu
. .ci/common.sh
install_needs build test lint sanitize examples deb consumers

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each function has a /// comment above it, or above the run of declarations that it is in.
awk '/^\/\/\// { described = 1 } /^$/ { described = 0 }
    /^ASH_API/ && !described { print FILENAME ":" FNR ": " $0; failed = 1 }
    END { exit failed }' include/ashfall/*.h || fail "These functions have no /// comment."

build_with_gcc all
cpack --config build/CPackConfig.cmake -B "$work/deb" >/dev/null
apt-get install --simulate -qq --no-install-recommends "$work"/deb/*.deb >/dev/null
dpkg-deb --extract "$work"/deb/*.deb "$work/root"
cp -R tests/package "$work/consumer"
public_functions >"$work/public.txt"
cd "$work"
prefix=$work/root/usr
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name ashfall.pc)")
libraries=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH="$libraries"

echo "The program"
"$prefix/bin/ashfall" render showcase --ticks 100 -o showcase.png
file showcase.png | grep -q 'PNG image' || fail "showcase.png is not a picture."
hash=$("$prefix/bin/ashfall" run showcase --ticks 100 --json | jq -r .hash)

echo "The licenses of what is compiled in"
grep -q 'Copyright' "$prefix/share/doc/ashfall/copyright.xxhash" ||
    fail "The package lacks the license of xxHash."

echo "Exported names"
only_ash_names nm "$libraries/libashfall.a"
nm --dynamic --defined-only --format=just-symbols "$libraries/libashfall.so" | sort |
    diff public.txt - || fail "The shared library (>) and the headers (<) differ."

echo "Each header alone, as C and as C++"
strict="-Wall -Wextra -Wpedantic -Werror"
for compiler in "gcc -x c -std=c11" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++20"; do
    for header in "$prefix"/include/ashfall/*.h; do
        # shellcheck disable=SC2086 # Each option is a word.
        echo "#include \"$header\"" | $compiler $strict -fsyntax-only -
    done
done

agrees() {
    [ "$("$1")" = "$hash" ] || fail "$1 does not give the program's hash, $hash."
}

echo "find_package"
cmake -S consumer -B found -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix"
make_in found
agrees found/consumer
agrees found/consumer_shared

echo "pkg-config: shared from C++, and static from C"
# shellcheck disable=SC2046 # Each option is a word.
{
    g++ -x c++ consumer/consumer.c $(pkg-config --cflags --libs ashfall) -o shared
    gcc -static consumer/consumer.c $(pkg-config --static --cflags --libs ashfall) -o static
}
agrees ./shared
agrees ./static

echo "FetchContent of the last commit: no system libraries, no threads, and a game's rash flags"
PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$work/none cmake -S consumer -B fetched -G Ninja \
    --log-level=WARNING -DASHFALL_URL="file://$checkout" -DASHFALL_THREADS=OFF -DASHFALL_SIMD=avx2 \
    -DASHFALL_COMMIT="$(git -C "$checkout" rev-parse HEAD)" \
    -DCMAKE_C_FLAGS="-march=native -ffast-math"
make_in fetched
agrees fetched/consumer
if ldd fetched/consumer | grep -E 'yaml|png|libz'; then fail "It uses the system's libraries."; fi

echo "The examples, from the package"
cmake -S "$prefix/share/doc/ashfall/examples" -B examples -G Ninja --log-level=WARNING \
    -DCMAKE_PREFIX_PATH="$prefix"
make_in examples
examples/first_world
file first_world.png | grep -q 'PNG image' || fail "first_world.png is not a picture."
examples/marks
examples/custom_material
examples/custom_rules
examples/stir | grep -q '> > >' || fail "The stirred pool does not flow."
examples/rollback
examples/classic_fire | grep -q '38;2;2[0-9][0-9];' || fail "The fire has no bright pixel."
xvfb-run -a -s '-screen 0 960x540x24' "$checkout/.ci/play-cave.sh" examples/cave

echo "The game in guide.md"
awk '/^```/ { code = $0 == "```c"; next } code' "$prefix/share/doc/ashfall/docs/guide.md" >game.c
# shellcheck disable=SC2046,SC2086 # Each option is a word.
gcc $strict game.c $(pkg-config --cflags --libs ashfall sdl2) -o game
# SDL turns the signal into a request to quit.
SDL_VIDEODRIVER=dummy timeout --preserve-status --kill-after 10 2 ./game
