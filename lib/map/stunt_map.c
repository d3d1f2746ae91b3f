/* The map of a stunt track: the tiles from above, and the route over them. It draws a track that
 * cannot be raced too, since that is when a map helps most. */
#include "engine/race/geometry.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "formats/road_track/theme.h"
#include "formats/tiles/stunt_file.h"
#include "formats/track_loader/track_file.h"
#include "lib/map/map.h"
#include "lib/outing/stage_corners.h"
#include "lib/render/overlay.h"

#include <math.h>

enum {
    WIDTH = 2400,
    HEIGHT = 1792,
    MARGIN = 392,
    TOP = 152,
    BACKGROUND = 0x1B1E2E,
    MAX_LABELS = 32,
    MAX_CORNER_NUMBERS = 60,
    MAX_ARROWS = 400
};

/* Heights are in metres; X and Z are in pixels. */
typedef struct {
    picture_t picture;
    double *heights;
    int32_t west, north, cells; /* the square that it shows */
    double pixels_per_metre;
    const theme_t *theme;
    overlay_t overlay;
} canvas_t;

static dvec3_t to_canvas(const canvas_t *canvas, vector_t place)
{
    return (dvec3_t){
        MARGIN + ((double)place.x / METRE - canvas->west * CELL_METRES) * canvas->pixels_per_metre,
        (double)place.y / METRE,
        TOP + ((double)place.z / METRE - canvas->north * CELL_METRES) * canvas->pixels_per_metre};
}

