#!/bin/sh
# Usage: answer.sh PROGRAM COMMAND
# Runs COMMAND in the current folder, which is empty, with PROGRAM as `termflight`. Prints what
# scripts may rely on: the JSON, the exit status, and the names and sizes of pictures and movies.
# Pixels and the wording of messages may improve, and are left out.
here=$(dirname "$0")
mkdir bin || exit
ln -s "$1" bin/termflight
ln -s "$here" release
ln -s "$here/../models" models
ln -s "$here/../../../examples/lighthouse.ply" .
PATH=$PWD/bin:$PATH

# The camera after each line of a script whose number is a multiple of $2.
poses() {
    script=$1 step=$2
    shift 2
    for line in $(seq "$step" "$step" "$(wc -l <"$script")"); do
        head -n "$line" "$script" | termflight --script - --print-camera "$@"
    done
}

# The frames that --bench counts, and its other keys with 0 for their values.
bench() {
    termflight --bench "$@" | sed -E 's/(_ms"|_frame"): [^,}]+/\1: 0/g'
}

# JSON, and text that a command marks with "= ", are printed as they are.
describe() {
    IFS= read -r start <"$1"
    case $start in
    ?PNG* | GIF8* | YUV4MPEG2*) describe_image "$1" ;;
    '{"version"'*) head -n 1 "$1" ;;
    '{'* | '= '*) cat "$1" ;;
    *) describe_text "$1" ;;
    esac
}

describe_image() {
    case $start in
    ?PNG*) od -An -tu1 -j16 -N10 "$1" |
        awk '{ print "PNG", $3 * 256 + $4 "x" $7 * 256 + $8, "of colour type", $10 }' ;;
    GIF8*) ffprobe -v error -count_packets -of csv=p=0 \
        -show_entries stream=codec_name,width,height,nb_read_packets "$1" ;;
    *) echo "$start, $(wc -c <"$1") bytes" ;;
    esac
}

describe_text() {
    awk '/\033/ { escapes = ", escape codes" } /[\200-\377]/ { unicode = ", Unicode" }
         END { print NR " lines" escapes unicode }' "$1"
}

(eval "$2") >bin/stdout 2>bin/stderr
status=$?
echo "status $status"
[ "$status" = 0 ] || [ ! -s bin/stderr ] || echo "a message"
[ ! -s bin/stdout ] || describe bin/stdout
find . -path ./bin -prune -o -type f -print | sort | while IFS= read -r file; do
    printf '%s: ' "${file#./}"
    describe "$file"
done
