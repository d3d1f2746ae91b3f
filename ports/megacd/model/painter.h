/* What the steps of mcd_draw share. */
#ifndef PORTS_MEGACD_MODEL_PAINTER_H
#define PORTS_MEGACD_MODEL_PAINTER_H

#include "ports/common/model/polygon.h"
#include "ports/megacd/model/art.h"
#include "ports/megacd/model/dma_queue.h"

/* VRAM, in tiles. The two pages take turns to hold a picture's dynamic tiles. */
enum {
    VRAM_FONT = 0,
    VRAM_SKY_OBJECTS = VRAM_FONT + SMALL_HUD_TILES,
    VRAM_FAR = VRAM_SKY_OBJECTS + SKY_OBJECT_TILES,
    VRAM_NEAR = VRAM_FAR + FAR_TILES,
    VRAM_CAR = VRAM_NEAR + NEAR_TILES,
    PAGE_TILES = 640,
    VRAM_PAGES = VRAM_CAR + CAR_TILES,
    TABLE_TILES = 32,
    VRAM_SPRITE_TABLE = VRAM_PAGES + 2 * PAGE_TILES,
    VRAM_SCROLL_TABLES = VRAM_SPRITE_TABLE + TABLE_TILES,
    VRAM_NAMES = VRAM_SCROLL_TABLES + 2 * TABLE_TILES,
};

_Static_assert(VRAM_NAMES + PLANE_CELLS * PLANE_CELLS / TILE_WORDS == VRAM_TILES, "VRAM is full");

/* The planes share one table of names, and each line scrolls them to the layers that it needs.
 * These are the layers' first rows there. The HUD's very first is always blank. */
enum {
    HUD_TOP_ROWS = 9,
    HUD_ROWS = HUD_TOP_ROWS + CONSOLE_HEIGHT / TILE_SIDE - BONNET_ROW,
    GROUND_CELLS = 11,
    NAMES_HUD = 0,
    NAMES_UPPER = NAMES_HUD + HUD_ROWS,
    NAMES_FAR = NAMES_UPPER + UPPER_ROWS,
    NAMES_NEAR = NAMES_FAR + FAR_ROWS,
    NAMES_DASH = NAMES_NEAR + NEAR_ROWS,
    NAMES_GROUND = NAMES_DASH + DASH_ROWS,
    SKY_ROWS = NAMES_DASH - NAMES_UPPER,
};

_Static_assert(NAMES_GROUND + 2 * GROUND_CELLS == PLANE_CELLS, "the table of names is full");

enum {
    HIGHEST_GROUND_LINE = 76,
    SHARP_ROWS = 12, /* of the ground; the rest are shown twice */
    BANK_ROWS = 4,   /* the shear at the screen's edge */
    BANK_ONE = 1 << 16,
    MOST_GROUND_ROWS = (GROUND_CELLS + 1) * TILE_SIDE,
    TRACE_NOWHERE = 2 * MAP_SIDE * TRACE_START_ONE, /* a trace down here meets nothing */
    GROUND_IMAGE = WORD_RAM_IMAGE + CAR_TILES * TILE_WORDS,
    STUNT_SCENE_CELLS = CONSOLE_HEIGHT / 2 / TILE_SIDE,
    MCD_SPRITES = 15,
    PALETTE_BLENDS = 4,
};

/* The ground's image. It has BANK_ROWS more above and below what the screen shows. */
typedef struct {
    int32_t top_line, doubled_line, end_line;
    int32_t rows, cells; /* that show */
    int32_t bank_slope;  /* in 1/BANK_ONE of a row, for each pixel to the left */
    int32_t first_names; /* its row in the table */
} mcd_ground_t;

/* The inputs to a palette, which is mixed only when they change. */
typedef struct {
    theme_blend_t blends[PALETTE_BLENDS];
    uint32_t extra;
    bool is_for_stunts;
} mcd_palette_key_t;

/* The cache key for the car's own tiles in VRAM, which hold a bitmap or the cockpit. */
typedef struct {
    const void *source;
    const uint8_t *fade;
    int32_t width, height, skipped_x, skipped_y, shown_width, shown_height;
    bool is_mirrored;
} mcd_car_tiles_t;

