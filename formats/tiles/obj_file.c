/* A tile model's shape, from a Wavefront OBJ file. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/tiles/model_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { OBJ_LIMIT_MIB = 16, MAX_CORNERS = 256, MAX_MATERIALS = 64, MAX_PATH_BYTES = 4000 };

typedef struct {
    parsed_model_t *model;
    value_t materials;
    uint64_t materials_used; /* a bit for each */
    bytes_t vertices;
    face_paint_t paint;
    char *rest; /* of the line */
    char problem[200];
} obj_t;

#define OBJ_FAIL(obj, ...) (snprintf((obj)->problem, sizeof(obj)->problem, __VA_ARGS__), false)

static bool read_vertex(obj_t *obj)
{
    double parts[3];
    for (size_t i = 0; i < 3; i++) {
        const char *word = strtok_r(NULL, BLANKS, &obj->rest);
        const char *problem =
            word != NULL ? text_to_number(word, POINT_IS_DECIMAL, &parts[i]) : NULL;
        if (word == NULL)
            return OBJ_FAIL(obj, "a vertex needs three numbers");
        if (problem != NULL)
            return OBJ_FAIL(obj, "'%.40s' %s", word, problem);
    }
    bytes_add(&obj->vertices, &(dvec3_t){parts[0], parts[1], parts[2]}, sizeof(dvec3_t));
    return true;
}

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
 * than a metre is left for parsed_model_add_face to lift. Returns how many corners are kept. */
static size_t cut_at_floor(dvec3_t kept[], const dvec3_t corners[], size_t count)
{
    bool is_buried = false;
    for (size_t i = 0; i < count; i++)
        is_buried |= corners[i].y <= -1;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const dvec3_t from = corners[i];
        const dvec3_t to = corners[(i + 1) % count];
        if (!is_buried || from.y >= 0)
            kept[kept_count++] = from;
        if (is_buried && from.y * to.y < 0)
            kept[kept_count++] =
                dvec3_move(from, dvec3_move(to, from, -1), from.y / (from.y - to.y));
    }
    return kept_count;
}

static bool read_face(obj_t *obj)
{
    const long known = (long)COUNT_IN(obj->vertices, dvec3_t);
    dvec3_t corners[MAX_CORNERS];
    size_t count = 0;
    for (const char *word; (word = strtok_r(NULL, BLANKS, &obj->rest)) != NULL;) {
        char *end = NULL;
        const long index = strtol(word, &end, 10);
        if ((*end != '\0' && *end != '/') || index == 0 || index > known || index < -known)
            return OBJ_FAIL(obj, "'%.40s' is none of the %ld vertices so far", word, known);
        if (count == MAX_CORNERS)
            return OBJ_FAIL(obj, "a face has at most %d corners", MAX_CORNERS);
        corners[count++] = ITEMS_IN(obj->vertices, dvec3_t)[index > 0 ? index - 1 : known + index];
    }
    if (count < 3)
        return OBJ_FAIL(obj, "a face needs three corners");
    if (!is_convex(corners, count))
        return OBJ_FAIL(obj, "a face is not convex; export the model as triangles");
    dvec3_t kept[2 * MAX_CORNERS];
    parsed_model_add_face(obj->model, EVERY_MESH, kept, cut_at_floor(kept, corners, count),
                          obj->paint);
    return obj->model->problem == NULL || OBJ_FAIL(obj, "%s", obj->model->problem);
}

static const char *material_name(value_t materials, size_t index)
{
    const char *name = "";
    value_text(value_at(value_item(materials, index), "name"), MAX_TILE_NAME_BYTES, &name);
    return name;
}

/* A material is as the model lists it, or the surface of its name, or else stone. */
static void choose_paint(obj_t *obj)
{
    char *name = obj->rest + strspn(obj->rest, BLANKS);
    for (char *end = name + strlen(name); end > name && strchr(BLANKS, end[-1]) != NULL;)
        *--end = '\0';
    const int surface = text_find_name(surface_names, name);
    obj->paint = (face_paint_t){
        surface >= 0 && surface != SURFACE_PAINTED ? (surface_kind_t)surface : SURFACE_STONE, 0};
    for (size_t i = 0; i < value_count(obj->materials); i++) {
        if (text_names_match(material_name(obj->materials, i), name)) {
            value_paint(value_at(value_item(obj->materials, i), "paint"), &obj->paint);
            obj->materials_used |= UINT64_C(1) << i;
        }
    }
}

