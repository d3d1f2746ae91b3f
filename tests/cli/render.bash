# Pictures.

test_a_frame_is_the_same_alone_or_in_a_range() {
    record a.replay 1300
    record lean.replay 1300 --lean
    expect 0 chicane render a.replay --from t1195 --to 20.1 --size 96x54 --hash
    equal "$(cut -d' ' -f1 out | xargs)" "$(seq 1195 1205 | xargs)"
    equal "$(cut -d' ' -f2 out | sort -u | wc -l)" 11
    equal "$(chicane render lean.replay --tick 1203 --size 96x54 --hash)" "$(grep ^1203 out)"
}

test_each_view_and_the_hud_change_the_picture() {
    record a.replay 400 --rivals 1
    local option
    for option in --view={chase,raised,cockpit} --no-hud --follow=1; do
        chicane render a.replay --tick 400 --size 96x54 --hash "$option"
    done >hashes
    equal "$(sort -u hashes | wc -l)" 5
}

test_pictures_come_in_any_size_up_to_4k() {
    record a.replay 400
    local size
    for size in 16x16 333x777 4096x16 3840x2160; do
        expect 0 chicane render a.replay --tick 300 --size "$size" -f -o a.png
        equal "$(probe_video a.png codec_name,width,height)" "png,${size/x/,}"
    done
    expect 2 chicane render a.replay --size 9000x9000 -o b.png
    says 'from 16 to 4096'
}

test_a_sequence_has_a_file_for_each_tick() {
    record a.replay 3
    expect 0 chicane render a.replay --size 32x18 -o '%s%05d.png'
    only_files '%s00000.png' '%s00001.png' '%s00002.png' a.replay
    expect 2 chicane render a.replay --tick 4 -o late.png
    says 'it ends at tick 3'
}

test_frames_are_the_same_on_any_number_of_threads() {
    record a.replay 400
    local options=(a.replay --step 7 --size 192x64 --model 'pc,32x,megacd')
    equal "$(chicane render "${options[@]}" --hash -j7)" "$(chicane render "${options[@]}" --hash -j 1)"
    mkdir one many
    expect 0 chicane render "${options[@]}" --every-tick -j 1 -o one/%d.png
    expect 0 chicane render "${options[@]}" --every-tick -j 7 -o many/%d.png
    diff -r one many
    expect 2 chicane render "${options[@]}" --every-tick -j 7 -o many/%d.png
    says 'many/0.png'
}