typedef struct {
    uint16_t lines[CONSOLE_HEIGHT][PLANES]; /* to the right */
} mcd_scroll_table_t;

/* Counts of work done, from which budget.c estimates the cost. */
typedef struct {
    int32_t asic_cycles, ground_traces, object_traces, faded_tiles, palettes, named_cells;
    int32_t sprites, objects_dropped;
    int32_t polygons, spans, filled_words;
} mcd_stats_t;

typedef struct {
    uint16_t *word_ram;
    const scene_t *scene;
    projector_t projector;
    mcd_ground_t ground;
    bool has_cockpit;
    int32_t own_road; /* the one that the camera is on */
    int32_t page;
    int32_t traces, dynamic_tiles; /* used so far; the ground's tiles come first */
    mcd_stats_t stats;

    /* These carry over from one picture to the next. */
    mcd_palette_key_t palette_keys[PALETTES];
    mcd_car_tiles_t car_tiles;
    const theme_t *sky_theme;
    bool has_stunts;
    int32_t named_cells[2];
    uint32_t hud_rows; /* a bit for each that is not blank */

    uint16_t hud_names[HUD_ROWS][SCREEN_COLUMNS];
    uint16_t sky_names[SKY_ROWS][PLANE_CELLS];
    uint16_t ground_names[STUNT_SCENE_CELLS][SCREEN_COLUMNS];
    uint16_t sprite_table[FRAME_SPRITES][SPRITE_WORDS];
    mcd_scroll_table_t scrolls;
    mcd_upload_t upload;
#ifndef WITHOUT_STUNTS
    console_polygon_order_t facet_order;
#endif
} mcd_painter_t;

static inline int32_t mcd_names_at(int32_t row)
{
    return VRAM_NAMES * TILE_WORDS + row * PLANE_CELLS;
}

static inline int32_t mcd_page_tile(const mcd_painter_t *painter, int32_t tile)
{
    return VRAM_PAGES + (painter->page != 0 ? PAGE_TILES : 0) + tile;
}

/* Where a dynamic tile is made in Word RAM, in words. The car's tiles come first, then the ground,
 * which is a cell taller there than in VRAM. */
static inline int32_t mcd_image_of(int32_t dynamic_tile)
{
    return WORD_RAM_IMAGE + (CAR_TILES + SCREEN_COLUMNS + dynamic_tile) * TILE_WORDS;
}

_Static_assert(CAR_TILES + SCREEN_COLUMNS + PAGE_TILES <= IMAGE_TILES, "a page fits the image");

/* Room for a job's traces, which the job is pointed at. */
static inline uint16_t *mcd_take_traces(mcd_painter_t *painter, asic_job_t *job)
{
    const int32_t word = WORD_RAM_TRACES + painter->traces * TRACE_WORDS;
    job->traces = asic_address(word);
    painter->traces += job->height;
    return &painter->word_ram[word];
}

static inline void mcd_run_job(mcd_painter_t *painter, const asic_job_t *job)
{
    painter->stats.asic_cycles += mul16(job->height, asic_line_cycles(job->width));
    asic_run(painter->word_ram, job);
}

/* The theme whose sky shows, and how fully: one sinks and fades before the next takes its tiles. */
const theme_t *mcd_sky_theme(const theme_blend_t *sky, ratio_t *presence);

const mcd_tilemap_t *mcd_skyline(const theme_t *theme, bool is_near);

/* Once, since the HUD never moves. */
void mcd_fix_hud_lines(mcd_painter_t *painter);

/* Given its lines, these come before and after the ground's image is drawn. */
void mcd_size_ground(mcd_painter_t *painter);
void mcd_queue_ground(mcd_painter_t *painter);

/* On a stunt track, this takes the place of the ground and the sky. */
void mcd_paint_stunt_scene(mcd_painter_t *painter);

/* In the order that they run. */
void mcd_mix_palettes(mcd_painter_t *painter);
void mcd_paint_ground(mcd_painter_t *painter);
void mcd_paint_sky(mcd_painter_t *painter);
void mcd_paint_hud(mcd_painter_t *painter);
void mcd_paint_objects(mcd_painter_t *painter);
void mcd_scroll_planes(mcd_painter_t *painter);

#endif
