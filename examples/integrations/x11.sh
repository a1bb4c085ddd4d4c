# shellcheck shell=bash
# Helpers for driving a program with real input. Run the tests that use them under xvfb-run.

log=$(mktemp)
programs=()
trap 'kill -KILL "${programs[@]}" 2>/dev/null || true; cat "$log"; rm "$log"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# start PROGRAM TITLE: sets $pid and $window, and gives the window the keyboard.
start() {
  "$1" >"$log" &
  pid=$!
  programs+=("$pid")
  window=$(timeout 30 xdotool search --sync --onlyvisible --name "$2")
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
  sleep 1
}

# expect PATTERN COMMAND...: runs COMMAND, and sets $line to the next line printed that matches.
expect() {
  local pattern=$1 seen
  seen=$(wc -l <"$log")
  "${@:2}"
  for _ in $(seq 600); do
    line=$(tail -n "+$((seen + 1))" "$log" | grep -E -m1 "$pattern") && return
    sleep 0.1
  done
  fail "nothing printed matches '$pattern'"
}

# number NAME: the value of NAME=123 in $line.
number() {
  [[ $line =~ $1=([0-9]+) ]] && echo "${BASH_REMATCH[1]}"
}

# check DESCRIPTION ARITHMETIC
check() {
  (($2)) || fail "$1: $2"
  echo "ok: $1: $2"
}

expect_plain_refusal_without_display() {
  local said
  said=$(env -u DISPLAY -u WAYLAND_DISPLAY "$1" 2>&1) && fail "it ran with no display"
  [[ $said == *display* && $said != *panicked* ]] || fail "with no display it said: $said"
}

expect_clean_exit_on_escape() {
  xdotool key Escape
  timeout 10 tail --pid "$pid" -f /dev/null || fail "Escape did not end it"
  wait "$pid"
}
