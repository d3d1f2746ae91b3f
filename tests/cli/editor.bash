# chicane track edit, under Xvfb with real key events.
# shellcheck disable=SC2154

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

# point X Y moves the mouse to a place in the window, in tenths of a pixel of a picture 224 high.
point() {
    local WINDOW HEIGHT
    eval "$(xdotool search --onlyvisible --name '^Chicane$' getwindowgeometry --shell | grep '^WINDOW\|^HEIGHT')"
    xdotool mousemove --window "$WINDOW" $(($1 * HEIGHT / 2240)) $(($2 * HEIGHT / 2240))
}

# drag X,Y...: through these cells of a new track's plan, which has the start in its middle.
drag() {
    local cell
    for cell; do
        point $((2470 + (${cell%,*} - 4) * 1430 / 14)) $((995 + (${cell#*,} - 12) * 1430 / 14))
        [[ $cell != "$1" ]] || xdotool mousedown 1
    done
    xdotool mouseup 1
}

test_a_circuit_with_a_hill_a_crossing_and_a_split_is_drawn_saved_reopened_and_finished() {
    start_display
    edit eight.yaml
    # The tool that raises ground is clicked, and the one for road has its key.
    point 2460 200
    xdotool click 1
    drag 4,9
    xdotool key 2
    drag 4,12 4,6 9,6 9,12 12,12 12,9 7,9 7,14 4,14 4,13
    xdotool key ctrl+s Escape Escape
    wait "$editor"
    grep -q 'model: hill}' eight.yaml
    grep -q slope-road eight.yaml
    grep -q crossroads eight.yaml
    expect 0 chicane track check --json eight.yaml
    json_has '.circuit and .splits == 0'

    # The cursor is behind the start, at 4,13. From 9,7 a branch goes round to 11,9.
    edit eight.yaml
    xdotool key Tab Up Up Up Up Up Up Right Right Right Right Right 2 shift+Right Right Down Down Return g
    await grep -q 'the AI finished in .*, with no mishap' log
    xdotool key Escape Escape Return
    wait "$editor"
    expect 0 chicane track check --json eight.yaml
    json_has '.circuit and .splits == 1'
    expect 0 chicane race --track eight.yaml --driver ai --json
    json_has '.result == "finished" and .resets == 0'
}

test_a_road_is_edited_by_mouse_and_a_stray_click_changes_nothing() {
    start_display 640x360
    edit road.yaml --kind road
    # The label of "length", and then its right arrow.
    point 250 1130
    xdotool click 1
    point 1450 1130
    xdotool click 1
    # "add a stage"; then, further down, "this stage...", whose page has "remove stage" there.
    point 250 1930
    xdotool click 1 click 5 click 5
    point 250 1770
    xdotool click 1 click 1
    xdotool key Escape Return
    wait "$editor"
    grep -qxF '  - {straight: 440}' road.yaml
    equal "$(grep -c '^- name: Stage' road.yaml)" 2
}

test_enter_confirms_a_name_and_then_letters_are_keys_again() {
    start_display
    edit named.yaml
    xdotool key Return Up type ' two'
    xdotool key Return g
    await grep -q 'the AI reached the end of the road' log
    xdotool key Escape Return
    wait "$editor"
    grep -qx 'name: named two' named.yaml
}

test_the_menu_builds_a_track_and_then_races_on_it() {
    start_display
    chicane race 2>log &
    local race=$!
    focus_window
    xdotool key Down Down Down Down Return Return
    build_circuit
    xdotool key Up BackSpace BackSpace BackSpace BackSpace BackSpace BackSpace BackSpace type 'Tim qz'
    # Save and leave; then from the title, race.
    xdotool key Escape Return Escape Home Return Return
    await has_files 1 data/chicane/replays
    xdotool key Escape Up Return Escape Escape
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
    equal "$(<mine.yaml)" $'# Mine\r\nName: Old # for now\r\nStages: {name: A, road: {right: 1240}}\r'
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
