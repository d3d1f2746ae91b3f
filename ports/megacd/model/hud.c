/* The HUD, as names on plane A. Each item moves to the nearest cells, and the first to claim a cell
 * keeps it. A palette's last two inks colour a tile, so there are four colours. */
#include "engine/art/utf8.h"
#include "engine/scene/hud_draw.h"
#include "ports/megacd/model/painter.h"

enum {
    CELL = TILE_SIDE * HUD_PIXEL,
    LARGE_SIZE = 13 * HUD_PIXEL,
    LARGE_TILES = 4,
    /* Messages belong in the middle of the picture, but there plane A has the skyline. */
    MESSAGES_TOP = 50 * HUD_PIXEL,
    MESSAGES_END = 150 * HUD_PIXEL,
    HEADLINE_Y = 62 * HUD_PIXEL,
    HEADLINE_ROW = 6,
    /* The route map is a little larger than elsewhere, so that its stages fall on cells. */
    MAP_COLUMN = 52,
    MAP_ROW = 68,
};

typedef struct {
    mcd_painter_t *painter;
    uint16_t names[HUD_ROWS][SCREEN_COLUMNS];
} board_t;

static void put(board_t *board, int32_t column, int32_t row, int32_t name)
{
    const int32_t index = row >= BONNET_ROW ? row - BONNET_ROW + HUD_TOP_ROWS : row;
    if (column >= 0 && column < SCREEN_COLUMNS && row > 0 &&
        index < (row >= BONNET_ROW ? HUD_ROWS : HUD_TOP_ROWS) && board->names[index][column] == 0)
        board->names[index][column] = (uint16_t)(NAME_PRIORITY | name);
}

/* Large glyphs are too many to keep in VRAM, so those in use are among the fresh tiles. */
static void put_large(board_t *board, int32_t column, int32_t row, int32_t palette, int32_t glyph)
{
    mcd_painter_t *painter = board->painter;
    if (painter->fresh_tiles + LARGE_TILES > PAGE_TILES)
        return;
    const uint16_t *words = &mcd_art.large_type[(size_t)glyph * LARGE_TILES * TILE_WORDS];
    uint16_t *image = &painter->word_ram[mcd_image_of(painter->fresh_tiles)];
    for (size_t i = 0; i < (size_t)LARGE_TILES * TILE_WORDS; i++)
        image[i] = words[i];
    for (int32_t i = 0; i < LARGE_TILES; i++)
        put(board, column + (i >> 1), row - 1 + (i & 1),
            palette | mcd_page_tile(painter, painter->fresh_tiles++));
}

static int32_t palette_for(const hud_item_t *item)
{
    int32_t palette = PALETTE_SKY;
    if (item->bottom == INK_GOLD.bottom)
        palette = PALETTE_SCENERY;
    else if (item->bottom == INK_RED.bottom)
        palette = PALETTE_VEHICLES;
    else if (item->bottom == INK_CYAN.bottom || item->bottom == INK_GREEN.bottom)
        palette = PALETTE_GROUND;
    return palette << NAME_PALETTE_SHIFT;
}

/* The nearest edge of a cell. */
static int32_t column_at(const hud_item_t *item, int32_t x)
{
    return SCREEN_COLUMNS / 2 + toward(item->anchor, SCREEN_COLUMNS / 2) +
           toward(side_of(x), (abs32(x) + CELL / 2) / CELL);
}

static int32_t row_at(int32_t foot_y)
{
    if (foot_y >= MESSAGES_TOP && foot_y < MESSAGES_END)
        return min32(HEADLINE_ROW + (foot_y - HEADLINE_Y) / (2 * CELL), HUD_TOP_ROWS - 1);
    return (foot_y - 3 * HUD_PIXEL) / CELL;
}

