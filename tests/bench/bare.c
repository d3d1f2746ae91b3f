/* Runs a replay's race again and again, with nothing but race_step, and prints how many ticks that
 * does in a second of CPU time. As in a search, the countdown and the pulling up are left out.
 * Usage: bare REPLAY */
#include "engine/race/race.h"
#include "formats/replay/replay.h"
#include "lib/search/search_source.h"

#include <stdio.h>
#include <time.h>

int main(int argc, char *argv[])
{
    static search_source_t source;
    fault_t fault = {0};
    if (argc != 2 || !search_source_offer(&source, argv[1], OWN_CAR, &fault) ||
        !search_source_check(&source, &fault))
        return 2;
    const size_t cars = (size_t)source.setup.event.cars;
    state_t green;
    race_start(&green, &source.setup);
    for (size_t tick = 0; tick < GREEN_LIGHT_TICK; tick++)
        race_step(&green, &source.setup, &source.inputs[tick * cars]);
    const clock_t start = clock();
    double ticks = 0;
    while (clock() - start < CLOCKS_PER_SEC / 2) {
        state_t state = green;
        for (size_t tick = GREEN_LIGHT_TICK; tick < (size_t)source.timing.line_tick; tick++)
            race_step(&state, &source.setup, &source.inputs[tick * cars]);
        ticks += state.race.tick - GREEN_LIGHT_TICK;
    }
    printf("%.0f\n", ticks * CLOCKS_PER_SEC / (double)(clock() - start));
    search_source_free(&source);
    return 0;
}
