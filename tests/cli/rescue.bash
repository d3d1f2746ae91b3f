# Recordings that are interrupted, and the commands that make one replay from another.

test_twenty_kills_leave_incomplete_replays_that_can_be_repaired() {
    local i race
    RANDOM=20
    for i in {1..20}; do
        chicane race --driver ai --laps 0 --traffic 8 --seed "$i" -f -o "$i.replay" &
        race=$!
        until [[ -e $i.replay ]]; do kill -0 "$race"; done
        ((i < 4)) || sleep "0.0$((RANDOM % 10))$((RANDOM % 10))"
        kill -KILL "$race"
        wait "$race" || equal $? 137
        expect 3 chicane replay verify --json "$i.replay"
        json_has '.status == "incomplete"'
        expect 0 chicane replay repair "$i.replay" -f -o closed.replay
        record whole.replay "$(info "$i.replay" ticks)" --laps 0 --traffic 8 --seed "$i" -f
        expect 0 chicane diff closed.replay whole.replay
    done
}

test_a_race_in_real_time_is_on_disk_every_half_second() {
    chicane race --driver ai --realtime -o a.replay &
    await has_reached a.replay 59
    kill -KILL $!
    equal $((($(info a.replay ticks) + 1) % 30)) 0
}

test_a_signal_ends_the_replay_properly() {
    local signal
    for signal in INT TERM HUP; do
        env --default-signal chicane race --driver ai --realtime -o "$signal.replay" &
        await has_reached "$signal.replay" 1
        kill "-$signal" $!
        wait $!
        expect 0 chicane replay verify "$signal.replay"
    done
}

test_a_full_disk_is_an_error_that_keeps_what_was_written() {
    (ulimit -f 40 && expect 2 chicane race --driver ai -o a.replay)
    says 'a.replay: File too large'
    expect 3 chicane replay verify --json a.replay
    json_has '.ticks > 1000'
    expect 2 chicane race --driver ai -o /dev/full
    says 'No space left on device'
}

test_repair_keeps_what_comes_before_damage() {
    record whole.replay 3000
    cp whole.replay bad.replay
    damage bad.replay $(($(stat -c %s bad.replay) * 3 / 4))
    expect 0 chicane replay repair bad.replay -o repaired.replay
    expect 0 chicane replay verify --json repaired.replay
    json_has '.ticks > 1500 and .ticks < 3000'
    expect 0 chicane replay cut whole.replay --to "t$(info repaired.replay ticks)" -o cut.replay
    cmp cut.replay repaired.replay
    damage bad.replay 300
    expect 4 chicane replay repair bad.replay -o nothing.replay
    only_files bad.replay cut.replay repaired.replay whole.replay
}

test_strip_and_expand_give_back_the_same_states() {
    record full.replay 2000 --rivals 2 --name Zoë
    chicane replay strip full.replay -o - | tee lean.replay | chicane replay expand - -o again.replay
    equal "$(chicane replay info full.replay lean.replay again.replay | grep ticks | xargs)" \
        'full.replay: ok, 2000 ticks lean.replay: ok, 2000 ticks, lean again.replay: ok, 2000 ticks'
    expect 0 chicane diff full.replay again.replay
    expect 0 chicane replay verify --paranoid lean.replay again.replay
    equal "$(info again.replay state_hash) $(info again.replay name)" "$(info full.replay state_hash) Zoë"
}

test_a_minute_of_racing_stays_within_its_size() {
    # bytes_a_minute LIMIT FILTER RACE-OPTION...
    bytes_a_minute() {
        local ticks sizes=()
        for ticks in 3600 21600; do
            sizes+=("$(chicane race --driver ai --laps 0 --stage 14 --ticks "$ticks" "${@:3}" -o - | $2 | wc -c)")
        done
        (((sizes[1] - sizes[0]) / 5 <= $1)) || fail "${*:2}: $(((sizes[1] - sizes[0]) / 5)) bytes a minute"
    }
    bytes_a_minute 50000 cat
    bytes_a_minute 100000 cat --traffic 8
    bytes_a_minute 7000 cat --traffic 8 --lean
    bytes_a_minute 4000 'chicane replay strip - -o -' --traffic 8
}
