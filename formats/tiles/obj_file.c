/* A tile model's shape, from a Wavefront OBJ file. */
#include "formats/tiles/model_file.h"
#include "formats/track/polygon_clip.h"
#include "formats/wavefront/face_split.h"
#include "formats/wavefront/material_list.h"

static bool is_convex(const dvec3_t corners[], size_t count)
{
    dvec3_t normal = {0};
    for (size_t i = 0; i < count; i++)
        normal = dvec3_move(normal, dvec3_cross(corners[i], corners[(i + 1) % count]), 1);
    for (size_t i = 1; i + 1 < count; i++) {
        if (dvec3_dot(dvec3_unit(normal), dvec3_cross(dvec3_move(corners[i], corners[0], -1),
                                                      dvec3_move(corners[i + 1], corners[0], -1))) <
            -0.001)
            return false;
    }
    return true;
}

/* Modellers centre a shape on the origin, so half of it may be in the ground. A face that dips less
 * than a metre is left for parsed_model_add_face to lift. */
static void add_convex(parsed_model_t *model, const dvec3_t corners[], size_t count,
                       face_paint_t paint)
{
    bool is_buried = false;
    for (size_t i = 0; i < count; i++)
        is_buried |= corners[i].y <= -1;
    dvec3_t kept[2 * MAX_OBJ_CORNERS];
    if (is_buried)
        count = polygon_clip(kept, COUNT_OF(kept), corners, count, (dvec3_t){0, 1, 0}, 0);
    parsed_model_add_face(model, EVERY_MESH, is_buried ? kept : corners, count, paint);
}

static void add_face(parsed_model_t *model, const dvec3_t corners[], size_t count,
                     face_paint_t paint)
{
    if (is_convex(corners, count)) {
        add_convex(model, corners, count, paint);
        return;
    }
    face_triangle_t triangles[MAX_OBJ_CORNERS];
    const size_t total = face_split(triangles, corners, count);
    for (size_t i = 0; i < total; i++) {
        const uint16_t *at = triangles[i].corners;
        add_convex(model, (dvec3_t[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3, paint);
    }
}

/* A material is as the model lists it, or the surface of its name, or else stone. */
static face_paint_t choose_paint(value_t materials, const char *name)
{
    face_paint_t paint = {SURFACE_STONE, 0};
    for (surface_kind_t surface = 0; surface < SURFACE_COUNT; surface++) {
        if (surface != SURFACE_PAINTED && obj_name_matches(name, surface_names[surface]))
            paint.surface = surface;
    }
    value_paint(obj_listed_paint(materials, name), &paint);
    return paint;
}

static bool add_faces(parsed_model_t *model, const obj_model_t *obj, value_t materials,
                      fault_t *fault)
{
    const size_t faces_before = model->faces[MESH_FINE].size;
    const obj_face_t *faces = ITEMS_IN(obj->faces, const obj_face_t);
    face_paint_t paint = {0};
    for (size_t i = 0; i < COUNT_IN(obj->faces, obj_face_t); i++) {
        dvec3_t corners[MAX_OBJ_CORNERS];
        if (i == 0 || faces[i].material.line != faces[i - 1].material.line)
            paint = choose_paint(materials, faces[i].material.text);
        obj_face_points(corners, obj, &faces[i]);
        add_face(model, corners, faces[i].corner_count, paint);
        if (model->problem != NULL)
            return FAIL(fault, "%s:%zu: %s", obj->path, faces[i].line, model->problem);
    }
    return model->faces[MESH_FINE].size > faces_before ||
           FAIL(fault, "%s: has no faces above the floor; is it a Wavefront OBJ file, with Y up?",
                obj->path);
}

static bool check_paint(value_t value)
{
    face_paint_t paint;
    return value_paint(value, &paint);
}

bool obj_read(parsed_model_t *model, value_t path, value_t materials)
{
    if (!obj_list_check(materials, check_paint))
        return false;
    if (path.node == NULL)
        return materials.node == NULL ||
               REFUSE(materials, "'materials' is for a model that has 'obj'");
    obj_model_t obj;
    const bool ok = obj_model_read(&obj, path) &&
                    add_faces(model, &obj, materials, path.document->fault) &&
                    obj_model_has_listed(&obj, materials);
    obj_model_free(&obj);
    return ok;
}
