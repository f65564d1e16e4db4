#!/bin/sh
# Builds and checks the Python package: python.sh JOB. docs/python.md has the jobs.
set -eu
cd "$(dirname "$0")/../.."
. scripts/needs.sh
tools=$PWD/build/python-tools

# The build backend, the linters, and what the tests and the example import.
install_tools() {
    set -- scikit-build-core numpy pygame pytest ruff mypy
    if [ -x "$tools/bin/mypy" ]; then
        return
    elif has_program micromamba; then
        micromamba create --yes --quiet -p "$tools" --override-channels -c conda-forge \
            python=3.11 pip "$@"
    else
        install_needs python
        python3 -m venv "$tools"
        "$tools/bin/python" -m pip install --quiet "$@"
    fi
}

build_wheel() {
    install_needs build
    rm -f out/ashfall-*.whl
    CMAKE_BUILD_PARALLEL_LEVEL=$(processors) "$tools/bin/python" -m pip wheel --quiet --no-deps \
        --no-build-isolation --config-settings=build-dir=build/python --wheel-dir out \
        --config-settings=cmake.define.ASHFALL_LIBRARY="${ASHFALL_LIBRARY:-}" .
    echo "Wrote $PWD/$(ls out/ashfall-*.whl)"
}

# with_wheel PYTHON ARGUMENT...: runs Python outside the checkout, with the wheel installed there.
with_wheel() {
    build_wheel
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    "$tools/bin/python" -m pip install --quiet --no-deps --no-index --root-user-action=ignore \
        --target "$folder" out/ashfall-*.whl
    (cd "$folder" && PYTHONPATH=$folder "$tools/bin/python" -B -P "$@")
}

install_tools
case ${1:-} in
wheel) build_wheel ;;
lint)
    (cd bindings/python && "$tools/bin/python" -B -m generator ashfall/_api.py)
    "$tools/bin/ruff" check --quiet
    "$tools/bin/ruff" format --check --quiet
    "$tools/bin/mypy"
    ;;
test)
    with_wheel -m pytest --quiet --import-mode=importlib -p no:cacheprovider \
        "$PWD/bindings/python/tests"
    ;;
bench) with_wheel "$PWD/bindings/python/bench.py" ;;
*)
    echo "Usage: $0 wheel | lint | test | bench" >&2
    exit 2
    ;;
esac
