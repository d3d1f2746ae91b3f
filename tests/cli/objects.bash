# A road track's own scenery and signs.

record_farm() {
    cp "$ROOT"/docs/examples/farm* .
    record farm.replay 480 --track farm-road.yaml --mode trial
    rm farm-* farm.mtl
}

test_check_gives_each_objects_size() {
    expect 0 chicane track check "$ROOT/docs/examples/farm-road.yaml"
    grep -q 'water tower .* 5.9 x 13.0 x 5.9 m, solid' out
    expect 0 chicane track check --json "$ROOT/docs/examples/farm-road.yaml"
    json_has '.objects[2] | .name == "arrow" and .size_m == [4, 4.6, 0] and .collider == "soft"'
    grep -qF '"size_m":[4.0,4.6,0.0]' out
}

test_a_replay_its_ghost_and_its_tape_need_no_obj_file() {
    record_farm
    expect 0 chicane replay verify --paranoid farm.replay
    chicane export farm.replay -o farm.ghost
    expect 0 chicane render farm.replay --ghost farm.ghost --tick 330 --size 160x90 --hash
    local model picture
    for model in pc 32x megacd; do
        picture=(--model "$model")
        [[ $model != pc ]] || picture+=(--size 160x90)
        chicane export farm.replay --frames 160 "${picture[@]}" -fo farm.tape
        "$BUILD/probe" <farm.tape >/dev/null 3>frames
        [[ $model == pc ]] || picture+=(--every-tick)
        chicane render farm.replay --step 160 "${picture[@]}" --hash -j 3 | cmp - frames
    done
    chicane export farm.replay -o farm.glb
    grep -aq '"name": *"water tower"' farm.glb
}

test_a_car_hits_a_sign_unless_it_has_no_collider() {
    local collider
    for collider in solid none; do
        echo "{name: T, objects: {name: s, words: STOP, collider: $collider},
            stages: {name: A, scenery: {object: s, every: 16, offset: 0}, road: {straight: 900}}}" >t.yaml
        printf 'tick,steer,throttle,brake\n0,0,255,0\n300,127,255,0\n500,0,0,0\n' |
            chicane race --track t.yaml --mode trial --driver - -o "$collider.replay" 2>/dev/null
        chicane replay state "$collider.replay" --tick 499 | grep bump_tick >"$collider"
    done
    expect 1 cmp solid none
}

test_a_stunt_tracks_own_model_is_drawn_by_every_model() {
    local paint model
    cp "$ROOT"/docs/examples/farm-gate.obj .
    for paint in '#e03028' '#f8f8f4'; do
        echo "{name: T, tiles: [{at: [1, 9], model: start}, gate, finish], models: {name: gate, obj: farm-gate.obj,
            lanes: {section: road, path: {straight: 64}}, materials: {name: Tank, paint: '$paint'}}}" >t.yaml
        record "$paint.replay" 330 --track t.yaml
    done
    for model in pc 32x megacd; do
        chicane render '#e03028.replay' --tick 320 --model "$model" --hash >red
        chicane render '#f8f8f4.replay' --tick 320 --model "$model" --hash >white
        expect 1 cmp red white
    done
}

test_the_manuals_objects_can_be_raced() {
    cp "$ROOT"/docs/examples/farm* .
    sed -n '/^name: Orchard/,/^.Ed/p' "$ROOT/man/chicane-track.5" | sed '$d' >orchard.yaml
    expect 0 chicane race --track orchard.yaml --driver ai --json
    json_has '.result == "finished"'
}
