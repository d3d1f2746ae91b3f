/* What the HUD says in the middle of the picture. */
#include "engine/hud/hud.h"
#include "engine/road/course.h"
#include "engine/state/timing.h"

enum { FORK_WARNING = 320 * METRE };

static hud_item_t *add_stage_name(scene_t *scene, const stage_t *stage, int32_t x, int32_t size)
{
    char name[TRACK_NAME_WORDS];
    track_name_text(name, stage->name);
    return hud_text(scene, HUD_MIDDLE, x, HUD_DETAIL_Y, size, INK_WHITE, name);
}

static void add_time(scene_t *scene, const frame_spec_t *spec, int32_t y, int32_t size,
                     const char *label, millis_t time)
{
    hud_string_t string = {0};
    hud_string_add(&string, label);
    hud_string_add_time(&string, time);
    hud_string_add_split_gap(&string, spec);
    hud_text(scene, HUD_MIDDLE, 0, y, size, INK_WHITE, string.text);
}

static void add_start_lights(scene_t *scene, ticks_t tick)
{
    enum { Y = 98 * HUD_PIXEL, PITCH = 20 * HUD_PIXEL };
    for (int32_t i = 0; i < 3; i++) {
        hud_ink_t ink = tick >= SECONDS(i) ? INK_RED : INK_DIM;
        if (tick >= GREEN_LIGHT_TICK)
            ink = INK_GREEN;
        hud_line(scene, HUD_MIDDLE, (int32_t[4]){PITCH * (i - 1), Y, PITCH * (i - 1), Y},
                 14 * HUD_PIXEL, ink);
    }
    hud_line(scene, HUD_MIDDLE, (int32_t[4]){-PITCH, Y, PITCH, Y}, 20 * HUD_PIXEL,
             (hud_ink_t){0x30344C, 0x14141E});
}

static void add_ending(scene_t *scene, const frame_spec_t *spec, const timing_t *timing)
{
    if (timing->status == STATUS_TIMEOUT) {
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 18, INK_RED, "TIME UP");
        return;
    }
    hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 20, INK_GOLD, "GOAL!");
    add_time(scene, spec, HUD_DETAIL_Y + 2, 10, "", timing_result(timing));
    if (timing->bonus != 0) {
        hud_string_t string = {0};
        hud_string_add(&string, "BONUS ");
        hud_string_add_number(&string, timing->bonus, 1);
        hud_text(scene, HUD_MIDDLE, 0, HUD_DETAIL_Y + 16, 7, INK_CYAN, string.text);
    }
}

static void add_fork_warning(scene_t *scene, const setup_t *setup, const stage_t *stage,
                             ticks_t tick)
{
    if (hud_blinks_on(tick))
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_GOLD, "< FORK AHEAD >");
    for (int32_t side = -1; side <= 1; side += 2) {
        hud_item_t *name =
            add_stage_name(scene, &setup->track.stages[stage->next[side > 0]], 14 * side, 6);
        if (name != NULL)
            name->align = -side;
    }
}

/* A log has no lights or goal of ours, and only its whole laps have times. */
static void add_logged_messages(scene_t *scene, const frame_spec_t *spec, const timing_t *timing)
{
    const ticks_t tick = spec->before->race.tick;
    const bool has_total = spec->setup->entrants[spec->car].log.has_total;
    /* A lap by itself begins at the green light, and a whole drive at tick 0. */
    const ticks_t first_tick = has_total ? 0 : GREEN_LIGHT_TICK;
    if (timing->status == STATUS_FINISHED && has_total) {
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_GOLD, "FINISH");
        add_time(scene, spec, HUD_DETAIL_Y, 9, "", timing_result(timing));
    } else if (timing->last_lap != 0 && tick - timing->line_tick < HUD_MESSAGE_TICKS) {
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_GOLD, "LAP TIME");
        add_time(scene, spec, HUD_DETAIL_Y, 9, "", timing->last_lap);
    } else if (tick - first_tick < SECONDS(2) && !scene->detail->has_plain_hud) {
        add_stage_name(scene, spec->setup->track.stages, 0, 8);
    }
}

void hud_add_messages(scene_t *scene, const frame_spec_t *spec)
{
    const setup_t *setup = spec->setup;
    const ticks_t tick = spec->before->race.tick;
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    const body_t *body = &spec->before->road.cars[spec->car].body;
    const stage_t *stage = course_stage(setup, body);
    const bool has_just_crossed = timing->laps > 0 && tick - timing->line_tick < HUD_MESSAGE_TICKS;
    if (entrant_is_logged(&setup->entrants[spec->car])) {
        add_logged_messages(scene, spec, timing);
    } else if (timing->status != STATUS_RACING) {
        add_ending(scene, spec, timing);
    } else if (tick < GREEN_LIGHT_TICK + SECONDS(1)) {
        add_start_lights(scene, tick);
        /* A plain HUD could only put it over the banner. */
        if (!scene->detail->has_plain_hud)
            add_stage_name(scene, stage, 0, 8);
    } else if (has_just_crossed && setup->event.mode == MODE_TRIAL) {
        const bool is_best = timing->laps > 1 && timing->last_lap == timing->best_lap;
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, is_best ? INK_GREEN : INK_GOLD,
                 is_best ? "BEST LAP" : "LAP TIME");
        add_time(scene, spec, HUD_DETAIL_Y, 9, "", timing->last_lap);
    } else if (has_just_crossed) {
        if (hud_blinks_on(tick - timing->line_tick))
            hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_GREEN, "TIME EXTENDED");
        add_stage_name(scene, stage, 0, 9);
    } else if (course_forks(setup, stage) && body->distance > stage_length(stage) - FORK_WARNING) {
        add_fork_warning(scene, setup, stage, tick);
    } else if (setup->event.mode == MODE_TRIAL && timing->sector > 1 &&
               tick - timing->split_tick < HUD_MESSAGE_TICKS) {
        add_time(scene, spec, HUD_HEADLINE_Y - (spec->ghosts == NULL ? 14 : 6), 7, "SPLIT ",
                 timing->split);
    }
}
