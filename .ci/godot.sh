#!/bin/sh
# Packs the Godot add-on, and tests it outside the checkout. The platforms step has built the engine
# for these, and the python step lints the generator.
set -eu
bindings/godot/godot.sh zip linux-x64 windows-x64 macos-arm64
clang-tidy --quiet bindings/godot/src/*.c -- -std=c11 -Iinclude -isystem build-libraries/godot
bindings/godot/godot.sh test
