/* What the HUD says in the middle of the picture. */
#include "engine/race/timing.h"
#include "engine/road/course.h"
#include "engine/scene/hud_draw.h"
#include "engine/stunt/progress.h"

enum {
    HEADLINE_Y = 68,
    DETAIL_Y = 83,
    MESSAGE_TICKS = SECONDS(3),
    FORK_WARNING = 320 * METRE,
};

static bool blinks_on(ticks_t tick)
{
    return tick % 32 < 22;
}

static hud_item_t *add_stage_name(scene_t *scene, const stage_t *stage, int32_t x, int32_t size)
{
    char name[TRACK_NAME_WORDS];
    track_name_text(name, stage->name);
    return hud_text(scene, HUD_MIDDLE, x, DETAIL_Y, size, INK_WHITE, name);
}

static void add_time(scene_t *scene, const shot_t *shot, int32_t y, int32_t size, const char *label,
                     millis_t time)
{
    phrase_t phrase = {0};
    phrase_add(&phrase, label);
    phrase_add_time(&phrase, time);
    phrase_add_split_gap(&phrase, shot);
    hud_text(scene, HUD_MIDDLE, 0, y, size, INK_WHITE, phrase.text);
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

static void add_ending(scene_t *scene, const shot_t *shot, const timing_t *timing)
{
    if (timing->status == STATUS_TIMEOUT) {
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 18, INK_RED, "TIME UP");
        return;
    }
    hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 20, INK_GOLD, "GOAL!");
    add_time(scene, shot, DETAIL_Y + 2, 10, "", timing_result(timing));
    if (timing->bonus != 0) {
        phrase_t phrase = {0};
        phrase_add(&phrase, "BONUS ");
        phrase_add_number(&phrase, timing->bonus, 1);
        hud_text(scene, HUD_MIDDLE, 0, DETAIL_Y + 16, 7, INK_CYAN, phrase.text);
    }
}

static void add_fork_warning(scene_t *scene, const setup_t *setup, const stage_t *stage,
                             ticks_t tick)
{
    if (blinks_on(tick))
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 10, INK_GOLD, "< FORK AHEAD >");
    for (int32_t side = -1; side <= 1; side += 2) {
        hud_item_t *name =
            add_stage_name(scene, &setup->track.stages[stage->next[side > 0]], 14 * side, 6);
        if (name != NULL)
            name->align = -side;
    }
}

/* Returns whether there was one. */
static bool add_stunt_warning(scene_t *scene, const shot_t *shot)
{
    const stunt_car_t *car = &shot->before->stunt.cars[shot->car];
    const ticks_t tick = shot->before->race.tick;
    const char *warning = car->route.wrong_way >= WRONG_WAY_TICKS ? "WRONG WAY" : NULL;
    warning = car->route.astray >= ASTRAY_TICKS ? "OFF THE ROUTE" : warning;
    if (stunt_has_crashed(car)) {
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 14, INK_RED,
                 car->ride.condition == CONDITION_SUNK ? "SPLASH!" : "CRASH!");
    } else if (car->route.penalty_tick != 0 && tick - car->route.penalty_tick < MESSAGE_TICKS) {
        phrase_t phrase = {0};
        phrase_add_gap(&phrase, shot->before->cars[shot->car].timing.penalty);
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 10, INK_RED, "PENALTY");
        hud_text(scene, HUD_MIDDLE, 0, DETAIL_Y, 9, INK_WHITE, phrase.text);
    } else if (warning == NULL) {
        return false;
    } else if (blinks_on(tick)) {
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 10, INK_RED, warning);
    }
    return true;
}

void hud_add_messages(scene_t *scene, const shot_t *shot)
{
    const setup_t *setup = shot->setup;
    const ticks_t tick = shot->before->race.tick;
    const timing_t *timing = &shot->before->cars[shot->car].timing;
    const body_t *body = &shot->before->road.cars[shot->car].body;
    const stage_t *stage = course_stage(setup, body);
    const bool has_just_crossed = timing->laps > 0 && tick - timing->line_tick < MESSAGE_TICKS;
    if (timing->status == STATUS_RACING && setup_is_stunt(setup) && add_stunt_warning(scene, shot))
        return;
    if (timing->status != STATUS_RACING) {
        add_ending(scene, shot, timing);
    } else if (tick < GREEN_LIGHT_TICK + SECONDS(1)) {
        add_start_lights(scene, tick);
        /* A plain HUD could only put it over the banner. */
        if (!scene->detail->has_plain_hud)
            add_stage_name(scene, stage, 0, 8);
    } else if (has_just_crossed && setup->event.mode == MODE_TRIAL) {
        const bool is_best = timing->laps > 1 && timing->last_lap == timing->best_lap;
        hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 10, is_best ? INK_GREEN : INK_GOLD,
                 is_best ? "BEST LAP" : "LAP TIME");
        add_time(scene, shot, DETAIL_Y, 9, "", timing->last_lap);
    } else if (has_just_crossed) {
        if (blinks_on(tick - timing->line_tick))
            hud_text(scene, HUD_MIDDLE, 0, HEADLINE_Y, 10, INK_GREEN, "TIME EXTENDED");
        add_stage_name(scene, stage, 0, 9);
    } else if (course_forks(setup, stage) && body->distance > stage_length(stage) - FORK_WARNING) {
        add_fork_warning(scene, setup, stage, tick);
    } else if (setup->event.mode == MODE_TRIAL && timing->sector > 1 &&
               tick - timing->split_tick < MESSAGE_TICKS) {
        add_time(scene, shot, HEADLINE_Y - (shot->phantom_count == 0 ? 14 : 6), 7, "SPLIT ",
                 timing->split);
    }
}
