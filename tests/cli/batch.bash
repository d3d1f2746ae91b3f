# Exporting many replays at once.

count_videos() {
    find videos -name '*.mp4' 2>/dev/null | wc -l
}

has_videos() {
    [[ -d videos ]] && (($(count_videos) >= $1))
}

test_a_killed_batch_is_finished_by_update_and_bad_replays_fail_alone() {
    mkdir in
    local names=('with space' '100%d' 'a:b' '競走') i video
    record short.replay 40
    for i in {1..100}; do
        cp short.replay "in/${names[i % 4]} $i.replay"
    done
    damage 'in/a:b 2.replay' 9000
    damage 'in/競走 51.replay' $(($(wc -c <short.replay) - 100))
    echo rubbish >'in/with space 100.replay'
    local batch=(chicane export in --out-dir videos --format mp4 --model 32x --size 64x44 --preset ultrafast -j 2)
    "${batch[@]}" &
    await has_videos 30
    kill -KILL $!
    wait $! || true
    # POSIX has no nameless files, so there a kill leaves the drafts that were open.
    [[ $BUILD != */portable ]] || rm -f videos/.chicane-*
    local before
    before=$(count_videos)
    ((before < 97))
    expect 2 "${batch[@]}" --update --json
    says 'a:b 2.replay'
    says '競走 51.replay'
    says 'with space 100.replay'
    # The kill may have come between a video and its stamp, for each of the two at work.
    (($(jq -s 'map(select(.skipped)) | length' out) >= before - 2))
    equal "$(find videos -maxdepth 1 -type f | wc -l)" 97
    for video in videos/*.mp4; do
        equal "$(probe_video "$video" nb_read_packets)" 40
    done
    expect 2 "${batch[@]}" --update
    says '0 made, 97 up to date, 3 failed'
}

test_update_remakes_what_has_changed() {
    record a.replay 20
    record b.replay 30
    local batch=(chicane export a.replay b.replay --out-dir made/here --format csv)
    expect 0 "${batch[@]}"
    expect 2 "${batch[@]}"
    says 'already exists'
    touch a.replay
    record b.replay 40 -f
    expect 0 "${batch[@]}" --update --json
    json_has '.skipped == (.file == "a.replay")'
    equal "$(wc -l <made/here/b.csv)" 42
    expect 0 "${batch[@]}" --update --to t9
    says '2 made'
    rm made/here/a.csv
    expect 0 "${batch[@]}" --to t9 --update -j 1
    says '1 made, 1 up to date'
}

test_inputs_with_one_name_do_not_collide() {
    mkdir -p ada bob x/c y/c
    local i=0 path
    for path in ada/run bob/Run x/c/run y/c/run other; do
        record "$path.replay" $((++i))
    done
    expect 0 chicane export . other.replay --out-dir made --format csv
    equal "$(wc -l made/*.csv | awk '/csv/ { print $1 - 2 }' | sort | xargs)" '1 2 3 4 5'
    ls made/{ada-run,bob-Run,other}.csv
}

test_shards_cover_a_batch_once_and_evenly_by_duration() {
    local ticks shard
    for ticks in 900 500 400 300 301 299 100; do
        record "$ticks.replay" "$ticks"
    done
    for shard in 1 2 3; do
        expect 0 chicane export . --out-dir made --format wav --shard "$shard/3" --json
        jq -se 'map(.file[2:-7] | tonumber) | add | . >= 800 and . <= 1000' out
    done
    equal "$(find made -name '*.wav' | wc -l)" 7
    expect 2 chicane export . --out-dir made --format wav --shard 0/3
}
