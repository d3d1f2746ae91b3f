#include "lib/plan/model_picture.h"

#include "engine/art/mesh.h"
#include "engine/scene/stunt_scene.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <math.h>

enum { SAMPLES = 3, PROP_PAINT = 0xD8402A, SKY = 0x24407C, UPLAND = 0xF0C864 };

static const colour_t opaque = 0xFF000000;
static const colour_t shadow = 0x58000000;

/* In metres from the middle of the floor; or once it is projected, X and Y are in samples and Z is
 * how near it is. */
typedef struct {
    dvec3_t corners[3];
    colour_t colour;
    bool is_prop;
} triangle_t;

typedef struct {
    dvec3_t right, down, near;
} projection_t;

static dvec3_t in_metres(vector_t point)
{
    return (dvec3_t){(double)point.x / METRE, (double)point.y / METRE, (double)point.z / METRE};
}

/* The light is in the north-west, as on a relief map. Level ground has its own colour. */
static void add_triangle(bytes_t *triangles, triangle_t triangle)
{
    const dvec3_t *corners = triangle.corners;
    const dvec3_t normal = dvec3_unit(dvec3_cross(dvec3_move(corners[1], corners[0], -1),
                                                  dvec3_move(corners[2], corners[0], -1)));
    const double side = normal.y + 0.01 * (normal.x + normal.z) < 0 ? -1 : 1;
    const double slant = side * (-0.3 * normal.x - 0.55 * normal.z);
    const double light = 1 + slant * (triangle.is_prop ? 0.4 : 1);
    triangle.colour = opaque | colour_shade(triangle.colour, (ratio_t)(fmax(light, 0.72) * ONE));
    bytes_add(triangles, &triangle, sizeof triangle);
}

/* High ground is `tinted`, as on a map, so that no slope has the colour of the plain. */
static void add_face(bytes_t *triangles, const parsed_face_t *parsed, const tile_t *tile,
                     const theme_t *theme, ratio_t tinted)
{
    const tile_face_t face = {
        .surface = (uint16_t)parsed->paint.surface,
        .colour = {(uint16_t)(parsed->paint.colour >> 16), (uint16_t)parsed->paint.colour}};
    if (face.surface == SURFACE_UNSEEN)
        return;
    const colour_t colour = surface_colour(theme, tile_surface(tile, &face), &face);
    for (size_t k = 1; k < 3; k++)
        add_triangle(triangles, (triangle_t){{in_metres(tile_offset(tile, parsed->corners[0])),
                                              in_metres(tile_offset(tile, parsed->corners[k])),
                                              in_metres(tile_offset(tile, parsed->corners[k + 1]))},
                                             .colour = colour_mix(colour, UPLAND, tinted)});
}

static dvec3_t prop_corner(const tile_prop_t *prop, const tile_t *tile, size_t corner)
{
    const mesh_t *mesh = &meshes[prop->art];
    const mesh_vertex_t *vertex = &mesh->vertices[mesh->corners[corner]];
    const vector_t own = vector_times((vector_t){vertex->x, vertex->y, -vertex->z},
                                      (int64_t)mesh->step * prop->size_percent, 100);
    return in_metres(
        vector_add(tile_offset(tile, prop->at), vector_turned(own, tile->turns + prop->turns)));
}

static void add_prop(bytes_t *triangles, const tile_prop_t *prop, const tile_t *tile,
                     const theme_t *theme)
{
    const mesh_t *mesh = &meshes[prop->art];
    const tints_t tints = {PROP_PAINT, theme_colour(theme, THEME_FOLIAGE),
                           theme_colour(theme, THEME_STONE), .light = COLOUR_WHITE};
    /* Of faces in one plane the first is on top, so it is drawn last. */
    for (size_t i = mesh->face_count; i > 0; i--) {
        const mesh_face_t *face = &mesh->faces[i - 1];
        const pigment_t pigment = {(material_t)face->material, mesh_face_colour(face), ONE};
        for (size_t k = 1; k + 1 < face->corner_count; k++)
            add_triangle(triangles,
                         (triangle_t){{prop_corner(prop, tile, face->first_corner),
                                       prop_corner(prop, tile, face->first_corner + k),
                                       prop_corner(prop, tile, face->first_corner + k + 1)},
                                      pigment_colour(&pigment, &tints),
                                      true});
    }
}

static void add_model(bytes_t *triangles, const parsed_model_t *model, const tile_t *tile,
                      const theme_t *theme)
{
    const bytes_t *faces = &model->faces[MESH_FINE];
    for (size_t i = 0; i < COUNT_IN(*faces, parsed_face_t); i++)
        add_face(triangles, &ITEMS_IN(*faces, parsed_face_t)[i], tile, theme,
                 model->purpose == PURPOSE_GROUND ? PERCENT(26) : 0);
    for (size_t i = 0; i < COUNT_IN(model->props, tile_prop_t); i++)
        add_prop(triangles, &ITEMS_IN(model->props, tile_prop_t)[i], tile, theme);
}

