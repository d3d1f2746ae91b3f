# Finding where another engine's runs part.

# bodies FRAMES BODIES: a log in which each body has its own x and y.
bodies() {
    awk -v frames="$1" -v bodies="$2" 'BEGIN {
        print "frame,body,x,y"
        for (f = 0; f < frames; f++) for (b = 0; b < bodies; b++) printf "%d,%d,%.9g,%d\n", f, b * 3 + 1, sin(f / 9 + b), f * b }'
}

test_a_nudge_of_one_ulp_in_box2d_is_found_among_five_recordings() {
    local flags=()
    [[ $BUILD != */sanitize ]] || flags=('-fsanitize=address,undefined')
    c++ -O1 "${flags[@]}" -o pile "$ROOT/tests/cli/box2d_pile.cc" -I"$ROOT/lib/include" -L"$BUILD/lib" -Wl,-rpath,"$BUILD/lib" -lchicane -lbox2d
    for name in a b d e; do ./pile $name.replay 100 240; done
    ./pile c.replay 100 240 90 55
    expect 1 chicane diff --json {a,b,c,d,e}.replay --junit results.xml -o report.html
    json_has '.groups == [["a.replay", "b.replay", "d.replay", "e.replay"], ["c.replay"]] and (.departures | length) == 1'
    json_has '.first_state_tick == 90 and .key == "body" and .entity == 55 and .pattern == "rounding"
        and ([.fields[] | [.name, .ulps, .unit]] == [["position.x", 1, "m"]])'
    json_has '.entity_count > 10 and .entities[0].entity == 55 and ([.entities[].tick] | . == sort and .[1] > 90)'
    equal "$(xmllint --xpath 'concat(//@tests, " ", //@failures, " ", //failure/../@name)' results.xml)" '5 1 c.replay'
    grep -q 'frame 90, for body 55: position.x is' results.xml
    grep -q '<span>body 55</span>' report.html
    expect 1 chicane diff {a,b,c,d,e}.replay
    grep -q 'frame 90, for body 55' out

    # A recording is the same as its export in either form, and as the import of that.
    chicane export c.replay -o c.csv
    chicane export c.replay --format jsonl -o - | gzip >c.jsonl.gz
    chicane replay import c.jsonl.gz -o imported.replay
    expect 1 chicane diff --json c.csv a.replay c.replay c.jsonl.gz imported.replay
    json_has '.groups[1] == ["a.replay"] and .first_state_tick == 90 and .entity == 55 and .fields[0].ulps == 1'
}

test_an_entity_is_named_by_its_key() {
    printf 'frame,body,x\n0,7,1\n0,15,2\n1,7,1\n1,15,3\n' >a.csv
    printf 'frame,body,x\n0,15,2\n0,7,1\n1,15,4\n1,7,1\n' >b.csv
    expect 1 chicane diff a.csv b.csv
    grep -q 'frame 1, for body 15' out
    sed -i 's/body/unit/; s/,7,/,red,/; s/,15,/,blue,/' a.csv b.csv
    expect 1 chicane diff --json a.csv b.csv --key Unit
    json_has '.first_state_tick == 1 and .entity == "blue" and .key == "unit" and [.fields[0].before[].a] == [2]'
    expect 2 chicane diff a.csv b.csv --key body
    says "a.csv: has no column 'body' to match rows by; it has frame, unit, x"

    printf 'frame,id,x\n0,100,1\n0,101,2\n' >a.csv
    printf 'frame,id,x\n0,900,1\n0,800,2\n' >b.csv
    expect 1 chicane diff a.csv b.csv
    expect 0 chicane diff a.csv b.csv --ignore id
}

test_an_entity_that_only_one_side_has_is_named_before_what_follows() {
    bodies 9 4 >a.csv
    sed '/^[3-9],7,/d; s/^6,1,\(.*\),0$/6,1,\1,5/' a.csv >b.csv
    expect 1 chicane diff --json a.csv b.csv
    json_has '.first_to_part == "rows" and .first_state_tick == 6 and .entity == 1
        and (.only_in_a | .entity == 7 and .entity_tick == 3 and .rows == 6) and .only_in_b.entity == null'
    expect 1 chicane diff a.csv b.csv
    grep -q 'Only A has body 7 at frame 3' out
}

