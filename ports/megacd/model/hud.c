/* The HUD, as names on plane A. Each item moves to the nearest cells, and the first to claim a cell
 * keeps it. A palette's last two inks colour a tile, so there are four colours. */
#include "engine/hud/draw.h"
#include "ports/megacd/model/painter.h"

enum {
    CELL = TILE_SIDE * HUD_PIXEL,
    LARGE_SIZE = 13 * HUD_PIXEL,
    /* Messages belong in the middle of the picture, but there plane A has the skyline. */
    MESSAGES_TOP = 50 * HUD_PIXEL,
    MESSAGES_END = 150 * HUD_PIXEL,
    HEADLINE_Y = 62 * HUD_PIXEL,
    HEADLINE_ROW = 6,
};

/* The names of a row of the screen, which will be sent; or NULL if the HUD cannot show there. */
static uint16_t *open_row(mcd_painter_t *painter, int32_t row)
{
    const int32_t index = row >= BONNET_ROW ? row - BONNET_ROW + HUD_TOP_ROWS : row;
    if (row <= 0 || index >= (row >= BONNET_ROW ? HUD_ROWS : HUD_TOP_ROWS))
        return NULL;
    painter->hud_rows |= 1U << index;
    return painter->hud_names[index];
}

static void put(uint16_t *names, int32_t column, int32_t name)
{
    if ((uint32_t)column < SCREEN_COLUMNS && names[column] == 0)
        names[column] = (uint16_t)(NAME_PRIORITY | name);
}

/* Large glyphs are too many to keep in VRAM, so those in use are sent with each picture. */
static void put_large(mcd_painter_t *painter, int32_t column, int32_t row, int32_t palette,
                      int32_t glyph)
{
    uint16_t *upper = open_row(painter, row - 1);
    uint16_t *lower = open_row(painter, row);
    /* On a road, every vehicle must still get a tile. */
    const int32_t room = PAGE_TILES - (painter->has_stunts ? 0 : MCD_SPRITES);
    if (painter->dynamic_tiles + LARGE_TILES > room ||
        painter->stats.large_glyphs == MOST_LARGE_GLYPHS || upper == NULL || lower == NULL)
        return;
    painter->stats.large_glyphs++;
    mcd_add_tiles_command(painter, COMMAND_COPY, mcd_image_of(painter->dynamic_tiles),
                          &mcd_art.large_font[(size_t)glyph * LARGE_TILES * TILE_WORDS],
                          LARGE_TILES);
    const int32_t name = palette | mcd_page_tile(painter, painter->dynamic_tiles);
    painter->dynamic_tiles += LARGE_TILES;
    put(upper, column, name);
    put(lower, column, name + 1);
    put(upper, column + 1, name + 2);
    put(lower, column + 1, name + 3);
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

static void put_text(mcd_painter_t *painter, const hud_item_t *item)
{
    const bool is_large = item->size >= LARGE_SIZE;
    const int32_t palette = palette_for(item);
    const int32_t row = row_at(item->y - (is_large ? 3 * HUD_PIXEL : 0));
    uint16_t *names = open_row(painter, row);
    uint8_t glyphs[HUD_TEXT_BYTES];
    int32_t count = 0;
    for (const char *text = item->text; *text != '\0' && names != NULL;)
        glyphs[count++] = (uint8_t)font_next_glyph(&text);
    int32_t column = column_at(item, item->x) - (mul16(count << is_large, item->align + 1) >> 1);
    for (int32_t i = 0; i < count; i++, column += 1 + is_large) {
        if (glyphs[i] != 0 && is_large)
            put_large(painter, column, row, palette, glyphs[i]);
        else if (glyphs[i] != 0)
            put(names, column, palette | (VRAM_FONT + glyphs[i]));
    }
}

#ifndef WITHOUT_STUNTS
/* Makes a tile of one cell of a lettering, and returns whether anything shows in it. */
static bool draw_lettering_cell(uint16_t words[TILE_WORDS], const lettering_t *image, int32_t left,
                                int32_t top)
{
    static const uint8_t inks[] = {0, MCD_ANY_DARK, MCD_ANY_BRIGHT};
    uint16_t any = 0;
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        const uint8_t ink = inks[lettering_part(image, left + i % TILE_SIDE, top + i / TILE_SIDE)];
        words[i / 4] = (uint16_t)(words[i / 4] << 4 | ink);
        any |= ink;
    }
    return any != 0;
}

/* Sends tiles with the picture, as if each four were a large glyph; or fails and sends none. */
static bool send_lettering(mcd_painter_t *painter, const uint16_t *tiles, int32_t count)
{
    const int32_t room = PAGE_TILES - (painter->has_stunts ? 0 : MCD_SPRITES);
    if (painter->dynamic_tiles + count > room ||
        count > (MOST_LARGE_GLYPHS - painter->stats.large_glyphs) * LARGE_TILES)
        return false;
    for (int32_t sent = 0; sent < count; sent += LARGE_TILES) {
        const int32_t some = min32(count - sent, LARGE_TILES);
        uint16_t *kept = painter->lettering_tiles[painter->stats.large_glyphs++];
        __builtin_memcpy(kept, &tiles[(size_t)sent * TILE_WORDS],
                         (size_t)some * TILE_WORDS * sizeof *tiles);
        mcd_add_tiles_command(painter, COMMAND_COPY, mcd_image_of(painter->dynamic_tiles), kept,
                              some);
        painter->dynamic_tiles += some;
    }
    return true;
}

