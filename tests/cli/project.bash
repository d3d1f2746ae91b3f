# Building, installing and the documentation.

test_the_tarball_installs_without_sdl_or_libav_and_works_alone() {
    make -s -C "$ROOT" dist BUILD="$PWD"
    tar -xf chicane-*.tar.gz
    rm chicane-*.tar.gz
    local where=(BUILD=build DESTDIR="$PWD/stage d" PREFIX=/opt/c WITH_SDL=no WITH_LIBAV=no CFLAGS=-O0)
    make -s -C chicane-* install "${where[@]}"
    cp -r 'stage d/opt/c' kept
    make -s -C chicane-* uninstall "${where[@]}"
    equal "$(find 'stage d' -type f)" ''
    rm -r chicane-*

    PATH=$PWD/kept/bin:$PATH
    record a.replay 300
    expect 0 chicane render a.replay --size 64x36 -o a.png
    expect 2 chicane export a.replay -o a.mp4
    says libavcodec-dev
    expect 2 chicane race
    says libsdl2-dev
    ls kept/share/man/man1/chicane-race.1 kept/share/man/man5/chicane-replay.5 kept/share/bash-completion/completions/chicane
}

test_verifying_and_diffing_load_neither_sdl_nor_libav() {
    ldd "$BUILD"/bin/chicane{,-replay,-diff} >libraries
    equal "$(grep -cE 'SDL|libav' libraries)" 0
}

# Every tool and command, a line each.
list_commands() {
    local tool command
    for tool in $(chicane --help | sed -n '/^Tools:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        echo "$tool"
        for command in $(chicane "$tool" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
            echo "$tool $command"
        done
    done
}

test_every_option_is_in_its_man_page() {
    local command option
    while read -ra command; do
        for option in $(chicane "${command[@]}" --help | sed -n 's/^  .... *--\([a-z-]*\).*/\1/p' | grep -vxE 'help|version'); do
            grep -qE "Fl -$option( |$)" "$ROOT/man/chicane-${command[0]}.1" || fail "${command[*]} --$option is not in the manual"
        done
    done < <(list_commands)
}

test_the_examples_in_help_run() {
    local command
    while read -ra command; do
        chicane "${command[@]}" --help
    done < <(echo && list_commands) | sed -n 's/^  \(chicane .* .*\)/\1/p' |
        awk '!seen[$0]++ && !/ play /' >examples
    (($(wc -l <examples) > 15))
    bash "$ROOT/tests/cli/made-up-trk" >DEFAULT.TRK
    bash -ex examples >/dev/null
}

test_the_example_files_in_the_manual_can_be_raced() {
    local kind
    for kind in track car inputs; do
        sed -n '/^.Sh EXAMPLES/,$p' "$ROOT/man/chicane-$kind.5" | sed -n '/^.Bd/,/^.Ed/{/^.Ed/q;/^.Bd/!p}' >"$kind"
    done
    (($(wc -l <track) <= 20))
    expect 0 chicane race --track track --car car --driver ai --json
    json_has '.result == "finished"'
    expect 0 chicane race --driver inputs
}

test_the_example_settings_in_the_manual_are_sound() {
    sed -n '/^.Sh EXAMPLES/,/^.Ed/{/^\./!p}' "$ROOT/man/chicane-settings.5" >mine.yaml
    grep -q steering_range mine.yaml
    ASAN_OPTIONS=detect_leaks=0 expect 2 chicane race --settings mine.yaml
    says 'no display'
}

test_completion_offers_tools_commands_options_and_names() {
    # shellcheck source=cli/chicane/completion.bash
    source "$ROOT/cli/chicane/completion.bash"
    offers() {
        COMP_WORDS=(chicane "$@")
        COMP_CWORD=$#
        _chicane
        echo "${COMPREPLY[*]}"
    }
    equal "$(offers re)" 'replay render'
    equal "$(offers replay v)" verify
    equal "$(offers race --dr)" --driver
    equal "$(offers race --car '')" 'bison corsa stiletto'
}
