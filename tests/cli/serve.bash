# chicane serve and race --connect, over real sockets on loopback.
# shellcheck disable=SC2154

# Puts 100 ms of delay, 30 ms of jitter and 10% loss, each way, in front of $port.
spoil_network() {
    "$ROOT/tests/cli/relay" "$port" 100 30 10 >relay.out &
    relay=$!
    # shellcheck disable=SC2064
    trap "kill $relay 2>/dev/null || true" EXIT
    await test -s relay.out
    port=$(<relay.out)
}

# join NAME [OPTION]... starts an AI client that records NAME.replay.
join() {
    chicane race --connect "127.0.0.1:$port" --driver ai --name "$1" -fo "$1.replay" "${@:2}" \
        >"$1.out" 2>"$1.log" &
}

short_road() {
    echo '{name: Short, stages: {name: A, road: [{straight: 200}, {left: 200}, {right: 200}]}}' >road.yaml
}

# Five AI clients race through a bad network, and one is killed under way.
race_and_lose_one() {
    local name clients=() passed dropped
    serve --players 5 --json -o served.replay "$@"
    spoil_network
    for name in Ann Bob Cy Di; do
        join "$name"
        clients+=($!)
    done
    join Victim
    await has_reached served.replay 240
    kill -KILL $!
    for name in "${clients[@]}" "$server"; do
        wait "$name" || fail "a client or the server failed: $(tail ./*.log)"
    done
    jq -e '[.cars[] | select(.result == "finished") | .name] | sort == ["Ann", "Bob", "Cy", "Di"]' \
        served.json >/dev/null || fail "not all finished: $(cat served.json)"
    for name in Ann Bob Cy Di; do
        expect 0 chicane diff served.replay "$name.replay"
        equal "$(info "$name.replay" state_hash)" "$(info served.replay state_hash)"
    done
    expect 0 chicane replay verify served.replay
    expect 3 chicane replay verify Victim.replay
    kill "$relay"
    wait "$relay"
    read -r passed dropped < <(tail -n 1 relay.out)
    ((dropped * 100 / (passed + dropped) >= 9)) || fail "the relay dropped $dropped of $passed"
}

test_road_race_over_a_bad_network() {
    # However late the victim is killed, its car cannot coast round the last bend.
    echo '{name: Short, stages: {name: A, road: [{straight: 200}, {left: 200}, {right: 250, radius: 80}]}}' >road.yaml
    race_and_lose_one --track road.yaml --mode trial --laps 1
}

test_stunt_race_over_a_bad_network() {
    echo '{name: Short, tiles: [{at: [2, 12], model: start}, straight, straight, loop, straight, straight, finish]}' >loop.yaml
    race_and_lose_one --track loop.yaml
}

test_bot_spectator_and_server_ai_share_a_race() {
    short_road
    CHICANE_PASSWORD=sesame serve --track road.yaml --players 1 --rivals 2 --car bison --ticks 330 -o served.replay
    expect 2 chicane race --connect "127.0.0.1:$port" --driver ai
    says 'the race needs a password'
    expect 2 chicane race --connect ":$port" --driver ai --password open
    says 'the password is wrong'
    export CHICANE_PASSWORD=sesame
    join Watcher --spectate
    local watcher=$!
    await grep -q spectator server.log
    mkfifo answers
    # shellcheck disable=SC2094
    chicane race --connect "$port" --driver pipe --name Bot -o bot.replay <answers 2>bot.log |
        while read -r; do echo 5,200,0; done >answers
    wait "$watcher"
    wait "$server"
    expect 0 chicane diff served.replay Watcher.replay
    expect 0 chicane diff served.replay bot.replay
    expect 0 chicane replay info --json bot.replay
    json_has '.players == 1 and .rivals == 2 and .cars[0].name == "Bot" and .cars[0].car == "Bison"'
    chicane replay inputs served.replay >inputs.csv
    grep -q ',5,200,0,0,0,0,0$' inputs.csv || fail "the bot did not drive: $(head inputs.csv)"
}