/* It takes its own row, and the one above. It shows whole or not at all. */
static void put_lettering(mcd_painter_t *painter, const hud_item_t *item, const lettering_t *image)
{
    enum { MOST_CELLS = 2 * SCREEN_COLUMNS };
    uint16_t tiles[MOST_CELLS * TILE_WORDS] = {0};
    struct {
        uint16_t *names;
        int32_t column;
    } cells[MOST_CELLS];
    int32_t count = 0;
    const int32_t row = row_at(item->y);
    const int32_t left = column_at(item, item->x) * TILE_SIDE + lettering_left(image, item->align);
    const int32_t top = (row + 1) * TILE_SIDE - 2 - image->baseline;
    for (int32_t column = max32(left, 0) / TILE_SIDE;
         column * TILE_SIDE < min32(left + image->width, CONSOLE_WIDTH); column++) {
        for (int32_t own = row - 1; own <= row; own++) {
            cells[count].names = open_row(painter, own);
            cells[count].column = column;
            count += cells[count].names != NULL &&
                     draw_lettering_cell(&tiles[(size_t)count * TILE_WORDS], image,
                                         column * TILE_SIDE - left, own * TILE_SIDE - top);
        }
    }
    const int32_t first_tile = painter->dynamic_tiles;
    if (!send_lettering(painter, tiles, count))
        return;
    for (int32_t i = 0; i < count; i++)
        put(cells[i].names, cells[i].column,
            palette_for(item) | mcd_page_tile(painter, first_tile + i));
}

/* They come after the rest, so that they take no tile from a figure. */
static void put_letterings(mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    for (const hud_item_t *item = scene->hud; item < scene->hud + scene->hud_count; item++) {
        if (scene_lettering(scene, item) != NULL)
            put_lettering(painter, item, scene_lettering(scene, item));
    }
}
#endif

static void put_lamp(mcd_painter_t *painter, const hud_item_t *item)
{
    int32_t symbol = item->bottom == INK_RED.bottom ? SYMBOL_RED_LAMP : SYMBOL_DIM_LAMP;
    if (item->bottom == INK_GREEN.bottom)
        symbol = SYMBOL_GREEN_LAMP;
    put_large(painter, column_at(item, item->x) - 1, HEADLINE_ROW - 1,
              PALETTE_VEHICLES << NAME_PALETTE_SHIFT, symbol);
}

static void put_gauge(mcd_painter_t *painter, const hud_item_t *item)
{
    const int32_t symbol =
        (item->kind == HUD_BAR ? SYMBOL_BAR : SYMBOL_RULE) + (item->bottom == INK_DIM.bottom);
    const int32_t name = palette_for(item) | (VRAM_FONT + symbol);
    const int32_t end = column_at(item, item->x1);
    uint16_t *names = open_row(painter, row_at(item->y1));
    for (int32_t column = column_at(item, item->x); column < end && names != NULL; column++)
        put(names, column, name);
}

static void put_bonnet(mcd_painter_t *painter)
{
    const uint16_t *name = mcd_art.cockpit.names;
    for (int32_t row = BONNET_ROW; row < DASH_ROW; row++) {
        uint16_t *names = open_row(painter, row);
        for (const uint16_t *end = name + SCREEN_COLUMNS; name < end; name++, names++) {
            if (*name != TILEMAP_GAP && *names == 0)
                *names = (uint16_t)(*name + NAME_PRIORITY +
                                    (PALETTE_VEHICLES << NAME_PALETTE_SHIFT) + VRAM_CAR);
        }
    }
}

void mcd_paint_hud(mcd_painter_t *painter)
{
    typedef struct {
        uint16_t names[SCREEN_COLUMNS];
    } row_t;
    const scene_t *scene = painter->scene;
    const uint32_t old_rows = painter->hud_rows;
    row_t *row = (row_t *)painter->hud_names;
    for (; painter->hud_rows != 0; painter->hud_rows >>= 1, row++) {
        if (painter->hud_rows & 1)
            *row = (row_t){{0}};
    }
    for (const hud_item_t *item = scene->hud, *end = item + scene->hud_count; item < end; item++) {
        if (scene_lettering(scene, item) != NULL)
            continue;
        if (item->kind == HUD_TEXT)
            put_text(painter, item);
        else if (item->size < LARGE_SIZE)
            put_gauge(painter, item);
        else if (item->x == item->x1)
            put_lamp(painter, item);
    }
#ifndef WITHOUT_STUNTS
    put_letterings(painter);
#endif
    if (painter->has_cockpit)
        put_bonnet(painter);
    for (uint32_t rows = old_rows | painter->hud_rows, index = 0; rows != 0; rows >>= 1, index++) {
        if (rows & 1)
            dma_queue_add(&painter->upload.at_flip, mcd_names_at(NAMES_HUD + (int32_t)index),
                          painter->hud_names[index], SCREEN_COLUMNS);
    }
}
