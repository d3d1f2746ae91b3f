# Shot lists, times from the end, and the player's filming keys.

hashes() {
    chicane render "$@" --hash --size 48x32 | cut -d' ' -f2
}

test_a_film_has_the_frames_of_its_shots() {
    record a.replay 400 --laps 1 --rivals 1
    record b.replay 400 --laps 1 --car bison
    cat >s.yaml <<'END'
shots:
  - {from: 6, to: t363, view: orbit}
  - {from: t300, to: t306, follow: 1, speed: 2, hud: [speed, name]}
  - {from: end-t2, view: overhead, follow: ghost:1}
END
    local race=(a.replay --ghost b.replay)
    {
        hashes "${race[@]}" --from 6 --to t363 --view orbit
        hashes "${race[@]}" --from t300 --to t306 --step 2 --view side --follow 1 --hud speed --show-name
        hashes "${race[@]}" --from t398 --view overhead --follow ghost:1
    } >wanted
    equal "$(sort -u wanted | wc -l)" 8
    hashes "${race[@]}" --shots s.yaml --view side -j 1 | cmp - wanted
    hashes "${race[@]}" --shots - --view side -j 3 <s.yaml | cmp - wanted
    expect 0 chicane render "${race[@]}" --shots s.yaml --step 4 --size 48x32 -o %02d.png
    equal "$(echo ./*.png)" './00.png ./04.png'
}

test_a_consoles_frame_is_the_same_after_a_cut_to_or_from_the_free_camera() {
    record a.replay 400
    echo 'shots: [{from: end-t1}, {from: end-t1, view: side}, {from: end-t1}]' >s.yaml
    local race=(a.replay --model '32x,megacd' --hash -j 1) view
    for view in chase side chase; do chicane render "${race[@]}" --tick 399 --view "$view"; done | cut -d' ' -f2 >wanted
    chicane render "${race[@]}" --shots s.yaml | cut -d' ' -f2 | cmp - wanted
}

test_a_paced_console_draws_afresh_at_a_cut() {
    record a.replay 400
    echo 'shots: [{from: t361, to: t362}, {from: t361, to: t362, view: cockpit}]' >s.yaml
    expect 0 chicane render a.replay --shots s.yaml --model megacd -o %d.png
    expect 0 chicane render a.replay --from t361 --to t362 --view cockpit --model megacd -o alone%d.png
    cmp 1.png alone361.png
}

test_a_film_has_chapters_and_joins_from_pieces_with_sound_of_its_length() {
    record a.replay 400
    echo 'shots: [{from: 6, to: 6.2}, {from: 5, to: 5.1, speed: [0.4, 0.1], caption: Again}]' >s.yaml
    local film=(chicane export a.replay --shots s.yaml --size 48x32 --fps 25)
    expect 0 "${film[@]}" -o whole.mkv
    equal "$(probe_video whole.mkv nb_read_packets)" 15
    equal "$(ffprobe -v error -show_entries chapter=start_time:chapter_tags=title -of csv=p=0 whole.mkv | xargs)" \
        '0.000000,Shot 1 0.200000,Again'
    expect 0 chicane export a.replay --shots s.yaml -o film.wav
    equal "$(stat -c %s film.wav)" $((44 + 4 * 48000 * 15 / 25))
    ffmpeg -v error -i whole.mkv -f s16le - | cmp - <(tail -c +45 film.wav)
    expect 0 "${film[@]}" --shard 1/2 -o 1.mkv
    expect 0 "${film[@]}" --shard 2/2 -o 2.mkv
    expect 0 "${film[@]}" --join 2.mkv 1.mkv -o joined.mkv
    equal "$(ffmpeg -v error -i joined.mkv -f streamhash -)" "$(ffmpeg -v error -i whole.mkv -f streamhash -)"
    echo 'music: unbroken' >>s.yaml
    expect 2 "${film[@]}" --join 2.mkv 1.mkv -o other.mkv
}

test_a_batch_films_each_end_and_is_stale_once_the_list_changes() {
    mkdir in
    record in/a.replay 300
    record in/b.replay 400
    echo 'shots: {from: end-0.5}' >s.yaml
    local batch=(chicane export in --out-dir films --format wav --update --shots s.yaml)
    expect 0 "${batch[@]}"
    expect 0 chicane export in --out-dir plain --format wav --from end-0.5
    expect 0 chicane export in/b.replay --from t370 -o b.wav
    cmp plain/b.wav b.wav
    # A film fades in and out within its first and last tick.
    cmp -i 3244 -n $((28 * 3200)) films/b.wav b.wav
    cmp -i 3244 -n $((28 * 3200)) films/a.wav plain/a.wav
    expect 0 "${batch[@]}"
    says '0 made, 2 up to date'
    echo 'shots: {from: 6}' >s.yaml
    expect 2 "${batch[@]}"
    says 'in/a.replay: s.yaml:1: the shot has no frames'
    says '1 made, 0 up to date, 1 failed'
}

