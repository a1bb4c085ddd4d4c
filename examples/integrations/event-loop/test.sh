#!/usr/bin/env bash
# Checks idle CPU, occlusion, a suspend and a pause. Usage: xvfb-run test.sh PROGRAM
set -euo pipefail
# shellcheck source=../x11.sh
source "$(dirname "$0")/../x11.sh"

cpu_micros() { awk '{ nanos += $1 } END { printf "%d", nanos / 1000 }' "/proc/$pid"/task/*/schedstat; }
now_millis() { date +%s%3N; }
cover() {
  "$1" >/dev/null &
  covering=$!
  programs+=("$covering")
}

expect_plain_refusal_without_display "$1"
start "$1" "steadystep on winit"

cpu=$(cpu_micros)
sleep 3
# A loop that never sleeps uses 1,000,000.
check "it sleeps between ticks (µs of CPU a second)" "$((($(cpu_micros) - cpu) / 3)) < 100000"

expect "^hidden" cover "$1"
hidden_at=$(now_millis) ticks=$(number ticks) draws=$(number draws)
sleep 2
expect "^shown" kill "$covering"
due=$((($(now_millis) - hidden_at) * 30 / 1000))
check "ticks go on while it is hidden" "$(number ticks) - $ticks >= $due - 10 && $(number ticks) - $ticks <= $due + 10"
check "nothing is drawn while it is hidden" "$(number draws) - $draws <= 1"

xdotool windowfocus --sync "$window"
kill -STOP "$pid"
sleep 2.5
kill -CONT "$pid"
sleep 0.3
expect "^paused" xdotool key space
check "a suspend is skipped" "$(number dropped_ms) >= 2400"

sleep 0.3
cpu=$(cpu_micros) ticks=$(number ticks) dropped=$(number dropped_ms)
sleep 1
check "it sleeps during a pause (µs of CPU a second)" "$(cpu_micros) - $cpu < 100000"
expect "^resumed" xdotool key space
resumed_at=$(number ticks)
sleep 0.5
expect "^paused" xdotool key space
check "a pause is neither played nor dropped" "$resumed_at == $ticks && $(number dropped_ms) == $dropped"
check "ticks go on after a pause" "$(number ticks) - $resumed_at >= 10"

expect_clean_exit_on_escape
