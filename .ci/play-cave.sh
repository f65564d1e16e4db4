#!/bin/sh
# Plays the cave example in the current X display: play-cave.sh PROGRAM
set -eu

timeout 60 "$1" &
game=$!
trap 'kill $game 2>/dev/null' EXIT

# The window's title says how much has been dug.
await() {
    timeout 30 xdotool search --sync --name "$1" >/dev/null || { echo "No title has: $1" && exit 1; }
}
await 'dug 0'
xdotool mousemove 900 400 mousedown 1 keydown d
await 'dug [1-9][0-9][0-9]'
xdotool mouseup 1 keyup d key r
await 'dug 0'
xdotool key Escape
wait $game
trap - EXIT
