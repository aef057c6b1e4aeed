# From the title screen through a match of Tanks and back, with every key of the arcade.
# shellcheck source=driver.bash
source "$(dirname "$0")/driver.bash"
cp -r "$(dirname "$0")/../../content" "$scratch/content"
export FOEWIT_CONTENT=$scratch/content

start
shot title
press Return
expect '^setup'
press Return
expect '^play tanks playing .* manual'
hold Up space
expect 'second 2'
release Up space
press Tab o
expect 'autopilot ai-view'
expect 'second 5'
shot tanks
press t
expect ' slow'
press t n
expect ' frozen'
hold b
expect 'second 3 .* rewinding'
release b
press p m
expect '^play muted'

chart=$(echo "$FOEWIT_CONTENT"/tanks/*.scxml)
cp "$chart" "$scratch/good"
echo '<scxml><nonsense/></scxml>' >"$chart"
expect 'The old brain is still running.*scxml:1: '
shot broken-brain
cp "$scratch/good" "$chart"
expect 'Brain reloaded'

xdotool search --name '^Foewit$' windowsize 512 340 windowmove 0 0 sleep 0.3
press r
expect 'second 0'
press Escape
expect '^pause'
click 164 208 # "Title screen", in a window of half the size
expect '^title'
stop

# The mute was remembered, and a sound device changes nothing else.
SDL_AUDIODRIVER=dummy start playground
press Escape
expect '^title muted'
finish
