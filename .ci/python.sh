#!/bin/sh
# Lints all Python, then builds the wheel, and installs and tests it outside the checkout.
set -eu
bindings/python/python.sh lint
bindings/python/python.sh test
