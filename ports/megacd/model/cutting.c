#include "ports/megacd/model/cutting.h"

enum { PIECE_SIDE = SPRITE_CELLS * TILE_SIDE };

/* The parts from one position to another, as bits. `parts` is how many a pixel spans. */
static uint32_t parts_between(int32_t first_pixel, int32_t end_pixel, int32_t parts, int32_t count)
{
    const int32_t first = min32(mul16(first_pixel, parts) >> 10, count - 1);
    const int32_t last = min32((mul16(end_pixel, parts) + end_pixel - 1) >> 10, count - 1);
    return (2U << last) - (1U << first);
}

static uint32_t band_mask(const cutting_t *cutting, int32_t y, int32_t height,
                          int32_t bands_per_line)
{
    const uint16_t *mask = mcd_art.masks[cutting->figure.cel - mcd_art.atlas.cels];
    uint32_t parts = 0;
    for (uint32_t bands = parts_between(y, y + height, bands_per_line, CEL_BANDS); bands != 0;
         bands >>= 1, mask++)
        parts |= bands & 1 ? *mask : 0;
    return parts;
}

static bool add_piece(cutting_t *cutting, int32_t x, int32_t y, int32_t width, int32_t height)
{
    if (cutting->count == MOST_PIECES)
        return false;
    cutting->pieces[cutting->count++] =
        (piece_t){(int16_t)x, (int16_t)y, (int16_t)width, (int16_t)height};
    cutting->tiles += mul16(cells_for(width), cells_for(height));
    cutting->lines += height;
    return true;
}

/* Each band of lines is cut into strips, and each strip loses its empty columns. */
static bool cut_in_bands(cutting_t *cutting)
{
    const figure_t *figure = &cutting->figure;
    const piece_t *shown = &cutting->shown;
    const int32_t parts_per_pixel = quotient16(CEL_PARTS << 10, (uint16_t)figure->width);
    const int32_t bands_per_line = quotient16(CEL_BANDS << 10, (uint16_t)figure->height);
    const int32_t columns = cells_for(shown->width);
    uint16_t column_parts[SCREEN_COLUMNS];
    for (int32_t column = 0; column < columns; column++) {
        const int32_t x = shown->x + column * TILE_SIDE;
        const int32_t from = figure->is_mirrored ? figure->width - x - TILE_SIDE : x;
        column_parts[column] =
            (uint16_t)parts_between(max32(from, 0), from + TILE_SIDE, parts_per_pixel, CEL_PARTS);
    }
    for (int32_t y = shown->y; y < shown->y + shown->height; y += PIECE_SIDE) {
        const int32_t height = min32(PIECE_SIDE, shown->y + shown->height - y);
        const uint32_t parts = band_mask(cutting, y, height, bands_per_line);
        for (int32_t strip = 0; strip < columns; strip += SPRITE_CELLS) {
            int32_t first = strip;
            int32_t end = min32(strip + SPRITE_CELLS, columns);
            while (first < end && (column_parts[first] & parts) == 0)
                first++;
            while (first < end && (column_parts[end - 1] & parts) == 0)
                end--;
            if (first < end &&
                !add_piece(cutting, shown->x + first * TILE_SIDE, y,
                           min32(end * TILE_SIDE, shown->width) - first * TILE_SIDE, height))
                return false;
        }
    }
    return true;
}

bool mcd_cut(cutting_t *cutting)
{
    const figure_t *figure = &cutting->figure;
    const int32_t x = max32(0, -figure->left);
    const int32_t y = max32(0, -figure->top);
    const int32_t width = min32(figure->width, CONSOLE_WIDTH - figure->left) - x;
    const int32_t height = figure->end_line - figure->top - y;
    cutting->shown = (piece_t){(int16_t)x, (int16_t)y, (int16_t)width, (int16_t)height};
    cutting->count = cutting->tiles = cutting->lines = 0;
    if (width <= PIECE_SIDE && height <= PIECE_SIDE)
        return add_piece(cutting, x, y, width, height);
    return cut_in_bands(cutting);
}

/* How a figure's pixels fall on its map, in 1/TRACE_STEP_ONE of a texel. */
typedef struct {
    int32_t u, v; /* at the middle of its first pixel */
    int32_t u_across, v_across, u_down, v_down;
} mapping_t;

static int32_t step_of(int32_t texels, int32_t pixels)
{
    return texels >= 16 * pixels ? INT16_MAX
                                 : quotient16((uint32_t)texels * TRACE_STEP_ONE, (uint16_t)pixels);
}

