#!/bin/sh
# Plays the sandbox and a fire with xdotool, on a screen of their own. An argument is the program to
# test; with none, it is built.
set -eu
cd "$(dirname "$0")/.."
. .ci/common.sh

if [ -z "${ON_OWN_SCREEN:-}" ]; then
    install_needs build window screen
    [ $# != 0 ] || ./ashfall.sh build >/dev/null
    ON_OWN_SCREEN=1 exec xvfb-run -a -s "-screen 0 1400x800x24" .ci/window.sh "$@"
fi

ashfall=$(realpath "${1:-build/ashfall}")
scratch=$(mktemp -d)
cc tests/sandbox/drop_files.c -lX11 -o "$scratch/drop_files"
cd "$scratch"
export XDG_DATA_HOME="$scratch" SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software ASHFALL_SCALE=1
# A window manager gives the focus, and carries out full screen.
openbox >/dev/null 2>&1 &
manager=$! player='' other=''
trap 'kill $manager $player $other 2>/dev/null; rm -rf "$scratch"' EXIT

# eventually WHAT COMMAND...
eventually() {
    what=$1
    shift
    for _ in $(seq 200); do
        "$@" >/dev/null 2>&1 && echo "ok: $what" && return
        sleep 0.1
    done
    fail "FAILED: $what"
}

has_focus() {
    window=$(xdotool getactivewindow) && [ "$(xdotool getwindowpid "$window")" = "$player" ]
}

start() {
    "$ashfall" "$@" &
    player=$!
    eventually "'ashfall $*' opens a window" has_focus
}

quit() {
    xdotool key "$1"
    wait $player || fail "FAILED: it ended with status $?"
    player=
}

titled() { [ "$(xdotool getwindowname "$window")" = "$1 - Ashfall" ]; }
sized() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1\$"; }
report() { "$ashfall" run "$1" --ticks 0 --json; }
# With no input, jq 1.6 succeeds.
holds() { json=$(report "$1") && printf %s "$json" | jq -e "$2"; }
# These two are of "My worlds". A list is of each world's cells of wall.
# shellcheck disable=SC2012
autosaved() { holds "$(ls -t ashfall/worlds/*.ash | head -n 1)" "$1"; }
kept_walls() {
    [ "$(for world in ashfall/worlds/*.ash; do report "$world" | jq .counts.wall; done | sort -n | xargs)" = "$1" ]
}
at() { xdotool mousemove --window "$window" "$@"; }

# The stage is 960×540 at (56, 50), so with all of a 240×135 world in view a cell is 4 pixels.
# drag BUTTON X Y X Y, in cells.
drag() {
    at $((58 + 4 * $2)) $((52 + 4 * $3)) mousedown "$1"
    at $((58 + 4 * $4)) $((52 + 4 * $5)) mouseup "$1"
}

# choose KEYS NAME: answers the dialog for a file.
choose() {
    xdotool key "$1" type "$2"
    xdotool key Return
}

# drop NAME...: the names are as in a URL.
drop() {
    timeout 20 ./drop_files "$window" "$(for name; do printf 'file://%s/%s\r\n' "$PWD" "$name"; done)"
}

eventually "the window manager is up" xdotool get_num_desktops
start
eventually "a bare ashfall opens the showcase" titled Showcase
quit ctrl+q
[ -z "$(ls ashfall/worlds)" ] || fail "FAILED: a world that nobody touched was autosaved"

echo 'size: [240, 135]' >box.yaml
start play box.yaml
eventually "a scene file gives its name" titled box
at 528 25 click 1
eventually "the pause button pauses" titled "box (paused)"
xdotool key slash type wall
xdotool key Return
at 500 300 click --repeat 5 --delay 10 5
drag 1 20 60 219 60
eventually "search, the wheel and a fast stroke draw a thin wall" autosaved '.counts.wall == 200'
drag 3 20 60 69 60
eventually "the right button erases" autosaved '.counts.wall == 150'
xdotool key ctrl+z
eventually "undo brings it back" autosaved '.counts.wall == 200'

at 28 165 click 1
at 1080 142 click 1
at 536 320 keydown ctrl click --repeat 4 --delay 10 4 keyup ctrl
drag 1 120 30 159 49
eventually "zoomed in twice over, a rectangle has a quarter of the cells" \
    autosaved '.counts.sand > 150 and .counts.sand < 250'
xdotool key 0
at 200 588 key p space keydown d
eventually "the character walks" autosaved '.characters[0].x > 37'
xdotool keyup d key space
eventually "space pauses" titled "box (paused)"

choose ctrl+s mine
choose ctrl+shift+e replay
choose ctrl+e shot
eventually "a picture is exported" test -s shot.png
hash=$(report mine.ash | jq .hash)
eventually "the replay gives the saved world" test "$("$ashfall" run replay.yaml --json | jq .hash)" = "$hash"
echo 'size: [oops]' >bad.yaml
choose ctrl+o bad.yaml
choose ctrl+s after
eventually "a bad file leaves the world as it was" holds after.ash ".hash == $hash"
choose ctrl+o shot.png
eventually "a picture opens as matter" titled "shot (paused)"
eventually "and is autosaved" autosaved '.counts.air > 100000'
xdotool key ctrl+z
eventually "undo takes the opening back" autosaved ".hash == $hash"

echo 'tile: {inherits: wall, texture: dot.png}' >'my tiles.yaml'
echo 'size: [9, 9]' >dot.yaml
"$ashfall" render dot.yaml --ticks 0 --scale 1 -o dot.png
drop my%20tiles.yaml
drag 1 10 10 19 10
eventually "a dropped material file finds its texture, and keeps the world" \
    autosaved '.counts.tile == 10 and .counts.wall == 200'
printf 'size: [20, 20]\nmaterials: my tiles.yaml\n' >yard.yaml
drop yard.yaml my%20tiles.yaml dot.png
eventually "of files dropped together, only the one that none names is opened" titled "yard (paused)"
eventually "and kept" autosaved '.counts.air == 400'
xdotool key ctrl+z
eventually "as one step of undo" autosaved '.counts.tile == 10'

kill -KILL $player
wait $player 2>/dev/null || true
start play
eventually "a crash leaves the world paused" titled "box (paused)"
choose ctrl+s back
eventually "the world is back after a crash" holds back.ash '.counts.wall == 200'
xdotool key g Right Right Return
eventually "the gallery opens a scene" titled Empty
xdotool key ctrl+b
at 584 371 click 1 # Endless
at 644 491 click 1 # Create
eventually "the dialog makes a new world" titled Untitled
xdotool key 3
at 179 613 click 1 # The Wire tool's second option.
at 500 150 click 1
eventually "that is endless, and a tool's option is a button" autosaved '.live and .counts.switch == 25'
choose ctrl+g clip
eventually "a clip is a GIF" sh -c 'head -c 6 clip.gif | grep -q GIF89a'
xdotool windowsize "$window" 900 600
eventually "the window can be resized" sized 900x600
quit ctrl+q

# The first release kept one autosave, with no view.
rm -r ashfall/worlds
printf 'size: [240, 135]\ndraw: [{material: wall, rect: [0, 0, 5, 1]}]\n' >old.yaml
"$ashfall" run old.yaml --ticks 0 --save ashfall/autosave.ash >/dev/null
thin_wall() {
    xdotool key slash type wall
    xdotool key Return
    at 500 300 click --repeat 5 --delay 10 5
}
start play
eventually "the old autosave is the first of My worlds" titled "Last world (paused)"
thin_wall
drag 1 10 10 19 10
eventually "and is replaced as it changes" kept_walls 15
other=$player first=$window
start play
thin_wall
drag 1 10 20 29 20
eventually "a second window leaves the first one's world alone" kept_walls "15 35"
quit ctrl+q
player=$other other=
xdotool windowactivate --sync "$first"
eventually "the first window is still open" has_focus
drag 1 10 30 10 30
at 806 25 click 1 # Clear. A key could overtake the clicks, which pass through the window manager.
eventually "and keeps its own, though it is cleared at once" kept_walls "16 35"
xdotool key y Return
eventually "My worlds opens one as it was left" titled "Last world (paused)"
xdotool key y Right Delete Escape Left Delete Return Escape
eventually "the player deletes one" kept_walls 35
quit ctrl+q

rm -r ashfall/worlds
head -c 100 mine.ash | tee damaged >ashfall/autosave.ash
start play
eventually "a damaged autosave does not block the start" titled Showcase
drag 1 100 20 110 20
# A PNG of 40×20 with an eXIf chunk, whose orientation is 6, after its header.
echo 'size: [40, 20]' >wide.yaml
"$ashfall" render wide.yaml --ticks 0 --scale 1 -o wide.png
{
    head -c 33 wide.png
    printf '\0\0\0\32eXIfMM\0\52\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0\0\0\0\0\0\326gKi'
    tail -c +34 wide.png
} >photo.png
# Upright it grows to 80×160 cells, and on its side to 320×160.
choose ctrl+o photo.png
eventually "a photo is turned upright" autosaved '([.counts[]] | add) == 80 * 160'
quit ctrl+q
eventually "the damaged one stays whole" cmp damaged ashfall/worlds/*-0.0.ash

start fire --window
eventually "a fire is 640x480" sized 640x480
xdotool keydown f sleep 1 keyup f
eventually "f fills the screen, however long it is held" sized 1400x800
quit q
