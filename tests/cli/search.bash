# replay search.

# bends FILE [OPTION]... records a short trial.
bends() {
    echo '{name: Bends, stages: {name: A, road: [{straight: 160}, {left: 320, radius: 120}, {right: 320, radius: 160}]}}' >bends.yaml
    expect 0 chicane race --track bends.yaml --laps 1 --driver ai -o "$@"
}

test_a_search_gives_a_faster_replay_that_says_what_drove_it() {
    bends ai.replay --rivals 2 --traffic 2 --gears manual
    expect 0 chicane replay search ai.replay --tries 300 -j 1 -o one.replay --json
    json_has ".improved and .tries == 300 and .source_ms == $(info ai.replay time_ms) and .time_ms == $(info one.replay time_ms)
        and .gain_ms == .source_ms - .time_ms and .gain_ms > 0 and (.stopped | not)"
    expect 0 chicane replay search ai.replay --tries 300 -j 5 -o - && says 'faster than ai.replay'
    cmp out one.replay
    expect 0 chicane replay search ai.replay --tries 300 --seed 2 -o other.replay
    [[ $(info other.replay state_hash) != "$(info one.replay state_hash)" ]]
    expect 0 chicane replay verify --paranoid one.replay
    equal "$(info one.replay 'cars | map(.driver) | join(" ")')" 'search ai ai'
    # Its rivals must still be the AI's, or it would be set aside.
    expect 0 chicane replay rank --setup ai.replay ai.replay one.replay --json
    json_has '.rank == (if .driver == "search" then 1 else 2 end)'
    expect 0 chicane replay rank --setup ai.replay one.replay --live --json
    json_has '.reason == "not_live" and .assisted and (.message | startswith("a search drove it"))'
    expect 0 chicane diff --laps ai.replay one.replay
}

test_a_search_goes_on_from_the_best_of_one_race() {
    mkdir in
    bends in/a.replay --driver amateur-ai
    bends full.replay
    chicane replay strip full.replay -o in/b.replay
    bends in/c.replay --driver classic-ai
    expect 0 chicane replay search in --tries 200 --from 6 --to end-6 -o best.replay --json
    json_has '.source == "in/b.replay" and .improved'
    expect 0 chicane diff --to 6 full.replay best.replay
    expect 1 chicane diff full.replay best.replay
    bends bison.replay --car bison
    expect 2 chicane replay search in bison.replay -o mixed.replay
    says 'bison.replay: its race is not that of in/b.replay'
    [[ ! -e mixed.replay ]]
}

test_a_search_that_finds_nothing_or_is_refused_writes_nothing() {
    bends ai.replay --rivals 1
    bends short.replay --ticks 400
    cp ai.replay damaged.replay
    damage damaged.replay $(($(wc -c <ai.replay) / 2))
    expect 0 chicane replay search ai.replay --tries 1 -o new.replay
    says 'found nothing faster'
    expect 2 chicane replay search short.replay -o new.replay --json
    json_has '.status == "error" and (.message | test("finishes no lap"))'
    expect 4 chicane replay search ai.replay damaged.replay -o new.replay
    expect 2 chicane replay search ai.replay --follow 1 -o new.replay
    says 'car 1 is a rival'
    expect 2 chicane replay search ai.replay --from end-1 -o new.replay
    says 'nothing to search in that range'
    expect 2 chicane replay search ai.replay -f -o ./ai.replay
    says 'would overwrite an input'
    expect 2 chicane replay search ai.replay -o short.replay
    equal "$(info short.replay ticks)" 400
    only_files ai.replay bends.yaml damaged.replay short.replay
}

test_a_search_of_an_unfinished_race_ends_at_its_last_line() {
    bends endless.replay --laps 0 --ticks 2400
    expect 0 chicane replay search endless.replay --tries 200 -o laps.replay --json
    json_has ".improved and .source_ms == $(info endless.replay 'laps_ms | add') and .time_ms == $(info laps.replay 'laps_ms | add')"
    expect 0 chicane replay verify laps.replay
}

test_a_search_that_is_stopped_or_killed_leaves_its_best() {
    bends ai.replay
    local signal pid status
    for signal in TERM KILL; do
        chicane replay search ai.replay --tries 2000000000 -j 1 -o "$signal.replay" --json >"$signal.json" &
        pid=$! status=0
        await test -e "$signal.replay"
        kill -s "$signal" "$pid"
        wait "$pid" || status=$?
        [[ $signal == KILL ]] || equal "$status" 0
        expect 0 chicane replay verify "$signal.replay"
        (($(info "$signal.replay" time_ms) < $(info ai.replay time_ms)))
    done
    equal "$(jq -r '"\(.stopped) \(.time_ms)"' TERM.json)" "true $(info TERM.replay time_ms)"
}
