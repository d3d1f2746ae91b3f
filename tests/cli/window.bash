# Menus, restarting and watching, under Xvfb.

sprint_track() {
    printf 'name: Sprint\nstages: [{name: Dash, scenery: [], road: [{straight: 96}]}]\n'
}

test_from_the_title_a_player_sets_a_best_then_races_and_watches_it() {
    start_display
    mkdir -p data/chicane/tracks config/chicane
    sprint_track >data/chicane/tracks/sprint.yaml
    printf 'name: Ada\nkeys: {throttle: K}\n' >config/chicane/settings.yaml
    chicane race 2>log &
    local race=$!
    focus_window
    # The mode, the track, and then the car.
    xdotool key Return Down Right Down Left Down Down Down Right Return keydown k
    await grep -q 'a personal best' log
    expect 0 chicane replay info --json data/chicane/bests/*.replay
    json_has '.track == "Sprint" and .mode == "trial" and .car == "Bison" and .name == "Ada"'
    xdotool keyup k key Down Return F12
    await has_files 1 data/chicane/screenshots
    xdotool key Escape BackSpace
    await has_files 2 data/chicane/replays
    xdotool key Escape Escape Escape
    wait "$race"
    equal "$(grep -c 'no best' log)" 1
    expect 0 chicane replay verify data/chicane/replays
}

test_restart_replaces_a_false_start() {
    start_display
    chicane race --laps 1 -o live.replay 2>log &
    local race=$!
    focus_window
    xdotool key r
    await has_reached live.replay 30
    xdotool key BackSpace
    await grep -q stopped log
    xdotool key Escape
    wait "$race"
    equal "$(grep -c 'the replay is live.replay' log)" 2
    expect 0 chicane replay verify live.replay
    [[ ! -e data/chicane/replays ]]
}

test_a_stunt_track_is_driven_by_keys_and_keeps_a_best() {
    start_display
    printf 'name: Hop\ntiles: [{at: [1, 9], model: start}, straight, ramp, {model: ramp, reversed: yes, gap: yes}, straight, finish]\n' >hop.yaml
    chicane race --track hop.yaml 2>log &
    local race=$!
    focus_window
    xdotool keydown Up
    await grep -q 'a personal best' log
    xdotool keyup Up key Escape Escape Escape
    wait "$race"
    expect 0 chicane replay info --json data/chicane/bests/*.replay
    json_has '.track == "Hop" and .result == "finished" and .resets == 0'
}

test_a_friends_ghost_brings_its_race() {
    start_display
    record friend.replay 200 --laps 2 --stage 3 --traffic 2 --seed 9 --difficulty hard
    expect 0 chicane export friend.replay -o friend.ghost
    expect 0 chicane race --ghost friend.ghost --ticks 2 --json
    json_has ".setup_hash == \"$(info friend.replay setup_hash)\""
}

test_neither_ghosts_nor_a_stall_change_a_live_race() {
    start_display
    record ghost.replay 400 --laps 1
    local ghosts=()
    for _ in {1..8}; do ghosts+=(--ghost ghost.replay); done
    chicane race --resume ghost.replay --at t300 --ticks 400 -o live.replay "${ghosts[@]}" &
    await has_reached live.replay 320
    kill -STOP $! || true
    sleep 1
    kill -CONT $! || true
    wait $!
    chicane replay inputs live.replay >inputs.csv
    expect 0 chicane race --setup live.replay --driver inputs.csv -o headless.replay
    equal "$(info headless.replay ticks)" 400
    equal "$(info live.replay state_hash)" "$(info headless.replay state_hash)"
}

# shows TICK RENDER-OPTION...: a screenshot has the pixels that `render` gives.
shows() {
    rm -rf data
    xdotool key F12
    await has_files 1 data/chicane/screenshots
    local shot=(data/chicane/screenshots/*.png)
    chicane render a.replay --ghost b.replay --tick "$@" --size 1280x720 -f -o wanted.png
    cmp "${shot[0]}" wanted.png
}

test_the_player_seeks_steps_rewinds_and_switches() {
    start_display
    record a.replay 1500 --laps 1 --rivals 1
    record b.replay 1500 --laps 1 --car bison
    chicane replay play a.replay --ghost b.replay --from 10 &
    local player=$!
    focus_window
    xdotool key comma Home Right Right period period comma
    await shows 601
    xdotool key End Left v v v c i u
    await shows 1200 --view tv --follow 1 --show-inputs --units mph
    xdotool key Up Up Up Up r m
    await shows 0 --view tv --follow 1 --show-inputs --units mph --model 32x --aspect
    xdotool key v c i u m m mousemove 640 710 click 1
    await shows 750
    xdotool key q
    wait "$player"
}

test_with_no_display_play_suggests_a_video() {
    record a.replay 10
    ASAN_OPTIONS=detect_leaks=0 expect 2 chicane replay play a.replay
    says 'chicane export'
}

test_a_mistake_in_the_settings_is_named_before_a_window_opens() {
    printf 'keys:\n  brake: Spaec\n' >mine.yaml
    expect 2 chicane race --settings mine.yaml
    says 'mine.yaml:2:'
    chicane track show settings >mine.yaml
    ASAN_OPTIONS=detect_leaks=0 chicane race --settings mine.yaml --devices 2>log &
    await grep -q 'settings are sound' log
    kill $!
    wait $!
}

# A change of the root window shows that xev has begun to listen, and later that it has caught up.
has_heard() {
    xprop -root -f "$1" 8s -set "$1" yes && grep -q "$1" events
}

test_only_one_window_is_ever_shown() {
    start_display
    xev -root -event substructure -event property >events &
    await has_heard BEFORE
    chicane race &
    await focus_window
    xdotool key Escape
    wait $!
    await has_heard AFTER
    equal "$(grep -c ^MapNotify events)" 1
}
