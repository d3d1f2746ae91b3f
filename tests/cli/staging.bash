# Logs that are filmed, or exported as ghosts and as glTF.

# oval FILE SPEED: three and a bit laps of a small ellipse, with positions in metres.
oval() {
    awk -v pace="$2" 'BEGIN {
        print "time_s,x_m,y_m,z_m"
        for (t = 0; turn < 21; t += 0.05) {
            turn += 0.05 * pace * (1 - t / 400)
            printf "%.2f,%.3f,2,%.3f\n", t, 60 * cos(turn), 25 * sin(turn)
        }
    }' >"$1"
}

frames() {
    chicane render "$@" --hash --size 64x40 -j 1
}

test_a_lap_of_a_log_is_a_film_with_its_other_laps() {
    oval a.csv 0.5
    local lap=(a.csv --lap best --step 400)
    frames "${lap[@]}" >usual
    frames "${lap[@]}" --no-ghosts >alone
    frames "${lap[@]}" --follow ghost:1 >followed
    equal "$(cat usual alone followed | sort -u | wc -l)" 6
    expect 0 chicane export a.csv --lap best --fps 4 --size 32x20 --model pc,32x -o lap.y4m
    equal "$(probe_video lap.y4m nb_read_packets)" $((($(info a.csv best_ms) + 250) / 250 + 1))
}

test_a_log_is_filmed_in_its_own_seconds() {
    oval a.csv 0.5
    oval b.csv 0.48
    echo 'shots: [{from: 20, to: t1201, view: tv}]' >s.yaml
    local race=(a.csv --ghost b.csv --ghost best --model megacd)
    frames "${race[@]}" --from 20 --to t1201 --view tv >out
    equal "$(cut -d' ' -f1 out)" 1200
    equal "$(frames "${race[@]}" --shots s.yaml | cut -d' ' -f2)" "$(cut -d' ' -f2 out)"
    expect 0 chicane export a.csv --from end-1 --update -o a.wav
    equal "$(ffprobe -v error -show_entries format=duration -of csv=p=0 a.wav)" 1.000000
    expect 2 chicane render a.csv --from 99 --null
    says 'a.csv: there is nothing at 99.000 s'
}

test_a_ghost_of_a_log_has_its_time_and_can_be_raced() {
    oval a.csv 0.4
    expect 0 chicane export a.csv --lap 1 -o 1.ghost
    expect 0 chicane export a.csv --lap 2 -o 2.ghost
    expect 0 chicane export a.csv -o all.ghost
    equal "$(info all.ghost 'laps_ms | @csv')" "$(info a.csv 'laps_ms | @csv')"
    equal "$(info 2.ghost 'laps_ms | @csv')" "$(info a.csv 'laps_ms[1]')"
    equal "$(info 2.ghost driver)" log
    expect 0 chicane diff --laps 1.ghost 2.ghost
    expect 0 chicane render a.csv --ghost 2.ghost --tick 1000 --size 64x40 --null
    expect 0 chicane race --ghost 2.ghost --driver ai -o run.replay
    equal "$(info run.replay result)" finished
    expect 0 chicane replay verify run.replay
    expect 2 chicane replay verify 2.ghost
}

test_what_a_log_cannot_give_is_refused() {
    oval a.csv 0.5
    printf 'time_s,speed_kmh\n0,10\n1,20\n' >b.csv
    record c.replay 2
    expect 2 chicane export b.csv -o b.y4m
    says 'b.csv: has no positions'
    says '--overlay'
    expect 2 chicane export a.csv -o a.tape
    expect 2 chicane export a.csv --from 3 -o a.ghost
    says 'whole laps'
    expect 2 chicane render a.csv --lap 9 --null
    expect 2 chicane render c.replay --line 1.0,2.0 --null
    says '--line is only for a log'
    expect 2 chicane render c.replay --lap 1 --no-ghosts --null
    says '--no-ghosts is only for a log'
    expect 2 chicane render c.replay --lap 1 --hud gap --null
    says 'no --ghost is given'
    only_files a.csv b.csv c.replay
}
