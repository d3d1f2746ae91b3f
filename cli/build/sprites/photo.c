/* The art is drawn twice, by day and by night and in unlike tints. The ink that matches both is of
 * the right material, and so stays right in every stage. */
#include "cli/build/sprites/photo.h"

#include "formats/io/memory.h"
#include "ports/common/model/lens.h"
#include "ports/pc/model/painter.h"

#include <stdlib.h>

enum {
    FINENESS = 3, /* pixels drawn along each side of a texel */
    MOST_INKS = 64,
    WIDEST_HALF = CONSOLE_WIDTH / 2 + 8,
    CAR_PIVOT = CENTIMETRES(60),
    EXPOSURES = 2,
};

static const tints_t conditions[EXPOSURES] = {
    {0xD84040, 0x38A048, 0xB4A490, COLOUR_WHITE, 0, 0},
    {0x40B0D8, 0xD850B0, 0x58D868, 0xA0A0C0, ONE, ONE},
};
static const colour_t backdrop_paints[EXPOSURES] = {0x606060, 0x304070};

typedef struct {
    void *memory;
    painter_t painter;
    colour_t colours[MOST_INKS];
} exposure_t;

uint8_t inks_nearest(const inks_t *inks, colour_t colour)
{
    uint8_t best = 0;
    for (int32_t ink = 1; ink < inks->count; ink++) {
        const pigment_t *pigment = &inks->pigments[ink];
        if (pigment->material <= MATERIAL_GLOW && pigment->brightness != 0 &&
            (best == 0 || colour_unlikeness(pigment->colour, colour) +
                                  2000 * (pigment->material == MATERIAL_GLOW) <
                              colour_unlikeness(inks->pigments[best].colour, colour)))
            best = (uint8_t)ink;
    }
    return best;
}

static sprite_t pose(const sitting_t *sitting)
{
    return (sprite_t){
        .art = sitting->art,
        .x = fixed_scale(sitting->lead, sitting->shear_x),
        .y = fixed_scale(sitting->lead, sitting->shear_y),
        .z = sitting->distance + sitting->lead,
        .scale = {ONE, ONE, ONE},
        .yaw = sitting->yaw,
        .roll = sitting->roll,
        .pivot = art_describe(sitting->art)->role == ROLE_BODY ? CAR_PIVOT : 0,
        .shear_x = sitting->shear_x,
        .shear_y = sitting->shear_y,
        .opacity = ONE,
        .slice = -1,
    };
}

/* `frame` gives the size in texels and the anchor's place. */
static void expose(exposure_t *exposure, const sitting_t *sitting, const inks_t *inks,
                   size_t condition, const image_t *frame)
{
    const tints_t *tints = &conditions[condition];
    theme_t theme = {0};
    theme_set_colour(&theme, THEME_FOLIAGE, tints->foliage);
    theme_set_colour(&theme, THEME_SUN, tints->foliage);
    theme_set_colour(&theme, THEME_STONE, tints->stone);
    const scene_t scene = {
        .sky = {&theme, &theme, 0}, .light = tints->light, .night = tints->night};
    sprite_t sprite = pose(sitting);
    sprite.paint = inks->paint != 0 ? inks->paint : tints->paint;
    sprite.theme = &theme;
    sprite.lamps = tints->lamps;
    if (inks->is_backdrop) {
        sprite.paint = backdrop_paints[condition];
        sprite.theme = NULL;
    }
    const tints_t seen = scene_tints(&scene, &sprite);
    for (int32_t ink = 1; ink < inks->count; ink++)
        exposure->colours[ink] = pigment_colour(&inks->pigments[ink], &seen);

    const int32_t width = frame->width * FINENESS;
    const int32_t height = frame->height * FINENESS;
    painter_t *painter = &exposure->painter;
    exposure->memory = memory_zeroed(1, canvas_bytes(width, height));
    painter->canvas = canvas_begin(width, height, exposure->memory);
    painter->tools = &plain_toolkit;
    painter->scene = &scene;
    painter->projection.centre =
        (position_t){fixed_scale(frame->foot_x * FINENESS * SUBPIXELS, PIXEL_ASPECT),
                     frame->foot_y * FINENESS * SUBPIXELS};
    painter->projection.focal_length = (int32_t)((int64_t)sitting->scale * FINENESS * PIXEL_ASPECT /
                                                 ONE * sitting->distance / METRE);
    paint_sprite(painter, &sprite, MAX_POSITION);
    if (sitting->has_shadow) {
        const art_t *art = art_describe(sitting->art);
        sprite.art = ART_SQUARE_SHADOW;
        sprite.scale[0] = CENTIMETRES(art->half_width_cm) * 9 / 8;
        sprite.scale[2] = CENTIMETRES(art->half_depth_cm) * 19 / 20;
        sprite.roll = 0;
        sprite.paint = 0x14141C;
        paint_sprite(painter, &sprite, MAX_POSITION);
    }
    painter->scene = NULL;
}

static void discard(exposure_t *exposure)
{
    free(exposure->memory);
}

