#include "ports/pc/model/ground.h"

enum { SHARE_ONE = 1 << 16 };

/* The ground under one row of pixels. */
typedef struct {
    const pc_ground_t *ground;
    pc_stripes_t *stripes;
    const pc_ground_line_t *top, *bottom;
    ratio_t haze;
    length_t from, to; /* along the road, for its stripes */
    ratio_t band;      /* how much of it is in a dark one */
    bool is_one_road;  /* and so it needs painting only once */
} row_t;

static bool is_projectable(const slice_t *slice)
{
    return slice->z >= NEAR_PLANE;
}

static int32_t slice_y(const pc_painter_t *painter, const slice_t *slice)
{
    return projection_place(&painter->projection, 0, slice->y, slice->z).y;
}

static bool has_water(const slice_t *slice, size_t road, size_t side)
{
    return min32(slice[0].roads[road].shores[side], slice[1].roads[road].shores[side]) != NO_SHORE;
}

static int32_t traceable(int64_t x)
{
    return (int32_t)(x < -TRACE_REACH ? -TRACE_REACH : (x > TRACE_REACH ? TRACE_REACH : x));
}

/* A length between two slices, in subpixels. */
static int64_t on_line(const int64_t weights[2], length_t near, length_t far)
{
    return (near * weights[0] + far * weights[1]) / SCALE_ONE;
}

static void place_road(pc_ground_line_t *line, size_t road, int64_t centre,
                       const int64_t weights[2], bool is_wet)
{
    static const length_t from_edge[] = {KERB_WIDTH + SHOULDER_WIDTH, KERB_WIDTH, 0,
                                         LINE_HALF_WIDTH - EDGE_LINE_INSET,
                                         -LINE_HALF_WIDTH - EDGE_LINE_INSET};
    static const length_t from_shore[WATER_BORDERS] = {0, FOAM_WIDTH, SHALLOWS_WIDTH, 8 * NO_SHORE};
    const road_span_t *near = &line->slice[0].roads[road];
    const road_span_t *far = &line->slice[1].roads[road];
    const int64_t scale = weights[0] + weights[1];
    const int64_t x = centre + on_line(weights, near->x, far->x);
    const int64_t half_width =
        line->is_beyond ? 0 : on_line(weights, near->half_width, far->half_width);
    /* Each is kept within the one outside it, so that they stay in order on a narrow road. */
    int64_t reach = INT64_MAX;
#pragma GCC unroll 7
    for (size_t i = 0; i < ROAD_BORDERS / 2; i++) {
        const int64_t own =
            i < COUNT_OF(from_edge)
                ? half_width + from_edge[i] * scale / SCALE_ONE
                : half_width / 3 + toward(i % 2 != 0 ? 1 : -1, LINE_HALF_WIDTH) * scale / SCALE_ONE;
        reach = own < 0 ? 0 : (own < reach ? own : reach);
        line->borders[road][i] = traceable(x - reach);
        line->borders[road][ROAD_BORDERS - 1 - i] = traceable(x + reach);
    }
    for (size_t side = 0; side < 2 && is_wet; side++) {
        const int64_t shore = half_width + on_line(weights, near->shores[side], far->shores[side]);
        for (size_t i = 0; i < WATER_BORDERS; i++)
            line->waters[road][side][i] =
                traceable(x + (side != 0 ? 1 : -1) * (shore + from_shore[i] * scale / SCALE_ONE));
    }
}

static bool roads_coincide(const slice_t *slice)
{
    const road_span_t *roads = slice->roads;
    return roads[0].x == roads[1].x && roads[0].half_width == roads[1].half_width &&
           roads[0].shores[0] == roads[1].shores[0] && roads[0].shores[1] == roads[1].shores[1];
}

/* Between two slices the ground is flat, so all of it varies evenly down the picture. */
static void place_line(pc_ground_line_t *line, const pc_projection_t *projection, int64_t share,
                       bool is_wet)
{
    const slice_t *near = line->slice;
    const int64_t weights[2] = {projection_scale(projection, near[0].z) * (SHARE_ONE - share) /
                                    SHARE_ONE,
                                projection_scale(projection, near[1].z) * share / SHARE_ONE};
    const int64_t scale = weights[0] + weights[1];
    line->z = (length_t)((int64_t)projection->focal_length * SCALE_ONE / (scale > 0 ? scale : 1));
    line->share = fixed_share(line->z - near->z, near[1].z - near->z);
    line->divide =
        traceable(projection->centre.x + on_line(weights, near[0].divide, near[1].divide));
    place_road(line, 0, projection->centre.x, weights, is_wet);
    if (!roads_coincide(&near[0]) || !roads_coincide(&near[1])) {
        place_road(line, 1, projection->centre.x, weights, is_wet);
        return;
    }
    __builtin_memcpy(line->borders[1], line->borders[0], sizeof line->borders[0]);
    __builtin_memcpy(line->waters[1], line->waters[0], sizeof line->waters[0]);
}