static bool read_line(obj_t *obj, char *line)
{
    line[strcspn(line, "#")] = '\0';
    const char *word = strtok_r(line, BLANKS, &obj->rest);
    if (word == NULL)
        return true;
    if (strcasecmp(word, "v") == 0)
        return read_vertex(obj);
    if (strcasecmp(word, "f") == 0)
        return read_face(obj);
    if (strcasecmp(word, "usemtl") == 0)
        choose_paint(obj);
    return true;
}

/* Cuts off a line, joined to those that its backslashes carry it on to. Returns the next. */
static char *end_line(char *line, size_t *lines)
{
    for (char *end = line;;) {
        end += strcspn(end, "\r\n");
        const size_t ending = (size_t)(*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        ++*lines;
        if (ending == 0 || end == line || end[-1] != '\\') {
            *end = '\0';
            return end + ending;
        }
        memset(end - 1, ' ', 1 + ending);
    }
}

/* `text` ends with a zero byte, and is cut up as it is read. */
static bool obj_parse(parsed_model_t *model, char *text, const char *name, value_t materials,
                      fault_t *fault)
{
    obj_t obj = {model, materials, .paint = {SURFACE_STONE, 0}};
    const size_t faces_before = model->faces[MESH_FINE].size;
    size_t lines = 0;
    bool ok = true;
    for (char *next = text + 3 * (size_t)(strncmp(text, "\xEF\xBB\xBF", 3) == 0);
         ok && *next != '\0';) {
        char *line = next;
        next = end_line(line, &lines);
        ok = read_line(&obj, line) || FAIL(fault, "%s:%zu: %s", name, lines, obj.problem);
    }
    bytes_free(&obj.vertices);
    ok = ok &&
         (model->faces[MESH_FINE].size > faces_before ||
          FAIL(fault, "%s: has no faces above the floor; is it a Wavefront OBJ file, with Y up?",
               name));
    for (size_t i = 0; ok && i < value_count(materials); i++)
        ok = (obj.materials_used >> i & 1) != 0 ||
             REFUSE(value_item(materials, i), "%s uses no material '%s'", name,
                    material_name(materials, i));
    return ok;
}

static bool check_materials(value_t materials)
{
    static const char *const keys[] = {"name", "paint", NULL};
    if (value_count(materials) > MAX_MATERIALS)
        return REFUSE(materials, "a model has at most %d materials", MAX_MATERIALS);
    for (size_t i = 0; i < value_count(materials); i++) {
        const value_t item = value_item_as(materials, i, "a material");
        const char *name = "";
        face_paint_t paint;
        if (!value_has_only(item, keys) || !value_requires(item, "name") ||
            !value_requires(item, "paint") ||
            !value_text(value_at(item, "name"), MAX_TILE_NAME_BYTES, &name) ||
            !value_paint(value_at(item, "paint"), &paint))
            return false;
    }
    return true;
}

bool obj_read(parsed_model_t *model, value_t path, value_t materials)
{
    const char *name = NULL;
    if (!value_text(path, MAX_PATH_BYTES, &name) || !check_materials(materials))
        return false;
    if (name == NULL)
        return materials.node == NULL ||
               REFUSE(materials, "'materials' is for a model that has 'obj'");
    if (!path_has_extension(name, ".obj"))
        return REFUSE(path, "'%s' should be the name of an .obj file", name);
    const char *track = path.document->name;
    const char *slash = *name != '/' ? strrchr(track, '/') : NULL;
    char *whole =
        memory_format("%.*s%s", slash != NULL ? (int)(slash + 1 - track) : 0, track, name);
    fault_t *fault = path.document->fault;
    bytes_t text = {0};
    const bool ok =
        input_load(&text, whole, OBJ_LIMIT_MIB, fault) &&
        (strlen((char *)text.data) == text.size || FAIL(fault, "%s: is not UTF-8 text", whole)) &&
        obj_parse(model, (char *)text.data, whole, materials, fault);
    bytes_free(&text);
    memory_free(whole);
    return ok;
}
