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
    mcd_pieces_t *cut = &split->cut;
    const int16_t rows = (int16_t)mcd_cells_for(height);
    cut->pieces[cut->count++] = (mcd_piece_t){
        (int16_t)(shown->x + first * TILE_SIDE), (int16_t)y,
        (int16_t)(min32(end * TILE_SIDE, shown->width) - first * TILE_SIDE), (int16_t)height};
    cut->tiles = (int16_t)(cut->tiles + mul16(end - first, rows));
    cut->lines = (int16_t)(cut->lines + rows * TILE_SIDE);
    cut->sprites = (int16_t)(cut->sprites + ((end - 1) >> 2) - (first >> 2) + 1);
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

static const uint16_t *masks_of(const placed_bitmap_t *placed)
{
    const atlas_t *own = placed_own_atlas(placed);
    return own != NULL
               ? (const uint16_t *)own->own_data + (placed->bitmap - own->bitmaps) * BITMAP_BANDS
               : mcd_art.masks[placed->bitmap - mcd_art.atlas.bitmaps];
}

/* Each band of lines loses its empty columns. */
static bool split_in_bands(mcd_split_t *split, int32_t most_tiles)
{
    const mcd_piece_t *shown = &split->shown;
    const uint16_t *masks = masks_of(&split->placed);
    const int32_t band_per_line = part_per_pixel(BITMAP_BANDS, split->placed.height);
    const int32_t end_y = shown->y + shown->height;
    const int32_t columns = mcd_cells_for(shown->width);
    uint16_t column_parts[SCREEN_COLUMNS];
    find_column_parts(column_parts, split, columns);
    int32_t band = mul16(shown->y, band_per_line >> 6) << 6;
    for (int32_t y = shown->y; y < end_y && split->cut.tiles <= most_tiles; y += BAND_LINES) {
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
            if (split->cut.count == MOST_PIECES)
                return false;
            add_piece(split, first, column, y, min32(BAND_LINES, end_y - y));
        }
    }
    return true;
}

void mcd_clip_sprite(mcd_split_t *split)
{
    const placed_bitmap_t *placed = &split->placed;
    const int32_t x = max32(0, -placed->left);
    const int32_t y = max32(0, -placed->top);
    const int32_t width = min32(placed->width, CONSOLE_WIDTH - placed->left) - x;
    const int32_t height = placed->end_line - placed->top - y;
    split->shown = (mcd_piece_t){(int16_t)x, (int16_t)y, (int16_t)width, (int16_t)height};
}

bool mcd_split_sprite(mcd_split_t *split, int32_t most_tiles)
{
    enum { THIN = 2 * TILE_SIDE }; /* too thin for its masks to be worth a look */
    const mcd_piece_t *shown = &split->shown;
    split->cut.count = split->cut.tiles = split->cut.lines = split->cut.sprites = 0;
    if (shown->width <= THIN || (shown->width <= STRIP_WIDTH && shown->height <= BAND_LINES)) {
        for (int32_t y = shown->y, end = y + shown->height; y < end; y += BAND_LINES)
            add_piece(split, 0, mcd_cells_for(shown->width), y, min32(BAND_LINES, end - y));
    } else if (mcd_cells_for(shown->height) > most_tiles || !split_in_bands(split, most_tiles)) {
        return false;
    }
    return split->cut.tiles <= most_tiles;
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

static void set_traces(bitmap_traces_t *traces, const mapping_t *mapping, const mcd_piece_t *piece)
{
    int32_t u = mapping->u + mul16(piece->x, mapping->u_across);
    int32_t v = mapping->v + mul16(piece->y, mapping->v_down);
    if (mapping->u_down != 0 || mapping->v_across != 0) {
        u += mul16(piece->y, mapping->u_down);
        v += mul16(piece->x, mapping->v_across);
    }
    traces->u = (uint32_t)u << 8;
    traces->v = (uint32_t)v << 8;
    traces->u_down = (uint32_t)mapping->u_down << 8;
    traces->v_down = (uint32_t)mapping->v_down << 8;
    traces->u_across = (uint16_t)mapping->u_across;
    traces->v_across = (uint16_t)mapping->v_across;
    traces->lines = (uint16_t)piece->height;
    traces->detour = 0;
    /* The row above stands in, unless there is none. */
    if (abs32(mapping->u_across) <= TRACE_SMALL_STEP && mapping->v_across == 0 &&
        u > v - TRACE_STEP_ONE && u < v + mul16(piece->height, mapping->v_down) + TRACE_STEP_ONE)
        traces->detour = (u ^ mapping->v) < TRACE_STEP_ONE ? TRACE_START_ONE : -TRACE_START_ONE;
}

void mcd_draw_pieces(mcd_painter_t *painter, const mcd_split_t *split, int32_t image)
{
    mapping_t mapping;
    map_bitmap(&mapping, split);
    const uint16_t map =
        asic_address(WORD_RAM_MAPS + (int32_t)(split->placed.bitmap->data >> 16) * MAP_WORDS);
    mcd_command_t *command = painter->list.end;
    int32_t word = image;
    for (const mcd_piece_t *piece = split->cut.pieces, *end = piece + split->cut.count; piece < end;
         piece++, command++) {
        const int32_t rows = mcd_cells_for(piece->height);
        asic_job_t *job = &command->job;
        command->kind = COMMAND_BITMAP;
        job->priority = job->size = job->offset = 0;
        job->map = map;
        job->last_cell = (uint16_t)(rows - 1);
        job->image = asic_address(word);
        job->width = (uint16_t)piece->width;
        job->height = (uint16_t)(rows * TILE_SIDE);
        word += mul16(mcd_cells_for(piece->width), rows * TILE_WORDS);
        set_traces(&command->bitmap, &mapping, piece);
        /* The ASIC stops at the piece's right edge, since past it lies another bitmap. */
        command->bitmap.blank = (piece->width & (TILE_SIDE - 1)) != 0
                                    ? &painter->word_ram[word - rows * TILE_WORDS]
                                    : NULL;
        mcd_count_job(painter, job);
    }
    display_list_submit(&painter->list, command);
    painter->stats.objects++;
    painter->stats.object_traces += split->cut.lines;
    if (split->fade != NULL && split->cut.tiles != 0) {
        mcd_add_tiles_command(painter, COMMAND_FADE, image, split->fade, split->cut.tiles);
        painter->stats.faded_tiles += split->cut.tiles;
    }
}
