#include "formats/gltf/gltf.h"

#include "formats/io/memory.h"

#include <math.h>
#include <string.h>

enum { GL_UNSIGNED_SHORT = 5123, GL_FLOAT = 5126, GL_ARRAY_BUFFER = 34962, COLOUR_BYTES = 8 };

void gltf_append_float(bytes_t *floats, double value)
{
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    bytes_add_number(floats, bits, sizeof bits);
}

static float read_float(cursor_t *floats)
{
    const uint32_t bits = (uint32_t)cursor_number(floats, sizeof bits);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* glTF's colours are linear, and ours are sRGB. */
static uint64_t linear(uint32_t channel)
{
    const double level = channel / 255.0;
    return (uint64_t)lround(UINT16_MAX *
                            (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)));
}

void gltf_add_polygon(gltf_surface_t *surface, const gltf_point_t corners[], size_t count,
                      colour_t colour)
{
    const uint64_t channels = linear(colour_red(colour)) | linear(colour_green(colour)) << 16 |
                              linear(colour_blue(colour)) << 32 | (uint64_t)UINT16_MAX << 48;
    for (size_t last = 2; last < count; last++) {
        const gltf_point_t triangle[3] = {corners[0], corners[last - 1], corners[last]};
        for (size_t i = 0; i < 3; i++) {
            gltf_append_float(&surface->positions, triangle[i].x);
            gltf_append_float(&surface->positions, triangle[i].y);
            gltf_append_float(&surface->positions, triangle[i].z);
            bytes_add_number(&surface->colours, channels, COLOUR_BYTES);
        }
    }
}

void gltf_begin(gltf_t *gltf)
{
    *gltf = (gltf_t){.root = json_pack("{s:{s:s, s:s}, s:i}", "asset", "version", "2.0",
                                       "generator", "Chicane", "scene", 0),
                     .art_meshes = json_object()};
    gltf_add(gltf, "materials",
             json_pack("{s:s, s:b, s:{s:f, s:f}}", "name", "Painted", "doubleSided", true,
                       "pbrMetallicRoughness", "metallicFactor", 0.0, "roughnessFactor", 0.8));
}

int gltf_add(gltf_t *gltf, const char *list, json_t *value)
{
    if (json_object_get(gltf->root, list) == NULL)
        json_object_set_new(gltf->root, list, json_array());
    json_t *items = json_object_get(gltf->root, list);
    json_array_append_new(items, memory_require(value));
    return (int)json_array_size(items) - 1;
}

static int add_view(gltf_t *gltf, bytes_t *bytes, bool is_of_vertices)
{
    json_t *view = json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset",
                             (json_int_t)gltf->buffer.size, "byteLength", (json_int_t)bytes->size);
    if (is_of_vertices)
        json_object_set_new(view, "target", json_integer(GL_ARRAY_BUFFER));
    bytes_add(&gltf->buffer, bytes->data, bytes->size);
    bytes_free(bytes);
    return gltf_add(gltf, "bufferViews", view);
}

int gltf_add_floats(gltf_t *gltf, bytes_t *floats, size_t width, bool is_of_vertices)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const size_t count = floats->size / sizeof(float) / width;
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    cursor_t cursor = cursor_over(floats);
    for (size_t i = 0; i < count * width; i++) {
        const float value = read_float(&cursor);
        low[i % width] = fminf(low[i % width], value);
        high[i % width] = fmaxf(high[i % width], value);
    }
    json_t *bounds[2] = {json_array(), json_array()};
    for (size_t i = 0; i < width; i++) {
        json_array_append_new(bounds[0], json_real(low[i]));
        json_array_append_new(bounds[1], json_real(high[i]));
    }
    return gltf_add(gltf, "accessors",
                    json_pack("{s:i, s:i, s:s, s:I, s:o, s:o}", "bufferView",
                              add_view(gltf, floats, is_of_vertices), "componentType", GL_FLOAT,
                              "type", types[width], "count", (json_int_t)count, "min", bounds[0],
                              "max", bounds[1]));
}

int gltf_add_surface(gltf_t *gltf, const char *name, gltf_surface_t *surface)
{
    const json_int_t count = (json_int_t)(surface->colours.size / COLOUR_BYTES);
    const int positions = gltf_add_floats(gltf, &surface->positions, 3, true);
    const int colours =
        gltf_add(gltf, "accessors",
                 json_pack("{s:i, s:i, s:b, s:s, s:I}", "bufferView",
                           add_view(gltf, &surface->colours, true), "componentType",
                           GL_UNSIGNED_SHORT, "normalized", true, "type", "VEC4", "count", count));
    return gltf_add(gltf, "meshes",
                    json_pack("{s:o, s:[{s:{s:i, s:i}, s:i}]}", "name", json_text(name),
                              "primitives", "attributes", "POSITION", positions, "COLOR_0", colours,
                              "material", 0));
}

void gltf_finish(gltf_t *gltf, json_t *top_nodes, FILE *file)
{
    enum { HEAD_BYTES = 12, CHUNK_HEAD_BYTES = 8 };
    gltf_add(gltf, "scenes", json_pack("{s:o}", "nodes", top_nodes));
    gltf_add(gltf, "buffers", json_pack("{s:I}", "byteLength", (json_int_t)gltf->buffer.size));
    /* Nine digits give back any float. */
    char *text = memory_require(json_dumps(gltf->root, JSON_COMPACT | JSON_REAL_PRECISION(9)));
    const size_t text_bytes = strlen(text);
    const size_t padding = -text_bytes % 4;
    bytes_t head = {0};
    bytes_add(&head, "glTF", 4);
    bytes_add_number(&head, 2, 4);
    bytes_add_number(
        &head, HEAD_BYTES + 2 * CHUNK_HEAD_BYTES + text_bytes + padding + gltf->buffer.size, 4);
    bytes_add_number(&head, text_bytes + padding, 4);
    bytes_add(&head, "JSON", 4);
    bytes_add(&head, text, text_bytes);
    bytes_add(&head, "   ", padding);
    bytes_add_number(&head, gltf->buffer.size, 4);
    bytes_add(&head, "BIN", 4);
    fwrite(head.data, 1, head.size, file);
    fwrite(gltf->buffer.data, 1, gltf->buffer.size, file);
    memory_free(text);
    bytes_free(&head);
    bytes_free(&gltf->buffer);
    json_decref(gltf->root);
    json_decref(gltf->art_meshes);
}
