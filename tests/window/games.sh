# Invaders and the Platformer answer real keys.
# shellcheck source=driver.bash
source "$(dirname "$0")/driver.bash"

start invaders
hold space Left
expect 'manual . ship [12]?[0-9]?[0-9],.* shots [3-9]'
release Left
hold Right
expect 'ship [5-7][0-9][0-9],'
release Right space
stop

start platformer --lang zh
hold Right
expect 'manual . hero at ([7-9]|1[0-9]),'
release Right
press r o
expect 'score [1-9].* autopilot'
shot platformer-zh
finish
