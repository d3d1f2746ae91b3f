# Importing, exporting, comparing and cutting data loggers' files.

made_up() { "$ROOT/tests/cli/made-up-log" "$@"; }

laps_of() { chicane replay info --json "$@" | jq -c '[.laps_ms, .lap_numbers]'; }

test_an_import_and_an_export_have_their_sources_laps() {
    made_up ldx >day.ldx
    for format in ld ibt stk vbo; do
        made_up "$format" >"day.$format"
        expect 0 chicane replay import -f "day.$format" -o day.replay
        expect 0 chicane export -f - -o day.csv < <(cat day.replay)
        expect 0 chicane diff "day.$format" day.csv
        laps=$(laps_of "day.$format")
        [[ $laps == '[[2'[02]'000,20000],[1,2]]' ]]
        equal "$(laps_of day.replay)" "$laps"
        equal "$(laps_of day.csv)" "$laps"
    done
    expect 0 chicane diff day.ibt - < <(cat day.ibt)
    equal "$(chicane export day.ibt --format csv -o - | sed -n '1s/.*,Lap,//p')" timed_lap,lap_time_s,last_lap_s
}

test_beacons_give_laps_though_no_channel_is_known() {
    made_up ld | LC_ALL=C sed -E 's/(Lati|Long|Spee|Thro|Brak|Gear)/Xxxx/g' >day.ld
    made_up ldx >day.ldx
    equal "$(laps_of day.ld)" '[[20000,20000],[1,2]]'
    equal "$(chicane replay info day.ld | sed -n 1p)" 'day.ld: ok, 49.800 s'
    expect 0 chicane replay import day.ld -o day.replay
    equal "$(laps_of day.replay)" '[[20000,20000],[1,2]]'
}

test_a_log_is_cut_by_seconds_or_by_lap() {
    made_up ld >day.ld
    made_up ldx >day.ldx
    times() { chicane export "$@" --format jsonl -o - | jq -sc '[.[0].time_s, .[-1].time_s]'; }
    equal "$(times day.ld --from 1.001 --to 2.201)" '[1.2,2.2]'
    equal "$(times day.ld --from end-0.4)" '[49.4,49.8]'
    equal "$(times day.ld --from t1 --to t3)" '[0.2,0.4]'
    equal "$(times day.ld --lap 2)" '[22,42]'
    equal "$(times day.ld --lap best)" '[2,22]'
    chicane export day.ld --lap 2 -o lap.csv
    expect 0 chicane replay info --json lap.csv
    json_has '.laps_ms == [20000] and .lap_numbers == [2]'
    expect 2 chicane export day.ld --lap 3 -o none.csv
    says 'has no completed lap 3'
    expect 2 chicane export day.ld --from 60 -o none.csv
    says 'it ends at 49.800 s'
    [[ ! -e none.csv ]]

    expect 0 chicane replay cut day.ld --to end-20 -o short.replay
    equal "$(laps_of short.replay)" '[[20000],[1]]'
    expect 1 chicane diff day.ld short.replay
    expect 0 chicane diff day.ld short.replay --from 3 --to 29
    expect 0 chicane replay state day.ld --tick 5 --json
    json_has '.fields[0].value == 1 and .fields[3].unit == "km/h"'
    expect 2 chicane replay info day.ldx
    says 'name the .ld file'
    expect 2 chicane replay info - < <(gzip -c day.ld)
    says 'unpack it first'
}

test_named_columns_are_obeyed_or_refused() {
    printf 'stamp,v\n1000,10\n1500,20\n2000,30\n' >a.csv
    printf 'stamp,v\n1000,11\n1500,20\n2000,30\n' >b.csv
    expect 0 chicane replay import a.csv --column 'time=stamp (ms)' --column 'speed=v (m/s)' -o a.replay
    equal "$(info a.replay top_kmh)" 108
    expect 0 chicane diff a.csv b.csv --column 'time=stamp (ms)' --from 0.5
    expect 2 chicane diff a.csv b.csv --from 0.5
    expect 2 chicane diff a.csv b.csv --column speed=v
    says 'only for --laps'
    equal "$(chicane export a.csv --column 'time=stamp (ms)' --from end-0.5 --format csv -o - | xargs)" 'time_s,v s, 0.5,20 1,30'
    expect 2 chicane replay import a.csv --follow 1 -o b.replay
    says 'keeps every car'
    made_up ibt 2 >day.ibt
    expect 2 chicane replay import day.ibt --column time=Lap -o b.replay
    says 'keeps its own time'
}

test_a_real_ultimate_stunts_race_is_one_lap() {
    [[ -d $ULTIMATE_STUNTS_REPLAYS ]] || skip
    # The game stops three seconds after the finish, and its last frame is at 300.67 s.
    expect 0 chicane replay info --json "$ULTIMATE_STUNTS_REPLAYS/Porsche911-on-Mountain-track.repl"
    json_has '(.laps_ms | length) == 1 and (.best_ms - 297670 | fabs) < 60'
}
