#include "cli/window/demo.h"

#include "engine/race/race.h"

static void step(demo_t *demo)
{
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        inputs[car] = ai_drive(&demo->ais[car], &demo->setup, &demo->state);
    demo->before = demo->state;
    race_step(&demo->state, &demo->setup, inputs);
}

void demo_start(demo_t *demo)
{
    race_start(&demo->state, &demo->setup);
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        ai_start(&demo->ais[car], AI_PLANNER, &demo->setup, car);
    while (demo->state.race.tick < GREEN_LIGHT_TICK)
        step(demo);
    demo->pace = (pace_t){.position = GREEN_LIGHT_TICK};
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
