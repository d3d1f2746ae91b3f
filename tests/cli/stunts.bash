# Stunt tracks, through every tool.

write_ring() {
    printf 'name: Ring\ntiles: [{at: [2, 5], model: start}, %s, right, right, {model: straight, count: 2}, right, right]\n%s\n' "$1" "${2:-}" >ring.yaml
}

test_the_ai_drives_the_built_in_stunt_tracks_cleanly() {
    local track
    for track in funfair ridge-run skyway; do
        expect 0 chicane race --track "$track" --driver ai --json
        json_has '.result == "finished" and .resets == 0 and .penalty_ms == 0 and .laps == 1'
    done
}

test_the_ai_gives_up_on_a_stunt_that_it_cannot_pass() {
    printf '%s\n' 'name: Slug' 'gears: [{top_kmh: 60, pull_mps2: 3}]' >slug.yaml
    expect 0 timeout 120 chicane race --track funfair --car slug.yaml --driver ai --json -o a.replay
    says 'the AI gives up: it has not got past'
    json_has '.result == "stopped" and .resets > 0 and .ticks > 18000 and .ticks < 40000'
    expect 0 chicane replay verify a.replay
}

test_a_stunts_track_is_the_same_however_it_comes() {
    bash "$ROOT/tests/cli/made-up-trk" >MADEUP.TRK
    bash "$ROOT/tests/cli/made-up-trk" rpl >lap.Rpl
    mkdir lower
    cp MADEUP.TRK lower/MADEUP.trk
    { cat MADEUP.TRK && printf 'smdf\0\0\0\0Titl\6\0MADEUP'; } >chunks.trk
    { cat MADEUP.TRK && printf '[smdf]\r\ntitle=MADEUP\r\n'; } >lines.trk
    cp chunks.trk unnamed
    expect 0 chicane track import MADEUP.TRK -o imported.yaml
    expect 0 chicane track check --json MADEUP.TRK
    json_has '.start == [2, 5] and .heading == "N"'
    local file
    for file in MADEUP.TRK lower/MADEUP.trk lap.Rpl chunks.trk lines.trk unnamed imported.yaml; do
        expect 0 chicane race --track "$file" --driver ai --json
        json_has '.result == "finished" and .track == "MADEUP"'
        jq -r '.setup_hash + .state_hash' out >>hashes
    done
    equal "$(sort -u hashes | wc -l)" 1
}

test_a_flawed_stunts_track_is_explained_and_can_still_be_mapped() {
    bash "$ROOT/tests/cli/made-up-trk" >a.trk
    head -c 1000 a.trk >short.trk
    expect 2 chicane track check short.trk
    says 'short.trk: is cut short'
    printf '\0' | dd of=a.trk bs=1 seek=$(((29 - 4) * 30 + 3)) conv=notrunc status=none
    expect 2 chicane track check a.trk
    says 'a.trk: cell 3,3'
    expect 0 chicane track map a.trk -o a.png
    says 'cannot be raced'
    expect 2 chicane race --track a.trk --driver ai -o a.replay
    only_files a.png a.trk short.trk
}

# Below its header, INDEX.tsv has the file in column 1, and in 6 to 8 whether the track closes, its start and its heading.
test_the_community_tracks_load_as_indexed_and_the_ai_finishes_them() {
    local samples=${STUNTS_TRACKS-} file closes start heading
    [[ -d $samples ]] || skip
    while IFS=$'\t' read -r file closes start heading; do
        if [[ $closes != yes ]]; then
            expect 2 chicane track check "$samples/$file"
            says start
            continue
        fi
        expect 0 chicane track check --json "$samples/$file"
        json_has ".start == [$start] and .heading == \"$heading\""
        chicane race --track "$samples/$file" --driver ai --laps 1 --ticks 36000 --json >>races 2>/dev/null
    done < <(tail -n +2 "$samples/INDEX.tsv" | cut -f 1,6-8)
    jq -se 'length as $all | map(select(.result == "finished"))
        | length >= 0.9 * $all and (map(select(.resets + .penalty_ms == 0)) | length) >= 0.75 * $all' races
}

