# Drives the real arcade under Xvfb and follows it through its --log.
# A test sources this file, and is run as: bash NAME.sh PATH/TO/foewit-arcade
# With SHOTS set to a folder, `shot` keeps pictures there.
set -euo pipefail

arcade=$1
scratch=$(mktemp -d)
log=$scratch/log
lines_read=0
checks=0
export XDG_DATA_HOME=$scratch SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=${SDL_AUDIODRIVER:-none}
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1024x680x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
DISPLAY=:$(head -n 1 "$scratch/display")
export DISPLAY

# Waits for a log line that matches the pattern, after the one that matched last.
expect() {
    local found
    for _ in $(seq 600); do
        found=$(awk -v from="$lines_read" -v pattern="$1" 'NR > from && $0 ~ pattern {print NR; exit}' "$log")
        if [ -n "$found" ]; then
            lines_read=$found
            checks=$((checks + 1))
            return
        fi
        sleep 0.05
    done
    echo "the arcade never said \"$1\"; it ended with:" >&2
    tail -n 12 "$log" >&2
    exit 1
}

start() {
    lines_read=0
    : >"$log"
    "$arcade" --log "$@" >"$log" 2>&1 &
    arcade_id=$!
    expect '^(title|play)'
    xdotool search --sync --name '^Foewit$' windowfocus
}

# Closes the arcade, which must then exit cleanly.
stop() {
    kill "$arcade_id"
    wait "$arcade_id" || { tail -n 60 "$log" >&2 && exit 1; }
}

# Keys go by X's names: Return, Escape, space, Left, p.
press() {
    xdotool key --delay 120 "$@"
}

hold() {
    xdotool keydown "$@"
}

release() {
    xdotool keyup "$@"
}

point() {
    xdotool mousemove "$1" "$2" sleep 0.1
}

click() {
    xdotool mousemove "$1" "$2" sleep 0.1 click "${3:-1}"
}

shot() {
    if [ -n "${SHOTS:-}" ]; then
        sleep 0.3
        import -window root "$SHOTS/$1.png"
    fi
}

finish() {
    stop
    echo "$checks passed, 0 failed"
}
