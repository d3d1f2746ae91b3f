/* Draws the ground a row at a time, as strips that run along each road. */
#include "ports/pc/model/painter.h"

enum { SHARE_ONE = 1 << 16 };

/* The ground under one row of samples. Positions and widths are in subpixels. */
typedef struct {
    bool exists;
    int64_t scale; /* as projection_scale */
    int32_t divide;
    int32_t x[2], half_width[2], shores[2][2];
} line_t;

/* The ground under one row of pixels. */
typedef struct {
    const painter_t *painter;
    int32_t y;
    line_t lines[SAMPLE_ROWS];
    const slice_t *slice;
    ratio_t share; /* toward the next slice */
    length_t near_z, far_z;
    bool is_one_road; /* and so it needs painting only once */
} row_t;

/* A place across a road: so many thirds of its half width from its middle, and then a length. */
typedef struct {
    int32_t thirds;
    length_t length;
    int32_t shore; /* -1 or 1 to count the length from that side's shore */
} across_t;

static bool is_projectable(const slice_t *slice)
{
    return slice->z >= NEAR_PLANE;
}

static int32_t slice_y(const painter_t *painter, const slice_t *slice)
{
    return projection_place(&painter->projection, 0, slice->y, slice->z).y;
}

void paint_find_skyline(painter_t *painter)
{
    int32_t highest = MAX_POSITION;
    for (int32_t i = 0; i < painter->scene->slice_count; i++) {
        const slice_t *slice = &painter->scene->slices[i];
        if (is_projectable(slice))
            highest = min32(highest, slice_y(painter, slice));
        painter->skyline[i] = highest;
    }
}

/* Between two slices the ground is flat, so all of it varies evenly down the picture. */
static line_t line_between(const painter_t *painter, const slice_t *near, int64_t share)
{
    const slice_t *far = near + 1;
    const int64_t near_weight =
        projection_scale(&painter->projection, near->z) * (SHARE_ONE - share) / SHARE_ONE;
    const int64_t far_weight = projection_scale(&painter->projection, far->z) * share / SHARE_ONE;
#define ON_CANVAS(member) ((near->member * near_weight + far->member * far_weight) / SCALE_ONE)
    line_t line = {true, near_weight + far_weight,
                   .divide = canvas_limit(painter->projection.centre.x + ON_CANVAS(divide))};
    for (size_t i = 0; i < 2; i++) {
        line.x[i] = canvas_limit(painter->projection.centre.x + ON_CANVAS(roads[i].x));
        line.half_width[i] = canvas_limit(ON_CANVAS(roads[i].half_width));
        line.shores[i][0] = canvas_limit(ON_CANVAS(roads[i].shores[0]));
        line.shores[i][1] = canvas_limit(ON_CANVAS(roads[i].shores[1]));
    }
    return line;
}

static int32_t position_of(const line_t *line, int32_t road, across_t place)
{
    const int64_t shore =
        place.shore != 0 ? toward(place.shore, line->shores[road][place.shore > 0]) : 0;
    return canvas_limit(line->x[road] + (int64_t)line->half_width[road] * place.thirds / 3 + shore +
                        place.length * line->scale / SCALE_ONE);
}

static colour_t hazed(const row_t *row, colour_t colour)
{
    return colour_mix(colour, row->painter->haze,
                      fixed_mix(row->slice[0].haze, row->slice[1].haze, row->share));
}

static colour_t theme_at(const row_t *row, int32_t road, theme_colour_t which)
{
    return colour_mix(theme_blend_colour(&row->slice[0].roads[road].theme, which),
                      theme_blend_colour(&row->slice[1].roads[road].theme, which), row->share);
}

/* How much of the row lies in the first `on` of every `period`. Averaging keeps far bands still. */
static ratio_t stripe(const row_t *row, length_t period, length_t on)
{
    const length_t blur = (row->far_z - row->near_z) / 2;
    const length_t from = max32(0, row->near_z - blur) + row->painter->scene->stripe_phase;
    const length_t to = max32(row->far_z + blur + row->painter->scene->stripe_phase, from + 1);
    return fixed_share((to / period - from / period) * on + min32(to % period, on) -
                           min32(from % period, on),
                       to - from);
}

