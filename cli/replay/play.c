/* Hands over to the program that has the window, so that this one need not load SDL. */
#include "cli/common/sibling.h"
#include "cli/replay/commands.h"
#include "formats/io/memory.h"

#include <stdlib.h>

verdict_t replay_play(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    char *words[MAX_GIVEN_OPTIONS + 4] = {NULL};
    const size_t count = arguments->given_count;
    for (size_t i = 0; i < count; i++) {
        const given_t *given = &arguments->given[i];
        words[1 + i] =
            memory_format("--%s%s%s", given->name, *given->value != '\0' ? "=" : "", given->value);
    }
    words[1 + count] = "--";
    words[2 + count] = arguments->operands[0];
    sibling_run("play", words);
    for (size_t i = 0; i < count; i++)
        free(words[1 + i]);
    return VERDICT_ERROR;
}
