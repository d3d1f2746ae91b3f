# Comparing races.

test_a_change_of_steering_is_found_at_its_tick() {
    printf 'tick,steer,throttle,brake\n0,0,255,0\n900,0,0,0\n' >a.csv
    sed '2a 617,1,255,0' a.csv >b.csv
    chicane race --driver a.csv -o a.replay
    chicane race --driver b.csv --lean -o b.replay
    expect 1 chicane diff --json a.replay b.replay
    json_has '.status == "different" and .first_input_tick == 617 and .first_state_tick == 618
        and any(.fields[]; .name == "car0.steer" and .a == 0 and .b == 1 and .unit == "")'
    expect 1 chicane diff a.replay b.replay
    grep -q 'tick 617' out
}

test_a_lean_and_a_full_recording_are_the_same_race() {
    record a.replay 700
    record b.replay 700 --lean
    expect 0 chicane diff --json a.replay - <b.replay
    json_has '.status == "same" and .first_input_tick == null and .first_state_tick == null and .fields == []'
}

test_races_of_different_lengths_or_setups_differ() {
    record a.replay 100
    record b.replay 101
    record c.replay 100 --car bison
    expect 1 chicane diff a.replay b.replay
    expect 1 chicane diff --json a.replay c.replay
    json_has 'any(.setup[]; .name == "chassis0.mass" and .a == 1400 and .b == 2100)'
}

test_diff_shows_units_the_ticks_before_and_what_followed() {
    printf 'tick,steer,throttle,brake\n0,0,255,0\n900,0,0,0\n' >a.csv
    sed '2a 617,0,0,255' a.csv >b.csv
    chicane race --laps 1 --driver a.csv -o a.replay
    chicane race --laps 1 --driver b.csv -o b.replay
    expect 1 chicane diff --json a.replay b.replay -o both.png --size 64x36
    json_has '.first_to_part == "inputs" and (.fields[] | select(.name == "car0.speed")
        | .unit == "km/h" and .a > .b and .a < 294 and ([.before[].tick] == [615, 616, 617]) and all(.before[]; .a == .b))'
    json_has '[.followed[].tick] | length > 0 and . == sort and .[0] > 618'
    equal "$(probe_video both.png width,height)" 128,36

    expect 1 chicane diff --json a.replay b.replay --ignore 'input*' --ignore '*.brake' --ignore '*.throttle' --ignore '*.crank' \
        --tolerance '*.speed=10' --tolerance '*.distance=1' --tolerance '*.revs=1' --ignore typo
    says "'typo' matches no field"
    # The brakes and the lost pull come to about 2.3 km/h a tick.
    json_has '.first_input_tick == null and .first_state_tick == 622 and ([.fields[].name] == ["car0.speed"])'
    expect 2 chicane diff a.replay b.replay --ignore '*'
    says 'no field in common'
}

test_setup_is_named_when_it_parts_first() {
    record a.replay 400 --seed 1
    record b.replay 400 --seed 2
    expect 1 chicane diff --json a.replay b.replay
    json_has '.first_to_part == "setup" and ([.setup[].name] == ["event.seed"])'
}

test_a_replay_is_the_same_as_all_that_it_exports() {
    record a.replay 700 --rivals 2
    chicane export a.replay --all-fields -o a.csv
    chicane export a.replay -o a.trace
    expect 0 chicane diff a.replay a.csv
    expect 0 chicane diff a.trace a.replay
    expect 0 chicane diff a.csv a.trace
    awk -F, -v OFS=, '$1 == 500 && $2 == 2 { $7 += 0.5 } 1' a.csv >b.csv
    expect 1 chicane diff --json a.replay b.csv
    json_has '.first_state_tick == 500 and ([.fields[].name] == ["speed_kmh"])'
}
