/* `track map`. */
#include "lib/map/map.h"
#include "cli/output/message.h"
#include "cli/track/commands.h"
#include "formats/io/input.h"
#include "formats/tiles/stunt_file.h"
#include "formats/track_loader/track_file.h"

#include <string.h>

verdict_t track_map(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    const char *stage = option_text(arguments, "stage");
    arguments_expect_files(arguments, 1, 1);
    option_limit_repeats(arguments, "stage", 1, NULL);
    option_protect_input(arguments, "output", arguments->operands[0]);
    if (path == NULL || (strcmp(path, "-") != 0 && !path_has_extension(path, ".png")))
        message_wrong_usage("-o is needed, with a name that ends in .png");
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
