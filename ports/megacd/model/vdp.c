#include "ports/megacd/model/vdp.h"

#include "engine/math/fixed.h"

/* A layer's pixel is its palette and ink, with this for priority. Ink 0 is clear. */
enum {
    PIXEL_PRIORITY = 0x40,
    PIXEL_COLOUR = 0x3F,
    PIXEL_INK = 0x0F,
    SCREEN_ROWS = CONSOLE_HEIGHT / TILE_SIDE,
    PLANE_MASK = PLANE_CELLS * TILE_SIDE - 1
};

typedef struct {
    uint32_t name;
    int32_t raw_x, top, columns, rows;
    bool is_cut;
} link_t;

typedef struct {
    link_t links[FRAME_SPRITES];
    int32_t count;
    /* For each row of cells on the screen, the links that have a line in it. */
    uint8_t crossing[SCREEN_ROWS][FRAME_SPRITES], crossing_counts[SCREEN_ROWS];
    bool ran_out; /* of pixels, on the line before */
} chain_t;

void mcd_vdp_reset(mcd_vdp_t *vdp)
{
    __builtin_memset(vdp, 0, sizeof *vdp);
}

void mcd_dma(mcd_vdp_t *vdp, uint16_t to_word, const uint16_t *from, int32_t words)
{
    for (size_t to = to_word, left = (size_t)max32(words, 0); left > 0; to = 0) {
        to %= COUNT_OF(vdp->vram);
        const size_t count = left < COUNT_OF(vdp->vram) - to ? left : COUNT_OF(vdp->vram) - to;
        __builtin_memcpy(&vdp->vram[to], from, count * sizeof *from);
        from += count;
        left -= count;
    }
}

void mcd_flip(mcd_vdp_t *vdp, const uint16_t colours[CRAM_COLOURS], const mcd_raster_t *raster,
              uint16_t scroll_table)
{
    for (size_t i = 0; i < CRAM_COLOURS; i++)
        vdp->cram[i] = colours[i];
    vdp->raster = *raster;
    vdp->scroll_table = scroll_table;
}

/* One row of a named tile. `row` has been flipped already. */
static inline void fetch_row(uint8_t pixels[TILE_SIDE], const mcd_vdp_t *vdp, uint32_t name,
                             uint32_t row)
{
    mcd_unpack_row(pixels, &vdp->vram[(name & NAME_TILE) * TILE_WORDS + 2 * row],
                   name >> NAME_PALETTE_SHIFT, (name & NAME_FLIP_X) != 0);
}

typedef struct {
    uint32_t cell, y; /* where on the plane it begins */
    uint8_t pixels[CONSOLE_WIDTH + TILE_SIDE];
} plane_line_t;

/* Fills whole cells, and returns where the screen's first pixel is among them. */
static const uint8_t *scan_plane(plane_line_t *restrict last, const mcd_vdp_t *restrict vdp,
                                 uint32_t plane, uint32_t line)
{
    const uint32_t x = (0U - vdp->vram[vdp->scroll_table + PLANES * line + plane]) & PLANE_MASK;
    const uint32_t y = (line + vdp->raster.scrolls[plane][line]) & PLANE_MASK;
    const uint16_t *names = &vdp->vram[vdp->names[plane] + y / TILE_SIDE * PLANE_CELLS];
    uint8_t *pixels = last->pixels;
    /* The ground shows many of its rows twice. */
    if (line != 0 && last->cell == x / TILE_SIDE && last->y == y)
        return &pixels[x % TILE_SIDE];
    last->cell = x / TILE_SIDE;
    last->y = y;
    uint8_t row[TILE_SIDE] = {0};
    /* Most cells are the same as their neighbour: empty, or plain sky. */
    for (size_t cell = 0, fetched = SIZE_MAX; cell <= SCREEN_COLUMNS; cell++) {
        const uint32_t name = names[(x / TILE_SIDE + cell) % PLANE_CELLS];
        if (name != fetched)
            fetch_row(row, vdp, name, (name & NAME_FLIP_Y ? ~y : y) % TILE_SIDE);
        fetched = name;
        __builtin_memcpy(&pixels[cell * TILE_SIDE], row, sizeof row);
    }
    return &pixels[x % TILE_SIDE];
}

static void follow_chain(chain_t *chain, const mcd_vdp_t *vdp)
{
    uint32_t index = 0;
    do {
        const uint16_t *words = &vdp->vram[vdp->sprite_table + index * SPRITE_WORDS];
        const int32_t size = words[SPRITE_SIZE_AND_LINK] >> 8;
        chain->links[chain->count++] = (link_t){
            words[SPRITE_NAME],  words[SPRITE_X] & 0x1FF, (words[SPRITE_Y] & 0x1FF) - SPRITE_ORIGIN,
            (size >> 2 & 3) + 1, (size & 3) + 1,          false};
        index = words[SPRITE_SIZE_AND_LINK] & 0x7FU;
    } while (index != 0 && index < FRAME_SPRITES && chain->count < FRAME_SPRITES);
    for (int32_t i = 0; i < chain->count; i++) {
        const link_t *link = &chain->links[i];
        const int32_t end = min32(link->top + link->rows * TILE_SIDE, CONSOLE_HEIGHT);
        for (int32_t row = max32(link->top, 0) / TILE_SIDE; row * TILE_SIDE < end; row++)
            chain->crossing[row][chain->crossing_counts[row]++] = (uint8_t)i;
    }
}

static void put_under(uint8_t *pixels, const uint8_t row[TILE_SIDE])
{
    uint64_t over;
    uint64_t under;
    __builtin_memcpy(&over, pixels, sizeof over);
    __builtin_memcpy(&under, row, sizeof under);
    /* An ink that is not clear carries into the bit above it. */
    const uint64_t solid =
        (((over & PIXEL_INK * EACH_PIXEL) + PIXEL_INK * EACH_PIXEL) >> 4 & EACH_PIXEL) * 0xFF;
    over = (over & solid) | (under & ~solid);
    __builtin_memcpy(pixels, &over, sizeof over);
}