test_a_bad_shot_list_is_refused_before_any_work() {
    record a.replay 60
    printf 'shots:\n  - {to: 0.5}\n  - {view: drone}\n' >s.yaml
    expect 2 chicane export a.replay --shots s.yaml --out-dir films --format mp4
    says "s.yaml:3: unknown view 'drone'"
    expect 2 chicane replay play a.replay --shots s.yaml
    says 's.yaml:3:'
    printf 'shots:\n  - {to: 0.5}\n  - {follow: 1}\n' >s.yaml
    expect 2 chicane render a.replay --shots s.yaml -o %d.png
    says 's.yaml:3: there is no car 1'
    echo 'shots: {follow: "ghost:2", camera: {zoom: 2}}' >s.yaml
    expect 2 chicane export a.replay --shots s.yaml --ghost a.replay -o a.wav
    says 's.yaml:1: there is no ghost 2'
    expect 2 chicane render a.replay --shots s.yaml --model 32x --null
    says 's.yaml:1: a console cannot zoom'
    expect 2 chicane export a.replay --shots s.yaml --from 1 -o a.mp4
    says '--shots and --from cannot be used together'
    expect 2 chicane export a.replay --shots s.yaml -o a.csv
    says '--shots is only for a video or a WAV file'
    expect 2 chicane render a.replay --ghost a.replay --follow ghost:2 --null
    says 'there is no ghost 2'
    only_files a.replay s.yaml
}

test_an_option_beside_a_shot_list_is_obeyed_or_refused() {
    record a.replay 60
    echo 'shots: {to: t1, view: tv, speed: 1, follow: 0, hud: [speed]}' >s.yaml
    local option
    for option in --speed=2 --view=side --no-hud --hud=map --follow=5; do
        expect 2 chicane export a.replay --shots s.yaml "$option" -o a.y4m
        says "so ${option%=*} would do nothing"
    done
    equal "$(hashes a.replay --shots s.yaml --show-name --show-inputs)" "$(hashes a.replay --tick 0 --view tv --hud speed,name,inputs)"
    echo 'shots: {to: t1, hud: [-map]}' >s.yaml
    equal "$(hashes a.replay --shots s.yaml --hud speed,map)" "$(hashes a.replay --tick 0 --hud speed)"
    expect 2 chicane render a.replay --hud speed,ranking --null
    says '--hud has ranking, but no --ghost'
    expect 2 chicane render a.replay --hud +labels --ghost a.replay --model 32x --null
    says 'only the PC draws'
    expect 0 chicane render a.replay --hud -labels --model 32x --tick 0 --null
}

test_a_followed_ghost_names_the_video_and_is_said_to_end_elsewhere() {
    record a.replay 10 --laps 1 --name Ada
    record b.replay 20 --laps 1 --name Bo
    local race=(a.replay --ghost b.replay --follow ghost:1 --size 48x32)
    expect 0 chicane export "${race[@]}" --from end-t2 -o a.mkv
    says 'b.replay: ends at tick 20, but time stops with a.replay, at tick 10'
    equal "$(ffprobe -v error -show_entries format_tags=title -of csv=p=0 a.mkv)" 'Grand Tour: Bo'
    expect 2 chicane render "${race[@]}" --tick 15 --null
    says 'make its replay the input'
    equal "$(chicane render "${race[@]}" --to t10 --null 2>&1)" ''
}

test_a_caption_in_another_font_takes_nothing_from_a_mega_cds_speed() {
    record a.replay 600 --laps 1 --name Владимир
    echo 'shots: {from: t599, caption: Владимир обгоняет всех на входе}' >s.yaml
    chicane render a.replay --model megacd --every-tick --shots s.yaml --show-name -o titled%d.png
    chicane render a.replay --model megacd --tick 599 -o plain.png
    speedometer() {
        ffmpeg -v error -i "$1" -vf crop=56:16:0:184 -f md5 -
    }
    equal "$(speedometer titled0.png)" "$(speedometer plain.png)"
    expect 1 cmp titled0.png plain.png
}

