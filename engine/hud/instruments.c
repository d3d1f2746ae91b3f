/* The HUD's instruments. */
#include "engine/hud/hud.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"

enum { LABEL_SIZE = 5, LABEL_Y = 14, FIGURE_SIZE = 8, FIGURE_Y = 26, HURRY_TICKS = SECONDS(10) };

/* Returns the text, which lasts until the string is used again. */
static const char *fraction(hud_string_t *string, int32_t part, int32_t whole)
{
    string->length = 0;
    hud_string_add_number(string, part, 1);
    if (whole != 0) {
        hud_string_add(string, "/");
        hud_string_add_number(string, whole, 1);
    }
    return string->text;
}

static void add_countdown(scene_t *scene, const timing_t *timing)
{
    hud_string_t string;
    const bool is_short = timing->time_left < HURRY_TICKS && timing->status != STATUS_FINISHED;
    hud_text(scene, HUD_MIDDLE, 0, LABEL_Y, LABEL_SIZE, INK_WHITE, "TIME");
    hud_text(scene, HUD_MIDDLE, 0, 36, 17, is_short ? INK_RED : INK_GOLD,
             fraction(&string, (timing->time_left + SECONDS(1) - 1) / SECONDS(1), 0));
}

static void add_score(scene_t *scene, const timing_t *timing)
{
    hud_string_t string;
    hud_text(scene, HUD_LEFT, HUD_MARGIN, LABEL_Y, LABEL_SIZE, INK_CYAN, "SCORE");
    hud_text(scene, HUD_LEFT, HUD_MARGIN, FIGURE_Y, FIGURE_SIZE, INK_WHITE,
             fraction(&string, timing->score, 0));
}

static void add_time(scene_t *scene, int32_t anchor, int32_t y, const char *label, millis_t time)
{
    hud_string_t string;
    string.length = 0;
    hud_string_add_time(&string, time);
    hud_text(scene, anchor, toward(-anchor, HUD_MARGIN), y + LABEL_Y, LABEL_SIZE, INK_CYAN, label);
    hud_text(scene, anchor, toward(-anchor, HUD_MARGIN), y + FIGURE_Y, FIGURE_SIZE, INK_WHITE,
             string.text);
}

/* A log has its own lap numbers, and nothing is timed before its first line. */
static void add_logged_timing(scene_t *scene, const log_facts_t *log, const timing_t *timing,
                              millis_t elapsed)
{
    const bool has_finished = timing->status == STATUS_FINISHED;
    hud_string_t string;
    if (log->has_total)
        add_time(scene, HUD_LEFT, 0, "TOTAL", elapsed);
    if (timing->sector == 0)
        return;
    add_time(scene, HUD_RIGHT, 0, "LAP",
             has_finished ? timing->last_lap : elapsed - timing->line_time);
    if (timing->best_lap != 0 && log->has_total)
        add_time(scene, HUD_RIGHT, 22, "BEST", timing->best_lap);
    if (!log->has_laps)
        return;
    hud_text(scene, HUD_MIDDLE, 0, LABEL_Y, LABEL_SIZE, INK_WHITE, "LAP");
    hud_text(scene, HUD_MIDDLE, 0, 32, 13, INK_GOLD,
             fraction(&string, log->first_lap + timing->laps - has_finished, 0));
}

static void add_timing(scene_t *scene, const frame_spec_t *spec)
{
    const event_t *event = &spec->setup->event;
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    const millis_t elapsed =
        timing_elapsed(timing, (moment_t){spec->before->race.tick, spec->share});
    if (entrant_is_logged(&spec->setup->entrants[spec->car])) {
        add_logged_timing(scene, &spec->setup->entrants[spec->car].log, timing, elapsed);
        return;
    }
    hud_string_t string;
    const bool has_finished = timing->status == STATUS_FINISHED;
    add_time(scene, HUD_RIGHT, 0, "LAP",
             has_finished ? timing->last_lap : elapsed - timing->line_time);
    if (timing_has_countdown(event)) {
        add_countdown(scene, timing);
        /* A ghost does not keep its score. */
        if (HAS_GHOSTS && spec->followed_ghost != 0)
            add_time(scene, HUD_LEFT, 0, "TOTAL", elapsed);
        else
            add_score(scene, timing);
    } else {
        add_time(scene, HUD_LEFT, 0, "TOTAL", elapsed);
        if (timing->laps > 0)
            add_time(scene, HUD_RIGHT, 22, "BEST", timing->best_lap);
        hud_text(scene, HUD_MIDDLE, 0, LABEL_Y, LABEL_SIZE, INK_WHITE, "LAP");
        hud_text(scene, HUD_MIDDLE, 0, 32, 13, INK_GOLD,
                 fraction(&string, timing->laps + !has_finished, event->laps));
    }
    if (event->cars > 1) {
        hud_text(scene, HUD_LEFT, HUD_MARGIN, 22 + LABEL_Y, LABEL_SIZE, INK_CYAN, "PLACE");
        hud_text(
            scene, HUD_LEFT, HUD_MARGIN, 22 + FIGURE_Y, FIGURE_SIZE, INK_WHITE,
            fraction(&string, race_position(spec->before, spec->setup, spec->car), event->cars));
    }
}

static hud_ink_t ink_for(ratio_t revs)
{
    if (revs >= ONE * 7 / 8)
        return INK_RED;
    return revs >= ONE * 5 / 8 ? INK_GOLD : INK_GREEN;
}

