#include "formats/objects/colour_map.h"

#include "formats/io/memory.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MAP_SIDE = 4096, PIXEL_BYTES = 4, ALPHA_BYTE = 3 };

void colour_map_free(colour_map_t *map)
{
    memory_free(map->path);
    memory_free(map->pixels);
    *map = (colour_map_t){0};
}

static void release_image(void *image)
{
    png_image_free(image);
    memory_free(image);
}

static const char *decode(colour_map_t *map, png_image *image, const char *path)
{
    if (!png_image_begin_read_from_file(image, path))
        return "is no PNG file";
    if (image->width > MAX_MAP_SIDE || image->height > MAX_MAP_SIDE)
        return "is over 4096 pixels across";
    image->format = PNG_FORMAT_RGBA;
    map->width = image->width;
    map->height = image->height;
    map->pixels = memory_zeroed((size_t)map->width * map->height, PIXEL_BYTES);
    return png_image_finish_read(image, NULL, map->pixels, 0, NULL) ? NULL : "is damaged";
}

const char *colour_map_load(colour_map_t *map, const char *path)
{
    if (map->path != NULL && strcmp(map->path, path) == 0)
        return map->problem;
    colour_map_free(map);
    png_image *image = memory_track(calloc(1, sizeof *image), release_image);
    image->version = PNG_IMAGE_VERSION;
    map->problem = decode(map, image, path);
    memory_untrack(image, release_image);
    release_image(image);
    map->path = memory_format("%s", path);
    return map->problem;
}

/* A texture repeats. */
static size_t pixel_along(double place, uint32_t pixels)
{
    return (size_t)fmin(fmax((place - floor(place)) * pixels, 0), pixels - 1);
}

/* V goes up. */
static const uint8_t *pixel_at(const colour_map_t *map, double u, double v)
{
    const size_t row = map->height - 1 - pixel_along(v, map->height);
    return &map->pixels[(row * map->width + pixel_along(u, map->width)) * PIXEL_BYTES];
}

static colour_t colour_of_pixel(const uint8_t pixel[PIXEL_BYTES])
{
    return colour_of(pixel[0], pixel[1], pixel[2]);
}

/* Palettes often shade each patch from light to dark, but smoothly; a picture has edges. */
static bool is_smooth(const colour_map_t *map, obj_texture_point_t from, obj_texture_point_t to)
{
    enum { STEPS = 32, EDGE = 6 * 24 * 24 /* as colour_distance has 24 levels of grey */ };
    colour_t last = colour_of_pixel(pixel_at(map, from.u, from.v));
    for (int step = 0; step < STEPS; step++) {
        const uint8_t *pixel = pixel_at(map, from.u + (to.u - from.u) * step / STEPS,
                                        from.v + (to.v - from.v) * step / STEPS);
        if (pixel[ALPHA_BYTE] < UINT8_MAX / 2 ||
            colour_distance(last, colour_of_pixel(pixel)) > EDGE)
            return false;
        last = colour_of_pixel(pixel);
    }
    return true;
}

const char *colour_map_face(colour_t *colour, const colour_map_t *map, const obj_model_t *model,
                            const obj_face_t *face)
{
    const obj_texture_point_t *points = ITEMS_IN(model->texture_points, const obj_texture_point_t);
    const obj_corner_t *corners = obj_face_corners(model, face);
    const size_t count = face->corner_count;
    obj_texture_point_t middle = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (corners[i].texture_point == NO_TEXTURE_POINT)
            return "has no place for this face";
        middle.u += points[corners[i].texture_point].u / (double)count;
        middle.v += points[corners[i].texture_point].v / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        const obj_texture_point_t corner = points[corners[i].texture_point];
        const obj_texture_point_t next = points[corners[(i + 1) % count].texture_point];
        const obj_texture_point_t edge = {(corner.u + next.u) / 2, (corner.v + next.v) / 2};
        if (!is_smooth(map, middle, corner) || !is_smooth(map, middle, edge))
            return "is a picture";
    }
    *colour = colour_of_pixel(pixel_at(map, middle.u, middle.v));
    return NULL;
}
