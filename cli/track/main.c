#include "cli/options/window_options.h"
#include "cli/output/message.h"
#include "cli/track/commands.h"
#include "formats/builtin/builtin.h"
#include "formats/io/file_paths.h"
#include "formats/io/output.h"
#include "formats/tiles/stunt_file.h"
#include "formats/track_loader/track_file.h"
#include "lib/map/map.h"

#include <string.h>

static verdict_t track_show(const arguments_t *arguments)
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
    usage_error("nothing built in is called '%s'; choose from %s", arguments->operands[0],
                names.text);
}

/* A track that cannot be raced is still converted, so that it can be fixed. */
static verdict_t track_import(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    const char *from = arguments->operands[0];
    const char *to = option_text(arguments, "output");
    if (to == NULL)
        usage_error("-o is needed");
    option_protect_input(arguments, "output", from);
    fault_t fault = {0};
    bytes_t yaml = {0};
    if (track_file_import(&yaml, from, &fault) &&
        output_write(to, option_output_flags(arguments), &yaml, &fault))
        track_file_list_notes(&yaml, message_say);
    bytes_free(&yaml);
    return message_report(&fault, VERDICT_OK);
}

static verdict_t track_map(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    const char *stage = option_text(arguments, "stage");
    arguments_expect_files(arguments, 1, 1);
    option_limit_repeats(arguments, "stage", 1, NULL);
    option_protect_input(arguments, "output", arguments->operands[0]);
    if (path == NULL || (strcmp(path, "-") != 0 && !path_has_extension(path, ".png")))
        usage_error("-o is needed, with a name that ends in .png");
    fault_t fault = {0};
    fault_t route_fault = {0};
    document_t document;
    if (track_file_open(&document, arguments->operands[0], &fault)) {
        const value_t root = document_root(&document, "a track");
        if (is_stunt_file(root) && stage != NULL)
            fault_set(&fault, VERDICT_ERROR,
                      "%s: a stunt track has no stages, so leave out --stage", document.name);
        else if (is_stunt_file(root))
            map_write_stunt(root, path, option_output_flags(arguments), &route_fault);
        else
            map_write_road(root, stage, path, option_output_flags(arguments));
        document_close(&document);
    }
    if (route_fault.verdict != VERDICT_OK)
        message_say("it cannot be raced: %s", route_fault.text);
    return message_report(&fault, VERDICT_OK);
}

static verdict_t track_edit(const arguments_t *arguments)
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
    {"list", track_list,
     &(const manual_t){"chicane track list [OPTION]...",
                       "List the built-in tracks with their stages, cars and themes.",
                       {json_options},
                       "  chicane track list\n"}},
    {"show", track_show,
     &(const manual_t){
         "chicane track show NAME",
         "Print the YAML of a built-in track, car or theme, or of the tile models or the settings.",
         {NULL},
         "  chicane track show grand-tour > mine.yaml\n"}},
    {"check", track_check,
     &(const manual_t){"chicane track check [OPTION]... FILE...",
                       "Say what is wrong with each track file, or describe it.",
                       {json_options},
                       "  chicane track check mine.yaml\n"}},
    {"map", track_map,
     &(const manual_t){"chicane track map [OPTION]... NAME|FILE -o MAP.png",
                       "Draw the plan of each stage, or of a stunt track.",
                       {map_options},
                       "  chicane track map grand-tour --stage 'Frost Pass' -o frost.png\n"}},
    {"import", track_import,
     &(const manual_t){
         "chicane track import [OPTION]... FILE -o TRACK.yaml",
         "Convert a Stunts .TRK or .RPL, an Ultimate Stunts .track or a LayOut export to YAML.",
         {import_options},
         "  chicane track import DEFAULT.TRK -o default.yaml\n"
         "  chicane track import outrun_data.bin -o layout.yaml\n"}},
    {"edit", track_edit, &edit_manual},
    {0},
};

int main(int argc, char *argv[])
{
    return commands_main("chicane track", commands, argc, argv);
}