static double twice_area(dvec3_t a, dvec3_t b, dvec3_t c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static void put_pixel(const canvas_t *canvas, long x, long z, double height, colour_t colour)
{
    if (x < 0 || z < 0 || x >= WIDTH || z >= HEIGHT || height < canvas->heights[z * WIDTH + x])
        return;
    canvas->heights[z * WIDTH + x] = height;
    /* Higher is paler. */
    canvas->picture.pixels[z * WIDTH + x] =
        colour_shade(colour, PERCENT(88) + (ratio_t)(fmin(height, 90) * 0.007 * ONE));
}

static void draw_triangle(const canvas_t *canvas, dvec3_t a, dvec3_t b, dvec3_t c, colour_t colour)
{
    const double whole = twice_area(a, b, c);
    for (long z = lround(fmin(a.z, fmin(b.z, c.z)));
         z < lround(fmax(a.z, fmax(b.z, c.z))) && whole != 0; z++) {
        for (long x = lround(fmin(a.x, fmin(b.x, c.x))); x < lround(fmax(a.x, fmax(b.x, c.x)));
             x++) {
            const dvec3_t here = {(double)x + 0.5, 0, (double)z + 0.5};
            const double shares[3] = {twice_area(here, b, c) / whole,
                                      twice_area(a, here, c) / whole,
                                      twice_area(a, b, here) / whole};
            if (fmin(shares[0], fmin(shares[1], shares[2])) > -1e-9)
                put_pixel(canvas, x, z, shares[0] * a.y + shares[1] * b.y + shares[2] * c.y,
                          colour);
        }
    }
}

static void draw_face(const canvas_t *canvas, const tile_t *tile, vector_t origin,
                      const tile_face_t *face, const short_vector_t points[4])
{
    /* An invisible face is a prop's collider. */
    const colour_t colour = face->surface == SURFACE_UNSEEN
                                ? 0x28302C
                                : surface_colour(canvas->theme, tile_surface(tile, face), face);
    dvec3_t corners[4];
    for (size_t k = 0; k < 4; k++)
        corners[k] = to_canvas(canvas, vector_add(origin, tile_offset(tile, points[k])));
    draw_triangle(canvas, corners[0], corners[1], corners[2], colour);
    draw_triangle(canvas, corners[0], corners[2], corners[3], colour);
    /* On a huge grid, a road is narrower than a pixel. */
    if (canvas->pixels_per_metre < 0.2)
        put_pixel(canvas, lround(corners[0].x), lround(corners[0].z), corners[0].y + 1, colour);
}

static size_t mesh_for(const canvas_t *canvas)
{
    return canvas->cells <= 2 * MAX_LABELS ? MESH_FINE : MESH_COARSE;
}

static void draw_parsed_tile(const canvas_t *canvas, const tile_t *tile,
                             const parsed_model_t *model)
{
    const vector_t origin = parsed_model_origin(model, tile);
    const bytes_t *faces = &model->faces[mesh_for(canvas)];
    for (size_t i = 0; i < COUNT_IN(*faces, parsed_face_t); i++) {
        const parsed_face_t *parsed = &ITEMS_IN(*faces, parsed_face_t)[i];
        const tile_face_t face = {
            .surface = (uint16_t)parsed->paint.surface,
            .colour = {(uint16_t)(parsed->paint.colour >> 16), (uint16_t)parsed->paint.colour}};
        draw_face(canvas, tile, origin, &face, parsed->corners);
    }
}

static void draw_compiled_tile(const canvas_t *canvas, const tile_t *tile, const world_t *world)
{
    const tile_model_t *model = &world->models[tile->model];
    const index_range_t clusters = model->clusters[mesh_for(canvas)];
    for (size_t i = 0; i < clusters.count; i++) {
        const cluster_t *cluster = &world->clusters[clusters.first + i];
        for (size_t k = 0; k < cluster->face_count; k++) {
            const tile_face_t *face = &world->faces[cluster->first_face + k];
            short_vector_t points[4];
            for (size_t corner = 0; corner < 4; corner++)
                points[corner] = world->vertices[face->corners[corner]];
            draw_face(canvas, tile, tile_origin(tile, model), face, points);
        }
    }
}

/* The cells that have tiles, on a grid of some size. */
typedef struct {
    const cell_entry_t *cells;
    size_t count;
    int32_t width, depth;
} occupied_t;

static void fit_view(canvas_t *canvas, occupied_t grid)
{
    int32_t east = 0;
    int32_t south = 0;
    canvas->west = canvas->north = grid.count != 0 ? MAX_GRID_CELLS : 0;
    for (size_t i = 0; i < grid.count; i++) {
        const cell_entry_t *cell = &grid.cells[i];
        canvas->west = min32(canvas->west, max32(cell->x - 1, 0));
        canvas->north = min32(canvas->north, max32(cell->z - 1, 0));
        east = max32(east, min32(cell->x + 2, grid.width));
        south = max32(south, min32(cell->z + 2, grid.depth));
    }
    canvas->cells = max32(max32(east - canvas->west, south - canvas->north), 4);
    canvas->pixels_per_metre = (double)(WIDTH - 2 * MARGIN) / (canvas->cells * CELL_METRES);
}

static int32_t in_hud(double pixels)
{
    return (int32_t)lround(pixels * HUD_HEIGHT / (HEIGHT * HUD_PIXEL));
}

static void draw_grid(canvas_t *canvas)
{
    const double cell_pixels = canvas->pixels_per_metre * CELL_METRES;
    const int32_t every = 1 + (canvas->cells - 1) / MAX_LABELS;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const double x = floor((i % WIDTH - MARGIN) / cell_pixels);
        const int32_t row = i / WIDTH;
        const double z = floor((row - TOP) / cell_pixels);
        const bool is_inside = fmin(x, z) >= 0 && fmax(x, z) < canvas->cells;
        const bool is_dark = ((int32_t)x / every + (int32_t)z / every) % 2 != 0;
        canvas->picture.pixels[i] = is_inside
                                        ? colour_shade(theme_colour(canvas->theme, THEME_GROUND),
                                                       is_dark ? PERCENT(78) : PERCENT(84))
                                        : BACKGROUND;
    }
    for (int32_t i = 0; i < canvas->cells; i += every) {
        const double middle = (i + 0.5) * cell_pixels;
        overlay_text(&canvas->overlay, HUD_LEFT, 0, in_hud(MARGIN + middle), in_hud(TOP - 8), 2,
                     INK_CYAN, "%d", (int)(canvas->west + i));
        overlay_text(&canvas->overlay, HUD_LEFT, 1, in_hud(MARGIN - 10), in_hud(TOP + middle + 8),
                     2, INK_CYAN, "%d", (int)(canvas->north + i));
    }
}

/* An arrowhead on each piece; the start's is green, and the finish's red. */
static void draw_route(const canvas_t *canvas, const world_t *world)
{
    const int32_t count = world->header->counts.pieces;
    for (int32_t piece = 0; piece < count; piece++) {
        const bool is_end = piece == 0 || piece == world->header->goal;
        const route_step_t step =
            route_step(world, (route_mark_t){piece, world->pieces[piece].points.count / 8});
        const dvec3_t at = to_canvas(canvas, step.from.at);
        const dvec3_t ahead = dvec3_unit((dvec3_t){step.direction.x, 0, step.direction.z});
        const dvec3_t tail = dvec3_move((dvec3_t){at.x, MAX_ALTITUDE, at.z}, ahead, -4);
        const double size = is_end ? 16 : 5;
        if (is_end || piece % (1 + count / MAX_ARROWS) == 0)
            draw_triangle(canvas, dvec3_move(tail, ahead, 2.2 * size),
                          dvec3_move(tail, (dvec3_t){-ahead.z, 0, ahead.x}, size),
                          dvec3_move(tail, (dvec3_t){ahead.z, 0, -ahead.x}, size),
                          is_end ? (piece == 0 ? 0x00C000 : 0xE00000) : 0xFFB000);
    }
}

