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

grid_slot_t grid_slot(const event_t *event, int32_t car, bool players_start_level)
{
    enum { PLAYERS_PER_ROW = 4, LANE = GRID_STEPS_PER_LANE };
    static const grid_slot_t staggered[MAX_CARS] = {{0, 0},     {1, -LANE}, {1, LANE},  {2, 0},
                                                    {0, -LANE}, {0, LANE},  {2, -LANE}, {2, LANE}};
    static const grid_slot_t ahead[MAX_CARS - 2] = {{1, -LANE}, {1, LANE},  {2, 0},
                                                    {1, 0},     {2, -LANE}, {2, LANE}};
    static const int16_t abreast[PLAYERS_PER_ROW][PLAYERS_PER_ROW] = {
        {0}, {-6, 6}, {-LANE, 0, LANE}, {-9, -3, 3, 9}};
    if (!players_start_level || event->players == 1)
        return staggered[car];
    if (car >= event->players)
        return ahead[car - event->players];
    if (car >= PLAYERS_PER_ROW)
        return (grid_slot_t){-1,
                             abreast[event->players - PLAYERS_PER_ROW - 1][car - PLAYERS_PER_ROW]};
    const int32_t count = event->players < PLAYERS_PER_ROW ? event->players : PLAYERS_PER_ROW;
    return (grid_slot_t){0, abreast[count - 1][car]};
}
