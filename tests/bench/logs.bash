# shellcheck shell=bash disable=SC2154
# Other engines' logs: comparing, importing and recording them.
make_log=$build/tests/bench-logs

least_cpu_s() {
    hyperfine -N -i --style none --runs 1 -L try 1,2,3,4,5,6,7 --export-json times.json "env TRY={try} $*" 2>/dev/null
    jq '[.results[] | .user + .system] | min' times.json
}

# time_diff WHAT TARGET: the log on standard input, and a copy whose last digit is another.
time_diff() {
    cat >a.log
    sed -E '$s/0([^0-9]*)$/1\1/; t; $s/[1-9]([^0-9]*)$/0\1/' a.log >b.log
    measure 1 chicane diff a.log b.log
    report "diff of two $(($(wc -c <a.log) / 1000000)) MB logs, $1" \
        "$(ratio "$(least_cpu_s chicane diff a.log b.log)" "$(least_cpu_s md5sum a.log b.log)")" 'x md5sum' ${2:+"$2"}
}

time_diff '9 digits' '<= 8' < <("$make_log" 880 float 9)
short_mb=$memory_mb
time_diff '17 digits' '<= 8' < <("$make_log" 530 double 17)
time_diff 'frame,hash' '<= 8' < <(echo frame,hash && python3 -c '
import random
random.seed(1)
for frame in range(1100000):
    print(f"{frame},{random.getrandbits(64):016x}")')
time_diff 'JSON Lines' < <("$make_log" 560 float 9 | chicane export - --format jsonl -o -)
"$make_log" 8800 float 9 >long.csv
measure 0 chicane diff long.csv long.csv
report 'diff of ten times as much: memory' "$(ratio "$memory_mb" "$short_mb")" x '<= 1.2'
rm long.csv

for type in float double; do
    "$make_log" 880 "$type" 9 >a.csv
    chicane replay import a.csv -f -o a.replay
    report "Import of ${type}s printed to 9 digits" "$(ratio "$(wc -c <a.replay)" "$(zstd -c a.csv | wc -c)")" 'x zstd' '<= 0.6'
    report "Record a $type" "$(for _ in 1 2 3 4 5; do "$make_log" 2500 "$type" record a.replay; done | sort -g | head -n 1)" ns '<= 30'
done
