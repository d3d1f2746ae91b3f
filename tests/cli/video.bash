# Each kind of video, its rate, and its pieces.

frames_of() {
    ffmpeg -v error -i "$1" -an -fps_mode passthrough -pix_fmt rgb24 -f rawvideo -
}

test_each_format_has_its_codecs_and_every_frame() {
    record a.replay 260
    local case options
    for case in 'mp4|h264,60 aac' 'mkv|ffv1,60 flac' 'webm|vp9,60 opus' 'gif|gif,25' 'y4m|rawvideo,60' \
        'mp4 --codec h265|hevc,60 aac' 'webm --codec av1|av1,60 opus' 'mkv --codec h264 --crf 30 --no-audio|h264,60'; do
        read -ra options <<<"${case%|*}"
        chicane export a.replay --from 3 --to 4 --size 96x64 --format "${options[@]}" -o - >video
        equal "$({ probe_video video codec_name,nb_read_packets && ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv=p=0 video; } | xargs)" "${case#*|}"
    done
    expect 2 chicane export a.replay --codec h264 -o a.webm
    says 'webm cannot hold h264'
    expect 2 chicane export a.replay --size 97x64 -o a.webm
    says 'even width'
}

test_a_lossless_video_equals_the_pictures_for_any_number_of_threads() {
    record a.replay 700 --rivals 2
    record b.replay 700 --car bison
    local model jobs
    for model in pc 32x megacd; do
        local options=(--from t590 --to t610 --size 333x187 --model "$model" --aspect --ghost b.replay -f)
        expect 0 chicane render a.replay "${options[@]}" -o '%d.png'
        ffmpeg -v error -start_number 590 -i '%d.png' -pix_fmt rgb24 -f rawvideo - >wanted
        for jobs in 1 5; do
            expect 0 chicane export a.replay "${options[@]}" -j "$jobs" -o a.mkv
            frames_of a.mkv | cmp - wanted
        done
    done
    for jobs in 1 5; do
        expect 0 chicane export a.replay --from 9 --size 96x64 -j "$jobs" -o "$jobs.mp4"
    done
    cmp 1.mp4 5.mp4
}

test_any_rate_keeps_the_length_and_the_sound() {
    record a.replay 600
    local case
    for case in 30:30/1,300 59.94:60000/1001,600 24000/1001:24000/1001,240 12,5:25/2,125; do
        expect 0 chicane export a.replay --fps "${case%:*}" --size 64x44 --model 32x -f -o a.mp4
        equal "$(probe_video a.mp4 r_frame_rate,nb_read_packets)" "${case#*:}"
        equal "$(ffprobe -v error -select_streams a -show_entries stream=duration -of csv=p=0 a.mp4)" 10.000000
    done
}

test_slow_motion_draws_between_the_ticks() {
    record a.replay 700
    expect 0 chicane export a.replay --from t600 --to t605 --speed 0.25 --size 160x90 -o slow.mkv
    expect 0 chicane export a.replay --from t600 --to t605 --size 160x90 -o plain.mkv
    hashes_of() {
        ffmpeg -v error -i "$1" -an -f framemd5 - | awk '!/^#/ { print $NF }'
    }
    equal "$(hashes_of slow.mkv | sort -u | wc -l)" 20
    equal "$(hashes_of slow.mkv | sed -n '1~4p')" "$(hashes_of plain.mkv)"
}

test_a_video_has_a_title_and_a_chapter_for_each_lap() {
    expect 0 chicane race --driver ai --laps 2 --name Zoë -o a.replay
    expect 0 chicane export a.replay --fps 2 --size 64x44 --no-audio -o a.mp4
    ffprobe -v error -show_chapters -show_format -of json a.mp4 >out
    json_has ".format.tags.title == \"Grand Tour: Zoë\" and (.chapters | map(.tags.title)) == [\"Lap 1\", \"Lap 2\"]
        and ((.chapters[1].start_time | tonumber) - 3 - $(info a.replay 'laps_ms[0]') / 1000 | fabs) <= 0.5"
    expect 0 chicane export a.replay --lap 2 --fps 2 --size 64x44 --no-audio --title 'A: 100%' -o lap.mkv
    ffprobe -v error -show_chapters -show_format -of json lap.mkv >out
    json_has '.format.tags.title == "A: 100%" and .chapters == []'
}

test_pieces_join_into_the_whole_video() {
    record a.replay 500
    local options=(--from t100 --fps 59.94 --model megacd --scale 1) piece
    expect 0 chicane export a.replay "${options[@]}" -o whole.mkv
    for piece in 1 2 3; do
        expect 0 chicane export a.replay "${options[@]}" --shard "$piece/3" -o "$piece.mkv"
    done
    expect 0 chicane export --join a.replay {3,1,2}.mkv "${options[@]}" -o joined.mkv
    equal "$(ffmpeg -v error -i joined.mkv -map 0 -f streamhash -)" "$(ffmpeg -v error -i whole.mkv -map 0 -f streamhash -)"
    expect 2 chicane export --join a.replay {1,2}.mkv "${options[@]}" -o bad.mkv
    says 'piece 1 of 3, but 2 are given'
    expect 2 chicane export --join a.replay {1,2,2}.mkv "${options[@]}" -o bad.mkv
    says 'both piece 2'
    expect 2 chicane export --join a.replay {1,2,3}.mkv -o bad.mkv
    says 'not a piece of this replay with these options'
    truncate -s -20000 2.mkv
    expect 2 chicane export --join a.replay {1,2,3}.mkv "${options[@]}" -o bad.mkv
    [[ ! -e bad.mkv ]]
}

test_the_gnu_parallel_recipe_makes_a_whole_video() {
    record 'a: 100%.replay' 400
    expect 0 "$ROOT/docs/examples/in-pieces" 'a: 100%.replay' 'my video.mp4' 4 --size 96x64 --title 'A; title'
    equal "$(probe_video 'my video.mp4' duration,nb_read_packets)" 6.666667,400
    equal "$(ffmpeg -v warning -i 'my video.mp4' -f null - 2>&1)" ''
    expect 0 chicane export 'a: 100%.replay' --size 96x64 -o whole.mp4
    equal "$(ffmpeg -v error -i 'my video.mp4' -vn -f hash -)" "$(ffmpeg -v error -i whole.mp4 -vn -f hash -)"
}
