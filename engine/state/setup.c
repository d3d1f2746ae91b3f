#include "engine/state/setup.h"

static const field_t event_fields[] = {EVENT_FIELDS(FIELD_ENTRY)};
static const field_t chassis_fields[] = {CHASSIS_FIELDS(FIELD_ENTRY)};
static const field_t gear_fields[] = {GEAR_FIELDS(FIELD_ENTRY)};
static const field_t trim_fields[] = {TRIM_FIELDS(FIELD_ENTRY)};

void setup_layout(layout_t *layout, int32_t car_count)
{
    static const char *const gear_prefixes[MAX_GEARS] = {"first",  "second", "third",
                                                         "fourth", "fifth",  "sixth"};
    static const field_group_t event = {GROUP_EVENT, "event", GROUP_FIELDS(event_fields),
                                        offsetof(setup_t, event), 0};
    static const field_group_t chassis = {GROUP_CHASSIS, "chassis", GROUP_FIELDS(chassis_fields),
                                          offsetof(setup_t, entrants[0].chassis),
                                          sizeof(entrant_t)};
    static const field_group_t trim = {GROUP_TRIM, "trim", GROUP_FIELDS(trim_fields),
                                       offsetof(setup_t, entrants[0].trim), sizeof(entrant_t)};
    layout->count = 0;
    layout_add(layout, &event, 0);
    for (int32_t car = 0; car < car_count; car++) {
        layout_add(layout, &chassis, car);
        layout_add(layout, &trim, car);
        for (size_t i = 0; i < MAX_GEARS; i++) {
            const field_group_t gear = {
                (uint8_t)(GROUP_FIRST_GEAR + i), gear_prefixes[i], GROUP_FIELDS(gear_fields),
                offsetof(setup_t, entrants[0].gears) + i * sizeof(gear_t), sizeof(entrant_t)};
            layout_add(layout, &gear, car);
        }
    }
}

static bool in_range(const field_t fields[], size_t count, const void *object)
{
    const int32_t *values = object;
    for (size_t i = 0; i < count; i++) {
        if (values[i] < fields[i].min || values[i] > fields[i].max)
            return false;
    }
    return true;
}

bool setup_entrant_is_in_range(const entrant_t *entrant)
{
    if (!in_range(GROUP_FIELDS(chassis_fields), &entrant->chassis) ||
        !in_range(GROUP_FIELDS(trim_fields), &entrant->trim))
        return false;
    for (int32_t i = 0; i < entrant->chassis.gear_count; i++) {
        if (!in_range(GROUP_FIELDS(gear_fields), &entrant->gears[i]))
            return false;
    }
    return true;
}

bool setup_event_is_in_range(const event_t *event)
{
    return in_range(GROUP_FIELDS(event_fields), event);
}
