#include "lib/api/field_layout.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"

#include <string.h>

typedef enum { READ_32_BITS, READ_64_BITS, READ_INTEGER, READ_UNSIGNED, READ_BYTES } reading_t;

struct field_source {
    size_t offset, size;
    reading_t reading;
};

typedef struct {
    field_layout_t *layout;
    const char *file_name;
    fault_t *fault;
} builder_t;

#define REFUSE_FIELD(builder, name, format, ...) \
    FAIL((builder)->fault, "%s: the field '%.80s' " format, (builder)->file_name, name, __VA_ARGS__)

static bool add_column(const builder_t *builder, const char *name, const char *unit,
                       column_t column)
{
    table_t *table = &builder->layout->table;
    if (*name == '\0' || strlen(name) > MAX_COLUMN_NAME_BYTES || !text_is_utf8(name))
        return REFUSE_FIELD(builder, name, "needs a name of 1 to %d bytes of UTF-8",
                            MAX_COLUMN_NAME_BYTES);
    if (strlen(unit) > MAX_UNIT_BYTES || !text_is_utf8(unit))
        return REFUSE_FIELD(builder, name, "needs a unit of at most %d bytes of UTF-8",
                            MAX_UNIT_BYTES);
    if (table->count != 0 && (text_names_match(name, "tick") || text_names_match(name, "frame")))
        return REFUSE_FIELD(builder, name, "%s",
                            "would be taken for the frame; give it another name");
    if (table_find(table, name) >= 0)
        return REFUSE_FIELD(builder, name, "%s", "is there twice; letter case makes no difference");
    if (table->count == MAX_LOG_COLUMNS || table->width + column_width(&column) > MAX_LOG_NUMBERS)
        return REFUSE_FIELD(builder, name, "is past the limit of %d fields, or of %d MiB a row",
                            MAX_LOG_COLUMNS - 2, MAX_LOG_NUMBERS * 8 >> 20);
    column.numerator = column.denominator = 1;
    memcpy(column.name, name, strlen(name) + 1);
    memcpy(column.unit, unit, strlen(unit) + 1);
    table_add(table, &column);
    return true;
}

static bool add_part(const builder_t *builder, const char *name, const chicane_field_t *field,
                     column_type_t type, struct field_source source)
{
    field_layout_t *layout = builder->layout;
    const size_t index = layout->table.count - layout->first_field;
    layout->sources = memory_grow(layout->sources, &layout->capacity, index + 1, sizeof source);
    layout->sources[index] = source;
    return add_column(builder, name, field->unit != NULL ? field->unit : "",
                      (column_t){.type = type, .size_bytes = source.size});
}

/* A long run is cut up, so that a comparison says where in it two differ. */
static bool add_bytes(const builder_t *builder, const chicane_field_t *field)
{
    bool ok = true;
    for (size_t at = 0; ok && at < field->size; at += MAX_COLUMN_BYTES) {
        const size_t size =
            field->size - at < MAX_COLUMN_BYTES ? field->size - at : MAX_COLUMN_BYTES;
        char *name = memory_format(size == field->size ? "%s" : "%s+%zu", field->name, at);
        ok = add_part(builder, name, field, COLUMN_BYTES,
                      (struct field_source){field->offset + at, size, READ_BYTES});
        memory_free(name);
    }
    return ok;
}

static bool add_field(const builder_t *builder, const chicane_field_t *field)
{
    const size_t size = field->size;
    column_type_t type = COLUMN_INTEGER;
    bool fits = size == 1 || size == 2 || size == 4 || size == 8;
    if (field->name == NULL)
        return FAIL(builder->fault, "%s: a field has no name", builder->file_name);
    if (field->type == CHICANE_BYTES && size != 0)
        return add_bytes(builder, field);
    if (field->type == CHICANE_FLOAT || field->type == CHICANE_DOUBLE) {
        type = field->type == CHICANE_FLOAT ? COLUMN_FLOAT : COLUMN_DOUBLE;
        fits = size == (field->type == CHICANE_FLOAT ? sizeof(float) : sizeof(double));
    } else if (field->type == CHICANE_UNSIGNED && size == sizeof(uint64_t)) {
        type = COLUMN_UNSIGNED;
    }
    if ((unsigned)field->type > CHICANE_BYTES)
        return REFUSE_FIELD(builder, field->name, "has the unknown type %d", (int)field->type);
    if (!fits)
        return REFUSE_FIELD(builder, field->name, "has %zu bytes, which its type cannot have",
                            size);
    reading_t reading = field->type == CHICANE_INTEGER ? READ_INTEGER : READ_UNSIGNED;
    if (size == sizeof(uint64_t))
        reading = READ_64_BITS;
    else if (size == sizeof(uint32_t) && reading == READ_UNSIGNED)
        reading = READ_32_BITS;
    return add_part(builder, field->name, field, type,
                    (struct field_source){field->offset, size, reading});
}

bool field_layout_build(field_layout_t *layout, const char *name, const char *entity,
                        const chicane_field_t fields[], size_t field_count, fault_t *fault)
{
    const builder_t builder = {layout, name, fault};
    bool ok = add_column(&builder, "frame", "", (column_t){0}) &&
              (entity == NULL ||
               add_column(&builder, entity, "", (column_t){.flags = COLUMN_NAMES_ENTITY}));
    layout->first_field = layout->table.count;
    for (size_t i = 0; ok && i < field_count; i++)
        ok = add_field(&builder, &fields[i]);
    return ok && (field_count != 0 || FAIL(fault, "%s: a recording needs a field", name));
}

static int64_t read_short_integer(const uint8_t *bytes, const struct field_source *source)
{
    const bool is_signed = source->reading == READ_INTEGER;
    int32_t word = 0;
    uint16_t half = 0;
    if (source->size == 1)
        return is_signed ? (int8_t)*bytes : *bytes;
    if (source->size == sizeof word) {
        memcpy(&word, bytes, sizeof word);
        return word;
    }
    memcpy(&half, bytes, sizeof half);
    return is_signed ? (int16_t)half : half;
}

/* Floats go as integers, since loading one can change a NaN. */
void field_layout_fill_row(const field_layout_t *layout, int64_t row[], int64_t frame,
                           int64_t entity, const void *fields)
{
    const size_t count = layout->table.count - layout->first_field;
    const column_t *columns = layout->table.columns + layout->first_field;
    const struct field_source *sources = layout->sources;
    row[0] = frame;
    /* With no entity, the first field takes this place. */
    row[1] = entity;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)fields + sources[i].offset;
        int64_t *number = row + columns[i].place;
        uint32_t word = 0;
        if (sources[i].reading == READ_32_BITS) {
            memcpy(&word, bytes, sizeof word);
            *number = word;
        } else if (sources[i].reading == READ_64_BITS) {
            memcpy(number, bytes, sizeof *number);
        } else if (sources[i].reading == READ_BYTES) {
            cell_set_bytes(&columns[i], row, bytes, sources[i].size);
        } else {
            *number = read_short_integer(bytes, &sources[i]);
        }
    }
}
