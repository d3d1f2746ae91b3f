#include "cli/window/demo.h"

#include "cli/racing/setup_options.h"
#include "engine/race/race.h"
#include "formats/content/track_file.h"

static void step(demo_t *demo)
{
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        inputs[car] = ai_drive(&demo->ais[car], &demo->setup, &demo->state);
    demo->before = demo->state;
    race_step(&demo->state, &demo->setup, inputs);
}

static void go_to_green_light(demo_t *demo)
{
    race_start(&demo->state, &demo->setup);
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        ai_start(&demo->ais[car], AI_PLANNER, &demo->setup, car);
    while (demo->state.race.tick < GREEN_LIGHT_TICK)
        step(demo);
    demo->pace = (pace_t){.position = GREEN_LIGHT_TICK};
}

void demo_free(demo_t *demo, cabinet_t *cabinet)
{
    screen_clear(&cabinet->screen);
    speaker_hush(&cabinet->speaker);
    track_free(&demo->setup.track);
}

bool demo_start(demo_t *demo, cabinet_t *cabinet, const arguments_t *arguments, fault_t *fault)
{
    setup_t setup;
    const bool ok = setup_from_options(&setup, arguments, NULL, fault);
    if (ok) {
        demo_free(demo, cabinet);
        demo->setup = setup;
    } else {
        track_free(&setup.track);
    }
    go_to_green_light(demo);
    return ok;
}

void demo_attract(demo_t *demo, cabinet_t *cabinet)
{
    static const char *const stages[] = {"1", "8", "11", "3", "7", "12", "14"};
    arguments_t arguments = {0};
    option_add(&arguments, "stage", stages[demo->attractions++ % COUNT_OF(stages)]);
    option_add(&arguments, "rivals", "3");
    demo_start(demo, cabinet, &arguments, cabinet->fault);
}

bool demo_show(demo_t *demo, cabinet_t *cabinet, view_t view)
{
    pace_advance(&demo->pace, clock_seconds(), 1);
    while (demo->state.race.tick <= demo->pace.position && !race_is_over(&demo->state)) {
        step(demo);
        speaker_play(&cabinet->speaker, &(hearing_t){&demo->setup, &demo->before, &demo->state,
                                                     .tune = cabinet->tune});
    }
    cabinet_show(cabinet,
                 &(shot_t){&demo->setup, &demo->before, &demo->state, pace_share(&demo->pace), view,
                           .hud.is_hidden = true},
                 false);
    return !race_is_over(&demo->state);
}
