# Every example in the README, the man pages, the porting guide and --help, from an installed copy.

install_copy() {
    make -s -C "$ROOT" install BUILD="${BUILD#"$ROOT"/}" DESTDIR="$PWD/installed" PREFIX=
    PATH=$PWD/installed/bin:$PATH
    cc -o installed/bin/close-window "$ROOT/tests/cli/close_window.c" -lX11
    bash "$ROOT/tests/cli/made-up-trk" | tee DEFAULT.TRK >MYTRACK.TRK
    "$ROOT/tests/cli/made-up-layout" >outrun_data.bin
    "$ROOT/tests/cli/made-up-vbo" >day.vbo
    start_display
}

# A window is opened, and closed. The AI then takes the place of a person who was to set a time.
as_a_user() {
    local words=" $* "
    if [[ $words != *' play '* && $words != *' edit '* && ($1 != race || $words == *' --driver '*) ]]; then
        command chicane "$@"
        return
    fi
    command chicane "$@" &
    close-window "$(await xdotool search --onlyvisible --name '^Chicane$')"
    wait $!
    case $words in
    *' --connect '*) command chicane "$@" --driver ai ;;
    ' race '*' -o '*) command chicane "$@" --driver ai --keep-best -f ;;
    esac
}

# Runs the commands on standard input, of which there must be at least so many.
run_examples() {
    sed 's/^chicane diff \([^#]*\)#.*exits 1$/chicane diff \1 || (($? == 1))/' >examples
    (($(wc -l <examples) >= $1)) || fail "only $(wc -l <examples) examples were found"
    {
        declare -f fail await as_a_user
        # shellcheck disable=SC2016
        echo 'chicane() { as_a_user "$@"; }' && cat examples && echo 'for job in $(jobs -p); do wait "$job"; done'
    } >script
    bash -ev -o pipefail script >/dev/null
}

# The Nth file among a man page's examples.
example_file() {
    sed -n '/^.Sh EXAMPLES/,$p' "$ROOT/man/chicane-$1.5" | awk -v n="${2:-1}" '/^.Ed/ { on = 0 } on; /^.Bd/ { on = ++count == n }'
}

test_the_examples_in_the_readme_run() {
    # Its videos take minutes under the sanitizers, and other tests take them down the same paths.
    [[ $BUILD != */sanitize ]] || skip
    install_copy
    sed -n 's/^    \(build\/bin\/\)\?\(chicane .*\)/\2/p' "$ROOT/README.md" | run_examples 20
}

test_the_examples_in_help_run() {
    install_copy
    local command
    while read -ra command; do
        chicane "${command[@]}" --help
    done < <(echo && list_commands) | sed -n 's/^  \(chicane .*\)/\1/p' | awk '!seen[$0]++' | run_examples 30
}

test_the_examples_in_each_man_page_run() {
    install_copy
    local page
    for page in "$PWD"/installed/share/man/man*/*; do
        [[ $page == *.1 ]] || grep -q '^.Dl chicane' "$page" || continue
        mkdir "${page##*/}"
        cd "${page##*/}" || return
        example_file track >coast.yaml
        example_file car >terrier.yaml
        example_file tiles >ring.yaml
        example_file shots >shots.yaml
        sed -n 's/^.Dl \(chicane .*\)/\1/p' "$page" | run_examples 1
        cd ..
    done
}

test_the_examples_in_the_porting_guide_run() {
    ln -s "$ROOT/tests" tests
    ln -s "$BUILD" build
    sed -n '/^## Building/q; s/^    \(chicane \|build\/\)/\1/p' "$ROOT/docs/porting.md" | run_examples 6
}

test_the_example_files_in_the_manual_can_be_raced() {
    local kind
    for kind in track car inputs tiles; do
        example_file "$kind" >"my-$kind"
    done
    (($(wc -l <my-track) <= 20))
    example_file tiles 2 >leap.yaml
    example_file tiles 3 >kicker.obj
    for kind in my-track my-tiles leap.yaml; do
        expect 0 chicane race --track "$kind" --car my-car --driver ai --json
        json_has '.result == "finished"'
    done
    expect 0 chicane race --driver my-inputs
}

test_the_example_settings_in_the_manual_are_sound() {
    example_file settings >mine.yaml
    grep -q steering_range mine.yaml
    ASAN_OPTIONS=detect_leaks=0 expect 2 chicane race --settings mine.yaml
    says 'no display'
}
