/* `track import`. A track that cannot be raced is still converted, so that it can be fixed. */
#include "cli/output/message.h"
#include "cli/track/commands.h"
#include "formats/io/output.h"
#include "formats/track_loader/track_file.h"

#include <string.h>

/* The importers list them as the leading comments, up to any that names the author. */
static void report_approximations(const bytes_t *yaml)
{
    for (cursor_t rest = cursor_over(yaml);
         *rest.next == '#' && memcmp(rest.next, "# By ", 5) != 0;) {
        const size_t length =
            (size_t)((const uint8_t *)memchr(rest.next, '\n', rest.left) - rest.next);
        message_say("%.*s", (int)length - 2, (const char *)cursor_take(&rest, length + 1) + 2);
    }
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
    bytes_t yaml = {0};
    if (track_file_import(&yaml, from, &fault) &&
        output_write(to, option_output_flags(arguments), &yaml, &fault))
        report_approximations(&yaml);
    bytes_free(&yaml);
    return message_report(&fault, VERDICT_OK);
}
