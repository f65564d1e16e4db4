# shellcheck shell=sh
# What each job needs from the system, and how to get it. Other scripts source this file.
#
# A need is a Debian package and a sign that it is there already, however it was installed:
# PACKAGE:PROGRAM or PACKAGE:HEADER.h. With no sign, only dpkg is asked.

needs_of() {
    case $1 in
    build)
        echo gcc:cc libc6-dev:stdio.h make:make cmake:cmake pkgconf:pkg-config \
            libyaml-dev:yaml.h libpng-dev:png.h \
            libcgif-dev:cgif.h libjansson-dev:jansson.h libxxhash-dev:xxhash.h
        # Only fires in other fonts need this, so its lack stops nothing.
        pkg-config --exists pangocairo 2>/dev/null || ! can_install || echo libpango1.0-dev:
        ;;
    window)
        echo libsdl2-dev:SDL2/SDL.h libsdl2-ttf-dev:SDL2/SDL_ttf.h \
            libsdl2-image-dev:SDL2/SDL_image.h libfontconfig-dev:fontconfig/fontconfig.h
        ;;
    screen) echo xvfb:Xvfb xauth:xauth xdotool:xdotool jq:jq openbox:openbox ;;
    video) echo ffmpeg:ffmpeg ;;
    test) echo libcmocka-dev:cmocka.h tmux:tmux procps:ps locales: ;;
    lint) echo git:git clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck jq:jq ;;
    sanitize) echo clang:clang libclang-rt-dev: llvm:llvm-symbolizer lld:ld.lld ninja-build:ninja ;;
    examples) echo libsdl2-dev:SDL2/SDL.h ;;
    deb) echo dpkg-dev:dpkg-shlibdeps file:file ;;
    consumers) echo g++:g++ jq:jq xvfb:Xvfb xauth:xauth xdotool:xdotool ;;
    wasm)
        echo cmake:cmake ninja-build:ninja clang-19:clang-19 lld-19:wasm-ld-19 wasi-libc: \
            libclang-rt-19-dev-wasm32: nodejs:node
        ;;
    api) echo clang-19:clang-19 nodejs:node esbuild:esbuild ;;
    python) echo python3:python3 python3-venv: ;;
    godot) echo python3:python3 patchelf:patchelf libgbm1: ;;
    opengl) echo libgl1: libgl1-mesa-dri: ;;
    web) echo esbuild:esbuild binaryen:wasm-opt ;;
    npm) echo npm:npm ;;
    browser) [ -n "${CHROMIUM:-}" ] || echo chromium:chromium ;;
    firefox) [ -n "${FIREFOX:-}" ] || echo firefox-esr:firefox-esr ;;
    csharp) echo python3:python3 ;;
    libraries) echo cmake:cmake ninja-build:ninja ;;
    cross)
        echo gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross: \
            qemu-user:qemu-aarch64 wine64: lld-19:lld-link-19
        ;;
    *) echo "no such job: $1" >&2 && return 1 ;;
    esac
}

has_program() {
    command -v "$1" >/dev/null 2>&1
}

# is_met PACKAGE SIGN
is_met() {
    case $2 in
    '') ;;
    *.h) echo "#include <$2>" | "${CC:-cc}" -E - >/dev/null 2>&1 && return ;;
    *) has_program "$2" && return ;;
    esac
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    has_program apt-get && { [ "$(id -u)" = 0 ] || has_program sudo; }
}

# install_needs JOB...: installs what these jobs lack, or lists it and fails.
install_needs() {
    missing=
    for job; do
        needs=$(needs_of "$job") || return
        for need in $needs; do
            is_met "${need%:*}" "${need#*:}" || missing="$missing ${need%:*}"
        done
    done
    [ -n "$missing" ] || return 0
    # shellcheck disable=SC2086 # Each package is a word.
    set -- $missing
    if ! can_install; then
        echo "These are missing, by their Debian names. Install them, then run this again:" >&2
        printf '  %s\n' "$@" >&2
        return 1
    fi
    echo "Installing with apt-get: $*"
    # One unreachable source fails the update, and the packages may well come from another.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@"
}

# conda_package PROGRAM SPEC: installs it from conda-forge in build-tools/PROGRAM.
conda_package() {
    [ ! -f "build-tools/$1/installed" ] || return 0
    if ! has_program micromamba; then
        echo "This job needs micromamba, to get $2 from conda-forge." >&2
        return 1
    fi
    echo "Installing with micromamba, in build-tools/$1: $2"
    rm -rf "build-tools/$1"
    micromamba create --yes --quiet -p "$PWD/build-tools/$1" --override-channels -c conda-forge "$2"
    touch "build-tools/$1/installed"
}

processors() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}
