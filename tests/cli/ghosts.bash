# Ghost files, and ghosts in pictures.

# follows_within_a_centimetre REPLAY GHOST ROWS [EXPORT-OPTION]...
follows_within_a_centimetre() {
    paste -d, <(chicane export "$1" --format csv -o - "${@:4}") <(chicane export "$2" --format csv -o -) |
        awk -F, -v rows="$3" 'NR == 1 { n = NF / 2; for (i = 1; i <= n; i++) at[$i] = i; next }
            function off(name) { return $at[name] - $(at[name] + n) }
            off("x_m")^2 + off("y_m")^2 + off("z_m")^2 > 0.01^2 || off("speed_kmh")^2 > 0.11^2 || off("qy")^2 > 0.01^2 ||
            off("tick") || off("car") || off("steer") || off("brake") || off("lap") || off("race_time_ms") { print; exit 1 }
            END { if (NR - 1 != rows) { print NR - 1 " rows"; exit 1 } }'
}

test_a_ghost_stays_within_a_centimetre_for_an_hour_in_8_kb_a_minute() {
    record a.replay 216000 --laps 0 --stage 8 --traffic 8
    expect 0 chicane export a.replay -o a.ghost
    follows_within_a_centimetre a.replay a.ghost 216001
    (($(wc -c <a.ghost) <= 60 * 8000))
}

test_a_ghost_follows_through_forks_and_crashes() {
    local name
    for name in forks-rivals erratic-arcade tumble; do
        expect 0 chicane export "$ROOT/tests/golden/$name.replay" -o "$name.ghost"
        follows_within_a_centimetre "$ROOT/tests/golden/$name.replay" "$name.ghost" $(($(info "$name.ghost" ticks) + 1)) --follow 0
    done
    expect 0 chicane export "$ROOT/tests/golden/forks-rivals.replay" --follow 3 --from t900 --to t1500 -o part.ghost
    follows_within_a_centimetre "$ROOT/tests/golden/forks-rivals.replay" part.ghost 600 --follow 3 --from t900 --to t1500
    expect 2 chicane export part.ghost -o a.mp4
    says 'this is a ghost'
}

test_a_race_has_one_time_wherever_it_is_shown() {
    expect 0 chicane race --driver ai --laps 2 --stage 8 -o a.replay
    expect 0 chicane export a.replay -o a.ghost
    local time file
    time=$(info a.replay time_ms)
    equal "$(info a.ghost time_ms)" "$time"
    equal "$(info a.ghost laps_ms)" "$(info a.replay laps_ms)"
    equal "$(info a.ghost setup_hash)" "$(info a.replay setup_hash)"
    for file in a.replay a.ghost; do
        equal "$(chicane export "$file" --format jsonl -o - | tail -n 1 | jq .race_time_ms)" "$time"
    done
    expect 0 chicane diff --laps --json a.replay a.ghost
    json_has ".a.time_ms == $time and .b.time_ms == $time and .delta_ms == 0"
    equal "$(chicane replay rank --json a.replay | jq .time_ms)" "$time"
}

test_a_ghost_of_another_road_is_refused_naming_both() {
    record other.replay 10 --track "$ROOT/tests/golden/sources/proving-ground.yaml" --laps 1
    record frost.replay 10 --laps 1 --stage 8
    record a.replay 10 --laps 1
    expect 0 chicane export other.replay -o other.ghost
    expect 2 chicane race --driver ai --laps 1 --ghost other.ghost -o b.replay
    says "'$(info other.replay track)'"
    says "'Grand Tour'"
    expect 2 chicane render a.replay --ghost frost.replay --null
    says "'Frost Pass'"
    says "'Palm Parade'"
    expect 2 chicane diff --laps a.replay other.ghost
    says 'another road'
    [[ ! -e b.replay ]]
}

test_a_ghost_outlives_changes_of_scenery_car_and_traffic() {
    record a.replay 400 --laps 1 --car bison --traffic 3
    chicane track show grand-tour | sed 's/object: flag/object: cactus/' >mine.yaml
    record b.replay 400 --laps 5 --track mine.yaml
    expect 0 chicane render b.replay --ghost a.replay --tick 390 --size 64x36 --null
}

test_eight_ghosts_show_on_every_model_and_change_no_state() {
    local ghosts=() i model
    for i in {1..8}; do
        record "$i.replay" 500 --laps 1 --car stiletto --seed "$i" --name "Driver $i"
        ghosts+=(--ghost "$i.replay")
    done
    record alone.replay 500 --laps 1
    record haunted.replay 500 --laps 1 "${ghosts[@]}"
    cmp alone.replay haunted.replay
    expect 0 chicane export 1.replay -o 1.ghost
    for model in pc 32x megacd; do
        frame() {
            chicane render alone.replay --model "$model" --size 320x224 --tick 450 --hash "$@"
        }
        [[ $(frame --no-hud --ghost 1.replay) != "$(frame --no-hud)" && $(frame "${ghosts[@]}") != "$(frame --ghost 1.replay)" ]]
        equal "$(frame --ghost 1.ghost)" "$(frame --ghost 1.replay)"
    done
    expect 0 chicane export alone.replay --from 7 --to 7.2 --size 160x90 -o alone.mp4
    expect 0 chicane export alone.replay --from 7 --to 7.2 --size 160x90 -o haunted.mp4 "${ghosts[@]}"
    expect 1 cmp alone.mp4 haunted.mp4
}

