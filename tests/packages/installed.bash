# Chicane as a user gets it. Everything is unpacked or installed into the test's own folder.

# check_main_job PREFIX
check_main_job() {
    PATH=$1/bin:${PATH#"$BUILD/bin:"}
    equal "$(command -v chicane)" "$1/bin/chicane"
    record a.replay 300
    expect 0 chicane replay verify a.replay
    expect 0 chicane export a.replay --to 1 --size 320x180 -o a.mp4
    equal "$(probe_video a.mp4 width)" 320
    expect 0 chicane export a.replay --format player -o a.html
}

# check_library PREFIX LIBDIR
check_library() {
    local header=$1/include/chicane/chicane.h shared=$2/libchicane.so.0
    readelf -d "$shared" | grep -F 'soname: [libchicane.so.0]'
    ldd "$shared" >libraries
    equal "$(grep -cE 'SDL|libav|libsw|enet|sodium' libraries)" 0
    cc -E -P "$header" | grep -oE '\bchicane_\w+\(' | tr -d '(' | sort -u >declared
    nm -DP --defined-only "$shared" | cut -d' ' -f1 | sort | diff declared -
    nm -gP --defined-only "$2/libchicane.a" | awk 'NF > 1 { print $1 }' | sort | diff declared -
    test -s "$1"/share/man/man3/chicane.3*
}

# check_examples PREFIX LIBDIR
# shellcheck disable=SC2046
check_examples() {
    local examples=$1/share/doc/chicane/examples name form
    export PKG_CONFIG_PATH=$2/pkgconfig LD_LIBRARY_PATH=$2
    equal "chicane $(pkg-config --modversion chicane)" "$(chicane --version | cut -d' ' -f1,2 | head -n 1)"
    for name in step read record; do
        cc -o "$name-shared" "$examples/$name.c" $(pkg-config --cflags --libs chicane)
        cc -o "$name-static" "$examples/$name.c" -static $(pkg-config --static --cflags --libs chicane)
    done
    ldd step-shared | grep -F "$2/libchicane.so.0"
    for form in shared static; do
        expect 0 "./step-$form" "$form.replay"
        expect 0 chicane replay verify "$form.replay"
        expect 0 "./read-$form" "$form.replay"
        test -s out
        expect 0 "./record-$form" "balls-$form.replay"
    done
    expect 0 chicane diff balls-shared.replay balls-static.replay
    cmp shared.replay static.replay

    # Taking a function's address also shows that it has C linkage.
    printf '#include <chicane/chicane.h>\nauto *function = &%s;\nint main() {}\n' "$(head -n 1 declared)" >program.cc
    c++ -std=c++11 -Wall -Wextra -pedantic -Werror -o program program.cc $(pkg-config --cflags --libs chicane)
}

check_installation() {
    check_main_job "$1"
    check_library "$@"
    check_examples "$@"
}

test_lintian_finds_no_error() {
    lintian --fail-on error "$BUILD"/deb/*.changes
}

test_the_debian_packages_work_outside_the_checkout() {
    local package
    for package in chicane libchicane0 libchicane-dev; do
        dpkg-deb --extract "$BUILD/deb/$package"_*.deb root
    done
    export PKG_CONFIG_SYSROOT_DIR=$PWD/root
    check_installation "$PWD/root/usr" "$PWD/root/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)"
}

# The repository is made from the working tree, so that changes not yet committed are tested too.
test_an_installation_from_a_git_clone_works_without_the_clone() {
    local git=(git -C "$ROOT" --git-dir="$PWD/chicane.git" --work-tree=. -c user.name=test -c user.email=test@chicane.invalid)
    git init -q --bare chicane.git
    "${git[@]}" add -A
    "${git[@]}" commit -qm 'The working tree'
    git clone -q "file://$PWD/chicane.git" clone
    local where=(PREFIX="$PWD/prefix" LIBDIR="$PWD/elsewhere/lib64" BUILD=build LDCONFIG=true
        WEB_MODULE="$BUILD/generated/web_module.c")
    make -s -C clone -j "$(nproc)" install "${where[@]}"
    mv clone moved
    check_installation "$PWD/prefix" "$PWD/elsewhere/lib64"
    make -s -C moved uninstall "${where[@]}"
    equal "$(find prefix elsewhere ! -type d)" ''
}
