# The test of libchicane that is a program of its own. It is not built under the sanitizers.

test_the_library_survives_the_failure_of_each_allocation() {
    [[ -x $BUILD/tests/allocation-failures ]] || skip
    "$BUILD/tests/allocation-failures" "$PWD" "$ROOT"/tests/golden/stored/{road.ghost,stunt.ghost,scripted.trace,imported.journal}
}
