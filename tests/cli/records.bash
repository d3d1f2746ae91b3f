# Personal bests and high scores.

try_for_best() {
    chicane race --track "$ROOT/tests/golden/sources/proving-ground.yaml" --keep-best --driver ai "$@"
}

best_time() {
    info "$(echo data/chicane/bests/*.replay)" time_ms
}

test_only_a_quicker_time_replaces_the_best() {
    record plain.replay 9000 --laps 1 --stage 8
    [[ ! -e data ]]
    local trial=(chicane race --laps 1 --stage 8 --keep-best --ghost best)
    expect 0 "${trial[@]}" --driver classic-ai -o slow.replay
    says 'no best of this race yet'
    says 'a personal best'
    equal "$(best_time)" "$(info slow.replay time_ms)"
    expect 0 "${trial[@]}" --driver ai
    expect 0 "${trial[@]}" --driver classic-ai
    equal "$(best_time)" "$(info plain.replay time_ms)"
    equal "$(ls data/chicane/bests)" "$(info plain.replay setup_hash).replay"
    expect 0 chicane export slow.replay --ghost best -o report.html
    grep -qF "\"delta_ms\":$(($(info slow.replay time_ms) - $(best_time)))," report.html
    expect 0 chicane export slow.replay --ghost best-lap -o lap.html
    grep -qF "\"delta_ms\":$(($(info slow.replay time_ms) - $(best_time)))," lap.html
}

test_a_resumed_race_sets_no_record() {
    record a.replay 600 --laps 1
    expect 0 chicane race --resume a.replay --driver ai --keep-best
    [[ ! -e data ]]
}

test_races_at_once_lose_no_record() {
    local seed
    for seed in {1..9}; do
        try_for_best --mode arcade --traffic 0 --rivals $((seed % 4 == 0)) --seed "$seed" --name "Driver $seed" --json >"$seed.json" &
    done
    wait
    equal "$(jq -c 'map(.score)' data/chicane/scores/*.json)" "$(jq -sc 'map(.score) | sort | reverse' ./?.json)"
    local best
    for best in data/chicane/bests/*; do
        equal "$(info "$best" time_ms)" \
            "$(jq -s --arg hash "$(basename "$best" .replay)" 'map(select(.setup_hash == $hash).time_ms // empty) | min' ./?.json)"
    done
    equal "$(find data/chicane/bests -type f | wc -l)" "$(jq -s 'map(select(.time_ms).setup_hash) | unique | length' ./?.json)"
    for seed in {10..13}; do try_for_best --mode arcade --seed "$seed"; done
    equal "$(jq length data/chicane/scores/*.json)" 10
}

test_a_crash_while_saving_keeps_the_old_best() {
    local trial=(chicane race --laps 1 --stage 8 --keep-best) before
    expect 0 "${trial[@]}" --driver classic-ai
    before=$(best_time)
    # A limit on the size of files stops it half way through writing.
    expect 2 prlimit --fsize=20000 "${trial[@]}" --driver ai
    equal "$(best_time)" "$before"
    expect 0 "${trial[@]}" --driver ai
    (($(best_time) < before))
}

test_an_unreadable_record_is_set_aside_and_not_lost() {
    expect 0 try_for_best --mode arcade
    local scores=(data/chicane/scores/*.json) bests=(data/chicane/bests/*.replay)
    echo '[{"name"' >"${scores[0]}"
    damage "${bests[0]}" 5000
    expect 0 try_for_best --mode arcade --ghost best
    says 'going on without a best'
    equal "$(jq length "${scores[0]}")" 1
    expect 0 chicane replay verify "${bests[0]}"
    ls "${scores[0]}".*.unreadable "${bests[0]}".*.unreadable
}
