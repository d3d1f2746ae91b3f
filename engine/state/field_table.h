/* Field tables. A struct's fields are listed once, as X(id, quantity, name, min, max); the list
 * declares the struct and describes it to everything that stores, hashes, compares or prints it.
 * An id is permanent and is never used again. */
#ifndef ENGINE_STATE_FIELD_TABLE_H
#define ENGINE_STATE_FIELD_TABLE_H

#include "engine/math/units.h"

/* A raw value times numerator / denominator is a number of `symbol`. */
typedef struct {
    const char *symbol;
    int32_t numerator, denominator;
} unit_t;

#define UNIT_ratio "", 1, ONE
#define UNIT_fine "", 1, FINE_ONE
#define UNIT_length "m", 1, METRE
#define UNIT_speed "km/h", 27, 2048
#define UNIT_accel "m/s2", 225, 65536
#define UNIT_angle "deg", 45, 8192
#define UNIT_ticks "ticks", 1, 1
#define UNIT_millis "ms", 1, 1
#define UNIT_kilos "kg", 1, 1
#define UNIT_number "", 1, 1

typedef struct {
    uint16_t id;
    const char *name;
    unit_t unit;
    int32_t min, max;
} field_t;

#define FIELD_MEMBER(id, quantity, name, min, max) quantity##_t name;
#define FIELD_ENTRY(id, quantity, name, min, max) {id, #name, {UNIT_##quantity}, min, max},

/* One field at its place in a larger struct, such as the speed of car 3 in the state. */
typedef struct {
    uint32_t id;        /* group << 24 | instance << 16 | the field's id */
    const char *prefix; /* the slot's name is prefix, instance, dot, field name */
    int32_t instance;   /* -1 where there is only one */
    const field_t *field;
    size_t offset_bytes;
} slot_t;

enum { MAX_SLOTS = 512 };

typedef struct {
    size_t count;
    slot_t slots[MAX_SLOTS];
} layout_t;

/* The fields of one struct, or of each element of an array of structs. */
typedef struct {
    uint8_t id;
    const char *prefix;
    const field_t *fields;
    size_t field_count;
    size_t offset_bytes;
    size_t stride_bytes; /* 0 for a lone struct */
} field_group_t;

#define GROUP_FIELDS(table) table, COUNT_OF(table)

void layout_add(layout_t *layout, const field_group_t *group, int32_t instance);

/* The slot with this id, or NULL. */
const slot_t *layout_find(const layout_t *layout, uint32_t id);

/* The first slot whose value in `object` is out of its range, or NULL. */
const slot_t *layout_check(const layout_t *layout, const void *object);

static inline int32_t slot_get(const slot_t *slot, const void *object)
{
    return ((const int32_t *)object)[slot->offset_bytes / sizeof(int32_t)];
}

static inline void slot_set(const slot_t *slot, void *object, int32_t value)
{
    ((int32_t *)object)[slot->offset_bytes / sizeof(int32_t)] = value;
}

#endif
