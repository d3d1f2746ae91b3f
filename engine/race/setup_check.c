/* Checks a setup against its simulation, and resolves its physics version. */
#include "engine/race/race.h"

int32_t newest_physics(int32_t simulation)
{
    return simulation_of(simulation)->newest_physics;
}

int32_t physics_for(const event_t *event)
{
    const simulation_t *simulation = simulation_of(event->simulation);
    return event->players == 1 ? simulation->solo_physics : simulation->newest_physics;
}

void setup_resolve_rules(setup_t *setup)
{
    simulation_of(setup->event.simulation)->resolve_rules(setup);
}

const char *setup_prepare(setup_t *setup)
{
    const event_t *event = &setup->event;
    if (!setup_event_is_in_range(event) || event->physics > newest_physics(event->simulation))
        return "a rule of the race is out of range";
    if (event->simulation != track_simulation(&setup->track))
        return "the track is not of the simulation's kind";
    const simulation_t *simulation = simulation_of(event->simulation);
    const char *problem = simulation->check_event != NULL ? simulation->check_event(setup) : NULL;
    if (problem != NULL)
        return problem;
    if (event->stage >= setup->track.header->stage_count)
        return "the race starts on a stage that the track lacks";
    if (event->players > event->cars || event->traffic > event->traffic_most)
        return "the numbers of cars contradict each other";
    for (int32_t car = 0; car < event->cars; car++) {
        if (!setup_entrant_is_in_range(&setup->entrants[car]))
            return "a car's constants are out of range";
    }
    setup_resolve_rules(setup);
    return NULL;
}
