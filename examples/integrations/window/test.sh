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
expect "exactly as previewed.*Balls lost: 0" true

press Return "rack"
press r "tick rate: 10 Hz"

# Stand in the middle of a tick, so that the ways of drawing can differ.
press space "pause: on"
until (($(number alpha_percent) >= 20 && $(number alpha_percent) <= 80)); do
  press space "pause: off"
  press space "pause: on"
done
press i "interpolation: on"
# Each line gives where the last frame drew the cue ball. This shot bounces in its second tick.
xdotool mousemove --window "$window" 1 260 sleep 0.5 click 1 sleep 0.5
press n "single tick"
press d "drawing: History"
press d "drawing: partial_tick"
press n "single tick"
foreseen=$(number cue_ball_mm)
press d "drawing: two states"
press d "drawing: History"
cut_off=$(number cue_ball_mm)
press d "drawing: partial_tick"
recorded=$(number cue_ball_mm)
check "partial_tick draws what History draws a tick later" "($foreseen - $recorded) ** 2 <= 1"
check "two states draw a bounce over a radius short of the cushion" "$cut_off - $recorded > 29"
press space "pause: off"
expect "exactly as previewed" true

press Return "rack"
press a "adaptive steps: off"
aim_at_the_rack
expect "Balls lost: [1-9]" xdotool click 1

expect_clean_exit_on_escape
