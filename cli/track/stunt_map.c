/* `track map` for a stunt track: the tiles from above, and the route over them. It draws a track
 * that cannot be raced too, since that is when a map helps most. */
#include "cli/track/stunt_map.h"

#include "cli/common/message.h"
#include "cli/common/overlay.h"
#include "engine/stunt/route.h"
#include "formats/content/look.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "formats/tiles/stunt_file.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 2400,
    HEIGHT = 1792,
    MARGIN = 392,
    TOP = 152,
    PAPER = 0x1B1E2E,
    MOST_LABELS = 32,
    MOST_ARROWS = 400
};

/* Heights are in metres; X and Z are in pixels. */
typedef struct {
    picture_t picture;
    double *heights;
    int32_t west, north, cells; /* the square that it shows */
    double pixels_per_metre;
    const theme_t *theme;
    overlay_t overlay;
} sheet_t;

static metres_t on_sheet(const sheet_t *sheet, vector_t place)
{
    return (metres_t){
        MARGIN + ((double)place.x / METRE - sheet->west * CELL_METRES) * sheet->pixels_per_metre,
        (double)place.y / METRE,
        TOP + ((double)place.z / METRE - sheet->north * CELL_METRES) * sheet->pixels_per_metre};
}

static double twice_area(metres_t a, metres_t b, metres_t c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static void put(const sheet_t *sheet, long x, long z, double height, colour_t colour)
{
    if (x < 0 || z < 0 || x >= WIDTH || z >= HEIGHT || height < sheet->heights[z * WIDTH + x])
        return;
    sheet->heights[z * WIDTH + x] = height;
    /* Higher is paler. */
    sheet->picture.pixels[z * WIDTH + x] =
        colour_shade(colour, PERCENT(88) + (ratio_t)(fmin(height, 90) * 0.007 * ONE));
}

static void draw_triangle(const sheet_t *sheet, metres_t a, metres_t b, metres_t c, colour_t colour)
{
    const double whole = twice_area(a, b, c);
    for (long z = lround(fmin(a.z, fmin(b.z, c.z)));
         z < lround(fmax(a.z, fmax(b.z, c.z))) && whole != 0; z++) {
        for (long x = lround(fmin(a.x, fmin(b.x, c.x))); x < lround(fmax(a.x, fmax(b.x, c.x)));
             x++) {
            const metres_t here = {(double)x + 0.5, 0, (double)z + 0.5};
            const double shares[3] = {twice_area(here, b, c) / whole,
                                      twice_area(a, here, c) / whole,
                                      twice_area(a, b, here) / whole};
            if (fmin(shares[0], fmin(shares[1], shares[2])) > -1e-9)
                put(sheet, x, z, shares[0] * a.y + shares[1] * b.y + shares[2] * c.y, colour);
        }
    }
}

static void draw_tile(const sheet_t *sheet, const tile_t *tile, const design_t *design)
{
    const vector_t origin = design_origin(design, tile);
    const bytes_t *faces =
        &design->faces[sheet->cells <= 2 * MOST_LABELS ? MESH_FINE : MESH_COARSE];
    for (size_t i = 0; i < COUNT_IN(*faces, draft_face_t); i++) {
        const draft_face_t *draft = &ITEMS_IN(*faces, draft_face_t)[i];
        const tile_face_t face = {
            .surface = (uint16_t)draft->paint.surface,
            .colour = {(uint16_t)(draft->paint.colour >> 16), (uint16_t)draft->paint.colour}};
        /* What is unseen stands for a prop. */
        const colour_t colour =
            face.surface == SURFACE_UNSEEN
                ? 0x28302C
                : surface_colour(sheet->theme, tile_surface(tile, &face), &face);
        metres_t corners[4];
        for (size_t k = 0; k < 4; k++)
            corners[k] = on_sheet(sheet, vector_add(origin, tile_offset(tile, draft->corners[k])));
        draw_triangle(sheet, corners[0], corners[1], corners[2], colour);
        draw_triangle(sheet, corners[0], corners[2], corners[3], colour);
        /* On a huge grid, a road is narrower than a pixel. */
        if (sheet->pixels_per_metre < 0.2)
            put(sheet, lround(corners[0].x), lround(corners[0].z), corners[0].y + 1, colour);
    }
}

static void frame_tiles(sheet_t *sheet, const site_t *site)
{
    int32_t east = 0;
    int32_t south = 0;
    sheet->west = sheet->north = site->occupants.size != 0 ? MAX_GRID_CELLS : 0;
    for (size_t i = 0; i < COUNT_IN(site->occupants, occupant_t); i++) {
        const occupant_t *cell = &ITEMS_IN(site->occupants, occupant_t)[i];
        sheet->west = min32(sheet->west, max32(cell->x - 1, 0));
        sheet->north = min32(sheet->north, max32(cell->z - 1, 0));
        east = max32(east, min32(cell->x + 2, site->width));
        south = max32(south, min32(cell->z + 2, site->depth));
    }
    sheet->cells = max32(max32(east - sheet->west, south - sheet->north), 4);
    sheet->pixels_per_metre = (double)(WIDTH - 2 * MARGIN) / (sheet->cells * CELL_METRES);
}

static int32_t in_hud(double pixels)
{
    return (int32_t)lround(pixels * HUD_HEIGHT / (HEIGHT * HUD_PIXEL));
}

static void draw_grid(sheet_t *sheet)
{
    const double cell_pixels = sheet->pixels_per_metre * CELL_METRES;
    const int32_t every = 1 + (sheet->cells - 1) / MOST_LABELS;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const double x = floor((i % WIDTH - MARGIN) / cell_pixels);
        const int32_t row = i / WIDTH;
        const double z = floor((row - TOP) / cell_pixels);
        const bool is_inside = fmin(x, z) >= 0 && fmax(x, z) < sheet->cells;
        const bool is_dark = ((int32_t)x / every + (int32_t)z / every) % 2 != 0;
        sheet->picture.pixels[i] = is_inside
                                       ? colour_shade(theme_colour(sheet->theme, THEME_GROUND),
                                                      is_dark ? PERCENT(78) : PERCENT(84))
                                       : PAPER;
    }
    for (int32_t i = 0; i < sheet->cells; i += every) {
        const double middle = (i + 0.5) * cell_pixels;
        overlay_text(&sheet->overlay, HUD_LEFT, 0, in_hud(MARGIN + middle), in_hud(TOP - 8), 2,
                     INK_CYAN, "%d", (int)(sheet->west + i));
        overlay_text(&sheet->overlay, HUD_LEFT, 1, in_hud(MARGIN - 10), in_hud(TOP + middle + 8), 2,
                     INK_CYAN, "%d", (int)(sheet->north + i));
    }
}

