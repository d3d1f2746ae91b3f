# shellcheck shell=bash disable=SC2154
# What cutting and resuming a replay cost, beside verifying it. It needs hour.replay.
chicane replay strip hour.replay -o lean-hour.replay 2>/dev/null
for replay in hour lean-hour; do
    best chicane replay verify "$replay.replay"
    verify_s=$cpu_s
    best chicane replay cut "$replay.replay" --to t215000 -f -o cut.replay
    report "Cut $replay.replay near its end" "$(ratio "$cpu_s" "$verify_s")" 'x verify' '<= 2'
done

best "${trial[@]}" --traffic 8 --ticks 216000 -f -o again.replay
race_s=$cpu_s
best chicane replay verify hour.replay
verify_s=$cpu_s
best chicane race --resume hour.replay --at t215000 --ticks 216000 --driver ai -f -o resumed.replay
report 'Resume hour.replay near its end' "$(ratio "$cpu_s" "$verify_s")" 'x verify' '<= 1.5'
report 'The same, beside racing it from the start' "$(ratio "$cpu_s" "$race_s")" 'x race' '<= 0.5'
