# Golden replays, verifying in bulk, and the probe.

test_the_golden_replays_verify_and_keep_their_results_and_pixels() {
    expect 0 chicane replay verify --paranoid "$ROOT/tests/golden"
    LC_ALL=C bash -c 'bash "$0/summarise" "$0"/*.replay' "$ROOT/tests/golden" | diff "$ROOT/tests/golden/expected.txt" -
}

test_a_folder_is_verified_in_order_and_reported_as_junit() {
    mkdir -p in/deep
    local i
    for i in {10..21}; do
        record "in/$i.replay" $((2200 - 100 * i))
    done
    head -c -9 in/10.replay >$'in/deep/<"&\e\xff>.REPLAY'
    echo notes >in/notes.txt
    expect 3 chicane replay verify in -j 4 --json --junit results.xml
    equal "$(jq -r .ticks out | xargs)" "$(seq 1200 -100 100 | xargs) 1200"
    equal "$(xmllint --xpath 'concat(count(//testcase), " ", //testsuite/@errors, " ", //error/@type)' results.xml)" '13 1 incomplete'
    equal "$(xmllint --xpath 'string(//testcase[error]/@name)' results.xml)" 'in/deep/<"&\x1b\xff>.REPLAY'
}

test_the_probe_gives_the_replays_trace_and_frames() {
    local picture=(--size 80x56 --view raised --follow 1)
    record a.replay 900 --rivals 1
    chicane export a.replay --frames 400 "${picture[@]}" -o a.tape
    "$BUILD/probe" <a.tape >a.trace 3>frames
    chicane export a.replay --format trace -o - | cmp - a.trace
    equal "$(cut -d' ' -f1 frames | xargs)" '0 400 800'
    chicane render a.replay --step 400 "${picture[@]}" --hash | cmp - frames

    head -c -1 a.trace >cut.trace
    expect 3 chicane diff a.replay cut.trace
    # A probe that dies between two ticks must not pass.
    head -c -12 a.tape | "$BUILD/probe" >short.trace 3>/dev/null
    expect 1 chicane diff a.replay short.trace
    expect 2 "$BUILD/probe" <a.replay
    says 'not a tape'
}

test_a_planted_one_bit_fault_is_named_by_tick_and_field() {
    sed 's/^    state->race.tick++;$/& state->road.cars[1].body.side_speed ^= state->race.tick == 4321;/' \
        "$ROOT/engine/race/race.c" >race.c
    grep -q 4321 race.c
    cc -std=c11 -I"$ROOT" -o probe race.c "$ROOT"/ports/probe/{*,platforms/posix}.c \
        "$ROOT"/engine/{math,track,state,road,stunt,scene,hud,road_scene,stunt_scene,road_model,frame,art,sound}/*.c "$ROOT"/engine/race/[!r]*.c "$ROOT"/ports/*/model/*.c "$BUILD"/generated/art/*.c
    local replay=$ROOT/tests/golden/arcade-ai.replay
    chicane export "$replay" --format tape -o - | ./probe >faulty.trace
    expect 1 chicane diff --json "$replay" faulty.trace -o both.png --size 64x36
    json_has '.first_to_part == "state" and .first_state_tick == 4321 and ([.fields[].name] == ["car1.side_speed"])'
    test -s both.png
}

# The determinism matrix shares one baking of the art, so it cannot see this.
test_gcc_and_clang_bake_the_same_art() {
    command -v clang >/dev/null || skip
    MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/clang" CC=clang CFLAGS=-O1 "$PWD"/clang/generated/art/{meshes,32x,megacd}.c
    diff -rq clang/generated/art "$BUILD/generated/art"
}
