/* `chicane track edit`, apart so that the other commands need not load SDL. */
#include "cli/game/entry_points.h"
#include "cli/options/window_options.h"
#include "cli/output/message.h"

int main(int argc, char *argv[])
{
    message_start("chicane track");
    const arguments_t arguments = arguments_parse(&edit_manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_excludes(&arguments, "from", (const char *[]){"kind", NULL});
    option_limit_repeats(&arguments, "car", 1, NULL);
    fault_t fault = {0};
    window_edit(&arguments, &fault);
    return message_finish(message_report(&fault, VERDICT_OK));
}
