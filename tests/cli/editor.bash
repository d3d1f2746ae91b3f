# chicane track edit, under Xvfb with real key events.

# edit FILE [OPTION]... opens the editor in $editor, with its messages in `log`.
edit() {
    chicane track edit "$@" 2>log &
    editor=$!
    focus_window
}

# From the row STRAIGHT and back to it: a straight, a loop, a straight, and the way round to the start.
build_circuit() {
    xdotool key Return Down Down Down Down Down Return Up Up Up Up Up Return \
        Down Down Return Return Up Up Return Return Return Return Return Down Down Return Return Up Up
}

test_a_circuit_with_a_loop_is_built_saved_checked_and_finished() {
    start_display
    edit ring.yaml
    build_circuit
    xdotool key ctrl+s Escape
    wait "$editor"
    equal "$(<ring.yaml)" 'name: ring
theme: meadow
tiles:
- {at: [4, 12], model: start}
- straight
- loop
- straight
- {model: wide-right, count: 2}
- {model: straight, count: 5}
- {model: wide-right, count: 2}'
    expect 0 chicane track check --json ring.yaml
    json_has '.circuit'
    expect 0 chicane race --track ring.yaml --driver ai --laps 2 --json
    json_has '.result == "finished" and .resets == 0'
}

test_the_menu_builds_a_track_and_then_races_on_it() {
    start_display
    chicane race 2>log &
    local race=$!
    focus_window
    xdotool key Up Up Return Return
    build_circuit
    xdotool key Up BackSpace BackSpace BackSpace BackSpace BackSpace BackSpace BackSpace type 'Tim qz'
    # Save and leave; then from the title, race.
    xdotool key Escape Return Escape Down Down Return Return
    await has_files 1 data/chicane/replays
    xdotool key Escape Escape Escape
    wait "$race"
    grep -qx 'name: Tim qz' data/chicane/tracks/stunt-1.yaml
    equal "$(info data/chicane/replays/* track)" 'Tim qz'
}

test_a_road_is_edited_in_each_model_test_driven_and_undone() {
    start_display
    edit road.yaml --kind road
    xdotool key Return Right m Down Down Left m Down Right Right ctrl+z t
    xdotool key Up Escape m z ctrl+y Escape Return
    wait "$editor"
    equal "$(tail -n 2 road.yaml)" '  - {straight: 400}
  - {right: 240, radius: 380, climb: 2}'
    only_files data data/chicane data/chicane/backups display log road.yaml
}

test_saving_keeps_the_old_file_and_closing_keeps_unsaved_work() {
    start_display
    printf '# Mine\r\nName: Old # for now\r\nStages: {name: A, road: {Straight: 1 200}}\r\n' >old.yaml
    cp old.yaml mine.yaml
    edit mine.yaml
    xdotool key Right Escape Up Return
    wait "$editor"
    cmp old.yaml mine.yaml

    edit mine.yaml
    xdotool key Right F2 Down Right F2 Right F12
    await has_files 1 data/chicane/screenshots
    kill "$editor"
    wait "$editor"
    equal "$(<mine.yaml)" '# Mine
name: Old
stages:
- name: A
  road:
  - {right: 1240}'
    local backups=(data/chicane/backups/*)
    equal "${#backups[@]}" 2
    cmp old.yaml "${backups[0]}"
    grep -q 'right: 1280' "${backups[1]}"
    grep -qF "the unsaved work on mine.yaml is kept as $PWD/${backups[1]}" log
}

test_a_save_that_fails_keeps_the_editor_open() {
    start_display
    mkdir gone
    edit gone/a.yaml
    rmdir gone
    xdotool key Return Escape Return
    await grep -q 'gone/a.yaml: ' log
    mkdir gone
    xdotool key Escape Return
    wait "$editor"
    grep -qx -- '- straight' gone/a.yaml
}

test_edit_names_what_is_wrong_before_a_window_opens() {
    bash "$ROOT/tests/cli/made-up-trk" >A.TRK
    printf 'name: T\nstages: [{name: A, road: [{straight: 8}]}]\n' >short.yaml
    expect 2 chicane track edit A.TRK
    says "try 'chicane track edit mine.yaml --from A.TRK'"
    expect 2 chicane track edit funfair
    says '--from funfair'
    expect 2 chicane track edit short.yaml
    says 'short.yaml:2: the stage is shorter'
    expect 2 chicane track edit short.yaml --from funfair
    says 'are for a new file'
    expect 2 chicane track edit no/such.yaml
    says 'no/such.yaml'
    echo '{name: T, tiles: [{at: [1, 1], model: start}], models: &m [{name: a, lanes: *m}]}' >endless.yaml
    expect 2 chicane track edit endless.yaml
    says 'its aliases, written out, would pass the limit'
    only_files A.TRK endless.yaml short.yaml
    ASAN_OPTIONS=detect_leaks=0 expect 2 chicane track edit new.yaml
    says 'no display'
    [[ ! -e new.yaml ]]
}

test_edit_does_not_start_on_work_that_it_could_not_save() {
    unprivileged true || skip
    mkdir -m 555 locked
    chicane track show funfair >kept.yaml
    chmod 444 kept.yaml
    expect 2 unprivileged chicane track edit kept.yaml
    says 'kept.yaml: Permission denied'
    expect 2 unprivileged chicane track edit locked/new.yaml
    says 'locked/new.yaml: Permission denied'
    XDG_DATA_HOME=$PWD/locked expect 2 unprivileged chicane track edit new.yaml
    says 'locked/chicane: Permission denied'
}
