/* What the steps of mcd_draw share. */
#ifndef PORTS_MEGACD_MODEL_PAINTER_H
#define PORTS_MEGACD_MODEL_PAINTER_H

#include "ports/common/model/polygon.h"
#include "ports/megacd/model/display_list.h"
#include "ports/megacd/model/dma_queue.h"

/* VRAM, in tiles. The two pages take turns to hold a picture's dynamic tiles. */
enum {
    VRAM_FONT = 0,
    VRAM_SKY_OBJECTS = VRAM_FONT + SMALL_HUD_TILES,
    VRAM_FAR = VRAM_SKY_OBJECTS + SKY_OBJECT_TILES,
    VRAM_NEAR = VRAM_FAR + FAR_TILES,
    VRAM_CAR = VRAM_NEAR + NEAR_TILES,
    PAGE_TILES = 648,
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
    GROUND_LAYERS = 6, /* the land, the other branch's land and road, two shores, and the road */
    GROUND_BAND_ROWS = 16,
    GROUND_IMAGE = WORD_RAM_IMAGE + CAR_TILES * TILE_WORDS,
    STUNT_SCENE_CELLS = CONSOLE_HEIGHT / 2 / TILE_SIDE,
    MCD_SPRITES = 40, /* in a scene */
    MOST_LARGE_GLYPHS = 48,
    LARGE_TILES = 4, /* of each */
    MOST_PIECES = 24,
    PALETTE_BLENDS = 4,
};

/* Each piece of an object is at least one hardware sprite, and each object may be faded. */
_Static_assert(GROUND_LAYERS *MOST_GROUND_ROWS / GROUND_BAND_ROWS + MOST_LARGE_GLYPHS +
                       FRAME_SPRITES + MCD_SPRITES <=
                   MOST_COMMANDS,
               "the display list has room for any scene");

/* The most that a picture can send. Only a change of sky sends all that is hidden. */
enum {
    MOST_FLIP_TRANSFERS = HUD_ROWS - 1 + 2,
    MOST_FLIP_WORDS =
        (HUD_ROWS - 1) * SCREEN_COLUMNS + CAR_TILES * TILE_WORDS + FRAME_SPRITES * SPRITE_WORDS,
    MOST_HIDDEN_TRANSFERS = SCREEN_COLUMNS + STUNT_SCENE_CELLS + 5,
    MOST_HIDDEN_TABLE_WORDS = (FAR_TILES + NEAR_TILES) * TILE_WORDS + SKY_ROWS * PLANE_CELLS +
                              STUNT_SCENE_CELLS * SCREEN_COLUMNS + CONSOLE_HEIGHT * PLANES,
    MOST_UPLOAD_BYTES =
        2 * (MOST_FLIP_WORDS + CRAM_COLOURS + MOST_HIDDEN_TABLE_WORDS + PAGE_TILES * TILE_WORDS) +
        (MOST_FLIP_TRANSFERS + 1 + MOST_HIDDEN_TRANSFERS) * TRANSFER_SETUP_BYTES,
};

_Static_assert((int)MOST_HIDDEN_TRANSFERS <= (int)MOST_TRANSFERS &&
                   (int)MOST_FLIP_TRANSFERS <= (int)MOST_TRANSFERS,
               "the queues have room for any scene");
_Static_assert(2 * (MOST_FLIP_WORDS + CRAM_COLOURS) +
                       (MOST_FLIP_TRANSFERS + 1) * TRANSFER_SETUP_BYTES <=
                   LEAST_BLANK_BYTES,
               "any scene's flip fits in one blank");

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

/* What the ASIC draws of a bitmap at one go, in pixels from the bitmap's corner. It is one hardware
 * sprite high, and takes a sprite for each strip of the bitmap that it crosses. */
typedef struct {
    int16_t x, y, width, height;
} mcd_piece_t;

typedef struct {
    int16_t count, tiles, lines, sprites;
    mcd_piece_t pieces[MOST_PIECES];
} mcd_pieces_t;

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
    int32_t asic_cycles, jobs, ground_traces, object_traces, faded_tiles, palettes, large_glyphs;
    int32_t objects, objects_dropped, retries, sprites;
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
    int32_t dynamic_tiles; /* used so far; the ground's come first */
    uint16_t *next_trace;
    mcd_stats_t stats;

    /* These carry over from one picture to the next. */
    mcd_palette_key_t palette_keys[PALETTES];
    mcd_car_tiles_t car_tiles;
    mcd_pieces_t car_pieces;
    int32_t gradient_line; /* the horizon that the backdrops are set for */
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
    /* They are copied a tile's worth at a time, so there are a few to spare. */
    uint16_t ground_traces[GROUND_LAYERS * MOST_GROUND_ROWS * TRACE_WORDS + TILE_WORDS];
    display_list_t list;
    const atlas_t *own_atlas; /* the caller sets it for a track that has objects of its own */
#ifndef WITHOUT_STUNTS
    console_polygon_order_t facet_order;
    uint16_t lettering_tiles[MOST_LARGE_GLYPHS][LARGE_TILES * TILE_WORDS];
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

static inline void mcd_count_job(mcd_painter_t *painter, const asic_job_t *job)
{
    painter->stats.asic_cycles += mul16(job->height, asic_line_cycles(job->width));
    painter->stats.jobs++;
}

/* Lists a job whose traces have been written from `next_trace` on. */
static inline void mcd_add_ground_job(mcd_painter_t *painter, const asic_job_t *job)
{
    mcd_command_t *command = painter->list.end;
    command->kind = COMMAND_GROUND;
    command->job = *job;
    command->traces = painter->next_trace;
    painter->next_trace += (size_t)job->height * TRACE_WORDS;
    painter->stats.ground_traces += job->height;
    mcd_count_job(painter, job);
    display_list_submit(&painter->list, command + 1);
}

/* Lists a fade or a copy. */
static inline void mcd_add_tiles_command(mcd_painter_t *painter, mcd_command_kind_t kind,
                                         int32_t word, const void *source, int32_t tiles)
{
    mcd_command_t *command = painter->list.end;
    command->kind = (uint16_t)kind;
    command->tiles.words = &painter->word_ram[word];
    command->tiles.source = source;
    command->tiles.count = (uint16_t)tiles;
    display_list_submit(&painter->list, command + 1);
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
