# Rewinding, taking over and resuming, and the mark that they leave.

is_assisted() {
    [[ $(info "$1" assisted) == true ]]
}

# telemetry_ticks FILE FILTER runs jq on the list of its ticks. The last line may be half written.
telemetry_ticks() {
    jq -Rn "[inputs | fromjson? | objects | .tick] | $2" "$1"
}

# telemetry_steps_back FILE COUNT: so often, a tick is no later than the one before.
telemetry_steps_back() {
    (($(telemetry_ticks "$1" '[.[:-1], .[1:]] | transpose | map(select(.[1] <= .[0])) | length') >= $2))
}

test_a_drive_is_rewound_loaded_and_taken_over_and_every_replay_verifies() {
    start_display 640x360
    chicane race --laps 0 -o live.replay --telemetry live.jsonl 2>log &
    local game=$!
    focus_window
    # The screenshot shows that the place has been saved, so that later ticks are later than it.
    xdotool key F5 F12
    await has_files 1 data/chicane/screenshots
    await has_reached live.replay 1
    await has_reached live.replay $(($(info live.replay ticks) + 90))
    equal "$(info live.replay assisted)" false
    xdotool keydown Up key F6
    await telemetry_steps_back live.jsonl 1
    # Past the saved place, so that loading it goes back.
    await has_reached live.replay "$(telemetry_ticks live.jsonl 'max + 1')"
    xdotool key F8 F9 F8
    await telemetry_steps_back live.jsonl 2
    xdotool key p
    await has_reached live.replay "$(telemetry_ticks live.jsonl 'last + 30')"
    xdotool keyup Up key Escape Up Return
    wait "$game"
    expect 0 chicane replay verify --paranoid live.replay
    expect 0 chicane replay info --json live.replay
    json_has '.assisted and .driver == "live"'
    # On a slow machine a try may have gone on for long enough to be kept.
    [[ ! -e live.branches ]] || (($(telemetry_ticks live.jsonl max) >= 1800))

    for command in 'cut --to t20' strip repair; do
        # shellcheck disable=SC2086
        expect 0 chicane replay $command live.replay -f -o copy.replay
        is_assisted copy.replay
    done
    chicane replay strip live.replay -o - | chicane replay expand - -o full.replay
    is_assisted full.replay
    expect 0 chicane export live.replay -o live.ghost
    is_assisted live.ghost
    expect 0 chicane race --setup live.replay --driver ai --ticks 5 --json
    json_has '.assisted == false'

    record old.replay 900 --laps 1 --rivals 1
    cp old.replay before.replay
    chicane replay play old.replay --from end 2>log &
    game=$!
    focus_window
    xdotool key t
    await has_files 1 data/chicane/replays
    local taken=(data/chicane/replays/*.replay)
    await has_reached "${taken[0]}" 925
    xdotool key Escape Up Return Escape
    wait "$game"
    cmp old.replay before.replay
    expect 0 chicane replay verify "${taken[0]}"
    expect 0 chicane replay info --json "${taken[0]}"
    json_has '.assisted and .resumed_at == 900 and .driver == "live"'
}

test_a_resumed_race_is_the_same_whether_its_past_is_copied_or_recorded_again() {
    record full.replay 5000 --laps 0 --rivals 2 --traffic 4
    expect 0 chicane replay strip full.replay -o lean.replay
    zstd -qdc full.replay | zstd -qo repacked.replay
    head -c -2000 full.replay >cut.replay
    local resume=(chicane race --at t3700 --ticks 5000 --driver classic-ai -f)
    expect 0 "${resume[@]}" --resume - -o wanted.replay <full.replay
    for source in full lean repacked cut; do
        expect 0 "${resume[@]}" --resume $source.replay -o new.replay --json
        json_has ".assisted and .laps_ms == $(info wanted.replay laps_ms | jq -c .)"
        cmp new.replay wanted.replay
        expect 0 "${resume[@]}" --resume $source.replay --lean -o new.replay
        expect 0 chicane replay verify new.replay
        equal "$(info new.replay state_hash)" "$(info wanted.replay state_hash)"
    done
    expect 0 chicane replay verify --paranoid wanted.replay
    expect 0 chicane race --resume full.replay --at t3700 --ticks 5000 --driver ai --json
    json_has ".state_hash == \"$(info full.replay state_hash)\""
}