static colour_t theme_at(const row_t *row, size_t road, theme_colour_t which)
{
    const colour_t *pair = row->ground->roads[road].colours[which];
    return pair[0] == pair[1] ? pair[0] : colour_mix(pair[0], pair[1], row->bottom->share);
}

/* How much of the row lies in the first `on` of every `period`. Averaging keeps far bands still. */
static inline ratio_t stripe(const row_t *row, length_t period, length_t on)
{
    const length_t lit = (row->to / period - row->from / period) * on +
                         min32(row->to % period, on) - min32(row->from % period, on);
    return fixed_share(lit, row->to - row->from);
}

static colour_t ground_colour(const row_t *row, size_t road)
{
    return colour_shade(theme_at(row, road, THEME_GROUND), ONE - row->band / 14);
}

static inline colour_t as_seen(const row_t *row, size_t road, colour_t colour)
{
    const pc_painter_t *painter = row->ground->painter;
    const ratio_t presence = painter->scene->presence[road];
    const colour_t shown =
        presence < ONE ? colour_mix(ground_colour(row, 1 - road), colour, presence) : colour;
    return colour_mix(shown, painter->haze, row->haze);
}

static int32_t kept_to_side(const pc_ground_line_t *line, size_t road, int32_t x)
{
    return road == 0 ? min32(x, line->divide) : max32(x, line->divide);
}

static void paint_road(const row_t *row, size_t road)
{
    const colour_t bare = colour_shade(theme_at(row, road, THEME_ROAD), ONE - row->band / 16);
    const colour_t paint = theme_at(row, road, THEME_LINE);
    const colour_t surface = as_seen(row, road, bare);
    /* From the edge to the middle. */
    const colour_t colours[ROAD_BORDERS / 2] = {
        as_seen(row, road, colour_shade(theme_at(row, road, THEME_SHOULDER), ONE - row->band / 12)),
        as_seen(row, road,
                colour_mix(paint, theme_at(row, road, THEME_KERB),
                           stripe(row, STRIPE_PERIOD / 2, STRIPE_PERIOD / 4))),
        surface,
        as_seen(row, road, paint),
        surface,
        as_seen(row, road,
                colour_mix(bare, paint, stripe(row, STRIPE_PERIOD, STRIPE_PERIOD * 3 / 8))),
        surface};
    static const uint8_t order[ROAD_BORDERS] = {0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0};
    pc_border_t borders[ROAD_BORDERS];
#pragma GCC unroll 14
    for (size_t i = 0; i < ROAD_BORDERS; i++) {
        pc_border_t *border = &borders[i];
        *border = (pc_border_t){row->top->borders[road][i], row->bottom->borders[road][i],
                                colours[order[i]]};
        if (!row->is_one_road) {
            border->top_x = kept_to_side(row->top, road, border->top_x);
            border->bottom_x = kept_to_side(row->bottom, road, border->bottom_x);
        }
    }
    stripes_cover(row->stripes, borders, ROAD_BORDERS);
}

static void paint_water(const row_t *row, size_t road, size_t side)
{
    if (!has_water(row->bottom->slice, road, side))
        return;
    const colour_t water = theme_at(row, road, THEME_WATER);
    const ratio_t wave = stripe(row, STRIPE_PERIOD, STRIPE_PERIOD / 4);
    /* Foam, shallows and deep water, and nothing at either end. */
    const ratio_t shades[WATER_BORDERS + 1] = {0, PERCENT(175), PERCENT(122) + wave / 10,
                                               ONE + wave / 7, 0};
    pc_border_t borders[WATER_BORDERS];
    for (size_t i = 0; i < WATER_BORDERS; i++)
        borders[side != 0 ? i : WATER_BORDERS - 1 - i] =
            (pc_border_t){row->top->waters[road][side][i], row->bottom->waters[road][side][i],
                          as_seen(row, road, colour_shade(water, shades[i + side]))};
    stripes_cover(row->stripes, borders, WATER_BORDERS);
}

