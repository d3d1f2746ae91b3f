# No command loses a file that it was not told to replace.
# shellcheck disable=SC2154

update() {
    chicane export --out-dir made --format csv --update "$@"
}

test_update_replaces_only_its_own_unedited_output_of_that_input() {
    mkdir made a b
    record a/run.replay 20
    record b/run.replay 30
    echo precious >made/run.csv
    expect 2 update a/run.replay
    says 'made/run.csv: was not made by'
    equal "$(<made/run.csv)" precious
    expect 0 update a/run.replay --force

    expect 2 update b/run.replay
    says 'was made from another input than b/run.replay'
    equal "$(wc -l <made/run.csv)" 22

    # An edit that keeps the size and the time.
    cp -p made/run.csv before.csv
    sed -i 1s/tick/tock/ made/run.csv
    touch -r before.csv made/run.csv
    record a/run.replay 40 -f
    expect 2 update a/run.replay
    says 'has been changed since it was made'
    grep -q tock made/run.csv

    # Neither a new time nor a move of the whole project is an edit.
    cp before.csv made/run.csv
    mkdir moved
    mv a made moved
    cd moved || return
    expect 0 update ./a
    equal "$(wc -l <made/run.csv)" 42
}

test_an_output_keeps_its_name_as_inputs_come_and_go() {
    mkdir -p in/ada in/bob in/cy
    record in/ada/run.replay 10
    expect 0 update in
    record in/bob/run.replay 20
    record in/cy/run.replay 30
    expect 0 update in --json
    local names='map("\(.output) \(.skipped)") | sort | join(", ")'
    equal "$(jq -rs "$names" out)" 'made/bob-run.csv false, made/cy-run.csv false, made/run.csv true'
    rm -r in/ada in/cy
    expect 0 update in --json
    equal "$(jq -rs "$names" out)" 'made/bob-run.csv true'
}

# shellcheck disable=SC2094
test_an_input_is_safe_when_the_shell_opens_it() {
    record b.replay 200
    chicane replay inputs b.replay >b.csv
    cksum b.* >sums
    expect 2 chicane replay cut - --to 1 -o b.replay -f <b.replay
    says 'would overwrite an input'
    expect 2 chicane export - --format csv -o b.csv -f <b.csv
    expect 2 chicane race --driver - -o b.csv -f <b.csv
    expect 2 bash -c 'chicane replay strip b.replay -o - >>b.replay'
    cksum b.* | cmp - sums
}

test_of_races_that_want_one_name_only_one_gets_it() {
    local round seed
    for round in {1..10}; do
        for seed in 1 2 3 4; do
            { chicane race --driver ai --ticks 30 --seed "$seed" -o "$round.replay" 2>/dev/null && echo "$seed"; } >>"$round.won" &
        done
        wait
        equal "$(<"$round.won")" "$(info "$round.replay" seed)"
    done
}

# Starts a race into a.replay that lasts until descriptor 7 is closed.
start_held_race() {
    mkfifo answers
    chicane race --driver pipe -o a.replay <answers >/dev/null 2>race.log &
    race=$!
    exec 7>answers
    printf '0,255,0\n%.0s' {1..40} >&7
    await has_reached a.replay 29
}

test_force_does_not_replace_a_race_under_way() {
    start_held_race
    expect 2 chicane race --driver ai --ticks 5 -f -o a.replay
    says 'another program is still writing it'
    exec 7>&-
    wait "$race"
    equal "$(info a.replay ticks)" 40
}

test_a_race_whose_file_is_removed_says_so_and_keeps_a_copy() {
    start_held_race
    rm a.replay
    exec 7>&-
    expect 2 wait "$race"
    grep -q 'a.replay: was removed or replaced while it was being written; it is kept as .*rescued-' race.log
    expect 0 chicane replay verify --json rescued-*-a.replay
    json_has '.ticks == 40'
}

test_flat_out_telemetry_waits_for_its_reader() {
    chicane race --driver ai --laps 0 --rivals 7 --ticks 9000 --telemetry - 2>err | { sleep 4 && wc -l; } >count
    equal "$(<count)" $((9001 * 8))
    mkfifo pipe
    chicane race --driver ai --laps 0 --telemetry pipe -o a.replay 3<>pipe 2>err &
    await has_reached a.replay 29
    kill -TERM $!
    wait $!
    says missed
    expect 0 chicane replay verify a.replay
}

test_clients_learn_why_a_server_with_a_full_disk_stopped() {
    record start.replay 60
    serve --players 1 -o served.replay
    prlimit --pid "$server" --fsize=$(($(wc -c <start.replay) + 1000))
    expect 3 chicane race --connect "$port" --driver ai -o mine.replay
    says 'the race was cut short, since the server cannot keep its replay: File too large'
    expect 2 wait "$server"
    expect 0 chicane replay verify mine.replay
}

test_the_next_race_from_the_menu_keeps_an_unfinished_one() {
    start_display
    chicane race 2>log &
    local race=$!
    focus_window
    xdotool key Return Return
    await has_files 1 data/chicane/replays
    xdotool key Escape Up Return
    await grep -q stopped log
    xdotool key Return
    await has_files 2 data/chicane/replays
    xdotool key Escape Up Return Escape Escape
    wait "$race"
    expect 0 chicane replay verify data/chicane/replays
}
