#!/bin/sh
# core.sh [BUILD]: a game that only draws, steps and paints stays small. It is linked with the static
# library and no special flags, and without libpng and zlib, so a use of either fails to link.
set -eu
. .ci/common.sh

most_kb=2200
build=${1:-build}
[ $# != 0 ] || build_with_gcc ashfall
library=$build/src/libashfall.a game=$build/core

# shellcheck disable=SC2046 # Each option is a word.
cc -O2 -Iinclude tests/package/core.c "$library" $(pkg-config --libs yaml-0.1) -lm -pthread -o "$game"
"$game" || fail "The game does not run."

defines() {
    nm --defined-only --format=just-symbols "$1" | grep -x "$2" >/dev/null
}

defines "$game" ash_world_step || fail "The game's symbols cannot be read."
for name in ash_read_picture ash_fire_create ash_palette_named ash_scene_load_file \
    ash_embedded_scenes ash_world_save ash_world_load ash_world_cast_ray ash_materials_write; do
    defines "$library" "$name" || fail "The library no longer has $name: name another here."
    if defines "$game" "$name"; then fail "The game links $name, which it does not need."; fi
done

strip "$game"
kb=$(($(wc -c <"$game") / 1000))
echo "The game takes $kb kB."
[ "$kb" -le "$most_kb" ] || fail "That is over $most_kb kB."
