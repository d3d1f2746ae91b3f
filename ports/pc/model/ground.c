#include "ports/pc/model/ground.h"

enum { SHARE_ONE = 1 << 16 };

/* The ground under one row of pixels. */
typedef struct {
    const pc_painter_t *painter;
    pc_stripes_t *stripes;
    const pc_ground_line_t *top, *bottom;
    const slice_t *slice;
    ratio_t haze;
    length_t far_z;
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

static int32_t slice_y(const pc_painter_t *painter, const slice_t *slice)
{
    return projection_place(&painter->projection, 0, slice->y, slice->z).y;
}

/* Between two slices the ground is flat, so all of it varies evenly down the picture. */
static pc_ground_line_t line_between(const pc_painter_t *painter, const slice_t *near,
                                     int64_t share)
{
    const slice_t *far = near + 1;
    const int64_t near_weight =
        projection_scale(&painter->projection, near->z) * (SHARE_ONE - share) / SHARE_ONE;
    const int64_t far_weight = projection_scale(&painter->projection, far->z) * share / SHARE_ONE;
#define ON_CANVAS(member) ((near->member * near_weight + far->member * far_weight) / SCALE_ONE)
    pc_ground_line_t line = {near, near_weight + far_weight,
                             .divide =
                                 canvas_limit(painter->projection.centre.x + ON_CANVAS(divide))};
    for (size_t i = 0; i < 2; i++) {
        line.x[i] = canvas_limit(painter->projection.centre.x + ON_CANVAS(roads[i].x));
        line.half_width[i] = canvas_limit(ON_CANVAS(roads[i].half_width));
        line.shores[i][0] = canvas_limit(ON_CANVAS(roads[i].shores[0]));
        line.shores[i][1] = canvas_limit(ON_CANVAS(roads[i].shores[1]));
    }
    return line;
}

static int32_t position_of(const pc_ground_line_t *line, int32_t road, across_t place)
{
    const int64_t shore =
        place.shore != 0 ? toward(place.shore, line->shores[road][place.shore > 0]) : 0;
    return canvas_limit(line->x[road] + (int64_t)line->half_width[road] * place.thirds / 3 + shore +
                        place.length * line->scale / SCALE_ONE);
}

static colour_t theme_at(const row_t *row, int32_t road, theme_colour_t which)
{
    return colour_mix(theme_blend_colour(&row->slice[0].roads[road].theme, which),
                      theme_blend_colour(&row->slice[1].roads[road].theme, which),
                      row->bottom->share);
}

/* How much of the row lies in the first `on` of every `period`. Averaging keeps far bands still. */
static ratio_t stripe(const row_t *row, length_t period, length_t on)
{
    const length_t blur = (row->far_z - row->bottom->z) / 4;
    const length_t from = max32(0, row->bottom->z - blur) + row->painter->scene->stripe_phase;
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

static int32_t kept_to_side(const pc_ground_line_t *line, int32_t road, int32_t x)
{
    return road == 0 ? min32(x, line->divide) : max32(x, line->divide);
}

static pc_border_t border_at(const row_t *row, int32_t road, across_t place, bool keeps_side)
{
    const int32_t top_x = position_of(row->top, road, place);
    const int32_t bottom_x = position_of(row->bottom, road, place);
    if (!keeps_side || row->is_one_road)
        return stripes_border(top_x, bottom_x);
    return stripes_border(kept_to_side(row->top, road, top_x),
                          kept_to_side(row->bottom, road, bottom_x));
}

static colour_t as_seen(const row_t *row, int32_t road, colour_t colour)
{
    const ratio_t presence = row->painter->scene->presence[road];
    const colour_t shown =
        presence < ONE ? colour_mix(ground_colour(row, 1 - road), colour, presence) : colour;
    return colour_mix(shown, row->painter->haze, row->haze);
}

/* Fills between two places across a road. `keeps_side` stops it at the divide. */
static void fill(const row_t *row, int32_t road, across_t from, across_t to, colour_t colour,
                 bool keeps_side)
{
    stripes_cover(row->stripes, border_at(row, road, from, keeps_side),
                  border_at(row, road, to, keeps_side), as_seen(row, road, colour));
}

/* A strip about the middle of a road. Narrower ones go over it, so only its two ends show. */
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
    fill_across(row, road, KERB_WIDTH + SHOULDER_WIDTH,
                colour_shade(theme_at(row, road, THEME_SHOULDER), ONE - band / 12));
    fill_across(row, road, KERB_WIDTH,
                colour_mix(line, theme_at(row, road, THEME_KERB),
                           stripe(row, STRIPE_PERIOD / 2, STRIPE_PERIOD / 4)));
    fill_across(row, road, 0, surface);
    for (int32_t side = -1; side <= 1; side += 2) {
        const length_t inset = -side * EDGE_LINE_INSET;
        if (dash != surface)
            fill(row, road, (across_t){side, -LINE_HALF_WIDTH, 0},
                 (across_t){side, LINE_HALF_WIDTH, 0}, dash, true);
        fill(row, road, (across_t){3 * side, inset - LINE_HALF_WIDTH, 0},
             (across_t){3 * side, inset + LINE_HALF_WIDTH, 0}, line, true);
    }
}

static void paint_water(const row_t *row, int32_t road, int32_t side)
{
    if (min32(row->slice[0].roads[road].shores[side > 0],
              row->slice[1].roads[road].shores[side > 0]) == NO_SHORE)
        return;
    const colour_t water = theme_at(row, road, THEME_WATER);
    const ratio_t wave = stripe(row, STRIPE_PERIOD, STRIPE_PERIOD / 4);
    const across_t shore = {3 * side, 0, side};
    fill(row, road, shore, (across_t){3 * side, side * 8 * NO_SHORE, side},
         colour_shade(water, ONE + wave / 7), false);
    fill(row, road, shore, (across_t){3 * side, side * SHALLOWS_WIDTH, side},
         colour_shade(water, PERCENT(122) + wave / 10), false);
    fill(row, road, shore, (across_t){3 * side, side * FOAM_WIDTH, side},
         colour_shade(water, PERCENT(175)), false);
}

static void paint_row(const row_t *row)
{
    const int32_t roads = row->is_one_road ? 1 : 2;
    stripes_begin(row->stripes, as_seen(row, 0, ground_colour(row, 0)));
    if (roads == 2)
        fill_across(row, 1, 8 * NO_SHORE, ground_colour(row, 1));
    for (int32_t i = 2 * roads - 1; i >= 0; i--)
        paint_water(row, i / 2, i % 2 * 2 - 1);
    for (int32_t road = 0; road < roads; road++) {
        if (row->painter->scene->presence[road] > 0)
            paint_road(row, road);
    }
}

static bool has_one_road(const slice_t *slice)
{
    const road_span_t *roads = slice->roads;
    return roads[0].x == roads[1].x && roads[0].theme.to == roads[1].theme.to;
}

/* The ground at `ground->y`, which only ever goes up. */
static pc_ground_line_t next_line(pc_ground_t *ground)
{
    const pc_painter_t *painter = ground->painter;
    while (ground->slice < painter->scene->slice_count - 2 &&
           ground->skyline[ground->slice + 1] > ground->y)
        ground->slice++;
    const slice_t *near = &painter->scene->slices[ground->slice];
    const bool is_beyond = ground->skyline[ground->slice + 1] > ground->y;
    const int64_t near_y = slice_y(painter, near);
    const int64_t rise = max32(1, (int32_t)near_y - slice_y(painter, near + 1));
    /* Below the first slice this is negative, and carries its plane on toward the camera. */
    const int64_t share = is_beyond ? SHARE_ONE : (near_y - ground->y) * SHARE_ONE / rise;
    pc_ground_line_t line = line_between(
        painter, near, share < -64 * (int64_t)SHARE_ONE ? -64 * (int64_t)SHARE_ONE : share);
    line.z = (length_t)((int64_t)painter->projection.focal_length * SCALE_ONE /
                        (line.scale > 0 ? line.scale : 1));
    line.share = fixed_share(line.z - near->z, near[1].z - near->z);
    line.is_beyond = is_beyond;
    if (is_beyond)
        line.half_width[0] = line.half_width[1] = 0;
    return line;
}

void pc_ground_begin(pc_ground_t *ground, const pc_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    int32_t highest = MAX_POSITION;
    for (int32_t i = 0; i < scene->slice_count; i++) {
        if (is_projectable(&scene->slices[i]))
            highest = min32(highest, slice_y(painter, &scene->slices[i]));
        ground->skyline[i] = highest;
    }
    const int32_t horizon =
        painter->projection.centre.y - fixed_scale(painter->projection.focal_length, scene->pitch);
    ground->painter = painter;
    ground->top_y = min32(highest, horizon - SUBPIXELS);
    ground->y = painter->canvas.bands * BAND_ROWS * SUBPIXELS;
    ground->slice = 0;
    while (ground->slice < scene->slice_count - 2 && !is_projectable(&scene->slices[ground->slice]))
        ground->slice++;
    ground->line = next_line(ground);
}

void pc_ground_next_row(pc_stripes_t *stripes, pc_ground_t *ground)
{
    const scene_t *scene = ground->painter->scene;
    const pc_ground_line_t bottom = ground->line;
    ground->y = max32(ground->y - SUBPIXELS, ground->top_y);
    ground->line = next_line(ground);
    const pc_ground_line_t *top = &ground->line;
    paint_row(&(row_t){ground->painter, stripes, top, &bottom, bottom.slice,
                       .haze = fixed_mix(bottom.slice[0].haze, bottom.slice[1].haze, bottom.share),
                       .far_z = max32(top->z, bottom.z) + (top->is_beyond ? 8 * STRIPE_PERIOD : 0),
                       .is_one_road = scene->presence[0] == ONE && scene->presence[1] == ONE &&
                                      has_one_road(bottom.slice) && has_one_road(top->slice + 1)});
}
