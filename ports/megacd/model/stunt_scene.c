/* A stunt track. What lies on the plain is drawn from above into a map of stamps, once for the
 * distance and once for close by, and the ASIC draws that as a floor. The 68000 then draws what
 * is raised into the same image, which is banked and sent as a road's ground is. */
#include "engine/math/random.h"
#include "ports/megacd/model/painter.h"

#ifndef WITHOUT_STUNTS

static const struct {
    length_t range;
    int32_t texel_bits; /* of its length */
} floors[] = {{38 * METRE, 12}, {300 * METRE, 15}};

/* An image's columns of cells are `stride` words apart. */
static void fill_span(mcd_painter_t *painter, uint16_t *row, size_t stride, int32_t left,
                      int32_t right, uint32_t ink)
{
    for (int32_t x = left & -4; x < right; x += 4) {
        const uint32_t bits =
            0xFFFFU >> 4 * max32(left - x, 0) & 0xFFFFU << 4 * max32(x + 4 - right, 0);
        uint16_t *word = &row[(size_t)x / 8 * stride + (size_t)x / 4 % 2];
        *word = (uint16_t)((*word & ~bits) | (ink * 0x1111 & bits));
        painter->stats.filled_words++;
    }
}

static void fill_image_span(mcd_painter_t *painter, int32_t row, int32_t left, int32_t right,
                            uint32_t ink)
{
    fill_span(painter, &painter->word_ram[GROUND_IMAGE + 2 * row],
              (size_t)(painter->ground.cells + 1) * TILE_WORDS, left, right, ink);
}

static void fill_map_span(mcd_painter_t *painter, int32_t row, int32_t left, int32_t right,
                          uint32_t ink)
{
    const int32_t stamp = FLOOR_STAMP + row / STAMP_SIDE * (MAP_SIDE / STAMP_SIDE);
    fill_span(painter, &painter->word_ram[stamp * STAMP_WORDS + row % STAMP_SIDE * 2],
              STAMP_WORDS / 2, left, right, ink);
}

static uint32_t ink_for(const mcd_painter_t *painter, const facet_t *facet)
{
    const uint16_t *entries = &painter->upload.colours[(size_t)PALETTE_GROUND * PALETTE_INKS];
    /* So few levels would make most slopes alike, so the commonest surfaces go by the light. */
    if (facet->surface == SURFACE_GRASS)
        return facet->brightness < PERCENT(97) ? MCD_GROUND_DARK_LAND : MCD_GROUND_LAND;
    if (facet->surface == SURFACE_TARMAC)
        return facet->brightness < PERCENT(84) ? MCD_GROUND_DARK_ROAD : MCD_GROUND_ROAD;
    if (facet->surface == SURFACE_STONE)
        return facet->brightness < PERCENT(84) ? MCD_GROUND_DARK_STONE : MCD_GROUND_STONE;
    uint32_t best = MCD_GROUND_LAND;
    for (uint32_t ink = MCD_GROUND_LAND; ink < PALETTE_INKS; ink++) {
        if (colour_distance(facet->colour, mcd_shown_colour(entries[ink])) <
            colour_distance(facet->colour, mcd_shown_colour(entries[best])))
            best = ink;
    }
    return best;
}

/* The plain has squares on it, so that it can be seen to move. */
static length_t chequer_of(int32_t texel_bits)
{
    return max32(8 * METRE, 4 << texel_bits);
}

/* Such a road is drawn into the map as well, so that no grass shows in the seam. */
static bool leaves_plain(const stunt_scene_t *stunts, const facet_t *facet)
{
    bool is_low = false;
    for (size_t i = 0; i < 4; i++)
        is_low |= stunts->eye.y + facet->corners[i].y < METRE / 4;
    return is_low && facet->surface == SURFACE_TARMAC;
}