test_a_frame_that_is_logged_again_needs_rollback() {
    printf 'frame,x\n0,10\n1,11\n2,12\n3,13\n4,14\n' >a.csv
    printf 'frame,x\n0,10\n1,11\n2,99\n3,98\n2,12\n3,13\n4,97\n4,14\n' >b.csv
    expect 2 chicane diff a.csv b.csv
    says 'b.csv:6: frame 2 comes after 3'
    says --rollback
    chicane replay import b.csv -o b.replay
    for file in b.csv b.replay; do
        expect 0 chicane diff --json --rollback a.csv - < <(cat $file)
        json_has '.rows_compared == 5 and .rows_replaced == {"a": 0, "b": 3}'
    done
    equal "$(chicane export b.replay --format csv -o -)" "$(<b.csv)"
}

test_rollback_does_not_drop_other_entities() {
    printf 'frame,unit,x\n0,1,5\n1,1,6\n1,2,7\n2,1,6\n2,2,7\n' >a.csv
    sed s/,6/,999/ a.csv >b.csv
    expect 2 chicane diff --rollback a.csv b.csv
    says 'a.csv: some frames have one row and most have more'
    expect 1 chicane diff --rollback a.csv b.csv --key unit
    expect 0 chicane diff --rollback a.csv b.csv --key frame
    printf 'frame,type,id,x\n0,ship,1,5\n0,rock,1,6\n' >a.csv
    sed s/,5/,999/ a.csv >b.csv
    expect 2 chicane diff --rollback a.csv b.csv
    says 'in most frames, two rows have one id'
}

test_the_frame_and_the_entity_alone_are_no_match() {
    printf 'frame,id,x\n0,1,1\n' >a.csv
    printf 'frame,id,q\n0,1,9\n' >b.csv
    expect 2 chicane diff a.csv a.csv b.csv --junit -
    says 'no field in common'
    equal "$(xmllint --xpath 'string(//@errors)' out)" 3
    printf 'frame,id\n0,1\n' >ids.csv
    expect 0 chicane diff ids.csv ids.csv
}

test_an_export_reads_back_as_the_same_log() {
    printf 'name,frame,x\n"# a",0,1\nb,1,2\n' >a.csv
    printf '{"x":1}\n{"x":null}\n{"x":2}\n' >b.jsonl
    for file in a.csv b.jsonl; do
        chicane export $file --format csv -o - | expect 0 chicane diff $file -
    done
}

test_negative_frames_are_selected_by_tick() {
    printf 'frame,x\n-3,1\n-2,2\n-1,3\n0,4\n' >a.csv
    equal "$(chicane export a.csv --from t-2 --format csv -o - | xargs)" 'frame,x -2,2 -1,3 0,4'
    equal "$(chicane export a.csv --to t-1 --format csv -o - | xargs)" 'frame,x -3,1 -2,2'
    equal "$(chicane export a.csv --from t0 --format csv -o - | xargs)" 'frame,x 0,4'
    equal "$(chicane export a.csv --tick -1 --format csv -o - | xargs)" 'frame,x -1,3'
    chicane replay import a.csv -o a.replay
    expect 0 chicane replay state a.replay --tick -2 --json
    json_has '.fields[1].value == 2'
    chicane replay cut a.replay --to t-2 -o short.replay
    expect 1 chicane diff a.csv short.replay
    expect 0 chicane diff a.csv short.replay --to t-1
    expect 2 chicane diff a.csv short.replay --from t5
    says 'no row in that range'
    record race.replay 10
    expect 2 chicane export race.replay --from t-2 --format csv -o -
    says 'nothing before tick 0'
}

test_ulps_are_those_of_a_float_or_of_a_double() {
    printf 'frame,f,d\n0,1,0.3\n' >a.csv
    printf 'frame,f,d\n0,1.00000024,0.30000000000000004\n' >b.csv
    expect 1 chicane diff --json a.csv b.csv
    json_has '[.fields[].ulps] == [2, 1]'
    expect 1 chicane diff a.csv b.csv --ulp '*=1'
    expect 0 chicane diff a.csv b.csv --ulp '*=1' --ulp f=2
    expect 0 chicane diff a.csv b.csv --ulp '*=1' --tolerance 'f=1e-6'
    expect 2 chicane diff a.csv b.csv --ulp f=0.5

    # A double beside a round number, a float among doubles, and a count with a gap.
    printf 'frame,a,b,c,n\n0,1.0,100,1000000.25,20000000\n1,0,0,0.1234567890123,\n' >a.csv
    printf 'frame,a,b,c,n\n0,1.0000000000000002,99.99999999999999,1000000.5,20000004\n1,0,0,0.1234567890123,\n' >b.csv
    expect 1 chicane diff --json a.csv b.csv
    json_has '[.fields[].ulps] == [1, 1, 2147483648, null]'
    printf 'frame,n\n0,9007199254740993000\n' >a.csv
    sed s/3000/3400/ a.csv >b.csv
    expect 1 chicane diff a.csv b.csv --tolerance n=399
    expect 0 chicane diff a.csv b.csv --tolerance n=400
}

