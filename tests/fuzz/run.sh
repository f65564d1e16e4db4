#!/bin/sh
# run.sh BUILD NAME [LIBFUZZER OPTION...]: runs one fuzzer of a build, on seeds from the project's
# own files. What it learns stays in BUILD/corpus/NAME, and a finding in BUILD/NAME-*.
set -eu
build=$(cd "$1" && pwd) name=$2
shift 2
cd "$(dirname "$0")/../.."
corpus=$build/corpus/$name
mkdir -p "$corpus"

case $name in
palette)
    printf 'GIMP Palette\nName: Ember\nColumns: 2\n# Cold first\n0 0 0\tBlack\n255 96 0\tFlame\n' \
        >"$corpus/ember.gpl"
    printf '000000\r\n#ff6000\r\nFFFFFF\r\n' >"$corpus/ember.hex"
    iconv -t UTF-16 "$corpus/ember.gpl" >"$corpus/wide.gpl"
    ;;
materials)
    cp tests/platforms/materials.yaml "$corpus"
    # Each built-in material is a file that changes it.
    awk -v to="$corpus" '/^[a-z]/ { close(file); file = to "/" NR } file { print >file }' \
        data/materials/*.yaml
    ;;
scene) cp data/scenes/*.yaml tests/platforms/scenes/*.yaml tests/fixtures/*.yaml "$corpus" ;;
*)
    # These make their own worlds and read choices, for which a packed file is as good as dice.
    gzip -nc data/materials/basic.yaml | split -b 128 - "$corpus/dice-"
    set -- -max_len=256 -len_control=0 -reduce_inputs=0 -entropic=0 "$@"
    ;;
esac

case $name in
materials | scene)
    # The words of both formats are the short strings in the code that reads them.
    {
        grep -ho '"[a-z_]\{2,20\}"' src/materials/*.c src/scene/*.c src/generator/read.c \
            src/world/*state.c src/world/settings.c src/world/command_table.c | sort -u
        printf '"%s"\n' 1000000 -1000000 16384 65536 1e30 1e-30 .nan '&a ' '*a' '<<: ' null
    } >"$build/words"
    set -- -dict="$build/words" "$@"
    ;;
esac

# Noting where each block came from halves the speed. To see that, run a finding again by itself.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
exec "$build/fuzz_$name" -artifact_prefix="$build/$name-" -timeout=60 -print_final_stats=1 "$@" "$corpus"
