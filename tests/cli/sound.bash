# Sound, in files and live.

probe_sound() {
    ffprobe -v error -select_streams a -show_entries "stream=$2" -of csv=p=0 "$1"
}

samples_of() {
    ffmpeg -v error -i "$1" -f s16le -
}

test_a_clips_sound_is_that_slice_of_the_whole() {
    record a.replay 1300 --rivals 2 --traffic 8
    local model rate
    for model in pc:48000 32x:22020 megacd:32580; do
        rate=${model#*:}
        expect 0 chicane export a.replay --model "${model%:*}" -f -o whole.wav
        expect 0 chicane export a.replay --model "${model%:*}" --from t613 --to t1207 -f -o clip.wav
        equal "$(probe_sound whole.wav codec_name,sample_rate,channels,duration_ts)" "pcm_s16le,$rate,2,$((rate * 1300 / 60))"
        samples_of whole.wav >whole
        cmp <(samples_of clip.wav) <(head -c $((1207 * rate * 4 / 60)) whole | tail -c $((594 * rate * 4 / 60)))
    done
}

test_each_tune_sounds_different() {
    record a.replay 300
    local tune
    for tune in sea-breeze night-shift redline none; do
        chicane export a.replay --tune "$tune" --format wav -o - | cksum
    done >sums
    equal "$(sort -u sums | wc -l)" 4
    expect 2 chicane export a.replay --tune waltz -o a.wav
    says 'night-shift'
}

test_a_videos_sound_lasts_as_long_as_its_picture() {
    record a.replay 400
    local options lengths
    for options in --size=64x36 --model=32x '--model=megacd --pal'; do
        # shellcheck disable=SC2086
        expect 0 chicane export a.replay $options --from 2 --to 5 --preset ultrafast -f -o a.mp4
        equal "$(probe_sound a.mp4 codec_name,sample_rate,channels)" aac,48000,2
        lengths=$(ffprobe -v error -show_entries stream=start_time,duration -of json a.mp4)
        jq -e '.streams | length == 2 and all((.duration | tonumber - 3 | fabs) < 1 / 60 and (.start_time | tonumber) == 0)' <<<"$lengths"
    done
    expect 0 chicane export a.replay --size 64x36 --to 1 --no-audio -f -o a.mp4
    equal "$(probe_sound a.mp4 codec_name)" ''
}

test_a_videos_sound_is_in_step_with_the_wav() {
    record a.replay 240
    chicane export a.replay --size 64x36 -o a.mp4
    chicane export a.replay -o a.wav
    level_db() {
        ffmpeg -i a.mp4 -i a.wav -filter_complex "[0:a][1:a]amerge,pan=mono|c0=$1,volumedetect" -f null - 2>&1 |
            sed -n 's/.*mean_volume: \(-[0-9]*\).*/\1/p'
    }
    # Even a few samples out of step, the two would not cancel.
    (($(level_db c0-c2) < $(level_db c2) - 20))
}