static dvec3_t centre_line_at(const canvas_t *canvas, const setup_t *setup, length_t distance)
{
    int64_t at[3];
    geometry_of(SIMULATION_STUNT)
        ->centre_line(at, &(track_cursor_t){0}, setup, &(state_t){0}, 0, distance);
    return to_canvas(canvas, (vector_t){(length_t)at[0], 0, (length_t)at[2]});
}

/* Each stands outside its corner. */
static void add_corner_numbers(canvas_t *canvas, const track_t *track)
{
    const setup_t setup = {.event = {SIMULATION_STUNT, .mode = MODE_TRIAL}, .track = *track};
    for (stage_corner_t corner = {0};
         stage_corner_next(&corner, track, 0) && corner.number <= MAX_CORNER_NUMBERS;) {
        const length_t apex = corner.entry + (corner.exit - corner.entry) / 2;
        const dvec3_t at = centre_line_at(canvas, &setup, apex);
        const dvec3_t next = centre_line_at(canvas, &setup, apex + METRE);
        const dvec3_t left = dvec3_unit((dvec3_t){next.z - at.z, 0, at.x - next.x});
        const dvec3_t label = dvec3_move(at, left, 80.0 * corner.side);
        overlay_text(&canvas->overlay, HUD_LEFT, 0, in_hud(label.x), in_hud(label.z) + 2, 5,
                     INK_WHITE, "T%d", (int)corner.number);
    }
}

static canvas_t canvas_open(const theme_t *theme, occupied_t grid)
{
    canvas_t canvas = {{memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(colour_t)), WIDTH, HEIGHT},
                       memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(double)),
                       .theme = theme,
                       .overlay = overlay_open()};
    fit_view(&canvas, grid);
    draw_grid(&canvas);
    return canvas;
}

static picture_t canvas_finish(canvas_t *canvas, const char *name, const track_t *track)
{
    hud_text(canvas->overlay.scene, HUD_LEFT, 8, 12, 7, INK_GOLD, name);
    if (track_is_stunt(track)) {
        draw_route(canvas, &track->world);
        overlay_text(&canvas->overlay, HUD_RIGHT, 1, -8, 12, 5, INK_WHITE, "%.1f KM",
                     route_lap_length(&track->world) / (1000.0 * METRE));
    }
    overlay_draw_onto(&canvas->overlay, &canvas->picture);
    overlay_close(&canvas->overlay);
    memory_free(canvas->heights);
    return canvas->picture;
}

picture_t map_draw_stunt(const track_t *track)
{
    const world_t *world = &track->world;
    const world_header_t *header = world->header;
    canvas_t canvas = canvas_open(
        &track->stages[0].theme,
        (occupied_t){world->occupants, header->counts.occupants, header->width, header->depth});
    for (size_t i = 0; i < header->counts.tiles; i++)
        draw_compiled_tile(&canvas, &world->tiles[i], world);
    add_corner_numbers(&canvas, track);
    char name[TRACK_NAME_WORDS];
    track_name_text(name, track->header->name);
    return canvas_finish(&canvas, name, track);
}

static picture_t draw_parsed(const tile_grid_t *grid, const theme_t *theme, const char *name,
                             const track_t *track)
{
    canvas_t canvas = canvas_open(theme, (occupied_t){ITEMS_IN(grid->occupants, cell_entry_t),
                                                      COUNT_IN(grid->occupants, cell_entry_t),
                                                      grid->width, grid->depth});
    for (size_t i = 0; i < COUNT_IN(grid->tiles, tile_t); i++)
        draw_parsed_tile(&canvas, tile_grid_tile(grid, i), tile_grid_model(grid, i));
    return canvas_finish(&canvas, name, track);
}

void map_write_stunt(value_t root, const char *path, unsigned flags, fault_t *route_fault)
{
    fault_t *fault = root.document->fault;
    tile_grid_t *grid = memory_zeroed(1, sizeof *grid);
    const char *name = "";
    stage_theme_t style;
    if (stunt_file_read(grid, root) &&
        value_text(value_at(root, "name"), TRACK_NAME_WORDS - 1, &name) &&
        stage_theme_read(&style, value_at(root, "theme"))) {
        track_t track = {0};
        root.document->fault = route_fault;
        root.document->mappings_read = 0;
        track_file_read(&track, root);
        root.document->fault = fault;
        const picture_t picture = draw_parsed(grid, &style.theme, name, &track);
        png_file_write(path, flags, &picture, fault);
        memory_free(picture.pixels);
        track_free(&track);
    }
    tile_grid_free(grid);
    memory_free(grid);
}
