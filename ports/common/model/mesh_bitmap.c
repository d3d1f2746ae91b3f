#include "ports/common/model/mesh_bitmap.h"

#include "engine/scene/mesh_transform.h"

enum {
    SAMPLED_TEXEL = TEXEL_SAMPLES * FINE,
    FURTHEST_TEXELS = 4000, /* from the anchor */
    /* As colour_distance measures: these keep a face to inks that change with a stage as it
     * does. */
    GLOW_MISMATCH = 2000,
    TINT_MISMATCH = 3000,
};

static int32_t fine_position(length_t length, int64_t focal_length, length_t z)
{
    const int64_t limit = (int64_t)FURTHEST_TEXELS * SAMPLED_TEXEL;
    const int64_t position = length * focal_length / max32(z, METRE);
    return (int32_t)(position < -limit ? -limit : (position < limit ? position : limit));
}

static int32_t texel_of(int32_t position)
{
    return (position + FURTHEST_TEXELS * SAMPLED_TEXEL) / SAMPLED_TEXEL - FURTHEST_TEXELS;
}

/* Places the vertices, and gives a frame around them that has no inks yet. */
static image_t place_vertices(mesh_bitmap_painter_t *painter, const mesh_t *mesh,
                              const mesh_transform_t *transform, length_t distance, int32_t scale)
{
    const int64_t focal_length = (int64_t)scale * TEXEL_SAMPLES * distance / METRE;
    point2d_t low = {INT32_MAX, INT32_MAX};
    point2d_t high = {INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vector_t at = transform_vertex(transform->matrix, &mesh->vertices[i]);
        const point2d_t position = {fine_position(at.x, focal_length, at.z),
                                    fine_position(-at.y, focal_length * PIXEL_ASPECT / ONE, at.z)};
        painter->positions[i] = position;
        low = (point2d_t){min32(low.x, position.x), min32(low.y, position.y)};
        high = (point2d_t){max32(high.x, position.x), max32(high.y, position.y)};
    }
    return (image_t){texel_of(high.x) + 1 - texel_of(low.x),
                     texel_of(high.y) + 1 - texel_of(low.y),
                     -texel_of(low.x),
                     -texel_of(low.y),
                     scale,
                     painter->texels};
}

/* Paint, lamps and windows change colour for reasons that an object does not share. */
static bool is_steady(const pigment_t *ink)
{
    return ink->brightness != 0 &&
           (ink->material <= MATERIAL_GLOW || ink->material == MATERIAL_FOLIAGE ||
            ink->material == MATERIAL_STONE);
}

static uint8_t nearest_ink(const mesh_bitmap_painter_t *painter, material_t material,
                           colour_t colour)
{
    uint8_t best = 0;
    for (int32_t ink = 1, least = INT32_MAX; ink < painter->ink_count; ink++) {
        const material_t own = painter->inks[ink].material;
        const int32_t mismatch =
            own > MATERIAL_GLOW || material > MATERIAL_GLOW ? TINT_MISMATCH : GLOW_MISMATCH;
        const int32_t error =
            colour_distance(colour, painter->ink_colours[ink]) + (own != material ? mismatch : 0);
        if (error < least && is_steady(&painter->inks[ink])) {
            least = error;
            best = (uint8_t)ink;
        }
    }
    return best;
}

