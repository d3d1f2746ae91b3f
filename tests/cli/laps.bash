# Comparing and ranking drives.

lap_twice() {
    expect 0 chicane race --laps 2 --stage 8 --driver ai -o "$@"
}

test_the_delta_is_the_difference_of_the_race_times() {
    lap_twice a.replay
    lap_twice b.replay --driver classic-ai --car bison --traffic 4
    expect 0 chicane race --driver ai --seed 1 -o left.replay
    expect 0 chicane race --driver ai --seed 2 -o right.replay
    expect 0 chicane export b.replay -o b.ghost
    local pair
    for pair in 'a.replay b.replay' 'b.ghost a.replay' 'left.replay right.replay'; do
        expect 0 chicane diff --laps --json "${pair% *}" "${pair#* }"
        json_has ".whole and .delta_ms == $(($(info "${pair#* }" time_ms) - $(info "${pair% *}" time_ms))) and .delta_ms != 0
            and ([.laps, .splits, .corners | map(.delta_ms) | add] | unique) == [.delta_ms]"
    done
}

test_the_corner_table_shows_where_a_driver_braked_and_lost_time() {
    printf 'name: T\nstages: [{name: A, scenery: [], road: [{straight: 900}, {left: 96, radius: 1500}, {straight: 500}]}]\n' >t.yaml
    printf 'tick,steer,throttle,brake\n0,0,255,0\n3000,0,0,0\n' >a.csv
    printf 'tick,steer,throttle,brake\n0,0,255,0\n1100,0,0,255\n1160,0,255,0\n3000,0,0,0\n' >b.csv
    expect 0 chicane race --track t.yaml --laps 1 --driver a.csv -o a.replay
    expect 0 chicane race --track t.yaml --laps 1 --driver b.csv -o b.replay
    local braked lowest
    braked=$(chicane export b.replay --tick 1101 --format jsonl -o - | jq '.distance_m | round')
    expect 0 chicane diff --laps --json a.replay b.replay
    lowest=$(chicane export b.replay --format jsonl -o - | jq -s --argjson corner "$(jq '.corners[0]' out)" \
        'map(select(.lap == 1 and .distance_m >= $corner.entry_m and .distance_m < $corner.exit_m + 1).speed_kmh) | min')
    json_has "(.corners | length) == 1 and (.corners[0] | .direction == \"left\" and .a.brake_m == null and .b.brake_m == $braked
        and (.b.lowest_kmh - $lowest | fabs) < 2 and .b.lowest_kmh < .a.lowest_kmh and .delta_ms > 0) and .splits[0].delta_ms == 0"
    expect 0 chicane diff --laps a.replay b.replay
    grep -q "T1 left, R1500 .* $braked m" out
}

test_two_laps_of_one_replay_can_be_compared() {
    lap_twice a.replay
    local difference
    difference=$(info a.replay 'laps_ms | .[1] - .[0]')
    expect 0 chicane diff --laps --json a.replay --lap 1 --lap 2
    json_has ".delta_ms == $difference"
    expect 0 chicane diff --laps --json a.replay
    json_has ".delta_ms == -($difference) and .laps[0].a_lap == 2"
    expect 0 chicane export a.replay --lap 1 -o 1.ghost
    expect 0 chicane export a.replay --lap 2 -o 2.ghost
    expect 0 chicane diff --laps --json 1.ghost 2.ghost
    json_has ".delta_ms == $difference"
    expect 0 chicane diff --laps --json a.replay 2.ghost
    json_has '.delta_ms == 0 and .laps[0].a_lap == 2'
    chicane replay info 2.ghost | grep -q '^  lap 2 '
    expect 2 chicane diff --laps a.replay --lap 1 --lap 3
    says 'no completed lap 3'
    expect 2 chicane diff --laps 1.ghost
    says 'no two completed laps'
}

test_two_cars_of_one_race_can_be_compared() {
    lap_twice a.replay --rivals 1
    expect 0 chicane export a.replay --follow 1 -o rival.ghost
    expect 0 chicane diff --laps --json a.replay --follow 0 --follow 1
    json_has ".b.name == \"AI 1\" and .laps[0].b_ms == $(info rival.ghost 'laps_ms[0]') and .laps[0].a_ms == $(info a.replay 'laps_ms[0]')"
}

test_coasting_after_time_is_up_does_not_count() {
    printf 'tick,steer,throttle,brake\n0,0,90,0\n9000,0,0,0\n' | chicane race --driver - -o a.replay
    equal "$(info a.replay result)" timeout
    expect 0 chicane diff --laps --json a.replay a.replay
    json_has '.a.time_ms <= 75000 and .a.time_ms > 70000 and (.whole | not)'
}

