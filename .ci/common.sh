# shellcheck shell=sh
# What the steps share. Each runs from the top of the checkout.
. scripts/needs.sh

fail() {
    echo "$*" >&2
    exit 1
}

# configure NAME COMPILER [CMAKE OPTION...]: everything, with warnings as errors, in build-ci/NAME.
configure() {
    folder=build-ci/$1 compiler=$2
    shift 2
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER="$compiler" \
        -DASHFALL_WERROR=ON -DASHFALL_TESTS=ON -DASHFALL_BENCH=ON -DASHFALL_EXAMPLES=ON "$@" >/dev/null
}

# The test command starts build/ with these flags, so that nothing in it is compiled twice.
gcc_flags=-Werror

# build_with_gcc TARGET: in build/, with the benchmark and the examples.
build_with_gcc() {
    cmake -S . -B build --log-level=WARNING -DCMAKE_C_FLAGS="$gcc_flags" -DASHFALL_TESTS=ON \
        -DASHFALL_BENCH=ON -DASHFALL_EXAMPLES=ON >/dev/null
    cmake --build build --parallel "$(processors)" --target "$1" >/dev/null
}

# make_in FOLDER [TARGET...]
make_in() {
    folder=$1
    shift
    ninja -C "$folder" --quiet -j "$(processors)" -k 0 "$@"
}

# Prints the functions that the public headers declare, in order.
public_functions() {
    cat include/ashfall/*.h | tr '\n' ' ' | grep -o ' ASH_API [^#(]*(' |
        grep -o '[a-z0-9_]*($' | tr -d '(' | sort
}

# only_ash_names NM LIBRARY. Names that start with two underscores or a dot are the compiler's.
only_ash_names() {
    names=$("$1" --extern-only --defined-only --format=just-symbols --quiet "$2")
    echo "$names" | grep -qx ash_version || fail "$2 does not have ash_version."
    if echo "$names" | grep -Ev '^(ash_|__|\.|$)|:$'; then fail "$2 has these other names."; fi
}
