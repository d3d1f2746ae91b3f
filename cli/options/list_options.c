#include "cli/options/list_options.h"

#include "cli/output/message.h"
#include "engine/scene/ghost_field.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/path_list.h"

#include <string.h>

const option_t list_options[] = {
    {"files-from", 0, "LIST", "also take the inputs that this file lists; - is standard input"},
    {"ghosts-from", 0, "LIST", "the same for --ghost; with no input, its first file is the race"},
    {0},
};

static void read_list(path_list_t *list, const arguments_t *arguments, const char *option)
{
    const char *path = option_text(arguments, option);
    fault_t fault = {0};
    size_t readers = 0;
    for (int i = 0; i < arguments->operand_count; i++)
        readers += strcmp(arguments->operands[i], "-") == 0;
    for (size_t i = 0; i < arguments->given_count; i++)
        readers += strcmp(arguments->given[i].value, "-") == 0 &&
                   strcmp(arguments->given[i].name, "output") != 0;
    if (strcmp(path, "-") == 0 && readers > 1)
        usage_error("standard input can be read only once");
    option_protect_input(arguments, "output", path);
    if (!path_list_read(list, path, &fault))
        usage_error("%s", fault.text);
}

/* As with a folder of ghosts, the race's own file is left out. */
static void add_ghosts(arguments_t *arguments, const path_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (arguments->operand_count == 1 &&
            paths_are_one_file(arguments->operands[0], list->paths[i]))
            continue;
        if (arguments->given_count == MAX_GIVEN_OPTIONS)
            usage_error("more ghosts than the limit of %d", MAX_GHOSTS);
        arguments->given[arguments->given_count++] = (given_t){"ghost", list->paths[i]};
    }
}

void arguments_add_lists(arguments_t *arguments)
{
    /* The arguments point into these until the program ends. */
    static path_list_t files;
    static path_list_t ghosts;
    if (option_given(arguments, "files-from")) {
        for (int i = 0; i < arguments->operand_count; i++)
            path_list_add(&files, memory_format("%s", arguments->operands[i]));
        read_list(&files, arguments, "files-from");
        arguments->operands = files.paths;
        arguments->operand_count = (int)files.count;
    }
    if (option_given(arguments, "ghosts-from")) {
        read_list(&ghosts, arguments, "ghosts-from");
        if (arguments->operand_count == 0) {
            arguments->operands = ghosts.paths;
            arguments->operand_count = 1;
        }
        add_ghosts(arguments, &ghosts);
    }
}
