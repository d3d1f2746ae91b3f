#include "cli/common/message.h"
#include "cli/diff/diff.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool diff_can_draw(series_t *const sides[2], fault_t *fault)
{
    return (series_holds_states(sides[0]) && series_holds_states(sides[1]) &&
            (sides[0]->replay != NULL || sides[1]->replay != NULL)) ||
           FAIL(fault,
                "a picture needs two replays, or a replay and a trace; %s is %s and %s is %s",
                sides[0]->name, series_kind_name(sides[0]), sides[1]->name,
                series_kind_name(sides[1]));
}

static void fill_state(state_t *state, const layout_t *layout, const table_t *table,
                       const int64_t row[])
{
    for (const column_t *column = table->columns; column < table->columns + table->count;
         column++) {
        const slot_t *slot = layout_find(layout, column->id);
        if (slot != NULL)
            slot_set(slot, state, (int32_t)row[column->place]);
    }
}

/* The car of the first field that differs. Traffic is seen from the replay's own. */
static int32_t first_car_to_differ(const comparison_t *comparison, series_t *const sides[2])
{
    const column_t *column = comparison->state.pairings[0].columns[0];
    return strncmp(column->name, "car", 3) == 0
               ? (int32_t)(column->id >> 16 & 0xFF)
               : sides[sides[0]->replay == NULL]->replay->setup.own_car;
}

static bool draw_side(easel_t *easel, const snapshot_t *snapshot, series_t *const sides[2],
                      size_t side, int32_t car, fault_t *fault)
{
    /* A trace borrows the replay's setup, and any fields that it leaves out. */
    const size_t lender = sides[side]->replay != NULL ? side : 1 - side;
    const replay_t *replay = sides[lender]->replay;
    state_t state = {0};
    fill_state(&state, &replay->shape.state, &sides[lender]->table, snapshot->rows[lender]);
    fill_state(&state, &replay->shape.state, &sides[side]->table, snapshot->rows[side]);
    if (car >= replay->setup.event.cars)
        return FAIL(fault, "%s: there is no car %" PRId32, sides[side]->name, car);
    if (!state_is_sound(&state, &replay->setup, &replay->shape.state)) {
        message_say("%s: tick %" PRId64 " is too far out of range to draw, so its half is black",
                    sides[side]->name, snapshot->tick);
        return false;
    }
    char caption[32];
    snprintf(caption, sizeof caption, "%c  TICK %" PRId64, "AB"[side], snapshot -> tick);
    shot_t shot = framing_shot(&easel->framing, &replay->setup, &state, car);
    shot.caption = caption;
    easel_draw(easel, &shot);
    return true;
}

bool diff_draw(const comparison_t *comparison, series_t *const sides[2], easel_t *easel,
               const arguments_t *arguments, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    if (comparison->first_state.tick == NO_TICK) {
        message_say("no state differs, so %s is not written", path);
        return true;
    }
    const int32_t car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1,
                                               first_car_to_differ(comparison, sides));
    const size_t width = (size_t)easel->framing.width;
    const size_t height = (size_t)easel->framing.height;
    const picture_t both = {memory_zeroed(2 * width * height, sizeof(colour_t)),
                            2 * easel->framing.width, easel->framing.height};
    for (size_t side = 0; side < 2; side++) {
        if (!draw_side(easel, &comparison->first_state, sides, side, car, fault))
            continue;
        for (size_t y = 0; y < height; y++)
            memcpy(both.pixels + (2 * y + side) * width, easel->picture.pixels + y * width,
                   width * sizeof(colour_t));
    }
    const bool ok = fault->verdict == VERDICT_OK &&
                    png_file_write(path, option_output_flags(arguments), &both, fault);
    free(both.pixels);
    return ok;
}
