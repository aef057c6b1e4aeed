# A turn of Tactics in the real window: select, draw a route, move, undo, move, attack, end the turn.
source "$(dirname "$0")/driver.bash"

# The lesson's cells are 64 pixels wide, from the top left of the window.
point_at() {
    point $((64 * $1 + 32)) $((64 * $2 + 32))
}

click_at() {
    click $((64 * $1 + 32)) $((64 * $2 + 32))
}

start tactics --level lesson --seed 1
expect 'choose_unit at 2,4 turn 1 player'

# By keys: a route that follows the cursor's detour, and a move that is taken back.
press x z
expect 'choose_move unit 1 route 0 at 2,5'
press Down Right Up
expect 'choose_move unit 1 route 3 at 3,5'
shot tactics-route
press z
expect 'choose_action unit 1 route 3 at 3,5'
press Escape Escape
expect 'choose_unit at 2,5'

# By mouse: another move, and an attack.
click_at 2 5
point_at 5 5
expect 'choose_move unit 1 route 3 at 5,5'
click_at 5 5
expect 'choose_action unit 1 route 3 at 5,5'
shot tactics-menu
press z
expect 'choose_target unit 1 route 3 at 6,5'
shot tactics-forecast
click_at 6 5
expect 'act at 6,5'
expect 'choose_unit at 6,5'

# Save, end the turn from the menu, watch the enemy's, and load.
press F5 Down z
expect 'turn_menu'
press z
expect 'turn 1 enemy'
expect 'choose_unit .* turn 2 player'
press Tab
shot tactics-ai
press F9
expect 'turn 1 player'
finish
