# Laps in any file, as `replay info` finds them.

# A car that circles 45 N, 7 E clockwise at 100 m, in 20 s, for 70 s.
circle_log() {
    awk -v names="$1" 'BEGIN { print names; for (t = 0; t <= 70; t += 0.2)
        printf "%.1f,%.8f,%.8f\n", t, 45 + cos(t / 3.183099) / 1111.32, 7 + sin(t / 3.183099) / 788.47 }'
}

test_a_gps_log_has_laps_at_a_line_that_is_given_or_found() {
    circle_log time,lat,lon >a.csv
    expect 0 chicane replay info --json a.csv
    json_has '.laps_ms == [20000, 20000, 20000] and .laps_from == "path" and (.top_kmh - 113.1 | fabs) < 0.2'
    expect 0 chicane replay info --json - --line '44.9991, 7.0' <a.csv
    json_has '.laps_from == "given_line" and .best_ms == 20000 and .line == [44.9991, 7] and .lap_numbers[0] == 1'
    expect 2 chicane replay info a.csv --line 7.0,44.9991
    says 'never crosses'
    says 'starts at 45.00090,7.00000'
    expect 2 chicane replay info a.csv --line 44,9991
    says 'LAT,LON'
}

test_options_name_the_columns_of_any_csv() {
    circle_log uhr,breite,laenge >a.csv
    expect 2 chicane replay info a.csv
    says '--column'
    expect 0 chicane replay info --json a.csv --column time=uhr --column latitude=breite --column Longitude=laenge
    json_has '.best_ms == 20000 and (.channels | any(.name == "breite" and .role == "latitude"))'
    expect 2 chicane replay info a.csv --column height=breite
    says 'altitude'
}

test_our_replay_ghost_csv_and_import_give_the_same_laps() {
    expect 0 chicane race --laps 3 --stage 8 --driver amateur-ai --traffic 4 -o road.replay
    cp "$ROOT/tests/golden/stunt-short-cut.replay" stunt.replay
    local name file figures='{laps_ms, best_ms, ideal_ms, time_ms}'
    for name in road stunt; do
        chicane export "$name.replay" -o "$name.ghost"
        chicane export "$name.replay" -o "$name.csv"
        chicane replay import "$name.csv" -o "$name.import"
        chicane replay info --json "$name.replay" >wanted
        for file in "$name".{ghost,csv,import}; do
            expect 0 chicane replay info --json "$file"
            json_has "$figures == $(jq "$figures" wanted) and (.top_kmh - $(jq .top_kmh wanted) | fabs) < 0.3"
        done
        expect 0 chicane diff --laps --json "$name.replay" "$name.csv"
        json_has ".delta_ms == 0 and .ideal_ms == $(jq .ideal_ms wanted) and (.corners | all(.delta_ms | fabs <= 5))"
    done
    chicane export road.replay --lap 3 -o part.csv
    expect 2 chicane diff --laps part.csv road.replay
    says 'no completed lap'
    expect 2 chicane replay info road.replay --line 45.0,7.0
    says '--line is only for a log'
}

# The same car as RaceChrono has it, less the rows from one time to another. Its laps begin at 5 s.
racechrono_log_without() {
    printf '%s\n' 'This file is created using RaceChrono Pro v8.0.5' Format,3 '' timestamp,lap_number,latitude,longitude
    circle_log '' | awk -F, -v from="$1" -v to="$2" 'NR > 1 && ($1 < from || $1 >= to) {
        print $1 + 1000 "," ($1 < 65 ? int(($1 + 15) / 20) : "") "," $2 "," $3 }'
}

test_laps_that_were_left_out_of_a_log_join_no_other() {
    racechrono_log_without 25 45 >a.csv
    chicane export a.csv -o again.csv
    local file
    for file in a.csv again.csv; do
        expect 0 chicane replay info --json "$file"
        json_has '.laps_ms == [20000, 20000] and .lap_numbers == [1, 3]'
    done
    racechrono_log_without 22 40 >b.csv
    expect 0 chicane replay info --json b.csv
    json_has '.laps_ms == [20000] and .lap_numbers == [3]'
}

