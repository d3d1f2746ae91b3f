# The 32X and Mega-CD models, as the tools offer them.

pixels_of() {
    ffmpeg -v error -i "$1" -vf "${2:-null}" -f rawvideo -pix_fmt rgb24 - | cksum
}

# frame_sums REPLAY OPTION...: a line for each frame.
frame_sums() {
    rm -f frame*.png
    chicane render "$@" -o frame%05d.png
    cksum frame*.png | cut -d' ' -f1
}

test_a_consoles_pictures_change_at_its_own_rate() {
    record a.replay 800
    local model
    for model in 32x:30 megacd:13; do
        frame_sums a.replay --model "${model%:*}" --from 12 --to 13 >sums
        equal "$(wc -l <sums) $(uniq sums | wc -l)" "60 ${model#*:}"
        equal "$(frame_sums a.replay --model "${model%:*}" --from 12 --to 13 --every-tick | uniq | wc -l)" 60
    done
}

test_a_consoles_range_is_that_part_of_the_whole() {
    record a.replay 610 --rivals 7 --traffic 8
    local model
    for model in 32x megacd; do
        frame_sums a.replay --model "$model" --from t530 | tail -n 23 >whole
        frame_sums a.replay --model "$model" --from t587 | cmp - whole
        chicane render a.replay --model "$model" --budget | tail -n 23 >whole
        chicane render a.replay --model "$model" --budget --from t587 | sed 1d | cmp - whole
    done
}

test_the_budget_has_a_row_for_each_frame_and_names_the_worst() {
    record a.replay 600
    expect 0 chicane render a.replay --model megacd --budget
    equal "$(head -n 1 out)" tick,picture_tick,cycles,bus_cycles,framebuffer_writes,asic_cycles,dma_bytes,sprites,sprites_dropped,limit,load,video_frames,fps
    equal "$(wc -l <out)" 601
    says "the worst is tick $(sed 1d out | LC_ALL=C sort -t, -k11,11nr -k1,1n | sed -n '1s/,.*//p'),"
    awk -F, 'NR > 1 && ($7 > 7344 * $12 || $8 > 80 || $11 >= $12 + 1 || $6 == 0) { exit 1 }' out
    expect 0 chicane render a.replay --model 32x --pal --from 9 --budget
    equal "$(tail -n 1 out | cut -d, -f12-)" 2,24.85
    expect 2 chicane render a.replay --budget
    says '--model'
}

test_a_consoles_picture_scales_by_whole_numbers_or_to_its_true_shape() {
    record a.replay 400
    shoot() {
        expect 0 chicane render a.replay --tick 400 -f -o "$1" "${@:2}"
        probe_video "$1" width,height
    }
    equal "$(shoot one.png --model 32x)" 320,224
    equal "$(shoot three.png --model 32x --scale 3)" 960,672
    equal "$(pixels_of three.png)" "$(pixels_of one.png scale=960:672:flags=neighbor+full_chroma_int+full_chroma_inp)"
    equal "$(shoot lines.png --model 32x --scale 3 --scanlines)" 960,672
    [[ $(pixels_of lines.png) != "$(pixels_of three.png)" ]]
    equal "$(shoot ntsc.png --model megacd --scale 3 --aspect)" 878,672
    equal "$(shoot pal.png --model megacd --scale 3 --aspect --pal)" 1056,672
    equal "$(for size in arcade{,-wide}{,-2x}; do shoot pc.png --size "$size"; done | xargs)" '320,224 640,448 398,224 796,448'
}

test_models_side_by_side_are_each_as_alone() {
    record a.replay 460
    expect 0 chicane render a.replay --tick 400 --model pc,32x,megacd --size 960x224 -o all.png
    local model left=0
    for model in pc 32x megacd; do
        expect 0 chicane render a.replay --tick 400 --model "$model" --size 320x224 --aspect -o "$model.png"
        equal "$(pixels_of all.png "crop=320:224:$left:0")" "$(pixels_of "$model.png")"
        left=$((left + 320))
    done
    expect 0 chicane export a.replay --from t400 --model pc,32x,megacd --scale 1 -o all.mp4
    equal "$(probe_video all.mp4 width,height,nb_read_packets)" 876,224,60
}

test_each_view_and_the_hud_show_on_each_console() {
    record a.replay 400 --rivals 1
    local model option
    for model in 32x megacd; do
        for option in --view={chase,raised,cockpit} --no-hud --follow=1; do
            chicane render a.replay --tick 400 --model "$model" --hash "$option"
        done
    done >hashes
    equal "$(sort -u hashes | wc -l)" 10
}
