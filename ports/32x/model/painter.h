/* What the steps of mars_draw share. */
#ifndef PORTS_32X_MODEL_PAINTER_H
#define PORTS_32X_MODEL_PAINTER_H

#include "engine/art/face_order.h"
#include "ports/32x/model/blit.h"
#include "ports/32x/model/occlusion.h"
#include "ports/common/model/polygon.h"

enum {
    LINE_WORDS = MARS_PAGE_WORDS, /* each line has a page, so that no fill has to be split */
    MARS_SPRITES = 128,
    MARS_HUD_ITEMS = 112,
    MARS_PLACED_SPRITES = MARS_SPRITES + 96, /* the rest are the backdrop's */
    STRIP_LINES = 16,
    MARS_STRIPS = CONSOLE_HEIGHT / STRIP_LINES,
};

/* The ground's colours. Each pair is a band and the darker one that follows it. */
enum {
    GROUND_LAND,
    GROUND_ROAD = 2,
    GROUND_LINE = 4,
    GROUND_KERB,
    GROUND_SHOULDER,
    GROUND_WATER,
    GROUND_SHALLOWS,
    GROUND_COLOURS
};

enum {
    GROUND_BANKS = 8,
    SKY_STEPS = 14,
    SKY_STEP_LINES = 8,
    SKY_STEP_ELEVATION = ONE * SKY_STEP_LINES / 242,
    SKY_SHADES = SKY_INK_WINDOW - SKY_INK_SHADE,
};

/* The palette. An object's ink is its own index, and the hazy copies follow. */
enum {
    COLOUR_LAMP_ON = INK_COUNT,
    COLOUR_HAZY_LIT,
    COLOUR_HAZY_THEMED = COLOUR_HAZY_LIT + INK_GLOWING - INK_LIT,
    COLOUR_NEXT_THEMES = COLOUR_HAZY_THEMED + THEMED_INKS, /* the next stages' foliage and stone */
    COLOUR_GROUND = COLOUR_NEXT_THEMES + NEXT_THEMES * THEMED_INKS,
    COLOUR_SKY = COLOUR_GROUND + GROUND_BANKS * GROUND_COLOURS,
    COLOUR_SKYLINES = COLOUR_SKY + SKY_STEPS, /* far, far and hazy, near, near and hazy */
    COLOUR_CLOUD = COLOUR_SKYLINES + 4 * SKY_SHADES,
    COLOUR_SUN = COLOUR_CLOUD + 2,
    COLOUR_FAR_WINDOW = COLOUR_SUN + 2,
    COLOUR_HUD,
};

_Static_assert(MARS_COLOURS - COLOUR_HUD >= 15,
               "the HUD has seven pairs of colours and an outline");

/* Counts of work done, from which budget.c estimates the cost. */
typedef struct {
    int32_t palettes, ground_lines, polygon_spans, written_spans;
    int32_t blits, clipped_blits, hud_parts, glyphs, glyph_words, line_blits, line_blit_rows;
    mars_blit_stats_t blitted;
    int32_t bitmaps;        /* that are not hidden */
    int32_t occluder_tests; /* of a bitmap against one occluder */
    int32_t polygons, vertices;
} mars_stats_t;

/* The ROM does not count. */
#ifdef ON_32X
#define MARS_COUNT(painter, what, count) ((void)(painter), (void)(count))
#else
#define MARS_COUNT(painter, what, count) ((painter)->stats.what += (count))
#endif

/* An oval, or a band if it has no `row_step`. */
typedef struct {
    int32_t x, radius, top;
    int32_t row_step; /* the sixteenths of the way down it for each line, in 1/TEXEL_ONE */
} mars_shadow_t;

/* A bitmap or a shadow on the screen, ready for any of its lines to be painted. */
typedef struct {
    occluder_choice_t occluders;
    bool is_shadow;
    uint8_t mode;                 /* of its blits */
    uint8_t first_word, end_word; /* on the screen */
    union {
        mars_blit_t blit;
        mars_shadow_t shadow;
    };
} mars_sprite_t;

/* From the first up to the end. */
typedef struct {
    uint8_t first, end;
} mars_lines_t;

/* A HUD item, in pixels. Text has only the first X and line, and its font. */
typedef struct {
    int16_t xs[2], lines[2]; /* the upper end, and the lower */
    int16_t radius;
    uint8_t inks[2];
    int32_t slope; /* in fine pixels for each line */
    uint8_t kind, font;
} mars_hud_item_t;

