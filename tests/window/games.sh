# Invaders and the Platformer answer real keys.
# shellcheck source=driver.bash
source "$(dirname "$0")/driver.bash"

start invaders
hold space Left
expect 'second 1'
release Left
expect 'score [1-9].* manual'
release space
stop

start platformer --lang zh
press o
expect 'score [1-9].* autopilot'
shot platformer-zh
finish
