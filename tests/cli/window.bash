# Menus, restarting and watching, under Xvfb.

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
    xdotool key Escape Up Return Escape Escape
    wait "$race"
    equal "$(grep -c 'no best' log)" 1
    expect 0 chicane replay verify data/chicane/replays
}

# click X Y, in a window of 1280x720.
click() {
    xdotool mousemove "$1" "$2" click 1
}

test_yesterdays_race_is_found_watched_renamed_exported_raced_and_deleted() {
    start_display
    local kept=data/chicane/replays
    mkdir -p $kept
    record $kept/a.replay 200 --laps 1 --stage 2
    record $kept/b.replay 300 --laps 2 --stage 3 --car bison
    echo damaged >$kept/c.replay
    touch -d 'yesterday 12:00' $kept/b.replay
    touch -d '1 week ago' $kept/a.replay
    cp $kept/b.replay yesterday.replay
    chicane race 2>log &
    local race=$!
    focus_window
    # Replays, its second row, and Watch.
    click 240 477
    click 400 186
    click 260 416
    await grep -q 'watching .*/b.replay' log
    xdotool key End
    chicane render yesterday.replay --tick 300 --size 1280x720 -o wanted.png
    await screenshot_is wanted.png
    # A name that is taken is asked for again.
    xdotool key Escape Return Right Right Return a Return
    await grep -q 'another race has that name' log
    xdotool type 'Quick one'
    xdotool key Return e Right Return
    await grep -q 'exported to .*/exports/Quick one.ghost' log
    cmp yesterday.replay "$kept/Quick one.replay"
    expect 0 chicane replay verify $kept/a.replay
    xdotool key Return Right Return
    await has_files 4 $kept
    xdotool key Escape Up Return
    # That race is now the first. Deleting asks, and keeps it unless told.
    xdotool key Delete Return Down Delete Right Return
    await grep -q 'deleted .*/c.replay' log
    click 60 700
    click 60 700
    wait "$race"
    equal "$(info $kept/2*.replay setup_hash)" "$(info yesterday.replay setup_hash)"
    equal "$(find $kept -type f | wc -l)" 3
}

test_the_list_of_replays_outlives_a_failed_export_and_gains_a_race_that_is_taken_over() {
    start_display 640x360
    local kept=data/chicane/replays
    mkdir -p $kept
    record $kept/a.replay 200 --laps 1
    touch -d yesterday $kept/a.replay
    chicane race 2>log &
    local race=$!
    focus_window
    # The file goes missing while the format is being asked for.
    xdotool key Up Up Up Up Return e F12
    await has_files 1 data/chicane/screenshots
    mv $kept/a.replay .
    xdotool key Return
    await grep -q '^chicane export: .*a.replay' log
    mv a.replay $kept
    xdotool key Return Return t
    await has_files 2 $kept
    xdotool key Escape Up Return Escape Home Return Return
    await grep -q 'watching .*/replays/2' log
    xdotool key Escape Escape Escape
    wait "$race"
    equal "$(find data/chicane/videos -type f)" ''
}

test_the_mode_outlasts_stunt_tracks_and_a_high_score_gets_its_name() {
    start_display
    mkdir -p data/chicane/tracks
    sprint_track >data/chicane/tracks/sprint.yaml
    chicane race 2>log &
    local race=$!
    focus_window
    # On past the three stunt tracks by the arrow of that row, and then Start.
    click 240 268
    for _ in 1 2 3 4; do click 565 201; done
    click 300 130
    xdotool keydown w
    await grep -q 'a personal best' log
    xdotool keyup w key F12
    await has_files 1 data/chicane/screenshots
    xdotool type 'Zed 9'
    xdotool key Return
    await grep -q '"Zed 9"' data/chicane/scores/*-arcade-1-normal.json
    # The records open at that track, and its best can be watched from there.
    xdotool key Escape Escape Up Up Up Return Down Return
    await grep -q 'watching .*/bests/' log
    xdotool key Escape Escape Escape
    wait "$race"

    # The next run starts where this one left off.
    chicane race 2>log &
    race=$!
    focus_window
    xdotool key Return Return
    await has_files 2 data/chicane/replays
    xdotool key Escape Up Return Escape Escape
    wait "$race"
    equal "$(info data/chicane/replays track | xargs)" 'Sprint Sprint'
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
    xdotool key Escape Up Return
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

screenshot_is() {
    screenshot shown.png && cmp shown.png "$1"
}

# shows TICK RENDER-OPTION...: a screenshot has the pixels that `render` gives.
shows() {
    chicane render a.replay --ghost b.replay --tick "$@" --size 1280x720 -f -o wanted.png
    screenshot_is wanted.png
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
    focus_window
    xdotool key Escape
    wait $!
    await has_heard AFTER
    equal "$(grep -c ^MapNotify events)" 1
}