/* `corner` is the map's, from the camera. */
static void draw_map(mcd_painter_t *painter, vector_t corner, int32_t bits)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    const int32_t square = chequer_of(bits) >> bits;
    const int32_t west = shift_down(stunts->eye.x + corner.x, bits) / square;
    const int32_t north = shift_down(stunts->eye.z + corner.z, bits) / square;
    for (int32_t row = 0; row < MAP_SIDE; row++) {
        for (int32_t x = 0; x < MAP_SIDE; x += square)
            fill_map_span(painter, row, x, x + square,
                          ((west + x / square) & 1) && ((north + row / square) & 1)
                              ? MCD_GROUND_DARK_LAND
                              : MCD_GROUND_LAND);
    }
    for (int32_t i = stunts->facet_count - 1; i >= 0; i--) {
        const facet_t *facet = &stunts->facets[painter->facet_order.ranks[i].facet];
        if (!facet->is_on_plain && !leaves_plain(stunts, facet))
            continue;
        point2d_t points[4];
        console_spans_t spans;
        for (size_t k = 0; k < 4; k++) {
            const vector_t at =
                vector_sub(basis_to_world(&stunts->camera, facet->corners[k]), corner);
            points[k] = (point2d_t){shift_down(at.x, bits - 8), shift_down(at.z, bits - 8)};
        }
        console_polygon_scan(&spans, points, 4, MAP_SIDE, MAP_SIDE);
        painter->stats.polygons += spans.top < spans.end;
        painter->stats.spans += max32(spans.end - spans.top, 0);
        const bool is_too_thin = bits > floors[0].texel_bits &&
                                 (facet->surface == SURFACE_LINE || facet->surface == SURFACE_KERB);
        const uint32_t ink = is_too_thin ? MCD_GROUND_ROAD : ink_for(painter, facet);
        for (int32_t row = spans.top; row < spans.end; row++) {
            if (spans.lefts[row] < spans.rights[row])
                fill_map_span(painter, row, spans.lefts[row], spans.rights[row], ink);
        }
    }
}

/* How far off the plain is along a row of the image; or INT32_MAX. */
static length_t depth_of(const mcd_painter_t *painter, int32_t row)
{
    const projector_t *projector = &painter->projector;
    const int32_t drop =
        painter->ground.top_line + 2 * (row - BANK_ROWS) + 1 - projector->centre_line;
    const int64_t depth = drop > 0 ? (int64_t)max32(painter->scene->stunt->eye.y, METRE / 2) *
                                         fixed_mul(projector->focal_pixels, PIXEL_ASPECT) / drop
                                   : INT32_MAX;
    return depth < INT32_MAX ? (length_t)depth : INT32_MAX;
}

/* Draws the rows from `first` up to `end`. The map keeps to the world's grid, to avoid shimmer. */
static void draw_floor(mcd_painter_t *painter, size_t floor, int32_t first, int32_t end)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    const int32_t bits = floors[floor].texel_bits;
    const length_t half = MAP_SIDE / 2 << bits;
    const length_t grid = chequer_of(bits);
    const vector_t middle =
        vector_move(stunts->eye, stunts->camera.ahead, floors[floor].range / 8 * 5);
    const vector_t corner = {((middle.x - half + grid / 2) & -grid) - stunts->eye.x, 0,
                             ((middle.z - half + grid / 2) & -grid) - stunts->eye.z};
    draw_map(painter, corner, bits);
    asic_job_t job = {.size = ASIC_REPEATS,
                      .map = asic_address(WORD_RAM_MAPS + FLOOR_MAP * MAP_WORDS),
                      .last_cell = (uint16_t)painter->ground.cells,
                      .image = asic_address(GROUND_IMAGE + first / TILE_SIDE * TILE_WORDS),
                      .offset = (uint16_t)(first % TILE_SIDE * 8),
                      .width = CONSOLE_WIDTH,
                      .height = (uint16_t)(end - first)};
    uint16_t *trace = painter->next_trace;
    for (int32_t row = first; row < end; row++, trace += TRACE_WORDS) {
        const length_t z = depth_of(painter, row);
        const length_t pixel = z / painter->projector.focal_pixels;
        const vector_t start = vector_sub(
            basis_to_world(&stunts->camera, (vector_t){-pixel * (CONSOLE_WIDTH - 1) / 2, 0, z}),
            corner);
        const vector_t step = vector_times(stunts->camera.right, (int64_t)pixel * TRACE_STEP_ONE,
                                           (int64_t)ONE << bits);
        trace[TRACE_START_X] = (uint16_t)shift_down(start.x * TRACE_START_ONE, bits);
        trace[TRACE_START_Y] = (uint16_t)shift_down(start.z * TRACE_START_ONE, bits);
        trace[TRACE_STEP_X] = (uint16_t)step.x;
        trace[TRACE_STEP_Y] = (uint16_t)step.z;
    }
    mcd_add_ground_job(painter, &job);
}

