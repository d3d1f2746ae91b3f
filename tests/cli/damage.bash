# What every reading command makes of files that are not whole.

# all_readers STATUS FILE
all_readers() {
    expect "$1" chicane replay info "$2"
    expect "$1" chicane replay verify "$2"
    says "$2"
    expect "$1" chicane replay inputs "$2"
    expect "$1" chicane replay state --tick 5 "$2"
    expect "$1" chicane diff whole.replay "$2"
    expect "$1" chicane render "$2" --tick 5 --size 64x36 -o frame.png
    expect "$1" chicane export "$2" -o out.csv
    expect "$1" chicane export "$2" --to t5 --size 64x36 -o out.mp4
}

test_a_truncated_replay_is_incomplete_and_usable() {
    record whole.replay 2000
    head -c -3000 whole.replay >cut.replay
    all_readers 3 cut.replay
    only_files cut.replay frame.png out.csv out.mp4 whole.replay
    equal "$(tail -n 1 out.csv | cut -d, -f1)" "$(info cut.replay ticks)"
}

test_a_damaged_replay_is_corrupt_and_gives_no_output() {
    record whole.replay 2000
    cp whole.replay bad.replay
    damage bad.replay $(($(stat -c %s bad.replay) - 3000))
    all_readers 4 bad.replay
    only_files bad.replay whole.replay
}

test_empty_foreign_and_missing_files_are_errors() {
    record whole.replay 10
    : >empty
    echo 'Not a replay at all, though long enough to be one.' >text
    zstd -q text -o packed
    mkdir folder
    local file
    for file in empty text packed folder missing; do
        all_readers 2 "$file"
    done
    only_files empty folder packed text whole.replay
}

test_each_file_is_handled_and_the_worst_sets_the_status() {
    record a.replay 700
    head -c -100 a.replay >b.replay
    cp a.replay c.replay
    damage c.replay 200
    expect 3 chicane replay verify a.replay b.replay
    expect 4 chicane replay verify c.replay b.replay a.replay
    expect 2 chicane replay verify --json a.replay missing b.replay c.replay
    equal "$(jq -r .status out | xargs)" 'ok error incomplete corrupt'
}

test_a_replay_packed_again_by_zstd_still_verifies() {
    record a.replay 1300
    zstd -dc a.replay | zstd -q -19 >b.replay
    expect 0 chicane replay verify b.replay
    expect 0 chicane replay state --tick 1250 b.replay
}

test_bombs_are_refused_within_a_gigabyte() {
    # ASan reserves more address space than any such limit.
    [[ $(ldd "$BUILD/bin/chicane") == *asan* ]] || ulimit -v 1000000
    printf 'CHICANE\nHEAD\377\377\377\177' | zstd -q >oversized.replay
    expect 4 chicane replay verify oversized.replay
    says 'limit of 16 MiB'

    head -c 100M /dev/zero | zstd -q >zeros
    { printf 'CHICANE\n' | zstd -q && for _ in {1..200}; do cat zeros; done; } >bomb.replay
    expect 4 chicane replay info bomb.replay

    bash "$ROOT/tests/cli/alias-bomb" >bomb.yaml
    expect 2 chicane track check bomb.yaml
    says 'aliases repeat'
    expect 2 chicane diff /dev/zero /dev/zero
}

test_a_replay_opens_however_zstd_has_packed_it_again() {
    record run.replay 700
    zstd -qdc run.replay >plain
    pzstd -q -p 2 -c plain >parallel.replay
    zstd -q --long=30 <plain >wide.replay
    for name in parallel wide; do
        expect 0 chicane replay verify $name.replay
        expect 0 chicane diff run.replay $name.replay
        expect 0 chicane export $name.replay -o $name.csv
    done
    zstd -q run.replay -o twice.replay
    expect 2 chicane replay verify twice.replay
    says 'packed twice'
}
