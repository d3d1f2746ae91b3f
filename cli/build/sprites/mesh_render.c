/* Each mesh is rendered twice, by day and by night and in different tints. The ink that matches
 * both is of the right material, and so stays right in every stage. */
#include "cli/build/sprites/mesh_render.h"

#include "formats/io/memory.h"
#include "ports/common/model/road_projector.h"
#include "ports/pc/model/painter.h"

#include <stdlib.h>

enum {
    SUPERSAMPLING = 3, /* pixels rendered along each side of a texel */
    MOST_INKS = 64,
    WIDEST_HALF = CONSOLE_WIDTH / 2 + 8,
    CAR_PIVOT = CENTIMETRES(60),
    PASSES = 2,
};

static const tints_t conditions[PASSES] = {
    {0xD84040, 0x38A048, 0xB4A490, COLOUR_WHITE, 0, 0},
    {0x40B0D8, 0xD850B0, 0x58D868, 0xA0A0C0, ONE, ONE},
};
static const colour_t backdrop_paints[PASSES] = {0x606060, 0x304070};

typedef struct {
    uint32_t *texels;
    pc_image_t image;
    pc_painter_t painter;
    colour_t colours[MOST_INKS];
} render_pass_t;

uint8_t ink_palette_nearest(const ink_palette_t *inks, colour_t colour)
{
    uint8_t best = 0;
    for (int32_t ink = 1; ink < inks->count; ink++) {
        const pigment_t *base = &inks->bases[ink];
        if (base->material <= MATERIAL_GLOW && base->brightness != 0 &&
            (best == 0 ||
             colour_distance(base->colour, colour) + 2000 * (base->material == MATERIAL_GLOW) <
                 colour_distance(inks->bases[best].colour, colour)))
            best = (uint8_t)ink;
    }
    return best;
}

static sprite_t pose(const mesh_view_t *camera)
{
    return (sprite_t){
        .art = camera->art,
        .x = fixed_scale(camera->lead, camera->shear_x),
        .y = fixed_scale(camera->lead, camera->shear_y),
        .z = camera->distance + camera->lead,
        .scale = {ONE, ONE, ONE},
        .yaw = camera->yaw,
        .roll = camera->roll,
        .pivot = art_describe(camera->art)->role == ROLE_BODY ? CAR_PIVOT : 0,
        .shear_x = camera->shear_x,
        .shear_y = camera->shear_y,
        .opacity = ONE,
        .slice = -1,
    };
}

static void paint_mesh(pc_painter_t *painter, const sprite_t *sprite)
{
    pc_instance_t instance;
    if (pc_place_sprite(&instance, painter, sprite, NULL, MAX_POSITION))
        pc_paint_mesh(painter, &instance, false);
}

/* `frame` gives the size in texels and the anchor's place. */
static void render_pass(render_pass_t *pass, const mesh_view_t *camera, const ink_palette_t *inks,
                        size_t condition, const image_t *frame)
{
    const tints_t *tints = &conditions[condition];
    theme_t theme = {0};
    theme_set_colour(&theme, THEME_FOLIAGE, tints->foliage);
    theme_set_colour(&theme, THEME_SUN, tints->foliage);
    theme_set_colour(&theme, THEME_STONE, tints->stone);
    const scene_t scene = {
        .sky = {&theme, &theme, 0}, .light = tints->light, .night = tints->night};
    sprite_t sprite = pose(camera);
    sprite.paint = inks->paint != 0 ? inks->paint : tints->paint;
    sprite.theme = &theme;
    sprite.lamps = tints->lamps;
    if (inks->is_backdrop) {
        sprite.paint = backdrop_paints[condition];
        sprite.theme = NULL;
    }
    const tints_t seen = scene_tints(&scene, &sprite);
    for (int32_t ink = 1; ink < inks->count; ink++)
        pass->colours[ink] = pigment_colour(&inks->bases[ink], &seen);

    const int32_t width = frame->width * SUPERSAMPLING;
    const int32_t height = frame->height * SUPERSAMPLING;
    pc_painter_t *painter = &pass->painter;
    static canvas_t canvas;
    void *memory = memory_zeroed(1, pc_list_bytes(IMAGE_ITEMS, height));
    pc_list_t list = pc_list_begin(IMAGE_ITEMS, width, height, memory);
    painter->list = &list;
    painter->canvas = &canvas;
    painter->kernels = &scalar_kernels;
    painter->scene = &scene;
    painter->projection.centre =
        (point2d_t){fixed_scale(frame->foot_x * SUPERSAMPLING * SUBPIXELS, PIXEL_ASPECT),
                    frame->foot_y * SUPERSAMPLING * SUBPIXELS};
    painter->projection.focal_length = (int32_t)((int64_t)camera->scale * SUPERSAMPLING *
                                                 PIXEL_ASPECT / ONE * camera->distance / METRE);
    paint_mesh(painter, &sprite);
    if (camera->has_shadow) {
        const art_t *art = art_describe(camera->art);
        sprite.art = ART_SQUARE_SHADOW;
        sprite.scale[0] = CENTIMETRES(art->half_width_cm) * 9 / 8;
        sprite.scale[2] = CENTIMETRES(art->half_depth_cm) * 19 / 20;
        sprite.roll = 0;
        sprite.paint = 0x14141C;
        paint_mesh(painter, &sprite);
    }
    pass->texels = memory_zeroed(image_texel_count(list.width, height), sizeof *pass->texels);
    pass->image = pc_list_to_image(painter, list.width, pass->texels);
    free(memory);
    painter->scene = NULL;
    painter->list = NULL;
}

