#!/bin/bash
# Times the program's exports, and each video beside ffmpeg alone on the same, ready-made frames.
# It needs 1 GB in the folder for temporary files.
set -eu

program=$(realpath "${1:?usage: bench/exports.sh PROGRAM}")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export LC_ALL=C
TIMEFORMAT='%R %U %S'

# A stand-in for ffmpeg, which keeps the frames and all arguments but the output's name.
mkdir stand-in
cat >stand-in/ffmpeg <<'END'
#!/bin/sh
printf '%s\n' "$@" | sed '$d' >arguments
cat >frames
END
chmod +x stand-in/ffmpeg

# seconds COMMAND...: prints the time on the clock, and then the processors' time.
seconds() {
    { time "$@" 2>&3; } 3>&2 2>took
    awk '{ print $1, $2 + $3 }' took
}

# measure FILE ARGUMENT...
measure() {
    local file=$1 ours alone='' arguments
    shift
    ours=$(seconds "$program" "$@" -o "$file")
    if [[ $file == *.mp4 || $file == *.webm ]]; then
        PATH=$folder/stand-in:$PATH "$program" "$@" -o "$file"
        mapfile -t arguments <arguments
        alone=$(seconds ffmpeg "${arguments[@]}" alone <frames)
    fi
    echo "$ours $alone" | awk -v call="$* -o $file" '{
        printf "%-58s %7.2f %7.2f", call, $1, $2
        if (NF > 2) printf " %7.2fx %7.2fx", $1 / $3, $2 / $4
        print ""
    }'
}

shopt -s inherit_errexit
printf '%-58s %15s %17s\n' '' seconds 'of ffmpeg alone'
printf '%-58s %7s %7s %8s %8s\n' ashfall clock CPU clock CPU
measure a.png render showcase --ticks 0
measure a%d.png render showcase --ticks 300
measure a.json render showcase --ticks 300
measure a.gif render showcase
measure a.mp4 render showcase
measure a.webm render showcase --ticks 300
measure a.json fire --size 48x64 --frames 24 --loop --transparent
measure a.gif fire blur
measure a.mp4 fire blur --size 1920x1080
measure a.webm fire --transparent
