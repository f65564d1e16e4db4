#!/bin/sh
# Builds and checks the NuGet package: csharp.sh JOB. docs/csharp.md has the jobs.
set -eu
cd "$(dirname "$0")/../.."
. scripts/needs.sh
. scripts/libraries.sh

here=$PWD/bindings/csharp
version=$(sed -n 's/^project(ashfall VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
export DOTNET_ROOT="$PWD/build-tools/dotnet/lib/dotnet" DOTNET_CLI_HOME="$PWD/build-tools/dotnet" \
    DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
dotnet=$DOTNET_ROOT/dotnet

# build COMMAND PROJECT [OPTION...]: with out/ as the only source of packages.
build() {
    "$dotnet" "$@" --configuration Release --source "$PWD/out" --disable-build-servers \
        --verbosity quiet -consoleLoggerParameters:NoSummary
}

# pack [PLATFORM...]
pack() {
    install_needs csharp
    staging=$PWD/build/csharp/staging
    gather_libraries "$staging" "$@"
    (cd "$here" && PYTHONPATH=../python python3 -B -m csharp_generator "$staging/Api.cs")
    mkdir -p out
    rm -f out/Ashfall.*.nupkg
    build pack "$here/Ashfall" --output out --artifacts-path build/csharp \
        -p:Version="$version" -p:Staging="$staging"
    echo "Wrote $PWD/out/Ashfall.$version.nupkg"
}

# Packs for this platform, and makes a folder outside the checkout to use the package in.
prepare_user() {
    pack linux-x64
    user=$(mktemp -d)
    trap 'rm -rf "$user"' EXIT
    export NUGET_PACKAGES="$user/packages"
    cp -R "$here/example" "$here/tests" "$user"
    {
        echo 'using Ashfall; static class Docs { public static void Run() {'
        awk '/^```/ { code = $0 == "```csharp"; next } code && $0 != "using Ashfall;"' docs/csharp.md
        echo '} }'
    } >"$user/tests/Docs.cs"
}

# run PROJECT [ARGUMENT...]
run() {
    project=$1
    shift
    build build "$user/$project" --output "$user/$project/bin"
    (cd "$user" && "$dotnet" "$project/bin/$project.dll" "$@")
}

job=${1:-}
[ $# = 0 ] || shift
conda_package dotnet dotnet-sdk=8
case $job in
pack) pack "$@" ;;
lint) "$dotnet" format whitespace "$here" --folder --verify-no-changes ;;
test)
    prepare_user
    run example
    run tests "$here/../api.json"
    ;;
bench)
    prepare_user
    run tests bench
    ;;
*)
    echo "Usage: $0 pack [PLATFORM...] | lint | test | bench" >&2
    exit 2
    ;;
esac
