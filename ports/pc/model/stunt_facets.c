#include "ports/pc/model/stunt_facets.h"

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
                           (sizeof *image.pixels + sizeof *image.inv_depth);
}

/* It draws in the picture itself, if that is of whole chunks and bands. */
static depth_image_t begin(const picture_t *picture, void *memory)
{
    depth_image_t image = measure(picture->width, picture->height);
    const size_t count = (size_t)image.width * (size_t)image.height;
    image.inv_depth = (int32_t *)((uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT);
    image.pixels = image.width == picture->width && image.height == picture->height
                       ? picture->pixels
                       : (colour_t *)(image.inv_depth + count);
    return image;
}

/* The dot product of a direction with each pixel's ray, which is 1 ahead, times `scale` over
 * `divisor`. */
static pc_plane_t plane_of(const pc_projection_t *projection, vector_t direction, int64_t scale,
                           int64_t divisor)
{
    const int64_t per_subpixel = scale / divisor;
    const int64_t across = direction.x * per_subpixel / projection->focal_length;
    const int64_t down = -direction.y * per_subpixel / projection->focal_length;
    return (pc_plane_t){(direction.z * per_subpixel +
                         across * (SUBPIXELS / 2 - projection->centre.x) +
                         down * (SUBPIXELS / 2 - projection->centre.y)) /
                            SUBPIXELS,
                        across, down};
}

/* `height` is the camera's, over a plane with this normal. */
static pc_plane_t inv_depth_of(const pc_projection_t *projection, vector_t normal, length_t height)
{
    return plane_of(projection, vector_negate(normal),
                    (INT64_C(1) << (INV_DEPTH_BITS + PLANE_BITS)) / ONE * SUBPIXELS,
                    max32(height, NEAREST_PLANE));
}

/* Returns false if it is off the picture, or seen edge on. */
static bool project_facet(projected_facet_t *projected, const pc_painter_t *painter,
                          const facet_t *facet)
{
    const length_t height = -vector_dot(facet->corners[0], facet->normal);
    vector_t kept[8];
    const int32_t count =
        min32(clip_to_near_plane(kept, facet->corners, 4, NEAR_PLANE), MOST_POINTS);
    point2d_t points[MOST_POINTS];
    for (int32_t i = 0; i < count; i++)
        points[i] = projection_place(&painter->projection, kept[i].x, kept[i].y, kept[i].z);
    const pc_box_t frame = {
        {-SUBPIXELS, -SUBPIXELS},
        {(painter->depth.width + 1) * SUBPIXELS, (painter->depth.height + 1) * SUBPIXELS}};
    projected->count = pc_clip_polygon(projected->corners, points, count, &frame);
    if (projected->count < 3 || height < NEAREST_PLANE)
        return false;
    projected->facet = facet;
    /* Land is taken to be a little further off than it is, so that what lies on it always shows. */
    projected->inv_depth = inv_depth_of(&painter->projection, facet->normal,
                                        height + (facet->layer == LAYER_LAND ? height / 256 : 0));
    return true;
}

static void project_facets(projected_facets_t *list, const pc_painter_t *painter)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    list->count = 0;
    /* What is on top goes first, so that less is shaded only to be covered. */
    for (int32_t layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        for (const facet_t *facet = stunts->facets; facet < stunts->facets + stunts->facet_count;
             facet++) {
            projected_facet_t *projected = &list->items[list->count];
            if (facet->layer != layer || !project_facet(projected, painter, facet))
                continue;
            pc_strip_t *rows = &list->rows[list->count++];
            *rows = (pc_strip_t){painter->depth.height, 0};
            for (int32_t i = 0; i < projected->count; i++) {
                const int32_t y = first_pixel_from(projected->corners[i].y, painter->depth.height);
                *rows = (pc_strip_t){min32(rows->top, y), max32(rows->end, y)};
            }
        }
    }
}

static void fill(const pc_painter_t *painter, const projected_facet_t *projected,
                 const pc_shading_t *shading, pc_strip_t rows)
{
    const depth_image_t *image = &painter->depth;
    int16_t sides[2][STRIP_ROWS];
    for (size_t y = 0; y < STRIP_ROWS; y++) {
        sides[0][y] = INT16_MAX;
        sides[1][y] = 0;
    }
    scan_edges(sides[0], sides[1], projected->corners, projected->count, image->width, rows.top,
               rows.end);
    for (int32_t y = 0; y < rows.end - rows.top; y++) {
        if (sides[0][y] < sides[1][y])
            painter->kernels->shade_span(image, shading, rows.top + y, sides[0][y], sides[1][y]);
    }
}

static void set_plane(pc_shading_t *shading, pc_plane_t inv_depth)
{
    const int64_t steepness = ((inv_depth.across < 0 ? -inv_depth.across : inv_depth.across) +
                               (inv_depth.down < 0 ? -inv_depth.down : inv_depth.down)) >>
                              PLANE_BITS;
    shading->inv_depth = inv_depth;
    shading->steepness = steepness < INT32_MAX ? (int32_t)steepness : INT32_MAX;
}

