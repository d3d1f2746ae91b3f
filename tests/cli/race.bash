# Recording races without a window.

test_the_same_command_gives_the_same_bytes() {
    record a.replay 3000 --rivals 7 --seed 5 --name Zoë
    LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo record b.replay 3000 --rivals 7 --seed 5 --name Zoë
    cmp a.replay b.replay
    zstd -qt a.replay
    record c.replay 3000 --rivals 7 --seed 6
    [[ $(info a.replay state_hash) != "$(info c.replay state_hash)" ]]
}

test_inputs_fed_back_drive_the_same_race() {
    expect 0 chicane race --driver ai --rivals 3 --gears manual --car bison --seed 9 -o a.replay
    chicane replay inputs a.replay | chicane race --setup a.replay --driver - -o b.replay
    equal "$(info b.replay state_hash)" "$(info a.replay state_hash)"
    expect 0 chicane diff a.replay b.replay
    equal "$(info a.replay driver) $(info b.replay driver)" 'ai script'
    chicane replay inputs b.replay | chicane race --setup b.replay --driver - -o c.replay
    cmp b.replay c.replay
}

test_json_is_what_info_prints() {
    expect 0 chicane race --driver ai --mode trial --stage 'frost pass' --laps 2 --name 'A "B"' --json -o a.replay
    equal "$(<out)" "$(chicane replay info --json a.replay)"
    json_has '.status == "ok" and .track == "Grand Tour" and .mode == "trial" and .stage == "Frost Pass"
        and .car == "Corsa" and .seed == 0 and .name == "A \"B\"" and .result == "finished"
        and (.laps_ms | length) == 2 and .time_ms == (.laps_ms | add) and .penalty_ms == 0 and .resets == 0'
}

test_setup_hash_is_equal_where_times_compare() {
    hash_with() { chicane race --driver ai --ticks 0 --json "$@" | jq -r .setup_hash; }
    local plain option
    plain=$(hash_with --laps 2)
    equal "$(hash_with --laps 2 --seed 3 --name X --gears manual)" "$plain"
    for option in --laps=3 --stage=2 --car=bison --difficulty=hard --traffic=1 --rivals=1 --players=2; do
        [[ $(hash_with --laps 2 "$option") != "$plain" ]]
    done
    [[ $(hash_with --seed 1) != "$(hash_with --seed 2)" ]]
    [[ $(hash_with --laps 2 --rivals 1 --seed 1) != "$(hash_with --laps 2 --rivals 1 --seed 2)" ]]
}

test_an_inputs_file_ends_at_its_last_row() {
    printf 'tick,steer,throttle,brake\n0,0,255,0\n400,127,0,0\n' >in.csv
    expect 0 chicane race --driver in.csv --json -o a.replay
    json_has '.ticks == 400 and .result == "stopped" and .time_ms == null'
    expect 0 chicane replay state --tick 400 --json a.replay
    json_has '.fields | any(.name == "car0.steer" and .value == 0)'
    expect 0 chicane race --driver in.csv --ticks 9000 --json
    json_has '.result == "timeout"'
}

test_nothing_is_replaced_without_force() {
    record a.replay 10
    expect 2 chicane race --driver ai --ticks 20 -o a.replay
    says 'a.replay: already exists'
    equal "$(info a.replay ticks)" 10
    record a.replay 20 -f
    expect 2 chicane race --driver ai --setup a.replay -f -o a.replay
    says 'would overwrite an input'
    equal "$(info a.replay ticks)" 20
}

test_a_replaced_file_keeps_its_permissions() {
    record a.replay 10
    chmod 600 a.replay
    record a.replay 20 -f
    equal "$(stat -c %a a.replay)" 600
    chmod 400 a.replay
    unprivileged true || skip
    expect 2 unprivileged chicane race --driver ai --ticks 30 -fo a.replay
    says 'a.replay: Permission denied'
    equal "$(info a.replay ticks)" 20
}

test_a_mistyped_name_gets_the_valid_ones() {
    expect 2 chicane race --driver ai --mode arcde
    says 'arcade, trial, continuous'
    expect 2 chicane race --driver ai --car corza
    says 'bison, corsa, stiletto'
    expect 2 chicane race --driver ai --stage 16
    says 'Palm Parade'
    expect 2 chicane race --driver ia
    says 'classic-ai'
    expect 2 chicane race --driver ai --rivals 8
    says 'from 0 to 7'
    expect 2 chicane race --driver ai --sed 1
    says '--seed'
    expect 2 chicane rase
    says 'race, replay'
}

test_a_name_cannot_drive_the_terminal() {
    record a.replay 0 --name $'\e[2Jx'
    expect 0 chicane replay info a.replay
    grep -qF '\x1b[2Jx' out
}

test_a_replay_outlives_its_track_file() {
    printf 'name: Mine\nstages: [{name: Only, road: [{left: 400}, {right: 400}]}]\n' >mine.yaml
    expect 0 chicane track check --json mine.yaml
    json_has '.status == "ok" and .kind == "road"'
    expect 0 chicane race --driver ai --track mine.yaml --json -o a.replay
    json_has '.mode == "trial" and .result == "finished"'
    sed -i s/right/rihgt/ mine.yaml
    expect 2 chicane track check mine.yaml
    says "mine.yaml:2: unknown key 'rihgt'"
    expect 0 chicane replay verify a.replay
}

test_built_in_content_is_the_same_as_a_file() {
    chicane track show grand-tour >track.yaml
    chicane track show corsa >car.yaml
    record a.replay 300
    record b.replay 300 --track track.yaml --car car.yaml
    cmp a.replay b.replay
}
