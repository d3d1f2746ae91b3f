# Video and telemetry.

test_mp4_is_h264_tagged_bt709_with_its_index_first() {
    record a.replay 600
    expect 0 chicane export a.replay --size 128x72 -o a.mp4
    equal "$(probe_video a.mp4 codec_name,pix_fmt,color_space,color_transfer,color_primaries,r_frame_rate,duration,nb_read_packets)" \
        h264,yuv420p,bt709,bt709,bt709,60/1,10.000000,600
    equal "$(grep -aoE 'moov|mdat' a.mp4 | head -n 2 | xargs)" 'moov mdat'
}

test_video_colours_are_those_of_the_picture() {
    record a.replay 401
    chicane export a.replay --from t400 --size 640x360 --format mp4 --crf 0 -o - >a.mp4
    equal "$(probe_video a.mp4 profile)" High
    chicane render a.replay --tick 400 --size 640x360 -o a.png
    # The car's red tail, where BT.601 and BT.709 differ by about 20 levels.
    colour_in() {
        ffmpeg -v error -i "$1" -vf 'scale=flags=accurate_rnd+full_chroma_int,format=rgb24,crop=8:4:316:272' -frames:v 1 -f rawvideo - | od -An -tu1 -N3
    }
    local video picture i
    read -ra video <<<"$(colour_in a.mp4)"
    read -ra picture <<<"$(colour_in a.png)"
    ((picture[0] > 3 * picture[1]))
    for i in 0 1 2; do
        ((video[i] - picture[i] <= 3 && picture[i] - video[i] <= 3)) || fail "${video[*]} is not ${picture[*]}"
    done
}

test_telemetry_has_a_row_for_each_tick_and_car() {
    record a.replay 600 --rivals 2 --laps 1
    expect 0 chicane export a.replay -o a.csv
    equal "$(head -n 1 a.csv | cut -d, -f1-7)" tick,car,time_s,x_m,y_m,z_m,speed_kmh
    equal "$(wc -l <a.csv)" $((1 + 601 * 3))
    expect 0 chicane export a.replay --from 9 --follow 0 --all-fields --format jsonl -o -
    json_has '.car == 0 and .["race.tick"] == .tick'
    # The speed is that of the positions.
    jq -se '(.[0].z_m - .[1].z_m) * 60 * 3.6 - .[1].speed_kmh | fabs < 1' out
}

has_begun_to_write() {
    find "/proc/$1/fd" -lname "$PWD/*" ! -lname '*.replay' | grep -q .
}

test_output_appears_whole_or_not_at_all() {
    record a.replay 20000
    chicane export a.replay -o a.mp4 &
    await has_begun_to_write $!
    kill -TERM $!
    wait $! || equal $? 143
    (ulimit -f 20 && expect 2 chicane export a.replay -o a.csv)
    says 'a.csv: File too large'
    only_files a.replay
    expect 2 chicane export a.replay --format csv -o /dev/full
    says 'No space left'
}
