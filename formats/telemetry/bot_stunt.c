/* What a bot is told on a stunt track. */
#include "engine/race/race.h"
#include "engine/stunt/progress.h"
#include "formats/telemetry/bot.h"
#include "formats/tiles/design.h"

enum { SIGHT = 320 * METRE, ROUTE_STEP = 8 * METRE };

/* `unit` is how many of the vector's make one of those told. */
static void tell_vector(FILE *file, const char *key, vector_t vector, double unit)
{
    fprintf(file, ",\"%s\":[%.3f,%.3f,%.3f]", key, vector.x / unit, vector.y / unit,
            vector.z / unit);
}

static void tell_of_body(FILE *file, const stunt_car_t *car)
{
    tell_vector(file, "at_m", stunt_place(car), METRE);
    tell_vector(file, "velocity_mps", stunt_velocity(car), (double)METRE / TICKS_PER_SECOND);
}

static void tell_of_route(FILE *file, const world_t *world, const stunt_car_t *car)
{
    const basis_t basis = basis_of(stunt_rotation(car));
    route_mark_t mark = progress_mark(car);
    route_step_t step = route_step(world, mark);
    length_t along = clamp32(vector_dot(vector_sub(stunt_place(car), step.from.at), step.direction),
                             0, step.length);
    for (length_t ahead = 0; ahead <= SIGHT; ahead += ROUTE_STEP, along += ROUTE_STEP) {
        while (along > step.length && route_advance(world, &mark, 0)) {
            along -= max32(step.length, METRE / 4);
            step = route_step(world, mark);
        }
        const vector_t at = vector_move(step.from.at, step.direction, along);
        fprintf(file, "%s{\"ahead_m\":%d", ahead == 0 ? "" : ",", (int)(ahead / METRE));
        tell_vector(file, "at_m", at, METRE);
        tell_vector(file, "from_car_m", basis_from_world(&basis, vector_sub(at, stunt_place(car))),
                    METRE);
        tell_vector(file, "up", step.from.up, ONE);
        fprintf(file, ",\"surface\":\"%s\"}",
                step.is_gap ? "gap"
                            : surface_names[world->tiles[world->pieces[mark.piece].tile].paving]);
    }
}

void bot_tell_of_stunts(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const incidents[CONDITION_COUNT] = {"none", "crash", "splash", "recovery"};
    const stunt_car_t *own = &state->stunt.cars[car];
    const basis_t basis = basis_of(stunt_rotation(own));
    tell_of_body(file, own);
    tell_vector(file, "ahead", basis.ahead, ONE);
    tell_vector(file, "up", basis.up, ONE);
    fprintf(file,
            ",\"wheels_down\":%d,\"astray\":%s,\"penalty_ms\":%d,\"incident\":\"%s\"},\"route\":[",
            (int)own->ride.wheels_down, own->route.astray > 0 ? "true" : "false",
            (int)state->cars[car].timing.penalty, incidents[own->ride.condition]);
    tell_of_route(file, &setup->track.world, own);
    fputs("],\"traffic\":[", file);
    const char *separator = "";
    for (const stunt_car_t *other = state->stunt.cars;
         other < state->stunt.cars + setup->event.cars; other++) {
        if (other == own ||
            !vector_is_within(vector_sub(stunt_place(other), stunt_place(own)), SIGHT))
            continue;
        fprintf(file, "%s{\"kind\":\"rival\"", separator);
        tell_of_body(file, other);
        fputc('}', file);
        separator = ",";
    }
}
