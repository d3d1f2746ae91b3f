# Building, installing and the documentation.

test_the_tarball_installs_without_sdl_or_libav_and_works_alone() {
    make -s -C "$ROOT" dist BUILD="$PWD"
    tar -xf chicane-*.tar.gz
    rm chicane-*.tar.gz
    local where=(BUILD=build DESTDIR="$PWD/stage d" PREFIX=/opt/c WITH_SDL=no WITH_LIBAV=no WITH_WEB=no WEB_MODULE= CFLAGS=-O0)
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
    expect 2 chicane export a.replay --format player -o a.html
    says '.ci/packages web'
    expect 2 chicane replay rank a.replay --site site
    says '.ci/packages web'
    [[ ! -e site ]]
    ls kept/share/man/man1/chicane-race.1 kept/share/man/man5/chicane-replay.5 kept/share/bash-completion/completions/chicane
}

test_verifying_and_diffing_load_no_sdl_libav_or_font_library() {
    ldd "$BUILD"/bin/chicane{,-replay,-diff} >libraries
    equal "$(grep -cE 'SDL|libav|freetype|fontconfig' libraries)" 0
}

test_every_option_is_in_its_man_page() {
    local command option
    while read -ra command; do
        for option in $(chicane "${command[@]}" --help | sed -n 's/^  .... *--\([a-z-]*\).*/\1/p' | grep -vxE 'help|version'); do
            grep -qE "Fl -$option( |$)" "$ROOT/man/chicane-${command[0]}.1" || fail "${command[*]} --$option is not in the manual"
        done
    done < <(list_commands)
}

test_help_keeps_each_option_apart_from_its_text() {
    local command
    while read -ra command; do
        chicane "${command[@]}" --help | sed -n '/^Options:/,/^$/p' | grep -- '^ .* --' >options || continue
        equal "$(grep -cvE -- '^  (-.,|   ) --[a-z-]+( [^ ]+)?  +[^ ]' options)" 0
    done < <(list_commands)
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