static void add_revs(scene_t *scene, ratio_t revs)
{
    enum { BARS = 16, PITCH = 34, LEFT = HUD_MARGIN * HUD_PIXEL, FOOT = 214 * HUD_PIXEL };
    if (scene->detail->has_plain_hud) {
        const int32_t end = LEFT + fixed_mul(BARS * PITCH, min32(revs, ONE));
        hud_bar(scene, HUD_LEFT, (int32_t[4]){LEFT, FOOT - 60, end, FOOT}, ink_for(revs));
        hud_bar(scene, HUD_LEFT, (int32_t[4]){LEFT, FOOT - 60, LEFT + BARS * PITCH, FOOT}, INK_DIM);
        return;
    }
    for (int32_t i = 0; i < BARS; i++) {
        const int32_t x = LEFT + PITCH * i;
        const hud_ink_t ink = ink_for(i * (ONE / BARS));
        hud_bar(scene, HUD_LEFT, (int32_t[4]){x, FOOT - 36 - i * i / 6, x + PITCH - 12, FOOT},
                revs > i * (ONE / BARS) ? ink : INK_DIM);
    }
}

static void add_logged_drivetrain(scene_t *scene, const log_facts_t *log, const car_t *car)
{
    const int32_t gear = input_logged_gear(&car->controls);
    hud_string_t string;
    if (gear != UNKNOWN_GEAR)
        hud_text(scene, HUD_LEFT, 61, 193, 6, INK_CYAN,
                 gear > 0 ? fraction(&string, gear, 0) : (gear == 0 ? "N" : "R"));
    if (log->has_revs)
        add_revs(scene, car->drivetrain.revs);
}

static void add_drivetrain(scene_t *scene, const frame_spec_t *spec)
{
    static const unit_t units[2] = {{"KM/H", 27, 2048}, {"MPH", 537, 65536}};
    const unit_t *unit = &units[spec->hud.uses_mph];
    const drivetrain_t *drivetrain = &spec->before->cars[spec->car].drivetrain;
    const motion_t motion = race_motion(spec->before, spec->setup, spec->car);
    const int32_t speed =
        (motion.speed * unit->numerator + unit->denominator / 2) / unit->denominator;
    hud_string_t string;
    hud_item_t *figure =
        hud_text(scene, HUD_LEFT, 54, 201, 14, INK_GOLD, fraction(&string, speed, 0));
    if (figure != NULL)
        figure->align = HUD_RIGHT;
    hud_text(scene, HUD_LEFT, 59, 201, LABEL_SIZE, INK_WHITE, unit->symbol);
    if (entrant_is_logged(&spec->setup->entrants[spec->car])) {
        add_logged_drivetrain(scene, &spec->setup->entrants[spec->car].log,
                              &spec->before->cars[spec->car]);
        return;
    }
    string.length = 0;
    hud_string_add(&string, spec->setup->entrants[spec->car].trim.manual ? "M" : "A");
    hud_string_add_number(&string, drivetrain->gear, 1);
    hud_text(scene, HUD_LEFT, 61, 193, 6, INK_CYAN, motion.is_reversing ? "R" : string.text);
    add_revs(scene, drivetrain->revs);
}

/* Steering from the middle of its bar, and each pedal from the left. */
static void add_inputs(scene_t *scene, const entrant_t *entrant, const input_t *input)
{
    enum { LEFT = HUD_MARGIN * HUD_PIXEL, WIDTH = 68 * HUD_PIXEL, TOP = 162 * HUD_PIXEL };
    const int32_t steer = input->steer * (WIDTH / 2) / STEER_MAX;
    const int32_t spans[3][2] = {
        {WIDTH / 2 + min32(steer, -HUD_PIXEL), WIDTH / 2 + max32(steer, HUD_PIXEL)},
        {0, input->throttle * WIDTH / PEDAL_MAX},
        {0, input->brake * WIDTH / PEDAL_MAX}};
    const hud_ink_t inks[3] = {INK_GOLD, INK_GREEN, INK_RED};
    for (int32_t i = 0; i < 3; i++) {
        if (entrant_is_logged(entrant) && !entrant->log.has_inputs[i])
            continue;
        const int32_t top = TOP + i * 8 * HUD_PIXEL;
        const int32_t foot = top + 4 * HUD_PIXEL;
        if (spans[i][1] > spans[i][0])
            hud_bar(scene, HUD_LEFT,
                    (int32_t[4]){LEFT + spans[i][0], top, LEFT + spans[i][1], foot}, inks[i]);
        hud_bar(scene, HUD_LEFT, (int32_t[4]){LEFT, top, LEFT + WIDTH, foot}, INK_DIM);
    }
}

/* A ROM has no way to choose among them. */
static bool shows(const frame_spec_t *spec, hud_part_t part)
{
    return !HAS_STUNTS || hud_shows(&spec->hud, part);
}

static void add_parts(scene_t *scene, const frame_spec_t *spec, const scene_builder_t *builder)
{
    if (shows(spec, HUD_PART_MESSAGES) &&
        (builder->add_warning == NULL || !builder->add_warning(scene, spec)))
        hud_add_messages(scene, spec);
    if (shows(spec, HUD_PART_TIMES))
        add_timing(scene, spec);
    if (shows(spec, HUD_PART_SPEED))
        add_drivetrain(scene, spec);
    if (shows(spec, HUD_PART_MAP))
        hud_add_map(scene, spec);
    hud_add_gaps(scene, spec);
}

void hud_build(scene_t *scene, const frame_spec_t *spec, const scene_builder_t *builder)
{
    if (HAS_STUNTS)
        hud_add_titles(scene, spec);
    if (spec->hud.shows_inputs)
        add_inputs(scene, &spec->setup->entrants[spec->car],
                   &spec->before->cars[spec->car].controls);
    if (!spec->hud.is_hidden)
        add_parts(scene, spec, builder);
    const int32_t before_ranking = scene->hud_count;
    hud_add_ranking(scene, spec);
    if (HAS_STUNTS && spec->hud.is_enlarged)
        hud_enlarge(scene, before_ranking);
}
