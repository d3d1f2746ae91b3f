# Leaderboards and personal bests count only comparable drives, and credit the right driver.
# shellcheck disable=SC2154

write_runway() {
    echo '{name: Runway, stages: {name: A, road: {straight: 6000}}}' >runway.yaml
    printf 'tick,steer,throttle,brake\n0,0,255,0\n9000,0,0,0\n' >solo.csv
    # Car 1 waits, and then rams car 0 from behind.
    printf '%s\n' tick,steer,throttle,brake,car 0,0,255,0,0 0,0,0,0,1 300,0,255,0,1 1200,127,255,0,1 \
        1220,0,255,0,1 9000,0,0,0,0 >pushed.csv
}

runway() {
    expect 0 chicane race --track runway.yaml --laps 1 "$@"
}

sprint() {
    echo '{name: Sprint, stages: {name: A, road: [{straight: 200}, {left: 200}]}}' >sprint.yaml
    expect 0 chicane race --track sprint.yaml --laps 1 --driver ai "$@"
}

# Each row of the last ranking, as "FILE NAME RANK-OR-REASON".
standings() {
    jq -rs 'map("\(.file) \(.name) \(.rank // .reason)") | sort | join(", ")' out
}

test_a_car_with_company_does_not_enter_a_solo_contest() {
    write_runway
    runway --driver solo.csv -o solo.replay
    runway --players 2 --car corsa --car bison --driver pushed.csv -o pushed.replay
    runway --rivals 1 --driver pushed.csv -o rival.replay
    expect 0 chicane replay rank --json --setup solo.replay solo.replay pushed.replay rival.replay
    json_has '(.rank == 1) == (.file == "solo.replay") and (.rank == 1 or .reason == "other_setup")'
    json_has '.file != "pushed.replay" or .message == "it has 2 players, not 1"'
    json_has '.file != "rival.replay" or .message == "it has 1 rival, not 0"'
    expect 0 chicane replay rank --json solo.replay pushed.replay
    equal "$(jq -r .setup_hash out | sort -u | wc -l)" 2
}

