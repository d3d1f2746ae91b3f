# Racing in a window, under Xvfb.

# has_row REPLAY EXPRESSION: a tick that is on disk by now satisfies that, in jq.
has_row() {
    { chicane export "$1" --format jsonl -o - 2>/dev/null || true; } | jq -se "any($2)" >/dev/null
}

test_a_race_driven_by_keys_verifies_and_becomes_a_video() {
    start_display
    chicane race --gears manual --seed 1 -o live.replay &
    local race=$! key
    focus_window
    # On the grid, since a car that is spinning cannot be reset.
    await has_reached live.replay 181
    xdotool key r keydown Up
    # On the first straight, since where the car goes after that depends on the machine.
    await has_row live.replay '.speed_kmh > 90'
    until has_reached live.replay $((180 + 30 * 60)); do
        kill -0 "$race"
        for key in Left Right; do
            xdotool key x keydown "$key" sleep 0.3 keyup "$key" sleep 0.7
        done
    done
    xdotool keyup Up key v keydown Down
    await has_input live.replay 0 0,0,255
    xdotool keyup Down key Escape Up Return
    wait "$race"

    expect 0 chicane replay verify --json live.replay
    json_has '.status == "ok" and .ticks >= 1980'
    expect 0 chicane export live.replay --format jsonl -o -
    jq -se 'any(.steer < 0) and any(.steer > 0) and any(.steer > 0 and .steer < 127) and any(.brake == 255)
        and any(.gear > 1) and any(.speed_kmh > 90)' out
    equal "$(info live.replay resets)" 1
    expect 0 chicane export live.replay --size 160x90 -o live.mp4
    equal "$(probe_video live.mp4 nb_read_packets)" "$(info live.replay ticks)"
}

test_closing_the_window_ends_the_replay_properly() {
    start_display
    cc -o close-window "$ROOT/tests/cli/close_window.c" -lX11
    chicane race -o live.replay &
    local race=$!
    await has_reached live.replay 1
    ./close-window "$(xdotool search --sync --name '^Chicane$')"
    wait "$race"
    expect 0 chicane replay verify --json live.replay
    json_has '.ticks < 4500'
}

test_a_live_race_is_kept_in_the_data_folder() {
    start_display
    expect 0 chicane race --ticks 30
    expect 0 chicane replay verify --json data/chicane/replays/*.replay
    json_has '.ticks == 30'
}

test_with_no_display_race_suggests_the_ai() {
    ASAN_OPTIONS=detect_leaks=0 expect 2 chicane race -o run.replay
    says 'no display'
    says '--driver ai'
    only_files
}

test_a_live_race_shows_and_sounds_on_each_model() {
    start_display
    local model
    for model in pc 32x megacd; do
        SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=$model.raw expect 0 chicane race --model "$model" --ticks 60 -o "$model.replay"
        expect 0 chicane replay verify "$model.replay"
        (($(tr -d '\0' <"$model.raw" | wc -c) > 1000))
    done
}
