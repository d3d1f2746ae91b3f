# Stunts tracks and LayOut exports, read as their games read them.

made_up_trk() {
    bash "$ROOT/tests/cli/made-up-trk" "$@"
}

# Races a Stunts track, and the YAML that it is imported as. Both must give the same race.
race_both_ways() {
    chicane track import "$1" -f -o imported.yaml 2>notes
    expect 0 chicane race --track imported.yaml --driver ai --laps 1 --ticks 12000 --json
    jq -c '[.setup_hash, .state_hash]' out >imported.json
    expect 0 chicane race --track "$1" --driver ai --laps 1 --ticks 12000 --json
    equal "$(jq -c '[.setup_hash, .state_hash]' out)" "$(<imported.json)"
    json_has '.result == "finished" and .resets == 0 and .penalty_ms == 0'
}

# refused_both_ways TRACK MESSAGE
refused_both_ways() {
    expect 0 chicane track import "$1" -f -o imported.yaml
    local file
    for file in "$1" imported.yaml; do
        expect 2 chicane track check "$file"
        says "$2"
    done
}

test_a_large_piece_is_not_entered_by_a_cell_without_its_filler() {
    local byte
    for byte in 00 99 ff fd; do
        made_up_trk "2,3=$byte" >a.trk
        refused_both_ways a.trk "cell 2,4: the 'straight' is a dead end"
    done
    made_up_trk 2,3=04 >a.trk
    refused_both_ways a.trk "cell 2,3: the 'straight' is a dead end"
}

test_a_large_piece_is_not_entered_by_a_slope() {
    made_up_trk t1,3=0d t2,3=09 t3,3=0c t1,4=0e t2,4=07 t3,4=0b >a.trk
    refused_both_ways a.trk "cell 2,4: the 'slope-road' is a dead end"
    expect 0 chicane track import a.trk -o -
    says "cell 2,3 of the 'loop' at 2,2, which is a slope"
}

test_a_large_piece_is_left_by_its_far_end_even_without_that_filler() {
    # The corner at 1,7 is entered in its own cell, and left through 2,8.
    made_up_trk bare 1,5=b3 1,6=04 1,7=0c 2,7=ff 1,8=fe 3,8=09 3,{5..7}=04 3,4=07 2,4=05 1,4=06 >a.trk
    race_both_ways a.trk
    grep -qF "cell 2,8 of the 'wide-right' at 1,7, which lacks its filler" notes
}

test_a_large_piece_neither_blocks_nor_joins_a_road_that_overwrites_it() {
    made_up_trk >plain.trk
    race_both_ways plain.trk
    local time_ms
    time_ms=$(jq .time_ms out)
    # The high side of a banked corner would stand across the road, in 2,3 and 2,4.
    made_up_trk 1,3=35 1,4=fe >a.trk
    race_both_ways a.trk
    json_has ".time_ms == $time_ms"
    # A split's straight lane would be a second way through those cells.
    made_up_trk 2,{2,3}=04 1,3=57 1,4=fe >a.trk
    race_both_ways a.trk
    expect 0 chicane track check --json a.trk
    json_has '.splits == 0'
}

test_a_large_piece_stands_on_the_hill_where_its_cell_is_a_hilltop() {
    made_up_trk t9,9=0d t10,9=09 t11,9=0c t9,10=0a t10,10=06 t11,10=08 t9,11=0e t10,11=07 t11,11=0b \
        9,9=3f 10,9=ff 9,10=fe 10,10=fd >a.trk
    expect 0 chicane track import a.trk -o -
    equal "$(grep 'model: chicane' out)" \
        '  - {at: [9, 9], model: chicane-right, facing: east, omit: [[1, 0], [0, 1], [1, 1]]}
  - {at: [9, 9], model: chicane-right, facing: east, height: 1, omit: [[0, 0], [1, 0], [0, 1]]}'
}

test_a_piece_does_not_move_the_fence_by_hanging_over_the_edge() {
    made_up_trk 29,29=0a >a.trk
    expect 0 chicane track check --json a.trk
    json_has '.cells == [30, 30]'
}

test_an_import_lists_the_elements_that_it_leaves_out() {
    made_up_trk t9,9=0d t10,9=09 t11,9=0c t9,10=0e t10,10=07 t11,10=0b 10,9=99 20,20=fe >a.trk
    printf 'smdf\0\0\0\0Autr\2\0Me' >>a.trk
    expect 0 chicane track import a.trk -o a.yaml
    says "the 'pines' at 10,9, which is on a slope"
    says 'the filler at 20,20, which belongs to no large piece'
    equal "$(sed 's/^chicane track:/#/' err)"$'\n# By "Me"' "$(grep '^#' a.yaml)"
}

