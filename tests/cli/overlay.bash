# The instruments alone, on a transparent ground.

# Three laps of a circle, each slower than the last. It has no positions if $1 is set.
circle_log() {
    awk -v plain="${1:-}" 'BEGIN {
        print "time_s,lap,speed_kmh" (plain ? "" : ",x_m,z_m,throttle")
        for (t = 0; turns < 3.2; t += 0.05) {
            speed = 40 - 4 * int(turns)
            printf "%.2f,%d,%.2f", t, 1 + int(turns), speed * 3.6
            if (!plain) printf ",%.3f,%.3f,%.2f", 60 * cos(turns * 6.283185), 60 * sin(turns * 6.283185), turns % 1
            print ""
            turns += speed * 0.05 / 376.99
        }
    }'
}

# pixels FILE CROP PIXEL-FORMAT [DECODER-OPTION]... gives the bytes of a part of the first frame.
pixels() {
    ffmpeg -v error "${@:4}" -i "$1" -vf "format=rgba,crop=$2,$3" -frames 1 -f rawvideo - | od -An -v -tu1 | xargs
}

# Of a part of the first frame, the most opaque pixel.
most_alpha() {
    pixels "$1" "$2" alphaextract "${@:3}" | tr ' ' '\n' | sort -n | tail -n 1
}

test_each_format_has_the_same_straight_alpha_and_colours() {
    circle_log >log.csv
    local part=(chicane export log.csv --overlay --size 400x224 --from 13) format decoder psnr
    expect 0 "${part[@]}" -o a.png
    expect 0 "${part[@]}" --to 13.1 -o a.webm
    expect 0 "${part[@]}" --to 13.1 -o a.mov
    equal "$(ffprobe -v error -show_entries stream=codec_name:stream_tags=alpha_mode -of csv=p=0 a.webm)" vp9,1
    equal "$(ffprobe -v error -show_entries stream=codec_name,profile,nb_frames -of csv=p=0 a.mov)" prores,4444,6
    # A plate keeps its own colour, and lets a little through.
    local plate
    read -ra plate < <(pixels a.png 1:1:85:13 null)
    ((plate[0] >= 15 && plate[0] <= 17 && plate[2] >= 43 && plate[2] <= 45 && plate[3] > 200 && plate[3] < 230))
    for format in png webm mov; do
        decoder=()
        [[ $format != webm ]] || decoder=(-c:v libvpx-vp9)
        (($(most_alpha "a.$format" 160:100:120:50 "${decoder[@]}") == 0))
        (($(most_alpha "a.$format" 30:12:345:178 "${decoder[@]}") >= 250))
        psnr=$(ffmpeg "${decoder[@]}" -i "a.$format" -i a.png -frames 1 -f null - \
            -lavfi '[0]format=rgba,premultiply=inplace=1[a];[1]premultiply=inplace=1[b];[a][b]psnr' 2>&1 |
            sed -n 's/average:inf/average:99/; s/.*average:\([0-9]*\).*/\1/p')
        ((psnr >= 30))
    done
}

test_the_manuals_ffmpeg_line_lays_it_over_footage_at_its_offset() {
    circle_log >log.csv
    expect 0 chicane export log.csv --overlay --size 200x112 --fps 2 --from 5 --to 6.5 -o dials.webm
    ffmpeg -v error -f lavfi -i color=white:200x112:r=2:d=15 -f lavfi -i anullsrc=r=8000:d=15 onboard.mp4
    sed -n '/^ffmpeg -i onboard/,/out.mp4/ { s/\\e$/\\/; p }' "$ROOT/man/chicane-export.1" >line
    bash line 2>/dev/null </dev/null
    # Of each frame, whether it is dark under the timer, and then in the middle.
    shades() {
        ffmpeg -v error -i out.mp4 -vf "crop=$1,scale=1:1,format=gray" -f rawvideo - | od -An -v -tu1 -w1 | awk '{ printf "%d", $1 < 200 }'
    }
    equal "$(shades 30:20:12:8)" 000000000000000000000000011100
    equal "$(shades 30:20:80:40)" 000000000000000000000000000000
}

test_frame_n_is_at_exactly_n_over_the_rate() {
    circle_log >log.csv
    local overlay=(chicane export log.csv --overlay --size 400x224)
    expect 0 "${overlay[@]}" --from 10.004 --to 11.04 --fps 29.97 -o '%02d.png'
    equal "$(echo ./*.png | wc -w)" 32
    expect 0 "${overlay[@]}" --from 11.005 -o exact.png
    expect 0 "${overlay[@]}" --from 11.004 -o early.png
    cmp 30.png exact.png
    expect 1 cmp 30.png early.png
    expect 0 "${overlay[@]}" --from 10 --to 10.1 --fps 59.94 -o a.mov
    equal "$(ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 a.mov)" 60000/1001
}

test_an_instrument_with_no_channel_is_left_out() {
    circle_log >full.csv
    circle_log plain >plain.csv
    local name map=90:80:305:0 pedals=50:24:272:192 shown=''
    for name in full plain; do
        expect 0 chicane export "$name.csv" --overlay --size 400x224 --from 13 -o "$name.png"
        shown+="$(most_alpha "$name.png" $map) $(most_alpha "$name.png" $pedals) "
    done
    equal "$shown" '255 255 0 0 '
    expect 0 chicane export plain.csv --overlay --size 400x224 --from 13 --units mph -o mph.png
    expect 1 cmp plain.png mph.png
}

test_a_lap_of_ours_has_an_overlay_with_a_delta_to_a_ghost() {
    local stored=$ROOT/tests/golden/stored lap=(--overlay --lap best --fps 1 --size 200x112)
    expect 0 chicane race --track "$stored/road.yaml" --mode trial --driver amateur-ai --laps 2 -o a.replay
    expect 0 chicane export a.replay "${lap[@]}" -o 'own%d.png'
    says "begin at $(info a.replay laps_ms | jq '3 + .[0] / 1000' | cut -c 1-4)"
    equal "$(echo own*.png | wc -w)" "$(info a.replay laps_ms | jq '.[1] / 1000 | ceil')"
    expect 0 chicane export a.replay "${lap[@]}" --ghost "$stored/lap.ghost" -o 'ghost%d.png'
    expect 1 cmp own2.png ghost2.png
}

test_what_an_overlay_cannot_do_is_refused() {
    circle_log >log.csv
    local message options
    while IFS='|' read -r message options; do
        read -ra options <<<"$options"
        expect 2 chicane export log.csv --overlay "${options[@]}"
        says "$message"
    done <<'END'
needs transparency|-o a.mp4
--view and --overlay|--view tv -o a.webm
--crf and --overlay|--crf 3 -o a.webm
put %05d in the name|--lap 2 -o a.png
even width|--size 101x100 -o a.mov
no completed lap 9|--lap 9 -o a.webm
its times are from 0.000 s|--from 500 -o a.webm
its times are from 0.000 s|--from end -o a.webm
has no ticks|--from t9 -o a.webm
no personal best|--ghost best -o a.webm
one delta|--ghost log.csv --ghost log.csv -o a.webm
END
    equal "$(echo a.*)" 'a.*'
}
