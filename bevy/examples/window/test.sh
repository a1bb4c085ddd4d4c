#!/usr/bin/env bash
# Plays the window with a real keyboard. Usage: xvfb-run test.sh PROGRAM [SCREENSHOT.png]
# A screenshot needs ImageMagick.
set -euo pipefail
# shellcheck source=../../../examples/integrations/x11.sh
source "$(dirname "$0")/../../../examples/integrations/x11.sh"

start "$1" bevy_steadystep
expect "fps=" true

expect "speed=0.25" xdotool key s
expect "fired" xdotool key space
expect "orange_through=[1-9]" true
expect "score=[1-9]" true
expect "paused=true" xdotool key p
[ $# = 1 ] || import -window "$window" "$2"
expect "paused=false" xdotool key p
expect "speed=1 " xdotool key s

expect "paddle=[1-9]" xdotool keydown Right
xdotool keyup Right

expect "fps=" true
uncapped=$(number fps)
expect "cap=Some" xdotool key f
for _ in 1 2 3; do expect "fps=" true; done
if ((uncapped > 8)); then
  check "the cap holds" "$(number fps) <= 7"
else
  echo "not checked: the cap, as this machine draws only $uncapped frames a second without it"
fi
check "one press fires one volley" "$(grep -c fired "$log") == 1"
check "no blue bullet passes the wall" "$(grep -c 'blue_through=[1-9]' "$log" || true) == 0"
check "no ball leaves the court" "$(grep -c 'balls_out=[1-9]' "$log" || true) == 0"

expect_clean_exit_on_escape
