#include "cli/replay/commands.h"

static const option_t json_options[] = {OPTION_JSON, {0}};

static const option_t output_options[] = {
    {"output", 'o', "FILE", "write here, and not to standard output"},
    OPTION_FORCE,
    {0},
};

static const option_t state_options[] = {
    {"tick", 0, "N", "the tick to show; 0 is the start"},
    OPTION_JSON,
    {0},
};

static const command_t commands[] = {
    {"info",
     {"chicane replay info [OPTION]... FILE...",
      "Show the setup and the result of each replay.",
      {json_options},
      "  chicane replay info run.replay\n"},
     replay_info},
    {"verify",
     {"chicane replay verify [OPTION]... FILE...",
      "Run each race again, and compare all that its replay holds.",
      {json_options},
      "  chicane replay verify run.replay\n"},
     replay_verify},
    {"inputs",
     {"chicane replay inputs [OPTION]... FILE",
      "Print the inputs file that drives the same race again.",
      {output_options},
      "  chicane replay inputs run.replay -o run-inputs.csv\n"
      "  chicane race --setup run.replay --driver run-inputs.csv -o again.replay\n"},
     replay_inputs},
    {"state",
     {"chicane replay state --tick N [OPTION]... FILE",
      "Print every field of the state at one tick.",
      {state_options},
      "  chicane replay state run.replay --tick 600\n"},
     replay_state},
    {0},
};

int main(int argc, char *argv[])
{
    return commands_main("chicane replay", commands, argc, argv);
}
