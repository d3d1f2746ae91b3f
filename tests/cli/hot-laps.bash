# The best lap of a race, ghosts of one lap, and the best lap among the records.

stored=$ROOT/tests/golden/stored

short_trial() {
    chicane race --track "$stored/road.yaml" --mode trial "$@"
}

stored_lap() {
    info "$(echo data/chicane/best-laps/*.ghost)" laps_ms | jq '.[0]'
}

test_lap_best_is_the_quickest_whole_lap_of_any_file_of_ours() {
    expect 0 short_trial --driver amateur-ai --laps 4 -o a.replay
    local best file
    best=$(info a.replay laps_ms | jq 'index(min) + 1')
    expect 0 chicane export a.replay -o a.ghost
    expect 0 chicane export a.replay -o a.csv
    for file in a.replay a.ghost a.csv; do
        cmp <(chicane export "$file" --lap best --format csv -o -) <(chicane export "$file" --lap "$best" --format csv -o -)
    done
    equal "$(chicane render a.replay --lap best --step 200 --size 64x36 --hash)" \
        "$(chicane render a.replay --lap "$best" --step 200 --size 64x36 --hash)"

    expect 0 chicane replay cut a.replay --to 4 -o short.replay
    expect 2 chicane export a.replay short.replay --lap best --out-dir laps --format ghost
    says 'short.replay: there is no whole lap'
    equal "$(info laps/a.ghost laps_ms | jq -c .)" "$(info a.replay laps_ms | jq -c '[min]')"
    expect 2 chicane export - --lap best -o piped.csv <a.replay
    says 'the best lap needs a file'
    expect 2 chicane export a.replay --lap worst -o b.csv
    says 'or best'
}

test_a_released_lap_ghost_shows_on_every_lap() {
    local tick frame=(chicane render a.replay --size 160x90 --no-hud --view raised --hash)
    expect 0 short_trial --driver ai --laps 3 -o source.replay
    expect 0 chicane export source.replay --lap 2 -o today.ghost
    expect 0 short_trial --driver amateur-ai --laps 3 -o a.replay
    expect 0 chicane render a.replay --ghost "$stored/lap.ghost" --tick 0 --size 64x36 --null
    [[ ! -s err ]]
    for tick in 200 800 1100; do
        [[ $("${frame[@]}" --tick "$tick" --ghost "$stored/lap.ghost") != "$("${frame[@]}" --tick "$tick")" ]]
        equal "$("${frame[@]}" --tick "$tick" --ghost "$stored/lap.ghost")" "$("${frame[@]}" --tick "$tick" --ghost today.ghost)"
    done
    frame+=(--ghost today.ghost --follow ghost:1 --to t904)
    equal "$("${frame[@]}" --from t900 -j1 | tail -n 2)" "$("${frame[@]}" --from t902 -j3)"
}

test_the_best_lap_is_of_any_number_of_laps_and_counts_those_of_best_races() {
    expect 0 short_trial --driver ai --laps 3 --keep-best -o three.replay
    local best
    best=$(info three.replay laps_ms | jq min)
    says 'a lap record of'
    equal "$(stored_lap)" "$best"

    # As the first release left it.
    mv data/chicane/best-laps/*.ghost kept.ghost
    expect 0 short_trial --driver classic-ai --laps 0 --ticks 1000 --keep-best --ghost best -o endless.replay
    equal "$(grep -c 'best\|record' err)" 0
    equal "$(ls data/chicane/best-laps)" ''
    local name frame=(chicane render endless.replay --tick 900 --size 160x90 --hud gap --hash --ghost)
    for name in best best-lap; do
        equal "$("${frame[@]}" "$name")" "$("${frame[@]}" kept.ghost)"
    done
    expect 2 chicane race --driver ai --mode arcade --ghost best-lap
    says 'only a time trial'
}

test_a_lap_sets_no_record_where_a_race_would_not() {
    expect 0 short_trial --driver ai --laps 0 --ticks 100 -o start.replay
    expect 0 short_trial --driver ai --laps 0 --ticks 1000
    expect 0 short_trial --driver ai --laps 0 --ticks 1000 --players 2 --keep-best
    expect 0 chicane race --resume start.replay --driver ai --ticks 1000 --keep-best
    [[ ! -e data ]]
}

test_a_damaged_best_lap_is_set_aside() {
    expect 0 short_trial --driver ai --laps 0 --ticks 1000 --keep-best
    local laps=(data/chicane/best-laps/*.ghost) time
    time=$(stored_lap)
    damage "${laps[0]}" 900
    expect 0 short_trial --driver ai --laps 0 --ticks 1000 --keep-best --ghost best
    equal "$(stored_lap)" "$time"
    ls "${laps[0]}".*.unreadable
}

has_flying_lap() {
    (($(chicane export data/chicane/best-laps/*.ghost --format jsonl -o - | head -n 1 | jq .lap) > 1))
}

test_a_lap_driven_by_keys_is_kept_though_the_run_is_killed() {
    start_display
    sprint_track >sprint.yaml
    chicane race --track sprint.yaml --laps 0 --ghost best -o live.replay 2>log &
    local race=$!
    focus_window
    xdotool keydown Up
    await has_flying_lap
    kill -KILL "$race"
    wait "$race" || true
    xdotool keyup Up
    expect 0 chicane replay info data/chicane/best-laps/*.ghost
    expect 0 chicane race --track sprint.yaml --laps 5 --driver ai --ticks 1 --ghost best
    equal "$(grep -c 'no best' err)" 0
}
