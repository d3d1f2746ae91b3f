# libchicane in programs of their own. The allocation test is not built under the sanitizers.

test_the_library_survives_the_failure_of_each_allocation() {
    [[ -x $BUILD/tests/allocation-failures ]] || skip
    "$BUILD/tests/allocation-failures" "$PWD" "$ROOT"/tests/golden/stored/{road.ghost,stunt.ghost,scripted.trace,imported.journal}
}

test_the_python_environment_drives_a_lap_that_verifies() {
    # Python is not built with the sanitizers, so it cannot load a library that is.
    [[ -x $BUILD/tests/allocation-failures ]] || skip
    LD_LIBRARY_PATH=$BUILD/lib expect 0 python3 "$ROOT/docs/examples/env.py" lap.replay
    expect 0 chicane replay verify lap.replay
    equal "$(info lap.replay result)" finished
}