static triangle_t project(triangle_t triangle, const projection_t *projection)
{
    for (dvec3_t *at = triangle.corners; at < triangle.corners + 3; at++)
        *at = (dvec3_t){dvec3_dot(*at, projection->right), dvec3_dot(*at, projection->down),
                        dvec3_dot(*at, projection->near)};
    return triangle;
}

typedef struct {
    double left, top, right, bottom;
} extent_t;

static extent_t extent_of(const triangle_t triangles[], size_t count)
{
    extent_t extent =
        count != 0 ? (extent_t){INFINITY, INFINITY, -INFINITY, -INFINITY} : (extent_t){0};
    for (size_t i = 0; i < 3 * count; i++) {
        const dvec3_t at = triangles[i / 3].corners[i % 3];
        extent = (extent_t){fmin(extent.left, at.x), fmin(extent.top, at.y),
                            fmax(extent.right, at.x), fmax(extent.bottom, at.y)};
    }
    return extent;
}

static double twice_area(dvec3_t a, dvec3_t b, dvec3_t c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void draw_triangle(const picture_t *samples, float nearness[], const triangle_t *triangle)
{
    const dvec3_t *at = triangle->corners;
    const double whole = twice_area(at[0], at[1], at[2]);
    const extent_t extent = extent_of(triangle, 1);
    const long right = lround(fmin(extent.right, samples->width));
    const long bottom = lround(fmin(extent.bottom, samples->height));
    for (long y = lround(fmax(extent.top, 0)); y < bottom && whole != 0; y++) {
        for (long x = lround(fmax(extent.left, 0)); x < right; x++) {
            const dvec3_t here = {(double)x + 0.5, (double)y + 0.5, 0};
            const double first = twice_area(here, at[1], at[2]) / whole;
            const double second = twice_area(at[0], here, at[2]) / whole;
            const double third = 1 - first - second;
            const float near = (float)(first * at[0].z + second * at[1].z + third * at[2].z);
            const long index = y * samples->width + x;
            if (first > -1e-9 && second > -1e-9 && third > -1e-9 &&
                (samples->pixels[index] == 0 || near > nearness[index] - 0.005F)) {
                samples->pixels[index] = triangle->colour;
                nearness[index] = near;
            }
        }
    }
}

static colour_t mean_of(const picture_t *samples, int32_t x, int32_t y, int32_t side,
                        colour_t blank)
{
    uint32_t sums[4] = {0};
    for (int32_t i = 0; i < side * side; i++) {
        const colour_t sample =
            samples->pixels[(y * side + i / side) * samples->width + x * side + i % side];
        for (size_t k = 0; k < 4; k++)
            sums[k] += (sample != 0 ? sample : blank) >> 8 * k & 0xFF;
    }
    colour_t mean = 0;
    for (size_t k = 0; k < 4; k++)
        mean |= sums[k] / (uint32_t)(side * side) << 8 * k;
    return mean;
}

/* A projected point is at `scale` times itself, plus `origin`, in the picture's pixels. */
static picture_t draw_all(bytes_t *triangles, picture_t picture, double scale, dvec3_t origin,
                          colour_t blank)
{
    const int32_t side = picture.width * picture.height > 160 * 160 ? SAMPLES - 1 : SAMPLES;
    const size_t count = (size_t)picture.width * (size_t)picture.height;
    const size_t sample_count = count * (size_t)(side * side);
    const picture_t samples = {memory_zeroed(sample_count, sizeof(colour_t)), picture.width * side,
                               picture.height * side};
    float *nearness = memory_zeroed(sample_count, sizeof *nearness);
    for (size_t i = 0; i < COUNT_IN(*triangles, triangle_t); i++) {
        triangle_t triangle = ITEMS_IN(*triangles, triangle_t)[i];
        for (dvec3_t *at = triangle.corners; at < triangle.corners + 3; at++)
            *at = (dvec3_t){(at->x * scale + origin.x) * side, (at->y * scale + origin.y) * side,
                            at->z};
        draw_triangle(&samples, nearness, &triangle);
    }
    picture.pixels = memory_zeroed(count, sizeof(colour_t));
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        picture.pixels[i] = mean_of(&samples, i % picture.width, i / picture.width, side, blank);
    memory_free(samples.pixels);
    memory_free(nearness);
    bytes_free(triangles);
    return picture;
}

tile_stamp_t model_picture_from_above(const parsed_model_t *model, const tile_t *tile,
                                      const theme_t *theme, int32_t cell_pixels)
{
    static const projection_t straight_down = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    static const projection_t leaning = {{1, 0, 0}, {0, -0.7, 1}, {0, 1, 0.7}};
    static const projection_t sunlight = {{1, 0.4, 0}, {0, 0.3, 1}, {0, 0, 0}};
    const bool casts_shadow =
        model->purpose != PURPOSE_GROUND && !text_names_match(model->name, "slope-road");
    bytes_t solid = {0};
    bytes_t flat = {0};
    add_model(&solid, model, tile, theme);
    for (size_t i = 0; i < COUNT_IN(solid, triangle_t) && casts_shadow; i++) {
        triangle_t cast = project(ITEMS_IN(solid, triangle_t)[i], &sunlight);
        cast.colour = shadow;
        cast.corners[0].z = cast.corners[1].z = cast.corners[2].z = -MAX_MODEL_METRES;
        bytes_add(&flat, &cast, sizeof cast);
    }
    for (size_t i = 0; i < COUNT_IN(solid, triangle_t); i++) {
        const triangle_t *triangle = &ITEMS_IN(solid, triangle_t)[i];
        const triangle_t seen = project(*triangle, triangle->is_prop ? &leaning : &straight_down);
        bytes_add(&flat, &seen, sizeof seen);
    }
    bytes_free(&solid);
    const extent_t extent = extent_of(ITEMS_IN(flat, triangle_t), COUNT_IN(flat, triangle_t));
    const double scale = (double)cell_pixels / CELL_METRES;
    const double middle_x = parsed_model_width(model, tile) * cell_pixels / 2.0;
    const double middle_y = parsed_model_depth(model, tile) * cell_pixels / 2.0;
    const int32_t left = (int32_t)floor(extent.left * scale + middle_x);
    const int32_t top = (int32_t)floor(extent.top * scale + middle_y);
    const picture_t size = {NULL, max32((int32_t)ceil(extent.right * scale + middle_x) - left, 1),
                            max32((int32_t)ceil(extent.bottom * scale + middle_y) - top, 1)};
    return (tile_stamp_t){
        draw_all(&flat, size, scale, (dvec3_t){middle_x - left, middle_y - top, 0}, 0), left, top};
}

static void add_ground(bytes_t *triangles, const parsed_model_t *model, const theme_t *theme)
{
    const double x = model->width * CELL_METRES / 2.0;
    const double z = model->depth * CELL_METRES / 2.0;
    const colour_t colour =
        colour_shade(theme_colour(theme, THEME_GROUND),
                     model->purpose == PURPOSE_GROUND ? PERCENT(50) : PERCENT(85));
    add_triangle(triangles,
                 (triangle_t){{{-x, -0.1, -z}, {x, -0.1, -z}, {x, -0.1, z}}, .colour = colour});
    add_triangle(triangles,
                 (triangle_t){{{-x, -0.1, -z}, {x, -0.1, z}, {-x, -0.1, z}}, .colour = colour});
}

picture_t model_picture_portrait(const parsed_model_t *model, const theme_t *theme, picture_t size)
{
    /* What is flat is best known from nearly above, and what is tall from the side. */
    const bool is_flat = model->top * MODEL_UNIT < 2 * METRE && model->props.size == 0;
    const double yaw = is_flat ? 0.12 : 0.85;
    const double pitch = is_flat ? 1.15 : 0.5;
    const dvec3_t right = {cos(yaw), 0, -sin(yaw)};
    const dvec3_t near = {sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    const projection_t projection = {right, dvec3_cross(right, near), near};
    bytes_t triangles = {0};
    add_ground(&triangles, model, theme);
    const size_t ground_count = COUNT_IN(triangles, triangle_t);
    add_model(&triangles, model, &(tile_t){0}, theme);
    triangle_t *all = ITEMS_IN(triangles, triangle_t);
    const size_t count = COUNT_IN(triangles, triangle_t);
    for (size_t i = 0; i < count; i++)
        all[i] = project(all[i], &projection);
    const size_t first = is_flat || model->purpose == PURPOSE_GROUND ? 0 : ground_count;
    const extent_t extent = extent_of(all + first, count - first);
    const double scale = 0.92 * fmin(size.width / fmax(extent.right - extent.left, 1),
                                     size.height / fmax(extent.bottom - extent.top, 1));
    const dvec3_t origin = {(size.width - (extent.left + extent.right) * scale) / 2,
                            (size.height - (extent.top + extent.bottom) * scale) / 2, 0};
    const picture_t picture = draw_all(&triangles, size, scale, origin, opaque | SKY);
    for (int32_t i = 0; i < size.width * size.height; i++)
        picture.pixels[i] &= COLOUR_WHITE;
    return picture;
}