# On paper the route turns left at the split, into half a loop. The road goes straight on, up a
# ramp that overwrites the split, and lands on a banked corner.
test_the_ai_takes_the_road_that_is_there_when_the_route_has_none() {
    made_up_trk bare 5,12=01 5,11=04 5,10=4a 5,9=04 4,7=57 4,8=fe 5,8=fd \
        3,7=06 3,8=40 3,10=08 {4,6,7},10=05 \
        5,7=26 5,4=34 6,4=ff 5,5=fe 6,5=fd 7,4=2f 8,4=07 8,{5..9}=04 \
        8,10=4b 8,{11,12}=04 8,13=09 {6,7},13=05 5,13=08 >a.trk
    race_both_ways a.trk
    expect 0 chicane track check --json a.trk
    json_has '.jumps == 1'
}

test_the_ai_finishes_the_community_tracks_whose_pieces_overlap() {
    local samples=${STUNTS_TRACKS-} file
    [[ -d $samples ]] || skip
    for file in ZCT077.TRK ZCT106.TRK r4k12.trk r4k39.trk r4k51.trk r4k57.trk; do
        race_both_ways "$samples/$file"
        grep -q 'omit:' imported.yaml
    done
}

test_any_character_may_be_in_a_stunts_title_or_author() {
    local LC_ALL=C character title file
    for character in '\xe2\x80\xa8' '\xe2\x80\xa9' '\xc2\x85' '\xc2\x80' '\xc2\x9f' '\xef\xbb\xbf' \
        '\xef\xbf\xbe' '\xef\xbf\xbf' '\xf0\x9f\x8f\x81' '"' '\x5c'; do
        printf -v title 'A %b b: [' "$character"
        { made_up_trk && printf '[smdf]\ntitle=%s\nauthor=%s\n' "$title" "$title"; } >a.trk
        expect 0 chicane track import a.trk -f -o a.yaml
        for file in a.trk a.yaml; do
            expect 0 chicane track check --json "$file"
            equal "$(jq -r .name out)" "$title"
        done
    done
}

test_a_layout_export_is_imported_with_its_compromises_listed() {
    "$ROOT/tests/cli/made-up-layout" >outrun_data.bin
    expect 0 chicane track import outrun_data.bin -o layout.yaml
    says 'bends opened to the least radius of 64 m: 1'
    says "sprite type 32, whose art is not in the file, is 'tree'"
    says 'Not mapped: changes of the horizon: 1'
    equal "$(sed 's/^chicane track:/#/' err)" "$(grep '^#' layout.yaml)"
    # 0.8 radians in 400 m, of which 64 go on easing; the rightmost stage is first in the file.
    equal "$(grep -E 'name: Stage 2|: 400, radius' layout.yaml | head -n 5 | xargs)" \
        '- {right: 400, radius: 420} - name: Stage 2A - {right: 400, radius: 420} - name: Stage 2B - {left: 400, radius: 420}'
    grep -qF '{straight: 168, climb: 11.6, hump: -0.9}' layout.yaml
    grep -qF '{straight: 320, width: 14}' layout.yaml
    grep -qF '{object: pine, side: right, every: 24, offset: 7}' layout.yaml
    grep -qF "zenith: '#0041c5'" layout.yaml
    expect 0 chicane track check --json layout.yaml
    json_has '[.stages[].next] == [[2,3],[4,5],[5,6],[7,8],[8,9],[9,10],[11,12],[12,13],[13,14],[14,15],[],[],[],[],[]]'
    expect 0 chicane race --track layout.yaml --driver ai --json
    json_has '.result == "finished"'
    expect 0 chicane track import - -o - <outrun_data.bin
    expect 2 chicane race --track outrun_data.bin
    says "convert it with 'chicane track import'"
}

test_a_damaged_layout_export_is_refused_at_its_byte() {
    "$ROOT/tests/cli/made-up-layout" >whole.bin
    head -c 100000 whole.bin >cut.bin
    expect 2 chicane track import cut.bin -o a.yaml
    says 'the path of stage 11 is past the end'
    cp whole.bin bad.bin && damage bad.bin 13
    expect 2 chicane track import bad.bin -o a.yaml
    says 'bad.bin: byte 13: the record of stage 2 points outside'
    cp whole.bin bad.bin && damage bad.bin 3
    expect 2 chicane track import bad.bin -o a.yaml
    says 'its version is 84'
    echo '<layout/>' >project.xml
    expect 2 chicane track import project.xml -o a.yaml
    says 'export the project for CannonBall'
    only_files bad.bin cut.bin project.xml whole.bin
}

# Imports an export with these settings of made-up-layout, and drives its first stage.
drive_layout() {
    "$ROOT/tests/cli/made-up-layout" "$1" >a.bin
    expect 0 chicane track import a.bin -f -o a.yaml
    cp err notes
    chicane race --track a.yaml --driver ai --traffic 0 --ticks 3600 -f -o a.replay 2>/dev/null
    chicane export a.replay --format jsonl -f -o drive.jsonl
}

# height_is METRES HEIGHT [TOLERANCE]: that of the road, so far into the drive.
height_is() {
    local height
    height=$(jq -s "first(.[] | select(.distance_m >= $1)).y_m" drive.jsonl)
    jq -ne "$height - $2 | fabs <= ${3:-0.5}" >/dev/null || fail "at $1 m the road is $height m high, not $2"
}

