#include "cli/game/demo_race.h"

#include "engine/race/race.h"
#include "formats/track/track_memory.h"

static void step(demo_race_t *demo)
{
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        inputs[car] = ai_drive(&demo->ais[car], &demo->setup, &demo->state);
    demo->before = demo->state;
    race_step(&demo->state, &demo->setup, inputs);
}

static void go_to_green_light(demo_race_t *demo)
{
    race_start(&demo->state, &demo->setup);
    for (int32_t car = 0; car < demo->setup.event.cars; car++)
        ai_start(&demo->ais[car], AI_PLANNER, &demo->setup, car);
    while (demo->state.race.tick < GREEN_LIGHT_TICK)
        step(demo);
    demo->pace = (pace_t){.position = GREEN_LIGHT_TICK};
}

void demo_race_free(demo_race_t *demo, game_session_t *game)
{
    viewport_clear(&game->viewport);
    speaker_fade_out(&game->speaker);
    track_free(&demo->setup.track);
}

bool demo_race_start(demo_race_t *demo, game_session_t *game, const race_request_t *request,
                     fault_t *fault)
{
    setup_t setup;
    const bool ok = race_request_resolve(&setup, request, fault);
    if (ok) {
        demo_race_free(demo, game);
        demo->setup = setup;
    } else {
        track_free(&setup.track);
    }
    go_to_green_light(demo);
    return ok;
}

void demo_race_start_next(demo_race_t *demo, game_session_t *game)
{
    static const char *const stages[] = {"1", "8", "11", "3", "7", "12", "14"};
    race_request_t request = race_request_empty();
    request.stage = stages[demo->started_count++ % COUNT_OF(stages)];
    request.rivals = 3;
    demo_race_start(demo, game, &request, game->fault);
}

bool demo_race_show(demo_race_t *demo, game_session_t *game, view_t view)
{
    pace_advance(&demo->pace, clock_seconds(), 1);
    while (demo->state.race.tick <= demo->pace.position && !race_is_over(&demo->state)) {
        step(demo);
        speaker_play(&game->speaker, &(sound_spec_t){&demo->setup, &demo->before, &demo->state,
                                                     .tune = game->tune});
    }
    game_session_show(game,
                      &(frame_spec_t){&demo->setup, &demo->before, &demo->state,
                                      pace_share(&demo->pace), view, .hud.is_hidden = true},
                      false);
    return !race_is_over(&demo->state);
}

void demo_race_show_endless(demo_race_t *demo, game_session_t *game)
{
    if (!demo_race_show(demo, game, VIEW_TV) || demo->state.race.tick > SECONDS(25))
        demo_race_start_next(demo, game);
}
