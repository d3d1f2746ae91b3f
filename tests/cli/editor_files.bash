# The editor's roads and files, under Xvfb with real key events.
# shellcheck disable=SC2154

has_draft_with() {
    grep -qs -- "$1" data/chicane/backups/*.yaml
}

test_a_road_gains_a_fork_and_scenery_and_is_saved_under_another_name() {
    start_display 640x360
    printf 'name: Old\nstages:\n  - name: A # first\n    road:\n      - {straight: 400} # flat\n' >old.yaml
    cp old.yaml kept.yaml
    edit old.yaml
    # From the shape: round to "add a fork"; then to the section's scenery, and there "add a row".
    xdotool key Up Up Up Up Up Up Up Up Return Up Up Up Up Up Return Up Up Up Return ctrl+shift+s
    # A name that is taken is not replaced by Enter alone.
    xdotool type kept
    xdotool key Return Return
    xdotool type new
    xdotool key Return
    await grep -q 'saved as new.yaml' log
    xdotool key Escape
    wait "$editor"
    cmp old.yaml kept.yaml
    equal "$(sed -n 1,6p new.yaml)" 'name: new
stages:
  - name: A # first
    next: [Stage 2, Stage 3]
    road:
      - {straight: 400, scenery: [{object: palm}]} # flat'
    expect 0 chicane race --track new.yaml --mode arcade --driver ai --json
    json_has '.result == "finished"'
}

test_work_outlives_a_kill_and_is_offered_by_the_editor_and_the_menu() {
    start_display 640x360
    edit road.yaml --kind road
    xdotool key Right
    await has_draft_with 'right: 400'
    kill -9 "$editor"
    wait "$editor" || true

    edit road.yaml
    xdotool key Return Down Right
    await has_draft_with 'right: 440'
    kill -9 "$editor"
    wait "$editor" || true
    [[ ! -e road.yaml ]]

    chicane race 2>log &
    editor=$!
    focus_window
    xdotool key Return ctrl+s
    await grep -q 'saved as' log
    kill "$editor"
    wait "$editor"
    equal "$(tail -n 1 road.yaml)" '  - {right: 440}'
    equal "$(find data/chicane/backups -type f)" ""
}
