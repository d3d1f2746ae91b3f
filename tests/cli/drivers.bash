# Programs that drive or watch, and races that are taken over.

test_the_example_bot_finishes_through_traffic() {
    expect 0 "$ROOT/docs/examples/bot.py" --laps 1 --stage 8 --traffic 3 --json -o bot.replay
    json_has '.result == "finished" and .time_ms < 75000'
    expect 0 chicane replay verify bot.replay
}

test_a_pipe_gets_one_observation_for_each_input_in_any_spelling() {
    record a.replay 1500 --traffic 8 --rivals 1
    printf '%s\n' '5,255,0' '' ' 5 255 0 ' $'5, 255, 0, 0, 0\r' '{"Steer": 5.0, "throttle": 255, "reset": false}' >answers
    expect 0 chicane race --driver pipe --resume a.replay -o b.replay <answers
    equal "$(jq -sc 'map(.tick)' out)" '[1500,1501,1502,1503,1504]'
    json_has '(.road | length) == 21 and (.traffic | length) > 0 and .car.status == "racing"'
    local seen
    seen=$(jq -s '.[4].car.speed_kmh' out)
    expect 0 chicane export b.replay --from t1501 --follow 0 --format jsonl -o -
    json_has ".steer == 5 and .throttle == 255 and .brake == 0 and (.tick != 1504 or .speed_kmh == $seen)"
}

test_a_bad_answer_is_named_and_the_replay_is_closed() {
    local case
    for case in '0.5,1,0|steer is 0.5' '0,256,0|from 0 to 255' '0,255|are all needed' '{"gas": 1}|unknown key' \
        '0,,0|throttle' "$(printf '%02000d' 0)|limit of 1024"; do
        expect 2 chicane race --driver pipe --json -f -o a.replay < <(printf '0,0,0\n%s\n' "${case%|*}")
        equal "$(tail -n 1 out | jq -r .status)" error
        says 'line 2'
        says "${case#*|}"
        expect 0 chicane replay verify a.replay
    done
}

test_a_bot_that_leaves_or_is_silent_does_not_hang_the_race() {
    chicane race --driver pipe --laps 0 -o left.replay < <(yes 0,255,0) | head -n 3 >/dev/null
    expect 0 chicane replay verify left.replay
    mkfifo silence
    chicane race --driver pipe -o silent.replay <>silence >said &
    await test -s said
    kill $!
    wait $!
    expect 0 chicane replay verify silent.replay
}

test_live_telemetry_is_what_export_gives() {
    chicane race --driver ai --rivals 1 --ticks 900 --telemetry - -o a.replay | cat >piped
    record b.replay 900 --rivals 1 --telemetry file.jsonl
    chicane export a.replay --format jsonl -o - | cmp - file.jsonl
    expect 2 chicane race --driver ai --telemetry file.jsonl -f -o missing/c.replay
    cmp piped file.jsonl
}

test_neither_a_reader_that_stalls_at_true_speed_nor_one_that_leaves_holds_up_the_race() {
    # This reader wakes only once the race is over, and then finds whole lines.
    chicane race --driver ai --realtime --rivals 7 --ticks 90 --telemetry - -o b.replay 2>err |
        { await chicane replay verify b.replay >/dev/null 2>&1 && jq -se 'length > 8 and length < 91 * 8 and length % 8 == 0'; }
    says missed
    chicane race --driver ai --ticks 9000 --telemetry - -o c.replay | head -n 1
    equal "$(info c.replay ticks)" 9000
}

test_a_resumed_race_keeps_its_past_and_verifies_from_tick_0() {
    record a.replay 3000 --rivals 2 --seed 3
    expect 0 chicane race --resume a.replay --at 20 --driver classic-ai --ticks 3000 -o b.replay
    expect 0 chicane replay verify --paranoid b.replay
    equal "$(info b.replay resumed_at)" 1200
    expect 1 chicane diff --json a.replay b.replay
    json_has '.first_to_part == "inputs" and .first_input_tick >= 1200 and .first_input_tick < 1300'
    expect 0 chicane race --resume a.replay --at t1777 --driver ai --ticks 3000 -o same.replay
    equal "$(info same.replay state_hash)" "$(info a.replay state_hash)"
    expect 0 chicane race --setup b.replay --driver ai --ticks 5 --json
    json_has '.resumed_at == null'
}

test_a_cut_recording_can_be_resumed_but_not_a_damaged_or_ended_one() {
    expect 0 chicane race --driver ai --laps 1 -o a.replay
    head -c -3000 a.replay >cut.replay
    expect 0 chicane race --resume cut.replay --driver ai --json
    json_has ".time_ms == $(info a.replay time_ms) and .resumed_at == $(info cut.replay ticks)"
    expect 2 chicane race --resume a.replay --driver ai -o b.replay
    says 'earlier --at'
    expect 2 chicane race --resume a.replay --at 5:00 --driver ai -o b.replay
    says 'it ends at tick'
    expect 2 chicane race --resume a.replay --at 5 --car bison --driver ai
    damage cut.replay $(($(wc -c <cut.replay) - 3000))
    expect 4 chicane race --resume cut.replay --driver ai -o b.replay
    only_files a.replay cut.replay
}
