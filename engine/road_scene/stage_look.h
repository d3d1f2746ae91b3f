/* How one stage's look gives way to the next one's. These are inline for the 68000's sake. */
#ifndef ENGINE_ROAD_SCENE_STAGE_LOOK_H
#define ENGINE_ROAD_SCENE_STAGE_LOOK_H

#include "engine/road/course.h"
#include "engine/scene/scene.h"

enum {
    SKY_BLEND = 256 * METRE,
    THEME_BLEND = 192 * METRE,
    SHORE_RETREAT = 256 * METRE, /* water draws away over this much of a stage's ends */
    FAR_SHORE = 900 * METRE,
};

static inline theme_blend_t road_sky_at(const setup_t *setup, const body_t *body)
{
    const stage_t *stage = course_stage(setup, body);
    const length_t blend = min32(SKY_BLEND, stage_length(stage));
    const ratio_t share = fixed_smooth(fixed_share(body->distance - course_entry(body), blend));
    return (theme_blend_t){&setup->track.stages[body->from_stage].theme, &stage->theme, share};
}

/* Of the left (0) or the right (1) road, and its ground. */
static inline theme_blend_t road_theme_at(const setup_t *setup, const body_t *mark, int32_t road)
{
    const stage_t *stage = course_stage(setup, mark);
    const length_t blend =
        course_forks(setup, stage) ? FORK_WIDENING : min32(THEME_BLEND, stage_length(stage));
    const ratio_t share =
        fixed_smooth(fixed_share(mark->distance - course_end(setup, stage) + blend, blend));
    return (theme_blend_t){
        &stage->theme,
        share != 0 ? &setup->track.stages[course_next(setup, mark->stage, 2 * road - 1)].theme
                   : &stage->theme,
        share};
}

/* From the edge of the road, on a side that has water; or NO_SHORE. */
static inline length_t road_shore_at(const setup_t *setup, const body_t *mark, ratio_t reveal)
{
    const stage_t *stage = course_stage(setup, mark);
    const length_t from_start = mark->from_stage != mark->stage ? mark->distance : SHORE_RETREAT;
    const length_t to_end = course_next(setup, mark->stage, 0) != mark->stage
                                ? stage_length(stage) - mark->distance
                                : SHORE_RETREAT;
    const ratio_t away =
        ONE - fixed_mul(reveal, fixed_share(min32(from_start, to_end), SHORE_RETREAT));
    if (away == ONE)
        return NO_SHORE;
    const angle_t wave = (mark->distance / METRE) % 64 * (TURN / 64);
    const length_t verge = stage->verge * TRACK_UNIT;
    return verge + CENTIMETRES(120) + fixed_scale(verge / 16 + verge / 64, ONE - fixed_cos(wave)) +
           (away == 0 ? 0 : fixed_scale(FAR_SHORE, fixed_mul(fixed_mul(away, away), away)));
}

/* Over the line at the start of a mark's stage, for a car that has passed so many stage ends. */
static inline int32_t road_banner_at(const event_t *event, const body_t *mark, int32_t legs)
{
    if (legs == 0)
        return ART_START_BANNER;
    if (event->mode == MODE_TRIAL)
        return legs == event->laps ? ART_GOAL_BANNER : ART_START_BANNER;
    return mark->stage == mark->from_stage ? ART_GOAL_BANNER : ART_CHECKPOINT_BANNER;
}

#endif
