#include "ports/common/rom/screens.h"

#include "engine/hud/hud.h"

enum { LINES = 8, TEXT_SIZE = 7, LABEL_X = -112, VALUE_X = -32, MARK_X = 104, FOOT_Y = 222 };

/* The foot of a line of text, from 0. A plain HUD has only these rows above the skyline. */
static int32_t line_y(const scene_t *scene, int32_t line)
{
    static const uint8_t plain_ys[LINES] = {16, 24, 32, 40, 48, 62, 78, 94};
    return scene->detail->has_plain_hud ? plain_ys[line] : 24 + 12 * line;
}

static void add_text(scene_t *scene, int32_t x, int32_t line, hud_ink_t ink, const char *text)
{
    hud_item_t *item = hud_text(scene, HUD_MIDDLE, x, line_y(scene, line), TEXT_SIZE, ink, text);
    if (item != NULL)
        item->align = HUD_LEFT;
}

static void add_row(scene_t *scene, int32_t line, const char *label, hud_ink_t ink,
                    const char *value)
{
    add_text(scene, LABEL_X, line, INK_CYAN, label);
    add_text(scene, VALUE_X, line, ink, value);
}

static void add_time(scene_t *scene, int32_t line, const char *label, millis_t time)
{
    hud_string_t string;
    string.length = 0;
    hud_string_add_time(&string, time);
    add_row(scene, line, label, INK_WHITE, time != 0 ? string.text : "NONE YET");
}

static void add_number(scene_t *scene, int32_t line, const char *label, int32_t number)
{
    hud_string_t string;
    string.length = 0;
    hud_string_add_number(&string, number, 1);
    add_row(scene, line, label, INK_WHITE, string.text);
}

static void add_foot(scene_t *scene, hud_ink_t ink, const char *text)
{
    hud_text(scene, HUD_MIDDLE, 0, FOOT_Y, 5, ink, text);
}

/* Last, since it goes behind what came before. A plain HUD cannot have one thing over another. */
static void add_panel(scene_t *scene)
{
    enum { HALF_WIDTH = (MARK_X + 20) * HUD_PIXEL };
    if (!scene->detail->has_plain_hud)
        hud_bar(scene, HUD_MIDDLE,
                (int32_t[4]){-HALF_WIDTH, (line_y(scene, 0) - 15) * HUD_PIXEL, HALF_WIDTH,
                             (line_y(scene, LINES - 1) + 6) * HUD_PIXEL},
                (hud_ink_t){0x1C2858, 0x1C2858});
}

static void add_title(scene_t *scene, ticks_t tick)
{
    hud_text(scene, HUD_MIDDLE, 0, 36, 32, INK_GOLD, "CHICANE");
    /* Behind the car is the one place that no banner or tree ever crosses. */
    if (tick % 64 < 44)
        hud_text(scene, HUD_MIDDLE, 0, FOOT_Y, TEXT_SIZE, INK_WHITE, "PRESS START");
}

static void add_menu(scene_t *scene, const rom_menu_t *menu, const setup_t *setup)
{
    static const char *const labels[CHOICE_COUNT] = {"MODE", "STAGE", "CAR", "GEARS", "TUNE"};
    const int32_t *choices = menu->choices;
    char stage[TRACK_NAME_WORDS];
    track_name_text(stage, setup->track.stages[choices[CHOICE_STAGE]].name);
    const char *const values[CHOICE_COUNT] = {rom_offers.modes[choices[CHOICE_MODE]].name, stage,
                                              rom_offers.cars[choices[CHOICE_CAR]].name,
                                              choices[CHOICE_GEARS] != 0 ? "MANUAL: UP, DOWN"
                                                                         : "AUTOMATIC",
                                              rom_offers.tune_names[choices[CHOICE_TUNE]]};
    const int32_t cursor = (int32_t)menu->cursor;
    for (int32_t i = 0; i < CHOICE_COUNT; i++)
        add_row(scene, i, labels[i], i == cursor ? INK_GOLD : INK_WHITE, values[i]);
    add_text(scene, VALUE_X - 16, cursor, INK_GOLD, "<");
    add_text(scene, MARK_X, cursor, INK_GOLD, ">");
    add_time(scene, CHOICE_COUNT, "BEST", menu->best_time);
    hud_text(scene, HUD_MIDDLE, 0, line_y(scene, LINES - 1), TEXT_SIZE, INK_GOLD, "START TO RACE");
    add_foot(scene, INK_WHITE, "A BRAKE   B ACCELERATE   C VIEW");
    add_panel(scene);
}

static void add_results(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup)
{
    const timing_t *timing = &snapshot->state.cars[0].timing;
    const bool has_finished = timing->status == STATUS_FINISHED;
    const millis_t best_time = snapshot->menu.best_time;
    const bool is_record = rom_is_record(timing, best_time);
    const char *ending = has_finished ? "GOAL!" : "TIME UP";
    char stage[TRACK_NAME_WORDS];
    track_name_text(stage, setup->track.stages[setup->event.stage].name);
    hud_text(scene, HUD_MIDDLE, 0, line_y(scene, 1) - 2, 14, has_finished ? INK_GOLD : INK_RED,
             is_record ? "NEW RECORD!" : ending);
    add_row(scene, 2, rom_offers.cars[snapshot->menu.choices[CHOICE_CAR]].name, INK_WHITE, stage);
    if (timing_has_countdown(&setup->event))
        add_number(scene, 3, "SCORE", timing->score);
    else
        add_time(scene, 3, "BEST LAP", timing->best_lap);
    if (has_finished)
        add_time(scene, 4, "TIME", timing_result(timing));
    else
        add_number(scene, 4, "CLEARED", timing->laps);
    add_time(scene, 5, "BEST", is_record ? timing_result(timing) : best_time);
    hud_text(scene, HUD_MIDDLE, 0, line_y(scene, LINES - 1), TEXT_SIZE, INK_GOLD, "PRESS START");
    add_panel(scene);
}

/* Cold, so that it is compiled for size. */
__attribute__((cold)) void rom_add_screen(scene_t *scene, const rom_snapshot_t *snapshot,
                                          const setup_t *setup)
{
    if (snapshot->is_paused) {
        hud_text(scene, HUD_MIDDLE, 0, 36, 18, INK_WHITE, "PAUSED");
        add_foot(scene, INK_WHITE, "START GOES ON   A GIVES UP");
    } else if (snapshot->activity == ROM_ACTIVITY_TITLE) {
        add_title(scene, snapshot->state.race.tick);
    } else if (rom_race.is_game && snapshot->activity == ROM_ACTIVITY_MENU) {
        add_menu(scene, &snapshot->menu, setup);
    } else if (rom_race.is_game) {
        add_results(scene, snapshot, setup);
    }
}
