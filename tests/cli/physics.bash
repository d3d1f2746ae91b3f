# What the second physics versions mend, and how the first live on beside them.

flat_out() {
    echo tick,steer,throttle,brake,car
    local car
    for ((car = 0; car < $1; car++)); do echo "0,0,255,0,$car"; done
    echo 1500,0,0,0,0
}

write_wall_track() {
    cp "$ROOT/tests/golden/sources/wall.yaml" .
    "$ROOT/tests/cli/made-up-wall" >wall.obj
}

test_a_wall_of_many_faces_stops_a_car() {
    write_wall_track
    expect 0 chicane race --track wall.yaml --driver - --json < <(flat_out 1)
    json_has '.result == "stopped" and .resets > 0'
}

test_an_old_drive_through_a_wall_verifies_but_is_not_ranked_with_new_ones() {
    local old=$ROOT/tests/golden/stored/through-wall.journal
    write_wall_track
    expect 0 chicane replay verify "$old"
    record new.replay 0 --track wall.yaml
    equal "$(info new.replay setup_hash)" "$(info "$old" setup_hash)"
    expect 0 chicane replay rank --json --setup new.replay "$old"
    json_has '.result == "finished" and .reason == "old_physics"'
    expect 0 chicane replay rank --json --setup "$old" "$old"
    json_has '.reason == "old_physics"'
    chicane replay inputs "$old" >old.csv
    expect 0 chicane race --setup "$old" --driver old.csv --keep-best --json
    json_has '.result == "finished"'
    equal "$(find data -name '*.replay')" ''
}

test_an_old_solo_stunt_drive_is_ranked_with_new_ones_and_stays_the_best() {
    local old=$ROOT/tests/golden/stored/stunt-solo.journal
    local race=(chicane race --track "$ROOT/tests/golden/sources/stunt-park.yaml" --driver -)
    chicane replay inputs "$old" >old.csv
    mkdir -p data/chicane/bests
    cp "$old" "data/chicane/bests/$(info "$old" setup_hash).replay"
    expect 0 "${race[@]}" --name New --keep-best --ghost best -o new.replay <old.csv
    equal "$(grep -c best err)" 0
    expect 0 chicane diff --ignore event.physics "$old" new.replay
    expect 0 chicane replay rank --json --setup new.replay "$old" new.replay
    json_has '.rank == 1'
}

test_players_with_equal_inputs_tie() {
    echo '{name: S, tiles: [{at: [4, 20], model: start}, {model: straight, count: 6}, finish]}' >stunt.yaml
    echo '{name: R, width: 9, stages: {name: A, scenery: [], road: {straight: 400}}}' >road.yaml
    local track players
    for track in stunt.yaml road.yaml; do
        for players in 2 3 4; do
            expect 0 chicane race --track "$track" --laps 1 --players "$players" --driver - --json < <(flat_out "$players")
            json_has 'all(.cars[]; .place == 1)'
        done
    done
}

test_no_two_cars_touch_on_any_grid_and_each_knows_its_place() {
    local track players
    for track in funfair grand-tour; do
        for players in {1..8}; do
            record grid.replay 1 -f --track "$track" --players "$players" --rivals $((8 - players))
            chicane export grid.replay --tick 0 --format jsonl -o - >out
            # The grid faces north, along -Z.
            jq -se '. as $cars | all($cars[] as $a | $cars[] | select(.car != $a.car)
                | (($a.z_m - .z_m) | fabs) > 5 or (($a.x_m - .x_m) | fabs) > 2.2; .)
                and all($cars[]; (.distance_m + .z_m - $cars[0].distance_m - $cars[0].z_m) | fabs < 0.1)' out >/dev/null ||
                fail "$players players on $track: $(jq -c '[.x_m, .z_m, .distance_m]' out)"
        done
    done
}
