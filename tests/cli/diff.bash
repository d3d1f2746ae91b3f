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
