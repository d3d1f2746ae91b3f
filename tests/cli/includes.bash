# The rules that `make lint` has for #include, on made-up trees.

# check_tree STATUS FILE:HEADER...
check_tree() {
    local pair
    rm -rf engine ports formats lib cli tests
    mkdir engine ports formats lib cli tests
    for pair in "${@:2}"; do
        mkdir -p "$(dirname "${pair%:*}")"
        echo "#include \"${pair#*:}\"" >>"${pair%:*}"
    done
    expect "$1" bash "$ROOT/.ci/check-includes"
}

test_lint_refuses_a_cycle_of_folders_of_any_length_and_depth() {
    local chain=(lib/a/a.c:lib/a/a.h lib/a/a.c:lib/b/b.h lib/b/b.c:lib/c/c.h lib/c/c.h:lib/d/d.h)
    check_tree 0 "${chain[@]}"
    check_tree 1 "${chain[@]}" lib/b/b.c:lib/a/a.h
    says cycle
    check_tree 1 "${chain[@]}" lib/d/d.c:lib/a/a.h
    says cycle
    says lib/c
    check_tree 0 engine/a/inner/x.c:engine/a/a.h
    check_tree 1 engine/a/inner/x.c:engine/a/a.h engine/a/a.c:engine/a/inner/x.h
    says cycle
    check_tree 1 ports/a/model/x.c:ports/b/model/x.h ports/b/rom/x.c:ports/a/rom/x.h
    says cycle
}

test_lint_refuses_an_include_against_the_layers() {
    local pair
    check_tree 0 tests/a/x.c:cli/a/x.h cli/a/x.c:lib/a/x.h lib/a/x.c:{ports,formats}/a/x.h {ports,formats}/a/x.c:engine/a/x.h
    for pair in engine:ports engine:lib ports:formats ports:lib formats:ports formats:lib lib:cli cli:tests; do
        check_tree 1 "${pair%:*}/a/x.c:${pair#*:}/a/x.h"
        says ' may '
    done
    check_tree 1 lib/a/x.c:../../cli/a/x.h
    says 'from the root'
}