/* A frame around where the mesh's vertices fall. */
static image_t frame_for(render_pass_t *pass, const mesh_view_t *camera, const ink_palette_t *inks)
{
    enum { TEXEL = SUPERSAMPLING * SUBPIXELS };
    mesh_view_t bare = *camera;
    bare.has_shadow = false;
    render_pass(pass, &bare, inks, 0, &(image_t){1, 1, .foot_x = 1});
    const point2d_t centre = pass->painter.projection.centre;
    pc_box_t box = PC_EMPTY_BOX;
    for (size_t i = 0; i < meshes[camera->art].vertex_count; i++) {
        const point2d_t at = pass->painter.positions[i];
        pc_box_grow(&box, (point2d_t){at.x - centre.x, at.y - centre.y});
    }
    free(pass->texels);
    const int32_t margin = 2 + (camera->has_shadow ? camera->scale / (2 * FINE) : 0);
    const int32_t texel_width = fixed_mul(TEXEL, PIXEL_ASPECT);
    const int32_t left = max32(box.low.x / texel_width - margin, -WIDEST_HALF);
    const int32_t right = min32(box.high.x / texel_width + margin, WIDEST_HALF);
    const int32_t top = box.low.y / TEXEL - margin;
    const int32_t end =
        camera->hidden_lines != 0 ? -camera->hidden_lines : box.high.y / TEXEL + margin;
    image_t frame = image_new(right - left, end - top);
    frame.foot_x = -left;
    frame.foot_y = -top;
    frame.scale = camera->scale;
    return frame;
}

/* The mean of a pixel's taken samples, of which it must have some. */
static colour_t mean_at(const pc_image_t *image, int32_t x, int32_t y)
{
    const uint32_t sum = image_texel(image, x, y);
    const int32_t coverage = canvas_coverage(sum);
    colour_t mean = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        mean |= (colour_t)min32((int32_t)(sum >> shift & 0xFF) * SAMPLES / coverage, 0xFF) << shift;
    return mean;
}

typedef struct {
    render_pass_t passes[PASSES];
    const ink_palette_t *inks;
    colour_t last[PASSES]; /* neighbours are mostly alike */
    uint8_t last_ink;
} quantiser_t;

static uint8_t ink_at(quantiser_t *quantiser, int32_t x, int32_t y)
{
    const render_pass_t *day = &quantiser->passes[0];
    const render_pass_t *night = &quantiser->passes[1];
    const colour_t seen[PASSES] = {mean_at(&day->image, x, y), mean_at(&night->image, x, y)};
    if (quantiser->last_ink != 0 && seen[0] == quantiser->last[0] && seen[1] == quantiser->last[1])
        return quantiser->last_ink;
    quantiser->last[0] = seen[0];
    quantiser->last[1] = seen[1];
    for (int32_t ink = 1, least = INT32_MAX; ink < quantiser->inks->count; ink++) {
        const int32_t error = 2 * colour_distance(seen[0], day->colours[ink]) +
                              colour_distance(seen[1], night->colours[ink]);
        if (error < least && quantiser->inks->bases[ink].brightness != 0) {
            least = error;
            quantiser->last_ink = (uint8_t)ink;
        }
    }
    return quantiser->last_ink;
}

/* A texel takes its commonest ink. What is translucent is dithered, and an edge errs toward solid,
 * so that thin things stay whole. */
static uint8_t quantise_texel(quantiser_t *quantiser, int32_t x, int32_t y)
{
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    enum { WHOLE = SUPERSAMPLING * SUPERSAMPLING * SAMPLES };
    int32_t votes[MOST_INKS] = {0};
    int32_t covered = 0;
    bool is_translucent = true;
    uint8_t best = 0;
    for (int32_t i = 0; i < SUPERSAMPLING * SUPERSAMPLING; i++) {
        const int32_t across =
            fixed_mul(2 * (x * SUPERSAMPLING + i % SUPERSAMPLING) + 1, PIXEL_ASPECT) / 2;
        const int32_t down = y * SUPERSAMPLING + i / SUPERSAMPLING;
        const int32_t coverage =
            canvas_coverage(image_texel(&quantiser->passes[0].image, across, down));
        is_translucent &= coverage != 0 && coverage != SAMPLES;
        covered += coverage;
        if (coverage != 0) {
            const uint8_t ink = ink_at(quantiser, across, down);
            votes[ink] += coverage;
            best = votes[ink] > votes[best] ? ink : best;
        }
    }
    return covered > (is_translucent ? WHOLE * (2 * bayer[y % 4][x % 4] + 1) / 32 : WHOLE * 3 / 10)
               ? best
               : 0;
}

image_t mesh_render(const mesh_view_t *camera, const ink_palette_t *inks)
{
    static quantiser_t quantiser;
    quantiser.inks = inks;
    quantiser.last_ink = 0;
    image_t image = frame_for(&quantiser.passes[0], camera, inks);
    for (size_t i = 0; i < PASSES; i++)
        render_pass(&quantiser.passes[i], camera, inks, i, &image);
    for (int32_t i = 0; i < image.width * image.height; i++)
        image.inks[i] = quantise_texel(&quantiser, i % image.width, i / image.width);
    for (size_t i = 0; i < PASSES; i++)
        free(quantiser.passes[i].texels);
    quantiser.inks = NULL;
    image_trim(&image);
    return image;
}
