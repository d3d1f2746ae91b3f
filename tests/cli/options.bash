# An option is obeyed or refused, and never ignored.

test_an_option_that_could_not_be_obeyed_is_refused() {
    record a.replay 200 --rivals 1
    chicane export a.replay -o a.ghost
    local cause words
    while IFS='|' read -r cause words; do
        # shellcheck disable=SC2086
        expect 2 chicane $words </dev/null
        says "$cause"
    done <<'END'
--car is given 2 times, but the race has 1 player|race --driver ai --car corsa --car bison
--name is given 3 times, but the race has 2 players|race --driver ai --players 2 --name A --name B --name C
--name is given 2 times|race --driver ai --setup a.replay --name A --name B
--name is given 2 times|race --driver ai --connect 1 --name A --name B
--gears is given 2 times|race --driver ai --gears auto --gears manual
--car is given 2 times|serve --listen 0 --players 1 --car corsa --car bison
--driver is given 2 times|race --players 2 --driver ai --driver classic-ai
--output is given 2 times|race --driver ai -o b.replay -o c.replay
--view is only for a race in a window|race --driver ai --view tv
--tune is only for a race in a window|race --driver ai --tune redline
--settings is only for a race in a window|race --driver ai --settings none.yaml
--devices runs no race|race --devices --laps 2
a spectator has no car|race --connect 1 --spectate --driver pipe
--from is given 2 times|export a.replay --from 0 --to 1 --from 2 -o b.csv
--to is given 2 times|replay cut a.replay --to 1 --to 2 -o b.replay
--tick is given 2 times|replay state a.replay --tick 1 --tick 2
--lap is given 2 times|export a.replay --lap 1 --lap 2 -o b.csv
--follow is given 2 times|render a.replay --follow 0 --follow 1 --hash
--setup is given 2 times|replay rank a.replay --setup a.replay --setup a.replay
--json and --junit -|replay verify a.replay --json --junit -
holds one frame|render a.replay --step 2 -o b.png
--budget and --size|render a.replay --model 32x --budget --size 64x64
--no-hud and --units|render a.replay --no-hud --units mph --hash
--view is only for a video|export a.replay --view tv -o b.csv
--size is only for a video, or a tape with --frames|export a.replay --size 64x64 -o b.tape
--crf is only for a video|export a.replay --crf 9 -o b.wav
--preset is only for h264|export a.replay --preset fast -o b.gif
--title is only for mp4|export a.replay --title T -o b.y4m
--tune is only for mp4|export a.replay --tune redline -o b.gif
--no-audio and --tune|export a.replay --no-audio --tune redline -o b.mp4
--all-fields is only for csv|export a.replay --all-fields -o b.ghost
--follow is only for|export a.replay --follow 1 -o b.trace
is a ghost of car 0|export a.ghost --follow 1 -o b.glb
--model is only for a picture|diff a.replay a.replay --model 32x
--size is only for a picture|diff --laps a.replay a.replay --size 64x64
--follow is only for a picture or --laps|diff a.replay a.replay --follow 1
END
    only_files a.ghost a.replay
}

test_the_inputs_are_drawn_without_the_hud() {
    record a.replay 400
    local model
    for model in pc 32x megacd; do
        equal "$(for option in --no-hud --show-inputs '--no-hud --show-inputs'; do
            # shellcheck disable=SC2086
            chicane render a.replay --tick 400 --model "$model" $option --hash
        done | sort -u | wc -l)" 3
    done
}
