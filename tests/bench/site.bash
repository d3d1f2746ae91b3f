# shellcheck shell=bash disable=SC2154
# A competition's site of a thousand entries, each a different drive of one lap.

# bench_site WHAT RACE-OPTION...
bench_site() {
    mkdir entries
    seq 1000 | xargs -P "$(nproc)" -I N \
        chicane race --driver amateur-ai --laps 1 "${@:2}" --seed N --name 'AI N' -o entries/N.replay 2>/dev/null
    measure 0 chicane replay rank entries --site site
    report "Site of 1,000 entries, $1" "$cpu_s" CPU-s '<= 30'
    report 'Its memory' "$memory_mb" MB
    report 'Its size' "$(du -sb site | awk '{ printf "%.1f", $1 / 1e6 }')" MB
    report 'The size of the entries' "$(du -sb entries | awk '{ printf "%.1f", $1 / 1e6 }')" MB
    rm entries/500.replay
    measure 0 chicane replay rank entries --site site
    report 'The same again, with one withdrawn' "$cpu_s" CPU-s
    rm -r entries site
}

bench_site 'a road'
bench_site funfair --track funfair
