# The window's options, help and pause, under Xvfb.

# click X Y [BUTTON], in the HUD's pixels, of which a window of 1280x720 is 398x224.
click() {
    xdotool mousemove $(($1 * 720 / 224)) $(($2 * 720 / 224)) click "${3:-1}"
}

test_a_key_is_rebound_in_a_pause_and_drives_and_the_settings_keep_their_comments() {
    start_display
    mkdir -p config/chicane
    printf '# My own\nkeys:\n  throttle: Up  # the right hand\n\n  # leave this\n  reset: t\n' >mine.yaml
    ln -s ../../mine.yaml config/chicane/settings.yaml
    chicane race --laps 1 -o live.replay &
    local race=$!
    focus_window
    await has_reached live.replay 1
    echo 'name: Ada # meanwhile' >>mine.yaml
    # By mouse: OPTIONS, KEYS, and the first key of ACCELERATE.
    xdotool key q
    click 199 120
    click 199 40
    click 120 37
    xdotool key k Escape Down Down Down Left Escape
    click 199 88
    xdotool keydown k
    await has_input live.replay 0 0,255,0
    await test -e data/chicane/taught/driving
    # The first Escape only closes the keys.
    xdotool keyup k key F1 Escape Escape Up Return
    wait "$race"
    [[ -L config/chicane/settings.yaml ]]
    equal "$(<mine.yaml)" $'# My own\nkeys:\n  throttle: K  # the right hand\n\n  # leave this\n  reset: t\nname: Ada # meanwhile\nmusic_volume: 90'
}

test_the_mouse_works_a_replays_buttons() {
    start_display
    record a.replay 400
    chicane replay play a.replay &
    local player=$!
    focus_window
    # The screenshot shows that the buttons have been drawn.
    xdotool key comma Home
    screenshot start.png
    click 227 207
    screenshot later.png
    click 20 219
    wait "$player"
    expect 0 chicane render a.replay --tick 300 --size 1280x720 -o wanted.png
    cmp later.png wanted.png
}

test_the_window_fits_a_small_screen() {
    start_display 1024x600
    chicane race &
    focus_window
    equal "$(xdotool getwindowfocus getwindowgeometry | sed -n 's/.*Geometry: //p')" 1024x576
    xdotool key Escape
    wait $!
}