/* The texture only darkens, so the colour is first made lighter by its mean. */
static void set_surface(pc_shading_t *shading, colour_t colour, surface_kind_t surface,
                        bool is_level)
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

static void fill_background(const pc_painter_t *painter, pc_shading_t *shading,
                            const colour_t sky[], pc_strip_t strip)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    const depth_image_t *image = &painter->depth;
    const vector_t up = basis_from_world(&stunts->camera, VECTOR_UP);
    const pc_plane_t elevation =
        plane_of(&painter->projection, up, (int64_t)SUBPIXELS << RAY_BITS, ONE);
    set_surface(shading, stunts->plain_colour, SURFACE_GRASS, true);
    set_plane(shading, inv_depth_of(&painter->projection, up,
                                    stunts->eye.y + stunts->eye.y / 128 + METRE / 32));
    for (int32_t y = strip.top; y < strip.end; y++) {
        const int64_t left = pc_plane_at(&elevation, 0, y);
        const int64_t crossing =
            elevation.across != 0 ? -left / elevation.across : (left < 0 ? -1 : image->width);
        const int32_t horizon =
            (int32_t)(crossing < 0 ? 0 : (crossing < image->width ? crossing : image->width));
        const bool is_sky_left = elevation.across <= 0;
        painter->kernels->shade_span(image, shading, y, is_sky_left ? horizon : 0,
                                     is_sky_left ? image->width : horizon);
        painter->kernels->shade_sky(
            image, sky, &elevation, y, is_sky_left ? 0 : max32(horizon - SPAN_CHUNK, 0),
            is_sky_left ? min32(horizon + SPAN_CHUNK, image->width) : image->width);
    }
}

static void draw_strip(const pc_painter_t *painter, const projected_facets_t *list,
                       pc_shading_t *shading, const colour_t sky[], pc_strip_t strip)
{
    const depth_image_t *image = &painter->depth;
    __builtin_memset(&image->inv_depth[(size_t)strip.top * (size_t)image->width], SKY_INV_DEPTH,
                     (size_t)(strip.end - strip.top) * (size_t)image->width *
                         sizeof *image->inv_depth);
    for (int32_t i = 0; i < list->count; i++) {
        const pc_strip_t rows = {max32(list->rows[i].top, strip.top),
                                 min32(list->rows[i].end, strip.end)};
        if (rows.top >= rows.end)
            continue;
        const facet_t *facet = list->items[i].facet;
        set_plane(shading, list->items[i].inv_depth);
        set_surface(shading, facet->colour, (surface_kind_t)facet->surface, facet->is_level);
        fill(painter, &list->items[i], shading, rows);
    }
    fill_background(painter, shading, sky, strip);
    for (int32_t i = 0; i < list->count; i++) {
        if (list->rows[i].top < min32(list->rows[i].end, strip.end) &&
            list->rows[i].end >= strip.top)
            facets_antialias(image, &list->items[i], strip);
    }
}

void facets_draw(pc_painter_t *painter, const picture_t *picture, projected_facets_t *list,
                 void *memory)
{
    const stunt_scene_t *stunts = painter->scene->stunt;
    const pc_projection_t *projection = &painter->projection;
    const int64_t ray_scale = (int64_t)SUBPIXELS << RAY_BITS;
    const pc_plane_t rays[2] = {
        plane_of(projection, basis_from_world(&stunts->camera, (vector_t){ONE, 0, 0}), ray_scale,
                 ONE),
        plane_of(projection, basis_from_world(&stunts->camera, (vector_t){0, 0, ONE}), ray_scale,
                 ONE)};
    ratio_t hazes[HAZE_STEPS];
    for (int32_t i = 0; i < HAZE_STEPS; i++)
        hazes[i] = stunt_scene_haze(stunts, i << HAZE_STEP_BITS);
    pc_shading_t shading = {.rays = rays,
                            .eye = {(uint32_t)stunts->eye.x, (uint32_t)stunts->eye.z},
                            .haze = painter->haze,
                            .hazes = hazes,
                            .pixel_angle = (SUBPIXELS << 16) / projection->focal_length};
    colour_t sky[SKY_COLOURS];
    for (int32_t i = 0; i < SKY_COLOURS; i++)
        sky[i] = scene_sky_colour(&painter->scene->sky, (i << SKY_BITS) / ((1 << RAY_BITS) / ONE));
    const depth_image_t image = painter->depth = begin(picture, memory);
    project_facets(list, painter);
    for (int32_t top = 0; top < image.height; top += STRIP_ROWS)
        draw_strip(painter, list, &shading, sky,
                   (pc_strip_t){top, min32(top + STRIP_ROWS, image.height)});
    if (image.pixels != picture->pixels)
        picture_copy(picture, &(picture_t){image.pixels, image.width, image.height});
}
