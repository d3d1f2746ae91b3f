#include "lib/editor/palette.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "lib/editor/clearance.h"

static piece_group_t group_of_road(const parsed_model_t *model)
{
    const tile_t tile = {0};
    const lane_end_t entry = parsed_model_lane_end(model, &tile, (lane_ref_t){0}, false);
    const lane_end_t exit = parsed_model_lane_end(model, &tile, (lane_ref_t){0}, true);
    const int joint = max32(entry.joint, exit.joint);
    const lane_end_t level = {.heading = exit.heading, VECTOR_UP, exit.joint};
    if (joint > JOINT_RAISED)
        return PIECES_STUNTS;
    if (model->lane_count > 1)
        return PIECES_JUNCTIONS;
    if (joint == JOINT_RAISED)
        return PIECES_BRIDGES;
    if (!lane_ends_fit(&exit, &level))
        return PIECES_BANKS;
    if (abs32(exit.at.y - entry.at.y) > METRE)
        return PIECES_LAND;
    return model->purpose != PURPOSE_NONE || model->top * MODEL_UNIT < METRE ? PIECES_ROADS
                                                                             : PIECES_STUNTS;
}

static piece_group_t group_of(const parsed_model_t *model)
{
    const tile_layer_t layer = clearance_layer(model);
    if (layer == LAYER_ROAD)
        return group_of_road(model);
    const bool is_cliff = model->props.size == 0 && model->top * MODEL_UNIT > LEVEL_LENGTH - METRE;
    return layer == LAYER_SCENERY && !is_cliff ? PIECES_SCENERY : PIECES_LAND;
}

static void load_all(model_library_t *library, value_t root)
{
    static const char *const added_by_the_router[] = {"lip", "run-out", NULL};
    const value_t models = value_at(root, "models");
    for (size_t i = 0; i < value_count(models); i++) {
        const value_t name = value_at(value_item(models, i), "name");
        const char *text = "";
        value_text(name, MAX_TILE_NAME_BYTES, &text);
        /* The limit is on a track's faces, and no track need use them all. */
        library->face_count = 0;
        if (text_find_name(added_by_the_router, text) < 0)
            library_load(&(int32_t){0}, library, name);
    }
}

piece_palette_t *piece_palette_open(value_t track)
{
    piece_palette_t *palette = memory_zeroed(1, sizeof *palette);
    model_library_t *library = &palette->library;
    fault_t *fault = track.document->fault;
    fault_t ignored = {0};
    track.document->fault = &ignored;
    library_open(library, track);
    load_all(library, track);
    const size_t own_count = library->count;
    load_all(library, library->roots[1]);
    track.document->fault = library->builtin.fault = fault;
    int32_t count = 0;
    for (piece_group_t group = 0; group < PIECE_GROUP_COUNT; group++) {
        for (size_t i = 0; i < library->count; i++) {
            if ((i < own_count ? PIECES_OWN : group_of(&library->models[i])) == group)
                palette->pieces[count++] = &library->models[i];
        }
        palette->firsts[group + 1] = count;
    }
    return palette;
}

void piece_palette_close(piece_palette_t *palette)
{
    library_close(&palette->library);
    memory_free(palette);
}

piece_group_t piece_palette_group(const piece_palette_t *palette, int32_t piece)
{
    piece_group_t group = 0;
    while (group + 1 < PIECE_GROUP_COUNT && palette->firsts[group + 1] <= piece)
        group++;
    return group;
}

int32_t piece_palette_find(const piece_palette_t *palette, const char *name)
{
    int32_t piece = piece_palette_count(palette) - 1;
    while (piece >= 0 && !text_names_match(palette->pieces[piece]->name, name))
        piece--;
    return piece;
}
