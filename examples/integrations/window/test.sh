#!/usr/bin/env bash
# Plays the game with a real mouse and keyboard. Usage: xvfb-run test.sh PROGRAM
set -euo pipefail
# shellcheck source=../x11.sh
source "$(dirname "$0")/../x11.sh"

press() { expect "$2" xdotool key "$1"; }
aim_at_the_rack() { xdotool mousemove --window "$window" 700 262 sleep 0.5; }

expect_plain_refusal_without_display "$1"
start "$1" "steadystep billiards"

press space "pause: on"
paused_at=$(number ticks)
sleep 0.5
press n "single tick"
press space "pause: off"
check "a pause runs only its single tick" "$(number ticks) == $paused_at + 1"

aim_at_the_rack
xdotool click 1
press f "frame cap: 60 fps"
press t "timer noise: on"
press m "smoothing: on"
press s "slow motion: 0.1x"
press s "slow motion: 1x"
press h "hitch"
before_hitch=$(number dropped_ms)
press i "interpolation: off"
check "a hitch drops what it can't make up" "$(number dropped_ms) - $before_hitch >= 300"
expect "exactly as previewed. Hits: [1-9][0-9]+. Balls lost: 0" true

press Return "rack"
press r "tick rate: 10 Hz"

press space "pause: on"
press i "interpolation: on"
# This shot leaves x = 635 mm at 4.79 m/s. Each line gives where the last frame drew the cue ball.
xdotool mousemove --window "$window" 1 260 sleep 0.5 click 1 sleep 0.5
press n "single tick"
press d "drawing: History"
check "a single tick is drawn at its end" "($(number cue_ball_mm) - 156) ** 2 <= 1"
press d "drawing: partial_tick"
press space "pause: off"
expect "exactly as previewed" true

press Return "rack"
press c "exact hits: off"
aim_at_the_rack
expect "Balls lost: [1-9]" xdotool click 1

expect_clean_exit_on_escape
