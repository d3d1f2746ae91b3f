#include "ports/megacd/model/sprite_split.h"

enum { BAND_LINES = SPRITE_CELLS * TILE_SIDE, PART_ONE = 1 << 16 };

/* The bits of a mask from the part that holds one position to the part that holds a later one. */
static inline uint16_t parts_between(int32_t first, int32_t last)
{
    static const uint16_t from[BITMAP_PARTS + 1] = {0xFFFF, 0xFFFE, 0xFFFC, 0xFFF8, 0xFFF0, 0xFFE0,
                                                    0xFFC0, 0xFF80, 0xFF00, 0xFE00, 0xFC00, 0xF800,
                                                    0xF000, 0xE000, 0xC000, 0x8000, 0};
    return (uint16_t)(from[(uint32_t)max32(first, 0) / PART_ONE] &
                      ~from[(uint32_t)min32(last + PART_ONE, BITMAP_PARTS * PART_ONE) / PART_ONE]);
}

/* Of `count` parts, how much each of so many pixels spans, or a very little more. */
static int32_t part_per_pixel(int32_t count, int32_t pixels)
{
    return (quotient16((uint32_t)count << 10, (uint16_t)pixels) + 1) << 6;
}

/* Of the shown part's columns from `first` up to `end`. */
static inline void add_piece(mcd_split_t *split, int32_t first, int32_t end, int32_t y,
                             int32_t height)
{
    const mcd_piece_t *shown = &split->shown;
    split->pieces[split->count++] = (mcd_piece_t){
        (int16_t)(shown->x + first * TILE_SIDE), (int16_t)y,
        (int16_t)(min32(end * TILE_SIDE, shown->width) - first * TILE_SIDE), (int16_t)height};
    split->tiles += mul16(end - first, mcd_cells_for(height));
    split->lines += (height + TILE_SIDE - 1) & -TILE_SIDE;
    split->sprites += ((end - 1) >> 2) - (first >> 2) + 1;
}

static void find_column_parts(uint16_t parts[], const mcd_split_t *split, int32_t columns)
{
    const placed_bitmap_t *placed = &split->placed;
    const int32_t span = part_per_pixel(BITMAP_PARTS, placed->width) * TILE_SIDE;
    const int32_t first =
        placed->is_mirrored ? placed->width - split->shown.x - TILE_SIDE : split->shown.x;
    const int32_t step = placed->is_mirrored ? -span : span;
    int32_t at = mul16(first, span >> 9) * (1 << 6);
    for (const uint16_t *end = parts + columns; parts < end; at += step)
        *parts++ = parts_between(min32(at, BITMAP_PARTS * PART_ONE - 1), at + span);
}

/* Each band of lines loses its empty columns. */
static bool split_in_bands(mcd_split_t *split, int32_t most_tiles)
{
    const mcd_piece_t *shown = &split->shown;
    const uint16_t *masks = mcd_art.masks[split->placed.bitmap - mcd_art.atlas.bitmaps];
    const int32_t band_per_line = part_per_pixel(BITMAP_BANDS, split->placed.height);
    const int32_t end_y = shown->y + shown->height;
    const int32_t columns = mcd_cells_for(shown->width);
    uint16_t column_parts[SCREEN_COLUMNS];
    find_column_parts(column_parts, split, columns);
    int32_t band = mul16(shown->y, band_per_line >> 6) << 6;
    for (int32_t y = shown->y; y < end_y && split->tiles <= most_tiles; y += BAND_LINES) {
        const uint16_t *mask = &masks[min32(band >> 16, BITMAP_BANDS - 1)];
        uint16_t parts = 0;
        band += band_per_line * BAND_LINES;
        for (const uint16_t *last = &masks[min32(band >> 16, BITMAP_BANDS - 1)]; mask <= last;
             mask++)
            parts |= *mask;
        for (int32_t column = 0; column < columns; column++) {
            const int32_t first = column;
            while (column < columns && (column_parts[column] & parts) != 0)
                column++;
            if (column == first)
                continue;
            if (split->count == MOST_PIECES)
                return false;
            add_piece(split, first, column, y, min32(BAND_LINES, end_y - y));
        }
    }
    return true;
}

