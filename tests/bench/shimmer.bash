# shellcheck shell=bash disable=SC2154
# How far the change from one frame to the next is from a reference's, which is drawn four times as
# large and averaged down. FFmpeg does the arithmetic, on luma.

# shimmer ARGUMENT...: of a clip, sets `flicker`, the root mean square of that error in levels of
# 255; and `pop`, its worst mean over a block of 8x8 pixels.
shimmer() {
    local clip=(chicane export "$@" --no-hud --format y4m -o -) change='tblend=all_mode=grainextract'
    ffmpeg -nostdin -v error -i <("${clip[@]}" --size 960x544) -i <("${clip[@]}" --size 3840x2176) -filter_complex "
        [0]format=gray16le,${change}[own]; [1]format=gray16le,scale=960:544:flags=area,${change}[reference];
        [own][reference]blend=all_mode=grainextract,split=3[a][b][c]; [b]lut=y=32768[none];
        [a][none]psnr=stats_file=squares; [c]scale=120:68:flags=area,format=yuv444p16le,signalstats,metadata=print:file=blocks" \
        -f null -
    flicker=$(awk -F '[ :]' '{ sum += $4 } END { printf "%.3f", sqrt(sum / NR) / 257 }' squares)
    pop=$(awk -F = '/YMIN=/ { if (NR < 9 || $2 < low) low = $2 } /YMAX=/ { if ($2 > high) high = $2 }
        END { printf "%.2f", (high - low) / 2 / 219 }' blocks)
}

# shimmer_of WHAT REPLAY MOST-FLICKER MOST-POP TICK...: over 40 frames from each tick.
shimmer_of() {
    local tick
    for tick in "${@:5}"; do
        shimmer "$2" --from "t$tick" --to "t$((tick + 40))"
        echo "$flicker $pop"
    done >shimmers
    report "Flicker $1, the mean of the clips" "$(awk '{ sum += $1 } END { printf "%.2f", sum / NR }' shimmers)" levels "<= $3"
    report "Pop $1, the worst" "$(cut -d ' ' -f 2 shimmers | sort -g | tail -n 1)" levels "<= $4"
}

# The limits are what these clips gave with meshes alone, and a texture for every pixel.
shimmer_of 'on roads' arcade.replay 1.44 12.8 600 3000 5200 8000 11000 14000
shimmer_of 'on a stunt track' stunts.replay 2.29 36.9 800 1090 2790
