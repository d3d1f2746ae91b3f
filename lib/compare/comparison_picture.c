#include "lib/compare/comparison_picture.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "lib/render/frame_composer.h"

#include <inttypes.h>
#include <string.h>

bool comparison_can_draw(series_t *const sides[2], fault_t *fault)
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
    const column_t *column = comparison->state.pairs[0].columns[0];
    return strncmp(column->name, "car", 3) == 0
               ? (int32_t)(column->id >> 16 & 0xFF)
               : sides[sides[0]->replay == NULL]->replay->setup.own_car;
}

/* A trace uses the other side's setup, and any fields that it leaves out. */
static size_t replay_side(series_t *const sides[2], size_t side)
{
    return sides[side]->replay != NULL ? side : 1 - side;
}

/* Returns false if the state is out of range. */
static bool draw_side(frame_composer_t *composer, const row_pair_t *row_pair,
                      series_t *const sides[2], size_t side, int32_t car)
{
    const size_t source = replay_side(sides, side);
    const replay_t *replay = sides[source]->replay;
    state_t state = {0};
    fill_state(&state, &replay->shape.state, &sides[source]->table, row_pair->rows[source]);
    fill_state(&state, &replay->shape.state, &sides[side]->table, row_pair->rows[side]);

    if (!state_is_sound(&state, &replay->setup, &replay->shape.state))
        return false;
    char caption[32];
    snprintf(caption, sizeof caption, "%c  TICK %" PRId64, side == 0 ? 'A' : 'B', row_pair->tick);
    frame_spec_t spec =
        render_settings_frame_spec(&composer->settings, &replay->setup, &state, car);
    spec.caption = caption;
    frame_composer_draw(composer, &spec);
    return true;
}

comparison_picture_t comparison_draw(const comparison_t *comparison, series_t *const sides[2],
                                     const render_settings_t *settings, int32_t car, fault_t *fault)
{
    const size_t width = (size_t)settings->width;
    const size_t height = (size_t)settings->height;
    comparison_picture_t both = {.picture = {memory_zeroed(2 * width * height, sizeof(colour_t)),
                                             2 * settings->width, settings->height}};
    frame_composer_t composer = {.settings = *settings};
    car = car != OWN_CAR ? car : first_car_to_differ(comparison, sides);
    for (size_t side = 0; side < 2; side++) {
        if (car >= sides[replay_side(sides, side)]->replay->setup.event.cars) {
            fault_set(fault, VERDICT_ERROR, "%s: there is no car %" PRId32, sides[side]->name, car);
            continue;
        }
        both.is_out_of_range[side] =
            !draw_side(&composer, &comparison->first_state, sides, side, car);
        for (size_t y = 0; y < height && !both.is_out_of_range[side]; y++)
            memcpy(both.picture.pixels + (2 * y + side) * width,
                   composer.picture.pixels + y * width, width * sizeof(colour_t));
    }
    frame_composer_free(&composer);
    return both;
}
