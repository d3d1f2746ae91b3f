# shellcheck shell=bash disable=SC2154
# What 5,000 tries take off the AI's lap, and how fast the search simulates.

# search_lap RACE-OPTION... adds the gain to the file gains, and the share of the bare speed to shares.
search_lap() {
    chicane race --driver ai --laps 1 "$@" -f -o lap.replay 2>/dev/null
    measure 0 chicane replay search lap.replay -j 1 --json -f -o searched.replay
    chicane replay verify searched.replay >/dev/null
    jq '100 * .gain_ms / .source_ms' printed >>gains
    jq "100 * .simulated_ticks / $cpu_s / $("$build/tests/bench-bare" searched.replay)" printed >>shares
}

median() {
    jq -s 'sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) * 50 | round / 100' "$1"
}

# report_laps WHAT LEAST-GAIN
report_laps() {
    report "Search of $1: median gain" "$(median gains)" % ">= $2"
    report 'The least' "$(jq -s 'min * 100 | round / 100' gains)" % ">= $2"
    report "Its speed, against the bare engine's" "$(median shares)" % '>= 80'
    rm gains shares
}

for stage in {1..15}; do
    search_lap --stage "$stage"
done
report_laps 'the road stages' 0.5

# The search was not tuned on any of these.
stunts=${STUNTS_TRACKS-$root/../shared/samples/stunts}
if [[ -d $stunts ]]; then
    for track in "$stunts"/{ZCT{047,094,108,128,135}.TRK,r4k{15,23,33,45,56}.trk}; do
        search_lap --track "$track"
    done
    report_laps 'ten community tracks' 3
else
    search_lap --track funfair
    search_lap --track skyway
    report_laps 'the built-in stunt tracks' 3
fi

chicane race --driver ai --track funfair -f -o lap.replay 2>/dev/null
best chicane replay search lap.replay -j 1 -f -o searched.replay
alone_s=$wall_s
best chicane replay search lap.replay -j 2 -f -o searched.replay
report 'Search of funfair on two cores' "$(ratio "$alone_s" "$wall_s")" 'x one core' '>= 1.8'
report 'Cores that it keeps busy' "$(ratio "$cpu_s" "$wall_s")" cores
# Cores that share hardware slow each other, so this is the most that any search could reach.
printf '%s\n' first second >outputs
best xargs -a outputs -P 2 -I {} chicane replay search lap.replay -j 1 -f -o {}.replay
report 'Two separate searches at once' "$(ratio "2 * $alone_s" "$wall_s")" 'x one core'
