#include "formats/wavefront/mtl_library.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/wavefront/statements.h"

#include <math.h>
#include <string.h>

static uint32_t level_of(double share)
{
    return (uint32_t)lround(fmin(fmax(share, 0), 1) * UINT8_MAX);
}

colour_t colour_from_shares(dvec3_t shares)
{
    return colour_of(level_of(shares.x), level_of(shares.y), level_of(shares.z));
}

/* sRGB's curve. Its power of 5/12 is found by halving, since pow() differs between machines. */
static double as_shown(double light)
{
    if (light <= 0.0031308)
        return 12.92 * light;
    const double fifth = light * light * light * light * light;
    double root = 0;
    for (int bit = 1; bit <= 16; bit++) {
        const double tried = root + 1.0 / (1 << bit);
        const double cube = tried * tried * tried;
        root = cube * cube * cube * cube <= fifth ? tried : root;
    }
    return 1.055 * root - 0.055;
}

/* One number is a grey. */
static bool read_colour(colour_t *colour, statements_t *file, bool is_linear)
{
    double parts[3];
    const size_t count = statement_numbers(file, parts, 3);
    if (count != 1 && count != 3)
        return STATEMENT_FAIL(file, "%s needs three numbers: red, green and blue", file->keyword);
    for (size_t i = 0; i < count && is_linear; i++)
        parts[i] = as_shown(parts[i]);
    *colour = colour_from_shares((dvec3_t){parts[0], parts[1 % count], parts[2 % count]});
    return true;
}

static bool read_property(mtl_material_t *material, statements_t *file, bool is_linear)
{
    double share = 0;
    colour_t colour = 0;
    if (statement_is(file, "Kd") || statement_is(file, "Ke")) {
        if (!read_colour(&colour, file, is_linear))
            return false;
        const bool glows = statement_is(file, "Ke") && (colour & 0x808080) != 0;
        if (glows || (statement_is(file, "Kd") && !material->glows)) {
            material->colour = colour;
            material->has_colour = true;
            material->glows = glows;
        }
    } else if (statement_is(file, "d") && statement_numbers(file, &share, 1) == 1) {
        /* Some programs write 0 for what is solid. */
        material->opacity_percent = (uint16_t)(share > 0 && share < 1 ? lround(share * 100) : 100);
    } else if (statement_is(file, "map_Kd")) {
        const char *name = statement_name(file);
        material->texture = (obj_name_t){*name != '\0' ? name : NULL, file->line};
    }
    return true;
}

static bool read_file(mtl_library_t *library, char *path, fault_t *fault)
{
    bytes_t *text = &library->texts[library->file_count];
    library->paths[library->file_count++] = path;
    statements_t file;
    if (!statements_open(&file, text, path, fault))
        return false;
    /* Blender writes amounts of light, and others write what a screen is sent. */
    const bool is_linear = strncmp(file.next_line, "# Blender", strlen("# Blender")) == 0;
    mtl_material_t *material = NULL;
    while (statements_next(&file)) {
        if (statement_is(&file, "newmtl")) {
            const size_t count = COUNT_IN(library->materials, mtl_material_t);
            if (count == MAX_MTL_MATERIALS)
                return STATEMENT_FAIL(&file, "more materials than the limit of %d",
                                      MAX_MTL_MATERIALS);
            bytes_add(&library->materials,
                      &(mtl_material_t){statement_name(&file), path, .opacity_percent = 100},
                      sizeof *material);
            material = &ITEMS_IN(library->materials, mtl_material_t)[count];
        } else if (material != NULL && !read_property(material, &file, is_linear)) {
            return false;
        }
    }
    return true;
}

/* People rename the pair of files, and the OBJ then still has the old name. */
static char *find_file(const obj_model_t *model, const char *name)
{
    char *path = path_find_beside(model->path, name);
    if (path != NULL)
        return path;
    const char *base = path_last_name(model->path);
    char *twin = memory_format("%.*s.mtl", (int)(strlen(base) - strlen(".obj")), base);
    path = path_find_beside(model->path, twin);
    memory_free(twin);
    return path;
}

static bool has_read(const mtl_library_t *library, const char *path)
{
    for (size_t i = 0; i < library->file_count; i++) {
        if (strcmp(library->paths[i], path) == 0)
            return true;
    }
    return false;
}

bool mtl_library_read(mtl_library_t *library, const obj_model_t *model, fault_t *fault)
{
    *library = (mtl_library_t){0};
    for (size_t i = 0; i < COUNT_IN(model->libraries, obj_name_t); i++) {
        const obj_name_t *name = &ITEMS_IN(model->libraries, const obj_name_t)[i];
        char *path = find_file(model, name->text);
        if (path == NULL) {
            library->missing = name;
        } else if (has_read(library, path)) {
            memory_free(path);
        } else if (library->file_count == MAX_MTL_FILES) {
            memory_free(path);
            return FAIL(fault, "%s:%zu: more MTL files than the limit of %d", model->path,
                        name->line, MAX_MTL_FILES);
        } else if (!read_file(library, path, fault)) {
            return false;
        }
    }
    return true;
}

void mtl_library_free(mtl_library_t *library)
{
    for (size_t i = 0; i < library->file_count; i++) {
        memory_free(library->paths[i]);
        bytes_free(&library->texts[i]);
    }
    bytes_free(&library->materials);
}

const mtl_material_t *mtl_library_find(const mtl_library_t *library, const char *name)
{
    const mtl_material_t *materials = ITEMS_IN(library->materials, const mtl_material_t);
    const size_t count = COUNT_IN(library->materials, mtl_material_t);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(materials[i].name, name) == 0)
            return &materials[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (obj_name_matches(name, materials[i].name))
            return &materials[i];
    }
    return NULL;
}