test_bits_in_hex_are_shown_as_floats() {
    printf 'frame,x,y,t\n0,3f800000,40000000,0x3ff0000000000000\n1,7fc00001,,0x0\n' >a.csv
    sed s/40000000/40000001/ a.csv >b.csv
    chicane replay import b.csv -o b.replay
    for file in b.csv b.replay; do
        expect 1 chicane diff --json a.csv $file --float '[xy]' --double t
        json_has '.fields == [{"name": "y", "a": 2, "b": 2.000000238418579, "unit": "", "ulps": 1, "before": []}]'
    done
    equal "$(chicane export a.csv --float '[xy]' --double t --format csv -o - | xargs)" 'frame,x,y,t 0,1,2,1 1,nan(0x7fc00001),,0'
    expect 2 chicane diff a.csv b.csv --float '*'
    says "a.csv:2: t '0x3ff0000000000000' is not the bits of a float"
    expect 2 chicane export a.csv --float z --format csv -o -
    says "'z' matches no column"
    printf 'frame,x,y\n0,3f800000,4ceb79a3\n' >bits.csv
    printf 'frame,x,y\n0,1,123456790\n' >decimal.csv
    expect 0 chicane diff bits.csv decimal.csv --float '*'
}

test_units_survive_import_and_export() {
    printf 'frame,x,v,n\n,m,m/s,\n0,1.5,2,3\n' >a.csv
    chicane replay import a.csv -o a.replay
    chicane export a.replay -o b.jsonl
    equal "$(jq -c ._units b.jsonl)" '{"x":"m","v":"m/s"}'
    chicane replay import b.jsonl -o b.replay
    equal "$(chicane export b.replay --format csv -o -)" "$(<a.csv)"
}

test_logs_are_read_packed_and_from_pipes() {
    bodies 3000 5 >a.csv
    chicane export a.csv -o a.jsonl
    for file in a.csv a.jsonl; do
        gzip -k $file
        zstd -q $file
        expect 0 chicane diff --json $file $file.gz $file.zst <(cat $file.gz) - < <(cat $file.zst)
        json_has '.rows_compared == 15000 and (.groups | map(length)) == [5]'
    done
    { head -n 99 a.csv | gzip && tail -n +100 a.csv | gzip; } >joined.gz
    expect 0 chicane diff a.csv joined.gz
    head -c -300 a.jsonl.gz >cut.gz
    head -c -300 a.jsonl.zst >cut.zst
    for file in cut.gz cut.zst; do
        expect 3 chicane diff a.csv $file
        says 'the file was cut short'
        expect 3 chicane diff a.csv - < <(cat $file)
    done
    damage a.csv.gz $(($(stat -c %s a.csv.gz) - 6))
    expect 2 chicane diff a.csv a.csv.gz
    says 'a.csv.gz: cannot be unpacked'
}

test_a_key_that_comes_and_goes_in_json_is_part_of_the_state() {
    printf '{"frame":0,"x":1,"build":"a"}\n{"frame":1,"x":1,"build":"a","hit":true}\n' >a.jsonl
    printf '{"frame":0,"x":1}\n{"frame":1,"x":1}\n' >b.jsonl
    expect 1 chicane diff --json a.jsonl b.jsonl
    json_has '.first_state_tick == 1 and (.fields[0] | .name == "hit" and .b == null) and .only_in_a.fields == ["build"]'
    local a b
    while read -r a b; do
        expect 1 chicane diff <(echo "{\"frame\":0,\"x\":1,\"v\":$a}") <(echo "{\"frame\":0,\"x\":1,\"v\":$b}")
    done <<<'[] [3]
        null {"id":3}
        [{"a":1},{"a":2}] [{"a":1}]'
    seq 9000 | sed 's/.*/{"frame":&,"unit&":1}/' >keyed.jsonl
    expect 2 chicane diff keyed.jsonl keyed.jsonl
    says "log an entity's id as a value"
}