test_rivals_must_drive_as_the_ai_would() {
    write_runway
    runway --rivals 1 --driver solo.csv --name Ada -o fair.replay
    runway --rivals 1 --driver pushed.csv --name Bob -o foul.replay --keep-best
    says 'with scripted rivals sets no record'
    [[ ! -e data ]]
    # Inputs that are the AI's own are fair, wherever they came from.
    chicane replay inputs fair.replay | chicane race --setup fair.replay --driver - --name Cy -o again.replay
    local setup
    for setup in --setup=fair.replay --jobs=1; do
        expect 0 chicane replay rank --json "$setup" ./*.replay
        equal "$(standings)" './again.replay Cy 1, ./fair.replay Ada 1, ./foul.replay Bob altered_rival'
    done
}

test_a_best_with_rivals_is_not_a_solo_best() {
    sprint --rivals 2 --keep-best -o rivals.replay
    sprint --driver classic-ai --keep-best --ghost best -o solo.replay
    says 'no best of this race yet'
    says 'a personal best'
    ls "data/chicane/bests/"{"$(info rivals.replay setup_hash)","$(info solo.replay setup_hash)"}.replay
}

test_a_best_that_the_first_release_set_among_rivals_stays_with_them() {
    local old=$ROOT/tests/golden/trial-rivals.replay solo_hash=4bdf1665352b1c0d
    local solo=(chicane race --track "$ROOT/tests/golden/sources/proving-ground.yaml" --laps 3 --traffic 8 --seed 1)
    mkdir -p data/chicane/bests
    cp "$old" "data/chicane/bests/$solo_hash.replay"
    expect 0 chicane race --setup "$old" --driver ai --ghost best
    equal "$(grep -c best err)" 0
    expect 0 "${solo[@]}" --driver classic-ai --ghost best --keep-best -o solo.replay
    says 'no best of this race yet'
    equal "$(info solo.replay setup_hash)" "$solo_hash"
    equal "$(info "data/chicane/bests/$solo_hash.replay" rivals)" 0
    cmp "$old" "data/chicane/bests/$(info "$old" setup_hash).replay"
}

test_a_clients_replay_is_its_own_in_every_tool() {
    echo '{name: Short, stages: {name: A, road: [{straight: 200}, {left: 200}]}}' >road.yaml
    serve --track road.yaml --laps 1 --cut-off 1 --car bison --car stiletto -o served.replay
    printf 'tick,steer,throttle,brake\n0,0,0,0\n9000,0,0,0\n' >parked.csv
    chicane race --connect "$port" --driver parked.csv --name Idle -o idle.replay 2>/dev/null &
    await grep -q 'joins as Idle' server.log
    expect 0 chicane race --connect "$port" --driver ai --name Ada -o ada.replay --json
    wait
    local own='.name == "Ada" and .car == "Stiletto" and .result == "finished" and .driver == "ai"
        and .car_number == 1 and .laps_ms == [.time_ms]'
    json_has "$own"' and [.cars[].driver] == ["script", "ai"]'
    chicane replay strip ada.replay -o lean.replay
    chicane export ada.replay -o ada.ghost
    expect 0 chicane replay info --json ada.replay lean.replay ada.ghost
    json_has "$own"
    expect 0 chicane diff --laps --json ada.replay ada.ghost
    json_has '.a.name == "Ada" and .delta_ms == 0'
    local frame=(chicane render --tick 400 --size 64x36 --hash)
    equal "$("${frame[@]}" ada.replay)" "$("${frame[@]}" served.replay --follow 1)"
    equal "$("${frame[@]}" served.replay --ghost ada.replay)" "$("${frame[@]}" served.replay --ghost ada.ghost)"
    expect 0 chicane race --resume ada.replay --at t300 --driver pipe -o resumed.replay --ticks 310 < <(yes 9,255,0)
    has_input resumed.replay 1 9,255,0
    printf 'tick,steer,throttle,brake\n0,7,255,0\n310,0,0,0\n' >turn.csv
    expect 0 chicane race --resume ada.replay --at t300 --driver turn.csv -o scripted.replay
    has_input scripted.replay 1 7,255,0

    expect 0 chicane replay rank --json ada.replay idle.replay
    equal "$(standings)" 'ada.replay Ada 1, idle.replay Idle unfinished'
    expect 0 chicane replay rank --json served.replay ada.replay
    equal "$(standings)" 'ada.replay Ada copy, served.replay Ada 1, served.replay Idle unfinished'
}

test_every_player_of_a_shared_replay_is_ranked() {
    expect 0 chicane replay rank --json "$ROOT/tests/golden/stored/players.replay"
    equal "$(jq -c '[.rank, .name, .time_ms, .driver]' out | xargs)" '[1,Bo,15303,null] [2,Ann,15981,null]'
}

test_an_entry_does_not_take_the_organisers_name() {
    sprint --name Organiser -o setup.replay
    expect 0 chicane race --setup setup.replay --driver ai --json
    json_has '.name == ""'
    sprint --players 2 --name Ann --name Bob -o two.replay
    expect 0 chicane race --setup two.replay --driver ai --name Cy --json
    json_has '[.cars[].name] == ["Cy", "Player 2"]'
}

test_a_copy_counts_once_and_a_borrowed_drive_is_marked() {
    mkdir in
    sprint --name Ada -o in/ada.replay
    sprint --name Cy --driver classic-ai -o in/cy.replay
    chicane replay strip in/ada.replay -o in/copy.replay
    # Steering on the grid does nothing, and disguises nothing.
    chicane replay inputs in/ada.replay | sed '2a 5,99,0,0,0,0,0\n6,0,255,0,0,0,0' >stolen.csv
    expect 0 chicane race --setup in/ada.replay --driver stolen.csv --name Eve -o in/eve.replay
    [[ $(info in/eve.replay state_hash) != $(info in/ada.replay state_hash) ]]
    expect 0 chicane replay rank --json in
    equal "$(standings)" 'in/ada.replay Ada 1, in/copy.replay Ada copy, in/cy.replay Cy 3, in/eve.replay Eve 1'
    json_has '.name != "Eve" or (.same_drive_as == ["in/ada.replay", "in/copy.replay"] and .driver == "script")'
    json_has '.name != "Cy" or (.same_drive_as == [] and .driver == "ai")'
    expect 0 chicane replay rank in
    grep -qE 'script +Eve +in/eve.replay +the same drive as in/ada.replay' out
}

test_a_refusal_names_each_difference() {
    sprint --laps 2 --traffic 2 --seed 5 -o setup.replay
    sprint --traffic 2 --seed 5 -o short.replay
    sprint --laps 2 --traffic 2 --seed 6 --car bison --difficulty easy -o other.replay
    expect 0 chicane replay rank --setup setup.replay short.replay other.replay
    grep -qF 'short.replay: it has 1 lap, not 2' out
    grep -qF 'it has difficulty easy, not normal; seed 6, not 5; the car Bison, not Corsa' out
}

test_a_folder_of_entries_is_taken_as_people_hand_it_in() {
    mkdir in elsewhere
    sprint --name Ada -o in/ada.replay
    sprint --name Bob --driver classic-ai -o elsewhere/bob.replay
    printf '\0\5\26\7' >in/._ada.replay
    ln -s ../elsewhere in/late
    ln -s ../elsewhere in/twice
    ln -s . in/loop
    chicane export in/ada.replay -o in/cy.ghost
    expect 0 chicane replay rank --json in
    equal "$(standings)" 'in/ada.replay Ada 1, in/cy.ghost null ghost, in/late/bob.replay Bob 2'
    expect 0 chicane replay verify in
    equal "$(wc -l <out)" 2
}
