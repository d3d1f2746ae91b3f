/* Drives a lap against two rivals, and records it.
 *
 *     cc step.c $(pkg-config --cflags --libs chicane) -o step
 *     ./step lap.replay
 */
#include <chicane/chicane.h>

#include <stdio.h>

/* Keeps to the middle of the road, and lifts when that takes a lot of lock. */
static chicane_input_t drive(const chicane_car_t *car, const chicane_car_t *before)
{
    const double drift_m = car->offset_m - before->offset_m;
    const double steer = -40 * car->offset_m - 500 * drift_m;
    const bool is_struggling = (steer < -127 || steer > 127) && car->speed_kmh > 100;
    return (chicane_input_t){.steer = (int32_t)steer, .throttle = is_struggling ? 0 : 255};
}

int main(int argc, char *argv[])
{
    if (argc != 2) {
        fputs("Usage: step OUT.replay\n", stderr);
        return 2;
    }
    chicane_setup_t setup = chicane_default_setup();
    setup.laps = 1;
    setup.rival_count = 2;
    setup.players[0].name = "Example";

    chicane_error_t error;
    chicane_car_t car = {0};
    chicane_race_t *race = chicane_race_create(&setup, &error);
    if (race != NULL)
        chicane_race_record(race, argv[1], 0, &error);
    while (error.status == CHICANE_OK) {
        const chicane_car_t before = car;
        chicane_car(chicane_race_state(race), 0, &car);
        const chicane_input_t input = drive(&car, &before);
        chicane_race_step(race, &input, &error);
    }
    if (error.status == CHICANE_END)
        chicane_race_end_recording(race, &error);
    chicane_race_destroy(race);
    if (error.status != CHICANE_OK) {
        fprintf(stderr, "step: %s\n", error.message);
        return 2;
    }
    printf("place %d in %.3f s\n", (int)car.place, car.time_ms / 1000.0);
    return 0;
}
