#include "formats/ultimate_stunts/import.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/tiles/tile_grid.h"
#include "formats/track/track_name.h"
#include "formats/ultimate_stunts/land.h"
#include "formats/ultimate_stunts/routes.h"
#include "formats/yaml/text_writer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_LISTED = 8 };

bool ultimate_is_likely(const bytes_t *contents)
{
    const char *text = (const char *)contents->data;
    const size_t length = strlen(ULTIMATE_TRACK_MAGIC);
    size_t at = byte_order_mark_length(text, contents->size);
    while (at < contents->size && text[at] != '\0' && strchr(" \t\r\n", text[at]) != NULL)
        at++;
    return contents->size >= at + length &&
           strncasecmp(text + at, ULTIMATE_TRACK_MAGIC, length) == 0 &&
           (contents->size == at + length || strchr(" \t\r\n", text[at + length]) != NULL);
}

static const char *theme_of(const ultimate_track_t *track)
{
    static const char *const themes[][2] = {
        {"tropic", "beach"}, {"desert", "desert"}, {"alp", "alpine"},     {"mountain", "alpine"},
        {"snow", "snow"},    {"kyoto", "blossom"}, {"london", "harbour"}, {"city", "harbour"}};
    for (size_t i = 0; !track->is_night && i < COUNT_OF(themes); i++) {
        if (strstr(track->horizon, themes[i][0]) != NULL)
            return themes[i][1];
    }
    return track->is_night ? "moonlight" : "meadow";
}

static const char *describe_guess(const tile_kind_t *kind)
{
    if (kind->road != NULL || kind->scenery != NULL)
        return kind->road != NULL ? kind->road : kind->scenery;
    if (kind->lanes == LANES_PART)
        return "part of a large piece";
    if (kind->land == LAND_NONE)
        return "nothing";
    return kind->land >= LAND_WATER ? "water" : "ground";
}

static void note_guesses(bytes_t *yaml, const ultimate_track_t *track)
{
    const size_t model_count = COUNT_IN(track->models, ultimate_model_t);
    bool *is_used = memory_zeroed(model_count, sizeof *is_used);
    for (size_t i = 0; i < COUNT_IN(track->tiles, ultimate_tile_t); i++)
        is_used[ITEMS_IN(track->tiles, ultimate_tile_t)[i].model] = true;
    for (size_t i = 0; i < model_count; i++) {
        const ultimate_model_t *model = &ITEMS_IN(track->models, ultimate_model_t)[i];
        if (is_used[i] && model->is_guessed)
            yaml_add_text(yaml, "# the tile '%s' is unknown, and is taken for: %s\n", model->name,
                          describe_guess(model->kind));
    }
    memory_free(is_used);
}

static void note_laid_roads(bytes_t *yaml, const road_set_t *roads)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_IN(roads->pieces, imported_road_t); i++) {
        const imported_road_t *piece = &ITEMS_IN(roads->pieces, imported_road_t)[i];
        if (piece->kind == NULL && ++count <= MOST_LISTED)
            yaml_add_text(yaml, "%s %d,%d",
                          count == 1
                              ? "# road is laid where the route has none that our cars can take, at"
                              : "",
                          (int)piece->entry.cell.x, (int)piece->entry.cell.z);
    }
    if (count > MOST_LISTED)
        yaml_add_text(yaml, " and %zu more", count - MOST_LISTED);
    if (count != 0)
        yaml_add_text(yaml, "\n");
}

static void write_notes(bytes_t *yaml, const road_set_t *roads)
{
    const ultimate_track_t *track = roads->track;
    yaml_add_text(yaml,
                  "# from Ultimate Stunts, with our nearest models: tiles of %d m become %d m, "
                  "steps of %d m become %d m, and water is level with its shore\n",
                  ULTIMATE_TILE_METRES, CELL_METRES, ULTIMATE_STEP_METRES, LEVEL_METRES);
    if (track->lift != 0)
        yaml_add_text(yaml, "# heights count from the lowest land, which is at %d in the file\n",
                      (int)-track->lift);
    if (track->skipped_line != 0)
        yaml_add_text(yaml, "# line %zu is no part of a route, since it has no colon\n",
                      track->skipped_line);
    if (track->unread_line != 0)
        yaml_add_text(yaml, "# line %zu begins a section after the routes, which is not read\n",
                      track->unread_line);
    note_guesses(yaml, track);
    note_laid_roads(yaml, roads);
}

static const char *form_of(const imported_road_t *piece)
{
    if (piece->lanes == LANES_STRAIGHT)
        return "straight";
    return piece->lanes == LANES_LEFT ? "left" : "right";
}

static int climb_metres(const imported_road_t *piece)
{
    return piece->climb * LEVEL_METRES / QUARTERS_PER_LEVEL;
}

/* For the roads that climb as no built-in model does. */
static void write_models(bytes_t *yaml, const road_set_t *roads)
{
    uint32_t written[LANES_KIND_COUNT] = {0};
    const char *heading = "models:\n";
    for (size_t i = 0; i < COUNT_IN(roads->pieces, imported_road_t); i++) {
        const imported_road_t *piece = &ITEMS_IN(roads->pieces, imported_road_t)[i];
        if (piece->model != NULL || (written[piece->lanes] >> piece->climb & 1) != 0)
            continue;
        written[piece->lanes] |= 1U << piece->climb;
        yaml_add_text(yaml,
                      "%s  - {name: %s-up-%d, lanes: {section: deck, room: 2, path: {%s: %d, "
                      "climb: %d}}}\n",
                      heading, form_of(piece), climb_metres(piece), form_of(piece),
                      piece->lanes == LANES_STRAIGHT ? CELL_METRES : 90, climb_metres(piece));
        heading = "";
    }
}