static void draw_polygon(mcd_painter_t *painter, const vector_t corners[], int32_t count,
                         uint32_t ink)
{
    point2d_t points[MAX_POLYGON_POINTS];
    console_spans_t spans;
    count = console_polygon_project(points, &painter->projector, corners, count);
    for (int32_t i = 0; i < count; i++)
        points[i].y = (points[i].y - painter->ground.top_line * FINE) / 2 + BANK_ROWS * FINE;
    console_polygon_scan(&spans, points, count, CONSOLE_WIDTH,
                         painter->ground.rows + 2 * BANK_ROWS);
    painter->stats.polygons++;
    painter->stats.spans += max32(spans.end - spans.top, 0);
    for (int32_t row = spans.top; row < spans.end; row++) {
        if (spans.lefts[row] < spans.rights[row])
            fill_image_span(painter, row, spans.lefts[row], spans.rights[row], ink);
    }
}

/* The sky's tiles have no room beside so tall an image, so the skyline is a ring of triangles. */
static void draw_skyline(mcd_painter_t *painter)
{
    enum { PEAKS = 20, PEAK_RANGE = 100 * METRE };
    for (int32_t peak = 0; peak < PEAKS; peak++) {
        vector_t corners[3];
        for (int32_t i = 0; i < 3; i++) {
            const angle_t bearing = (peak + i - 1) * (TURN / PEAKS);
            const vector_t at = {fixed_sin(bearing),
                                 i == 1 ? PERCENT(3) + random_at(peak, 6) / 18 : -PERCENT(1),
                                 -fixed_cos(bearing)};
            corners[i] =
                basis_from_world(&painter->scene->stunt->camera, vector_scale(at, PEAK_RANGE));
        }
        if (corners[1].z > PEAK_RANGE / 2)
            draw_polygon(painter, corners, 3, MCD_GROUND_SKYLINE);
    }
}

/* The image reaches only as high as it must, since its tiles are taken from the sprites'. */
static int32_t find_top_line(const mcd_painter_t *painter)
{
    enum { SKYLINE_LINES = 24 };
    const stunt_scene_t *stunts = painter->scene->stunt;
    int32_t top = painter->projector.centre_line - SKYLINE_LINES;
    for (const facet_t *facet = stunts->facets; facet < stunts->facets + stunts->facet_count;
         facet++) {
        if (facet->is_on_plain)
            continue;
        point2d_t points[MAX_POLYGON_POINTS];
        const int32_t count =
            console_polygon_project(points, &painter->projector, facet->corners, 4);
        for (int32_t i = 0; i < count; i++)
            top = min32(top, shift_down(points[i].y, 8));
    }
    top -= painter->scene->bend != 0 ? 2 * BANK_ROWS : 0;
    return max32(painter->ground.end_line -
                     ((painter->ground.end_line - top + 2 * TILE_SIDE - 1) & -(2 * TILE_SIDE)),
                 0);
}

static void paint_image(mcd_painter_t *painter)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    int32_t end = painter->ground.rows + 2 * BANK_ROWS;
    int32_t firsts[COUNT_OF(floors)];
    for (size_t floor = 0; floor < COUNT_OF(floors); floor++) {
        for (firsts[floor] = 0;
             firsts[floor] < end && depth_of(painter, firsts[floor]) > floors[floor].range;)
            firsts[floor]++;
    }
    for (int32_t row = 0; row < firsts[COUNT_OF(floors) - 1]; row++)
        fill_image_span(painter, row, 0, CONSOLE_WIDTH,
                        depth_of(painter, row) == INT32_MAX ? 0 : MCD_GROUND_LAND);
    draw_skyline(painter);
    for (size_t floor = 0; floor < COUNT_OF(floors); end = firsts[floor++]) {
        if (firsts[floor] < end)
            draw_floor(painter, floor, firsts[floor], end);
    }
    for (int32_t i = stunts->facet_count - 1; i >= 0; i--) {
        const facet_t *facet = &stunts->facets[painter->facet_order.ranks[i].facet];
        if (!facet->is_on_plain)
            draw_polygon(painter, facet->corners, 4, ink_for(painter, facet));
    }
}

void mcd_paint_stunt_scene(mcd_painter_t *painter)
{
    mcd_ground_t *ground = &painter->ground;
    for (size_t i = 0; i < FLOOR_STAMPS; i++)
        painter->word_ram[WORD_RAM_MAPS + FLOOR_MAP * MAP_WORDS + i] = (uint16_t)(FLOOR_STAMP + i);
    console_polygon_sort(&painter->facet_order, painter->scene->stunt);
    ground->top_line = ground->doubled_line = find_top_line(painter);
    /* The sky's layers are not shown, so one page has their names. */
    ground->first_names = painter->page != 0 ? NAMES_GROUND : NAMES_UPPER;
    mcd_size_ground(painter);
    paint_image(painter);
    mcd_queue_ground(painter);
}

#endif
