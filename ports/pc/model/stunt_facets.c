#include "ports/pc/model/stunt_facets.h"

enum { ALIGNMENT = 64, NEAREST_PLANE = METRE / 32, MOST_POINTS = 5 };

static int32_t whole_chunks(int32_t width)
{
    return units_for(width, SPAN_CHUNK) * SPAN_CHUNK;
}

size_t facets_bytes(int32_t width, int32_t height)
{
    return ALIGNMENT + bins_bytes(PC_FACETS, height) +
           (size_t)whole_chunks(width) * KEPT_ROWS * (sizeof(colour_t) + sizeof(int32_t));
}

static void lay_out(pc_facets_t *facets, const picture_t *picture, void *memory)
{
    const int32_t width = whole_chunks(picture->width);
    const size_t count = (size_t)width * KEPT_ROWS;
    int32_t *inv_depth = (int32_t *)((uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT);
    facets->image =
        width == picture->width && picture->height % BAND_ROWS == 0
            ? (depth_image_t){picture->pixels, inv_depth, width, SIZE_MAX}
            : (depth_image_t){(colour_t *)inv_depth + count, inv_depth, width, KEPT_ROWS - 1};
    facets->bins = (uint64_t *)(inv_depth + 2 * count);
    facets->bands = units_for(picture->height, BAND_ROWS);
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
static void set_plane(pc_shading_t *shading, const pc_projection_t *projection, vector_t normal,
                      length_t height)
{
    const pc_plane_t plane =
        plane_of(projection, vector_negate(normal),
                 (INT64_C(1) << (INV_DEPTH_BITS + PLANE_BITS)) / ONE * SUBPIXELS,
                 max32(height, NEAREST_PLANE));
    const int64_t steepness = ((plane.across < 0 ? -plane.across : plane.across) +
                               (plane.down < 0 ? -plane.down : plane.down)) >>
                              PLANE_BITS;
    shading->inv_depth = plane;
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
    shading->is_even = false;
    shading->grain = is_level && mean != 0 ? grain : NULL;
    shading->colour =
        shading->grain != NULL
            ? colour_add(colour, colour_mix(COLOUR_BLACK, colour, (ratio_t)mean * (ONE / 240)))
            : colour;
}

/* Most facets are too small to show a change of haze, and have no texture or are too far off. */
static void even_out(pc_shading_t *shading, const pc_ground_view_t *view, length_t near,
                     length_t far, colour_t colour)
{
    const ratio_t least = ground_haze(view, near);
    const ratio_t most = ground_haze(view, far);
    const int64_t footprint = shading_footprint(shading, view, near);
    for (uint32_t octave = 0; shading->grain != NULL && octave < OCTAVES; octave++) {
        if (grain_strength(shading->grain, octave, footprint) != 0)
            return;
    }
    if (most - least <= UNSEEN_HAZE) {
        shading->is_even = true;
        shading->colour = colour_mix(colour, view->haze, (least + most) / 2);
    }
}

static facet_edge_t edge_between(point2d_t a, point2d_t b, bool is_clockwise, int32_t height)
{
    const bool rises = a.y > b.y;
    const point2d_t top = rises ? b : a;
    const point2d_t bottom = rises ? a : b;
    const int32_t first = first_pixel_from(top.y, height);
    const int64_t step =
        (int64_t)(bottom.x - top.x) * (1 << EDGE_BITS) / max32(bottom.y - top.y, 1);
    const int64_t start = (int64_t)top.x * ((1 << EDGE_BITS) / SUBPIXELS) +
                          step * (first * SUBPIXELS + SUBPIXELS / 2 - top.y) / SUBPIXELS;
    return (facet_edge_t){(uint32_t)(start - step * first),
                          (uint32_t)step,
                          first,
                          first_pixel_from(bottom.y, height),
                          top,
                          bottom,
                          .is_left = rises == is_clockwise,
                          .is_upper = (a.x < b.x) == is_clockwise};
}

/* Returns false if it covers the middle of no row. */
static bool trace_facet(pc_facets_t *facets, const point2d_t corners[], int32_t count)
{
    int64_t area = 0;
    int32_t top = INT32_MAX;
    int32_t bottom = INT32_MIN;
    for (int32_t i = 0, last = count - 1; i < count; last = i++) {
        area += (int64_t)corners[last].x * corners[i].y - (int64_t)corners[i].x * corners[last].y;
        top = min32(top, corners[i].y);
        bottom = max32(bottom, corners[i].y);
    }
    const int32_t height = facets->bands * BAND_ROWS;
    const int32_t first = first_pixel_from(top, height);
    const int32_t end = first_pixel_from(bottom, height);
    if (first >= end)
        return false;
    projected_facet_t *projected = &facets->facets[facets->count];
    projected->edges = &facets->edges[facets->edge_count];
    projected->edge_count = count;
    for (int32_t i = 0, last = count - 1; i < count; last = i++)
        facets->edges[facets->edge_count++] =
            edge_between(corners[last], corners[i], area > 0, height);
    /* Its lowest edge is antialiased with the row below. */
    bins_add(facets->bins, (size_t)facets->bands, (size_t)facets->count++,
             (size_t)first / BAND_ROWS, (size_t)min32(end, height - 1) / BAND_ROWS);
    return true;
}

static void project_facet(pc_facets_t *facets, const facet_t *facet)
{
    const pc_projection_t *projection = &facets->painter->projection;
    const length_t height = -vector_dot(facet->corners[0], facet->normal);
    vector_t kept[8];
    const int32_t count =
        min32(clip_to_near_plane(kept, facet->corners, 4, NEAR_PLANE), MOST_POINTS);
    point2d_t points[MOST_POINTS];
    length_t near = INT32_MAX;
    length_t far = 0;
    for (int32_t i = 0; i < count; i++) {
        points[i] = projection_place(projection, kept[i].x, kept[i].y, kept[i].z);
        near = min32(near, kept[i].z);
        far = max32(far, kept[i].z);
    }
    const pc_box_t frame = {
        {-SUBPIXELS, -SUBPIXELS},
        {(facets->image.width + 1) * SUBPIXELS, (facets->bands * BAND_ROWS + 1) * SUBPIXELS}};
    point2d_t corners[MAX_EDGES];
    const int32_t corner_count =
        min32(pc_clip_polygon(corners, points, count, &frame), MAX_FACET_EDGES);
    if (corner_count < 3 || height < NEAREST_PLANE || facets->edge_count > PC_FACETS * 4 ||
        !trace_facet(facets, corners, corner_count))
        return;
    pc_shading_t *shading = &facets->facets[facets->count - 1].shading;
    /* Land is taken to be a little further off than it is, so that what lies on it always shows. */
    set_plane(shading, projection, facet->normal,
              height + (facet->layer == LAYER_LAND ? height / 256 : 0));
    set_surface(shading, facet->colour, (surface_kind_t)facet->surface, facet->is_level);
    even_out(shading, &facets->view, near, far, facet->colour);
}

static void set_background(pc_facets_t *facets)
{
    const pc_painter_t *painter = facets->painter;
    const stunt_scene_t *stunt = painter->scene->stunt;
    const pc_projection_t *projection = &painter->projection;
    const int64_t ray_scale = (int64_t)SUBPIXELS << RAY_BITS;
    pc_ground_view_t *view = &facets->view;
    const vector_t axes[2] = {{ONE, 0, 0}, {0, 0, ONE}};
    for (size_t i = 0; i < 2; i++)
        view->rays[i] =
            plane_of(projection, basis_from_world(&stunt->camera, axes[i]), ray_scale, ONE);
    view->eye[0] = (uint32_t)stunt->eye.x;
    view->eye[1] = (uint32_t)stunt->eye.z;
    view->haze = painter->haze;
    view->pixel_angle = (SUBPIXELS << 16) / projection->focal_length;
    for (int32_t i = 0; i < HAZE_STEPS; i++)
        view->hazes[i] = stunt_scene_haze(stunt, i << HAZE_STEP_BITS);
    for (int32_t i = 0; i < SKY_COLOURS; i++)
        facets->sky[i] =
            scene_sky_colour(&painter->scene->sky, (i << SKY_BITS) / ((1 << RAY_BITS) / ONE));
    const vector_t up = basis_from_world(&stunt->camera, VECTOR_UP);
    facets->elevation = plane_of(projection, up, ray_scale, ONE);
    set_surface(&facets->plain, stunt->plain_colour, SURFACE_GRASS, true);
    set_plane(&facets->plain, projection, up, stunt->eye.y + stunt->eye.y / 128 + METRE / 32);
}

/* The column where a row crosses the horizon, or its nearer end. */
static int32_t horizon_in(const pc_facets_t *facets, int32_t y)
{
    const pc_plane_t *elevation = &facets->elevation;
    const int32_t width = facets->image.width;
    const int64_t left = pc_plane_at(elevation, 0, y);
    const int64_t crossing =
        elevation->across != 0 ? -left / elevation->across : (left < 0 ? 0 : width);
    return (int32_t)(crossing < 0 ? 0 : (crossing < width ? crossing : width));
}

/* The sky goes under everything, and the plain only where nothing else has gone. */
static void draw_band(pc_facets_t *facets, int32_t band)
{
    const pc_kernels_t *kernels = facets->painter->kernels;
    const depth_image_t *image = &facets->image;
    const int32_t top = band * BAND_ROWS;
    const bool is_sky_left = facets->elevation.across <= 0;
    bool *has_facets = &facets->has_facets[band % 2];
    if (*has_facets)
        __builtin_memset(depth_row(image, top), SKY_INV_DEPTH,
                         BAND_ROWS * (size_t)image->width * sizeof *image->inv_depth);
    *has_facets = false;
    int32_t horizons[BAND_ROWS];
    for (int32_t i = 0; i < BAND_ROWS; i++) {
        const int32_t horizon = horizons[i] = horizon_in(facets, top + i);
        /* It reaches a little past the horizon, where the plain may be too far off to show. */
        kernels->shade_sky(pixel_row(image, top + i), facets->sky, &facets->elevation, top + i,
                           is_sky_left ? 0 : max32(horizon - SPAN_CHUNK, 0),
                           is_sky_left ? min32(horizon + SPAN_CHUNK, image->width) : image->width);
    }
    bin_reader_t reader = bins_read(facets->bins, facets->bands, facets->count, band);
    for (int32_t i = 0; bins_next(&reader, &i); *has_facets = true) {
        const projected_facet_t *facet = &facets->facets[i];
        kernels->shade_facet(image, &facets->view, &facet->shading, facet->edges, facet->edge_count,
                             band);
    }
    for (int32_t i = 0; i < BAND_ROWS; i++)
        kernels->shade_plain(image, &facets->view, &facets->plain, top + i,
                             is_sky_left ? horizons[i] : 0,
                             is_sky_left ? image->width : horizons[i]);
    reader = bins_read(facets->bins, facets->bands, facets->count, band);
    for (int32_t i = 0; bins_next(&reader, &i);)
        kernels->antialias_facet(image, &facets->facets[i].shading.inv_depth,
                                 facets->facets[i].edges, facets->facets[i].edge_count, band);
    /* That may have marked the row above. */
    facets->has_facets[1 - band % 2] |= *has_facets;
}

void facets_begin(pc_facets_t *facets, const pc_painter_t *painter, const picture_t *picture,
                  void *memory)
{
    const stunt_scene_t *stunt = painter->scene->stunt;
    facets->painter = painter;
    facets->count = facets->edge_count = 0;
    facets->has_facets[0] = facets->has_facets[1] = true;
    lay_out(facets, picture, memory);
    set_background(facets);
    /* What is on top goes first, so that less is shaded only to be covered. */
    for (int32_t layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        for (int32_t i = 0; i < stunt->facet_count; i++) {
            if (stunt->facets[i].layer == layer)
                project_facet(facets, &stunt->facets[i]);
        }
    }
    draw_band(facets, 0);
}

picture_t facets_finish_band(pc_facets_t *facets, int32_t band, const int32_t **inv_depth)
{
    const depth_image_t *image = &facets->image;
    /* Antialiasing the band below changes this one's last row. */
    if (band + 1 < facets->bands)
        draw_band(facets, band + 1);
    *inv_depth = facets->has_facets[band % 2] ? depth_row(image, band * BAND_ROWS) : NULL;
    return (picture_t){pixel_row(image, band * BAND_ROWS), image->width, BAND_ROWS};
}
