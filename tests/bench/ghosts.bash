# shellcheck shell=bash disable=SC2154
# What a field of ghosts costs, in time and in memory.

# bench_ghosts WHAT RACE-OPTION...: against a drive from the back of the field, which sees the most.
bench_ghosts() {
    local seed last alone_s alone_mb film
    mkdir field
    for seed in {100..300}; do
        chicane race --driver amateur-ai --laps 1 --seed "$seed" "${@:2}" -o "field/$seed.replay" 2>/dev/null
    done
    last=$(chicane replay info --json field/*.replay | jq -rs 'max_by(.ticks).file')
    film=(chicane render "$last" --size 1280x720 --null -j 1)
    best "${film[@]}" --from 10 --to 30
    alone_s=$cpu_s
    best "${film[@]}" --from 10 --to 30 --ghost field
    report "200 ghosts for 20 s at 720p, $1" "$(ratio "$cpu_s" "$alone_s")" 'x none' '<= 4'
    measure 0 "${film[@]}" --tick 0 --ghost field/200.replay
    alone_mb=$memory_mb
    best "${film[@]}" --tick 0 --ghost field
    report 'Load one from its replay' "$(ratio "$cpu_s * 1000" 200)" 'CPU-ms'
    report 'Hold one' "$(ratio "($memory_mb - $alone_mb) * 1000 * 3600" \
        "(199 * $(chicane replay info --json "$last" | jq .ticks))")" 'KB a minute' '<= 100'
    rm -r field
}

bench_ghosts 'road'
bench_ghosts 'funfair' --track funfair
