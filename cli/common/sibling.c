#include "cli/common/sibling.h"

#include "cli/common/message.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void sibling_run(const char *name, char *argv[])
{
    char *self = realpath("/proc/self/exe", NULL);
    if (self == NULL && strchr(program_invocation_name, '/') != NULL)
        self = realpath(program_invocation_name, NULL);
    char *path = self != NULL ? memory_format("%s/chicane-%s", dirname(self), name)
                              : memory_format("chicane-%s", name);
    argv[0] = path;
    execvp(path, argv);
    message_say("%s: %s", path, strerror(errno));
    free(path);
    free(self);
}

verdict_t sibling_take_over(const char *name, const arguments_t *arguments)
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
    sibling_run(name, words);
    for (size_t i = 0; i < count; i++)
        free(words[1 + i]);
    return VERDICT_ERROR;
}
