# What every command-line test can use.

fail() {
    echo "$*" >&2
    return 1
}

skip() {
    exit 77
}

# expect STATUS COMMAND... leaves what the command printed in the files out and err.
expect() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "'${*:2}' exited with $status, not $1: $(cat err)"
}

equal() {
    [[ $1 == "$2" ]] || fail "got '$1', wanted '$2'"
}

# The last command's message holds this text.
says() {
    grep -qF -- "$1" err || fail "the message lacks '$1': $(cat err)"
}

# Runs a command that must heed permissions, which root would not.
unprivileged() {
    if ((EUID == 0)); then
        setpriv --bounding-set -dac_override,-dac_read_search "$@"
    else
        "$@"
    fi
}

# Each line of the last command's JSON satisfies this jq expression.
json_has() {
    jq -se "length > 0 and all($1)" out >/dev/null || fail "not $1 in $(head -c 2000 out)"
}

# The folder holds these files and no others, not even a draft.
only_files() {
    equal "$(find . -mindepth 1 ! -name out ! -name err -printf '%P\n' | LC_ALL=C sort | xargs)" "$*"
}

# record FILE TICKS [OPTION]...
record() {
    expect 0 chicane race --driver ai --ticks "$2" -o "$1" "${@:3}"
}

info() {
    chicane replay info --json "$1" 2>/dev/null | jq -r ".$2"
}

# Changes the byte at an offset of a file.
damage() {
    local byte
    byte=$(od -An -tu1 -j "$2" -N 1 "$1")
    printf '%b' "\\x$(printf %x $((byte ^ 0x55)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

probe_video() {
    ffprobe -v error -count_packets -select_streams v -show_entries "stream=$2" -of csv=p=0 "$1"
}

# Runs a command until it succeeds, for up to a minute.
await() {
    local try
    for ((try = 0; try < 1200; try++)); do
        "$@" && return
        sleep 0.05
    done
    fail "'$*' never succeeded"
}

# A replay, perhaps still being recorded, has reached a tick.
has_reached() {
    local ticks
    ticks=$(info "$1" ticks || true)
    ((${ticks:-0} >= $2))
}

# has_input REPLAY CAR STEER,THROTTLE,BRAKE: those are its latest.
has_input() {
    { chicane replay inputs "$1" 2>/dev/null || true; } | awk -F, -v car="$2" '$8 + 0 == car { last = $2 "," $3 "," $4 } END { print last }' |
        grep -qx -- "$3"
}

has_files() {
    local files=("$2"/*)
    [[ -e ${files[0]} ]] && ((${#files[@]} >= $1))
}

# serve OPTION... starts a server in $server, with its port in $port.
# shellcheck disable=SC2034
serve() {
    chicane serve --listen 127.0.0.1:0 "$@" >served.json 2>server.log &
    server=$!
    await grep -q 'listening on' server.log
    port=$(sed -n 's/.*listening on 127.0.0.1:\([0-9]*\).*/\1/p' server.log)
}

# start_display [SIZE]
# shellcheck disable=SC2120
start_display() {
    # A server that resets when its last client leaves would refuse the next. With -r no key
    # repeats, as one would if xdotool were held up between pressing it and letting go.
    Xvfb -displayfd 3 -noreset -r -screen 0 "${1:-1280x720}x24" -nolisten tcp 3>display 2>/dev/null &
    # shellcheck disable=SC2064
    trap "kill $! || true" EXIT
    await test -s display
    DISPLAY=:$(<display)
    # Xlib and SDL keep what they allocate until the program ends.
    export DISPLAY ASAN_OPTIONS=detect_leaks=0 SDL_RENDER_DRIVER=software SDL_AUDIODRIVER=dummy
    # SDL would drop a click that it reads together with the coming of the focus.
    export SDL_MOUSE_FOCUS_CLICKTHROUGH=1
}

# A search fails if SDL is just then replacing its first, hidden window.
focus_window() {
    await xdotool search --sync --onlyvisible --name '^Chicane$' windowfocus --sync
}

# screenshot FILE
screenshot() {
    xdotool key F12
    await has_files 1 data/chicane/screenshots
    mv data/chicane/screenshots/*.png "$1"
}

# edit FILE [OPTION]... opens the editor in $editor, with its messages in `log`.
# shellcheck disable=SC2034
edit() {
    chicane track edit "$@" 2>log &
    editor=$!
    focus_window
}

# A track that any car finishes with the throttle alone.
sprint_track() {
    printf 'name: Sprint\nstages: [{name: Dash, scenery: [], road: [{straight: 96}]}]\n'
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
