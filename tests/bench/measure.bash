# shellcheck shell=bash disable=SC2034
# Timing a command, and printing a figure beside its target.
missed=0

# report WHAT VALUE UNIT [TARGET], where the target is such as '<= 50' or '>= 3'.
report() {
    local verdict=''
    if (($# > 3)); then
        verdict=$(awk "BEGIN { print ($2 $4 ? \"meets\" : \"MISSES\") }")" $4"
        [[ $verdict == meets* ]] || missed=1
    fi
    printf '%-52s %9.7g %-14s %s\n' "$1" "$2" "$3" "$verdict"
}

# measure STATUS COMMAND... sets cpu_s, wall_s and memory_mb.
measure() {
    local status=0
    env time -q -o usage -f '%U %S %e %M' "${@:2}" >printed 2>messages || status=$?
    ((status == $1)) || { cat messages && exit 2; }
    read -r cpu_s wall_s memory_mb < <(awk '{ printf "%g %g %.1f\n", $1 + $2, $3, $4 / 1000 }' usage)
}

# best COMMAND... is `measure 0`, with the least times of three runs: other work only ever adds to them.
best() {
    local cpu=() wall=()
    while ((${#cpu[@]} < 3)); do
        measure 0 "$@"
        cpu+=("$cpu_s") wall+=("$wall_s")
    done
    cpu_s=$(printf '%s\n' "${cpu[@]}" | sort -g | head -n 1)
    wall_s=$(printf '%s\n' "${wall[@]}" | sort -g | head -n 1)
}

per_second() {
    awk "BEGIN { printf \"%.0f\", $1 / $cpu_s }"
}

ratio() {
    awk "BEGIN { printf \"%.2f\", $1 / $2 }"
}
