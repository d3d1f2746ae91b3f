# Ultimate Stunts' tracks, and its replays on them.

test_an_ultimate_stunts_track_is_the_same_however_it_comes() {
    mkdir saved bare
    cp "$ROOT/tests/cli/made-up.track" ring.track
    cp ring.track bare/ring
    { printf '\xEF\xBB\xBF' && sed 's/^END/end /; s/\t/  /g; s/$/\r\n\r/' ring.track; } >saved/ring.TRACK
    expect 0 chicane track import ring.track -o ring.yaml
    says 'tiles of 60 m become 64 m'
    grep -q '^# from Ultimate Stunts' ring.yaml
    grep -qx 'theme: desert' ring.yaml
    grep -qxF '  - {at: [4, 2], model: straight, route: no}' ring.yaml
    equal "$(grep -c 'road is laid' ring.yaml || true)" 0
    expect 0 chicane track check --json ring.track
    json_has '.start == [0, 6] and .heading == "N" and .jumps == 1'
    expect 0 chicane track map ring.track -o ring.png
    local file
    for file in ring.track bare/ring saved/ring.TRACK ring.yaml; do
        expect 0 chicane race --track "$file" --driver ai --laps 1 --json
        json_has '.result == "finished" and .track == "ring" and .resets + .penalty_ms == 0'
        jq -r '.setup_hash + .state_hash' out >>hashes
    done
    equal "$(sort -u hashes | wc -l)" 1
    sed 's/roadhoriz-dirt/moonwalk/' ring.track >odd.track
    expect 0 chicane race --track odd.track --driver ai --laps 1 --json
    says "the tile 'moonwalk' is unknown"
    json_has '.result == "finished"'
}

test_an_ultimate_stunts_replay_is_drawn_on_its_track() {
    mkdir replays tracks
    bash "$ROOT/tests/cli/made-up-repl" drive >replays/a.repl
    local draw=(chicane render replays/a.repl --tick 200 --hash --model 'pc,32x,megacd' --size 640x224)
    expect 0 "${draw[@]}"
    mv out alone
    expect 0 "${draw[@]}" --track "$ROOT/tests/cli/made-up.track"
    mv out given
    expect 1 cmp alone given
    cp "$ROOT/tests/cli/made-up.track" tracks/a.track
    expect 0 "${draw[@]}"
    cmp out given

    expect 0 chicane export replays/a.repl --track tracks/a.track -o a.glb
    grep -aq 'Car 1' a.glb
    expect 0 chicane export replays/a.repl --to 1 --size 160x90 -o a.y4m

    printf 'name: Far\ntiles: [{at: [9, 9], model: start}, straight, finish]\n' >tracks/a.track
    expect 2 "${draw[@]}" --track tracks/a.track
    says "tracks/a.track: does not fit replays/a.repl, which names 'tracks/a.track': the car starts in cell 0,6"
    expect 2 chicane replay play replays/a.repl --track tracks/a.track
    says 'does not fit'
    expect 0 "${draw[@]}"
    says 'a road is laid along the drive instead'
    cmp out alone
    printf 'name: Turn\ntiles: [{at: [0, 6], model: start, facing: east}, straight, finish]\n' >turn.yaml
    expect 2 "${draw[@]}" --track turn.yaml
    says "of the drive is near this track's roads"
    expect 0 chicane race --track turn.yaml --driver ai -o ours.replay
    expect 2 chicane render ours.replay --null --track turn.yaml
    says 'holds its track'
}

test_the_ai_finishes_the_tracks_that_come_with_ultimate_stunts() {
    [[ -d $ULTIMATE_STUNTS_REPLAYS ]] || skip
    local file
    for file in "$ULTIMATE_STUNTS_REPLAYS"/*.track; do
        expect 0 chicane race --track "$file" --driver ai --laps 1 --json
        json_has '.result == "finished" and .resets + .penalty_ms == 0'
    done
}
