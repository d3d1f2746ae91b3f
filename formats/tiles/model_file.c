#include "formats/tiles/model_file.h"

#include "engine/art/catalogue.h"

enum { MAX_CORNERS = 32 };

typedef enum { PART_LANE, PART_SWEEP, PART_FACE, PART_BOX, PART_PROP, PART_KINDS } part_kind_t;

static bool read_face(parsed_model_t *model, value_t item)
{
    static const char *const keys[] = {"corners", "paint", NULL};
    const value_t list = value_at(item, "corners");
    face_paint_t paint = {SURFACE_STONE, 0};
    dvec3_t corners[MAX_CORNERS];
    if (!value_has_only(item, keys) || !value_paint(value_at(item, "paint"), &paint))
        return false;
    if (value_count(list) < 3 || value_count(list) > MAX_CORNERS)
        return REFUSE(item, "a face needs from 3 to %d corners", MAX_CORNERS);
    for (size_t i = 0; i < value_count(list); i++) {
        if (!value_point(value_item(list, i), &corners[i]))
            return false;
    }
    parsed_model_add_face(model, EVERY_MESH, corners, value_count(list), paint);
    return true;
}

static bool read_box(parsed_model_t *model, value_t item)
{
    static const char *const keys[] = {"at", "size", "paint", NULL};
    face_paint_t paint = {SURFACE_STONE, 0};
    dvec3_t at = {0};
    dvec3_t size = {0};
    if (!value_has_only(item, keys) || !value_requires(item, "size") ||
        !value_point(value_at(item, "at"), &at) || !value_point(value_at(item, "size"), &size) ||
        !value_paint(value_at(item, "paint"), &paint))
        return false;
    if (size.x <= 0 || size.y <= 0 || size.z <= 0)
        return REFUSE(value_at(item, "size"), "each side of a box must be more than 0");
    parsed_model_add_box(model, (dvec3_t){at.x - size.x / 2, at.y, at.z - size.z / 2},
                         (dvec3_t){at.x + size.x / 2, at.y + size.y, at.z + size.z / 2}, paint);
    return true;
}

static bool read_prop(parsed_model_t *model, value_t item)
{
    static const char *const keys[] = {"object", "at", "size", "facing", NULL};
    uint16_t art = ART_NONE;
    int32_t percent = 100;
    int turns = 0;
    dvec3_t at = {0};
    if (!value_has_only(item, keys) || !value_requires(item, "object") ||
        !value_art(value_at(item, "object"), art_can_stand, &art) ||
        !value_point(value_at(item, "at"), &at) ||
        !value_number(value_at(item, "size"), 10, 400, 1, &percent) ||
        !value_facing(value_at(item, "facing"), &turns))
        return false;
    if (COUNT_IN(model->props, tile_prop_t) == MAX_MODEL_PROPS)
        return REFUSE(item, "a model has at most %d props", MAX_MODEL_PROPS);
    const tile_prop_t prop = {art, (uint16_t)percent,
                              (uint16_t)((model->is_mirrored ? -turns : turns) & 3),
                              parsed_model_point(model, at)};
    bytes_add(&model->props, &prop, sizeof prop);
    const art_t *entry = art_describe(art);
    const bool is_car = entry->role == ROLE_BODY;
    const double scale = percent / 10000.0;
    const dvec3_t half = {(turns % 2 == 0 ? entry->half_width_cm : entry->half_depth_cm) * scale, 0,
                          (turns % 2 == 0 ? entry->half_depth_cm : entry->half_width_cm) * scale};
    if (is_car || (entry->collider >= COLLIDER_SOLID && entry->role != ROLE_SPAN))
        parsed_model_add_box(
            model, dvec3_move(at, half, -1),
            (dvec3_t){at.x + half.x, at.y + (is_car ? 120 : 700) * scale, at.z + half.z},
            (face_paint_t){SURFACE_UNSEEN, 0});
    return true;
}

static bool read_part(parsed_model_t *model, const model_library_t *library, part_kind_t kind,
                      value_t item)
{
    if (kind == PART_LANE || kind == PART_SWEEP)
        return sweep_read(model, library, item, kind == PART_LANE);
    if (kind == PART_FACE)
        return read_face(model, item);
    return kind == PART_BOX ? read_box(model, item) : read_prop(model, item);
}

static bool read_parts(parsed_model_t *model, const model_library_t *library, value_t entry)
{
    static const char *const lists[PART_KINDS] = {"lanes", "sweeps", "faces", "boxes", "props"};
    static const char *const items[PART_KINDS] = {"a lane", "a sweep", "a face", "a box", "a prop"};
    for (part_kind_t kind = 0; kind < PART_KINDS; kind++) {
        const value_t list = value_at(entry, lists[kind]);
        for (size_t i = 0; i < value_count(list); i++) {
            const value_t item = value_item_as(list, i, items[kind]);
            if (!read_part(model, library, kind, item))
                return false;
            if (model->problem != NULL)
                return REFUSE(item, "in the model '%s', %s", model->name, model->problem);
        }
    }
    return obj_read(model, value_at(entry, "obj"), value_at(entry, "materials"));
}

bool model_file_read(parsed_model_t *model, const model_library_t *library, value_t entry)
{
    static const char *const keys[] = {"name",  "mirrors", "cells",     "purpose",
                                       "lanes", "sweeps",  "faces",     "boxes",
                                       "props", "obj",     "materials", NULL};
    static const char *const purposes[] = {"none", "start", "finish", "ground", NULL};
    entry.key = "a model";
    model->is_mirrored = value_at(entry, "mirrors").node != NULL;
    if (model->is_mirrored &&
        (!value_has_only(entry, (const char *const[]){"name", "mirrors", NULL}) ||
         !library_find(&entry, library, "models", value_at(entry, "mirrors"))))
        return false;
    if (value_at(entry, "mirrors").node != NULL)
        return REFUSE(entry, "'%s' mirrors itself, or another mirror", model->name);
    model->width = model->depth = 1;
    if (!value_has_only(entry, keys) ||
        !value_pair(value_at(entry, "cells"), 1, MAX_MODEL_CELLS, &model->width, &model->depth) ||
        !value_choice(value_at(entry, "purpose"), purposes, &model->purpose) ||
        !read_parts(model, library, entry))
        return false;
    return model->purpose == PURPOSE_NONE || model->purpose == PURPOSE_GROUND ||
           model->lane_count == 1 || REFUSE(entry, "a start or a finish needs exactly one lane");
}
