/* An object's shape from an OBJ file, and where each face gets its colour. */
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/objects/colour_map.h"
#include "formats/objects/object_shapes.h"
#include "formats/wavefront/material_list.h"
#include "formats/wavefront/mtl_library.h"
#include "formats/wavefront/statements.h"

#include <string.h>

#define STONE_FINISH ((shape_finish_t){MATERIAL_STONE, ONE, 100})
#define FOLIAGE_FINISH ((shape_finish_t){MATERIAL_FOLIAGE, ONE, 100})

typedef struct {
    value_t materials, paint;
    fault_t *fault;
    obj_model_t model;
    mtl_library_t library;
    colour_map_t map;
} obj_source_t;

/* Leaves the finish alone where the key was left out. */
static bool read_paint(shape_finish_t *finish, value_t paint)
{
    const char *text = NULL;
    if (!value_text(paint, MAX_MATERIAL_NAME_BYTES, &text))
        return false;
    if (text == NULL)
        return true;
    if (text_names_match(text, "stone") || text_names_match(text, "foliage")) {
        *finish = text_names_match(text, "stone") ? STONE_FINISH : FOLIAGE_FINISH;
        return true;
    }
    *finish = shape_plain_finish(0);
    return *text == '#'
               ? value_colour(paint, &finish->colour)
               : REFUSE(paint,
                        "unknown paint '%s'; give a colour such as \"#d8202a\", stone or foliage",
                        text);
}

static bool check_paint(value_t paint)
{
    shape_finish_t finish;
    return read_paint(&finish, paint);
}

static bool take_vertex_colours(shape_finish_t *finish, const obj_model_t *model,
                                const obj_face_t *face)
{
    const obj_corner_t *corners = obj_face_corners(model, face);
    dvec3_t mean = {0};
    for (size_t i = 0; i < face->corner_count; i++) {
        const obj_vertex_t *vertex =
            &ITEMS_IN(model->vertices, const obj_vertex_t)[corners[i].vertex];
        if (!vertex->has_colour)
            return false;
        mean = dvec3_move(mean, vertex->colour, 1 / (double)face->corner_count);
    }
    *finish = shape_plain_finish(colour_from_shares(mean));
    return true;
}

static bool take_texture(shape_finish_t *finish, obj_source_t *source, const obj_face_t *face,
                         const mtl_material_t *material)
{
    const char *name = material->texture.text;
    char *path = path_find_beside(material->path, name);
    const char *problem = path != NULL ? colour_map_load(&source->map, path) : "is not there";
    memory_free(path);
    if (*name == '-')
        problem = "has options";
    if (problem == NULL)
        problem = colour_map_face(&finish->colour, &source->map, &source->model, face);
    if (problem == NULL)
        return true;
    if (source->paint.node != NULL)
        return read_paint(finish, source->paint);
    return FAIL(source->fault,
                "%s:%zu: the texture '%.200s' %s, and a face can have only one colour; give the "
                "material '%.100s' a paint under 'materials', or the object a 'paint'",
                source->model.path, face->line, name, problem, material->name);
}

/* A file that names no MTL file has no colours to lose, and Blender calls no material "(null)". */
static bool take_unknown(shape_finish_t *finish, const obj_source_t *source, obj_name_t name)
{
    const obj_name_t *missing = source->library.missing;
    *finish = obj_name_matches(name.text, "foliage") ? FOLIAGE_FINISH : STONE_FINISH;
    if (source->paint.node != NULL || source->model.libraries.size == 0 || *name.text == '\0' ||
        strcmp(name.text, "(null)") == 0)
        return read_paint(finish, source->paint);
    if (missing != NULL)
        return FAIL(source->fault,
                    "%s:%zu: there is no '%.200s' beside it, for its colours; put that there, or "
                    "give the object a 'paint'",
                    source->model.path, missing->line, missing->text);
    return FAIL(
        source->fault,
        "%s:%zu: its MTL file has no material '%.100s'; give that a paint under 'materials', "
        "or the object a 'paint'",
        source->model.path, name.line, name.text);
}

static bool choose_finish(shape_finish_t *finish, obj_source_t *source, const obj_face_t *face)
{
    const value_t listed = obj_listed_paint(source->materials, face->material.text);
    if (listed.node != NULL)
        return read_paint(finish, listed);
    const mtl_material_t *material = mtl_library_find(&source->library, face->material.text);
    const bool has_texture = material != NULL && material->texture.text != NULL;
    /* Where only some vertices were painted, the rest are written as white. */
    if (!has_texture && take_vertex_colours(finish, &source->model, face) &&
        (material == NULL || finish->colour != COLOUR_WHITE))
        return true;
    if (material == NULL)
        return take_unknown(finish, source, face->material);
    *finish = (shape_finish_t){material->glows ? MATERIAL_GLOW : MATERIAL_PLAIN, material->colour,
                               material->opacity_percent};
    if (has_texture)
        return take_texture(finish, source, face, material);
    if (!material->has_colour)
        *finish = STONE_FINISH;
    return material->has_colour || read_paint(finish, source->paint);
}

/* So that no product of lengths overflows. */
static bool is_in_reach(const dvec3_t points[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(dvec3_length(points[i]) < 1e12))
            return false;
    }
    return true;
}

static bool add_faces(shape_t *shape, obj_source_t *source)
{
    const obj_model_t *model = &source->model;
    const size_t count = COUNT_IN(model->faces, obj_face_t);
    if (count == 0)
        return FAIL(source->fault, "%s: has no faces; is it a Wavefront OBJ file of a mesh?",
                    model->path);
    for (size_t i = 0; i < count; i++) {
        const obj_face_t *face = &ITEMS_IN(model->faces, const obj_face_t)[i];
        dvec3_t points[MAX_OBJ_CORNERS];
        shape_finish_t finish = STONE_FINISH;
        obj_face_points(points, model, face);
        if (!is_in_reach(points, face->corner_count))
            return FAIL(source->fault, "%s:%zu: a corner of the face is too far from the origin",
                        model->path, face->line);
        if (!choose_finish(&finish, source, face))
            return false;
        shape_add_polygon(shape, points, face->corner_count, finish);
        if (shape_face_count(shape) > MAX_SHAPE_FACES)
            return FAIL(
                source->fault,
                "%s:%zu: more faces than the limit of %d, where a bent or concave one counts "
                "as its triangles; the file has %zu, so simplify it",
                model->path, face->line, MAX_SHAPE_FACES, count);
    }
    shape_choose_sides(shape);
    return true;
}

bool shape_read_obj(shape_t *shape, value_t entry)
{
    obj_source_t source = {value_at(entry, "materials"), value_at(entry, "paint"),
                           .fault = entry.document->fault};
    const bool ok = check_paint(source.paint) && obj_list_check(source.materials, check_paint) &&
                    obj_model_read(&source.model, value_at(entry, "obj")) &&
                    obj_model_has_listed(&source.model, source.materials) &&
                    mtl_library_read(&source.library, &source.model, source.fault) &&
                    add_faces(shape, &source);
    colour_map_free(&source.map);
    mtl_library_free(&source.library);
    obj_model_free(&source.model);
    return ok;
}
