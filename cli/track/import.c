/* `track import`. A track that cannot be raced is still converted, so that it can be mended. */
#include "cli/common/message.h"
#include "cli/track/commands.h"
#include "formats/content/yaml.h"
#include "formats/io/input.h"
#include "formats/io/output.h"
#include "formats/layout/layout.h"
#include "formats/tiles/trk.h"

#include <string.h>

/* They are the comments that it begins with, up to any that names the author. */
static void tell_of_compromises(const bytes_t *yaml)
{
    for (cursor_t rest = cursor_over(yaml);
         *rest.next == '#' && memcmp(rest.next, "# By ", 5) != 0;) {
        const size_t length =
            (size_t)((const uint8_t *)memchr(rest.next, '\n', rest.left) - rest.next);
        message_say("%.*s", (int)length - 2, (const char *)cursor_take(&rest, length + 1) + 2);
    }
}

static bool convert(bytes_t *yaml, const bytes_t *original, const char *path, fault_t *fault)
{
    if (layout_is_likely(path, original))
        return layout_to_yaml(yaml, original, path, fault);
    if (trk_is_likely(path, original))
        return trk_to_yaml(yaml, original, path, fault);
    return FAIL(fault, "%s: is no Stunts track or replay, and no LayOut export%s", input_name(path),
                path_has_extension(path, ".xml") ? "; in LayOut, export the project for CannonBall"
                                                 : "");
}

verdict_t track_import(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    const char *from = arguments->operands[0];
    const char *to = option_text(arguments, "output");
    if (to == NULL)
        message_wrong_usage("-o is needed");
    option_protect_input(arguments, "output", from);
    fault_t fault = {0};
    bytes_t original = {0};
    bytes_t yaml = {0};
    if (input_load(&original, from, YAML_LIMIT_MIB, &fault) &&
        convert(&yaml, &original, from, &fault) &&
        output_write(to, option_output_flags(arguments), &yaml, &fault))
        tell_of_compromises(&yaml);
    bytes_free(&original);
    bytes_free(&yaml);
    return message_report(&fault, VERDICT_OK);
}
