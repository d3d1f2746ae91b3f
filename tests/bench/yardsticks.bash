# shellcheck shell=bash disable=SC2154
# Speeds beside their yardsticks: dsda-doom, ffmpeg, one core, and a tenth of the length.
wad=/usr/share/games/doom/freedoom2.wad

# A WAD ends with its directory, where each lump's offset and size come just before its name.
extract_demo() {
    local name_at offset size
    name_at=$(grep -abo DEMO2 "$wad" | tail -n 1 | cut -d : -f 1)
    read -r offset size < <(od -An --endian=little -tu4 -j $((name_at - 8)) -N 8 "$wad")
    dd if="$wad" of=demo.lmp iflag=skip_bytes,count_bytes skip="$offset" count="$size" status=none
}

# doom WHAT OPTION... sets doom_rate, in tics a CPU-second.
doom() {
    best env HOME="$PWD" SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy /usr/games/dsda-doom -iwad "$wad" -nosound "${@:2}"
    doom_rate=$(per_second "$(awk '$1 == "Timed" { print $2 }' printed messages)")
    report "dsda-doom, $1" "$doom_rate" 'tics a CPU-s'
}

# beside_doom WHAT LEAST COUNT COMMAND...: the command does COUNT ticks or frames.
beside_doom() {
    best "${@:4}"
    report "$1" "$(per_second "$3")" 'a CPU-s'
    report "$1" "$(ratio "$(per_second "$3")" "$doom_rate")" 'x dsda-doom' ">= $2"
}

# ten_times WHAT TICKS ARGUMENT...: runs `chicane ARGUMENT...` on a replay, and one ten times as long
# after the countdown.
ten_times() {
    chicane race --driver ai --laps 0 --traffic 8 --ticks $((180 + $2)) -f -o usual.replay 2>/dev/null
    chicane race --driver ai --laps 0 --traffic 8 --ticks $((180 + $2 * 10)) -f -o tenfold.replay 2>/dev/null
    best chicane "${@:3}" usual.replay
    local usual_s=$cpu_s usual_mb=$memory_mb
    best chicane "${@:3}" tenfold.replay
    report "$1, ten times the length: CPU time" "$(ratio "$cpu_s" "$usual_s")" x '<= 11'
    report "$1, ten times the length: memory" "$(ratio "$memory_mb" "$usual_mb")" x '<= 1.2'
}

extract_demo
doom headless -fastdemo demo.lmp -nodraw
beside_doom 'Verify, ticks' 70 216000 chicane replay verify hour.replay
chicane race --track funfair --driver ai --laps 0 --ticks 36000 -o stunts.replay 2>/dev/null
beside_doom 'Verify a stunt replay, ticks' 4 36000 chicane replay verify stunts.replay
doom 1080p -timedemo demo.lmp -vidmode sw -geom 1920x1080w
beside_doom 'PC model at 1080p, frames' 3 600 chicane render arcade.replay --to t15000 --step 25 --size 1920x1080 --null -j 1
beside_doom 'PC model at 1080p on a stunt track, frames' 2 330 chicane render stunts.replay --from t180 --to t3480 --step 10 --size 1920x1080 --null -j 1
best chicane render arcade.replay --to t15000 --step 50 --view orbit --size 1920x1080 --null -j 1
report 'PC model at 1080p from a free camera, frames' "$(per_second 300)" 'a CPU-s'
doom 320x200 -timedemo demo.lmp -vidmode sw -geom 320x200w
for model in 32x megacd; do
    beside_doom "$model model, every tick, frames" 4 6000 chicane render arcade.replay --to t6000 --model "$model" --every-tick --null -j 1
done

for model in pc 32x megacd; do
    clip=(chicane export arcade.replay --from 20 --to 30 --model "$model" --size 1280x720 -f)
    "${clip[@]}" -o clip.y4m 2>/dev/null
    best ffmpeg -nostdin -y -i clip.y4m -c:v libx264 -preset veryfast -crf 19 -threads 6 encoded.mp4
    ffmpeg_s=$wall_s
    best "${clip[@]}" -o clip.mp4
    report "MP4 at 720p, $model: wall time" "$(ratio "$wall_s" "$ffmpeg_s")" 'x ffmpeg' '<= 1.1'
done

mkdir batch
for seed in {1..8}; do
    chicane race --driver ai --traffic 8 --seed "$seed" --ticks 300 -o "batch/$seed.replay" 2>/dev/null
done
mapfile -t cores < <(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0)), sep="\n")')
best taskset -c "${cores[0]}" chicane export batch --out-dir one --format mp4 -f
one_core_s=$wall_s
best taskset -c "${cores[0]},${cores[1]:?the benchmark needs two cores}" chicane export batch --out-dir two --format mp4 -f
report 'A batch of 8 on two cores' "$(ratio "$one_core_s" "$wall_s")" 'x one core' '>= 1.8'

ten_times Verify 216000 replay verify
ten_times 'MP4 at 360p' 900 export --from t180 --size 640x360 -f -o length.mp4
