#!/bin/sh
# Builds and checks the Godot add-on: godot.sh JOB [PLATFORM...]. docs/godot.md has the jobs.
set -eu
cd "$(dirname "$0")/../.."
. scripts/needs.sh
. scripts/libraries.sh
tools=$PWD/build-tools/godot
godot=${GODOT:-$tools/godot}
zip=$PWD/out/ashfall-godot.zip

get_godot() {
    [ -z "${GODOT:-}" ] || return 0
    install_needs godot
    bindings/godot/get-godot.sh "$tools"
}

# build_zip [PLATFORM...]
build_zip() {
    build_libraries "$@"
    headers=$PWD/build-libraries/godot
    addon=$headers/addons/ashfall
    rm -rf "$addon"
    mkdir -p out "$addon/bin" "$addon/licenses"
    [ -f "$headers/gdextension_interface.h" ] ||
        (cd "$headers" && "$godot" --headless --quiet --dump-gdextension-interface)
    cp -R bindings/godot/addon/. LICENSE "$addon"
    for platform in $(chosen_platforms "$@"); do
        echo "Building the add-on for $platform"
        built=build-libraries/$platform
        cmake -B "$built" -S . -DASHFALL_GODOT="$headers" >/dev/null
        build_for "$platform" ashfall_godot
        library=$(shared_library "$platform")
        cp "$built/bindings/godot/ashfall_godot.module" "$addon/bin/ashfall-$platform.${library##*.}"
        cp "$built"/licenses/* "$addon/licenses"
    done
    touch "$addon/licenses/.gdignore" # Godot would take copyright.png for an image.
    (cd "$headers" && cmake -E tar cf "$zip" --format=zip addons)
    echo "Wrote $zip"
}

# Goes to a new project outside the checkout, which has the tests and the add-on from the archive.
enter_project() {
    install_needs screen opengl
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    export XDG_DATA_HOME="$folder" XDG_CONFIG_HOME="$folder" XDG_CACHE_HOME="$folder"
    cp -R bindings/godot/tests "$folder/project"
    mkdir "$folder/project/platforms"
    cp -R tests/platforms/*.yaml tests/platforms/scenes tests/platforms/hashes.txt \
        "$folder/project/platforms"
    cd "$folder/project"
    cmake -E tar xf "$zip"
    silently --import
}

# silently OPTION...: Godot's exit status does not tell of errors in scripts, so none may be printed.
silently() {
    if ! timeout 300 "$godot" --headless "$@" </dev/null >../output 2>../errors || [ -s ../errors ]; then
        cat ../output ../errors >&2
        exit 1
    fi
}

# run_tests COMMAND...: the tests report the errors that they do not expect, among thousands that they do.
run_tests() {
    timeout 600 "$@" 2>../errors || { tail -n 30 ../errors >&2 && exit 1; }
}

on_screen() {
    run_tests xvfb-run --auto-servernum "$godot" --audio-driver Dummy "$@"
}

test_all() {
    picture=$PWD/out/godot-game.png
    enter_project
    echo "Godot's own lint, whose warnings show under its debugger"
    silently --debug --ignore-error-breaks -- lint
    run_tests "$godot" --headless --fixed-fps 60 -- calls misuse nodes game
    echo "In the editor"
    silently --editor editor.tscn
    echo "On a screen"
    on_screen --fixed-fps 60 -- screen
    cp game.png "$picture"
    echo "In an exported game"
    mkdir ../exported
    rm -r .godot # As on a build server, where no editor has opened the project.
    ln -s "${GODOT_TEMPLATE:-$tools/template}" ../template
    silently --export-release Linux ../exported/game
    cd ../exported
    rm -r ../project
    run_tests ./game --headless --fixed-fps 60 -- nodes game
}

job=${1:-}
[ $# = 0 ] || shift
case $job in
zip)
    get_godot
    build_zip "$@"
    ;;
test)
    get_godot
    test_all
    ;;
bench)
    get_godot
    enter_project
    on_screen -- bench
    ;;
*)
    echo "Usage: $0 zip [PLATFORM...] | test | bench" >&2
    exit 2
    ;;
esac