test_a_tile_from_an_obj_file_is_solid_and_travels_in_the_replay() {
    write_ring bump 'models: {name: bump, lanes: {path: {straight: 64}}, obj: bump.obj}'
    printf 'v -9 0 30\nv 9 0 30\nv 9 3 0\nv -9 3 0\nv -9 0 -30\nv 9 0 -30\nusemtl tarmac\nf 1 2 3 4\nf 4 3 6 5\n' >bump.obj
    expect 0 chicane race --track ring.yaml --driver ai -o a.replay
    printf '\xEF\xBB\xBF# Made by a modeller\r\nmtllib b.mtl\r\nV -9.0 0 3e1\r\nv\t9 0 30 1\r\nv 9 3 0\r\nv -9 3 0\r\nvt 0 0\r\nusemtl Tarmac\r\nf 1/1 2/1 3/1 4/1\r\nv -9 0 -30\r\nv 9 0 -30\r\nf -3 -4 \\\r\n-1 -2\r\n' >bump.obj
    expect 0 chicane race --track ring.yaml --driver ai -o b.replay
    expect 0 chicane diff a.replay b.replay
    echo 'f 1 2 7' >>bump.obj
    expect 2 chicane track check ring.yaml
    says "bump.obj:14: '7' is none of the 6 vertices"
    sed -i '$d' bump.obj
    write_ring bump 'models: {name: bump, lanes: {path: {straight: 64}}, obj: bump.obj, materials: {name: tarmak, paint: ice}}'
    expect 2 chicane track check ring.yaml
    says "ring.yaml:3"
    says "uses no material 'tarmak'"
    rm ring.yaml bump.obj
    expect 0 chicane replay verify a.replay
    expect 0 chicane export a.replay --format jsonl -o -
    jq -se 'map(.y_m) | max > 2.5' out
}

test_a_stunt_track_has_only_time_trials() {
    expect 2 chicane race --track funfair --driver ai --mode arcade
    says 'only time trials'
    expect 2 chicane race --track funfair --driver ai --traffic 2
    says 'no traffic'
    expect 2 chicane race --track ridge-run --driver ai --laps 2
    says 'just one lap'
}

test_every_tool_takes_a_stunt_replay() {
    local replay=$ROOT/tests/golden/stunt-ai.replay format
    expect 0 chicane race --track "$ROOT/tests/golden/sources/stunt-park.yaml" --driver ai --car bison -o bison.replay
    for format in ghost glb html csv wav; do
        expect 0 chicane export "$replay" -o "a.$format"
    done
    expect 0 chicane diff --laps --json a.ghost bison.replay
    json_has ".a.time_ms == $(info "$replay" time_ms) and .b.time_ms == $(info bison.replay time_ms)"
    expect 0 chicane export bison.replay --ghost a.ghost --from t500 --to t530 --model pc,32x,megacd -o a.mp4
    equal "$(probe_video a.mp4 nb_read_packets)" 30
    [[ $(chicane render bison.replay --tick 500 --no-hud --view tv --hash) != $(chicane render bison.replay --tick 500 --no-hud --view tv --hash --ghost a.ghost) ]]
    expect 0 chicane replay cut "$replay" --to t900 -o cut.replay
    expect 0 chicane replay verify cut.replay
    expect 0 chicane race --resume "$replay" --at t700 --driver ai --json
    json_has '.result == "finished"'
    chicane export "$replay" --format tape -o - | "$BUILD/probe" >a.trace
    expect 0 chicane diff "$replay" a.trace
    chicane replay inputs "$replay" | chicane race --setup "$replay" --driver - -o again.replay
    expect 0 chicane diff "$replay" again.replay
}

test_a_penalty_is_part_of_the_lap_that_earned_it() {
    local replay=$ROOT/tests/golden/stunt-short-cut.replay
    expect 0 chicane replay info --json "$replay"
    json_has '.penalty_ms > 5000 and .laps_ms == [.time_ms] and .time_ms > .penalty_ms'
    chicane replay info "$replay" | grep -q '^  penalty  *1:'
    expect 0 chicane export "$replay" -o a.ghost
    expect 0 chicane diff --laps --json a.ghost "$replay"
    json_has '.splits | length == 4'
    json_has ".a.time_ms == $(info "$replay" time_ms) and .b.time_ms == .a.time_ms"
}

test_a_model_that_is_centred_on_its_origin_is_cut_at_the_floor() {
    write_ring block 'models: {name: block, lanes: {path: {straight: 64}}, obj: block.obj}'
    # The cube that a modeller starts with, whose corners are at 1 and -1.
    printf 'v %s\n' '1 '{1,-1}' -1' '1 '{1,-1}' 1' '-1 '{1,-1}' -1' '-1 '{1,-1}' 1' >block.obj
    printf 'f %s\n' '1 5 7 3' '4 3 7 8' '8 7 5 6' '6 2 4 8' '2 1 3 4' '6 5 1 2' >>block.obj
    expect 0 chicane track check ring.yaml
    # A slope keeps its angle.
    printf 'v -9 -3 30\nv 9 -3 30\nv 9 3 -30\nv -9 3 -30\nf 1 2 3 4\n' >block.obj
    record sunk.replay 0 --track ring.yaml
    printf 'v -9 0 0\nv 9 0 0\nv 9 3 -30\nv -9 3 -30\nf 2 3 4 1\n' >block.obj
    record cut.replay 0 --track ring.yaml
    equal "$(info sunk.replay setup_hash)" "$(info cut.replay setup_hash)"
}