/* The inputs to the objects' and the backdrop's colours, which are mixed only when it changes. */
typedef struct {
    theme_blend_t sky;
    const theme_t *next_themes[NEXT_THEMES];
    colour_t paint;
} mars_palette_key_t;

/* For each strip, the indices of the items that touch it. */
typedef struct {
    uint8_t counts[MARS_STRIPS];
    uint8_t members[MARS_STRIPS][MARS_PLACED_SPRITES];
} mars_bins_t;

typedef struct {
    mars_vdp_t *vdp;
    const scene_t *scene;
    projector_t projector;
    uint16_t palette[MARS_COLOURS]; /* the chip's can change only as the buffers swap */
    mars_palette_key_t key;         /* which carries over from one picture to the next */
    const theme_t *next_themes[NEXT_THEMES];
    occluder_list_t occluders;

    /* From front to back: one for each of the scene's sprites, and then the backdrop's. */
    int32_t sprite_count;
    mars_sprite_t sprites[MARS_PLACED_SPRITES];
    mars_lines_t sprite_lines[MARS_PLACED_SPRITES];

    int32_t hud_colours;
    mars_hud_item_t hud_items[MARS_HUD_ITEMS];
    mars_bins_t sprite_bins, hud_bins;
    mars_stats_t stats;
    const atlas_t *own_atlas; /* the caller sets it for a track that has objects of its own */
#ifndef WITHOUT_STUNTS
    int32_t next_colour;
    console_polygon_order_t facet_order;
    face_order_t mesh_order;
#endif
} mars_painter_t;

/* Where each of the ground's banks ends. At a fork they go in pairs, of one for each road. */
extern const length_t mars_bank_ends[GROUND_BANKS];

/* Each paints just these lines, of which there is at least one. */
void mars_paint_bitmap(mars_painter_t *painter, const mars_sprite_t *item, uint32_t first_line,
                       uint32_t end_line);
void mars_paint_shadow(mars_painter_t *painter, const mars_sprite_t *item, uint32_t first_line,
                       uint32_t end_line);

static inline void mars_paint_sprite(mars_painter_t *painter, const mars_sprite_t *item,
                                     uint32_t first_line, uint32_t end_line)
{
    (item->is_shadow ? mars_paint_shadow : mars_paint_bitmap)(painter, item, first_line, end_line);
}

void mars_paint_hud(mars_painter_t *painter, int32_t strip);

/* In the order that they run. */
void mars_find_next_themes(mars_painter_t *painter);
void mars_place_objects(mars_painter_t *painter);
void mars_place_backdrop(mars_painter_t *painter);
void mars_mix_palette(mars_painter_t *painter);
void mars_place_hud(mars_painter_t *painter);
void mars_fill_ground_and_sky(mars_painter_t *painter);

/* On a stunt track, this paints all but the HUD. */
void mars_paint_stunt_scene(mars_painter_t *painter);

static inline mars_lines_t mars_lines(int32_t first, int32_t end)
{
    return (mars_lines_t){(uint8_t)clamp32(first, 0, CONSOLE_HEIGHT),
                          (uint8_t)clamp32(end, 0, CONSOLE_HEIGHT)};
}

static inline mars_lines_t mars_strip_lines(int32_t strip)
{
    return (mars_lines_t){(uint8_t)(strip * STRIP_LINES), (uint8_t)((strip + 1) * STRIP_LINES)};
}

static inline void mars_bins_clear(mars_bins_t *bins)
{
    for (size_t strip = 0; strip < MARS_STRIPS; strip++)
        bins->counts[strip] = 0;
}

static inline void mars_bins_add(mars_bins_t *bins, int32_t member, mars_lines_t lines)
{
    for (uint32_t strip = lines.first / STRIP_LINES;
         lines.first < lines.end && strip * STRIP_LINES < lines.end; strip++)
        bins->members[strip][bins->counts[strip]++] = (uint8_t)member;
}

static inline uint32_t mars_first_word(int32_t line)
{
    return MARS_LINE_TABLE_WORDS + (uint32_t)line * LINE_WORDS;
}

static inline uint16_t mars_pair(uint32_t even, uint32_t odd)
{
    return (uint16_t)(even << 8 | odd);
}

#endif
