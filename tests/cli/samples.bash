# Real logs by other people, against their loggers' own figures. Each test is skipped without them.

# gives FILE JQ-EXPRESSION
gives() {
    [[ -d $TELEMETRY_LOGS ]] || skip
    expect 0 chicane replay info --json "$TELEMETRY_LOGS/$1"
    json_has "$2"
}

# laps_are TOLERANCE-MS TIME-MS,...
laps_are() {
    echo "(.laps_ms | length) == ([$2] | length) and ([.laps_ms, [$2]] | transpose | all(.[0] - .[1] | fabs <= $1))"
}

test_real_csv_logs_give_their_known_laps() {
    gives trackaddict-stc.csv '.laps_ms == [444553, 107089, 116145, 357906] and .best_ms == 107089 and .ideal_ms <= .best_ms'
    gives racechrono-tianma-lap9.csv '.laps_ms == [76329] and .lap_numbers == [9] and .top_kmh == 162.3'
    gives racechrono-tianma-lap13.csv '.laps_ms == [75934] and .top_kmh == 159.8 and .track == "Tianma"'
    gives aim-rs3.csv '.laps_ms == [] and .best_ms == null and (.duration_ms - 25100 | fabs) < 50'
}

test_real_binary_logs_give_their_known_laps() {
    gives motec-sample1.ld '.laps_ms == [65150, 63680, 65180, 63750] and (.channels | length) == 78'
    gives acc-kyalami-audi.ld '.laps_ms == [] and (.channels | length) == 37 and .top_kmh == 232.1'
    gives iracing-valid.ibt '.laps_ms == [] and .rows == 390 and .top_kmh == 7'
}

test_real_supertuxkart_laps_add_up_to_the_result() {
    gives stk-olivermath-record.replay '(.laps_ms | length) == 6 and .time_ms == 57084 and (.laps_ms | add) == 57084'
    gives stk-olivermath-novice.replay '(.laps_ms | length) == 6 and .time_ms == 162503'
    expect 0 chicane diff --laps --json "$TELEMETRY_LOGS"/stk-olivermath-{record,novice}.replay
    json_has '.delta_ms == 162503 - 57084 and .ideal_ms < .best_ms'
}

test_a_real_gps_log_gives_its_laps_at_its_own_line_and_at_any_other() {
    local laps=68120,66810,65730,67370,189100,71050,71460,68480,178890,70870,67940,66080
    gives racebox-lignano.vbo "$(laps_are 20 "$laps") and .laps_from == \"start_line\""
    local line
    line=$(jq -r '.line | join(",")' out)
    sed '/^Start /d' "$TELEMETRY_LOGS/racebox-lignano.vbo" >bare.vbo
    expect 0 chicane replay info --json bare.vbo --line "$line"
    json_has "$(laps_are 20 "$laps") and .laps_from == \"given_line\""
    expect 0 chicane replay info --json bare.vbo
    json_has '(.laps_ms | length) >= 12 and (.best_ms - 65730 | fabs) < 500 and .laps_from == "path"'
}

test_real_logs_of_different_circuits_are_refused_by_name() {
    [[ -d $TELEMETRY_LOGS ]] || skip
    expect 2 chicane diff --laps "$TELEMETRY_LOGS"/{racechrono-tianma-lap9.csv,racebox-lignano.vbo}
    says "'Lignano'"
    says "'Tianma'"
}
