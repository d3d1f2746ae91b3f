#include "ports/pc/model/facets.h"

enum { ALIGNMENT = 64, NEAREST_PLANE = METRE / 32, MOST_POINTS = 5, STRIP_ROWS = 16 };

static depth_image_t measure(int32_t width, int32_t height)
{
    return (depth_image_t){.width = (width + SPAN_CHUNK - 1) & -SPAN_CHUNK,
                           .height = (height + BAND_ROWS - 1) & -BAND_ROWS};
}

size_t facets_bytes(int32_t width, int32_t height)
{
    const depth_image_t image = measure(width, height);
    return ALIGNMENT + (size_t)image.width * (size_t)image.height *
                           (sizeof *image.pixels + sizeof *image.nearness);
}

depth_image_t facets_begin(const picture_t *picture, void *memory)
{
    depth_image_t image = measure(picture->width, picture->height);
    const size_t count = (size_t)image.width * (size_t)image.height;
    image.nearness = (int32_t *)((uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT);
    image.pixels = image.width == picture->width && image.height == picture->height
                       ? picture->pixels
                       : (colour_t *)(image.nearness + count);
    return image;
}

void facets_finish(const depth_image_t *image, const picture_t *picture)
{
    if (image->pixels != picture->pixels)
        picture_copy(picture, &(picture_t){image->pixels, image->width, image->height});
}

/* The dot product of a direction with each pixel's ray, which is 1 ahead, times `scale` over
 * `divisor`. */
static slant_t slant_of(const projection_t *projection, vector_t direction, int64_t scale,
                        int64_t divisor)
{
    const int64_t per_subpixel = scale / divisor;
    const int64_t across = direction.x * per_subpixel / projection->focal_length;
    const int64_t down = -direction.y * per_subpixel / projection->focal_length;
    return (slant_t){(direction.z * per_subpixel + across * (SUBPIXELS / 2 - projection->centre.x) +
                      down * (SUBPIXELS / 2 - projection->centre.y)) /
                         SUBPIXELS,
                     across, down};
}

/* `height` is the camera's, over a plane with this normal. */
static slant_t nearness_of(const projection_t *projection, vector_t normal, length_t height)
{
    return slant_of(projection, vector_negate(normal),
                    (INT64_C(1) << (NEARNESS_BITS + SLANT_BITS)) / ONE * SUBPIXELS,
                    max32(height, NEAREST_PLANE));
}

static int32_t cut_at_near_plane(position_t points[MOST_POINTS], const projection_t *projection,
                                 const facet_t *facet)
{
    int32_t count = 0;
    for (size_t i = 0, last = 3; i < 4 && count < MOST_POINTS; last = i++) {
        const vector_t a = facet->corners[last];
        const vector_t b = facet->corners[i];
        if ((a.z < NEAR_PLANE) != (b.z < NEAR_PLANE)) {
            const vector_t inner = a.z < NEAR_PLANE ? b : a;
            const vector_t span = vector_sub(a.z < NEAR_PLANE ? a : b, inner);
            const vector_t cut =
                vector_add(inner, vector_times(span, NEAR_PLANE - inner.z, span.z));
            points[count++] = projection_place(projection, cut.x, cut.y, NEAR_PLANE);
        }
        if (b.z >= NEAR_PLANE && count < MOST_POINTS)
            points[count++] = projection_place(projection, b.x, b.y, b.z);
    }
    return count;
}

/* Returns false if it is off the picture, or seen edge on. */
static bool outline(silhouette_t *silhouette, const painter_t *painter, const facet_t *facet)
{
    const length_t height = -vector_dot(facet->corners[0], facet->normal);
    position_t points[MOST_POINTS];
    const box_t frame = {
        {-SUBPIXELS, -SUBPIXELS},
        {(painter->depth.width + 1) * SUBPIXELS, (painter->depth.height + 1) * SUBPIXELS}};
    silhouette->count = polygon_cut(silhouette->corners, points,
                                    cut_at_near_plane(points, &painter->projection, facet), &frame);
    if (silhouette->count < 3 || height < NEAREST_PLANE)
        return false;
    silhouette->facet = facet;
    /* Land is taken to be a little further off than it is, so that what lies on it always shows. */
    silhouette->nearness = nearness_of(&painter->projection, facet->normal,
                                       height + (facet->layer == LAYER_LAND ? height / 256 : 0));
    return true;
}

/* The first pixel whose middle is at or past a position. */
static int32_t pixel_from(int32_t position, int32_t limit)
{
    return clamp32((position + SUBPIXELS / 2 - 1) >> 8, 0, limit);
}

static void list_silhouettes(silhouettes_t *list, const painter_t *painter)
{
    const vista_t *vista = painter->scene->vista;
    list->count = 0;
    /* What is on top goes first, so that less is shaded only to be covered. */
    for (int32_t layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        for (const facet_t *facet = vista->facets; facet < vista->facets + vista->facet_count;
             facet++) {
            silhouette_t *silhouette = &list->items[list->count];
            if (facet->layer != layer || !outline(silhouette, painter, facet))
                continue;
            strip_t *rows = &list->rows[list->count++];
            *rows = (strip_t){painter->depth.height, 0};
            for (int32_t i = 0; i < silhouette->count; i++) {
                const int32_t y = pixel_from(silhouette->corners[i].y, painter->depth.height);
                *rows = (strip_t){min32(rows->top, y), max32(rows->end, y)};
            }
        }
    }
}

static void fill(const painter_t *painter, const silhouette_t *silhouette, const shading_t *shading,
                 strip_t rows)
{
    const depth_image_t *image = &painter->depth;
    int16_t sides[2][STRIP_ROWS];
    for (size_t y = 0; y < STRIP_ROWS; y++) {
        sides[0][y] = INT16_MAX;
        sides[1][y] = 0;
    }
    for (int32_t i = 0, last = silhouette->count - 1; i < silhouette->count; last = i++) {
        const bool rises = silhouette->corners[last].y > silhouette->corners[i].y;
        const position_t upper = silhouette->corners[rises ? i : last];
        const position_t lower = silhouette->corners[rises ? last : i];
        int32_t y = max32(pixel_from(upper.y, rows.end), rows.top);
        const int32_t stop = pixel_from(lower.y, rows.end);
        const int64_t step =
            y < stop ? (int64_t)(lower.x - upper.x) * (1 << 24) / (lower.y - upper.y) : 0;
        for (int64_t x = (int64_t)upper.x * (1 << 16) +
                         step * (y * SUBPIXELS + SUBPIXELS / 2 - upper.y) / SUBPIXELS;
             y < stop; y++, x += step) {
            const int32_t pixel = pixel_from((int32_t)(x >> 16), image->width);
            sides[0][y - rows.top] = (int16_t)min32(sides[0][y - rows.top], pixel);
            sides[1][y - rows.top] = (int16_t)max32(sides[1][y - rows.top], pixel);
        }
    }
    for (int32_t y = 0; y < rows.end - rows.top; y++) {
        if (sides[0][y] < sides[1][y])
            painter->tools->shade_span(image, shading, rows.top + y, sides[0][y], sides[1][y]);
    }
}

static void set_plane(shading_t *shading, slant_t nearness)
{
    const int64_t steepness = ((nearness.across < 0 ? -nearness.across : nearness.across) +
                               (nearness.down < 0 ? -nearness.down : nearness.down)) >>
                              SLANT_BITS;
    shading->nearness = nearness;
    shading->steepness = steepness < INT32_MAX ? (int32_t)steepness : INT32_MAX;
}

/* The texture only darkens, so the colour is first made lighter by its mean. */
static void dress(shading_t *shading, colour_t colour, surface_kind_t surface, bool is_level)
{
    static const uint8_t grains[SURFACE_COUNT][OCTAVES] = {[SURFACE_TARMAC] = {16, 7, 0},
                                                           [SURFACE_DIRT] = {30, 22, 8},
                                                           [SURFACE_ICE] = {0, 14, 10},
                                                           [SURFACE_GRASS] = {20, 16, 18},
                                                           [SURFACE_WATER] = {0, 22, 14}};
    const uint8_t *grain = grains[surface];
    const uint32_t mean = (uint32_t)(grain[0] + grain[1] + grain[2]) / 2;
    shading->grain = is_level && mean != 0 ? grain : NULL;
    shading->colour =
        shading->grain != NULL
            ? colour_add(colour, colour_mix(COLOUR_BLACK, colour, (ratio_t)mean * (ONE / 240)))
            : colour;
}

static void fill_background(const painter_t *painter, shading_t *shading, const colour_t sky[],
                            strip_t strip)
{
    const vista_t *vista = painter->scene->vista;
    const depth_image_t *image = &painter->depth;
    const vector_t up = basis_from_world(&vista->camera, VECTOR_UP);
    const slant_t elevation =
        slant_of(&painter->projection, up, (int64_t)SUBPIXELS << RAY_BITS, ONE);
    dress(shading, vista->plain_colour, SURFACE_GRASS, true);
    set_plane(shading, nearness_of(&painter->projection, up,
                                   vista->eye.y + vista->eye.y / 128 + METRE / 32));
    for (int32_t y = strip.top; y < strip.end; y++) {
        const int64_t left = slant_at(&elevation, 0, y);
        const int64_t crossing =
            elevation.across != 0 ? -left / elevation.across : (left < 0 ? -1 : image->width);
        const int32_t horizon =
            (int32_t)(crossing < 0 ? 0 : (crossing < image->width ? crossing : image->width));
        const bool is_sky_left = elevation.across <= 0;
        painter->tools->shade_span(image, shading, y, is_sky_left ? horizon : 0,
                                   is_sky_left ? image->width : horizon);
        painter->tools->shade_sky(
            image, sky, &elevation, y, is_sky_left ? 0 : max32(horizon - SPAN_CHUNK, 0),
            is_sky_left ? min32(horizon + SPAN_CHUNK, image->width) : image->width);
    }
}

static void draw_strip(const painter_t *painter, const silhouettes_t *list, shading_t *shading,
                       const colour_t sky[], strip_t strip)
{
    const depth_image_t *image = &painter->depth;
    __builtin_memset(&image->nearness[(size_t)strip.top * (size_t)image->width], SKY_NEARNESS,
                     (size_t)(strip.end - strip.top) * (size_t)image->width *
                         sizeof *image->nearness);
    for (int32_t i = 0; i < list->count; i++) {
        const strip_t rows = {max32(list->rows[i].top, strip.top),
                              min32(list->rows[i].end, strip.end)};
        if (rows.top >= rows.end)
            continue;
        const facet_t *facet = list->items[i].facet;
        set_plane(shading, list->items[i].nearness);
        dress(shading, facet->colour, (surface_kind_t)facet->surface, facet->is_level);
        fill(painter, &list->items[i], shading, rows);
    }
    fill_background(painter, shading, sky, strip);
    for (int32_t i = 0; i < list->count; i++) {
        if (list->rows[i].top < min32(list->rows[i].end, strip.end) &&
            list->rows[i].end >= strip.top)
            facets_smooth(image, &list->items[i], strip);
    }
}

void facets_draw(const painter_t *painter, silhouettes_t *silhouettes)
{
    const vista_t *vista = painter->scene->vista;
    const projection_t *projection = &painter->projection;
    const int64_t ray_scale = (int64_t)SUBPIXELS << RAY_BITS;
    const slant_t rays[2] = {
        slant_of(projection, basis_from_world(&vista->camera, (vector_t){ONE, 0, 0}), ray_scale,
                 ONE),
        slant_of(projection, basis_from_world(&vista->camera, (vector_t){0, 0, ONE}), ray_scale,
                 ONE)};
    ratio_t hazes[HAZE_STEPS];
    for (int32_t i = 0; i < HAZE_STEPS; i++)
        hazes[i] = vista_haze(vista, i << HAZE_STEP_BITS);
    shading_t shading = {.rays = rays,
                         .eye = {(uint32_t)vista->eye.x, (uint32_t)vista->eye.z},
                         .haze = painter->haze,
                         .hazes = hazes,
                         .pixel_angle = (SUBPIXELS << 16) / projection->focal_length};
    colour_t sky[SKY_COLOURS];
    for (int32_t i = 0; i < SKY_COLOURS; i++)
        sky[i] = scene_sky_colour(&painter->scene->sky, (i << SKY_BITS) / ((1 << RAY_BITS) / ONE));
    list_silhouettes(silhouettes, painter);
    for (int32_t top = 0; top < painter->depth.height; top += STRIP_ROWS)
        draw_strip(painter, silhouettes, &shading, sky,
                   (strip_t){top, min32(top + STRIP_ROWS, painter->depth.height)});
}
