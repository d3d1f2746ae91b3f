# `export --format player`, short of a browser; tests/browser opens the pages.

# Prints what a page tells its script.
plan_of() {
    sed -n 's,^<script type="application/json" id="plan">\(.*\)</script>$,\1,p' "$1"
}

test_a_player_holds_its_files_and_obeys_its_options() {
    expect 0 chicane race --driver ai --ticks 400 --rivals 1 -o a.replay
    expect 0 chicane export a.replay -o a.ghost
    expect 0 chicane export "$PWD/a.replay" --format player -o a.html --ghost a.ghost --model 32x --view tv --follow 1 --from end-1 --tune none
    plan_of a.html >out
    json_has '.settings == {model: "32x", view: "tv", hud: "usual", units: "kmh", tune: "none", follow: "1", t: "t340"}'
    json_has '[.files[].name] == ["a.replay", "a.ghost"]'
    jq -r '.files[0].bytes' out | base64 -d | cmp - a.replay
    expect 0 chicane export a.replay a.ghost --format player --out-dir pages
    equal "$(find pages -name '*.html' | wc -l)" 2
}

test_a_player_of_a_ghost_has_the_whole_track_to_drive() {
    expect 0 chicane race --driver ai --laps 1 --stage 2 --ticks 300 -o a.replay
    expect 0 chicane export a.replay -o a.ghost
    expect 0 chicane export a.ghost --format player -o a.html
    plan_of a.html | jq -r '.files[] | select(.role == "setup").bytes' | base64 -d >setup.replay
    equal "$(chicane replay info --json setup.replay | jq .setup_hash)" "$(chicane replay info --json a.replay | jq .setup_hash)"
}

test_a_player_refuses_what_it_cannot_obey() {
    local words
    expect 0 chicane race --driver ai --ticks 400 -o a.replay
    for words in '--to 1' '--lap 1' '--size 64x64' '--model pc,32x' '--fps 30' '--from 60' '--follow 3' '--ghost none.ghost' --no-audio --ignore-marks; do
        # shellcheck disable=SC2086
        expect 2 chicane export a.replay --format player -o a.html $words
    done
    expect 2 chicane export - --format player -o a.html <a.replay
    says 'must be a file'
    [[ ! -e a.html ]]
    head -c "$(($(wc -c <a.replay) - 40))" a.replay >cut.replay
    expect 3 chicane export cut.replay --format player -o a.html
    [[ -s a.html ]]
}