/* An arrowhead on each piece; the start's is green, and the finish's red. */
static void draw_route(const sheet_t *sheet, const world_t *world)
{
    const int32_t count = world->header->counts.pieces;
    for (int32_t piece = 0; piece < count; piece++) {
        const bool is_end = piece == 0 || piece == world->header->goal;
        const route_step_t step =
            route_step(world, (route_mark_t){piece, world->pieces[piece].points.count / 8});
        const metres_t at = on_sheet(sheet, step.from.at);
        const metres_t ahead = metres_unit((metres_t){step.direction.x, 0, step.direction.z});
        const metres_t tail = metres_move((metres_t){at.x, MAX_ALTITUDE, at.z}, ahead, -4);
        const double size = is_end ? 16 : 5;
        if (is_end || piece % (1 + count / MOST_ARROWS) == 0)
            draw_triangle(sheet, metres_move(tail, ahead, 2.2 * size),
                          metres_move(tail, (metres_t){-ahead.z, 0, ahead.x}, size),
                          metres_move(tail, (metres_t){ahead.z, 0, -ahead.x}, size),
                          is_end ? (piece == 0 ? 0x00C000 : 0xE00000) : 0xFFB000);
    }
}

static void draw(const site_t *site, const theme_t *theme, const char *name, const track_t *track,
                 const char *path, unsigned flags, fault_t *fault)
{
    sheet_t sheet = {{memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(colour_t)), WIDTH, HEIGHT},
                     memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(double)),
                     .theme = theme,
                     .overlay = overlay_open()};
    frame_tiles(&sheet, site);
    draw_grid(&sheet);
    for (size_t i = 0; i < COUNT_IN(site->tiles, tile_t); i++)
        draw_tile(&sheet, site_tile(site, i), site_design(site, i));
    hud_text(sheet.overlay.scene, HUD_LEFT, 8, 12, 7, INK_GOLD, name);
    if (track_is_stunt(track)) {
        draw_route(&sheet, &track->world);
        overlay_text(&sheet.overlay, HUD_RIGHT, 1, -8, 12, 5, INK_WHITE, "%.1f KM",
                     route_lap_length(&track->world) / (1000.0 * METRE));
    }
    png_file_write(path, flags, overlay_draw(&sheet.overlay, &sheet.picture), fault);
    overlay_close(&sheet.overlay);
    free(sheet.picture.pixels);
    free(sheet.heights);
}

void stunt_map(value_t root, const char *path, unsigned flags)
{
    fault_t *fault = root.document->fault;
    site_t *site = memory_zeroed(1, sizeof *site);
    const char *name = "";
    look_t look;
    if (stunt_file_read(site, root) &&
        value_text(value_at(root, "name"), TRACK_NAME_WORDS - 1, &name) &&
        look_read(&look, value_at(root, "theme"))) {
        fault_t flaw = {0};
        track_t track = {0};
        root.document->fault = &flaw;
        root.document->mappings_read = 0;
        if (!track_file_read(&track, root))
            message_say("it cannot be raced: %s", flaw.text);
        root.document->fault = fault;
        draw(site, &look.theme, name, &track, path, flags, fault);
        track_free(&track);
    }
    site_free(site);
    free(site);
}
