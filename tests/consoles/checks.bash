# shellcheck shell=bash disable=SC2154
# Each check runs in the folder that has its ROM.

pass() {
    echo "ok    $machine: $*"
}

# plant CHECK FOLDER: puts a source with one wrong line there, if the check calls for that.
plant() {
    local source edit
    case $1 in
    physics)
        source=engine/race/race.c
        edit='s/^    state->race.tick++;$/& state->road.cars[0].body.speed ^= state->race.tick == 200;/'
        ;;
    palette)
        source=ports/$machine/model/baked_colours.c
        edit='0,/TINTED_PIGMENT(PAINT, [0-9]*)/s//TINTED_PIGMENT(PAINT, 20)/'
        ;;
    *) return 0 ;;
    esac
    mkdir -p "$(dirname "$2/$source")"
    sed "$edit" "$source" >"$2/$source"
    ! cmp -s "$source" "$2/$source" || fail "$source has changed, so no fault was planted in it"
}

# emulate SCRIPT [MAME-OPTION]...
emulate() {
    # MAME also exits with 0 when its time runs out.
    timeout 1800 "$root/ports/common/mame/run" "$machine" . -video none -sound none -nothrottle -noreadconfig \
        -seconds_to_run 290 -autoboot_script "$root/tests/consoles/$1.lua" "${@:2}" >mame.log 2>&1 || true
    grep -qx finished mame.log || fail "$(tail -n 5 mame.log)"
}

# watch LAST-TICK HELD-TICK
watch() {
    LAST_TICK=$1 HELD_TICK=$2 FRAME_STEP=100 HELPED=$(sh2_address helped) emulate watch
}

sh2_address() {
    [[ $machine != 32x ]] || sh-elf-nm work/sh2.elf | awk -v name="$1" '$3 == name { print $1 }'
}

# frames_match REPLAY [RENDER-OPTION]...: whether each of frames.txt is as the host draws it.
frames_match() {
    local tick
    while read -r tick _; do
        chicane render "$@" --model "$machine" --tick "$tick" --hash
    done <frames.txt >drawn.txt
    [[ -s frames.txt ]] && diff frames.txt drawn.txt >frames.diff
}

# The 32X shows a picture for two video frames, and costs what the model says apart from the bus.
# Both sides leave out the race and the sound, 45,000 cycles a video frame. The model's total has
# about 70,000 taken off for bus time that overlaps instructions, which MAME's count does not.
check_32x_pace() {
    local report
    report=$(awk -F '[ ,]' '
        FILENAME == "budget.csv" { modelled[$1] = $3 - $4 - 45000 * $12 + 70000; next }
        { pictures++; on_time += $2 == 2 }
        $3 > 0 { cost = $3 * (1 - 45000 / (2 * 384017)); miss = modelled[$1] / cost - 1; bias += miss; large += miss ^ 2 > 0.12 ^ 2 }
        END {
            printf "%.1f%% of %d pictures took two frames; the model of their instructions is out by %+.1f%%",
                100 * on_time / pictures, pictures, 100 * bias / pictures
            exit !(on_time >= 0.9 * pictures && (bias / pictures) ^ 2 <= 0.04 ^ 2 && large <= 0.02 * pictures)
        }' budget.csv pictures.txt) || fail "$report"
    pass "$report"
}

check_tape() {
    local ticks busiest
    ticks=$(info "$golden" ticks)
    chicane render "$golden" --model "$machine" --every-tick --budget >budget.csv 2>/dev/null
    busiest=$(awk -F, 'NR > 1 && $1 > 0 && $11 > most { most = $11; tick = $1 } END { print tick }' budget.csv)
    watch "$ticks" "$busiest"
    pass 'one tick a video frame'
    expect 0 chicane diff "$golden" race-1.trace
    pass "the trace is the same on all $ticks ticks"
    expect 0 chicane race --setup "$golden" --driver race-1.csv -o again.replay
    expect 0 chicane diff "$golden" again.replay
    frames_match "$golden" || fail "these frames differ: $(<frames.diff)"
    grep -q "^$busiest " frames.txt
    (($(wc -l <frames.txt) >= 20))
    pass "$(wc -l <frames.txt) frames are the same in every pixel, among them the busiest, at tick $busiest"
    if [[ $machine == 32x ]]; then
        check_32x_pace
    else
        pass "$(awk '{ frames += $2 } END { printf "%.1f pictures a second, with an ASIC that takes no time", 59.92 * NR / frames }' pictures.txt)"
    fi
}

# check_cartridge FILE SYSTEM
check_cartridge() {
    python3 "$root/tests/consoles/header.py" "$@"
}

check_splicing() {
    { head -c $((0x512)) /dev/zero | tr '\0' D && printf 'MARS' && head -c 4096 /dev/zero | tr '\0' D; } >donor.32x
    expect 0 "$root/$build/finish-cartridge" chicane.32x spliced.32x donor.32x
    check_cartridge spliced.32x 'SEGA 32X'
    cmp -i $((0x3F0)) -n $((0x410)) spliced.32x donor.32x
    cmp -i $((0x800)) spliced.32x chicane.32x
    dd if=donor.32x of=swapped.32x conv=swab status=none
    expect 2 "$root/$build/finish-cartridge" chicane.32x no.32x swapped.32x
    says 'swapped in pairs'
    expect 2 "$root/$build/finish-cartridge" chicane.32x no.32x chicane.32x
    says 'has no security block'
    [[ ! -e no.32x ]]
}

check_game() {
    if [[ $machine == 32x ]]; then
        check_cartridge chicane.32x 'SEGA 32X'
        check_splicing
    else
        check_cartridge chicane-megacd.gen 'SEGA MEGA DRIVE' program-ram.bin
    fi
    pass "the cartridge's header and checksum are right"
    emulate play -wavwrite sound.wav
    pass 'it boots to a title that moves, and START begins a race'
    grep '^chicane race ' mame.log >replay.sh
    expect 0 bash replay.sh
    expect 0 chicane replay verify race-1.replay
    expect 0 chicane diff race-1.replay race-1.trace
    frames_match race-1.replay --view raised || fail "the last frame differs: $(<frames.diff)"
    pass 'a race on the pad verifies on the host, with the same trace and last picture'
    expect 0 chicane export race-1.replay --format jsonl -o -
    jq -se 'map(select(.car == 0)) | .[320].offset_m == .[0].offset_m and .[320].speed_kmh > 50
        and .[420].offset_m > .[0].offset_m + 1 and .[500].speed_kmh < .[420].speed_kmh' out >/dev/null
    pass 'the pad accelerates, steers and brakes'
    python3 "$root/tests/consoles/hear.py" sound.wav
    pass 'the start lights ring at their pitch'
}

check_physics() {
    watch 260 100
    expect 1 chicane diff --json "$golden" race-1.trace
    json_has '.first_state_tick == 200'
    pass 'a fault planted in the physics is found, at its tick'
}

check_palette() {
    watch 260 100
    ! frames_match "$golden" || fail 'the frames match in spite of the fault'
    expect 1 chicane diff --json "$golden" race-1.trace
    json_has '.first_state_tick == null'
    pass 'a fault planted in the palette is found'
}