static colour_t ground_colour(const row_t *row, int32_t road)
{
    return colour_shade(theme_at(row, road, THEME_GROUND),
                        ONE - stripe(row, STRIPE_PERIOD, STRIPE_PERIOD / 2) / 14);
}

/* Fills between two places across a road. `keeps_side` stops it at the divide. */
static void fill(const row_t *row, int32_t road, across_t from, across_t to, colour_t colour,
                 bool keeps_side)
{
    extent_t extents[SAMPLE_ROWS] = {{0}};
    for (size_t i = 0; i < SAMPLE_ROWS; i++) {
        const line_t *line = &row->lines[i];
        if (!line->exists)
            continue;
        const int32_t a = position_of(line, road, from);
        const int32_t b = position_of(line, road, to);
        extents[i] = (extent_t){min32(a, b), max32(a, b)};
        if (keeps_side && !row->is_one_road && road == 0)
            extents[i].right = min32(extents[i].right, line->divide);
        else if (keeps_side && !row->is_one_road)
            extents[i].left = max32(extents[i].left, line->divide);
    }
    const ratio_t presence = row->painter->scene->presence[road];
    const colour_t shown =
        presence < ONE ? colour_mix(ground_colour(row, 1 - road), colour, presence) : colour;
    row->painter->tools->fill_row(&row->painter->canvas, row->y, extents, hazed(row, shown));
}

/* A strip about the middle of a road. Nearer ones are drawn first, so only its two ends show. */
static void fill_across(const row_t *row, int32_t road, length_t beyond_edge, colour_t colour)
{
    fill(row, road, (across_t){-3, -beyond_edge, 0}, (across_t){3, beyond_edge, 0}, colour, true);
}

static void paint_road(const row_t *row, int32_t road)
{
    const ratio_t band = stripe(row, STRIPE_PERIOD, STRIPE_PERIOD / 2);
    const colour_t surface = colour_shade(theme_at(row, road, THEME_ROAD), ONE - band / 16);
    const colour_t line = theme_at(row, road, THEME_LINE);
    const colour_t dash =
        colour_mix(surface, line, stripe(row, STRIPE_PERIOD, STRIPE_PERIOD * 3 / 8));
    for (int32_t side = -1; side <= 1; side += 2) {
        const length_t inset = -side * EDGE_LINE_INSET;
        if (dash != surface)
            fill(row, road, (across_t){side, -LINE_HALF_WIDTH, 0},
                 (across_t){side, LINE_HALF_WIDTH, 0}, dash, true);
        fill(row, road, (across_t){3 * side, inset - LINE_HALF_WIDTH, 0},
             (across_t){3 * side, inset + LINE_HALF_WIDTH, 0}, line, true);
    }
    fill_across(row, road, 0, surface);
    fill_across(row, road, KERB_WIDTH,
                colour_mix(line, theme_at(row, road, THEME_KERB),
                           stripe(row, STRIPE_PERIOD / 2, STRIPE_PERIOD / 4)));
    fill_across(row, road, KERB_WIDTH + SHOULDER_WIDTH,
                colour_shade(theme_at(row, road, THEME_SHOULDER), ONE - band / 12));
}

static void paint_water(const row_t *row, int32_t road, int32_t side)
{
    if (min32(row->slice[0].roads[road].shores[side > 0],
              row->slice[1].roads[road].shores[side > 0]) == NO_SHORE)
        return;
    const colour_t water = theme_at(row, road, THEME_WATER);
    const ratio_t wave = stripe(row, STRIPE_PERIOD, STRIPE_PERIOD / 4);
    const across_t shore = {3 * side, 0, side};
    fill(row, road, shore, (across_t){3 * side, side * FOAM_WIDTH, side},
         colour_shade(water, PERCENT(175)), false);
    fill(row, road, shore, (across_t){3 * side, side * SHALLOWS_WIDTH, side},
         colour_shade(water, PERCENT(122) + wave / 10), false);
    fill(row, road, shore, (across_t){3 * side, side * 8 * NO_SHORE, side},
         colour_shade(water, ONE + wave / 7), false);
}

