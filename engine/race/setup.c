#include "engine/race/setup.h"

static const field_t event_fields[] = {EVENT_FIELDS(FIELD_ENTRY)};
static const field_t chassis_fields[] = {CHASSIS_FIELDS(FIELD_ENTRY)};
static const field_t gear_fields[] = {GEAR_FIELDS(FIELD_ENTRY)};
static const field_t trim_fields[] = {TRIM_FIELDS(FIELD_ENTRY)};

static const road_rules_t road_rules[ROAD_PHYSICS_VERSION] = {
    {.scenery_spin_speed = KMH(70), .scenery_tumble_speed = KMH(170), .bump_spin_speed = KMH(135)},
    {.scenery_spin_speed = KMH(70),
     .scenery_tumble_speed = KMH(170),
     .bump_spin_speed = KMH(135),
     .players_start_level = true},
};

static const stunt_rules_t stunt_rules[STUNT_PHYSICS_VERSION] = {
    {.crash_speed = KMH(75), .landing_speed = KMH(160)},
    {.crash_speed = KMH(75),
     .landing_speed = KMH(160),
     .players_start_level = true,
     .grid_is_on_route = true,
     .feels_every_face = true},
};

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

static bool entrant_is_sound(const entrant_t *entrant)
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

void setup_resolve_rules(setup_t *setup)
{
    if (setup_is_stunt(setup))
        setup->stunt_rules = stunt_rules[setup->event.physics - 1];
    else
        setup->rules = road_rules[setup->event.physics - 1];
}

const char *setup_prepare(setup_t *setup)
{
    const event_t *event = &setup->event;
    if (!in_range(GROUP_FIELDS(event_fields), event) ||
        event->physics > newest_physics(event->simulation))
        return "a rule of the race is out of range";
    if ((event->simulation == SIMULATION_STUNT) != track_is_stunt(&setup->track))
        return "the track is not of the simulation's kind";
    if (setup_is_stunt(setup) && (event->mode != MODE_TRIAL || event->traffic_most != 0))
        return "a stunt track has only time trials, and no traffic";
    if (setup_is_stunt(setup) && setup->track.world.header->goal != NO_PIECE && event->laps != 1)
        return "a course from one point to another has just one lap";
    if (event->stage >= setup->track.header->stage_count)
        return "the race starts on a stage that the track lacks";
    if (event->players > event->cars || event->traffic > event->traffic_most)
        return "the numbers of cars contradict each other";
    for (int32_t car = 0; car < event->cars; car++) {
        if (!entrant_is_sound(&setup->entrants[car]))
            return "a car's constants are out of range";
    }
    setup_resolve_rules(setup);
    return NULL;
}
