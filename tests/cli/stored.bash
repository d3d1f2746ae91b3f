# A file of each kind that users keep, as the first release wrote or read it. None is made again.

stored=$ROOT/tests/golden/stored

test_no_golden_file_has_changed_or_is_unlisted() {
    cd "$ROOT/tests/golden" || return
    sha256sum --quiet -c SHA256SUMS
    equal "$(find . -type f -printf '%P\n' | grep -vxE 'SHA256SUMS|expected.txt|record|summarise' | sort)" \
        "$(cut -c 67- SHA256SUMS | sort)"
}

test_stored_replays_verify_and_broken_ones_keep_their_verdicts() {
    expect 0 chicane replay verify --paranoid "$stored"
    equal "$(wc -l <out)" 3
    expect 0 chicane replay info --json "$stored/players.replay"
    json_has '.state_hash == "d709237eb81cf159" and [.cars[] | .name, .time_ms] == ["Ann", 15981, "Bo", 15303, "AI 1", 16691]'
    expect 3 chicane replay verify --json "$stored/cut-short.journal"
    json_has '.ticks == 419'
    expect 4 chicane replay verify "$stored/damaged.journal"
    says 'damaged after tick 389'
}

# ghost_holds NAME TIME-MS PLACE-AND-SPEED-AT-TICK-700
ghost_holds() {
    equal "$(info "$stored/$1.ghost" time_ms)" "$2"
    equal "$(chicane export "$stored/$1.ghost" --format jsonl -o - | jq -c 'select(.tick == 700) | [.x_m, .y_m, .z_m, .speed_kmh]')" "$3"
}

# A ghost is refused on any route but its own, so this also shows that each file gives the road it did.
test_stored_ghosts_play_on_the_stored_tracks() {
    ghost_holds road 15379 '[90.73,0.001,-389.596,303.75]'
    ghost_holds stunt 16493 '[160,28.92,500.302,131.63]'
    local kind
    for kind in road stunt; do
        expect 0 chicane race --track "$stored/$kind.yaml" --car "$stored/car.yaml" --ghost "$stored/$kind.ghost" --driver ai --json
        json_has '.result == "finished" and .car == "Stored Car"'
        sed 's/straight: 160/straight: 176/; s/count: 2/count: 3/' "$stored/$kind.yaml" >other.yaml
        cp "$stored/kicker.obj" .
        expect 2 chicane race --track other.yaml --ghost "$stored/$kind.ghost" --driver ai
        says 'track'
    done
}

test_the_stored_tape_trace_and_inputs_give_the_stored_race() {
    "$BUILD/probe" <"$stored/scripted.tape" >probed.trace 3>frames
    expect 0 chicane diff "$stored/scripted.replay" probed.trace
    equal "$(cut -d ' ' -f 1 frames | xargs)" '0 300'
    expect 0 chicane replay cut "$stored/scripted.replay" --to t200 -o start.replay
    expect 0 chicane diff start.replay "$stored/scripted.trace"
    expect 0 chicane race --setup "$stored/scripted.replay" --driver "$stored/inputs.csv" -o again.replay
    expect 0 chicane diff "$stored/scripted.replay" again.replay
}

test_stored_telemetry_keeps_its_exact_values() {
    expect 0 chicane export "$stored/imported.journal" --format csv -o -
    equal "$(xargs <out)" 'frame,x,gear,hash 0,0.25,1,18446744073709551615 1,-1e-07,2,7'
}

# These two are of the second form of import. Between them they have every type and every scale.
test_a_stored_recording_and_import_keep_their_exact_values() {
    expect 0 chicane replay info --json "$stored/recorded.journal" "$stored/predicted.journal"
    equal "$(jq -r '.rows, .state_hash' out | xargs)" '146 5f34d343062a391b 64 0275ca86e125708e'
    equal "$(chicane export "$stored/recorded.journal" --tick -2 --format csv -o - | sed -n 2,3p | xargs)" ',,,,m,s,, -2,0,96,7806831264735756412,nan(0xff800001),-0.03333333333333333,0.51341712474823,0x610000'
    equal "$(chicane export "$stored/predicted.journal" --format csv -o - | tail -n 1)" '29,a long name,-44.3783517,3.625,5.385164807134504,air,ec48c90d'
}

test_the_stored_best_and_high_scores_still_count() {
    cp -r "$stored/data" .
    chmod -R u+w data
    local best=(data/chicane/bests/*)
    expect 0 chicane race --setup "${best[0]}" --driver classic-ai --name Later --keep-best --ghost best
    equal "$(grep -c 'best' err)" 0
    cmp "${best[0]}" "$stored/${best[0]}"
    equal "$(jq -c '[.[] | .name, .score][:3]' data/chicane/scores/*)" '["Stored Driver",1282960,"Later"]'
}

test_the_stored_settings_drive() {
    start_display
    chicane race --settings "$stored/settings.yaml" --laps 1 -o live.replay &
    local race=$!
    focus_window
    xdotool keydown k
    await has_input live.replay 0 0,255,0
    xdotool keyup k key Escape Up Return
    wait "$race"
    equal "$(info live.replay name)" 'Stored Driver'
}
