# libchicane in programs of their own. The allocation test is not built under the sanitizers.

test_the_library_survives_the_failure_of_each_allocation() {
    [[ -x $BUILD/tests/allocation-failures ]] || skip
    printf '{"frame":0,"x":1.5,"name":"a\\n"}\n{"frame":1,"x":2,"v":[1]}\n' >log.jsonl
    gzip -k log.jsonl
    zstd -q log.jsonl
    "$BUILD/tests/allocation-failures" "$PWD" log.jsonl.{gz,zst} "$ROOT"/tests/golden/stored/{road.ghost,stunt.ghost,scripted.trace,imported.journal}
}

test_the_python_environment_drives_a_lap_that_verifies() {
    # Python is not built with the sanitizers, so it cannot load a library that is.
    [[ -x $BUILD/tests/allocation-failures ]] || skip
    LD_LIBRARY_PATH=$BUILD/lib expect 0 python3 "$ROOT/docs/examples/env.py" lap.replay
    expect 0 chicane replay verify lap.replay
    equal "$(info lap.replay result)" finished
}
