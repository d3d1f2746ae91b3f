#include "cli/output/message.h"
#include "cli/replay/commands.h"
#include "formats/io/output.h"
#include "formats/replay/input_script.h"
#include "formats/replay/replay.h"

#include <string.h>

/* A row for each change, and a last one that marks the end. */
static void print_inputs(FILE *file, replay_t *replay, fault_t *fault)
{
    const int32_t car_count = replay->setup.event.cars;
    input_t held[MAX_CARS] = {{0}};
    script_print_header(file, car_count);
    while (replay_next(replay, fault)) {
        for (int32_t car = 0; car < car_count; car++) {
            if (replay->tick == 1 ||
                memcmp(&held[car], &replay->inputs[car], sizeof held[car]) != 0)
                script_print_row(file, car_count, (ticks_t)replay->tick - 1, car,
                                 &replay->inputs[car]);
            held[car] = replay->inputs[car];
        }
    }
    for (int32_t car = 0; car < car_count && fault_is_benign(fault); car++)
        script_print_row(file, car_count, (ticks_t)replay->tick, car, &held[car]);
}

verdict_t replay_inputs(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    option_protect_input(arguments, "output", arguments->operands[0]);
    const char *path = option_text(arguments, "output");
    fault_t fault = {0};
    output_t output;
    replay_t *replay = replay_open(arguments->operands[0], REPLAY_TRUSTING, &fault);
    if (replay != NULL &&
        output_open(&output, path != NULL ? path : "-", option_output_flags(arguments), &fault)) {
        print_inputs(output.file, replay, &fault);
        output_close(&output, fault_is_benign(&fault), &fault);
    }
    replay_close(replay);
    return message_report(&fault, VERDICT_OK);
}
