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

test_a_nameless_player_is_set_aside_by_car() {
    sprint --players 2 --name '' --name Bob --ticks 9 -o two.replay
    expect 0 chicane replay rank two.replay
    equal "$(tail -n 2 out | xargs)" 'two.replay, car 0: it did not finish two.replay, Bob: it did not finish'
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

# Each ranked row of the last ranking in order, as the values of some keys.
ranked() {
    jq -rs "map(select(.rank) | [$1] | join(\" \")) | join(\", \")" out
}

test_each_drivers_best_goes_by_the_name_however_it_is_typed() {
    sprint --name 'Élan Vital' --driver classic-ai -o a.replay
    sprint --name $' élan__VI\u200btal' -o b.replay
    sprint --name 'Elan Vital' --driver amateur-ai --seed 1 -o c.replay
    sprint --driver amateur-ai --seed 2 -o d.replay
    sprint --name ' ' --driver amateur-ai --seed 3 -o e.replay
    expect 0 chicane replay rank --json ./*.replay
    equal "$(jq -s 'map(.rank) | max' out)" 5
    json_has '(.driver_rank == null) == (.file == "./a.replay")'
    expect 0 chicane replay rank --json --per-driver ./*.replay
    equal "$(ranked .rank)" '1, 2, 3, 4'
    equal "$(jq -r .file out | sort | xargs)" './b.replay ./c.replay ./d.replay ./e.replay'
    expect 0 chicane replay rank --per-driver ./*.replay
    equal "$(grep -c '\.replay$' out)" 4
}

test_the_tables_have_laps_penalties_and_resets() {
    local golden=$ROOT/tests/golden/stunt-short-cut.replay file=short-cut.replay
    chicane replay inputs "$golden" | expect 0 chicane race --setup "$golden" --driver - -o "$file"
    sprint --laps 2 --name Ada -o ada.replay
    expect 0 chicane replay rank --csv ada.replay
    equal "$(head -n 1 out)" rank,name,time_ms,gap_ms,score,track,stage,mode,laps,difficulty,car,setup_hash,file,status,reason,message,driver,car_number,same_drive_as,laps_ms,best_ms,penalty_ms,resets,round,driver_rank,points,total_points,standing,assisted
    equal "$(sed -n 2p out | cut -d, -f17,20-)" "ai,$(info ada.replay 'laps_ms | join(" ")'),$(info ada.replay best_ms),0,0,1,1,25,25,1,false"
    expect 0 chicane replay rank "$file"
    grep -qE '^ Rank +Time +Gap +Laps +Best lap +Penalty +Resets +Driver +Name +File$' out
    (($(info "$file" penalty_ms) > 0))
    equal "$(awk 'NR == 3 { print $4, int($6 * 1000 + 0.5), $7 }' out)" \
        "$(info "$file" 'laps_ms | length') $(info "$file" penalty_ms) $(info "$file" resets)"
}

test_allowed_cars_share_a_board_by_their_constants() {
    chicane track show bison | sed 's/^name:.*/name: Corsa/' >renamed.yaml
    chicane track show bison | sed 's/^grip_percent.*/grip_percent: 170/' >tuned.yaml
    mkdir in
    local car
    for car in corsa bison stiletto renamed.yaml tuned.yaml; do
        sprint --car "$car" --name "${car%.*}" -o "in/${car%.*}.replay"
    done
    sprint --car bison --laps 2 --name long -o long.replay
    local rules
    for rules in --car=corsa --setup=in/corsa.replay; do
        expect 0 chicane replay rank in --json "$rules" --car bison
        equal "$(jq -rs 'map("\(.name) \(.reason // .car) \(.round)") | sort | join(", ")' out)" \
            'bison Bison 1, corsa Corsa 1, renamed Bison 1, stiletto other_car null, tuned altered_car null'
        json_has '.name != "stiletto" or .message == "it has the car Stiletto, and those allowed are Corsa, Bison"'
        equal "$(jq -s 'map(select(.rank).time_ms) | . == sort' out)" true
    done
    expect 0 chicane replay rank long.replay --json --setup in/corsa.replay --car bison
    json_has '.message == "it has 2 laps, not 1"'
    expect 0 chicane replay rank in --car tuned.yaml
    grep -qE '^ +1 .* Bison +ai +tuned ' out
    expect 2 chicane replay rank in --car bison --car renamed.yaml
    says 'renamed.yaml: drives just as Bison does'
    expect 2 chicane replay rank in --car bison --setup in/corsa.replay --setup in/stiletto.replay
    says 'for one race'
}

test_only_live_drives_can_be_admitted() {
    sprint -o ai.replay
    chicane replay inputs ai.replay >inputs.csv
    expect 0 chicane race --setup ai.replay --driver inputs.csv --name Script -o script.replay
    expect 0 chicane replay rank --json --live ai.replay script.replay "$ROOT/tests/golden/stored/players.replay"
    json_has '.reason == "not_live"'
    equal "$(jq -r .message out | uniq | cut -d, -f1 | paste -sd /)" 'the AI drove it/a script drove it/it does not say that it was driven live'
}

test_rounds_give_standings_by_points() {
    mkdir in
    local laps name driver
    while read -r laps name driver; do
        sprint --laps "$laps" --name "$name" --driver "$driver" -o "in/$laps-$name-$driver.replay"
    done <<'END'
1 A ai
1 a classic-ai
1 B classic-ai
1 C classic-ai
2 D ai
2 B classic-ai
END
    sprint --laps 3 -o third.replay
    local rounds=(--setup in/2-D-ai.replay --setup third.replay --setup in/1-A-ai.replay)
    expect 0 chicane replay rank in --json "${rounds[@]}"
    equal "$(ranked '.round, .name, .points, .total_points, .standing')" \
        '1 D 25 25 2, 1 B 18 36 1, 3 A 25 25 2, 3 B 18 36 1, 3 C 18 18 4, 3 a  25 2'
    # One win is better than two second places.
    expect 0 chicane replay rank in --points 4,2 "${rounds[@]}"
    equal "$(sed '1,/^Standings/d' out | xargs)" 'Rank Points Rounds Wins Name 1 4 1 1 D 1 4 1 1 A 3 4 2 0 B 4 2 1 0 C'
    grep -q '^Round 3: Sprint' out
    expect 0 chicane replay rank in --json
    equal "$(jq -s 'map(.round) | unique' out | xargs)" '[ 1, 2 ]'
    local points
    for points in '' 1,2 3,,1 -1 2.5 '3,2,'; do
        expect 2 chicane replay rank in --points "$points"
        says 'must be like 10,6,4'
    done
}

test_ranked_files_are_piped_to_export_in_order() {
    sprint --name Slow --driver classic-ai -o ./-slow.replay
    sprint --name Quick -o $'two\nlines.replay'
    sprint --name Short --ticks 200 -o short.replay
    expect 2 chicane replay rank . --files
    says 'give --null'
    [[ ! -s out ]]
    expect 0 chicane replay rank --files -- -slow.replay short.replay
    equal "$(cat out)" ./-slow.replay
    chicane replay rank . --files -0 | expect 0 chicane export --files-from - --out-dir made --format ghost --json
    equal "$(jq -sc 'map(.file) | sort' out)" '["./-slow.replay","./two\nlines.replay"]'
    chicane replay rank . --files -0 | cmp - <(printf '%s\0' $'./two\nlines.replay' ./-slow.replay)
    local film=(chicane export --from 6 --to 6.1 --size 160x90 --format y4m -o -)
    chicane replay rank . --files -0 | "${film[@]}" --ghosts-from - >piped
    "${film[@]}" two*.replay --ghost ./-slow.replay | cmp - piped
    "${film[@]}" two*.replay >alone
    expect 1 cmp alone piped
    printf '\xef\xbb\xbf-slow.replay\r\n\r\n' | expect 0 chicane export --files-from - -o slow.csv
    expect 2 chicane export --files-from - -o none.csv </dev/null
    says 'standard input: lists no file'
    expect 2 chicane export - --ghosts-from - -o none.mp4
    says 'only once'
    expect 2 chicane replay rank . --null
    says 'only for --files'
}
