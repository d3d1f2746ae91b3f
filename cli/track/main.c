#include "cli/options/picture_options.h"
#include "cli/options/sound_options.h"
#include "cli/options/subprogram.h"
#include "cli/options/window_options.h"
#include "cli/output/message.h"
#include "cli/track/commands.h"
#include "formats/builtin/builtin.h"

static verdict_t show(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    name_list_t names = {""};
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        text_list_add(&names, builtin->name);
        if (text_names_match(builtin->name, arguments->operands[0])) {
            fwrite(builtin->text, 1, builtin->size, stdout);
            return VERDICT_OK;
        }
    }
    message_wrong_usage("nothing built in is called '%s'; choose from %s", arguments->operands[0],
                        names.text);
}

static verdict_t edit(const arguments_t *arguments)
{
    return subprogram_run_command("edit", arguments);
}

static const option_t import_options[] = {
    {"output", 'o', "TRACK.yaml", "the file to write"}, OPTION_FORCE, {0}};

static const option_t json_options[] = {
    {"json", 0, NULL, "print a JSON object on one line for each track"}, {0}};

static const option_t map_options[] = {
    {"output", 'o', "MAP.png", "the picture to write"},
    OPTION_FORCE,
    {"stage", 0, "N|NAME", "only this stage, with its corners numbered"},
    {0},
};

static const command_t commands[] = {
    {"list",
     {"chicane track list [OPTION]...",
      "List the built-in tracks with their stages, cars and themes.",
      {json_options},
      "  chicane track list\n"},
     track_list},
    {"show",
     {"chicane track show NAME",
      "Print the YAML of a built-in track, car or theme, or of the tile models or the settings.",
      {NULL},
      "  chicane track show grand-tour > mine.yaml\n"},
     show},
    {"check",
     {"chicane track check [OPTION]... FILE...",
      "Say what is wrong with each track file, or describe it.",
      {json_options},
      "  chicane track check mine.yaml\n"},
     track_check},
    {"map",
     {"chicane track map [OPTION]... NAME|FILE -o MAP.png",
      "Draw the plan of each stage, or of a stunt track.",
      {map_options},
      "  chicane track map grand-tour --stage 'Frost Pass' -o frost.png\n"},
     track_map},
    {"import",
     {"chicane track import [OPTION]... FILE -o TRACK.yaml",
      "Convert a Stunts .TRK or .RPL, or a LayOut export, to YAML.",
      {import_options},
      "  chicane track import DEFAULT.TRK -o default.yaml\n"
      "  chicane track import outrun_data.bin -o layout.yaml\n"},
     track_import},
    {"edit", EDIT_MANUAL, edit},
    {0},
};

int main(int argc, char *argv[])
{
    return commands_main("chicane track", commands, argc, argv);
}