static void paint_row(const row_t *row)
{
    const size_t roads = row->is_one_road ? 1 : 2;
    stripes_begin(row->stripes, as_seen(row, 0, ground_colour(row, 0)));
    if (roads == 2)
        stripes_cover(row->stripes,
                      (const pc_border_t[]){{row->top->divide, row->bottom->divide,
                                             as_seen(row, 1, ground_colour(row, 1))},
                                            {TRACE_REACH, TRACE_REACH, COLOUR_BLACK}},
                      2);
    for (size_t i = 2 * roads; i-- > 0;)
        paint_water(row, i / 2, i % 2);
    for (size_t road = 0; road < roads; road++) {
        if (row->ground->painter->scene->presence[road] > 0)
            paint_road(row, road);
    }
}

static bool has_one_road(const slice_t *slice)
{
    const road_span_t *roads = slice->roads;
    return roads[0].x == roads[1].x && roads[0].theme.to == roads[1].theme.to;
}

/* The ground at `y`, which only ever goes down. */
static const pc_ground_line_t *next_line(pc_ground_t *ground, int32_t y)
{
    const pc_painter_t *painter = ground->painter;
    while (ground->slice > ground->first_slice && ground->skyline[ground->slice] <= y)
        ground->slice--;
    ground->last = 1 - ground->last;
    pc_ground_line_t *line = &ground->lines[ground->last];
    line->slice = &painter->scene->slices[ground->slice];
    line->is_beyond = ground->skyline[ground->slice + 1] > y;
    const int64_t near_y = slice_y(painter, line->slice);
    const int64_t rise = max32(1, (int32_t)near_y - slice_y(painter, line->slice + 1));
    /* Below the first slice this is negative, and carries its plane on toward the camera. */
    const int64_t share = line->is_beyond ? SHARE_ONE : (near_y - y) * SHARE_ONE / rise;
    place_line(line, &painter->projection,
               share < -64 * (int64_t)SHARE_ONE ? -64 * (int64_t)SHARE_ONE : share, ground->is_wet);
    return line;
}

static void take_colours(pc_ground_t *ground, const slice_t *slice)
{
    ground->coloured = slice;
    for (size_t i = 0; i < 4; i++) {
        for (theme_colour_t which = THEME_GROUND; which < THEME_COLOUR_COUNT; which++)
            ground->roads[i / 2].colours[which][i % 2] =
                theme_blend_colour(&slice[i % 2].roads[i / 2].theme, which);
    }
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
    ground->first_slice = 0;
    ground->slice = scene->slice_count - 2;
    while (ground->first_slice < ground->slice &&
           !is_projectable(&scene->slices[ground->first_slice]))
        ground->first_slice++;
    ground->is_wet = false;
    for (int32_t i = 0; i + 1 < scene->slice_count; i++) {
        for (size_t k = 0; k < 4; k++)
            ground->is_wet |= has_water(&scene->slices[i], k / 2, k % 2);
    }
    ground->last = 0;
    ground->coloured = NULL;
    next_line(ground, max32(ground->top_y, 0));
}

void pc_ground_row(pc_stripes_t *stripes, pc_ground_t *ground, int32_t y)
{
    const scene_t *scene = ground->painter->scene;
    const pc_ground_line_t *top = &ground->lines[ground->last];
    const pc_ground_line_t *bottom = next_line(ground, (y + 1) * SUBPIXELS);
    const slice_t *slice = bottom->slice;
    if (slice != ground->coloured)
        take_colours(ground, slice);
    const length_t far_z = max32(top->z, bottom->z) + (top->is_beyond ? 8 * STRIPE_PERIOD : 0);
    /* Rows that are too long to show a stripe overlap, which keeps moire from crawling. */
    const length_t blur = max32(far_z - bottom->z - STRIPE_PERIOD / 2, 0) / 4;
    row_t row = {ground,
                 stripes,
                 top,
                 bottom,
                 fixed_mix(slice[0].haze, slice[1].haze, bottom->share),
                 .from = max32(0, bottom->z - blur) + scene->stripe_phase,
                 .is_one_road = scene->presence[0] == ONE && scene->presence[1] == ONE &&
                                has_one_road(slice) && has_one_road(top->slice + 1)};
    row.to = max32(far_z + blur + scene->stripe_phase, row.from + 1);
    row.band = stripe(&row, STRIPE_PERIOD, STRIPE_PERIOD / 2);
    paint_row(&row);
}