static void paint_row(const row_t *row)
{
    const int32_t roads = row->is_one_road ? 1 : 2;
    for (int32_t road = 0; road < roads; road++) {
        if (row->painter->scene->presence[road] > 0)
            paint_road(row, road);
    }
    for (int32_t i = 0; i < 2 * roads; i++)
        paint_water(row, i / 2, i % 2 * 2 - 1);
    for (int32_t road = 0; road < roads; road++)
        fill_across(row, road, 8 * NO_SHORE, ground_colour(row, road));
}

static bool has_one_road(const slice_t *slice)
{
    const lane_span_t *roads = slice->roads;
    return roads[0].x == roads[1].x && roads[0].theme.to == roads[1].theme.to;
}

/* Beyond the last slice, the ground runs on bare as far as the horizon. */
static line_t line_beyond(const painter_t *painter, const slice_t *near)
{
    line_t line = line_between(painter, near, SHARE_ONE);
    line.half_width[0] = line.half_width[1] = 0;
    return line;
}

static void add_line(row_t *row, int32_t index, const slice_t *near, int32_t sample_y,
                     bool is_beyond)
{
    const painter_t *painter = row->painter;
    const int64_t near_y = slice_y(painter, near);
    const int64_t rise = max32(1, (int32_t)near_y - slice_y(painter, near + 1));
    /* Below the first slice this is negative, and carries its plane on toward the camera. */
    const int64_t share = is_beyond ? SHARE_ONE : (near_y - sample_y) * SHARE_ONE / rise;
    line_t *line = &row->lines[index];
    *line = is_beyond
                ? line_beyond(painter, near)
                : line_between(painter, near,
                               share < -64 * (int64_t)SHARE_ONE ? -64 * (int64_t)SHARE_ONE : share);
    const length_t z = (length_t)((int64_t)painter->projection.focal_length * SCALE_ONE /
                                  (line->scale > 0 ? line->scale : 1));
    if (row->slice == NULL) {
        row->slice = near;
        row->share = fixed_share(z - near->z, near[1].z - near->z);
        row->near_z = z;
    }
    row->is_one_road &= has_one_road(near) && has_one_road(near + 1);
    row->far_z = is_beyond ? z + 8 * STRIPE_PERIOD : max32(z, row->near_z);
}

void paint_ground(const painter_t *painter)
{
    const scene_t *scene = painter->scene;
    const int32_t horizon =
        painter->projection.centre.y - fixed_scale(painter->projection.focal_length, scene->pitch);
    const int32_t last = scene->slice_count - 2;
    int32_t index = 0;
    while (index < last && !is_projectable(&scene->slices[index]))
        index++;
    for (int32_t y = painter->canvas.picture.height - 1; y >= 0; y--) {
        row_t row = {.painter = painter,
                     .y = y,
                     .is_one_road = scene->presence[0] == ONE && scene->presence[1] == ONE};
        for (int32_t i = SAMPLE_ROWS - 1; i >= 0; i--) {
            const int32_t sample_y = y * SUBPIXELS + i * ROW_SUBPIXELS + ROW_SUBPIXELS / 2;
            while (index < last && painter->skyline[index + 1] > sample_y)
                index++;
            const bool is_beyond = painter->skyline[index + 1] > sample_y;
            if (!is_beyond || sample_y >= horizon - SUBPIXELS)
                add_line(&row, i, &scene->slices[index], sample_y, is_beyond);
        }
        if (row.slice == NULL)
            return;
        paint_row(&row);
    }
}
