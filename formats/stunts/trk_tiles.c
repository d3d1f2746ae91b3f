/* Turns the two grids of a Stunts track into a list of tiles. */
#include "formats/stunts/trk_grids.h"
#include "formats/yaml/text_writer.h"

#include <string.h>

enum { MAX_PIECE_CELLS = 4 };

typedef struct {
    int x, y;
} cell_t;

/* An element, and which cells of its footprint are its own. Bit N of a set is the Nth cell, row by
 * row from the north-west. */
typedef struct {
    cell_t at;
    trk_tile_t tile;
    trk_footprint_t footprint;
    unsigned all, owned;
    unsigned raised; /* the owned cells in which it stands on a hill */
} piece_t;

static bool is_on_grid(cell_t cell)
{
    return cell.x >= 0 && cell.x < TRK_SIDE && cell.y >= 0 && cell.y < TRK_SIDE;
}

static uint8_t element_at(const trk_grids_t *grids, cell_t cell)
{
    return is_on_grid(cell) ? grids->elements[(TRK_SIDE - 1 - cell.y) * TRK_SIDE + cell.x] : 0;
}

static uint8_t terrain_at(const trk_grids_t *grids, cell_t cell)
{
    return is_on_grid(cell) ? grids->terrain[cell.y * TRK_SIDE + cell.x] : 0;
}

static cell_t cell_of(const piece_t *piece, int index)
{
    return (cell_t){piece->at.x + index % piece->footprint.width,
                    piece->at.y + index / piece->footprint.width};
}

/* The game looks only at the cell that a car or the route is in. That cell belongs to a large piece
 * if it holds the piece's code or the right filler, and is no slope. Its own terrain gives the
 * height. */
static piece_t piece_at(const trk_grids_t *grids, cell_t at)
{
    const uint8_t element = element_at(grids, at);
    piece_t piece = {at, trk_element(element, terrain_at(grids, at)),
                     .footprint = trk_footprint(element)};
    const int count = piece.footprint.width * piece.footprint.depth;
    unsigned hollows = 0;
    for (int i = 0; i < count && piece.tile.model != NULL; i++) {
        const cell_t cell = cell_of(&piece, i);
        const uint8_t terrain = terrain_at(grids, cell);
        piece.all |= 1U << i;
        if ((i != 0 && element_at(grids, cell) != trk_filler(cell.x - at.x, cell.y - at.y)) ||
            (count > 1 && trk_is_slope(terrain)))
            continue;
        piece.owned |= 1U << i;
        piece.raised |= terrain == TRK_HILLTOP ? 1U << i : 0;
        hollows |= trk_is_hollow(terrain) ? 1U << i : 0;
    }
    piece.raised |= piece.raised != 0 ? hollows : 0;
    return piece;
}

/* All but the closing brace. */
static void write_tile(bytes_t *yaml, trk_tile_t tile, cell_t first, int last_x, bool is_on_hill)
{
    static const char *const facings[] = {"", ", facing: east", ", facing: south",
                                          ", facing: west"};
    yaml_add_text(yaml, "  - {at: [%d, %d]", first.x, first.y);
    if (last_x != first.x)
        yaml_add_text(yaml, ", to: [%d, %d]", last_x, first.y);
    yaml_add_text(yaml, ", model: %s%s%s%s%s", tile.model,
                  facings[strcspn("NESW", (char[]){tile.facing, '\0'})],
                  is_on_hill ? ", height: 1" : "", tile.surface != NULL ? ", surface: " : "",
                  tile.surface != NULL ? tile.surface : "");
}

static void write_terrain(bytes_t *yaml, const trk_grids_t *grids, int y)
{
    for (int x = 0, last = 0; x < TRK_SIDE; x = ++last) {
        const uint8_t terrain = terrain_at(grids, (cell_t){x, y});
        while (last + 1 < TRK_SIDE && terrain_at(grids, (cell_t){last + 1, y}) == terrain)
            last++;
        if (trk_terrain(terrain).model == NULL)
            continue;
        write_tile(yaml, trk_terrain(terrain), (cell_t){x, y}, last, false);
        yaml_add_text(yaml, "}\n");
    }
}

static void write_part(bytes_t *yaml, const piece_t *piece, unsigned cells, bool is_on_hill)
{
    const char *separator = ", omit: [";
    if (cells == 0)
        return;
    write_tile(yaml, piece->tile, piece->at, piece->at.x, is_on_hill);
    for (int i = 0; i < MAX_PIECE_CELLS; i++) {
        if (((piece->all & ~cells) >> i & 1) == 0)
            continue;
        yaml_add_text(yaml, "%s[%d, %d]", separator, cell_of(piece, i).x - piece->at.x,
                      cell_of(piece, i).y - piece->at.y);
        separator = ", ";
    }
    yaml_add_text(yaml, "%s}\n", cells != piece->all ? "]" : "");
}

void trk_write_tiles(bytes_t *yaml, const trk_grids_t *grids)
{
    for (int y = 0; y < TRK_SIDE; y++)
        write_terrain(yaml, grids, y);
    for (int i = 0; i < TRK_SIDE * TRK_SIDE; i++) {
        const piece_t piece = piece_at(grids, (cell_t){i % TRK_SIDE, i / TRK_SIDE});
        write_part(yaml, &piece, piece.owned & ~piece.raised, false);
        write_part(yaml, &piece, piece.raised, true);
    }
}

static bool is_stray_filler(const trk_grids_t *grids, cell_t cell)
{
    for (int i = 1; i < MAX_PIECE_CELLS; i++) {
        const int east = i % 2;
        const int south = i / 2;
        const trk_footprint_t owner =
            trk_footprint(element_at(grids, (cell_t){cell.x - east, cell.y - south}));
        if (element_at(grids, cell) == trk_filler(east, south))
            return east >= owner.width || south >= owner.depth;
    }
    return false;
}

static void write_lost_cells(bytes_t *yaml, const trk_grids_t *grids, const piece_t *piece)
{
    for (int i = 0; i < MAX_PIECE_CELLS; i++) {
        const cell_t cell = cell_of(piece, i);
        if (((piece->all & ~piece->owned) >> i & 1) == 0)
            continue;
        yaml_add_text(yaml,
                      "# Left out, as in Stunts: cell %d,%d of the '%s' at %d,%d, which %s.\n",
                      cell.x, cell.y, piece->tile.model, piece->at.x, piece->at.y,
                      trk_is_slope(terrain_at(grids, cell)) ? "is a slope" : "lacks its filler");
    }
}

void trk_write_omissions(bytes_t *yaml, const trk_grids_t *grids)
{
    for (int i = 0; i < TRK_SIDE * TRK_SIDE; i++) {
        const cell_t cell = {i % TRK_SIDE, i / TRK_SIDE};
        const piece_t piece = piece_at(grids, cell);
        const char *model_on_plain = trk_element(element_at(grids, cell), 0).model;
        if (is_stray_filler(grids, cell))
            yaml_add_text(yaml,
                          "# Left out: the filler at %d,%d, which belongs to no large piece.\n",
                          cell.x, cell.y);
        if (model_on_plain != NULL && piece.tile.model == NULL)
            yaml_add_text(yaml,
                          "# Left out, as in Stunts: the '%s' at %d,%d, which is on a slope.\n",
                          model_on_plain, cell.x, cell.y);
        write_lost_cells(yaml, grids, &piece);
    }
}
