#!/bin/sh
# Builds and checks the page and the npm package: web.sh JOB [ARGUMENTS]. docs/web.md has the jobs.
set -eu
cd "$(dirname "$0")/../.."
. scripts/needs.sh
web=apps/web
tools=build/web-tools

# for_node FILE...: TypeScript programs, as JavaScript in $tools.
for_node() {
    esbuild "$@" --bundle --platform=node --format=esm --external:playwright-core \
        --out-extension:.js=.mjs --outdir=$tools --log-level=warning
}

write_api() {
    install_needs api
    for_node $web/tools/write-api.ts
    node $tools/write-api.mjs "$1"
}

build_engine() {
    install_needs wasm web
    write_api bindings/api.json
    cmake -S . -B build/wasm -G Ninja --toolchain cmake/toolchains/wasm.cmake --log-level=WARNING \
        --no-warn-unused-cli -DCMAKE_C_COMPILER="${WASM_CC:-clang-19}" >/dev/null
    echo "Building the engine as WebAssembly"
    ninja -C build/wasm --quiet ashfall_web ashfall_page
    for_node $web/tools/bindings.ts
    node $tools/bindings.mjs
}

# licenses FILE: ours, and those of the libraries that are compiled into ashfall.wasm.
licenses() {
    libc=${WASI_LIBC_LICENSE:-/usr/share/doc/wasi-libc/copyright}
    if [ ! -f "$libc" ]; then
        echo "$libc is missing. Set WASI_LIBC_LICENSE to a file with wasi-libc's licenses." >&2
        exit 1
    fi
    cp "$libc" build/wasm/licenses/copyright.wasi-libc
    {
        cat LICENSE
        for file in build/wasm/licenses/copyright.*; do
            printf '\n======== %s ========\n\n' "${file##*/copyright.}"
            cat "$file"
        done
    } >"$1"
}

build_page() {
    build_engine
    rm -rf build/web
    mkdir build/web
    esbuild $web/page/main.ts $web/page/style.css --bundle --minify --format=esm \
        --target=es2022 --outdir=build/web --log-level=warning
    # These are the passes that shrink the gzipped module, by 20 kB. Those of -Os that inline, share
    # subexpressions or split the data at zeros make it less repetitive, and so larger.
    wasm-opt --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
        --enable-sign-ext --enable-exception-handling --enable-reference-types \
        --optimize-level 2 --shrink-level 1 --low-memory-unused --duplicate-function-elimination \
        --dce --remove-unused-brs --remove-unused-names --optimize-instructions --precompute \
        --optimize-added-constants-propagate --simplify-locals-nostructure --vacuum \
        --coalesce-locals --simplify-locals --vacuum --code-folding --merge-blocks \
        --remove-unused-brs --remove-unused-names --merge-blocks --optimize-instructions --rse \
        --vacuum --dae-optimizing --duplicate-function-elimination --remove-unused-module-elements \
        --reorder-locals --dealign --generate-stack-ir --optimize-stack-ir \
        build/wasm/sandbox.wasm -o build/web/sandbox.wasm
    cp $web/page/index.html $web/page/icon.svg build/web
    licenses build/web/LICENSES.txt
}

# npm_install FOLDER: what its package-lock.json lists, unless that is there already.
npm_install() {
    if ! cmp -s "$1/package-lock.json" "$1/node_modules/installed.json"; then
        npm ci --prefix "$1" --include=dev --no-audit --no-fund --loglevel=error --no-dry-run
        cp "$1/package-lock.json" "$1/node_modules/installed.json"
    fi
}

# run_tests FOLDER [OPTION...]
run_tests() {
    install_packages
    install_needs browser
    rm -f $tools/*.test.mjs
    for_node "$1"/*.test.ts
    shift
    node --test --test-reporter=spec "$@" $tools/*.test.mjs
}

# The compiler, the linters and Playwright. The page builds without them.
install_packages() {
    install_needs npm
    npm_install $web
    PATH=$PWD/$web/node_modules/.bin:$PATH
    mkdir -p $tools
    ln -sfn ../../$web/node_modules $tools/node_modules
}

task=${1:-}
[ $# = 0 ] || shift
case $task in
api) write_api "${1:-bindings/api.json}" ;;
build) build_page ;;
serve)
    build_page
    for_node $web/tools/serve.ts
    exec node $tools/serve.mjs build/web "$@"
    ;;
package)
    # npm runs this, and its own output may be read by a program.
    exec >&2
    build_engine
    install_packages
    rm -rf $web/dist
    tsc -p $web/tsconfig.package.json
    cp build/wasm/ashfall.wasm $web/dist
    for_node $web/tools/package.ts
    node $tools/package.mjs $web/dist
    licenses $web/dist/LICENSES.txt
    cp LICENSE $web
    cp docs/web.md $web/README.md
    ;;
lint)
    build_engine
    install_packages
    tsc -p $web
    eslint --config $web/eslint.config.js --max-warnings 0 $web scripts
    prettier --check --log-level warn --ignore-path $web/.gitignore $web
    if grep -m 1 '"resolved"' $web/package-lock.json $web/consumers/package-lock.json; then
        echo "package-lock.json must not tie anyone to one registry." >&2
        exit 1
    fi
    ;;
test)
    build_page
    install_needs firefox
    run_tests $web/tests "$@"
    ;;
consumers)
    [ -n "${ASHFALL:-}" ] || ./ashfall.sh build
    build_page
    install_needs npm
    npm_install $web/consumers
    run_tests $web/consumers "$@"
    ;;
bench | bench-page)
    build_page
    install_packages
    install_needs browser
    for_node "$web/tools/$task.ts"
    node "$tools/$task.mjs" "$@"
    ;;
*)
    echo "Usage: $0 api [FILE] | build | serve [PORT] | package | lint | test | consumers | bench [OPTIONS] | bench-page" >&2
    exit 2
    ;;
esac