/* Draws the first `columns` cells, under the sprites that came before. The line has a spare cell
 * at each end. */
static void scan_sprite(uint8_t *pixels, const mcd_vdp_t *vdp, const link_t *sprite, int32_t line,
                        int32_t columns)
{
    const int32_t y = sprite->name & NAME_FLIP_Y ? sprite->top + sprite->rows * TILE_SIDE - 1 - line
                                                 : line - sprite->top;
    for (int32_t cell = 0; cell < columns; cell++) {
        const int32_t column = sprite->name & NAME_FLIP_X ? sprite->columns - 1 - cell : cell;
        const uint32_t tile =
            (sprite->name + (uint32_t)(column * sprite->rows + y / TILE_SIDE)) & NAME_TILE;
        uint8_t row[TILE_SIDE];
        fetch_row(row, vdp, (sprite->name & ~(uint32_t)NAME_TILE) | tile, (uint32_t)y % TILE_SIDE);
        const int32_t x = sprite->raw_x - SPRITE_ORIGIN + cell * TILE_SIDE;
        if (x > -TILE_SIDE && x < CONSOLE_WIDTH)
            put_under(&pixels[x], row);
    }
}

static void scan_sprites(uint8_t *pixels, const mcd_vdp_t *vdp, chain_t *chain, int32_t line)
{
    int32_t sprites_left = LINE_SPRITES;
    int32_t cells_left = SCREEN_COLUMNS;
    bool can_mask = chain->ran_out;
    bool is_masked = false;
    for (size_t i = 0; i < chain->crossing_counts[line / TILE_SIDE]; i++) {
        link_t *sprite = &chain->links[chain->crossing[line / TILE_SIDE][i]];
        if (line < sprite->top || line >= sprite->top + sprite->rows * TILE_SIDE)
            continue;
        const int32_t columns = sprites_left-- > 0 ? min32(sprite->columns, cells_left) : 0;
        cells_left -= columns;
        sprite->is_cut |= columns < sprite->columns;
        is_masked |= can_mask && sprite->raw_x == 0;
        can_mask |= sprite->raw_x != 0;
        if (!is_masked)
            scan_sprite(pixels, vdp, sprite, line, columns);
    }
    chain->ran_out = cells_left == 0;
}

/* A later layer covers an earlier one, unless only the earlier has priority. */
static inline uint8_t cover(uint8_t under, uint8_t over)
{
    const uint8_t is_clear = (over & PIXEL_INK) == 0 ? 0xFF : 0;
    const uint8_t is_lower = (uint8_t)(~over & under & PIXEL_PRIORITY) != 0 ? 0xFF : 0;
    return (uint8_t)(over ^ ((over ^ under) & (is_clear | is_lower)));
}

colour_t mcd_shown_colour(uint32_t entry)
{
    return colour_of(mcd_dac_levels[entry >> 1 & 7], mcd_dac_levels[entry >> 5 & 7],
                     mcd_dac_levels[entry >> 9 & 7]);
}

int32_t mcd_scan(const mcd_vdp_t *vdp, const picture_t *picture)
{
    /* Two pixels are looked up at once. */
    colour_t colours[CRAM_COLOURS];
    colour_t pairs[CRAM_COLOURS * CRAM_COLOURS][2];
    for (size_t i = 0; i < CRAM_COLOURS; i++)
        colours[i] = mcd_shown_colour(vdp->cram[i]);
    for (size_t right = 0; right < CRAM_COLOURS; right++) {
        for (size_t left = 0; left < CRAM_COLOURS; left++) {
            pairs[right * CRAM_COLOURS + left][0] = colours[left];
            pairs[right * CRAM_COLOURS + left][1] = colours[right];
        }
    }
    plane_line_t cells[PLANES] = {{0}};
    chain_t chain = {.count = 0};
    follow_chain(&chain, vdp);
    for (uint32_t line = 0; line < CONSOLE_HEIGHT; line++) {
        uint8_t padded[TILE_SIDE + CONSOLE_WIDTH + TILE_SIDE] = {0};
        uint8_t *sprites = &padded[TILE_SIDE];
        const uint8_t *a = scan_plane(&cells[PLANE_A], vdp, PLANE_A, line);
        const uint8_t *b = scan_plane(&cells[PLANE_B], vdp, PLANE_B, line);
        const uint8_t backdrop = vdp->raster.backdrops[line] & PIXEL_COLOUR;
        scan_sprites(sprites, vdp, &chain, (int32_t)line);
        /* Apart from looking up the colours, so that compilers do many pixels at once. */
        for (size_t x = 0; x < CONSOLE_WIDTH; x++)
            sprites[x] = cover(cover(cover(backdrop, b[x]), a[x]), sprites[x]) & PIXEL_COLOUR;
        uint16_t indices[CONSOLE_WIDTH / 2];
        for (size_t i = 0; i < CONSOLE_WIDTH / 2; i++)
            indices[i] = (uint16_t)(sprites[2 * i + 1] * CRAM_COLOURS + sprites[2 * i]);
        colour_t *pixels = &picture->pixels[(size_t)line * CONSOLE_WIDTH];
#pragma GCC unroll 8
        for (size_t i = 0; i < CONSOLE_WIDTH / 2; i++)
            __builtin_memcpy(&pixels[2 * i], pairs[indices[i]], sizeof pairs[0]);
    }
    int32_t cut = 0;
    for (int32_t i = 0; i < chain.count; i++)
        cut += chain.links[i].is_cut;
    return cut;
}