static void write_pose(bytes_t *yaml, int32_t facing, int32_t quarters)
{
    static const char *const fractions[QUARTERS_PER_LEVEL] = {"", ".25", ".5", ".75"};
    if (facing != SIDE_NORTH)
        yaml_add_text(yaml, ", facing: %s", facing_names[facing]);
    if (quarters > 0)
        yaml_add_text(yaml, ", height: %d%s", (int)quarters / QUARTERS_PER_LEVEL,
                      fractions[quarters % QUARTERS_PER_LEVEL]);
}

/* Returns how many cells they cover. */
static size_t write_patches(bytes_t *yaml, const road_set_t *roads, const char *heading,
                            void (*add)(bytes_t *patches, const road_set_t *roads))
{
    bytes_t patches = {0};
    size_t cell_count = 0;
    add(&patches, roads);
    if (patches.size != 0)
        yaml_add_text(yaml, "  # %s\n", heading);
    for (size_t i = 0; i < COUNT_IN(patches, land_patch_t); i++) {
        const land_patch_t *patch = &ITEMS_IN(patches, land_patch_t)[i];
        yaml_add_text(yaml, "  - {at: [%d, %d]", (int)patch->first.x, (int)patch->first.z);
        if (!map_cells_equal(patch->first, patch->last))
            yaml_add_text(yaml, ", to: [%d, %d]", (int)patch->last.x, (int)patch->last.z);
        yaml_add_text(yaml, ", model: %s", patch->model);
        write_pose(yaml, patch->facing, patch->level * QUARTERS_PER_LEVEL);
        yaml_add_text(yaml, "}\n");
        cell_count += (size_t)(patch->last.x - patch->first.x + 1) *
                      (size_t)(patch->last.z - patch->first.z + 1);
    }
    bytes_free(&patches);
    return cell_count;
}

/* Returns how many cells it covers. */
static size_t write_road(bytes_t *yaml, const imported_road_t *piece)
{
    map_cell_t first;
    map_cell_t last;
    imported_road_cells(piece, &first, &last);
    yaml_add_text(yaml, "  - {at: [%d, %d], model: ", (int)first.x, (int)first.z);
    if (piece->model != NULL)
        yaml_add_text(yaml, "%s", piece->model);
    else
        yaml_add_text(yaml, "%s-up-%d", form_of(piece), climb_metres(piece));
    write_pose(yaml, side_opposite(piece->entry.side),
               piece->entry.quarters - piece->is_raised * QUARTERS_PER_LEVEL);
    if (piece->surface != NULL)
        yaml_add_text(yaml, ", surface: %s", piece->surface);
    if (piece->jump_cells != 0)
        yaml_add_text(yaml, ", jump: %d", (int)piece->jump_cells);
    yaml_add_text(yaml, "%s}\n", piece->order == 0 ? ", route: no" : "");
    return (size_t)(last.x - first.x + 1) * (size_t)(last.z - first.z + 1);
}

/* Returns how many cells they cover. */
static size_t write_roads(bytes_t *yaml, const road_set_t *roads)
{
    const size_t count = COUNT_IN(roads->pieces, imported_road_t);
    int32_t *in_order = memory_zeroed(count + 2, sizeof *in_order);
    const char *heading = "  # Roads that no route takes\n";
    size_t cell_count = 0;
    for (int32_t number = 1; (size_t)number <= count; number++) {
        const imported_road_t *piece = road_set_piece(roads, number);
        in_order[piece->order] = number;
        if (piece->order == 0 && !piece->is_replaced) {
            yaml_add_text(yaml, "%s", heading);
            heading = "";
            cell_count += write_road(yaml, piece);
        }
    }
    yaml_add_text(yaml, "  # The first route from the start, and then the others\n");
    for (size_t order = 1; in_order[order] != 0; order++)
        cell_count += write_road(yaml, road_set_piece(roads, in_order[order]));
    memory_free(in_order);
    return cell_count;
}

static bool write_track(bytes_t *yaml, const road_set_t *roads, fault_t *fault)
{
    const ultimate_track_t *track = roads->track;
    write_notes(yaml, roads);
    yaml_add_text(yaml, "name: ");
    yaml_add_quoted(yaml, track_name_from_path(track->name).text);
    yaml_add_text(yaml, "\ntheme: %s\ncells: [%d, %d]\nrouting: loose\n", theme_of(track),
                  (int)track->width, (int)track->depth);
    write_models(yaml, roads);
    yaml_add_text(yaml, "tiles:\n");
    size_t cell_count = write_patches(yaml, roads, "Land and water", land_add_ground);
    cell_count += write_patches(yaml, roads, "Scenery", land_add_scenery);
    cell_count += write_roads(yaml, roads);
    return cell_count <= MAX_OCCUPANTS ||
           FAIL(fault,
                "%s: its roads, raised land and scenery cover %zu cells, and the limit is %d",
                track->name, cell_count, MAX_OCCUPANTS);
}

bool ultimate_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault)
{
    ultimate_track_t track = {0};
    bool ok = ultimate_track_read(&track, contents, input_name(path), fault);
    if (ok) {
        road_set_t roads = road_set_make(&track);
        ok = routes_follow(&roads, fault) && write_track(yaml, &roads, fault);
        road_set_free(&roads);
    }
    ultimate_track_free(&track);
    return ok;
}
