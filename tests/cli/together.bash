# Two players in one window, and windows on a network, under Xvfb.
# shellcheck disable=SC2154

# A dash that any car finishes with the throttle alone, as the last track in the menu.
shelve_dash() {
    mkdir -p data/chicane/tracks
    echo '{name: Dash, stages: {name: Dash, scenery: [], road: {straight: 96}}}' >data/chicane/tracks/dash.yaml
}

test_two_players_share_a_keyboard() {
    start_display
    chicane race --players 2 --car corsa --car bison --name Ann --name Bob -o two.replay &
    local race=$!
    focus_window
    xdotool keydown w keydown Left
    await has_input two.replay 0 0,255,0
    await has_input two.replay 1 -127,0,0
    xdotool keyup w keyup Left keydown d keydown Down
    await has_input two.replay 0 127,0,0
    await has_input two.replay 1 0,0,255
    xdotool keyup d keyup Down key Escape Up Return
    wait "$race"
    expect 0 chicane replay verify --json two.replay
    expect 0 chicane replay info --json two.replay
    json_has '.players == 2 and [.cars[] | .name, .car] == ["Ann", "Corsa", "Bob", "Bison"]'
    expect 2 chicane race --players 3
    says 'room for 2 players'
}

# rows_hash FILE TOP COUNT
rows_hash() {
    ffmpeg -v error -i "$1" -vf "crop=1280:$3:0:$2" -f md5 -
}

test_each_half_of_a_split_screen_is_what_render_draws_but_for_a_larger_hud() {
    start_display
    record start.replay 400 --players 2 --car bison --car stiletto
    chicane race --resume start.replay --players 2 --hud name -o two.replay &
    local race=$! car
    focus_window
    # The race may have moved by now. A restart holds it at tick 400 for two seconds more.
    xdotool key BackSpace F12
    await has_files 1 data/chicane/screenshots
    xdotool key Escape Up Return
    wait "$race"
    for car in 0 1; do
        chicane render two.replay --tick 400 --follow "$car" --hud name --size 1280x358 -o "$car.png"
        # The name reaches up to row 329 at the usual size, and to row 312 at the larger.
        equal "$(rows_hash data/chicane/screenshots/*.png $((362 * car)) 300)" "$(rows_hash "$car.png" 0 300)"
        [[ $(rows_hash data/chicane/screenshots/*.png $((362 * car)) 324) != "$(rows_hash "$car.png" 0 324)" ]]
    done
}

test_the_menu_starts_a_split_screen_that_both_finish() {
    start_display
    shelve_dash
    chicane race 2>log &
    local race=$!
    focus_window
    # The mode, the track, and then the second car.
    xdotool key Down Return Down Right Down Left Down Down Down Down Down Right Return keydown w keydown Up
    await grep -q 'the race ended' log
    xdotool keyup w keyup Up key Escape Escape Escape
    wait "$race"
    expect 0 chicane replay info --json data/chicane/replays/*
    json_has '[.cars[] | .car, .result] == ["Corsa", "finished", "Bison", "finished"]'
}

test_the_menu_hosts_a_race_with_a_password() {
    start_display
    shelve_dash
    chicane race 2>log &
    local race=$! port
    focus_window
    # The mode and the track; then from the foot, the password, the name and the port.
    xdotool key Down Down Return Down Right Down Left Up Up Up Up
    xdotool type 'Open Sesame'
    xdotool key Up
    xdotool type 'Quax'
    xdotool key BackSpace Up BackSpace BackSpace BackSpace BackSpace BackSpace 0 Return
    await grep -q 'joins as Qua,' log
    port=$(sed -n 's/.*listening on 127.0.0.1:\([0-9]*\).*/\1/p' log)
    expect 2 chicane race --connect "$port" --driver ai
    says 'needs a password'
    xdotool keydown Up
    expect 0 chicane race --connect "$port" --driver ai --password 'Open Sesame' -o guest.replay --json
    json_has '[.cars[] | .name, .result] == ["Qua", "finished", "Player 2", "finished"]'
    await grep -q 'the race ended' log
    xdotool keyup Up key Escape Escape Escape
    wait "$race"
    expect 0 chicane diff guest.replay data/chicane/replays/*
}

test_the_menu_joins_a_race_and_outlives_a_refusal() {
    start_display
    shelve_dash
    serve --track data/chicane/tracks/dash.yaml --laps 1 --players 1 --rivals 1 --password x -o served.replay
    chicane race 2>log &
    local race=$!
    focus_window
    xdotool key Down Down Down Return Down type "$port"
    xdotool key Return
    await grep -q 'needs a password' log
    xdotool key Up Up Up x Return keydown Up
    await grep -q 'finished at' log
    xdotool keyup Up key Escape Escape Escape
    wait "$race"
    wait "$server"
    expect 0 chicane diff served.replay data/chicane/replays/*
}

test_braking_does_not_answer_whether_to_leave() {
    start_display 640x360
    serve --players 1 --laps 0 -o served.replay
    chicane race --connect "$port" -o own.replay &
    local race=$!
    focus_window
    await has_reached own.replay 1
    xdotool key q d space keydown w
    await has_input own.replay 0 0,255,0
    # That key has moved the cursor back.
    xdotool keyup w key d Return
    wait "$race"
    kill "$server" 2>/dev/null || true
}

test_a_window_watches_a_race_and_leaves_it() {
    start_display
    serve --players 1 -o served.replay
    chicane race --connect "$port" --driver ai 2>/dev/null &
    chicane race --connect "$port" --spectate -o seen.replay &
    local watcher=$!
    focus_window
    await has_reached seen.replay 60
    xdotool key c Escape Down Return
    wait "$watcher"
    await has_reached served.replay $(($(info seen.replay ticks) + 60))
    kill "$server"
    expect 0 chicane replay verify seen.replay
}