test_a_damaged_ghost_is_refused_and_a_cut_one_is_used() {
    record a.replay 3000 --laps 1
    expect 0 chicane export a.replay -o a.ghost
    head -c -200 a.ghost >cut.ghost
    expect 0 chicane render a.replay --ghost cut.ghost --tick 5 --size 64x36 --null
    says cut.ghost
    damage a.ghost $(($(wc -c <a.ghost) - 900))
    expect 4 chicane render a.replay --ghost a.ghost --tick 5 --null
    says a.ghost
}

# amateurs FOLDER COUNT RACE-OPTION...
amateurs() {
    local i
    mkdir -p "$1"
    for ((i = 11; i < 11 + $2; i++)); do
        expect 0 chicane race --driver amateur-ai --laps 1 --seed "$i" "${@:3}" -o "$1/$i.replay"
    done
}

test_a_folder_is_its_replays_and_ghosts_in_order_but_for_the_replay_itself() {
    local frame=(chicane render field/11.replay --tick 390 --size 160x90 --hash) listed
    amateurs field 3 --ticks 400
    mkdir field/more
    expect 0 chicane export field/13.replay -o field/more/13.ghost
    rm field/13.replay
    echo 'not a ghost' >field/notes.txt
    listed=$("${frame[@]}" --ghost field/12.replay --ghost field/more/13.ghost)
    equal "$("${frame[@]}" --ghost field 2>&1)" "$listed"
    [[ $("${frame[@]}" --ghost field/more --ghost field/12.replay) != "$listed" ]]

    echo 'not a replay' >field/foreign.replay
    record field/frost.replay 10 --laps 1 --stage 8
    expect 0 "${frame[@]}" --ghost field
    says 'left out: field/foreign.replay'
    says 'left out: field/frost.replay: is on another road'
    equal "$("${frame[@]}" --ghost field 2>/dev/null)" "$listed"
    mkdir empty
    expect 2 "${frame[@]}" --ghost empty
    says 'empty: there is no other replay or ghost of this race'
    expect 2 chicane export field/11.replay --ghost field -o report.html
    says 'limit of 1 in a report'
}

test_a_thousand_ghosts_are_drawn_and_one_more_is_refused_unread() {
    record a.replay 5 --laps 1
    mkdir field
    expect 0 chicane export a.replay -o a.ghost
    tee field/{1..1000}.ghost <a.ghost >/dev/null
    expect 0 chicane render a.replay --ghost field --tick 3 --size 160x90 --model pc,32x,megacd --null
    expect 2 chicane render a.replay --ghost missing.ghost --ghost field --null
    says 'field: that makes 1001 ghosts, and the limit is 1000'
}

test_a_field_is_the_same_for_any_thread_count_range_and_locale() {
    local track frames
    for track in grand-tour funfair; do
        amateurs "$track" 9 --ticks 500 --track "$track" --name '山田 Ωж'
        record "$track.replay" 500 --laps 1 --track "$track" --name Дарья
        frames=(chicane render "$track.replay" --ghost "$track" --size 480x112 --model 'pc,32x,megacd' --hash --to t484)
        equal "$("${frames[@]}" --from t476 -j1 | tail -n 5)" "$(LC_ALL=ja_JP.UTF-8 "${frames[@]}" --from t479 -j3)"
    done
}

test_names_show_in_their_own_script_on_every_model_and_as_boxes_without_fonts() {
    local model
    record a.replay 300 --laps 1
    record one.replay 300 --laps 1 --name 山田
    record two.replay 300 --laps 1 --name 太郎
    echo '<fontconfig><cachedir>cache</cachedir></fontconfig>' >none.conf
    for model in pc 32x megacd; do
        frame() {
            chicane render a.replay --model "$model" --size 320x224 --tick 290 --hash --ghost "$1"
        }
        [[ $(frame one.replay) != "$(frame two.replay)" ]]
        equal "$(FONTCONFIG_FILE=$PWD/none.conf frame one.replay)" "$(FONTCONFIG_FILE=$PWD/none.conf frame two.replay)"
    done
    # Fontconfig would complain of this, if it were ever started.
    FONTCONFIG_FILE=$PWD/missing.conf chicane render a.replay --ghost a.replay --size 64x36 --tick 290 --null 2>messages
    [[ ! -s messages ]]
}

test_a_followed_ghost_looks_like_its_own_replay() {
    local track
    for track in grand-tour funfair; do
        amateurs "$track" 2 --ticks 900 --track "$track"
        expect 0 chicane export "$track/12.replay" -o "$track.ghost"
        chicane render "$track/11.replay" --ghost "$track.ghost" --follow ghost:1 --tick 880 --no-hud --size 160x90 -f -o followed.png
        chicane render "$track/12.replay" --tick 880 --no-hud --size 160x90 -f -o own.png
        chicane render "$track/11.replay" --tick 880 --no-hud --size 160x90 -f -o other.png
        (($(likeness_db followed.png own.png) > $(likeness_db followed.png other.png) + 5))
    done
}

# Of the top two fifths of two pictures, above the cars.
likeness_db() {
    ffmpeg -i "$1" -i "$2" -lavfi '[0]crop=iw:ih*2/5:0:0[a];[1]crop=iw:ih*2/5:0:0[b];[a][b]psnr' -f null - 2>&1 |
        sed -n 's/average:inf/average:99/; s/.*average:\([0-9]*\).*/\1/p'
}

test_update_sees_a_change_in_a_folder_of_ghosts() {
    local film=(chicane export a.replay --ghost field --from t300 --size 160x90 --update -o a.y4m)
    record a.replay 303 --laps 1
    amateurs field 2 --ticks 303
    expect 0 "${film[@]}"
    cp a.y4m both.y4m
    rm field/12.replay
    expect 0 "${film[@]}"
    expect 1 cmp a.y4m both.y4m
}
