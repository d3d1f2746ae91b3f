# `diff --laps` and the report, on logs and on any number of files.

circuit_log() {
    "$ROOT/tests/cli/circuit-log" "$@"
}

test_laps_of_many_files_give_a_table_the_ideal_lap_and_the_costly_corner() {
    mkdir day
    circuit_log 20,16 4,4 19,12 >day/a.csv
    circuit_log 18,20 >day/b.csv
    circuit_log >day/c.csv
    echo notes >day/notes.txt
    expect 0 chicane diff --laps --json day
    json_has '[.files[:2][].laps | map(.kind)] == [["out", "whole", "pit", "whole", "cut_off"], ["out", "whole", "cut_off"]]
        and .files[0].laps_from == "marks" and .a.file == "day/b.csv" and .b.file == "day/a.csv" and .laps[0].lap == 1'
    # shellcheck disable=SC2016
    json_has '[.files[].laps[] | select(.kind == "whole")] as $laps | ($laps | map(.time_ms) | sort) as $times | ($times | add / 3) as $mean
        | .best_ms == $times[0] and .delta_ms == $times[1] - $times[0] and .ideal_ms < .best_ms
        and .ideal_ms == ($laps | map(.sectors_ms) | transpose | map(min) | add)
        and ([.splits, .corners | map(.delta_ms) | add] | unique) == [.delta_ms]
        and (.courses[0] | .counted_laps == 3 and .median_ms == $times[1] and .mean_ms == ($mean | round)
            and .deviation_ms == ($times | map(pow(. - $mean; 2)) | add / 2 | sqrt | round))'
    json_has '.courses[0].corners | map(.corner) == [2, 1] and (.[0] | .quickest.file == 1 and .quickest.lowest_kmh == 72
        and .mean.lowest_kmh == 58 and (.mean.brake_m - 463 | fabs) < 5 and (.mean.throttle_m - 601 | fabs) < 5)'
    expect 0 chicane diff --laps day
    grep -qF 'day/a.csv: laps from its own marks' out
    equal "$(grep -oE '(out lap|pit lap|cut off|best)$' out | head -n 6 | paste -sd,)" 'out lap,pit lap,cut off,out lap,best,cut off'
    grep -A3 'Where most time goes' out | grep -q '^  T2 right'
    (($(wc -L <out) <= 100))
}

test_each_file_gives_its_best_lap_or_the_one_chosen() {
    circuit_log 18,18 20,20 19,19 >a.csv
    circuit_log 17,17 16,16 >b.csv
    local choice
    for choice in 'a.csv:2 3' 'a.csv --lap 1:2 1' 'a.csv --lap best:3 2' 'a.csv --lap 3 --lap best:3 2' 'b.csv a.csv:1 2' \
        'a.csv b.csv --lap 2:2 2' 'a.csv b.csv --lap 3 --lap best:3 1' 'b.csv a.csv b.csv --lap 2 --lap 3 --lap best:3 1'; do
        # shellcheck disable=SC2086
        expect 0 chicane diff --laps --json ${choice%:*}
        equal "$(jq -r '.laps[] | "\(.a_lap) \(.lap)"' out)" "${choice#*:}"
    done
    expect 2 chicane diff --laps a.csv b.csv a.csv --lap 1 --lap 2
    says 'once for all, or once for each'
    expect 2 chicane diff --laps a.csv b.csv a.csv --lap 3 -o report.html
    says 'b.csv: has no completed lap 3'
    expect 2 chicane diff a.csv b.csv --ignore-marks
    says 'only for --laps'
    mkdir empty
    expect 2 chicane diff --laps empty
    says 'empty: there is no replay, ghost or log'
    only_files a.csv b.csv empty
}

test_without_pedals_or_positions_corners_are_judged_from_the_speed() {
    circuit_log --no-pedals --no-positions 20,20 20,15 >a.csv
    expect 0 chicane diff --laps --json a.csv
    json_has '.files[0].brake_from == "speed" and (.corners | length) == 2 and (.corners[0].delta_ms | fabs) < 150
        and (.corners[1].b | (.brake_m - 463 | fabs) < 8 and (.throttle_m - 607 | fabs) < 8 and .lowest_kmh == 54)'
    expect 0 chicane diff --laps a.csv
    grep -qF 'With no brake in a.csv, braking is judged from the speed' out
    cut -d, -f1,2 a.csv | expect 0 chicane diff --laps -
    grep -qF 'only shares of time' out
}

test_a_throttle_that_sticks_is_not_believed() {
    circuit_log 20,20 20,15 | awk -F, -v OFS=, '$2 == 2 { $7 = 80 } 1' >a.csv
    expect 0 chicane diff --laps --json a.csv
    json_has '.corners[1] | .a.stuck_throttle == null and .b.stuck_throttle and (.b.throttle_m - 607 | fabs) < 8'
    expect 0 chicane diff --laps a.csv
    grep -qE 'T2 .* ~6[01]. m' out
}

test_a_log_exports_as_a_report_alone_or_against_another() {
    circuit_log 20,20 >a.csv
    circuit_log 18,18 >b.csv
    expect 0 chicane export a.csv -o alone.html
    expect 0 chicane diff --laps --json a.csv
    json_has '.delta_ms == null and .laps == [] and .best_ms == .files[0].laps[1].time_ms'
    expect 0 chicane export b.csv --ghost a.csv --lap best -o both.html
    expect 0 chicane diff --laps --json a.csv b.csv
    grep -qF "{\"delta_ms\":$(jq .delta_ms out)," both.html
    grep -qF '{"name":"oil","unit":"C"}' alone.html
    expect 2 chicane export a.csv --lap 2 -o none.html
    says 'no completed lap 2'
    expect 2 chicane export a.csv --ghost best -o none.html
    says 'must name one file'
    only_files a.csv alone.html b.csv both.html
}