bool mcd_split_sprite(mcd_split_t *split, int32_t most_tiles)
{
    const placed_bitmap_t *placed = &split->placed;
    const int32_t x = max32(0, -placed->left);
    const int32_t y = max32(0, -placed->top);
    const int32_t width = min32(placed->width, CONSOLE_WIDTH - placed->left) - x;
    const int32_t height = placed->end_line - placed->top - y;
    split->shown = (mcd_piece_t){(int16_t)x, (int16_t)y, (int16_t)width, (int16_t)height};
    split->count = split->tiles = split->lines = split->sprites = 0;
    if (width <= STRIP_WIDTH && height <= BAND_LINES)
        add_piece(split, 0, mcd_cells_for(width), y, height);
    else if (mcd_cells_for(height) > most_tiles || !split_in_bands(split, most_tiles))
        return false;
    return split->tiles <= most_tiles;
}

/* How a bitmap's pixels fall on its map, in 1/TRACE_STEP_ONE of a texel. */
typedef struct {
    int32_t u, v; /* at the middle of its first pixel */
    int32_t u_across, v_across, u_down, v_down;
} mapping_t;

static int32_t step_of(int32_t texels, int32_t pixels)
{
    return texels >= 16 * pixels ? INT16_MAX
                                 : quotient16((uint32_t)texels * TRACE_STEP_ONE, (uint16_t)pixels);
}

static void map_bitmap(mapping_t *mapping, const mcd_split_t *split)
{
    const placed_bitmap_t *placed = &split->placed;
    const atlas_bitmap_t *bitmap = placed->bitmap;
    const int32_t across = step_of(bitmap->width, placed->width);
    const int32_t down = step_of(bitmap->height, placed->height);
    const int32_t left = (int32_t)(bitmap->data & 0xFF00) * (TRACE_STEP_ONE >> 8);
    const int32_t top = (int32_t)(bitmap->data & 0xFF) * TRACE_STEP_ONE;
    if (!placed->turns) {
        *mapping = (mapping_t){left + (across >> 1), top + (down >> 1), across, 0, 0, down};
        if (placed->is_mirrored) {
            mapping->u = left + bitmap->width * TRACE_STEP_ONE - (across >> 1) - 1;
            mapping->u_across = -across;
        }
        return;
    }
    /* It rotates about its middle. */
    const ratio_t sine = fixed_sin(split->roll);
    const ratio_t cosine = fixed_cos(split->roll);
    *mapping = (mapping_t){0,
                           0,
                           fixed_mul(across, cosine),
                           -fixed_mul(across, sine),
                           fixed_mul(down, sine),
                           fixed_mul(down, cosine)};
    mapping->u =
        left + (bitmap->width * TRACE_STEP_ONE - mul16(placed->width - 1, mapping->u_across) -
                mul16(placed->height - 1, mapping->u_down)) /
                   2;
    mapping->v =
        top + (bitmap->height * TRACE_STEP_ONE - mul16(placed->width - 1, mapping->v_across) -
               mul16(placed->height - 1, mapping->v_down)) /
                  2;
}

/* Both of a trace's steps, which a 68000 can then store at once. */
typedef struct {
    uint16_t across, down;
} steps_t;

static inline void set_trace(uint16_t *trace, uint16_t x, uint16_t y, steps_t steps)
{
    trace[TRACE_X] = x;
    trace[TRACE_Y] = y;
    *(steps_t *)&trace[TRACE_STEP_X] = steps;
}