test_a_slow_bots_answer_stands_until_its_next() {
    serve --players 1 --ticks 300
    mkfifo answers
    # shellcheck disable=SC2094
    chicane race --connect "$port" --driver pipe -o bot.replay <answers 2>bot.log |
        while read -r; do sleep 1 && echo 0,255,0; done >answers || true
    wait "$server"
    has_input bot.replay 0 0,255,0
}

test_a_late_answer_is_used_although_the_next_is_prompt() {
    serve --players 1 --ticks 300
    mkfifo answers
    # shellcheck disable=SC2094
    chicane race --connect "$port" --driver pipe -o bot.replay <answers 2>bot.log |
        while read -r && sleep 0.2 && echo 7,255,0 && read -r; do echo 0,255,0; done >answers || true
    wait "$server"
    chicane replay inputs bot.replay >inputs.csv
    grep -q '^[0-9]*,7,255,0' inputs.csv || fail "no late answer was used: $(head inputs.csv)"
}

test_a_bot_that_never_reads_does_not_hang_its_client() {
    serve --players 1 --ticks 300 -o served.replay
    mkfifo questions
    exec 7<>questions
    timeout -s KILL 60 chicane race --connect "$port" --driver pipe -o bot.replay < <(yes 0,255,0) >questions
    wait "$server"
    expect 0 chicane diff served.replay bot.replay
}

test_a_bot_that_never_ends_its_line_is_given_up() {
    serve --players 1
    mkfifo answers
    exec 7<>answers
    printf 0,255,0 >&7
    expect 2 chicane race --connect "$port" --driver pipe -o bot.replay <answers
    says 'the program has not answered for 10 seconds'
    has_reached bot.replay 300
    kill "$server"
}

test_a_killed_client_rejoins_its_car() {
    short_road
    serve --track road.yaml --mode trial --laps 1 --players 1 --json -o served.replay
    join Ann
    await has_reached served.replay 240
    kill -KILL $!
    XDG_DATA_HOME=$PWD/stranger expect 2 chicane race --connect "$port" --driver ai --name Ann
    says 'every car is taken'
    equal "$(stat -c %a data/chicane/network-key)" 600
    join Ann
    wait $!
    wait "$server"
    grep -q 'rejoins as Ann' server.log
    jq -e '.result == "finished"' served.json >/dev/null
    expect 0 chicane diff served.replay Ann.replay
}

test_stray_datagrams_and_an_interrupt_leave_a_whole_replay() {
    serve --players 1 -o served.replay
    join Ann
    local client=$! size
    await has_reached served.replay 30
    for size in 1 4 48 1400 9000; do
        head -c "$size" "$BUILD/bin/chicane" >"/dev/udp/127.0.0.1/$port"
    done
    await has_reached served.replay 90
    kill -TERM "$server"
    wait "$client"
    wait "$server" || equal $? 143
    expect 0 chicane replay verify served.replay Ann.replay
    expect 0 chicane diff served.replay Ann.replay
}

test_serve_and_connect_name_what_is_wrong() {
    serve
    expect 2 chicane serve --listen "$port" -o second.replay
    says "127.0.0.1:$port: Address already in use"
    kill "$server"
    wait "$server" || true
    expect 2 chicane serve --listen 127.0.0.1:99999
    says 'the port must be a number up to 65535'
    expect 2 chicane serve --listen '[::1]:1'
    says 'IPv6 is not supported'
    expect 2 chicane serve --listen 0 -o .
    says '.: Is a directory'
    expect 2 chicane serve --players 5 --rivals 4
    says 8
    expect 2 chicane serve --password ''
    says '--password is empty'
    expect 2 chicane race --connect "$port" --driver ai --track funfair
    says 'the server settles the race'
    expect 2 chicane race --driver ai --spectate
    says 'only for --connect'
    expect 2 chicane race --connect "$port" --driver ai -o none.replay
    says 'no server has answered for 10 seconds'
    only_files served.json server.log
}
