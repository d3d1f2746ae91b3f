/* Steps road races through the public API, and reads the car back each tick, as a trainer would.
 * Usage: step TICKS TRAFFIC */
#include <chicane/chicane.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    if (argc != 3)
        return 2;
    chicane_setup_t setup = chicane_default_setup();
    setup.laps = 0;
    setup.traffic = (int32_t)strtol(argv[2], NULL, 10);
    chicane_error_t error;
    chicane_race_t *race = chicane_race_create(&setup, &error);
    chicane_car_t car = {0};
    for (long ticks = strtol(argv[1], NULL, 10); ticks > 0 && error.status == CHICANE_OK; ticks--) {
        const double last_offset_m = car.offset_m;
        chicane_car(chicane_race_state(race), 0, &car);
        const double steer = -40 * car.offset_m - 500 * (car.offset_m - last_offset_m);
        const chicane_input_t input = {(int32_t)steer, car.speed_kmh < 180 ? 255 : 0, 0, 0};
        chicane_race_step(race, &input, &error);
    }
    chicane_race_destroy(race);
    printf("%d laps %s\n", (int)car.laps, error.message);
    return error.status != CHICANE_OK || car.laps == 0;
}
