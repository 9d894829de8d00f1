#!/bin/sh
# Takes the README's pictures: docs/tour.script, replayed in an 80x24 window of kitty on a screen that nobody sees.
# Usage: sh src/tools/pictures.sh [PROGRAM]
set -eu
program=${1:-build/halflight}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# This names the line at fault if a level no longer suits the script.
"$program" run docs/tour.script

# Xvfb keeps its screen in a file, so a frame is a copy of that.
cat >"$work/film" <<'FILM'
(
    sleep 0.5
    frame=1000
    while sleep 0.1; do cp "$2/Xvfb_screen0" "$2/$((frame += 1)).xwd"; done
) &
XDG_STATE_HOME=$2 "$1" replay docs/tour.script --mute
kill $!
FILM
xvfb-run -a -s "-screen 0 800x500x24 -wr -nocursor -fbdir $work" kitty --config NONE -o font_size=10 \
    -o remember_window_size=no -o initial_window_width=80c -o initial_window_height=24c sh "$work/film" "$program" "$work"

# The last frames may show the terminal after the game has left it. White is the screen round the window.
convert "$work"/*.xwd -delete -3--1 -bordercolor white -border 1 -trim +repage "$work/tour.miff"
convert "$work/tour.miff" -delete 0--2 -strip docs/screenshot.png
convert "$work/tour.miff" -set delay 11 -loop 0 +dither +remap -layers optimize docs/tour.gif