static void put_text(board_t *board, const hud_item_t *item)
{
    const bool is_large = item->size >= LARGE_SIZE;
    const int32_t palette = palette_for(item);
    const int32_t row = row_at(item->y - (is_large ? 3 * HUD_PIXEL : 0));
    int32_t glyphs[HUD_TEXT_BYTES];
    int32_t count = 0;
    for (const char *text = item->text; *text != '\0';)
        glyphs[count++] = font_glyph(utf8_next(&text));
    int32_t column = column_at(item, item->x) - (mul16(count << is_large, item->align + 1) >> 1);
    for (int32_t i = 0; i < count; i++, column += 1 + is_large) {
        if (glyphs[i] != 0 && is_large)
            put_large(board, column, row, palette, glyphs[i]);
        else if (glyphs[i] != 0)
            put(board, column, row, palette | (VRAM_TYPE + glyphs[i]));
    }
}

static void put_lamp(board_t *board, const hud_item_t *item)
{
    int32_t mark = item->bottom == INK_RED.bottom ? MARK_RED_LAMP : MARK_DIM_LAMP;
    if (item->bottom == INK_GREEN.bottom)
        mark = MARK_GREEN_LAMP;
    put_large(board, column_at(item, item->x) - 1, HEADLINE_ROW,
              PALETTE_VEHICLES << NAME_PALETTE_SHIFT, mark);
}

static void put_node(board_t *board, const hud_item_t *item, int32_t x, int32_t y)
{
    put(board, SCREEN_COLUMNS - 1 - quotient16((uint32_t)abs32(x), MAP_COLUMN),
        quotient16((uint32_t)y + MAP_ROW / 2, MAP_ROW) + 1,
        palette_for(item) | (VRAM_TYPE + MARK_DOT));
}

static void put_shape(board_t *board, const hud_item_t *item)
{
    const int32_t is_dim = item->bottom == INK_DIM.bottom;
    if (item->kind == HUD_BAR) {
        put(board, column_at(item, item->x), row_at(item->y1),
            palette_for(item) | (VRAM_TYPE + MARK_BAR + is_dim));
    } else if (item->size >= LARGE_SIZE) {
        if (item->x == item->x1)
            put_lamp(board, item);
    } else if (item->y == item->y1 && item->y > MAP_ROW * 25 - CELL / 2) {
        for (int32_t column = column_at(item, item->x); column < column_at(item, item->x1);
             column++)
            put(board, column, row_at(item->y),
                palette_for(item) | (VRAM_TYPE + MARK_RULE + is_dim));
    } else {
        put_node(board, item, item->x, item->y);
        put_node(board, item, item->x1, item->y1);
    }
}

static void put_bonnet(board_t *board)
{
    const uint16_t *name = mcd_art.cockpit.names;
    for (int32_t row = BONNET_ROW; row < DASH_ROW; row++) {
        for (int32_t column = 0; column < SCREEN_COLUMNS; column++, name++) {
            if (*name != MOSAIC_GAP)
                put(board, column, row,
                    *name + (PALETTE_VEHICLES << NAME_PALETTE_SHIFT) + VRAM_CAR);
        }
    }
}

static void deliver_changes(const board_t *board)
{
    mcd_painter_t *painter = board->painter;
    for (int32_t row = 1; row < HUD_ROWS; row++) {
        const uint16_t *names = board->names[row];
        uint16_t *shown = painter->hud_names[row];
        size_t column = 0;
        while (column < SCREEN_COLUMNS && shown[column] == names[column])
            column++;
        if (column < SCREEN_COLUMNS)
            queue_add(&painter->delivery.at_flip, mcd_names_at(NAMES_HUD + row), shown,
                      SCREEN_COLUMNS);
        for (; column < SCREEN_COLUMNS; column++)
            shown[column] = names[column];
    }
}

void mcd_paint_hud(mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    board_t board = {.painter = painter};
    for (const hud_item_t *item = scene->hud; item < scene->hud + scene->hud_count; item++) {
        if (item->kind == HUD_TEXT)
            put_text(&board, item);
        else
            put_shape(&board, item);
    }
    if (painter->has_cockpit)
        put_bonnet(&board);
    deliver_changes(&board);
}
