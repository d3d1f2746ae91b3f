#include "engine/drivers/ai.h"

#include "engine/math/random.h"
#include "engine/race/race.h"
#include "engine/state/drivetrain.h"

enum { CLASSIC_ROUTE = 0x5555 }; /* right, left, right, left */
enum { AMATEUR_STREAM = 100, SPELL_TICKS = SECONDS(5) };

void ai_start(ai_t *ai, ai_kind_t kind, const setup_t *setup, int32_t car)
{
    static const ratio_t rival_pace[DIFFICULTY_COUNT] = {PERCENT(86), PERCENT(92), PERCENT(95),
                                                         PERCENT(98)};
    uint32_t random = random_stream((uint32_t)setup->event.seed, 1 + (uint32_t)car);
    *ai = (ai_t){.kind = kind, .car = car, .route = kind == AI_CLASSIC ? CLASSIC_ROUTE : random};
    ratio_t pace = ONE;
    if (car >= setup->event.players)
        pace = rival_pace[setup->event.difficulty] + random_below(&random, PERCENT(8)) - PERCENT(6);
    ai->aggression = fixed_mul(kind == AI_CLASSIC ? PERCENT(62) : PERCENT(76), pace) -
                     random_below(&random, PERCENT(2));
    ai->top_speed = fixed_mul(drivetrain_top_speed(&setup->entrants[car]), pace);
}

/* Its skill lasts the race. Its form and its line change with each spell, so places change too. */
static void set_form(ai_t *ai, const setup_t *setup, int32_t spell)
{
    uint32_t driver =
        random_stream((uint32_t)setup->event.seed, AMATEUR_STREAM + (uint32_t)ai->car);
    const ratio_t skill = random_below(&driver, ONE);
    uint32_t random = random_stream(driver, (uint32_t)spell);
    const ratio_t pace =
        PERCENT(86) + fixed_mul(PERCENT(8), skill) + random_below(&random, PERCENT(6));
    ai->top_speed = fixed_mul(drivetrain_top_speed(&setup->entrants[ai->car]), pace);
    ai->aggression = PERCENT(58) + fixed_mul(PERCENT(9), skill) + random_below(&random, PERCENT(8));
    ai->reaction = fixed_mul(SECONDS(1) / 2, ONE - skill) + random_below(&driver, SECONDS(1) / 2);
    ai->habit = random_below(&driver, 5) - 2 + random_below(&random, 3) - 1;
}

static number_t shift_buttons(const ai_t *ai, const entrant_t *entrant, number_t gear,
                              speed_t speed)
{
    if (!entrant->trim.manual || ai->input.buttons != 0)
        return 0;
    if (gear < entrant->chassis.gear_count &&
        speed >= fixed_mul(entrant->gears[gear - 1].top_speed, PERCENT(97)))
        return BUTTON_SHIFT_UP;
    if (gear > 1 && speed < fixed_mul(entrant->gears[gear - 2].top_speed, PERCENT(82)))
        return BUTTON_SHIFT_DOWN;
    return 0;
}

input_t ai_drive(ai_t *ai, const setup_t *setup, const state_t *state)
{
    const ai_driver_t *driver = SIMULATION_PICK(setup->event.simulation, ai_driver);
    const car_t *car = &state->cars[ai->car];
    if (car->timing.status != STATUS_RACING)
        return (input_t){0};
    if ((state->race.tick + ai->car) % driver->thinking_ticks != 0)
        return ai->input;
    if (ai->kind == AI_AMATEUR)
        set_form(ai, setup, state->race.tick / SPELL_TICKS);
    input_t input = driver->drive(ai, setup, state);
    if (ai->reaction != 0 && state->race.tick < GREEN_LIGHT_TICK + ai->reaction)
        input.throttle = 0;
    input.buttons |= shift_buttons(ai, &setup->entrants[ai->car], car->drivetrain.gear,
                                   race_motion(state, setup, ai->car).speed);
    ai->input = input;
    return input;
}
