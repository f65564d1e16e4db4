#!/bin/sh
# get-godot.sh FOLDER: unpacks Godot 4 and its export template from Debian's testing release, as
# FOLDER/godot and FOLDER/template. It installs nothing, and needs apt and patchelf but not root.
set -eu
mkdir -p "$1"
cd "$1"
# It may have been started earlier, in the background.
exec 9>lock
flock 9
[ ! -x godot ] || exit 0
echo "Unpacking Godot from Debian's testing release, in $PWD"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
mkdir -p apt/lists/partial apt/archives/partial root
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >apt/sources.list
# Mesa is the system's own, which saves unpacking LLVM.
printf 'Package: libgbm1\nStatus: install ok installed\nVersion: 999\nArchitecture: %s\n' \
    "$(dpkg --print-architecture)" >apt/status

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State="$PWD/apt" -o Dir::State::Status="$PWD/apt/status" -o Dir::Cache="$PWD/apt" \
        -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" -o APT::Update::Post-Invoke::= "$@"
}
private_apt update
private_apt install --download-only --no-install-recommends godot godot-template-release
printf '%s\0' apt/archives/*.deb | xargs -0 -I DEB -P "$(nproc)" dpkg-deb --extract DEB root
rm -r apt

# The programs need a newer C library than the system's, so they are pointed at the unpacked one.
libraries=$(dirname "$PWD"/root/usr/lib/*/libc.so.6)
patchelf --remove-rpath "$libraries/libpulse.so.0" # Its own path would hide theirs.
adopt() {
    patchelf --set-interpreter "$(echo "$libraries"/ld-linux*)" --force-rpath \
        --set-rpath "$libraries:$libraries/pulseaudio" --output "$2.new" "$1"
    chmod +x "$2.new"
    mv "$2.new" "$2"
}
adopt root/usr/bin/godot-template-release template
adopt root/usr/bin/godot godot
rm -r root/usr/bin root/usr/share
