#!/bin/sh
# Lints all Python, then builds the wheel, and installs and tests it outside the checkout.
set -eu
. scripts/needs.sh
. scripts/libraries.sh
bindings/python/python.sh lint
# The platforms step has built this already, and the package step builds the library as pip does.
build_libraries linux-x64
ASHFALL_LIBRARY=$PWD/$(shared_library linux-x64) bindings/python/python.sh test