# The lengths in these tests are those that CannonBall's road code gives at one position, of 2 m,
# a frame. A slope is an entry over 4096.
test_a_layout_height_entry_is_a_change_of_slope() {
    # Five entries of 68 m, of which the first and the last are half as steep.
    drive_layout '{"heights": [[600, 0, 16, [1, 1], [256, 0, 0, 0, -256, 0, 0, 0, 0, 0, 0]]]}'
    height_is 1200 0
    height_is 1370 8.5 1
    height_is 1560 17
    height_is 2500 17
}

test_only_the_first_zero_after_a_layout_slope_has_its_multiplier() {
    # Eight zeros of 34 m; then 102 m, a zero of 102 m and one of 34 m, and 68 m.
    drive_layout '{"heights": [[600, 0, 8, [2, 3], [0, 0, 0, 0, 0, 0, 0, 0, 256, 0, 0, -256, 0, 0, 0, 0, 0, 0]]]}'
    height_is 1470 0
    height_is 1630 6.9 1
    height_is 1790 13.8
    height_is 2500 13.8
}

test_a_layout_slope_is_held_for_its_delay() {
    # 86 m to take on the slope, 202 m of it, and 86 m to level out.
    drive_layout '{"heights": [[600, 1, 20, 600, [512, 512]]]}'
    height_is 1387 18 1.5
    height_is 1590 36
}

test_a_layout_pattern_of_type_3_has_six_short_entries_and_then_holds() {
    # The editor's defaults: 108 m, 84 m of hold, and 86 m.
    drive_layout '{"heights": [[600, 3, 20, 250, [0, 0, 0, 0, 0, 0, 512, 512, 512, 512, 512, 512, 512]]]}'
    height_is 1200 0
    height_is 1490 22.6
    height_is 2500 22.6
}

test_a_layout_horizon_leaves_the_road_flat() {
    drive_layout '{"heights": [[600, 2, 20, 250, [512, 512]], [800, 4, 10, 900, []]]}'
    jq -se 'all(.y_m == 0)' drive.jsonl
    grep -qF 'changes of the horizon: 2' notes
}

test_the_last_six_entries_of_a_layout_pattern_are_never_driven() {
    drive_layout '{"heights": [[600, 0, 16, [1, 1], [512, -512, 512, 512, 512, 512, 512, 512]]]}'
    height_is 1350 8.5
    height_is 2500 8.5
}

test_a_layout_height_point_is_ignored_until_the_pattern_before_it_ends() {
    local climb='0, 16, [1, 1], [256, 0, 0, 0, -256, 0, 0, 0, 0, 0, 0]' fall='1, 20, 250, [-512, -512]'
    drive_layout "{\"heights\": [[600, $climb], [760, $fall], [780, $fall]]}"
    height_is 1550 17
    height_is 2500 -4.25
    grep -qF 'height points within a pattern that is still running: 1' notes
    # A horizon takes its time too.
    drive_layout "{\"heights\": [[600, 2, 20, 250, [512, 512]], [700, $fall], [800, 4, 20, 900, []], [830, $fall]]}"
    height_is 2500 0
}

test_layout_height_pattern_0_repeats_where_no_other_runs() {
    drive_layout '{"heights": [], "idle": [0, 32, [1, 1], [256, -256, -256, 256, 0, 0, 0, 0, 0, 0]]}'
    height_is 1360 8.5 1
    height_is 1632 0 1
    height_is 1904 8.5 1
}

test_a_layout_height_pattern_of_no_length_is_refused() {
    local pattern
    for pattern in '1, 0, 250, [512, 512]' '0, 4, [1, 0], [256, 0, 0, 0, 0, 0, 0]'; do
        "$ROOT/tests/cli/made-up-layout" "{\"heights\": [[600, $pattern]]}" >a.bin
        expect 2 chicane track import a.bin -o a.yaml
        says 'a height pattern of stage 1 has a step or a multiplier of 0'
    done
}

test_layout_scenery_is_what_its_type_names() {
    # A palm, a pine, a cactus, water, clouds, an arch's top, a windmill, a bush, a rock and a sign.
    drive_layout '{"sprites": [[15, -20], [29, 20], [110, -30], [62, -40], [115, 10], [47, 0], [41, 50], [24, 18], [85, -25], [35, 22]]}'
    equal "$(grep -o 'object: [a-z_]*\(, side: [a-z]*\)\?' a.yaml | sed 's/[a-z]*: //g; s/, /:/' | awk '!seen[$0]++' | xargs)" \
        'palm:left pine:right cactus:left arch windmill:right bush:right rock:left billboard:right'
    equal "$(grep 'water:' a.yaml | xargs)" 'water: left'
    grep -qF 'Not mapped: sprite type 115' notes
}

test_every_layout_sprite_type_gives_a_track_that_compiles() {
    local first
    for ((first = 0; first < 256; first += 16)); do
        "$ROOT/tests/cli/made-up-layout" "$(jq -nc "{sprites: [range($first; $first + 16) | [., 20]]}")" >a.bin
        expect 0 chicane track import a.bin -f -o a.yaml
        equal "$(grep -c 'sprite type' err)" 16
        expect 0 chicane track check a.yaml
    done
}
