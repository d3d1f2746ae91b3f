#include "formats/wavefront/obj_model.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/wavefront/statements.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_BYTES = 4000, MAX_MATCHED_BYTES = 255 };

static bool read_vertex(obj_model_t *model, statements_t *file)
{
    double parts[3];
    for (size_t i = 0; i < 3; i++) {
        const char *word = statement_word(file);
        if (word == NULL)
            return STATEMENT_FAIL(file, "%s", "a vertex needs three numbers");
        const char *problem = text_to_number(word, POINT_IS_DECIMAL, &parts[i]);
        if (problem != NULL)
            return STATEMENT_FAIL(file, "'%.40s' %s", word, problem);
    }
    obj_vertex_t vertex = {.at = {parts[0], parts[1], parts[2]}};
    vertex.has_colour = statement_numbers(file, parts, 3) == 3;
    if (vertex.has_colour)
        vertex.colour = (dvec3_t){parts[0], parts[1], parts[2]};
    bytes_add(&model->vertices, &vertex, sizeof vertex);
    return true;
}

static void read_texture_point(obj_model_t *model, statements_t *file)
{
    double parts[2] = {0, 0};
    statement_numbers(file, parts, 2);
    bytes_add(&model->texture_points, &(obj_texture_point_t){parts[0], parts[1]},
              sizeof(obj_texture_point_t));
}

/* Files count from 1, or back from -1. Returns -1 if there is no such one. */
static long index_among(long number, size_t count)
{
    const long known = (long)count;
    if (number == 0 || number > known || number < -known)
        return -1;
    return number > 0 ? number - 1 : known + number;
}

static bool read_face(obj_model_t *model, statements_t *file, obj_name_t material)
{
    const size_t known = COUNT_IN(model->vertices, obj_vertex_t);
    const size_t known_points = COUNT_IN(model->texture_points, obj_texture_point_t);
    obj_face_t face = {COUNT_IN(model->corners, obj_corner_t), 0, file->line, material};
    for (const char *word; (word = statement_word(file)) != NULL; face.corner_count++) {
        char *end = NULL;
        const long vertex = index_among(strtol(word, &end, 10), known);
        if ((*end != '\0' && *end != '/') || vertex < 0)
            return STATEMENT_FAIL(file, "'%.40s' is none of the %zu vertices so far", word, known);
        if (face.corner_count == MAX_OBJ_CORNERS)
            return STATEMENT_FAIL(file, "a face has at most %d corners", MAX_OBJ_CORNERS);
        const long point = *end == '/' ? index_among(strtol(end + 1, NULL, 10), known_points) : -1;
        const obj_corner_t corner = {(uint32_t)vertex,
                                     point >= 0 ? (uint32_t)point : NO_TEXTURE_POINT};
        bytes_add(&model->corners, &corner, sizeof corner);
    }
    if (face.corner_count < 3)
        return STATEMENT_FAIL(file, "%s", "a face needs three corners");
    bytes_add(&model->faces, &face, sizeof face);
    return true;
}

static obj_name_t read_name(bytes_t *names, statements_t *file)
{
    const obj_name_t name = {statement_name(file), file->line};
    bytes_add(names, &name, sizeof name);
    return name;
}

/* Some programs write colours from 0 to 255. */
static void scale_colours(const obj_model_t *model)
{
    obj_vertex_t *vertices = ITEMS_IN(model->vertices, obj_vertex_t);
    const size_t count = COUNT_IN(model->vertices, obj_vertex_t);
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(fmax(most, vertices[i].colour.x),
                    fmax(vertices[i].colour.y, vertices[i].colour.z));
    for (size_t i = 0; i < count && most >= 2; i++)
        vertices[i].colour = dvec3_times(vertices[i].colour, 1.0 / UINT8_MAX);
}

bool obj_model_read(obj_model_t *model, value_t path)
{
    const char *name = "";
    *model = (obj_model_t){0};
    if (!value_text(path, MAX_PATH_BYTES, &name))
        return false;
    if (!path_has_extension(name, ".obj"))
        return REFUSE(path, "'%s' should be the name of an .obj file", name);
    model->path = path_beside(path.document->name, name);
    statements_t file;
    bool ok = statements_open(&file, &model->text, model->path, path.document->fault);
    for (obj_name_t material = {"", 0}; ok && statements_next(&file);) {
        if (statement_is(&file, "v"))
            ok = read_vertex(model, &file);
        else if (statement_is(&file, "vt"))
            read_texture_point(model, &file);
        else if (statement_is(&file, "f"))
            ok = read_face(model, &file, material);
        else if (statement_is(&file, "usemtl"))
            material = read_name(&model->materials, &file);
        else if (statement_is(&file, "mtllib"))
            read_name(&model->libraries, &file);
    }
    scale_colours(model);
    return ok;
}

void obj_model_free(obj_model_t *model)
{
    memory_free(model->path);
    bytes_free(&model->text);
    bytes_free(&model->vertices);
    bytes_free(&model->texture_points);
    bytes_free(&model->corners);
    bytes_free(&model->faces);
    bytes_free(&model->materials);
    bytes_free(&model->libraries);
}

void obj_face_points(dvec3_t points[MAX_OBJ_CORNERS], const obj_model_t *model,
                     const obj_face_t *face)
{
    const obj_corner_t *corners = obj_face_corners(model, face);
    for (size_t i = 0; i < face->corner_count; i++)
        points[i] = ITEMS_IN(model->vertices, const obj_vertex_t)[corners[i].vertex].at;
}

bool obj_name_matches(const char *in_file, const char *typed)
{
    char bare[MAX_MATCHED_BYTES + 1];
    size_t length = strcspn(in_file, "#");
    while (length > 0 && (in_file[length - 1] == ' ' || in_file[length - 1] == '\t'))
        length--;
    snprintf(bare, sizeof bare, "%.*s", (int)length, in_file);
    return text_names_match(in_file, typed) || text_names_match(bare, typed);
}