test_a_file_that_agrees_with_two_does_not_make_them_agree() {
    bodies 9 2 >a.csv
    sed 's/^7,4,\(.*\),7$/7,4,\1,9/' a.csv >b.csv
    sed 's/^7,4,\(.*\),7$/7,4,\1,8/' a.csv >between.csv
    cut -d, -f1-3 a.csv >narrow.csv
    head -n 9 a.csv | head -c -9 >cut.csv
    expect 1 chicane diff --json narrow.csv a.csv b.csv
    json_has '.unshared_fields == ["y"] and .groups == [["narrow.csv", "a.csv"], ["b.csv"]] and .departures[0].a == "a.csv" and .first_state_tick == 7'
    expect 1 chicane diff cut.csv a.csv b.csv
    expect 1 chicane diff between.csv a.csv b.csv --tolerance y=1
    expect 3 chicane diff cut.csv a.csv narrow.csv
    expect 1 chicane diff --json b.csv cut.csv cut.csv narrow.csv a.csv a.csv
    json_has '.groups == [["cut.csv", "cut.csv", "narrow.csv", "a.csv", "a.csv"], ["b.csv"]]'
}

test_a_file_that_cannot_be_read_leaves_the_others_grouped() {
    bodies 9 2 >a.csv
    sed '$s/,8$/,9/' a.csv >'b <&>.csv'
    sed '$s/^8/0/' a.csv >bad.csv
    expect 2 chicane diff --json bad.csv 'b <&>.csv' a.csv missing.csv a.csv --junit results.xml -o report.html
    json_has '.groups == [["a.csv", "a.csv"], ["b <&>.csv"]] and .unread == ["bad.csv", "missing.csv"] and .first_state_tick == 8'
    equal "$(xmllint --xpath 'concat(//@tests, " ", //@failures, " ", //@errors)' results.xml)" '5 1 2'
    grep -qF 'b &#60;&#38;&#62;.csv' report.html
    expect 2 chicane diff a.csv a.csv --junit results.xml
    says 'already exists'
}

test_a_frame_may_have_100000_entities_and_a_row_65536_columns() {
    bodies 2 100000 >a.csv
    { head -n 1 a.csv && tail -n +2 a.csv | sed '$s/9$/8/' | sort -s -t, -k1,1n -k2,2nr; } >b.csv
    chicane replay import b.csv -o b.replay
    expect 1 chicane diff --json a.csv b.replay
    json_has '.first_state_tick == 1 and .entity == 299998 and .rows_compared == 200000'

    { seq -f 'c%g' 65536 | paste -sd, && seq -f '%g.5' 65536 | paste -sd,; } | sed '1s/^/frame,id,/; 2s/^/0,0,/' >wide.csv
    sed '$s/5$/75/' wide.csv | chicane export - --format jsonl -o - | chicane replay import - -o wide.replay
    expect 1 chicane diff --json wide.csv wide.replay
    json_has '[.fields[].name] == ["c65536"]'
    expect 0 chicane replay info wide.replay
    sed -i 's/$/,1/; 1s/1$/more/' wide.csv
    expect 2 chicane diff wide.csv wide.csv
    says 'wide.csv:1: more columns than the limit of 65536'
}

test_an_import_of_smooth_values_is_much_smaller_than_zstd() {
    bodies 600 40 >a.csv
    chicane replay import a.csv -o a.replay
    (($(stat -c %s a.replay) * 10 <= $(zstd -c a.csv | wc -c) * 6))
    equal "$(chicane export a.replay --format csv -o -)" "$(<a.csv)"
}

has_rows() {
    [[ $(info live.replay rows || true) == "$1" ]]
}

# Starts an import of what is written to descriptor 3, and waits until it has so many rows.
start_import() {
    mkfifo feed
    chicane replay import - -o live.replay <feed 2>err &
    exec 3>feed
    printf '%b' "$1" >&3
    await has_rows "$2"
}

test_a_killed_import_keeps_what_had_come() {
    start_import 'frame,x\n0,1\n1,2.5\n2,3' 2
    kill -KILL $!
    wait $! || true
    expect 3 chicane replay info live.replay
    expect 0 chicane replay repair live.replay -o whole.replay
    equal "$(chicane export whole.replay --format csv -o - | xargs)" 'frame,x 0,1 1,2.5'
}

test_a_slow_import_ends_as_a_quick_one_does() {
    start_import 'frame,x\n0,1\n' 1
    printf '1,0x1F\n' >&3
    exec 3>&-
    wait $!
    printf 'frame,x\n0,1\n1,0x1F\n' >a.csv
    chicane replay import a.csv -o quick.replay
    cmp live.replay quick.replay
}

test_a_slow_import_that_is_refused_keeps_its_text() {
    start_import 'frame,x\n0,1.5\n' 1
    printf '1,2,3\n' >&3
    exec 3>&-
    local status=0
    wait $! || status=$?
    equal $status 2
    says "standard input:3: '3' is in cell 3, which has no heading; the text that came is kept in live.replay.zst"
    only_files feed live.replay.zst
    equal "$(zstd -dc live.replay.zst | xargs)" 'frame,x 0,1.5 1,2,3'
}