/* Lines past the piece's foot are traced across nothing, which clears them. */
static void trace_piece(uint16_t *trace, const mapping_t *mapping, const mcd_piece_t *piece)
{
    const steps_t steps = {(uint16_t)mapping->u_across, (uint16_t)mapping->v_across};
    const uint16_t *end = &trace[(size_t)mcd_cells_for(piece->height) * TILE_SIDE * TRACE_WORDS];
    const uint16_t *foot = &trace[(size_t)piece->height * TRACE_WORDS];
    /* With the trace's own unit in the high word. */
    uint32_t u = (uint32_t)(mapping->u + mul16(piece->x, mapping->u_across)) << 8;
    uint32_t v = (uint32_t)(mapping->v + mul16(piece->y, mapping->v_down)) << 8;
    const uint32_t v_down = (uint32_t)mapping->v_down << 8;
    if (mapping->u_down != 0 || mapping->v_across != 0) {
        u += (uint32_t)mul16(piece->y, mapping->u_down) << 8;
        v += (uint32_t)mul16(piece->x, mapping->v_across) << 8;
        for (; trace < foot; trace += TRACE_WORDS, u += (uint32_t)mapping->u_down << 8, v += v_down)
            set_trace(trace, (uint16_t)(u >> 16), (uint16_t)(v >> 16), steps);
    }
    for (const uint16_t x = (uint16_t)(u >> 16); trace < foot; trace += TRACE_WORDS, v += v_down)
        set_trace(trace, x, (uint16_t)(v >> 16), steps);
    for (; trace < end; trace += TRACE_WORDS) {
        trace[TRACE_Y] = TRACE_NOWHERE;
        trace[TRACE_STEP_Y] = 0;
    }
}

/* The ASIC stops at the piece's right edge, since past it lies another bitmap. */
static void clear_last_column(uint16_t *end, int32_t rows)
{
    typedef struct {
        uint16_t words[TILE_WORDS];
    } drawn_tile_t;
    for (drawn_tile_t *tile = (drawn_tile_t *)end - rows; tile < (drawn_tile_t *)end; tile++)
        *tile = (drawn_tile_t){{0}};
}

/* Both bytes of a word take the same table, so their order does not matter. */
static void fade(uint16_t *words, int32_t tiles, const uint8_t *even_table)
{
    enum { TABLE_BYTES = 256, ROW_BYTES = 4 };
    const uint8_t *odd_table = even_table + TABLE_BYTES;
    const uint8_t *end = (uint8_t *)&words[(size_t)tiles * TILE_WORDS];
    for (uint8_t *byte = (uint8_t *)words; byte < end;) {
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_BYTES; i++, byte++)
            *byte = even_table[*byte];
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_BYTES; i++, byte++)
            *byte = odd_table[*byte];
    }
}

void mcd_draw_pieces(mcd_painter_t *painter, const mcd_split_t *split, int32_t image)
{
    mapping_t mapping;
    map_bitmap(&mapping, split);
    asic_job_t job = {.map = asic_address(WORD_RAM_MAPS +
                                          (int32_t)(split->placed.bitmap->data >> 16) * MAP_WORDS)};
    int32_t word = image;
    for (const mcd_piece_t *piece = split->pieces, *end = piece + split->count; piece < end;
         piece++) {
        const int32_t rows = mcd_cells_for(piece->height);
        job.last_cell = (uint16_t)(rows - 1);
        job.image = asic_address(word);
        job.width = (uint16_t)piece->width;
        job.height = (uint16_t)(rows * TILE_SIDE);
        word += mul16(mcd_cells_for(piece->width), rows * TILE_WORDS);
        trace_piece(mcd_take_traces(painter, &job), &mapping, piece);
        if ((piece->width & (TILE_SIDE - 1)) != 0)
            clear_last_column(&painter->word_ram[word], rows);
        mcd_run_job(painter, &job);
    }
    painter->stats.object_traces += split->lines;
    if (split->fade != NULL) {
        asic_await();
        fade(&painter->word_ram[image], split->tiles, split->fade);
        painter->stats.faded_tiles += split->tiles;
    }
}