/* What is mostly clear is a chequerboard of texels. */
static void fill_face(mesh_bitmap_painter_t *painter, const image_t *frame, const mesh_t *mesh,
                      const mesh_face_t *face, uint8_t ink)
{
    const int32_t width = frame->width * TEXEL_SAMPLES;
    const int32_t height = frame->height * TEXEL_SAMPLES;
    point2d_t points[MAX_FACE_CORNERS];
    int16_t lefts[MOST_BITMAP_SIDE * TEXEL_SAMPLES];
    int16_t rights[MOST_BITMAP_SIDE * TEXEL_SAMPLES];
    int32_t top = height;
    int32_t end = 0;
    for (size_t i = 0; i < face->corner_count; i++) {
        const point2d_t at = painter->positions[mesh->corners[face->first_corner + i]];
        points[i] =
            (point2d_t){at.x + frame->foot_x * SAMPLED_TEXEL, at.y + frame->foot_y * SAMPLED_TEXEL};
        top = min32(top, first_pixel_from(points[i].y, height));
        end = max32(end, first_pixel_from(points[i].y, height));
    }
    for (int32_t y = top; y < end; y++) {
        lefts[y] = INT16_MAX;
        rights[y] = 0;
    }
    scan_edges(lefts, rights, points, face->corner_count, width, 0, height);
    for (int32_t y = top; y < end; y++) {
        for (int32_t x = lefts[y]; x < rights[y]; x++) {
            if (face->opacity_percent > 70 || (x / TEXEL_SAMPLES + y / TEXEL_SAMPLES) % 2 == 0)
                painter->samples[y * width + x] = ink;
        }
    }
}

static void fill_faces(mesh_bitmap_painter_t *painter, const image_t *frame, const mesh_t *mesh,
                       const mesh_transform_t *transform)
{
    for (int32_t ink = 1; ink < painter->ink_count; ink++)
        painter->ink_colours[ink] = pigment_colour(&painter->inks[ink], &painter->tints);
    __builtin_memset(painter->samples, 0,
                     (size_t)frame->width * (size_t)frame->height * TEXEL_SAMPLES * TEXEL_SAMPLES);
    for (size_t i = order_faces(&painter->order, mesh, transform->eye); i-- > 0;) {
        const mesh_face_t *face = &mesh->faces[painter->order.faces[i]];
        const pigment_t pigment = {(material_t)face->material, mesh_face_colour(face),
                                   mesh_face_brightness(transform, mesh, &painter->order, face)};
        fill_face(
            painter, frame, mesh, face,
            nearest_ink(painter, pigment.material, pigment_colour(&pigment, &painter->tints)));
    }
}

/* A texel takes its commonest ink. An edge errs toward solid, so that thin things stay whole. */
static uint8_t vote(const uint8_t *samples, int32_t stride)
{
    uint8_t votes[MOST_BITMAP_INKS] = {0};
    uint8_t best = 0;
    int32_t covered = 0;
    for (int32_t i = 0; i < TEXEL_SAMPLES * TEXEL_SAMPLES; i++) {
        const uint8_t ink = samples[i / TEXEL_SAMPLES * stride + i % TEXEL_SAMPLES];
        covered += ink != 0;
        if (ink != 0 && ++votes[ink] > votes[best])
            best = ink;
    }
    return covered >= TEXEL_SAMPLES ? best : 0;
}

bool mesh_bitmap_paint(image_t *image, mesh_bitmap_painter_t *painter, const mesh_t *mesh,
                       const prop_view_t *view, int32_t scale)
{
    const sprite_t sprite = {.z = view->distance,
                             .scale = {ONE, ONE, ONE},
                             .shear_x = view->shear_x,
                             .shear_y = view->shear_y};
    const mesh_rotation_t rotation = sprite_rotation(&sprite);
    const mesh_transform_t transform = mesh_transform_of(&sprite, mesh, &rotation);
    *image = place_vertices(painter, mesh, &transform, view->distance, scale);
    if (max32(image->width, image->height) > min32(painter->most_side, MOST_BITMAP_SIDE) ||
        image->width * image->height > MOST_BITMAP_TEXELS ||
        max32(abs32(image->foot_x), abs32(image->foot_y)) > FURTHEST_TEXELS / 2)
        return false;
    fill_faces(painter, image, mesh, &transform);
    const int32_t stride = image->width * TEXEL_SAMPLES;
    bool has_ink = false;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const int32_t first = (i / image->width * stride + i % image->width) * TEXEL_SAMPLES;
        image->inks[i] = vote(&painter->samples[first], stride);
        has_ink |= image->inks[i] != 0;
    }
    if (!has_ink)
        image->width = image->height = 0;
    return true;
}