static mapping_t map_figure(const cutting_t *cutting)
{
    const figure_t *figure = &cutting->figure;
    const cel_t *cel = figure->cel;
    const int32_t across = step_of(cel->width, figure->width);
    const int32_t down = step_of(cel->height, figure->height);
    mapping_t mapping = {.u_across = figure->is_mirrored ? -across : across, .v_down = down};
    if (figure->turns) {
        const ratio_t sine = fixed_sin(cutting->roll);
        const ratio_t cosine = fixed_cos(cutting->roll);
        mapping = (mapping_t){0,
                              0,
                              fixed_mul(across, cosine),
                              -fixed_mul(across, sine),
                              fixed_mul(down, sine),
                              fixed_mul(down, cosine)};
    }
    /* The figure's middle falls on the cel's. */
    mapping.u =
        ((int32_t)(cel->data >> 8 & 0xFF) * 2 + cel->width) * (TRACE_STEP_ONE / 2) -
        (mul16(figure->width - 1, mapping.u_across) + mul16(figure->height - 1, mapping.u_down)) /
            2;
    mapping.v =
        ((int32_t)(cel->data & 0xFF) * 2 + cel->height) * (TRACE_STEP_ONE / 2) -
        (mul16(figure->width - 1, mapping.v_across) + mul16(figure->height - 1, mapping.v_down)) /
            2;
    return mapping;
}

static void clear_tile(uint16_t *words)
{
    for (size_t i = 0; i < TILE_WORDS; i++)
        words[i] = 0;
}

/* The ASIC stops at the piece's edge, since past it lies another cel. */
static void clear_margins(uint16_t *words, const piece_t *piece)
{
    const int32_t rows = cells_for(piece->height);
    for (int32_t x = TILE_SIDE; x < piece->width + TILE_SIDE; x += TILE_SIDE) {
        for (int32_t row = 1; row <= rows; row++, words += TILE_WORDS) {
            if (x > piece->width || row * TILE_SIDE > piece->height)
                clear_tile(words);
        }
    }
}

static void fade(uint16_t *words, int32_t tiles, const uint8_t *tables)
{
    enum { TABLE_BYTES = 256 };
    for (const uint16_t *end = &words[(size_t)tiles * TILE_WORDS]; words < end; words += 4) {
        for (size_t i = 0; i < 4; i++) {
            const uint8_t *table = &tables[i / 2 * TABLE_BYTES];
            words[i] = (uint16_t)(table[words[i] >> 8] << 8 | table[words[i] & 0xFF]);
        }
    }
}

void mcd_draw_pieces(mcd_painter_t *painter, const cutting_t *cutting, int32_t image)
{
    const mapping_t mapping = map_figure(cutting);
    uint32_t word = (uint32_t)image;
    for (const piece_t *piece = cutting->pieces; piece < cutting->pieces + cutting->count;
         piece++) {
        asic_job_t job = {
            .map = (uint16_t)((WORD_RAM_MAPS + (cutting->figure.cel->data >> 16) * MAP_WORDS) /
                              ASIC_ADDRESS_WORDS),
            .last_cell = (uint16_t)(cells_for(piece->height) - 1),
            .image = (uint16_t)(word / ASIC_ADDRESS_WORDS),
            .width = (uint16_t)piece->width,
            .height = (uint16_t)piece->height,
        };
        uint16_t *trace = mcd_take_traces(painter, &job);
        uint32_t u = (uint32_t)(mapping.u + mul16(piece->x, mapping.u_across) +
                                mul16(piece->y, mapping.u_down));
        uint32_t v = (uint32_t)(mapping.v + mul16(piece->x, mapping.v_across) +
                                mul16(piece->y, mapping.v_down));
        for (const uint16_t *end = &trace[(size_t)job.height * TRACE_WORDS]; trace < end;
             u += (uint32_t)mapping.u_down, v += (uint32_t)mapping.v_down) {
            *trace++ = (uint16_t)(u >> 8);
            *trace++ = (uint16_t)(v >> 8);
            *trace++ = (uint16_t)mapping.u_across;
            *trace++ = (uint16_t)mapping.v_across;
        }
        clear_margins(&painter->word_ram[word], piece);
        mcd_run_job(painter, &job);
        word += (uint32_t)mul16(cells_for(piece->width), job.last_cell + 1) * TILE_WORDS;
    }
    painter->tally.object_traces += cutting->lines;
    painter->tally.pieces += cutting->count;
    if (cutting->fade != NULL) {
        fade(&painter->word_ram[image], cutting->tiles, cutting->fade);
        painter->tally.faded_tiles += cutting->tiles;
    }
}
