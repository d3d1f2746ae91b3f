# shellcheck shell=bash disable=SC2154
# The analysis of a long log: 200 channels at 100 Hz, in laps of 90 seconds. The CSV takes 900 MB.

# analyse_log FORMAT WHAT [DIFF-OPTION]...
analyse_log() {
    best chicane diff --laps "half-hour.$1" "${@:3}"
    local short_s=$cpu_s
    best chicane diff --laps "two-hours.$1" "${@:3}"
    report "Two hours as $1, $2" "$cpu_s" CPU-s '<= 3'
    report "Two hours as $1, $2: memory" "$memory_mb" MB '<= 300'
    report "Two hours as $1, $2: against half an hour" "$(ratio "$cpu_s" "$short_s")" times '<= 5'
}

for format in ld csv; do
    "$root/tests/cli/made-up-log" "$format" 1800 100 200 90 >"half-hour.$format"
    "$root/tests/cli/made-up-log" "$format" 7200 100 200 90 >"two-hours.$format"
    analyse_log "$format" laps --json
    report "Two hours as $format: laps of 90 s found" \
        "$(chicane replay info --json "two-hours.$format" | jq '[.laps_ms[] | select(. - 90000 | fabs < 300)] | length')" laps '>= 79'
    analyse_log "$format" report -f -o laps.html
    rm "half-hour.$format" "two-hours.$format"
done