test_unfinished_races_are_compared_as_far_as_both_went() {
    lap_twice a.replay
    lap_twice b.replay --ticks 4000
    expect 0 chicane diff --laps --json a.replay b.replay
    json_has '(.whole | not) and .delta_ms == 0 and (.laps | map(.whole)) == [true, false]'
    lap_twice c.replay --ticks 100
    expect 2 chicane diff --laps a.replay c.replay
    says 'no stretch of road in common'
}

test_rank_orders_each_setup_and_sets_aside_with_the_reason() {
    mkdir in
    lap_twice in/slow.replay --driver classic-ai --name Slow
    lap_twice in/quick.replay --name Quick
    lap_twice in/tied.replay --name Tied --lean
    lap_twice in/bison.replay --car bison
    lap_twice in/short.replay --ticks 900
    chicane track show corsa | sed 's/^grip_percent.*/grip_percent: 170/' >car.yaml
    chicane track show grand-tour | sed 's/radius: 110/radius: 500/' >track.yaml
    lap_twice in/car.replay --car car.yaml
    lap_twice in/track.replay --track track.yaml
    expect 0 chicane race --resume in/slow.replay --at 20 --driver ai -o - --lean
    chicane replay expand - -o in/resumed.replay <out
    local standings='map("\(.file[3:-7]) \(.rank // .reason)") | sort | join(", ")'

    expect 0 chicane replay rank in --json
    equal "$(jq -rs "$standings" out)" 'bison 1, car altered_car, quick 1, resumed resumed, short unfinished, slow 3, tied 1, track altered_track'
    json_has ".name != \"Slow\" or .reason != null or .gap_ms == $(($(info in/slow.replay time_ms) - $(info in/quick.replay time_ms)))"
    expect 0 chicane replay rank in --json --setup in/track.replay
    equal "$(jq -rs "map(select(.rank)) | $standings" out)" 'track 1'
    head -c 20000 in/quick.replay >in/cut.replay
    expect 3 chicane replay rank in --csv --setup in/quick.replay
    equal "$(cut -d, -f1,2 out | sed -n 1,4p | xargs)" 'rank,name 1,Quick 1,Tied 3,Slow'
    grep -q 'bison.*other_setup' out
    expect 3 chicane replay rank in
    grep -qE '^ +3 .*Slow' out
    grep -q 'resumed.replay: it was resumed' out
}

test_rank_lines_up_names_in_any_script() {
    lap_twice a.replay --name Zoë
    lap_twice b.replay --name 山田
    expect 0 chicane replay rank a.replay b.replay
    grep -qE 'Zoë {15}a.replay' out
    grep -qE '山田 {14}b.replay' out
}

test_a_recording_is_not_taken_for_a_track_or_a_car() {
    lap_twice a.replay
    expect 2 chicane track map a.replay -o map.png
    says 'a.replay: this is a recording, and not a track'
    expect 2 chicane race --driver ai --car a.replay -o b.replay
    says 'a.replay: this is a recording, and not a car'
}

test_a_drivers_name_stays_text() {
    local names=('<script>' '=1+1' $'\e[2J\e]0;x\a' '</script><img src=x>') i
    for i in "${!names[@]}"; do
        expect 0 chicane race --driver ai --laps 1 --name "${names[i]}" -o "$i.replay"
        expect 0 chicane export "$i.replay" -o "$i.ghost"
    done
    chicane replay rank . --csv >ranks.csv
    grep -qF "'=1+1" ranks.csv
    expect 1 grep -E '(^|,)"?=' ranks.csv
    { chicane replay rank . && chicane replay rank . --json && chicane diff --laps 1.ghost 2.ghost && chicane replay info 2.*; } >terminal
    grep -qF '[2J' terminal
    expect 1 grep -q $'[\e\a]' terminal ranks.csv
    expect 0 chicane diff --laps 0.replay 3.ghost -o report.html
    equal "$(grep -o '<script\|</script\|<img' report.html | xargs)" '<script </script <script </script'
}

test_track_map_draws_every_stage_or_one() {
    expect 0 chicane track map grand-tour -o all.png
    expect 0 chicane track map grand-tour --stage 'frost pass' -o one.png
    equal "$(probe_video all.png width,height)" 1920,1200
    expect 1 cmp all.png one.png
    expect 2 chicane track map grand-tour --stage 16 -o none.png
    says 'Frost Pass'
    only_files all.png one.png
}