test_every_tool_counts_a_logs_seconds_alike() {
    circle_log time,lat,lon | sed -n 1,31p >zero.csv
    awk -F, -v OFS=, 'NR > 1 { $1 += 100 } 1' zero.csv >late.csv
    awk 'NR == 1 { print "tick,time_s,lat,lon"; next } { print NR "," $0 }' late.csv >race.csv
    local pair name from
    for pair in zero:2 late:2 race:102; do
        name=${pair%:*} from=${pair#*:}
        expect 0 chicane export "$name.csv" --overlay --from "$from" --size 160x90 -o "$name-dials.png"
        cmp zero-dials.png "$name-dials.png"
        expect 0 chicane export "$name.csv" --from "$from" --to "$from.2" --format csv -o "$name.part"
        grep -qF "$(sed -n 12p zero.csv | cut -d, -f2 | cut -c1-9)" "$name.part"
        expect 0 chicane render "$name.csv" --from "$from" --to "$from.02" --size 160x90 --no-hud -o "$name-%d.png"
        cmp zero-120.png "$name-120.png"
    done
    equal "$(chicane export race.csv --column latitude=lat --from 102 --to 102.2 --format csv -o - | tail -1 | cut -d, -f2)" 12
    expect 2 chicane export race.csv --overlay --from 1 --to 2 -o early.webm
    says 'from 100.000 s to 105.800 s'
    expect 2 chicane render race.csv --from 1 --to 2 -o early-%d.png
    says 'begins at 100.000 s'
}

test_a_folder_with_no_replay_stands_for_its_logs() {
    mkdir day none
    circle_log time,lat,lon | tee day/a.csv >day/b.csv
    echo notes >day/notes.txt
    equal "$(chicane replay info --json day | jq -r .file | xargs)" 'day/a.csv day/b.csv'
    expect 2 chicane replay verify day
    expect 0 chicane export day --format csv --out-dir day/out
    expect 0 chicane export day --format csv --out-dir day/out --force
    equal "$(echo day/out/*)" 'day/out/a.csv day/out/b.csv'
    rm -r day/out

    local draw=(chicane render day/a.csv --tick 1500 --size 160x90 --force)
    echo notes >day/notes.csv
    expect 0 "${draw[@]}" --ghost day/b.csv -o named.png
    expect 0 "${draw[@]}" --ghost day -o folder.png
    says 'left out: day/notes.csv'
    cmp named.png folder.png
    expect 2 "${draw[@]}" --ghost none -o folder.png
    says 'no other replay, ghost or log'
    mv day/notes.csv none
    expect 2 "${draw[@]}" --ghost none -o folder.png
    says 'no file in this folder can be a ghost'

    expect 0 chicane race --driver ai --ticks 5 -o day/run.replay
    equal "$(chicane replay info --json day | jq -r .file)" day/run.replay
    expect 0 chicane export day --format csv --out-dir rows
    equal "$(echo rows/*)" rows/run.csv
    expect 2 chicane render day/run.replay --ghost day/a.csv --tick 0 -o run.png
    says 'is a log'
}

test_a_car_that_barely_moved_has_no_corner() {
    local drive
    # Briskly for 12 m, and at a walk for 60 m.
    for drive in 4:3 1:60; do
        awk -v r="${drive%:*}" -v end="${drive#*:}" 'BEGIN { print "time,x,z"
            for (t = 0; t < end; t += 0.1) print t "," r * cos(t) + (r == 1) * t / 2 "," r * sin(t) }' >a.csv
        expect 0 chicane diff --laps --json a.csv
        json_has '.courses[0].corners | map(.corner) == [null]'
    done
}

test_a_vbo_that_is_cut_within_its_last_value_is_incomplete() {
    awk 'BEGIN { print "[header]\ntime\nvelocity kmh\n[column names]\ntime velocity\n[data]"
        for (t = 10; t < 50; t++) print "1200" t ".00 123.45" }' >a.vbo
    expect 0 chicane replay info - < <(head -c -1 a.vbo)
    expect 3 chicane replay info - < <(head -c -5 a.vbo)
}

test_a_stretch_with_no_lap_number_is_no_lap() {
    racechrono_log_without 0 0 | awk -F, -v OFS=, 'NR > 4 && $1 + 0 > 0 { $2 = $2 == 2 ? "" : $2 == 3 ? 2 : $2 == 4 ? 3 : $2 } 1' >a.csv
    chicane replay import a.csv -o a.replay
    expect 0 chicane replay info --json a.csv a.replay
    json_has '.laps_ms == [20000, 20000] and .lap_numbers == [1, 2]'
}