/* A frame around where the mesh's vertices fall. */
static image_t frame_for(exposure_t *exposure, const sitting_t *sitting, const inks_t *inks)
{
    enum { TEXEL = FINENESS * SUBPIXELS };
    sitting_t bare = *sitting;
    bare.has_shadow = false;
    expose(exposure, &bare, inks, 0, &(image_t){1, 1, .foot_x = 1});
    const position_t centre = exposure->painter.projection.centre;
    position_t low = {MAX_POSITION, MAX_POSITION};
    position_t high = {-MAX_POSITION, -MAX_POSITION};
    for (size_t i = 0; i < meshes[sitting->art].vertex_count; i++) {
        const position_t at = exposure->painter.positions[i];
        low = (position_t){min32(low.x, at.x - centre.x), min32(low.y, at.y - centre.y)};
        high = (position_t){max32(high.x, at.x - centre.x), max32(high.y, at.y - centre.y)};
    }
    discard(exposure);
    const int32_t margin = 2 + (sitting->has_shadow ? sitting->scale / (2 * FINE) : 0);
    const int32_t left = max32(low.x / fixed_mul(TEXEL, PIXEL_ASPECT) - margin, -WIDEST_HALF);
    const int32_t right = min32(high.x / fixed_mul(TEXEL, PIXEL_ASPECT) + margin, WIDEST_HALF);
    const int32_t top = low.y / TEXEL - margin;
    image_t frame = image_new(
        right - left,
        (sitting->hidden_lines != 0 ? -sitting->hidden_lines : high.y / TEXEL + margin) - top);
    frame.foot_x = -left;
    frame.foot_y = -top;
    frame.scale = sitting->scale;
    return frame;
}

/* The mean of a pixel's taken samples, of which it must have some. */
static colour_t mean_at(const canvas_t *canvas, int32_t x, int32_t y)
{
    const uint32_t sum = canvas_pixel(canvas, x, y);
    const int32_t coverage = canvas_coverage(sum);
    colour_t mean = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        mean |= (colour_t)min32((int32_t)(sum >> shift & 0xFF) * SAMPLES / coverage, 0xFF) << shift;
    return mean;
}

typedef struct {
    exposure_t exposures[EXPOSURES];
    const inks_t *inks;
    colour_t last[EXPOSURES]; /* neighbours are mostly alike */
    uint8_t last_ink;
} darkroom_t;

static uint8_t ink_at(darkroom_t *room, int32_t x, int32_t y)
{
    const exposure_t *day = &room->exposures[0];
    const exposure_t *night = &room->exposures[1];
    const colour_t seen[EXPOSURES] = {mean_at(&day->painter.canvas, x, y),
                                      mean_at(&night->painter.canvas, x, y)};
    if (room->last_ink != 0 && seen[0] == room->last[0] && seen[1] == room->last[1])
        return room->last_ink;
    room->last[0] = seen[0];
    room->last[1] = seen[1];
    for (int32_t ink = 1, least = INT32_MAX; ink < room->inks->count; ink++) {
        const int32_t error = 2 * colour_unlikeness(seen[0], day->colours[ink]) +
                              colour_unlikeness(seen[1], night->colours[ink]);
        if (error < least && room->inks->pigments[ink].brightness != 0) {
            least = error;
            room->last_ink = (uint8_t)ink;
        }
    }
    return room->last_ink;
}

/* A texel takes its commonest ink. What is translucent is dithered, and an edge errs toward solid,
 * so that thin things stay whole. */
static uint8_t develop(darkroom_t *room, int32_t x, int32_t y)
{
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    enum { WHOLE = FINENESS * FINENESS * SAMPLES };
    int32_t votes[MOST_INKS] = {0};
    int32_t covered = 0;
    bool is_translucent = true;
    uint8_t best = 0;
    for (int32_t i = 0; i < FINENESS * FINENESS; i++) {
        const int32_t across = fixed_mul(2 * (x * FINENESS + i % FINENESS) + 1, PIXEL_ASPECT) / 2;
        const int32_t down = y * FINENESS + i / FINENESS;
        const int32_t coverage =
            canvas_coverage(canvas_pixel(&room->exposures[0].painter.canvas, across, down));
        is_translucent &= coverage != 0 && coverage != SAMPLES;
        covered += coverage;
        if (coverage != 0) {
            const uint8_t ink = ink_at(room, across, down);
            votes[ink] += coverage;
            best = votes[ink] > votes[best] ? ink : best;
        }
    }
    return covered > (is_translucent ? WHOLE * (2 * bayer[y % 4][x % 4] + 1) / 32 : WHOLE * 3 / 10)
               ? best
               : 0;
}

image_t photo_take(const sitting_t *sitting, const inks_t *inks)
{
    static darkroom_t room;
    room.inks = inks;
    room.last_ink = 0;
    image_t image = frame_for(&room.exposures[0], sitting, inks);
    for (size_t i = 0; i < EXPOSURES; i++)
        expose(&room.exposures[i], sitting, inks, i, &image);
    for (int32_t i = 0; i < image.width * image.height; i++)
        image.inks[i] = develop(&room, i % image.width, i / image.width);
    for (size_t i = 0; i < EXPOSURES; i++)
        discard(&room.exposures[i]);
    room.inks = NULL;
    image_trim(&image);
    return image;
}
