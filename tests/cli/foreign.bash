# Other engines' telemetry.

test_a_last_bit_shows_whatever_the_column_order_and_spelling() {
    printf 'frame,x,y,mode\n10,0.1,1,run\n11,0.2,2,run\n12,0.3,3,air\n' >a.csv
    printf 'My log\r\nMode;Y;X;Frame\r\nrun;1,0;0,1;10\r\nrun;2,0;0,2;11\r\nair;3,0;0,30000000000000004;12\r\n' >b.csv
    expect 1 chicane diff --json a.csv b.csv
    json_has '.first_state_tick == 12 and .fields[0].name == "x" and .fields[0].a == 0.3 and .fields[0].b == 0.30000000000000004 and (.fields | length) == 1'
    expect 0 chicane diff a.csv - --tolerance x=1e-12 < <(cat b.csv)
    sed -i s/air/run/ b.csv
    expect 1 chicane diff --json a.csv b.csv --ignore x
    json_has '.fields[0] | .a == "air" and .b == "run"'
}

test_a_tolerance_applies_to_numbers_padded_with_zeros() {
    printf 'frame,x\n0,00000100\n1,00000200\n' >a.csv
    printf 'frame,x\n0,00000101\n1,00000200\n' >b.csv
    expect 1 chicane diff a.csv b.csv
    expect 0 chicane diff a.csv b.csv --tolerance x=1
}

test_rows_are_matched_by_frame_or_else_by_position() {
    printf 'frame,x\n1,5\n2,6\n3,7\n4,8\n' >all.csv
    printf 'tick,x\n1,5\n3,7\n4,9\n' >gap.csv
    printf 'x,extra\n5,0\n6,0\n7,0\n8,0\n' >bare.csv
    expect 1 chicane diff --json all.csv gap.csv
    json_has '.first_state_tick == 4 and .only_in_a.rows == 1 and .only_in_a.first_tick == 2'
    expect 0 chicane diff --json all.csv bare.csv
    json_has '.rows_compared == 4 and .only_in_b.fields == ["extra"]'
}

test_an_import_keeps_every_value() {
    {
        echo frame,x,hash,note
        seq 0 1499 | awk '{ printf "%d,%.17g,184467440737095%05d,lap %d\n", $1 * 2, sin($1), $1, $1 / 500 }'
    } >a.csv
    expect 0 chicane replay import a.csv -o a.replay
    zstd -qt a.replay
    expect 0 chicane diff a.csv a.replay
    expect 0 chicane export a.replay -o b.csv
    expect 0 chicane diff a.csv b.csv
    equal "$(tail -n 1 b.csv | cut -d, -f1,3,4)" '2998,18446744073709501499,lap 2'
    expect 0 chicane replay info --json a.replay
    json_has '.ticks == 2998 and .rows == 1500 and .source == "CSV" and .setup_hash == null'
    expect 0 chicane replay state --tick 1000 --json a.replay
    json_has '.fields[3].value == "lap 1"'
    expect 0 chicane replay cut a.replay --to t100 -o short.replay
    equal "$(info short.replay rows)" 51
    expect 2 chicane export a.replay --to 1.5 -o c.csv
    says 'as a tick'
    expect 2 chicane replay verify a.replay
    says 'cannot be simulated'
}

test_an_ultimate_stunts_replay_exports_the_usual_columns() {
    bash "$ROOT/tests/cli/made-up-repl" >a.repl
    expect 0 chicane replay import a.repl -o a.replay
    expect 0 chicane export a.replay --format jsonl -o -
    equal "$(jq -c '[.tick, .car, .time_s, .z_m, .impact_mps]' out | xargs)" '[0,0,-2,1000,0] [0,1,-2,1001,0] [1,0,-2.1,1000,20] [1,1,-2.1,1001,0]'
    json_has '.x_m == 1.5 and .y_m == -2 and .speed_kmh == 18 and .qy == -0.70711 and .qw == 0.70711
        and .steer == -127 and .throttle == 255 and .gear == 2'
    equal "$(info a.replay track) $(info a.replay name)" 'tracks/a.track one'

    head -c -5 a.repl >cut.repl
    expect 3 chicane replay import cut.repl -o cut.replay
    equal "$(info cut.replay rows)" 3
    damage a.repl $(($(stat -c %s a.repl) - 66))
    expect 4 chicane replay import a.repl -o bad.replay
}

# The replays come with Ultimate Stunts, and are not ours to ship.
test_real_ultimate_stunts_replays_import() {
    local samples=${ULTIMATE_STUNTS_REPLAYS-}
    [[ -d $samples ]] || skip
    chicane replay import "$samples/DragRace.repl" -o drag.replay
    equal "$(info drag.replay rows)" 980
    expect 0 chicane export "$samples/Porsche911-on-Mountain-track.repl" --format jsonl -o -
    equal "$(wc -l <out)" 5739
    # A car mostly goes where its nose points.
    jq -se 'map(select(.speed_kmh > 40) | (-2 * (.qx * .qz + .qy * .qw) * .vx_mps
        - (1 - 2 * (.qx * .qx + .qy * .qy)) * .vz_mps) * 3.6 / .speed_kmh) | add / length > 0.9' out
}

test_hashes_stay_hashes_in_an_import() {
    printf 'frame,hash\n0,9f3a00bc\n1,12e45678\n2,00000000\n' >a.csv
    tr a-f A-F <a.csv >upper.csv
    sed s/12e45678/12e45679/ a.csv >b.csv
    for name in a b upper; do chicane replay import $name.csv -o $name.replay; done
    expect 0 chicane diff a.replay upper.replay
    expect 1 chicane diff --json a.replay b.replay
    json_has '.first_state_tick == 1 and .rows_compared == 3 and .fields[0].b == "12e45679"'
}

test_cars_are_matched_in_any_order_and_are_not_themselves_a_match() {
    printf 'tick,car,x\n0,4,1.5\n0,9,7.5\n' >a.csv
    printf 'tick,car,x\n0,9,7.75\n0,4,1.5\n' >b.csv
    expect 1 chicane diff a.csv b.csv
    grep -q 'tick 0, for car 9' out
    sed -i 1s/x/y/ b.csv
    expect 2 chicane diff a.csv b.csv
    says 'no field in common'
}

test_a_log_that_may_be_cut_in_its_last_cell_is_incomplete() {
    printf 'frame,x\n0,0.125\n1,0.250\n2,0.375\n' >a.csv
    head -c -3 a.csv >b.csv
    expect 3 chicane diff a.csv b.csv
    says 'b.csv: may be cut short'
}