test_times_count_from_the_end_in_every_tool() {
    record a.replay 400
    record b.replay 300 --car bison
    equal "$(chicane render a.replay --tick end --hash --size 48x32 | cut -d' ' -f1)" 400
    equal "$(chicane render a.replay --from end-1 --to end-t58 --hash --size 48x32 | cut -d' ' -f1 | xargs)" '340 341'
    equal "$(chicane export a.replay --from end-t1 --to end --format csv -o - | cut -d, -f1 | xargs)" 'tick 399 400'
    equal "$(chicane export a.replay --from end-1:00 --to t1 --format csv -o - | cut -d, -f1 | xargs)" 'tick 0'
    expect 0 chicane replay state a.replay --tick end-3 --json
    json_has '.tick == 397'
    expect 0 chicane replay cut a.replay --to end-2 -o cut.replay
    equal "$(info cut.replay ticks)" 280
    expect 1 chicane diff a.replay b.replay --from end-t5 --json
    json_has '.first_state_tick == 295'
    printf 'frame,x\n-2,1\n7,2\n9,3\n' >log.csv
    equal "$(chicane export log.csv --from end-t2 --format csv -o - | xargs)" 'frame,x 7,2 9,3'
    expect 2 chicane export log.csv --from end-2 -o late.csv
    says 'give --from as a tick'
    expect 2 chicane render a.replay --from end-1 --to 2 --null
    says 'a.replay: ends at tick 400'
    expect 2 chicane render - --tick end --null <a.replay
    says 'needs a file'
}

# screenshot_is FRAME RENDER-OPTION...: the window shows that frame of a film.
screenshot_is() {
    screenshot shown.png
    mkdir frames
    chicane render a.replay "${@:2}" --step "$(($1 > 0 ? $1 : 9999))" --size 1280x720 -o frames/%d.png
    cmp shown.png "frames/$1.png"
}

test_the_player_sets_up_shots_shows_the_film_and_exports_a_clip() {
    start_display
    record a.replay 700 --laps 1
    record b.replay 700 --laps 1 --car bison
    chicane replay play a.replay --ghost b.replay --shots s.yaml 2>log &
    local player=$!
    focus_window
    xdotool key comma Home Right bracketleft period period period bracketright g g n
    await grep -q 'added a shot' log
    equal "$(<s.yaml)" $'shots:\n  - {from: 5, to: 5.05, view: overhead}'

    # The list is edited by hand meanwhile. The drag is an eighth of the width, and so of a turn.
    printf '# Mine\nshots:\n- {from: 5, to: 5.05, view: overhead} # first\nmusic: unbroken\n' >s.yaml
    xdotool key v x Down mousemove 800 300 mousedown 1 mousemove 720 300 mousemove 640 300 mouseup 1 click 5 key b \
        comma comma comma Prior b n
    await grep -q 'camera:' s.yaml
    equal "$(<s.yaml)" '# Mine
shots:
- {from: 5, to: 5.05, view: overhead} # first
- {from: 5, to: 5.05, follow: "ghost:1", speed: 0.5, camera: [
    {at: 5, bearing: 45, elevation: 15, distance: 9, aim: [0, 0.5, 0], zoom: 1},
    {at: 5.05, bearing: 45, elevation: 12, distance: 9, aim: [0, 0.5, 0], zoom: 1}]}
music: unbroken'

    xdotool key e
    await grep -q 'the video is' log
    equal "$(probe_video data/chicane/videos/*.mp4 nb_read_packets)" 6
    xdotool key c o comma Home period period period period period
    screenshot_is 5 --ghost b.replay --shots s.yaml
    xdotool key q
    wait "$player"
}

test_the_guides_shot_lists_make_films_of_the_lengths_that_it_says() {
    expect 0 chicane race --driver ai --laps 1 --traffic 0 -o run.replay
    expect 0 chicane export run.replay --shots "$ROOT/docs/examples/shots.yaml" --size 32x18 --fps 1 -o example.y4m
    equal "$(probe_video example.y4m nb_read_packets)" 20
    # shellcheck disable=SC2016
    sed -n '/^```yaml/,/^```$/{/^```/!p}' "$ROOT/docs/film.md" >shots.yaml
    equal "$(hashes run.replay --shots shots.yaml --step 60 | wc -l)" 13
}

test_the_readmes_film_lasts_twenty_seconds() {
    expect 0 "$ROOT/docs/examples/film" film.mp4 --size 160x90 --fps 5
    equal "$(probe_video film.mp4 nb_read_packets)" 100
}
